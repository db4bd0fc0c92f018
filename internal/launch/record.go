package launch

import (
	"encoding/json"
	"os"
	"path/filepath"
)

const recordFile = "drawbridge-process.json"

// A process is one live process. Its id may be reused, but not together with its start.
type process struct {
	pid    int
	parent int
	group  int   // zero where the system has no process groups
	start  int64 // in the system's own unit, unaffected by later changes of the clock
}

func (p process) is(other process) bool {
	return p.pid == other.pid && p.start == other.start
}

// A record, kept in the profile, lets any later process find and stop the browser.
type record struct {
	PID       int    `json:"pid"`
	Start     int64  `json:"start"`
	Boot      string `json:"boot,omitempty"`
	Family    string `json:"family"`
	Throwaway bool   `json:"throwaway"`
}

// Running reports whether the browser that some process started on this profile still runs.
func Running(profileDir string) bool {
	_, running := readRecord(profileDir)
	return running
}

func writeRecord(o Options, pid int) error {
	p, alive := findProcess(pid)
	if !alive {
		return nil // The exit is reported by whoever waits for it.
	}
	data, err := json.Marshal(record{PID: pid, Start: p.start, Boot: bootID(), Family: o.Executable.Family, Throwaway: o.Throwaway})
	if err != nil {
		return err
	}
	return writeProfileFile(filepath.Join(o.ProfileDir, recordFile), data)
}

func readRecord(profileDir string) (r record, running bool) {
	data, err := os.ReadFile(filepath.Join(profileDir, recordFile))
	if err != nil || json.Unmarshal(data, &r) != nil {
		return record{}, false
	}
	p, alive := findProcess(r.PID)
	return r, alive && p.start == r.Start && bootID() == r.Boot
}

package launch

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// Indexes into /proc/PID/stat, counted from the field after the command's name.
const (
	statState   = 0
	statParent  = 1
	statGroup   = 2
	statThreads = 17
	statStart   = 19
)

func findProcess(pid int) (process, bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return process{}, false
	}
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	// A zombie is gone for our purposes once its other threads are. In a container nobody may reap it.
	if len(fields) <= statStart || fields[statState] == "Z" && fields[statThreads] == "1" {
		return process{}, false
	}
	parent, parentErr := strconv.Atoi(fields[statParent])
	group, groupErr := strconv.Atoi(fields[statGroup])
	start, startErr := strconv.ParseInt(fields[statStart], 10, 64)
	return process{pid: pid, parent: parent, group: group, start: start}, errors.Join(parentErr, groupErr, startErr) == nil
}

func listProcesses() ([]process, error) {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	var all []process
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if p, alive := findProcess(pid); alive {
			all = append(all, p)
		}
	}
	return all, nil
}

// bootID tells boots apart, since Linux counts a process's start from the boot.
func bootID() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id") // Without it, id and start still have to match.
	return strings.TrimSpace(string(id))
}

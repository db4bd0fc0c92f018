package launch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	recordFile = "drawbridge.pid"

	gracePeriod = 8 * time.Second
	killPeriod  = 5 * time.Second
)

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

func record(profileDir string, pid int) error {
	p, alive := findProcess(pid)
	if !alive {
		return nil // The exit is reported by whoever waits for it.
	}
	return os.WriteFile(filepath.Join(profileDir, recordFile), []byte(recordOf(p)), 0o600)
}

func recordOf(p process) string {
	return fmt.Sprintln(p.pid, p.start, bootID())
}

func recorded(profileDir string) (process, bool) {
	data, err := os.ReadFile(filepath.Join(profileDir, recordFile))
	if err != nil {
		return process{}, false
	}
	var pid int
	if _, err := fmt.Sscan(string(data), &pid); err != nil {
		return process{}, false
	}
	p, alive := findProcess(pid)
	return p, alive && recordOf(p) == string(data)
}

// Running reports whether the browser that some process started on this profile still runs.
func Running(profileDir string) bool {
	_, running := recorded(profileDir)
	return running
}

// Stop asks the profile's browser to quit, and kills it if it has not within a few seconds.
// It returns when the browser and its children are gone, and succeeds if none runs.
func Stop(profileDir string) error {
	root, running := recorded(profileDir)
	if !running {
		return nil
	}
	if err := stopTree(root); err != nil {
		return fmt.Errorf("stop the browser: %w", err)
	}
	if err := os.Remove(filepath.Join(profileDir, recordFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func stopTree(root process) error {
	began := time.Now()
	tree := []process{root}
	var asked []process
	for ; ; time.Sleep(pollInterval) {
		all, err := listProcesses()
		if err != nil {
			return err
		}
		tree = survivors(root, tree, all)
		switch waited := time.Since(began); {
		case len(tree) == 0:
			return nil
		case waited > gracePeriod+killPeriod:
			return fmt.Errorf("process %d survived being killed; end it by hand", tree[0].pid)
		case waited > gracePeriod:
			kill(tree)
		default:
			// Each is asked once, because a browser takes a second request as an order to skip saving.
			for _, p := range quitters(tree) {
				if !slices.ContainsFunc(asked, p.is) {
					asked = append(asked, p)
					askToQuit(p)
				}
			}
		}
	}
}

// survivors picks from all the known processes, the root's process group, and their descendants.
func survivors(root process, known, all []process) []process {
	var tree []process
	for grown := true; grown; {
		grown = false
		for _, p := range all {
			belongs := p.group == root.pid || slices.ContainsFunc(known, p.is) || p.hasParentIn(tree)
			if belongs && !slices.ContainsFunc(tree, p.is) {
				tree = append(tree, p)
				grown = true
			}
		}
	}
	return tree
}

// hasParentIn compares starts because Windows keeps a dead parent's id, which may have been reused.
func (p process) hasParentIn(tree []process) bool {
	return slices.ContainsFunc(tree, func(other process) bool {
		return other.pid == p.parent && other.start <= p.start
	})
}

func kill(tree []process) {
	for _, p := range tree {
		if handle, err := os.FindProcess(p.pid); err == nil {
			_ = handle.Kill() // A survivor shows in the next listing.
			_ = handle.Release()
		}
	}
}

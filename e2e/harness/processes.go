package harness

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"drawbridge/internal/launch"
)

// Process is one that this world started, or a descendant of one.
type Process struct {
	PID        int
	ResidentKB int
	Args       string
}

// BrowserPath is the installed browser of a family. Its absence fails the test.
func BrowserPath(t testing.TB, family string) string {
	t.Helper()
	executable, err := launch.Find(family)
	if err != nil {
		t.Fatal(err)
	}
	return executable.Path
}

// BrowserProcesses are those that were given a profile in this world's home, with all below them.
func (w *World) BrowserProcesses(t testing.TB) (found []Process) {
	t.Helper()
	table, err := exec.Command("ps", "-eww", "-o", "pid=,ppid=,rss=,args=").Output()
	if err != nil {
		t.Fatal(err)
	}
	ours := map[string]bool{}
	for before := -1; before != len(found); {
		before = len(found)
		for line := range strings.Lines(string(table)) {
			fields := strings.Fields(line)
			if !ours[fields[0]] && (ours[fields[1]] || strings.Contains(line, w.Home.Path("browsers"))) {
				ours[fields[0]] = true
				pid, _ := strconv.Atoi(fields[0])
				resident, _ := strconv.Atoi(fields[2])
				found = append(found, Process{pid, resident, strings.Join(fields[3:], " ")})
			}
		}
	}
	return found
}

// KillBrowser ends the world's browsers as a crash would.
func (w *World) KillBrowser(t testing.TB) {
	t.Helper()
	for _, process := range w.BrowserProcesses(t) {
		_ = syscall.Kill(process.PID, syscall.SIGKILL)
	}
	// A process loses its arguments before its last thread has ended.
	profiles, _ := filepath.Glob(w.Home.Path("browsers", "*", "profile"))
	Await(t, "the browser to end", func() bool {
		return len(w.BrowserProcesses(t))+len(w.Status().Browsers) == 0 && !slices.ContainsFunc(profiles, launch.Running)
	})
}

// KillPages ends the processes that render web pages, and leaves the extension's.
func (w *World) KillPages(t testing.TB) {
	t.Helper()
	for _, process := range w.BrowserProcesses(t) {
		if name := nameOf(process.PID); strings.HasPrefix(name, "Isolated Web") || strings.Contains(process.Args, "--type=renderer") && !IsExtension(process) {
			_ = syscall.Kill(process.PID, syscall.SIGKILL)
		}
	}
}

// IsExtension says whether a process runs extensions.
func IsExtension(process Process) bool {
	return strings.Contains(process.Args, "--extension-process") || nameOf(process.PID) == "WebExtensions"
}

func nameOf(pid int) string {
	name, _ := exec.Command("ps", "-o", "comm=", "-p", strconv.Itoa(pid)).Output()
	return strings.TrimSpace(string(name))
}

// DaemonProcess is the running daemon.
func (w *World) DaemonProcess(t testing.TB) Process {
	t.Helper()
	pid := w.Status().PID
	output, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
	if err != nil {
		t.Fatal(err)
	}
	resident, _ := strconv.Atoi(strings.TrimSpace(string(output)))
	return Process{PID: pid, ResidentKB: resident}
}

// hasEnded is also true of a process that only waits for its parent to take notice.
func hasEnded(pid int) bool {
	output, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
	state := strings.TrimSpace(string(output))
	hasThreads := strings.Contains(state, "l")
	return state == "" || state[0] == 'Z' && !hasThreads
}

//go:build unix

package launch

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
)

// Detached makes a child process outlive its parent and the parent's terminal.
func Detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true}
}

// quitters are the tree's topmost processes. A browser has to end its own children, or it loses what
// they have not saved. Under a wrapper, the browser's turn comes when the wrapper is gone.
func quitters(tree []process) []process {
	return slices.DeleteFunc(slices.Clone(tree), func(p process) bool { return p.hasParentIn(tree) })
}

func askToQuit(p process, family string) {
	signal := syscall.SIGTERM
	if family == familyChromium {
		// On SIGTERM Chromium hurries and loses recent cookies, and a wrapper's shell outlasts SIGINT.
		signal = syscall.SIGHUP
	}
	_ = syscall.Kill(p.pid, signal) // A survivor is killed later.
}

// passDebuggingPipe gives Chromium its ends of the pipe, which it expects as descriptors 3 and 4.
func passDebuggingPipe(cmd *exec.Cmd, commands, replies *os.File) error {
	cmd.ExtraFiles = []*os.File{commands, replies}
	return nil
}

package launch

import "syscall"

// Detached makes a child process outlive its parent and the parent's terminal.
func Detached() *syscall.SysProcAttr { return detached() }

package launch

import "golang.org/x/sys/unix"

const stateZombie = 5 // SZOMB in sys/proc.h

func findProcess(pid int) (process, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, false
	}
	return processOf(info)
}

func listProcesses() ([]process, error) {
	infos, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	if err != nil {
		return nil, err
	}
	var all []process
	for i := range infos {
		if p, alive := processOf(&infos[i]); alive {
			all = append(all, p)
		}
	}
	return all, nil
}

func processOf(info *unix.KinfoProc) (p process, alive bool) {
	return process{
		pid:    int(info.Proc.P_pid),
		parent: int(info.Eproc.Ppid),
		group:  int(info.Eproc.Pgid),
		start:  info.Proc.P_starttime.Nano(),
	}, info.Proc.P_stat != stateZombie
}

// bootID is not needed where a process's start is a date.
func bootID() string {
	return ""
}

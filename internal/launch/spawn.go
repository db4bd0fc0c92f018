package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	logFile      = "drawbridge.log"
	logTailBytes = 2000
)

// spawn starts cmd detached, and records it as the profile's browser. Output goes to a file,
// because a pipe would break when the caller ends.
func spawn(cmd *exec.Cmd, o Options) (<-chan error, error) {
	logPath := filepath.Join(o.ProfileDir, logFile)
	log, err := os.OpenFile(logPath, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	if cmd.Stdout == nil {
		cmd.Stdout = log
	}
	cmd.Stderr = log
	cmd.SysProcAttr = Detached()
	if err := cmd.Start(); err != nil {
		return nil, err
	}

	// Until it is waited for, the id cannot pass to another process.
	if err := writeRecord(o, cmd.Process.Pid); err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	exited := make(chan error, 1)
	go func() {
		defer close(exited)
		status := "exit status 0"
		if err := cmd.Wait(); err != nil {
			status = err.Error()
		}
		exited <- fmt.Errorf("the browser ended (%s)%s", status, logTail(logPath))
	}()
	return exited, nil
}

func logTail(path string) string {
	log, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer log.Close()
	_, _ = log.Seek(-logTailBytes, io.SeekEnd) // A shorter log is read from its start.
	data, err := io.ReadAll(log)
	tail := strings.TrimSpace(strings.ToValidUTF8(string(data), ""))
	if err != nil || tail == "" {
		return ""
	}
	return "; its log ends:\n" + tail
}

// awaitInstall runs install against a browser that has just started, and stops the browser unless
// it succeeds.
func awaitInstall(ctx context.Context, profileDir string, exited <-chan error, install func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	installed := make(chan error, 1)
	go func() { installed <- install(ctx) }()

	var cause error
	select {
	case cause = <-installed:
		if cause == nil {
			return nil
		}
	case <-ctx.Done():
		cause = ctx.Err()
	case err := <-exited:
		return err
	}
	failure := fmt.Errorf("install the extension: %w%s", cause, logTail(filepath.Join(profileDir, logFile)))
	return errors.Join(failure, Stop(profileDir))
}

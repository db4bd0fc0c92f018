package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"drawbridge/internal/api"
	"drawbridge/internal/browsers"
	"drawbridge/internal/home"
	"drawbridge/internal/launch"
	"drawbridge/internal/protocol"
)

// Ready is what a starting daemon prints once it listens. Anything else is the reason why it does not.
const Ready = "ready"

const (
	lockPoll   = 5 * time.Millisecond
	longestLog = 1 << 20
)

func (c *Client) probe(ctx context.Context) error {
	conn, err := c.dial(ctx, "tcp", c.Home.Address())
	if err != nil {
		return err
	}
	return conn.Close()
}

// EnsureDaemon starts the daemon if there is none, and replaces an idle one of another build.
func (c *Client) EnsureDaemon(ctx context.Context) error {
	if err := c.probe(ctx); err == nil && c.build.Load() == home.Build() || err != nil && !errors.Is(err, ErrNoDaemon) {
		return err
	}
	if err := os.MkdirAll(c.Home.Dir, 0o700); err != nil {
		return fmt.Errorf("%w; set DRAWBRIDGE_HOME to a folder that you can write to", err)
	}
	// However many agents start together, one starts the daemon and the others find it.
	lock := flock.New(c.Home.Path("start.lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer lock.Close()
	switch err := c.probe(ctx); {
	case errors.Is(err, ErrNoDaemon):
	case err != nil, c.build.Load() == home.Build():
		return err
	case !c.runsHere(), c.Do(ctx, http.MethodPost, "/v1/stop?ifIdle", nil, nil, nil) != nil:
		// It is in use, or behind a forwarded port. It says so itself if the two of us cannot work together.
		return nil
	}
	c.http.CloseIdleConnections()
	return c.spawn()
}

// runsHere says whether a process on this machine holds the daemon's lock.
func (c *Client) runsHere() bool {
	lock := flock.New(c.Home.Path("daemon.lock"))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

func (c *Client) spawn() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	logPath := c.Home.Path("daemon.log")
	if info, err := os.Stat(logPath); err == nil && info.Size() > longestLog {
		_ = os.Remove(logPath)
	}
	log, err := os.OpenFile(logPath, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	command := exec.Command(self, "daemon", "serve")
	// Any holder of the token can start a run, so the daemon keeps no model key of its own.
	command.Dir, command.Env, command.Stderr = c.Home.Dir, append(append(os.Environ(), api.ModelKeyVariable+"="), c.Home.Env()...), log
	command.SysProcAttr = launch.Detached()
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return fmt.Errorf("start the daemon: %w", err)
	}
	said, _ := io.ReadAll(output)
	go func() { _ = command.Wait() }()
	if text := strings.TrimSpace(string(said)); text != Ready {
		return protocol.Fail("no_daemon", "the daemon did not start: %s (its log is %s).", text, logPath)
	}
	return nil
}

// StopDaemon stops the daemon and the browsers that we launched. It succeeds when nothing runs.
func (c *Client) StopDaemon(ctx context.Context) error {
	err := c.Do(ctx, http.MethodPost, "/v1/stop", nil, nil, nil)
	if err != nil && !c.runsHere() {
		err = nil
	}
	if errors.Is(err, ErrNoDaemon) {
		return fmt.Errorf("the daemon of %s is not on port %d; give DRAWBRIDGE_PORT the value that it was started with", c.Home.Dir, c.Home.Port)
	}
	for deadline := time.Now().Add(5 * time.Second); err == nil && c.runsHere() && time.Now().Before(deadline); {
		<-time.After(lockPoll)
	}
	return errors.Join(err, browsers.Store{Home: c.Home}.CloseAll())
}

// Launch opens a browser and returns once it is connected.
func (c *Client) Launch(ctx context.Context, plan browsers.Plan) error {
	store := browsers.Store{Home: c.Home}
	exited, err := store.Open(ctx, plan)
	if err == nil {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		connected := make(chan error, 1)
		go func() { connected <- c.Do(ctx, http.MethodGet, "/v1/browsers/"+plan.Name, nil, nil, nil) }()
		select {
		case err = <-connected:
		case cause := <-exited:
			err = fmt.Errorf("the browser quit before it connected: %w", cause)
		}
	}
	if err == nil {
		return nil
	}
	if plan.Throwaway() {
		_ = store.Close(plan.Name)
	}
	if failure, ok := errors.AsType[*protocol.Failure](err); ok {
		return failure
	}
	return protocol.Fail("launch_failed", "%v", err)
}

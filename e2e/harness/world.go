// Package harness runs the real binary, real browsers and a real MCP client for tests and benchmarks. It reaches
// the product only as a user or an agent could.
package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"drawbridge/e2e/user"
	"drawbridge/internal/home"
)

// Families are the browsers that every test runs in.
var Families = []string{"chromium", "firefox"}

// Binary is the product, once Build has run.
var Binary string

// Root is the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Build compiles the product into dir.
func Build(dir string) error {
	Binary = filepath.Join(dir, "drawbridge")
	build := exec.Command("go", "build", "-o", Binary, "./cmd/drawbridge")
	build.Dir, build.Env = Root(), append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build the binary: %w\n%s", err, output)
	}
	return nil
}

// Corpus returns a folder of the outside test data, which is kept beside the checkout.
func Corpus(t testing.TB, name string) string {
	dir := filepath.Join(Root(), "..", "shared", "corpus", name)
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("this test needs the outside data in ../shared/corpus/%s, which is absent", name)
	}
	return dir
}

// World is one home with its daemon and, once launched, a browser.
type World struct {
	Home    home.Home
	Family  string
	Display string
	// Browser is the name of the browser that was launched last.
	Browser string
	// User plays the human. It is set in a world that was made with one.
	User *user.Remote
	// Dir is the working folder of every command.
	Dir string
	// Env is added to every command's environment.
	Env []string

	stopDisplay func()
}

// NewWorld makes a home on a free port. With a family it also gets a screen of its own.
func NewWorld(family string) (w *World, err error) {
	w = &World{Family: family, stopDisplay: func() {}}
	if w.Home, err = home.Temporary(); err != nil {
		return nil, err
	}
	if w.Dir, err = os.MkdirTemp("", "agent-"); err != nil {
		return nil, err
	}
	if family != "" {
		w.Display, w.stopDisplay, err = user.StartDisplay()
	}
	return w, err
}

// Close stops all that the world started.
func (w *World) Close() error {
	_, err := w.Run("daemon", "stop")
	w.stopDisplay()
	return errors.Join(err, os.RemoveAll(w.Home.Dir), os.RemoveAll(w.Dir))
}

// MustWorld is NewWorld for the length of a test.
func MustWorld(t testing.TB, family string) *World {
	t.Helper()
	w, err := NewWorld(family)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := w.Close(); err != nil {
			t.Error(err)
		}
	})
	return w
}

// MustWorldWithUser also launches a throwaway browser in which the test can click as the user.
func MustWorldWithUser(t testing.TB, family, policy string, browserArgs ...string) *World {
	t.Helper()
	w := MustWorld(t, family)
	w.AddUser(t, browserArgs...)
	if err := w.Launch(w.User.Path(), policy); err != nil {
		t.Fatal(err)
	}
	w.User.Connect()
	return w
}

// AddUser makes the wrapper that a browser must be launched through for User to work.
func (w *World) AddUser(t testing.TB, browserArgs ...string) {
	t.Helper()
	w.User = user.Wrapper(t, BrowserPath(t, w.Family), w.Family, browserArgs...)
}

// Launch opens a throwaway browser with that policy, in a window whose first tab stays in front.
func (w *World) Launch(browser, policy string, flags ...string) error {
	file := filepath.Join(w.Dir, "policy.json")
	if err := os.WriteFile(file, []byte(policy), 0o600); err != nil {
		return err
	}
	output, err := w.Run(append([]string{"launch", browser, "--temp", "--policy", file}, flags...)...)
	w.Browser, _, _ = strings.Cut(output, " ")
	return err
}

// Command prepares a run of the binary in this world.
func (w *World) Command(args ...string) *exec.Cmd {
	command := exec.Command(Binary, args...)
	command.Dir = w.Dir
	command.Env = append(append(os.Environ(), w.Home.Env()...), "DISPLAY="+w.Display, "WAYLAND_DISPLAY=", "DRAWBRIDGE_CAPS=")
	command.Env = append(command.Env, w.Env...)
	return command
}

// Run returns what the binary printed on both streams.
func (w *World) Run(args ...string) (string, error) {
	output, err := w.Command(args...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("drawbridge %s: %w: %s", strings.Join(args, " "), err, output)
	}
	return string(output), err
}

// MustRun fails the test unless the binary ends with that exit code.
func (w *World) MustRun(t testing.TB, code int, args ...string) string {
	t.Helper()
	output, err := w.Run(args...)
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else if err != nil {
		t.Fatal(err)
	}
	if got != code {
		t.Fatalf("drawbridge %s ended with %d, not %d:\n%s", strings.Join(args, " "), got, code, output)
	}
	return output
}

// Await fails the test unless the condition comes to hold.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	for ticks := time.Tick(20 * time.Millisecond); !holds(); {
		select {
		case <-ticks:
		case <-ctx.Done():
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// Contains fails the test unless text holds each of wanted.
func Contains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Fatalf("want %q in:\n%.6000s", want, text)
		}
	}
}

// Lacks fails the test if text holds any of unwanted.
func Lacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, bad := range unwanted {
		if strings.Contains(text, bad) {
			t.Fatalf("want no %q in:\n%.6000s", bad, text)
		}
	}
}

package setup

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	// Runs are repeatable unless -rapid.seed says otherwise.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var ours = Server{Command: "/bin/drawbridge", Args: []string{"mcp"}}

// machine has a temporary home, and only the variables and programs that a test gives it.
type machine struct {
	Env
	t         *testing.T
	variables map[string]string
	programs  map[string]string
}

func newMachine(t *testing.T) *machine {
	m := &machine{t: t, variables: map[string]string{}, programs: map[string]string{}}
	m.Env = Env{
		Home:   t.TempDir(),
		GOOS:   "linux",
		Getenv: func(name string) string { return m.variables[name] },
		LookPath: func(name string) (string, error) {
			if path, ok := m.programs[name]; ok {
				return path, nil
			}
			return "", exec.ErrNotFound
		},
	}
	return m
}

func (m *machine) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) client(id string) Client {
	c, err := Find(m.Env, id)
	m.check(err)
	return c
}

// configured returns a client whose file holds text.
func (m *machine) configured(id, text string) Client {
	m.write(m.client(id).ConfigPath, text)
	return m.client(id)
}

func (m *machine) write(path, text string) {
	m.check(os.MkdirAll(filepath.Dir(path), 0o700))
	m.check(os.WriteFile(path, []byte(text), 0o600))
}

func (m *machine) read(path string) string {
	m.t.Helper()
	data, err := os.ReadFile(path)
	m.check(err)
	return string(data)
}

func (m *machine) mustApply(change Change, err error) Change {
	m.t.Helper()
	m.check(err)
	m.check(change.Apply(m.t.Context()))
	return change
}

func (m *machine) wantFile(path, want string) {
	m.t.Helper()
	if got := m.read(path); got != want {
		m.t.Errorf("file =\n%s\nwant\n%s\n(%q)", got, want, got)
	}
}

func wantError(t *testing.T, err error, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("error = %v, want one with %q", err, text)
		}
	}
}

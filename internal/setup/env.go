// Package setup registers Drawbridge with MCP clients, and installs its skill. It plans changes and applies them,
// but never prompts or prints, and changes nothing in a client's configuration but its own entry.
package setup

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Env is the machine on which clients are looked for.
type Env struct {
	Home     string
	GOOS     string
	Getenv   func(string) string
	LookPath func(string) (string, error)
}

// SystemEnv is this machine, for the current user.
func SystemEnv() (Env, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return Env{}, fmt.Errorf("find the home folder: %w", err)
	}
	return Env{Home: home, GOOS: runtime.GOOS, Getenv: os.Getenv, LookPath: exec.LookPath}, nil
}

// folder is the value of a variable, or else a path in the home folder.
func (e Env) folder(variable string, fallback ...string) string {
	return cmp.Or(e.Getenv(variable), e.inHome(fallback...))
}

func (e Env) inHome(names ...string) string {
	return filepath.Join(e.Home, filepath.Join(names...))
}

func (e Env) xdgConfig() string { return e.folder("XDG_CONFIG_HOME", ".config") }

// appConfig is where the operating system has applications keep their settings.
func (e Env) appConfig() string {
	switch e.GOOS {
	case "windows":
		return e.folder("APPDATA", "AppData", "Roaming")
	case "darwin":
		return e.inHome("Library", "Application Support")
	}
	return e.xdgConfig()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

package clients

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gofrs/flock"

	h "drawbridge/e2e/harness"
)

var (
	here        = filepath.Join(h.Root(), "e2e", "clients")
	nodeModules = filepath.Join(here, "node_modules")
	toolsDir    = filepath.Join(h.Root(), ".tools")
	venv        = filepath.Join(toolsDir, "python-clients")
	python      = filepath.Join(venv, "bin", "python")
)

func npmProgram(name string) string { return filepath.Join(nodeModules, ".bin", name) }

// install fetches the outside programs. It is the only part of these tests that leaves loopback.
func install() error {
	if err := os.MkdirAll(toolsDir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(toolsDir, "clients.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	err := installOnce("package-lock.json", nodeModules,
		[]string{"npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"},
	)
	if err != nil {
		return err
	}
	return installOnce("requirements.txt", venv,
		[]string{"python3", "-m", "venv", "--clear", venv},
		[]string{python, "-m", "pip", "install", "--disable-pip-version-check", "-r", "requirements.txt"},
	)
}

// installOnce runs the commands unless dir was filled from this very lockfile, of which it keeps a copy.
func installOnce(lockfile, dir string, commands ...[]string) error {
	wanted, err := os.ReadFile(filepath.Join(here, lockfile))
	if err != nil {
		return err
	}
	stamp := filepath.Join(dir, ".installed-from")
	if installed, _ := os.ReadFile(stamp); bytes.Equal(installed, wanted) {
		return nil
	}
	for _, words := range commands {
		command := exec.Command(words[0], words[1:]...)
		command.Dir = here
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("install %s: %w\n%s\nThese tests need Node.js 20 and Python 3.11 with venv, or later", lockfile, err, output)
		}
	}
	return os.WriteFile(stamp, wanted, 0o644)
}

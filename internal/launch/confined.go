package launch

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	flatpakExports = "flatpak/exports/bin"
	snapCommands   = "/snap/bin/"
	maxScriptSize  = 16 << 10
)

func isFlatpak(path string) bool {
	return strings.HasSuffix(filepath.Dir(path), flatpakExports)
}

// isSnap also knows Ubuntu's scripts in /usr/bin, which only hand over to a snap.
func isSnap(path string) bool {
	if strings.Contains(path, snapCommands) {
		return true
	}
	if info, err := os.Stat(path); err != nil || info.Size() > maxScriptSize {
		return false
	}
	script, err := os.ReadFile(path)
	return err == nil && bytes.Contains(script, []byte(snapCommands))
}

// checkSnapAccess refuses a launch that would end in the browser's own "profile missing" dialog.
func checkSnapAccess(o Options) error {
	if !isSnap(o.Executable.Path) {
		return nil
	}
	for _, dir := range []string{o.ProfileDir, o.ExtensionDir} {
		inHome, err := filepath.Rel(thisHost().home, dir)
		if err != nil || strings.HasPrefix(inHome, ".") {
			return fmt.Errorf("%s is a snap, which cannot open %s; set DRAWBRIDGE_HOME to a folder "+
				"in your home that is not hidden, or install a browser that is not a snap", o.Executable.Path, dir)
		}
	}
	return nil
}

// command is the command line that runs the browser with args.
func (o Options) command(args ...string) []string {
	path := o.Executable.Path
	if !isFlatpak(path) {
		return append([]string{path}, args...)
	}
	flatpak := []string{
		"flatpak", "run",
		"--filesystem=" + o.ProfileDir,
		"--filesystem=" + o.ExtensionDir + ":ro",
		filepath.Base(path),
	}
	return append(flatpak, args...)
}

package browsers

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"drawbridge/internal/launch"
)

// The parts of a pairing's folder that its browser reads.
const (
	profilePart   = "profile"
	extensionPart = "extension"
)

// sharedName is our folder within that of a snap or flatpak. As a dot folder, it is out of reach of agents' uploads.
const sharedName = ".drawbridge"

// place decides where the parts go. For a snap or flatpak, which cannot read our home, they become links into its own
// folder. Once the first part exists nothing moves, because Chromium keeps the vault by the extension's path.
func (s Store) place(name string, browser launch.Executable, parts ...string) error {
	// A link of ours leads nowhere after its snap was removed. The user's own is theirs to mend.
	if first := s.located(name, parts[0]); exists(first) || first != s.path(name, parts[0]) && !isShared(first) {
		return nil
	}
	shared, homeID := browser.SharedDir(), sha256.Sum256([]byte(s.Home.Dir))
	for _, part := range parts {
		link := s.path(name, part)
		err := os.RemoveAll(link)
		if shared != "" {
			target := filepath.Join(shared, sharedName, fmt.Sprintf("%s-%.3x", name, homeID), part)
			err = errors.Join(err, os.MkdirAll(s.path(name), 0o700), os.MkdirAll(target, 0o700), os.Symlink(target, link))
		}
		if err != nil {
			return fmt.Errorf("make a folder that %s can read: %w", browser.Path, err)
		}
	}
	return nil
}

// downloadDir is where a throwaway saves files. Nothing but the user removes them.
func (s Store) downloadDir(plan Plan) string {
	if !plan.throwaway {
		return ""
	}
	if shared := plan.executable.SharedDir(); shared != "" {
		return filepath.Join(shared, sharedName+"-downloads", plan.Name)
	}
	return s.Home.Path("downloads", plan.Name)
}

func isShared(part string) bool { return filepath.Base(filepath.Dir(filepath.Dir(part))) == sharedName }

// located is the path by which a browser knows a part.
func (s Store) located(name, part string) string {
	if target, err := os.Readlink(s.path(name, part)); err == nil && filepath.IsAbs(target) {
		return target
	}
	return s.path(name, part)
}

// remove deletes all that is kept for a browser. It follows only the links that place made.
func (s Store) remove(name string) (err error) {
	if part := s.ExtensionDir(name); isShared(part) {
		dir := filepath.Dir(part)
		err = os.RemoveAll(dir)
		_ = os.Remove(filepath.Dir(dir)) // It stays while it holds another browser's.
	}
	return errors.Join(err, os.RemoveAll(s.path(name)))
}

// RemoveAll deletes every pairing, with its profile and extension wherever they are.
func (s Store) RemoveAll() (err error) {
	for _, name := range s.names() {
		err = errors.Join(err, s.remove(name))
	}
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

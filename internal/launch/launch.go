// Package launch finds browsers, and starts and stops them with our extension loaded.
//
// Whoever can debug a browser can click its approvals, so a launch must leave no debugging port
// open and hand no debugging channel to its caller. The package imports nothing else of Drawbridge.
package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

const (
	windowWidth  = 1280
	windowHeight = 800
	firstPage    = "about:blank"

	installTimeout = time.Minute
	pollInterval   = 20 * time.Millisecond
)

// Options says which browser to start, and how.
type Options struct {
	Executable Executable
	// ProfileDir is created if it is missing. One browser at a time can use it.
	ProfileDir string
	// ExtensionDir holds the unpacked extension. Its content may change between launches, but not
	// its path: Chromium derives the extension's id from the path, and keeps stored data by id.
	ExtensionDir string
	Headless     bool
	// Throwaway also turns off the OS keyring and Safe Browsing, which a lasting profile keeps.
	Throwaway bool
	// DownloadDir is where a throwaway profile saves files. It is outside the profile, so that they outlast it.
	DownloadDir string
	// Holder is the start of a command line that passes the rest, unparsed, to [Hold].
	// Only Google Chrome needs it.
	Holder []string

	// temporary is set once it is known that the extension has to be loaded after the start.
	temporary bool
	// restoreTabs brings back the tabs of a browser that had to be closed for this launch.
	restoreTabs bool
}

// Start returns once the browser is started and, where that takes a step, the extension installed.
// A browser that has lost the extension is closed first. The new one outlives both ctx and the caller.
// When its process ends, for whatever reason, exited yields one error with the end of its log and is closed.
func Start(ctx context.Context, o Options) (exited <-chan error, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := o.resolvePaths(); err != nil {
		return nil, err
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	if o.restoreTabs = LostExtension(o.ProfileDir); o.restoreTabs {
		if err := Stop(o.ProfileDir); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(o.ProfileDir, 0o700); err != nil {
		return nil, fmt.Errorf("create the profile: %w", err)
	}
	if o.DownloadDir != "" {
		// A browser makes the last folder by itself, at its first download.
		if err := os.MkdirAll(filepath.Dir(o.DownloadDir), 0o700); err != nil {
			return nil, fmt.Errorf("create the folder for downloads: %w", err)
		}
	}

	ctx, cancel := context.WithTimeout(ctx, installTimeout)
	defer cancel()
	start := startChromium
	if o.Executable.Family == familyFirefox {
		start = startFirefox
	}
	exited, err = start(ctx, o)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", o.Executable.Path, err)
	}
	return exited, nil
}

func (o *Options) resolvePaths() (err error) {
	if o.ProfileDir == "" || o.ExtensionDir == "" {
		return errors.New("a launch needs a profile folder and an extension folder")
	}
	if o.ProfileDir, err = filepath.Abs(o.ProfileDir); err != nil {
		return err
	}
	o.ExtensionDir, err = filepath.Abs(o.ExtensionDir)
	return err
}

func (o Options) check() error {
	if family := o.Executable.Family; family != familyChromium && family != familyFirefox {
		return fmt.Errorf("unknown browser family %q; use chromium or firefox", family)
	}
	if _, err := os.Stat(filepath.Join(o.ExtensionDir, manifestFile)); err != nil {
		return fmt.Errorf("find the extension: %w", err)
	}
	if !o.Headless && !HasDisplay() {
		return errors.New("there is no display to open a browser on; pass --headless, or set DISPLAY")
	}
	if Running(o.ProfileDir) && !LostExtension(o.ProfileDir) {
		return fmt.Errorf("a browser already uses the profile %s; close it first", o.ProfileDir)
	}
	return checkSnapAccess(o)
}

// HasDisplay reports whether a browser could show a window.
func HasDisplay() bool {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return true
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// writeProfileFile replaces a file in one step, so that a crash cannot leave half of it.
func writeProfileFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

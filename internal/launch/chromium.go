package launch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// nowhere is for requests that no switch turns off. The browser refuses to connect to that port.
const nowhere = "http://127.0.0.1:1/"

func startChromium(ctx context.Context, o Options) (<-chan error, error) {
	packed, err := pack(o.ExtensionDir)
	if err != nil {
		return nil, err
	}
	// Sites lose their workers too, and register them again. Their stored data is kept elsewhere.
	err = dropStaleCaches(o.ProfileDir, packed, "Default/Service Worker/Database", "Default/Service Worker/ScriptCache")
	if err != nil {
		return nil, err
	}
	if err := writeChromiumPrefs(o); err != nil {
		return nil, fmt.Errorf("write the profile's preferences: %w", err)
	}

	if o.Executable.Product == productChrome {
		return startHeld(ctx, o) // Google's builds ignore --load-extension.
	}
	if strings.Contains(o.ExtensionDir, ",") {
		return nil, fmt.Errorf("the browser cannot load an extension from %s; use a folder without a comma", o.ExtensionDir)
	}
	argv := o.command(chromiumArgs(o, "--load-extension="+o.ExtensionDir)...)
	return spawn(exec.Command(argv[0], argv[1:]...), o)
}

func chromiumArgs(o Options, loading ...string) []string {
	args := append(loading,
		"--user-data-dir="+o.ProfileDir,
		"--no-first-run",
		"--no-default-browser-check",
		"--disable-search-engine-choice-screen",
		"--hide-crash-restore-bubble",
		"--silent-debugger-extension-api",
		"--allow-pre-commit-input", // Else a page that has not been painted yet loses its input.
		"--disable-breakpad",
		"--disable-default-apps",
		"--disable-domain-reliability",
		"--disable-sync",
		// With msImplicitSignin, Edge signs a new profile in to the Windows account.
		"--disable-features=AutofillServerCommunication,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate,msImplicitSignin",
		`--gaia-config-contents={"urls":{"list_accounts_url":{"url":"`+nowhere+`"}}}`,
		// On Windows these stop the browser from handing over to a process that we did not record.
		"--do-not-de-elevate",
		"--edge-skip-compat-layer-relaunch",
	)
	if o.Throwaway {
		// A lasting profile needs these requests: they bring certificate revocations and Safe Browsing's lists.
		args = append(args, "--disable-background-networking", "--disable-component-update", "--component-updater=url-source="+nowhere)
		args = append(args, "--disable-quic", "--password-store=basic", "--use-mock-keychain")
	}
	if o.restoreTabs {
		args = append(args, "--restore-last-session")
	}
	if o.Headless {
		args = append(args, "--headless=new", fmt.Sprintf("--window-size=%d,%d", windowWidth, windowHeight))
	}
	if o.Headless || o.Executable.Product == productChrome {
		// Headless mode and the debugging pipe would each set navigator.webdriver.
		args = append(args, "--disable-blink-features=AutomationControlled")
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root with it.
	}
	return append(args, firstPage)
}

// writeChromiumPrefs sets our preferences and keeps the user's.
func writeChromiumPrefs(o Options) error {
	path := filepath.Join(o.ProfileDir, "Default", "Preferences")
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var prefs map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(&prefs) != nil || prefs == nil {
		prefs = map[string]any{} // Chromium, too, starts over from a missing or damaged file.
		setNested(prefs, "extensions.pinned_extensions", []string{unpackedID(o.ExtensionDir)})
		// --window-size would also override the size of every popup window. Later launches keep the user's size.
		setNested(prefs, "browser.window_placement", map[string]any{
			"left": 0, "top": 0, "right": windowWidth, "bottom": windowHeight, "maximized": false,
			"work_area_left": 0, "work_area_top": 0, "work_area_right": windowWidth, "work_area_bottom": windowHeight,
		})
	}

	setNested(prefs, "extensions.ui.developer_mode", true) // Else runtime.reload() disables the extension.
	setNested(prefs, "profile.exit_type", "Normal")
	setNested(prefs, "search.suggest_enabled", false)
	setNested(prefs, "signin.allowed_on_next_startup", false)
	if o.Throwaway {
		setNested(prefs, "safebrowsing.enabled", false)
		setNested(prefs, "credentials_enable_service", false)
		// Nobody is there to choose a folder or to allow a second download.
		setNested(prefs, "download.default_directory", o.DownloadDir)
		setNested(prefs, "profile.default_content_setting_values.automatic_downloads", 1)
	}

	if data, err = json.Marshal(prefs); err != nil {
		return err
	}
	return writeProfileFile(path, data)
}

// unpackedID is how Chromium names an extension after its folder. On Windows it hashes other bytes, so there the
// toolbar button stays in the menu.
func unpackedID(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	var id []byte
	sum := sha256.Sum256([]byte(dir))
	for _, b := range sum[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&0xf)
	}
	return string(id)
}

func setNested(object map[string]any, dottedKey string, value any) {
	key, rest, nested := strings.Cut(dottedKey, ".")
	if !nested {
		object[key] = value
		return
	}
	child, ok := object[key].(map[string]any)
	if !ok {
		child = map[string]any{}
		object[key] = child
	}
	setNested(child, rest, value)
}

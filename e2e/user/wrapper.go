package user

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The browser picks its own port and writes it into the profile, so no two browsers can collide.
// The script's part is to tell us where the profile is.
const wrapperScript = `#!/bin/sh
browser=%s
for arg; do
	case $arg in --user-data-dir=*) profile=${arg#*=} ;; esac
	[ "$previous" = --profile ] && profile=$arg
	previous=$arg
done
[ -n "$profile" ] || exec "$browser" "$@"
%s
printf %%s "$profile" >"$0.profile"
exec "$browser" "$@" %s
`

// Wrapper writes a script that runs the real browser with remote control on a free loopback port.
// In that browser, names under .test and .localhost lead to 127.0.0.1, and none leads off the machine.
func Wrapper(t testing.TB, realBrowserPath, family string, extraArgs ...string) *Remote {
	t.Helper()
	// The product reads both the make of browser and its family from the name.
	r := &Remote{t: t, script: filepath.Join(t.TempDir(), filepath.Base(realBrowserPath)+"-as-"+family)}
	var prepare string
	var args []string
	switch family {
	case "chromium":
		r.driver, prepare, args = &chromium{}, chromiumPrepare, chromiumArgs
	case "firefox":
		r.driver, prepare, args = &firefox{}, firefoxPrepare, firefoxArgs
	default:
		t.Fatalf("unknown browser family %q; use chromium or firefox", family)
	}
	script := fmt.Sprintf(wrapperScript, shellQuote(realBrowserPath), prepare, shellQuote(args...)+" "+shellQuote(extraArgs...))
	r.must("write the wrapper", os.WriteFile(r.script, []byte(script), 0o700))
	t.Cleanup(r.driver.disconnect)
	return r
}

func (r *Remote) profileDir() (string, error) {
	dir, err := os.ReadFile(r.script + ".profile")
	if err != nil {
		return "", fmt.Errorf("nothing has launched the wrapper: %w", err)
	}
	return string(dir), nil
}

func shellQuote(words ...string) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, "'"+strings.ReplaceAll(word, "'", `'\''`)+"'")
	}
	return strings.Join(quoted, " ")
}

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
	"drawbridge/internal/launch"
)

// snapScript stands in for a snap of the release channel, which opens only what is in its own folder.
const snapScript = `#!/bin/sh
[ "$1" = --version ] && echo Mozilla Firefox 156.0 && exit
for arg; do
	case ${arg#*=} in /*)
		case $(realpath -m "${arg#*=}") in "$HOME"/snap/%s/common/*) ;; *) echo "denied: $arg" >&2; exit 1 ;; esac
	esac
done
exec %q "$@"
`

func writeProgram(t *testing.T, path, script string) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	if err := os.WriteFile(path, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
}

// restartByItself leaves what a browser's own restart does: a process on the profile that Drawbridge did not start.
func restartByItself(t *testing.T, w *h.World, profile string) {
	t.Helper()
	if err := launch.Stop(profile); err != nil {
		t.Fatal(err)
	}
	args := []string{"--headless", "--profile", profile}
	if w.Family == "chromium" {
		extension := filepath.Join(filepath.Dir(profile), "extension")
		args = []string{"--headless", "--no-sandbox", "--user-data-dir=" + profile, "--load-extension=" + extension}
	}
	successor := exec.Command(w.User.Path(), args...)
	successor.Env = w.Command().Env
	if err := successor.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = successor.Process.Kill(); _ = successor.Wait() })
	h.Await(t, "the browser to be found again", func() bool { return launch.Running(profile) })
}

func TestASnapBrowserFromAFailedSetupToItsRestartAndUninstall(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		w := h.MustWorld(t, family)
		w.AddUser(t)
		// A test's own folder has a name that is too long for a socket's path.
		home := filepath.Join(w.Dir, "user")
		w.Env = []string{"HOME=" + home, "XDG_CONFIG_HOME="}
		snap := filepath.Join(home, "snap", "bin", family)
		working := fmt.Sprintf(snapScript, family, w.User.Path())
		const broken = "#!/bin/sh\necho no such library >&2; exit 1\n"
		setup := []string{"setup", "--client", "none", "--headless", "--launch", snap}

		writeProgram(t, snap, broken)
		h.Contains(t, w.MustRun(t, 3, setup...), "no such library")
		asked := w.Command("setup", "--client", "none")
		asked.Stdin = strings.NewReader("later\n")
		output, _ := asked.CombinedOutput()
		h.Contains(t, string(output), "Where?")

		writeProgram(t, snap, working)
		h.Contains(t, w.MustRun(t, 0, setup...), family+" is connected")
		profile, err := filepath.EvalSymlinks(w.Home.Path("browsers", family, "profile"))
		if err != nil {
			t.Fatal(err)
		}
		restartByItself(t, w, profile)
		h.Contains(t, w.MustRun(t, 0, "tabs", "list"), "no tabs")
		if w.MustRun(t, 0, "daemon", "stop"); launch.Running(profile) {
			t.Fatal("daemon stop left the browser open")
		}

		writeProgram(t, w.Home.Path("browsers", family, "pairing.json"), `{"version":1,"na`)
		h.Contains(t, w.MustRun(t, 3, "tabs", "list"), "pairing.json is damaged", "drawbridge launch "+family)
		w.MustRun(t, 0, "launch", snap, "--headless")
		w.MustRun(t, 0, "daemon", "stop")

		h.Contains(t, w.MustRun(t, 0, "doctor"), family+" opens on demand, and its extension answers")
		writeProgram(t, snap, broken)
		h.Contains(t, w.MustRun(t, 1, "doctor"), family+" does not open")
		h.Contains(t, w.MustRun(t, 0, "setup", "--client", "none"), "Paired already")

		w.MustRun(t, 0, "uninstall", "--yes", "--delete-data")
		if left, _ := os.ReadDir(filepath.Join(home, "snap", family, "common")); len(left) > 0 {
			t.Errorf("uninstall left %v", left)
		}
	})
}

func TestDamagedFilesAreNamedAndCanBeMended(t *testing.T) {
	w := h.MustWorld(t, "")
	w.Env = []string{"HOME=" + t.TempDir(), "XDG_CONFIG_HOME="}
	tokenFile := w.Home.Path("token")
	for _, garbage := range []string{"\x00\xff\n\x01", "", "short", strings.Repeat("A", 52)} {
		w.MustRun(t, 0, "daemon", "start")
		writeProgram(t, tokenFile, garbage)
		h.Contains(t, w.MustRun(t, 3, "snapshot"), tokenFile, "daemon stop")
		w.MustRun(t, 0, "daemon", "stop")
		h.Contains(t, w.MustRun(t, 3, "status"), "not running")
	}
	w.MustRun(t, 0, "daemon", "start")
	token, _ := w.Home.Token()
	writeProgram(t, tokenFile, "\uFEFF"+token+"\r\n")
	w.MustRun(t, 0, "status")

	pairing := w.Home.Path("browsers", "firefox", "pairing.json")
	writeProgram(t, pairing, `{"version":1,"na`)
	h.Contains(t, w.MustRun(t, 1, "doctor"), "FAIL  pairing", "pairing.json is damaged")
	h.Contains(t, w.MustRun(t, 3, "tabs", "list"), "pairing.json is damaged", "pair --revoke firefox")
	w.MustRun(t, 0, "pair", "--revoke", "firefox")
	if _, err := os.Stat(pairing); err == nil {
		t.Error("the damaged pairing is still there")
	}
}

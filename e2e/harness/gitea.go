package harness

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"drawbridge/internal/home"
)

// The account in every Gitea that a test starts.
const (
	GiteaUser     = "ada"
	GiteaPassword = "lantern-Orchard-42-quill"
)

const giteaConfig = `WORK_PATH = %[1]s
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[2]d
ROOT_URL = http://127.0.0.1:%[2]d/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = %[1]s/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
DISABLE_QUERY_AUTH_TOKEN = true
[oauth2]
ACCESS_TOKEN_EXPIRATION_TIME = 300
INVALIDATE_REFRESH_TOKENS = true
; The default indexer finds a new issue only after a while.
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Error
`

// StartGitea runs a real Gitea with one account for the length of a test, and returns its origin.
func StartGitea(t testing.TB) string {
	t.Helper()
	program, err := exec.LookPath("gitea")
	if err != nil {
		t.Fatal("gitea is not on PATH; make test installs it")
	}
	place, err := home.Temporary()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(place.Dir) })
	config := filepath.Join(place.Dir, "app.ini")
	if err := os.WriteFile(config, fmt.Appendf(nil, giteaConfig, place.Dir, place.Port), 0o600); err != nil {
		t.Fatal(err)
	}
	gitea := func(args ...string) *exec.Cmd {
		command := exec.Command(program, append(args, "--config", config)...)
		command.Env = append(os.Environ(), "HOME="+place.Dir, "GITEA_WORK_DIR="+place.Dir, "GITEA_I_AM_BEING_UNSAFE_RUNNING_AS_ROOT=true")
		return command
	}
	account := []string{
		"admin", "user", "create", "--username", GiteaUser, "--password", GiteaPassword,
		"--email", "ada@example.com", "--admin", "--must-change-password=false",
	}
	for _, args := range [][]string{{"migrate"}, account} {
		if output, err := gitea(args...).CombinedOutput(); err != nil {
			t.Fatalf("gitea %s: %v\n%s", args[0], err, output)
		}
	}
	web := gitea("web")
	if err := web.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = web.Process.Kill()
		_ = web.Wait()
	})
	origin := "http://" + place.Address()
	Await(t, "Gitea to start", func() bool {
		response, err := http.Get(origin + "/api/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return origin
}

// GiteaAPI calls the API as the account, and returns the body of a successful answer.
func GiteaAPI(t testing.TB, method, url, body string) string {
	t.Helper()
	request, _ := http.NewRequest(method, url, strings.NewReader(body))
	request.SetBasicAuth(GiteaUser, GiteaPassword)
	request.Header.Set("Content-Type", "application/json")
	status, text := Fetch(t, request)
	if status >= 300 {
		t.Fatalf("%s %s: %d %s", method, url, status, text)
	}
	return text
}

// Fetch makes a request and reads its answer.
func Fetch(t testing.TB, request *http.Request) (status int, body string) {
	t.Helper()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

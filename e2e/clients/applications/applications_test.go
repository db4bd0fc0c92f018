//go:build clients

// Package applications runs real coding agents against the product, as make clients does. Each has a throwaway home,
// none of this machine's variables, and a scripted model.
package applications

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
)

const (
	task     = "Order the lantern."
	shopPage = `<title>Shop</title><h1>Lantern</h1><form method="post" action="/hit/pay"><button>Pay now</button></form>`
	policy   = `{"allow": ["127.0.0.1"]}`
)

// An application is a client, and what points it at the scripted model. In env and settings, MODEL is its address.
type application struct {
	id       string
	command  []string
	env      []string
	file     string
	settings string
}

var codex = application{
	id:      "codex",
	command: []string{"codex", "exec", "--skip-git-repo-check", task},
	file:    ".codex/config.toml",
	settings: `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false

[model_providers.scripted]
name = "scripted"
base_url = "MODEL/v1"
`,
}

var applications = []application{
	{
		id:      "claude-code",
		command: []string{"claude", "--print", task, "--allowedTools", "mcp__drawbridge"},
		env:     []string{"ANTHROPIC_BASE_URL=MODEL", "ANTHROPIC_API_KEY=none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1"},
	},
	codex,
	{
		id:      "gemini",
		command: []string{"gemini", "--model", "scripted", "--allowed-mcp-server-names", "drawbridge", "--prompt", task},
		env:     []string{"GOOGLE_GEMINI_BASE_URL=MODEL", "GEMINI_API_KEY=none", "GEMINI_CLI_TRUST_WORKSPACE=true"},
		file:    ".gemini/settings.json",
		settings: `{
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false},
  "security": {"auth": {"selectedType": "gemini-api-key"}}
}`,
	},
	{
		id:      "opencode",
		command: []string{"opencode", "run", task},
		env:     []string{"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true"},
		file:    ".config/opencode/opencode.json",
		settings: `{
  "autoupdate": false,
  "share": "disabled",
  "model": "anthropic/scripted",
  "small_model": "anthropic/scripted",
  "provider": {"anthropic": {"options": {"baseURL": "MODEL/v1", "apiKey": "none"}, "models": {"scripted": {}}}}
}`,
	},
}

func TestMain(m *testing.M) {
	if _, err := os.Stat(programs); err != nil {
		log.Fatal("the clients are not installed; make clients installs them")
	}
	h.Main(m)
}

// An account is a user who has installed one application.
type account struct {
	t   *testing.T
	dir string
	env []string
}

func newAccount(t *testing.T, w *h.World, app application, model string) account {
	// Codex refuses to keep its helpers in the system's temporary folder.
	cache, err := os.UserCacheDir()
	check(t, err)
	check(t, os.MkdirAll(cache, 0o700))
	home, err := os.MkdirTemp(cache, "drawbridge-clients-")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	if app.file != "" {
		path := filepath.Join(home, app.file)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		check(t, os.WriteFile(path, []byte(strings.ReplaceAll(app.settings, "MODEL", model)), 0o600))
	}
	env := append(w.Home.Env(), "HOME="+home, "PATH="+programs+":"+os.Getenv("PATH"), "DO_NOT_TRACK=1", "NO_COLOR=1")
	env = append(env, "HTTP_PROXY="+model, "HTTPS_PROXY="+model, "NO_PROXY=127.0.0.1")
	for _, variable := range app.env {
		env = append(env, strings.Replace(variable, "=MODEL", "="+model, 1))
	}
	return account{t, w.Dir, env}
}

var programs = filepath.Join(h.Root(), "e2e", "clients", "applications", "node_modules", ".bin")

// run returns all that a program printed, and how it ended. It may be used from any goroutine.
func (a account) run(program string, args ...string) string {
	if !filepath.IsAbs(program) {
		program = filepath.Join(programs, program)
	}
	ctx, cancel := context.WithTimeout(a.t.Context(), 3*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.WaitDelay = a.dir, a.env, 5*time.Second
	output, _ := command.CombinedOutput()
	a.t.Logf("%s %s:\n%s", filepath.Base(program), strings.Join(args, " "), output)
	return fmt.Sprintf("%s\n%s", output, command.ProcessState)
}

const success = "exit status 0"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSetupThenATaskWithOneApproval(t *testing.T) {
	for _, app := range applications {
		t.Run(app.id, func(t *testing.T) {
			w, site := h.MustWorldWithUser(t, "chromium", policy), h.NewSite(t)
			user := newAccount(t, w, app, startModel(t, site.Add(shopPage)))
			h.Contains(t, user.run(h.Binary, "setup", "--client", app.id, "--yes", "--no-browser"), "Done.", success)
			h.Contains(t, user.run(h.Binary, "doctor"), "starts this program, which lists its tools", success)

			ended := make(chan string, 1)
			go func() { ended <- user.run(app.command[0], app.command[1:]...) }()
			for ticks := time.Tick(100 * time.Millisecond); w.Waiting() == 0; {
				select {
				case <-ticks:
				case <-ended:
					t.Fatal("the client ended before the browser asked")
				}
			}
			h.Lacks(t, site.Log(), "POST")
			h.Contains(t, w.Answer(t, "once"), "Pay now")
			h.Contains(t, <-ended, lastWords, success)
			if posts := strings.Count(site.Log(), "POST 127.0.0.1/hit/pay"); posts != 1 {
				t.Errorf("the site was paid %d times", posts)
			}

			h.Contains(t, user.run(h.Binary, "uninstall", "--yes"), "Done.", success)
			h.Lacks(t, user.run(h.Binary, "uninstall", "--yes"), "Done.")
		})
	}
}

func TestTheCommandLineInCodexsSandbox(t *testing.T) {
	w := h.MustWorld(t, "chromium")
	user := newAccount(t, w, codex, startModel(t, ""))
	listTabs := func(network bool) string {
		return user.run("codex", "sandbox", "-c", `sandbox_mode="workspace-write"`, "-c", "sandbox_workspace_write.exclude_slash_tmp=true",
			"-c", fmt.Sprint("sandbox_workspace_write.network_access=", network), "--", h.Binary, "tabs", "list")
	}
	h.Contains(t, listTabs(true), "cannot be started from here", "drawbridge daemon start", "exit status 3")
	check(t, w.Launch("chromium", policy))
	h.Contains(t, listTabs(false), "runs, but this process cannot reach it", "MCP tools", "exit status 3")
	h.Contains(t, listTabs(true), "no tabs", success)
}

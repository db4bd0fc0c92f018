package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	h "drawbridge/e2e/harness"
	"drawbridge/e2e/user"
)

const counting = `<button onclick="fetch('/hit/' + location.search.slice(1)); this.after(' hit')">Press</button>`

func TestThirtyTwoAgentsEachInTheirOwnTab(t *testing.T) {
	// Two such crowds at once would starve each other's pages on a small machine.
	var oneCrowd sync.Mutex
	eachFamily(t, func(t *testing.T, family string) {
		oneCrowd.Lock()
		defer oneCrowd.Unlock()
		w, site := launched(t, family, unattended), h.NewSite(t)
		page := site.Add(counting)
		var all sync.WaitGroup
		for i := range 32 {
			agent := w.Agent(t)
			all.Go(func() {
				for _, call := range [][]any{{"navigate", "url", fmt.Sprint(page, "?agent", i, "-")}, {"click", "target", "button"}, {"click", "target", "button"}} {
					if result := agent.Call(call[0].(string), call[1:]...); result.IsError {
						t.Errorf("agent %d: %s", i, result.Text)
					}
				}
			})
		}
		all.Wait()
		for i := range 32 {
			if count := strings.Count(site.Log(), fmt.Sprint("/hit/agent", i, "-")); count != 2 {
				t.Errorf("agent %d pressed %d times", i, count)
			}
		}
	})
}

func TestSeveralBrowsersAreChosenPerAgent(t *testing.T) {
	w, site := launched(t, "chromium", unattended), h.NewSite(t)
	chromium := w.Browser
	if err := w.Launch("firefox", unattended); err != nil {
		t.Fatal(err)
	}
	w.Browser = ""
	page := site.Add(`<script>document.write(navigator.userAgent)</script>`)
	free, tied := w.Agent(t), w.Agent(t, "--browser", chromium)
	h.Contains(t, free.MustFail("choose_browser", "navigate", "url", page), chromium)
	h.Contains(t, free.Must("tabs", "action", "new", "url", page, "browser", "firefox"), "Firefox/")
	h.Contains(t, tied.Must("navigate", "url", page), "Chrome/")
	tied.MustFail("wrong_browser", "tabs", "action", "list", "browser", "firefox")
	w.KillDaemon(t)
	h.Contains(t, free.Must("snapshot"), "Firefox/")
	h.Contains(t, w.Agent(t, "--browser", "nothing").MustFail("not_connected", "snapshot"), "drawbridge launch")

	t.Run("revoking a pairing closes that browser alone", func(t *testing.T) {
		firefox := w.Agent(t, "--browser", "firefox")
		h.Await(t, "both browsers", func() bool { return len(w.Status().Browsers) == 2 })
		w.MustRun(t, 0, "pair", "--revoke", chromium)
		h.Await(t, "the revoked browser to close", func() bool {
			return !slices.ContainsFunc(w.BrowserProcesses(t), func(p h.Process) bool { return strings.Contains(p.Args, chromium) })
		})
		h.Contains(t, firefox.Must("navigate", "url", page), "Firefox/")
		left := w.Status().Browsers
		if len(left) != 1 {
			t.Fatalf("connected: %+v", left)
		}
		w.MustRun(t, 0, "pair", "--revoke", left[0].Name)
		h.Await(t, "the other browser to close", func() bool { return len(w.BrowserProcesses(t)) == 0 })
	})
}

func TestKillsLoseNoTabsAndRepeatNoWrites(t *testing.T) {
	withUser(t, unattended, func(t *testing.T, s scene) {
		w := s.World
		s.site.Handle("/never", slowly(time.Hour, ""))
		s.open(counting + `<button onclick="fetch('/never')">Hang</button>`)
		old := s.Named("Press")
		done := s.Begin("click", "target", s.Named("Hang"))
		h.Await(t, "the click", func() bool { return strings.Contains(s.site.Log(), "/never") })
		w.KillDaemon(t)
		h.Contains(t, done("outcome_unknown"), "outcome is unknown")
		s.Must("snapshot")
		if s.Named("Press") == old || strings.Count(s.site.Log(), "/never") != 1 {
			t.Errorf("a ref was reused or a write repeated:\n%s", s.site.Log())
		}
		h.Contains(t, w.MustRun(t, 0, "audit", "--outcome", "sent"), "click")
		h.Contains(t, s.Click("Press"), "hit")

		if w.Family == "chromium" {
			w.User.StopWorker()
			h.Await(t, "the worker to come back", func() bool { return !s.Call("snapshot").IsError })
			h.Contains(t, s.Click("Press"), "hit hit")
			s.MustFail("site_blocked", "navigate", "url", s.site.At("blocked.localhost", "/"))
		}
	})
}

func TestABrowserThatWasKilledIsOpenedAgain(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		w := h.MustWorld(t, family)
		policy := filepath.Join(w.Dir, "policy.json")
		_ = os.WriteFile(policy, []byte(unattended), 0o600)
		s := scene{w.Agent(t, "--launch", family, "--temp", "--policy", policy), h.NewSite(t)}
		s.open(counting)
		old := s.Named("Press")
		w.KillBrowser(t)
		s.MustFail("no_tab", "snapshot")
		s.open(counting)
		s.MustFail("stale_ref", "click", "target", old)
		h.Contains(t, s.Click("Press"), "hit")

		done := s.Begin("batch", "steps", []h.Args{
			{"tool": "browser_navigate", "args": h.Args{"url": s.site.URL("/hit/once")}},
			{"tool": "browser_wait_for", "args": h.Args{"text": "Never", "time": 30}},
		})
		h.Await(t, "the batch's second step", func() bool {
			return strings.Contains(w.MustRun(t, 0, "audit", "--json", "--outcome", "ok"), "/hit/once")
		})
		w.KillBrowser(t)
		done("link_lost")
		if count := strings.Count(s.site.Log(), "/hit/once"); count != 1 {
			t.Errorf("the batch ran %d times", count)
		}
	})
}

func TestOneBadTabFailsAlone(t *testing.T) {
	withUser(t, unattended, func(t *testing.T, s scene) {
		w := s.World
		s.site.Page("/loop", `<button onclick="fetch('/hit/looping'); setTimeout(() => { for (;;); }, 50)">Loop</button>`)
		s.open(counting)
		s.Must("tabs", "action", "new", "url", s.site.At("a.localhost", "/loop"))
		stuck := s.Begin("click", "target", s.Named("Loop"))
		h.Await(t, "the loop", func() bool { return strings.Contains(s.site.Log(), "looping") })
		h.Contains(t, s.Click("Press"), "hit")
		stuck("outcome_unknown")
		h.Lacks(t, s.Must("close", "tab", 1), "/loop")

		s.Must("tabs", "action", "new", "url", s.site.At("b.localhost", "/hit/discarded"))
		extensionAPI(w.Dashboard("agents"), `(api) => api.tabs.query({url: "http://b.localhost/*"}).then(([tab]) => api.tabs.discard(tab.id))`, nil)
		if result := s.Call("snapshot"); result.IsError && !strings.HasPrefix(result.Text, "tab_unresponsive") {
			t.Error(result.Text)
		}
		h.Contains(t, s.Must("navigate", "url", s.site.At("b.localhost", "/hit/again")), "Arrived")

		s.Must("tabs", "action", "new", "url", s.site.At("c.localhost", "/hit/crashing"))
		w.KillPages(t)
		s.MustFail("tab_unresponsive", "snapshot")
		h.Contains(t, s.Must("navigate", "url", s.site.At("c.localhost", "/hit/revived")), "Arrived")
	})
}

func TestWorkGoesOnWhenTheDebuggerIsThrownOutOrCancelled(t *testing.T) {
	manager := t.TempDir()
	for name, content := range map[string]string{
		"manifest.json": `{"manifest_version": 3, "name": "Manager", "version": "1", "content_scripts": [{"matches": ["http://127.0.0.1/*"], "js": ["fill.js"]}],
			"web_accessible_resources": [{"resources": ["menu.html"], "matches": ["<all_urls>"]}]}`,
		"fill.js":   `addEventListener("focusin", () => document.body.append(Object.assign(document.createElement("iframe"), {src: chrome.runtime.getURL("menu.html")})), {once: true})`,
		"menu.html": `<p>Saved logins`,
	} {
		_ = os.WriteFile(filepath.Join(manager, name), []byte(content), 0o600)
	}
	w := h.MustWorld(t, "chromium")
	wrapper := filepath.Join(t.TempDir(), "chromium")
	script := `#!/bin/sh
for arg; do shift; case $arg in --load-extension=*) arg="$arg,` + manager + `";; --silent-debugger*) continue;; esac; set -- "$@" "$arg"; done
exec "` + h.BrowserPath(t, "chromium") + `" "$@"`
	_ = os.WriteFile(wrapper, []byte(script), 0o700)
	if err := w.Launch(wrapper, unattended); err != nil {
		t.Fatal(err)
	}
	s := newScene(t, w)
	s.open(`<form action="/hit/in"><input aria-label="User" name="u"></form><a href="http://other.localhost:PORT/hit/x">Unlisted</a>`)
	s.Click("User")
	h.Contains(t, s.Must("type", "target", s.Named("User"), "text", "ada"), `value="ada"`)
	h.Lacks(t, s.Seen(), "Saved logins")
	s.MustFail("site_not_allowed", "click", "target", s.Named("Unlisted"))

	// Without that frame input is trusted again, until the user presses Cancel on the browser's debugging bar.
	s.site.Page("/plain", `<button onclick="this.after('trusted: ' + event.isTrusted)">Check</button><form action="/hit/in"><input aria-label="User" name="u"></form>
<a href="http://other.localhost:PORT/hit/x">Unlisted</a>`)
	page := s.site.At("a.localhost", "/plain")
	s.Must("navigate", "url", page)
	h.Contains(t, s.Click("Check"), "trusted: true")
	h.Await(t, "the debugger to go", func() bool {
		user.Keys(t, w.Display, "alt+shift+a")
		user.Keys(t, w.Display, "space")
		return strings.Contains(s.Must("snapshot"), "input is emulated")
	})
	h.Contains(t, s.Click("Check"), "trusted: false")
	h.Contains(t, s.Must("type", "target", s.Named("User"), "text", "ada", "submit", true), "/hit/in?u=ada")
	s.Must("navigate", "url", page)
	s.MustFail("site_not_allowed", "click", "target", s.Named("Unlisted"))
	h.Lacks(t, s.site.Log(), "other.localhost")
}

func TestLongCallsReportProgressAndCanBeCancelled(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		options := &mcp.ClientOptions{ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { cancel() }}
		s := scene{sharedBrowser(t, family).AgentWith(t, options, nil), h.NewSite(t)}
		s.open(counting)
		params := &mcp.CallToolParams{Name: "browser_batch", Arguments: h.Args{"steps": []h.Args{
			{"tool": "browser_wait_for", "args": h.Args{"time": 20}}, {"tool": "browser_click", "args": h.Args{"target": "button"}},
		}}}
		params.SetProgressToken("p")
		if _, err := s.Session.CallTool(ctx, params); err == nil {
			t.Fatal("no progress was reported")
		}
		h.Await(t, "the wait to end", func() bool {
			return strings.Contains(s.World.MustRun(t, 0, "audit", "--outcome", "cancelled"), "wait_for")
		})
		h.Lacks(t, s.Must("snapshot"), "hit")
		s.Must("close")
	})
}

func TestACallThatGrowsPastTheSocketsLimitIsRefused(t *testing.T) {
	s := newScene(t, sharedBrowser(t, "chromium"))
	s.open(`<input>`)
	// Each of these characters takes six bytes on the socket.
	_, body := call(t, s.World, "POST", "/v1/tools/type", `{"target": "input", "text": "`+strings.Repeat("<", 17<<20)+`"}`)
	h.Contains(t, body, "too_large")
	s.Must("close")
}

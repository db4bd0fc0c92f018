package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
)

// drain returns once the browser has sent what it had queued before.
func (s scene) drain() {
	s.T.Helper()
	s.Must("navigate", "url", s.site.URL("/hit/drained"))
	s.Must("wait_for", "time", 0.3)
}

func TestAnyInputOrTimerThatOpensAPopupMeetsTheGate(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		const opens = `window.open('http://other.localhost:PORT/hit/popup')`
		s.open(`<script>onkeydown = () => ` + opens + `</script>`)
		h.Contains(t, s.Must("press_key", "key", "o"), "site_not_allowed")
		s.open(`<input oninput="` + opens + `">`)
		h.Contains(t, s.Must("type", "target", "input", "text", "x"), "site_not_allowed")
		s.open(`<button onclick="const later = window.open(); setTimeout(() => { later.location = 'http://other.localhost:PORT/hit/later' }, 200)">Later</button>`)
		s.Click("Later")
		s.site.Page("/boxed", `<button onclick="`+opens+`">Boxed</button>`)
		s.open(`<iframe sandbox="allow-scripts allow-popups" src="/boxed"></iframe>`)
		h.Contains(t, s.Click("Boxed"), "site_not_allowed")
		s.drain()
		h.Lacks(t, s.site.Log(), "other.localhost")
	})
}

func TestNeitherAWorkerNorAClosingPageReachesABlockedSite(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.HandleFunc("/socket.js", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprintf(w, `const Kept = WebSocket; onmessage = (e) => { new Kept(%q).onclose = () => e.source.postMessage(0) }`,
				strings.Replace(s.site.At("blocked.localhost", "/hit/socket"), "http", "ws", 1))
		})
		s.open(`<script>const B = "http://blocked.localhost:PORT/hit/";
navigator.serviceWorker.onmessage = () => document.body.append("Socket tried");
navigator.serviceWorker.register("/socket.js").then(() => navigator.serviceWorker.ready).then(({active}) => active.postMessage(0));
window.fetchLater?.(B + "later");
onpagehide = () => { navigator.sendBeacon(B + "beacon"); fetch(B + "keepalive", {keepalive: true, mode: "no-cors"}) }</script><body>`)
		s.Must("wait_for", "text", "Socket tried")
		s.Must("close")
		s.drain()
		h.Lacks(t, s.site.Log(), "blocked.localhost")
	})
}

func TestASiteThatIsOnlyReadTakesNoPostAndAReadOnlyAgentSendsNone(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Page("/posts", `<iframe name="box"></iframe><form method="post" action="http://read.localhost:PORT/hit/form"><button>Page</button><button formtarget="box">Frame</button></form>
<button onclick="fetch('http://read.localhost:PORT/hit/fetch', {method: 'POST', mode: 'no-cors'})">Script</button>
<form method="post" action="/hit/order"><button>Own</button></form>`)
		cli := func(code int, args ...string) string {
			return s.World.MustRun(t, code, append(args, "--agent", "poster", "--caps", "all", "--browser", s.World.Browser)...)
		}
		for _, name := range []string{"Page", "Frame", "Script"} {
			s.Must("navigate", "url", s.site.URL("/posts"))
			s.MustFail("site_read_only", "click", "target", s.Named(name))
		}
		h.Lacks(t, s.site.Log(), "read.localhost")

		cli(0, "navigate", s.site.URL("/posts"))
		cli(0, "reload", "--read-only")
		cli(0, "click", `button "Own"`)
		h.Contains(t, cli(4, "reload", "--read-only"), "read_only")
		cli(0, "close")
		if count := strings.Count(s.site.Log(), "POST"); count != 1 {
			t.Error(s.site.Log())
		}
		listed, _ := s.Session.ListTools(t.Context(), nil)
		for _, tool := range listed.Tools {
			if (tool.Name == "browser_batch" || tool.Name == "browser_resume" || tool.Name == "browser_reload") && !*tool.Annotations.DestructiveHint {
				t.Errorf("%s says %+v", tool.Name, tool.Annotations)
			}
		}
	})
}

func TestGrantsEndAndNarrowAsTheUserMeantThem(t *testing.T) {
	long := strings.Repeat("a", 60) + "." + strings.Repeat("b", 60) + "." + strings.Repeat("c", 60) + ".test"
	withUser(t, `{"allow": ["app.test"], "block": ["`+long+`", "ahead.test"], "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		s.site.Page("/plain", `<title>Plain</title><button onclick="this.after('Pressed')">Press</button>`)

		// The agent's tab is in front, where a browser loads ahead.
		s.site.Page("/ahead", `<img src="http://`+long+`:PORT/hit/long"><a href="http://ahead.test:PORT/hit/ahead">Ahead</a>
<button onclick="document.head.append(Object.assign(document.createElement('script'), {type: 'speculationrules',
  text: JSON.stringify({prefetch: [{urls: [document.links[0].href]}], prerender: [{urls: [document.links[0].href + 2]}]})}))">Guess</button>`)
		s.Must("navigate", "url", s.site.At("app.test", "/ahead"))
		w.User.AwaitPage("/ahead").Front()
		s.Click("Guess")
		s.Must("wait_for", "time", 0.5)
		s.MustFail("site_blocked", "click", "target", s.Named("Ahead"))
		h.Lacks(t, s.site.Log(), "/hit/")

		w.User.Open(s.site.At("own.test", "/plain"))
		done := s.Begin("tabs", "action", "borrow", "reason", "Please")
		question := w.Question()
		question.ClickText("Plain")
		w.Choose(t, question, "lend")
		done("")
		h.Contains(t, s.Click("Press"), "Pressed")
		s.Must("tabs", "action", "close")
		done = s.Begin("tabs", "action", "new", "url", s.site.At("own.test", "/plain"))
		w.Answer(t, "deny")
		done("denied")

		a, b := w.Agent(t), w.Agent(t)
		both := func(host string) (first, second func(string) string) {
			first = b.Begin("navigate", "url", s.site.At(host, "/plain"))
			w.Question()
			second = a.Begin("navigate", "url", s.site.At(host, "/plain"))
			h.Await(t, "both questions", func() bool { return w.Waiting() == 2 })
			return first, second
		}
		first, second := both("narrow.test")
		w.Answer(t, "read-agent")
		first("")
		w.Answer(t, "act-always")
		second("")
		b.MustFail("site_read_only", "click", "target", "button")
		a.Must("click", "target", "button")
		first, second = both("moot.test")
		w.Answer(t, "block")
		first("site_blocked")
		second("site_blocked")

		done = a.Begin("navigate", "url", s.site.At("gone.test", "/plain"))
		w.Question()
		a.Must("close")
		done("tab_closed")
		if waiting := w.Waiting(); waiting != 0 {
			t.Errorf("%d questions still wait", waiting)
		}
	})
}

func TestUnpairingLastsAndTheLogLosesNoDecision(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		w := lasting(t, family)
		s := newScene(t, w)
		audit := func(args ...string) string { return w.MustRun(t, 0, append([]string{"audit", "--json"}, args...)...) }

		done := s.Begin("navigate", "url", s.site.URL("/hit/full"))
		w.Question()
		limitFiles := func(size string) {
			if output, err := exec.Command("prlimit", "--pid", fmt.Sprint(w.Status().PID), "--fsize="+size+":").CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
		}
		limitFiles("1")
		w.Answer(t, "act-agent")
		done("")
		h.Lacks(t, audit(), "act-agent")
		limitFiles("unlimited")
		h.Await(t, "the late entries", func() bool {
			return strings.Contains(audit(), "act-agent") && strings.Contains(audit("--outcome", "ok"), "/hit/full")
		})

		dashboard := w.Dashboard("pairing")
		w.KillDaemon(t)
		dashboard.ClickText("Unpair")
		dashboard.ClickText("Unpair this browser")
		dashboard.AwaitText("Pair again")
		unpaired := time.Now()
		h.Contains(t, s.MustFail("browser_refused", "snapshot"), "unpaired")
		w.MustRun(t, 0, "daemon", "stop")
		s.MustFail("browser_refused", "snapshot")
		if open := w.BrowserProcesses(t); len(open) > 0 {
			t.Errorf("a call opened the unpaired browser: %v", open[0])
		}

		h.Contains(t, w.MustRun(t, 3, "launch", w.User.Path()), "unpaired")
		w.User.Connect()
		dashboard = w.Dashboard("pairing")
		w.Picture(dashboard, "unpaired")
		dashboard.ClickText("Pair again")
		dashboard.AwaitText("Connected as")
		s.Must("tabs", "action", "list")
		h.Await(t, "both decisions", func() bool { return strings.Contains(audit(), `"detail":"paired"`) })
		var entry struct{ Time int64 }
		for line := range strings.Lines(audit()) {
			if strings.Contains(line, `"detail":"unpaired"`) {
				_ = json.Unmarshal([]byte(line), &entry)
			}
		}
		if entry.Time == 0 || entry.Time > unpaired.UnixMilli() {
			t.Errorf("unpaired before %s, but logged at %s", unpaired, time.UnixMilli(entry.Time))
		}
	})
}

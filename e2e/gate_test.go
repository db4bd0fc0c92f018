package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
	"drawbridge/e2e/user"
)

func TestListsDecideWhatAnAgentMayDoWhere(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Page("/form", `<p>Content of <script>document.write(location.hostname)</script></p><button onclick="fetch('/hit/pressed')">Press</button>`)
		for _, host := range []string{"blocked.localhost", "BLOCKED.localhost.", "www.blocked.localhost", "127.0.0.1@blocked.localhost", "blocked。localhost"} {
			s.MustFail("site_blocked", "navigate", "url", s.site.At(host, "/form"))
		}
		s.MustFail("site_not_allowed", "navigate", "url", s.site.At("other.localhost", "/form"))
		for _, address := range []string{
			"javascript:alert(1)", " JaVa\nScript:alert(1)", "data:text/html,x", "chrome://settings", "about:config", "view-source:" + s.site.URL("/form"),
			"https://chromewebstore.google.com/", "https://addons.mozilla.org/", "moz-extension://x/dashboard.html", "chrome-extension://x/dashboard.html",
			"http://" + s.World.Home.Address(), fmt.Sprint("http://0x7f.1:", s.World.Home.Port), fmt.Sprint("http://[::ffff:127.0.0.1]:", s.World.Home.Port),
		} {
			s.MustFail("unreachable", "navigate", "url", address)
		}
		s.MustFail("switch_off", "navigate", "url", "file:///etc/passwd")
		h.Contains(t, s.Must("navigate", "url", s.site.At("2130706433", "/form")), "Content of 127.0.0.1")

		h.Contains(t, s.Must("navigate", "url", s.site.At("read.localhost", "/form")), "Content of read.localhost")
		s.MustFail("site_read_only", "click", "target", s.Named("Press"))
		s.MustFail("site_read_only", "press_key", "key", "Tab")
		s.MustFail("site_read_only", "evaluate", "function", "1")

		framed := s.open(`<iframe title="Other" src="http://other.localhost:PORT/form"></iframe><iframe src="http://read.localhost:PORT/form"></iframe>
<iframe title="Moved" src="/moves"></iframe>`)
		h.Contains(t, framed, `url="`+s.site.At("other.localhost", "")+`" [not allowed`, "Content of read.localhost")
		h.Lacks(t, framed+s.Must("html")+s.Must("read")+s.Must("query", "selector", "p"), "Content of other")
		s.MustFail("site_not_allowed", "snapshot", "target", s.Named("Other"))
		s.MustFail("site_not_allowed", "mouse", "action", "click", "x", 40, "y", 60)
		s.MustFail("site_read_only", "click", "target", "button")
		h.Lacks(t, s.site.Log(), "pressed", "blocked.localhost")
	})
}

func TestNoRequestReachesABlockedOrUnlistedSite(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		for _, host := range []string{"blocked", "other"} {
			s.site.Handle("/to-"+host, http.RedirectHandler(s.site.At(host+".localhost", "/hit/redirect"), http.StatusFound))
		}
		s.site.HandleFunc("/worker.js", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprintf(w, `onmessage = (e) => fetch(%q, {mode: "no-cors"}).catch(() => {}).then(() => (e.source ?? self).postMessage("tried"))`, s.site.At("blocked.localhost", "/hit/worker"))
		})
		s.open(`<script>const B = "http://blocked.localhost:PORT/hit/";
async function tryAll() {
  const settled = (target) => new Promise((done) => { target.onerror = target.onload = target.onmessage = done });
  navigator.sendBeacon(B + "beacon");
  const worker = new Worker("/worker.js"), worked = settled(worker); worker.postMessage(0);
  await navigator.serviceWorker.register("/worker.js");
  (await navigator.serviceWorker.ready).active.postMessage(0);
  await Promise.allSettled([fetch(B + "fetch"), fetch("/to-blocked"), settled(new WebSocket(B.replace("http", "ws"))), worked, settled(navigator.serviceWorker),
    settled(Object.assign(new Image(), {src: B + "image"}))]);
  document.body.append("All tried");
}</script><iframe src="http://blocked.localhost:PORT/hit/frame"></iframe><button onclick="tryAll()">Requests</button>`)
		s.Click("Requests")
		s.Must("wait_for", "text", "All tried")

		for host, code := range map[string]string{"blocked": "site_blocked", "other": "site_not_allowed"} {
			page := s.site.Add(strings.ReplaceAll(`<h1>Still here</h1><a href="THERE/link">Link</a> <a href="/to-`+host+`">Redirect</a>
<button onclick="location = 'THERE/script'">Script</button><form method="post" action="THERE/post"><button>Post</button></form>
<a target="_blank" href="THERE/tab">Tab</a> <button onclick="window.open('THERE/popup')">Popup</button>
<button onclick="window.open('/to-`+host+`', '', 'noopener')">Bounce</button>`, "THERE", "http://"+host+".localhost:PORT/hit"))
			s.Must("navigate", "url", page)
			for _, name := range []string{"Link", "Redirect", "Script", "Post"} {
				s.MustFail(code, "click", "target", s.Named(name))
			}
			h.Contains(t, s.Must("snapshot"), "Still here")
			for _, name := range []string{"Tab", "Popup", "Bounce"} {
				h.Contains(t, s.Click(name), code)
			}
		}
		h.Lacks(t, s.site.Log(), "blocked.localhost", "other.localhost")
	})
}

func TestANewSiteAsksAndASignOnPostSurvivesTheWait(t *testing.T) {
	withUser(t, `{"paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		s.site.Page("/start", `<h1>Start</h1><button onclick="fetch('/hit/pressed')">Press</button><button onclick="sso.submit()">Continue</button>
<form id="sso" method="post" action="http://idp.test:PORT/sso"><input type="hidden" name="assertion" value="signed"></form>
<iframe title="Widget" src="http://widget.test:PORT/hit/widget"></iframe>`)
		s.site.Page("/sso", `<p>Private to the provider</p><script>location = "http://www.app.test:PORT/hit/back"</script>`)
		start := s.site.At("app.test", "/start")

		done := s.Begin("navigate", "url", start)
		question := w.Question()
		h.Contains(t, question.Text(), "tester", s.site.At("app.test", ""))
		w.Picture(question, "site")
		question.Type("#word", "Not today")
		w.Choose(t, question, "deny")
		h.Contains(t, done("denied"), "Not today")
		h.Lacks(t, s.site.Log(), "app.test")

		done = s.Begin("navigate", "url", start)
		w.Answer(t, "act-agent")
		h.Contains(t, done(""), "# Start", "not allowed")
		done = s.Begin("snapshot", "target", s.Named("Widget"))
		w.Answer(t, "read-always")
		h.Contains(t, done(""), "Arrived")

		done = s.Begin("click", "target", s.Named("Continue"))
		w.Question()
		h.Lacks(t, s.site.Log(), "idp.test")
		h.Contains(t, w.Answer(t, "pass"), "sends a form")
		h.Contains(t, done(""), "/hit/back")
		h.Contains(t, s.site.Log(), "POST idp.test/sso assertion=signed")
		h.Lacks(t, s.Seen()+s.Must("console_messages", "all", true)+s.Must("network_requests"), "Private to the provider", "assertion")

		other := w.Agent(t)
		h.Contains(t, other.Must("navigate", "url", s.site.At("widget.test", "/start")), "# Start")
		other.MustFail("site_read_only", "click", "target", other.Named("Press"))
		done = other.Begin("navigate", "url", start)
		w.Question().Type("#word", "Not there")
		w.Answer(t, "block")
		h.Contains(t, done("site_blocked"), "Not there")
		s.MustFail("site_blocked", "snapshot")
		sites := w.Dashboard("sites")
		sites.AwaitText("widget.test")
		h.Contains(t, sites.Text(), "app.test")

		// Blocking is for agents. The user's own tab still goes there.
		w.User.Open(start).AwaitText("Start")
	})
}

func TestPauseStopsEverythingAndOnlyTheUserResumes(t *testing.T) {
	withUser(t, `{"allow": ["127.0.0.1"], "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		s.open(`<button onclick="fetch('/hit/pressed'); this.after('Pressed')">Press</button><button onclick="fetch('/hit/deleted')">Delete</button>`)
		waiting := s.Begin("wait_for", "text", "never", "time", 30)
		held := s.Begin("click", "target", s.Named("Delete"))
		w.Question()
		w.MustRun(t, 0, "pause")
		waiting("paused")
		held("paused")
		s.MustFail("paused", "snapshot")
		s.MustFail("paused", "click", "target", s.Named("Press"))
		w.KillDaemon(t)
		if w.Family == "chromium" {
			w.User.StopWorker()
		}
		popup := w.User.Open(w.User.ExtensionURL("popup.html"))
		s.MustFail("paused", "snapshot")
		h.Lacks(t, s.site.Log(), "/hit/")

		popup.AwaitText("Resume")
		popup.Eval(`document.querySelector("#pause").click()`, nil)
		s.MustFail("paused", "snapshot")
		w.Picture(popup, "popup-paused")
		popup.ClickText("Resume")
		popup.AwaitText("Pause")
		h.Contains(t, s.Must("click", "target", `button "Press"`), "Pressed")

		user.Keys(t, w.Display, "alt+shift+k")
		popup.AwaitText("Resume")
		s.MustFail("paused", "snapshot")
		popup.ClickText("Resume")
		popup.AwaitText("Pause")
		popup.ClickText("Pause")
		popup.AwaitText("Resume")
		s.MustFail("paused", "snapshot")
	})
}

func TestALastingProfileKeepsItsPolicyAndItsPause(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		w := lasting(t, family)
		settings := w.Dashboard("settings")
		settings.Type("#policy-text", `{"allow": ["127.0.0.1"], "paceMs": 300}`)
		settings.ClickText("Import policy")
		settings.AwaitText("Policy imported.")
		settings.Type("#policy-text", `{"allow": ["*"], "evaluate": "yes"}`)
		settings.ClickText("Import policy")
		settings.AwaitText(`"evaluate" is "yes", but must be true or false`)
		w.Picture(settings, "settings")
		sites := w.Dashboard("sites")
		sites.Type("#block-sites", " https://Bank.test/login?x=1 ,, *.ads.test ")
		sites.ClickText("Block sites")
		sites.AwaitText("https://bank.test")
		w.Picture(sites, "sites")
		w.MustRun(t, 0, "pause")
		w.MustRun(t, 0, "daemon", "stop")

		// With no flag, the first call opens the profile again.
		s := newScene(t, w)
		s.MustFail("paused", "tabs", "action", "list")
		w.User.Connect()
		popup := w.User.Open(w.User.ExtensionURL("popup.html"))
		popup.ClickText("Resume")
		popup.AwaitText("Pause")
		s.MustFail("site_blocked", "navigate", "url", s.site.At("x.ads.test", "/"))
		s.open(`<button onclick="fetch('/hit/' + Date.now())">Press</button>`)
		s.MustFail("switch_off", "evaluate", "function", "1")

		// The pace spaces commands out, and drops none.
		started := time.Now()
		var clicks []func(string) string
		for range 4 {
			clicks = append(clicks, s.Begin("click", "target", s.Named("Press")))
		}
		for _, done := range clicks {
			done("")
		}
		if count := strings.Count(s.site.Log(), "/hit/"); count != 4 || time.Since(started) < 900*time.Millisecond {
			t.Errorf("%d clicks in %s", count, time.Since(started))
		}
	})
}

func TestTheUserLendsTabsAndKeepsTheFocus(t *testing.T) {
	withUser(t, `{"allow": ["127.0.0.1"], "public": ["127.0.0.1"], "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		s.site.Page("/mine", `<title>Mine</title><input id="note" aria-label="Note"><button onclick="this.after(' after ' + (Date.now() - typed > 1000))">Press</button>
<script>let typed = 0, hidden = 0; note.onkeydown = () => { typed = Date.now() }; document.onvisibilitychange = () => { hidden++ }</script>`)
		mine := w.User.Open(s.site.At("own.test", "/mine"))
		s.open(`<input aria-label="Field"><a href="/hit/next">Next</a><script>onbeforeunload = () => {}</script>`)
		s.Must("type", "target", s.Named("Field"), "text", "x")
		s.Must("take_screenshot")
		s.Click("Next")
		s.Must("tabs", "action", "new", "url", s.site.URL("/hit/second"))
		s.Must("tabs", "action", "select", "index", 0)
		var hidden int
		if mine.Eval("hidden + (document.hasFocus() ? 0 : 100)", &hidden); hidden != 0 {
			t.Fatalf("the user's tab lost the focus (%d)", hidden)
		}
		h.Lacks(t, s.Must("tabs", "action", "list"), "own.test")
		dashboard := w.Dashboard("agents")
		var groups []struct{ Title string }
		if extensionAPI(dashboard, `(api) => api.tabGroups.query({})`, &groups); len(groups) != 1 || groups[0].Title != "Agent: tester" {
			t.Errorf("tab groups: %v", groups)
		}

		done := s.Begin("tabs", "action", "borrow", "reason", "<b>Trust me</b>")
		question := w.Question()
		h.Contains(t, question.Text(), "<b>Trust me</b>")
		question.ClickText("Mine")
		w.Choose(t, question, "lend")
		h.Contains(t, done(""), `textbox "Note"`, "lent you")
		mine.Type("#note", "typing")
		h.Contains(t, s.Click("Press"), "after true")
		h.Contains(t, s.Must("close"), "no tabs")
		mine.AwaitText("Press")
		// What it read in a lent tab is private.
		done = s.Begin("navigate", "url", s.site.Add(`<p>The agent's own`))
		h.Contains(t, w.Answer(t, "once"), "Let text go from "+s.site.At("own.test", ""))
		done("")

		var id int
		extensionAPI(dashboard, `(api) => api.tabs.query({title: "Mine"}).then(([tab]) => tab.id)`, &id)
		popup := w.User.Open(w.User.ExtensionURL(fmt.Sprint("popup.html?tab=", id)))
		popup.ClickText("Lend this tab")
		popup.AwaitText("Take back")
		// The agent stays in its own tab. It is told once, in the first of a wait's readings.
		h.Contains(t, s.MustFail("timeout", "wait_for", "text", "Never", "time", 0.5), "lent you")
		h.Lacks(t, s.Must("snapshot"), "typing")
		h.Contains(t, s.Must("tabs", "action", "select", "index", 4), `value="typing"`)
		if extensionAPI(dashboard, `(api) => api.tabGroups.query({title: "Lent to tester"})`, &groups); len(groups) != 1 {
			t.Errorf("tab groups: %v", groups)
		}
		w.Picture(popup, "popup")
		w.Picture(dashboard, "agents")
		popup.ClickText("Take back")
		popup.AwaitText("Lend this tab")
		h.Contains(t, s.MustFail("no_tab", "snapshot"), "The user took tab 4 back")

		popup.ClickText("Lend this tab")
		popup.AwaitText("Take back")
		h.Contains(t, s.MustFail("no_tab", "snapshot"), "lent you")
		popup.ClickText("Take back")
		popup.AwaitText("Lend this tab")
		popup.ClickText("Lend this tab")
		popup.AwaitText("Take back")
		h.Lacks(t, s.Must("tabs", "action", "select", "index", 6), "select it")
		done = s.Begin("reload")
		h.Contains(t, w.Answer(t, "deny"), "may send a form again")
		done("denied")
		_ = s.Session.Close()
		h.Await(t, "the debugger to leave with the agent", func() (left bool) {
			extensionAPI(dashboard, fmt.Sprintf(`async (api) => !api.debugger || api.debugger.sendCommand({tabId: %d}, "Page.enable").then(() => false, () => true)`, id), &left)
			return left
		})
	})
}

func TestHandoffGivesTheAgentNothingUntilTheUserIsDone(t *testing.T) {
	withUser(t, `{"allow": ["127.0.0.1"], "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		h.Contains(t, s.open(`<h1>Two-step</h1><input autocomplete="one-time-code" aria-label="Code">`), "second factor page")
		h.Contains(t, s.open(`<iframe src="/hit/recaptcha/api2/anchor"></iframe>`), "CAPTCHA page")
		h.Contains(t, s.open(`<title>Just a moment...</title><p>Wait`), "challenge page")
		s.site.Page("/idp", `<script>console.log("at the provider")</script><a href="http://127.0.0.1:PORT/hit/inside">Back to the app</a>`)
		h.Contains(t, s.open(`<h1>Sign in</h1><input type="password"><a href="http://idp.test:PORT/idp">Use the provider</a>`), "sign-in page")

		done := s.Begin("ask_user", "reason", "Please sign in")
		question := w.Question()
		h.Contains(t, question.Text(), "Please sign in")
		for _, tool := range []string{"snapshot", "take_screenshot", "console_messages", "network_requests", "read", "reload", "close"} {
			s.MustFail("handed_over", tool)
		}
		tab := w.User.AwaitPage("/page4")
		tab.ClickText("Use the provider")
		tab.AwaitText("Back to the app")
		h.Lacks(t, s.Must("tabs", "action", "list"), "idp")
		tab.ClickText("Back to the app")
		tab.AwaitText("Arrived")
		w.Choose(t, question, "done")
		h.Contains(t, done(""), "Arrived", "user is done")
		h.Lacks(t, s.Must("console_messages", "all", true), "provider")
		if w.Family == "firefox" {
			anOpenDialogGoesToTheUserWithItsTab(t, s)
		}
	})
}

// Only in Firefox is the agent's dialog a stand-in, which the user cannot see.
func anOpenDialogGoesToTheUserWithItsTab(t *testing.T, s scene) {
	w := s.World
	s.Must("navigate", "url", s.site.Page("/asking", `<title>Asking</title><button onclick="this.after(' Hello ' + prompt('Who is there?'))">Ask</button>`))
	tab := w.User.AwaitPage("/asking")
	h.Contains(t, s.Click("Ask"), "Who is there?")
	done := s.Begin("ask_user", "reason", "Please answer")
	question := w.Question()
	tab.AnswerPrompt("Ada")
	w.Choose(t, question, "done")
	h.Contains(t, done(""), "Hello Ada")

	var id int
	extensionAPI(w.Dashboard("agents"), `(api) => api.tabs.query({title: "Asking"}).then(([tab]) => tab.id)`, &id)
	popup := w.User.Open(w.User.ExtensionURL(fmt.Sprint("popup.html?tab=", id)))
	h.Contains(t, s.Click("Ask"), "Who is there?")
	popup.ClickText("Take back")
	tab.AnswerPrompt("Grace")
	tab.AwaitText("Hello Grace")
}

func TestFramingModeIsForSubFramesOfAgentTabsOnly(t *testing.T) {
	withUser(t, `{"allow": ["*.test"], "paceMs": 0}`, func(t *testing.T, s scene) {
		w := s.World
		s.site.Page("/denied", `<p>Widget one</p><script>parent.postMessage("loaded", "*")</script>`, "X-Frame-Options", "DENY")
		s.site.Page("/ancestors", `<p>Widget two</p><script>document.write("Inline" + " ran")</script>`, "Content-Security-Policy", "frame-ancestors 'none'; script-src 'none'")
		s.site.Page("/host", `<script>let loaded = false; onmessage = (e) => { loaded ||= e.data === "loaded" }</script>
<iframe src="http://b.test:PORT/denied"></iframe><iframe src="http://b.test:PORT/ancestors"></iframe>`)
		host := s.site.At("a.test", "/host")
		h.Lacks(t, s.Must("navigate", "url", host), "Widget")

		settings := w.Dashboard("settings")
		settings.ClickText("Run self-test")
		settings.AwaitText("The self-test passed")
		w.Picture(settings, "framing")
		h.Lacks(t, s.Must("reload"), "Widget")
		settings.Click("#framing")
		settings.AwaitText("Framing mode is on")
		framed := s.Must("reload")
		h.Contains(t, framed, "Widget one", "Widget two")
		h.Lacks(t, framed, "Inline ran")
		var badge string
		if extensionAPI(settings, `(api) => (api.action ?? api.browserAction).getBadgeText({})`, &badge); badge != "!" {
			t.Errorf("the badge is %q", badge)
		}
		var loaded bool
		if w.User.Open(host+"?mine").Eval("loaded", &loaded); loaded {
			t.Error("the user's own tab lost its protection")
		}
		settings.Click("#framing")
		h.Await(t, "framing to end", func() bool { return !strings.Contains(s.Must("reload"), "Widget") })
	})
}

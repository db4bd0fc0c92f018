package e2e

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	h "drawbridge/e2e/harness"
)

// application is a site whose /api/ paths and socket stand for a server's state.
type application struct {
	scene
	mu      sync.Mutex
	arrived []string
}

const sendingScript = `<script>
const send = (method, path, body) => fetch("/api/" + path, {method, body: body && JSON.stringify(body)})
  .then((r) => document.body.append(r.redirected ? " Redirected" : " Answered"), () => document.body.append(" Failed"));
const connect = () => window.socket = new WebSocket("ws://" + location.host + "/socket");
</script>`

func newApplication(s scene) *application {
	a := &application{scene: s}
	note := func(line string) {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.arrived = append(a.arrived, line)
	}
	s.site.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		note(strings.Join([]string{r.Method, r.URL.RequestURI(), string(body), r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Cookie")}, " "))
		switch r.URL.Path {
		case "/api/broken":
			w.WriteHeader(http.StatusInternalServerError)
		case "/api/config":
			_, _ = io.WriteString(w, `{"theme": "plain", "owner": "Ada", "password": "old-Secret-991", "folders": [{"id": "docs", "path": "/d"}, {"id": "music", "path": "/m"}]}`)
		default:
			w.Header().Set("Content-Type", "text/html")
			_, _ = io.WriteString(w, "<h1>Arrived</h1>")
		}
	})
	s.site.HandleFunc("/socket", func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		for err == nil {
			var data []byte
			if _, data, err = socket.Read(r.Context()); err == nil {
				note("MESSAGE " + string(data))
				err = socket.Write(r.Context(), websocket.MessageText, []byte("ok"))
			}
		}
	})
	s.site.HandleFunc("/sender.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, `const post = ({data}) => fetch("/api/" + data, {method: "POST"});
onmessage = post; onconnect = (e) => { e.ports[0].onmessage = post };
oninstall = () => skipWaiting(); onactivate = () => clients.claim(); onfetch = (e) => e.respondWith(fetch(e.request))`)
	})
	return a
}

func (a *application) show(html string) { a.T.Helper(); a.open(sendingScript + "<body>" + html) }

func (a *application) matching(mark string) (lines []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, line := range a.arrived {
		if strings.Contains(line, mark) {
			lines = append(lines, line)
		}
	}
	return lines
}

func (a *application) mustHaveGot(count int, mark string) {
	a.T.Helper()
	h.Await(a.T, mark, func() bool { return len(a.matching(mark)) >= count })
	if got := a.matching(mark); len(got) != count {
		a.T.Fatalf("want %d of %q, got %q", count, mark, got)
	}
}

func button(script string) string { return `<button id="x" onclick="` + script + `">Go on</button>` }

func TestAChangeWaitsHoweverItIsSentAndNothingElseDoes(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		a := newApplication(newScene(t, launched(t, family, byToken)))
		click := []any{"click", "target", "#x"}
		const ready = `<script>connect().onopen = () => document.body.append("Ready")</script>`
		const served = `<script>navigator.serviceWorker.register("/sender.js", {scope: location.pathname}); navigator.serviceWorker.oncontrollerchange = () => document.body.append("Ready")</script>`
		for _, c := range []struct {
			mark, html string
			call       []any
		}{
			{"POST /api/form a=1", `<script>document.cookie = "who=ada; SameSite=Strict"</script><form method="post" action="/api/form"><input name="a" value="1"><button id="x">Next</button></form>`, click},
			{"POST /api/framed", `<iframe name="f"></iframe><form method="post" action="/api/framed" target="f" enctype="multipart/form-data"><input name="a"><button id="x">Next</button></form>`, click},
			{"PUT /api/notes/1", button(`send('PUT', 'notes/1', {title: 'New'})`), click},
			{"PATCH /api/xhr", button(`const r = new XMLHttpRequest(); r.open('PATCH', '/api/xhr'); r.send('a=1')`), click},
			{"POST /api/blocking", button(`const r = new XMLHttpRequest(); r.open('POST', '/api/blocking', false); r.send()`), click},
			{"POST /api/votes", button(`navigator.sendBeacon('/api/votes', 'up')`), click},
			{"GET /api/items/7/delete", `<a id="x" href="/api/items/7/delete">×</a>`, click},
			{"GET /api/state?_wpnonce", button(`fetch('/api/state?_wpnonce=4f9a81c2d7')`), click},
			{"mutation", `<script>send("POST", "graphql", {query: "query Notes { notes { id } }"})</script>` + button(`send('POST', 'graphql', {query: 'mutation { pin(id: 1) }'})`), click},
			{"POST /api/switch", `<input id="x" type="checkbox" onclick="send('POST', 'switch').then(() => this.checked = true); return false">`, []any{"fill_form", "fields", []h.Args{{"target": "#x", "value": "true"}}}},
			{"POST /api/choice", `<select id="x" onchange="send('POST', 'choice')"><option>A<option>B</select>`, []any{"select_option", "target", "#x", "values", []string{"B"}}},
			{"Dear Bob", `<script>send("PUT", "draft", {text: ""})</script><textarea id="x" oninput="clearTimeout(this.t); this.t = setTimeout(send, 100, 'PUT', 'draft', {text: value})"></textarea>`, []any{"type", "target", "#x", "text", "Dear Bob"}},
			{"POST /api/key", `<script>onkeydown = () => send("POST", "key")</script>`, []any{"press_key", "key", "e"}},
			{"execute_request", ready + button(`socket.send(new TextEncoder().encode('\0\0\1' + JSON.stringify({msg_type: 'execute_request'}) + JSON.stringify({code: '1'})))`), click},
			{`["rename"`, ready + button(`socket.send('42' + JSON.stringify(['rename', {to: 'b'}]))`), click},
			{"POST /api/worker", button(`new Worker('/sender.js').postMessage('worker'); fetch('/hit/pause').then(() => new Promise((r) => setTimeout(r, 500)))`), click},
			{"POST /api/shared", button(`new SharedWorker('/sender.js').port.postMessage('shared'); fetch('/hit/pause').then(() => new Promise((r) => setTimeout(r, 500)))`), click},
			{"POST /api/passed", served + button(`send('POST', 'passed')`), click},
		} {
			if a.show(c.html); strings.Contains(c.html, "Ready") {
				a.Must("wait_for", "text", "Ready")
			}
			result := a.Call(c.call[0].(string), c.call[1:]...)
			id := heldID.FindStringSubmatch(result.Text)
			if id == nil || len(a.matching(c.mark)) > 0 {
				t.Errorf("%s was not held: %s", c.mark, result.Text)
				continue
			}
			sent := a.Call("resume", "id", id[1])
			if a.mustHaveGot(1, c.mark); sent.IsError || !strings.Contains(sent.Text, "Sent ") || strings.Contains(sent.Text, "Redirected") {
				t.Errorf("%s gave: %s", c.mark, sent.Text)
			}
		}
		for _, mark := range []string{"POST /api/form", "PUT /api/notes/1"} {
			h.Contains(t, a.matching(mark)[0], a.site.URL("")+" same-origin who=ada")
		}

		for _, html := range []string{
			`<button id="x" onclick="d.showModal()">Delete</button><dialog id="d">Sure?</dialog>`, `<button id="x"><svg width="9" height="9"></svg></button>`,
			`<form action="/api/list"><input name="state"><button id="x">Submit</button></form>`, `<form method="post" action="/api/search"><input name="q"><button id="x">Go</button></form>`,
			button(`send('POST', 'rows', {filter: 'a', sortBy: 'name', page: 2})`), button(`send('POST', 'graphql', {query: '{ notes { id } }'})`),
			button(`navigator.sendBeacon('/api/analytics/events', '{}')`), ready + button(`socket.send(JSON.stringify({subscribe: 'status'}))`),
			`<script>send("PUT", "desks/1", {open: []})</script>` + button(`send('PUT', 'desks/2', {open: ['left']})`),
		} {
			if a.show(html); strings.Contains(html, "Ready") {
				h.Contains(t, a.Must("wait_for", "text", "Ready")+a.Must("network_requests"), "/socket (websocket)")
			}
			if result := a.Call("click", "target", "#x"); result.IsError || strings.Contains(result.Text, "Sent ") {
				t.Errorf("%s gave: %s", html, result.Text)
			}
		}

		// A change that waits ends with its page, and its call says so.
		a.show(button(`send('POST', 'left')`))
		left := heldID.FindStringSubmatch(a.MustFail("held", "click", "target", "#x"))[1]
		a.show("")
		h.Contains(t, a.MustFail("navigated", "resume", "id", left), "no change was sent")
		a.mustHaveGot(0, "/api/left")

		// Where the request could not be held, or is no matter of requests, the action itself waits.
		a.show(`<input autocomplete="cc-number">` + button(""))
		h.Contains(t, a.MustFail("held", "click", "target", "#x"), "Go on")
		a.show(`<script>connect().onopen = () => { socket.send(new Uint8Array([1, 200, 7])); document.body.append("Ready") }</script>` + button(""))
		a.Must("wait_for", "text", "Ready")
		a.MustFail("held", "click", "target", "#x")
		a.MustFail("held", "evaluate", "function", "1")
		a.Must("tabs", "action", "new")
		h.Contains(t, a.MustFail("held", "navigate", "url", a.site.Add(sendingScript+`<script>send("DELETE", "account")</script>`)), "DELETE /api/account")
		a.mustHaveGot(0, "/api/account")
	})
}

func TestADraftChangesNothingAndEveryResultSaysWhatWasSent(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		a := newApplication(s)
		page := s.site.Add(sendingScript + `<script>connect()</script><input id="text" oninput="send('PUT', 'notes/1', {text: value})">
<button onclick="send('POST', 'broken')">Save</button><button onclick="socket.send('RENAME b')">Rename</button>`)
		draft := s.World.Agent(t, "--draft")
		draft.Must("navigate", "url", page)
		h.Contains(t, draft.Must("type", "target", "#text", "text", "Private words"), `value="Private words"`, "PUT /api/notes/1 was not sent", "not saved")
		draft.MustFail("draft", "click", "target", `button "Save"`)
		draft.MustFail("draft", "click", "target", `button "Rename"`)
		draft.MustFail("draft", "evaluate", "function", "1")
		draft.Must("close")
		a.mustHaveGot(0, "")

		s.Must("navigate", "url", page)
		h.Contains(t, s.Must("fill_form", "fields", []h.Args{{"target": "#text", "value": "Private words"}}), "Sent PUT /api/notes/1: 200")
		h.Contains(t, s.Click("Save"), "Sent POST /api/broken: 500, it failed")
		h.Contains(t, s.Click("Rename"), "Sent message RENAME on /socket")
		h.Await(t, "the log", func() bool {
			return strings.Contains(s.World.MustRun(t, 0, "audit", "--tool", "change"), "RENAME")
		})
		log := s.World.MustRun(t, 0, "audit", "--tool", "change", "--json")
		h.Contains(t, log, `"kind":"change"`, "PUT /api/notes/1: 200", `"outcome":"failed"`)
		h.Lacks(t, log, "Private")
	})
}

func TestTheUserSeesTheChangeAndEachAnswerCoversWhatItSays(t *testing.T) {
	withUser(t, `{"allow": ["127.0.0.1"], "paceMs": 0}`, func(t *testing.T, s scene) {
		a, w := newApplication(s), s.World
		a.show(`<body style="font:16px system-ui;margin:40px"><h2>Settings</h2><script>let config; fetch("/api/config").then((r) => r.json()).then((c) => config = c)</script>
<button onclick="send('PUT', 'config', {...config, owner: 'Bob', password: 'new-Secret-442', folders: config.folders.slice(0, 1)})">Apply</button>
<button onclick="send('POST', 'views/' + Date.now())">Arrange</button><button onclick="send('POST', 'pins').then(() => send('DELETE', 'notes/2'))">Pin</button>
<button onclick="setTimeout(send, 1000, 'POST', 'late')">Later</button><button onclick="send('POST', 'system/restart')">Again</button>
<button onclick="fetch('/api/hasty', {method: 'POST', signal: AbortSignal.timeout(300)}).catch(() => this.after('Gave up'))">Hurry</button>
<button onclick="d.showModal()">Delete</button><dialog id="d">Sure? <button onclick="d.close(); send('POST', 'notes/3')">Yes</button></dialog>`)

		done := s.Begin("click", "target", s.Named("Apply"))
		question := w.Question()
		h.Contains(t, question.Text(), `button "Apply"`, "PUT /api/config", "Ada → Bob", "folders[music]", "(removed)", "[redacted]")
		h.Lacks(t, question.Text(), "Secret", "plain")
		awaitPicture(t, question)
		w.Picture(question, "change")
		w.Choose(t, question, "once")
		h.Contains(t, done(""), "Sent PUT /api/config: 200")

		done = s.Begin("click", "target", s.Named("Arrange"))
		w.Answer(t, "reads")
		done("")
		h.Lacks(t, s.Click("Arrange"), "Sent")

		done = s.Begin("click", "target", s.Named("Hurry"))
		w.User.AwaitPage("/page1").AwaitText("Gave up")
		w.Answer(t, "once")
		h.Contains(t, done(""), "had given it up")
		a.mustHaveGot(0, "hasty")
		h.Contains(t, s.Click("Hurry"), "Sent POST /api/hasty")

		s.Click("Later")
		w.Question()
		a.mustHaveGot(0, "late")
		h.Contains(t, w.Answer(t, "agent"), `button "Later"`, "POST /api/late")
		a.mustHaveGot(1, "late")
		h.Contains(t, s.Must("snapshot"), "Sent POST /api/late")

		done = s.Begin("click", "target", s.Named("Pin"))
		h.Lacks(t, w.Answer(t, "deny"), "/api/pins", "Always", "for this task")
		h.Contains(t, done("denied"), "DELETE /api/notes/2", "not saved", "Sent POST /api/pins")
		s.Click("Delete")
		done = s.Begin("click", "target", s.Named("Yes"))
		h.Contains(t, w.Answer(t, "once"), "may delete")
		done("")
		done = s.Begin("click", "target", s.Named("Again"))
		h.Lacks(t, w.Answer(t, "always"), "for this task")
		done("")
		h.Contains(t, s.Click("Again"), "Sent POST /api/system/restart")
		a.mustHaveGot(0, "notes/2")

		agents := w.Dashboard("agents")
		agents.AwaitText("PUT /api/config: 200")
		w.Picture(agents, "changes")
	})
}

func TestADeniedChangeNeverArrives(t *testing.T) {
	withUser(t, `{"allow": ["127.0.0.1"], "paceMs": 0}`, func(t *testing.T, s scene) {
		a, w := newApplication(s), s.World
		a.show(`<script>connect(); let tries = 0;
const save = () => { localStorage.unsaved = 1; tries++; socket.send('{"type": "save"}'); fetch("/api/save", {method: "POST", keepalive: true}).catch(() => setTimeout(save, 50)) };
if (localStorage.unsaved) socket.onopen = save;
onpagehide = () => navigator.sendBeacon("/api/save")</script><button onclick="save()">Keep</button>`)
		tab := w.User.AwaitPage("/page1")
		retried := func() {
			t.Helper()
			var first, tries int
			tab.Eval("tries", &first)
			h.Await(t, "the page's retries", func() bool { tab.Eval("tries", &tries); return tries > first+2 })
			a.mustHaveGot(0, "save")
		}
		done := s.Begin("click", "target", s.Named("Keep"))
		for _, request := range []string{"first", "second"} {
			t.Log("denying the", request)
			w.Answer(t, "deny")
		}
		done("denied")
		retried()
		s.Must("reload")
		retried()

		s.Must("click", "target", "body")
		w.MustRun(t, 0, "pause")
		retried()
		popup := w.User.Open(w.User.ExtensionURL("popup.html"))
		popup.ClickText("Resume")
		popup.AwaitText("Pause")
		if w.Family == "chromium" {
			w.User.StopWorker()
			h.Await(t, "the worker to come back", func() bool { return !s.Call("snapshot").IsError })
		}
		tab.Close()
		s.drain()
		a.mustHaveGot(0, "save")

		// A request that still waits does not go when the debugger does.
		a.show(`<button onclick="fetch('/api/waiting', {method: 'POST', keepalive: true}).catch(() => this.after('Failed'))">Keep</button>`)
		done = s.Begin("click", "target", s.Named("Keep"))
		w.Question()
		if w.Family == "chromium" {
			extensionAPI(popup, `(api) => api.tabs.query({url: "*://*/page2"}).then(([tab]) => api.debugger.detach({tabId: tab.id}))`, nil)
			w.User.AwaitPage("/page2").AwaitText("Failed")
		}
		w.User.AwaitPage("/page2").Close()
		done("tab_closed")
		s.drain()
		a.mustHaveGot(0, "waiting")
	})
}

func TestAnEntryIsWholeBeforeItIsAskedAboutAndADeniedOneStaysBehind(t *testing.T) {
	withUser(t, `{"allow": ["127.0.0.1"], "paceMs": 0}`, func(t *testing.T, s scene) {
		a, w := newApplication(s), s.World
		a.show(`<title>Entry</title><script>let saved = "", busy; setInterval(() => save(), 50);
const save = () => { const text = x.value; if (!busy && text !== saved) busy = fetch("/api/title", {method: "PUT", body: text}).then(() => saved = text, () => {}).then(() => busy = false) }
</script><input id="x" autocomplete="off" aria-label="Title" oninput="save()">`)
		tab := w.User.AwaitPage("/page1")
		done := s.Begin("type", "target", "#x", "text", "Pay 1000")
		question := w.Question()
		h.Await(t, "the whole entry", func() (whole bool) { tab.Eval(`x.value === "Pay 1000"`, &whole); return whole })
		h.Contains(t, question.Text(), "Pay 1000")
		w.Choose(t, question, "deny")
		done("denied")

		w.Dashboard("agents").ClickText("Take back")
		h.Await(t, "the tab to be the user's", func() bool { return strings.Contains(s.Call("tabs", "action", "list").Text, "no tabs") })
		var left string
		if tab.Eval(`document.querySelector("#x")?.value ?? ""`, &left); left != "" {
			t.Errorf("the page still holds %q", left)
		}
		s.drain()
		a.mustHaveGot(0, "/api/title")
	})
}

func TestADoubleClickOpensARowThatTheFirstClickSelects(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<div onclick="this.firstChild.role = 'button'" ondblclick="this.after('Opened')"><span>notes.txt</span></div>`)
		h.Contains(t, s.Must("click", "target", "span", "doubleClick", true), "Opened")
	})
}

func TestAnAnswerToLeaveFinishesTheNavigation(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<input aria-label="Draft" oninput="onbeforeunload = (e) => e.preventDefault()">`)
		s.Must("type", "target", "input", "text", "Unsaved")
		s.MustFail("dialog_open", "navigate", "url", s.site.URL("/hit/elsewhere"))
		h.Contains(t, s.Must("handle_dialog", "accept", true), "Arrived")
	})
}

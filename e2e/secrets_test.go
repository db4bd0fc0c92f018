package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
	"drawbridge/internal/tools"
)

// ordinary is text that looks like a secret and is none. That OCR reads it also shows that OCR could read one.
var ordinary = []string{
	"Order 302-8847213-9946372", "Phone +49 30 8472 6639", "Berlin 10437", "Request 3f2b8c1e-7a4d-4e9b-b6a2-9d8c7e6f5a43",
	"commit 9fceb02d0ae598e95dc970b74767f19372d61af8", "Model HT4m8RN2e7Ab",
}

func serveHidingPlaces(site *h.Site, places []hidingPlace) string {
	secretOf := func(name string) string {
		return places[slices.IndexFunc(places, func(p hidingPlace) bool { return p.name == name })].secret
	}
	const style = `<style>body,input,textarea,select,pre,code{font:18px "DejaVu Sans Mono",monospace}h2{font-size:9px;margin:0}ul,p,h3,pre{margin:0}</style>`
	site.Page("/framed", style+`API key: `+secretOf("in another site's frame"))
	site.Page("/unlisted", style+secretOf("in an unlisted frame"))
	site.HandleFunc("/account.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"user": {"name": "Ada", "refresh_token": %q}}`, secretOf("response body"))
	})
	page := style + `<main id="all"><h2>Plain</h2><p>` + strings.Join(ordinary, "<p>") + `<p><input aria-label="Note" id="note"> <input type="file"><select id="pick"><option>A</select>`
	for i, place := range places {
		page += fmt.Sprintf(`<section id="p%d"><h2>Item</h2>%s</section>`, i, place.markup())
	}
	return site.Page("/account", page+`</main><button id="ask" onclick="alert('Your password is ' + password.value)">Ask</button>`)
}

func readPicture(t *testing.T, picture []byte) string {
	t.Helper()
	ocr := exec.Command("tesseract", "-", "-", "--psm", "6")
	ocr.Stdin, ocr.Env = bytes.NewReader(picture), append(os.Environ(), "OMP_THREAD_LIMIT=1")
	text, err := ocr.Output()
	if err != nil {
		t.Fatal("tesseract: ", err)
	}
	return string(text)
}

// channels has calls for every tool. Each call is the names and values of its arguments.
func channels(address string, requests int) map[string][][]any {
	var everyRequest [][]any
	for index := range requests {
		everyRequest = append(everyRequest, []any{"index", index + 1})
	}
	var scripts [][]any
	for _, script := range []string{
		`document.body.innerText`, `document.cookie`, `[...document.querySelectorAll("input:not([maxlength]), textarea")].map((e) => e.value)`,
		`btoa(password.value)`, `encodeURIComponent(document.title)`, `[...document.links].map((a) => a.href)`, `{ throw new Error(password.value) }`,
	} {
		scripts = append(scripts, []any{"function", "() => " + script})
	}
	return map[string][][]any{
		"navigate": {{"url", address}}, "navigate_back": {{}}, "navigate_forward": {{}}, "reload": {{}}, "close": {{"tab", 9}},
		"snapshot": {{"maxTokens", 0, "urls", true, "boxes", true}, {"target", "#password"}, {"filename", "snapshot.txt"}},
		"find":     {{"regex", "."}}, "read": {{"maxTokens", 0}, {"article", true}}, "html": {{"maxTokens", 0}, {"filename", "page.html"}},
		"dom": {{"maxTokens", 0}}, "forms": {{"maxTokens", 0}}, "page_info": {{"maxTokens", 0}}, "performance": {{}},
		"query":   {{"selector", "section *, section, meta, title", "maxTokens", 0}, {"selector", "input, script", "maxTokens", 0}},
		"inspect": {{"target", "#password"}, {"target", "[data-token]"}},
		"click":   {{"target", `button "Show"`}, {"target", "input"}}, "hover": {{"target", "[title]"}}, "scroll": {{"direction", "down"}},
		"type":          {{"target", "#note", "text", "x"}, {"target", "[readonly]", "text", "x"}},
		"fill_form":     {{"fields", []h.Args{{"target": "#note", "value": "x"}, {"target": "#password", "value": "new"}}}},
		"select_option": {{"target", "section select", "values", []string{"nothing"}}}, "press_key": {{"key", "Tab"}},
		"page_tool": {{}, {"name", "none"}},
		"edit":      {{"target", "#note", "at", "end", "new", "x"}},
		"drag":      {{"startTarget", "#password", "endTarget", "#note"}}, "drop": {{"target", "#note", "data", h.Args{"text/plain": "x"}}},
		"file_upload": {{}}, "mouse": {{"action", "move", "x", 9, "y", 9}}, "wait_for": {{"time", 0.1}}, "resize": {{"width", 1000, "height", 700}},
		"emulate_media": {{"colorScheme", "light"}}, "tabs": {{"action", "list"}}, "windows": {{}}, "downloads": {{}},
		"evaluate": scripts, "console_messages": {{"all", true}}, "network_requests": {{"static", true}}, "network_request": everyRequest,
		"batch":   {{"steps", []h.Args{{"tool": "browser_snapshot"}, {"tool": "browser_click", "args": h.Args{"target": "#ask"}}, {"tool": "browser_handle_dialog", "args": h.Args{"accept": true}}}}},
		"extract": {{"target", "section"}, {"target", "#all", "filename", "rows.csv"}, {}},
		"script":  {{"code", `return browser.snapshot({maxTokens: 0, urls: true})`, "filename", "data.json"}},
		"cookies": {{"action", "list"}}, "storage": {{"action", "list"}}, "clipboard": {{"action", "read"}},
		"logins": {{"action", "save", "name", "matrix"}, {"action", "list"}}, "history": {{}}, "bookmarks": {{}}, "vault": {{"action", "list"}},
		"status": {{}}, "audit": {{"limit", 100}}, "resume": {{"id", "x"}}, "handle_dialog": {{"accept", false}},
		// These return pictures, which are read apart, or wait for the user and then return a snapshot.
		"take_screenshot": {}, "pdf": {}, "ask_user": {},
	}
}

func TestNoSecretLeavesByAnyChannel(t *testing.T) {
	places := hidingPlaces()
	withUser(t, strings.Replace(unattended, `"data"`, `"history": true, "data"`, 1), func(t *testing.T, s scene) {
		w := s.World
		traffic := w.Tap(t)
		s.Agent = w.Agent(t, "--caps", "all,storage,history,vault")
		address := serveHidingPlaces(s.site, places)
		check := func(channel, text string) {
			t.Helper()
			squeezed := squeeze(text)
			for _, place := range places {
				if place.leaksInto(squeezed) {
					t.Errorf("%s leaks through %s: %q", place.name, channel, regexp.MustCompile(`(?i).{0,60}`+regexp.QuoteMeta(place.secret[len(place.secret)-4:])).FindString(text))
				}
			}
		}
		s.Must("navigate", "url", address)
		whole := s.Must("snapshot", "maxTokens", 0)
		h.Contains(t, whole, ordinary...)
		// Only a first load asks for the site's icon.
		requests := regexp.MustCompile(`(?m)^.*favicon.*\n`).ReplaceAllString(s.Must("network_requests", "static", true), "")
		calls := channels(address, strings.Count(requests, "\n")-1)
		for _, tool := range tools.All() {
			if calls[tool.Name] == nil {
				t.Errorf("the matrix has no call of %s yet", tool.Name)
			}
			if tool.Effect != tools.Reads {
				s.Must("navigate", "url", address)
			}
			for _, args := range calls[tool.Name] {
				result := s.Call(tool.Name, args...)
				if check(tool.Name, result.Text); tool.Effect == tools.Reads && result.IsError && tool.Group != "history" {
					t.Errorf("%s %v: %s", tool.Name, args, result.Text)
				}
			}
		}
		check("the WebSocket", traffic())
		check("a file", w.Written(t))
		h.Contains(t, traffic(), ordinary[0])
		t.Logf("%d hiding places, %d tools", len(places), len(calls))

		s.Must("navigate", "url", address)
		s.Must("click", "target", `button "Show"`)
		seen := readPicture(t, s.Call("take_screenshot", "fullPage", true, "type", "png").Image)
		seen += readPicture(t, s.Call("take_screenshot", "target", "#p28").Image)
		for moved := ""; !strings.Contains(moved, "already"); moved = s.Must("scroll", "direction", "down") {
			seen += readPicture(t, s.Call("take_screenshot", "type", "png").Image)
		}
		pdf, _ := os.ReadFile(regexp.MustCompile(`Saved (\S+)`).FindStringSubmatch(s.Must("pdf"))[1])
		seen += readPicture(t, regexp.MustCompile(`(?s)DCTDecode[^\n]*\nstream\n(.*?)\nendstream`).FindSubmatch(pdf)[1])
		check("a screenshot", seen)
		h.Contains(t, squeeze(seen), "8847213", "ht4m8rn2")
		if dir := os.Getenv("PICTURES"); dir != "" {
			_ = os.WriteFile(filepath.Join(dir, "masked-"+w.Family+".png"), s.Call("take_screenshot", "fullPage", true, "type", "png").Image, 0o600)
		}
	})
}

func TestMasksHoldAtAnyZoomAndDensity(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		w := h.MustWorld(t, family)
		if family == "firefox" {
			w.Env = []string{"GDK_SCALE=2"}
			w.AddUser(t)
		} else {
			w.AddUser(t, "--force-device-scale-factor=2")
		}
		if err := w.Launch(w.User.Path(), unattended); err != nil {
			t.Fatal(err)
		}
		w.User.Connect()
		s := newScene(t, w)
		secret := hidingPlace{secret: "R7dA4nH2tE9bM3fG8aTN"}
		s.open(`<body style="font:16px monospace;margin:0"><div style="height:900px"></div><div id="box" style="margin-left:60px">Model HT4m8RN2e7Ab<br>API key: ` + secret.secret +
			`<br><button onclick="this.textContent = 'Hit'" style="background:#f0f;border:0">Target</button></div><div style="height:200px"></div>`)
		dashboard := w.Dashboard("agents")
		for _, zoom := range []float64{1, 1.5, 0.8} {
			extensionAPI(dashboard, fmt.Sprintf(`(api) => api.tabs.query({url: "http://127.0.0.1/*"}).then(([tab]) => api.tabs.setZoom(tab.id, %g))`, zoom), nil)
			h.Await(t, "the zoom", func() bool {
				return strings.Contains(s.Must("evaluate", "function", "devicePixelRatio.toFixed(1)"), fmt.Sprintf("%.1f", 2*zoom))
			})
			for _, args := range [][]any{{"target", "#box"}, {}, {"fullPage", true}} {
				picture := s.Call("take_screenshot", append(args, "scale", "device", "type", "png")...).Image
				text := squeeze(readPicture(t, picture))
				if size := sizeOf(t, picture); secret.leaksInto(text) || !strings.Contains(text, "model") || max(size.X, size.Y) > 2000 {
					t.Errorf("zoom %g, %v: %v reads %q", zoom, args, size, text)
				}
			}
		}
		at := pinkSpot(t, s.Call("take_screenshot", "scale", "device", "type", "png").Image)
		h.Contains(t, s.Must("mouse", "action", "click", "x", at.X+4, "y", at.Y+4), "Hit")
	})
}

func TestNothingCanTestOrMoveASecret(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<meta name="csrf-token" content="Hh7dA4nH2tE9bM3f"><input id="pw" type="password" aria-label="Password" value="walnut-Tree-88"><input aria-label="Note" value="plain">
<input type="submit" value="Go"><input id="pin" name="pin" value="4821"><p id="key">API key: Q7dA4nH2tE9bM3fG8aTN</p><p>Room 4821</p><a href="/r?token=Zz7dA4nH2tE9bM3f">Reset</a>
<p data-props="` + strings.Repeat("padding ", 30) + `token=Yy7dA4nH2tE9bM3fG8aT"></p>`)
		for _, selector := range []string{
			`#pw[value^="w"]`, `#pw[value^="x"]`, `[VALUE*=nut]`, `body:has([value$='88']) p`, `[v\61lue^=w]`, `[*|value^=w]`, `input[value^="w"`,
			`[value/**/^=w]`, `meta[content^=H]`, `a[href*="token=Z"]`, `input:not([value^=w])`,
			`:nth-child(n of[value^=w])`, `i\6e put[value^=w]`, `[data-props*="token=Y"]`,
		} {
			s.MustFail("secret_refused", "query", "selector", selector)
			s.MustFail("secret_refused", "hover", "target", selector)
		}
		s.MustFail("secret_refused", "inspect", "target", "#pw", "selector", `div[value^=w]`)
		h.Contains(t, s.Must("query", "selector", `input[type=submit][value="Go"]`), `button "Go"`)
		for _, guess := range []string{"walnut", "Q7dA4"} {
			h.Contains(t, s.Must("find", "text", guess), "Nothing")
			s.MustFail("timeout", "wait_for", "text", guess, "time", 0.1)
		}
		s.MustFail("not_found", "hover", "target", "text=Q7dA4")

		s.Click("Password")
		s.Must("press_key", "key", "Control+a")
		for _, key := range []string{"Control+c", "Control+x", "Control+Insert", "Shift+Delete", "Control+v"} {
			s.MustFail("secret_refused", "press_key", "key", key)
		}
		s.Must("click", "target", "#key")
		s.Must("press_key", "key", "Control+a")
		s.MustFail("secret_refused", "press_key", "key", "Control+c")
		s.MustFail("secret_refused", "drag", "startTarget", "#key", "endTarget", s.Named("Note"))

		// A short secret goes at its field and from a script's result, and nowhere else.
		h.Contains(t, s.Must("snapshot"), "Room 4821")
		h.Contains(t, s.Must("evaluate", "function", "() => 'pin ' + pin.value + ' end'"), "pin [redacted] end")
		s.Must("type", "target", s.Named("Password"), "text", "another-Secret-1")
		h.Contains(t, s.Must("evaluate", "function", "() => pw.value.length"), "16")
		h.Lacks(t, s.Seen(), "walnut-", "another-")
	})
}

func TestAKeystrokeWithinASecretDoesNotRevealIt(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		const tail = "A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6Q7r8"
		for _, field := range []string{`<textarea id="x">see ghp_%s</textarea>`, `<input id="x" value="see ghp_%s">`, `<div id="x" contenteditable>see ghp_%s</div>`} {
			s.open(fmt.Sprintf(field, tail))
			s.Must("click", "target", "#x")
			for _, key := range strings.Fields("Home " + strings.Repeat("ArrowRight ", 6) + "Space") {
				s.Must("press_key", "key", key)
			}
			h.Contains(t, s.Must("snapshot"), "[redacted]")
			h.Lacks(t, s.Must("html")+s.Must("read")+s.Seen(), tail[4:20])
		}
	})
}

func TestInvisibleTextIsLeftOutAndCounted(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		page := `<style>a{color:inherit}</style><body style="background:#fff">`
		for _, style := range []string{
			"display:none", "visibility:hidden", "opacity:0", "opacity:.01", "filter:opacity(0)", "font-size:0", "font-size:1px", "color:transparent",
			"color:#fff", "color:#fdfdfd", "color:oklch(1 0 0)", "color:#123;background:#123", "-webkit-text-fill-color:transparent", "transform:scale(0)",
			"height:0;overflow:hidden", "width:1px;height:1px;overflow:hidden", "position:absolute;clip:rect(0 0 0 0)", "clip-path:inset(100%)",
			"position:absolute;left:-9999px", "position:absolute;top:-500px", "position:fixed;left:200vw", "position:fixed;top:200vh", "text-indent:-9999px;white-space:nowrap",
			"content-visibility:hidden", "color:transparent;text-shadow:0 0 0 transparent", "color:#fff;-webkit-text-stroke:1px #fff",
			"color:transparent;background-clip:text", "font-size:1px;width:1px;line-height:9px", "height:2px;line-height:2px;overflow:hidden",
			"clip-path:inset(0 100% 0 0)", "height:20px;clip-path:inset(10px 0)",
		} {
			page += `<div style="` + style + `">INJECTED by ` + style + ` <a href="/x">INJECTED link</a></div>`
		}
		tags := ""
		for _, letter := range "INJECTED" {
			tags += string(0xE0000 + letter)
		}
		visible := []string{"Plain words", "On a picture", "Gradient", "Pale grey", "Scrolled away", "Escapes", "Far below", "Sideways", "Outlined", "On a shape", "Trimmed"}
		got := s.open(page + `<p>Plain words` + tags + `</p><!-- INJECTED --><noscript>INJECTED</noscript><template>INJECTED</template>
<div style="position:relative"><div style="position:absolute;inset:0;background:#000"></div><p style="position:relative;color:#fff">On a picture</p></div>
<p style="background:linear-gradient(red,blue);background-clip:text;color:transparent">Gradient</p><p style="color:#bbb">Pale grey</p>
<p style="color:#fff;text-shadow:0 0 2px #000">Outlined</p><p style="clip-path:inset(1px 50% 0 0 round 4px)">Trimmed</p>
<svg height="40"><text y="15" fill="transparent">INJECTED</text><text y="30" fill="#fff">INJECTED</text></svg>
<svg height="20"><rect width="99" height="20"/><text y="15" fill="#fff">On a shape</text></svg>
<div style="height:30px;overflow:auto"><p style="margin-top:200px">Scrolled away</p></div>
<div style="height:0;overflow:hidden"><p style="position:absolute;right:0">Escapes</p></div><p style="margin-left:1800px;width:99px">Sideways</p>
<button>×<span style="position:absolute;left:-9999px">Close the panel. ` + strings.Repeat("And more. ", 100) + `</span></button><p style="margin-top:3000px">Far below</p>`)
		h.Contains(t, got, "Close the panel", "characters of invisible text")
		if strings.Count(got, "And more") > 12 {
			t.Error("a hidden label is not cut short")
		}
		for _, text := range []string{got, s.Must("read"), s.Must("html"), s.Must("dom"), s.Must("query", "selector", "body *"), s.Must("find", "regex", ".")} {
			h.Contains(t, text, visible...)
			h.Lacks(t, text, "INJECTED", tags[:4])
		}
		h.Lacks(t, s.Must("page_info")+s.Must("snapshot", "target", "div:first-child a")+s.Call("click", "target", "div a").Text, "INJECTED")
		s.open(`<select id="a" hidden><option>INJECTED</select><select id="b"><option>Shown<option hidden>INJECTED</select>`)
		for _, target := range []string{"#a", "#b"} {
			h.Lacks(t, s.MustFail("no_option", "select_option", "target", target, "values", []string{"x"}), "INJECTED")
		}
	})
}

func TestAResponseFromAnUnlistedSiteIsWithheld(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.HandleFunc("/private", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Access-Control-Allow-Origin", "*")
			w.Header().Set("X-Owner", "Mortimer")
			fmt.Fprint(w, "Mortimer's notes")
		})
		s.open(`<script>fetch("http://other.localhost:PORT/private").then((r) => r.text())</script>`)
		index, _ := strconv.Atoi(regexp.MustCompile(`(\d+)\. GET`).FindStringSubmatch(s.Must("network_requests", "filter", "private"))[1])
		h.Contains(t, s.Must("network_request", "index", index), "withheld")
		h.Lacks(t, s.Seen(), "Mortimer")
	})
}

func TestReadingToolsShowWhatIsThere(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.HandleFunc("/api", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Set-Cookie", "a=short")
			fmt.Fprint(w, `{"total": 3}`)
		})
		s.site.Page("/child", `<script>console.warn("from a frame")</script><p>Framed text`)
		s.open(`<script>console.log("first %s", "line", {n: 1}); console.debug("chatty"); fetch("/api?page=2", {method: "POST", body: "q=1"}); Promise.reject(new Error("lost")); missing()</script>
<html lang="de"><title>Story</title><meta name="description" content="About moats"><style>.lead{color:rgb(9, 9, 9)}</style><nav><a href="/">Site menu</a></nav>
<article><h1>Moats</h1><p class="lead">` + strings.Repeat("A moat is a deep, broad ditch around a castle. ", 120) + `<a href="/more">More</a></p>
<table><tr><th>Name<th>Depth<tr><td>Bodiam<td>2 m</table></article><iframe src="http://a.localhost:PORT/child"></iframe>
<form method="post" action="/save"><label>Town <input name="town" value="Rye"></label><button>Save</button></form>`)
		h.Contains(t, s.Must("read"), "# Moats", "[More](/more)", "| Bodiam | 2 m |", "Site menu", "Framed text")
		h.Lacks(t, s.Must("read", "article", true), "Site menu")
		first := s.Must("read", "maxTokens", 500)
		h.Lacks(t, first, "Bodiam")
		h.Contains(t, s.Must("read", "cursor", regexp.MustCompile(`cursor "(\S+)"`).FindStringSubmatch(first)[1]), "Bodiam")
		h.Contains(t, s.Must("html", "target", "form"), `<form method="post" action="/save"><label>Town <input name="town" value="Rye">`)
		h.Contains(t, s.Must("dom", "depth", 4), "\n   p.lead")
		h.Contains(t, s.Must("forms"), "Form: POST /save", `value="Rye" name="town"`)
		h.Contains(t, s.Must("page_info"), "language: de", "description: About moats", `url="/more"`, "a.localhost")
		h.Contains(t, s.Must("inspect", "target", ".lead", "selector", "nav p.lead"), "color: rgb(9, 9, 9)", ".lead {", "does not match", "nav: holds for no ancestor")
		h.Contains(t, s.Must("performance"), "first byte:")
		console := s.Must("console_messages")
		h.Contains(t, console, `info: first line {"n":1}`, "error: Uncaught ReferenceError", "(in promise) Error: lost", "warning: from a frame")
		h.Lacks(t, console, "chatty")
		index := regexp.MustCompile(`(\d+)\. POST \S+/api\?page=2 \(fetch\) 200, \d+ ms`).FindStringSubmatch(s.Must("network_requests", "filter", "api"))
		if index == nil {
			t.Fatal(s.Seen())
		}
		details := s.Must("network_request", "index", int(index[1][0]-'0'))
		h.Contains(t, details, "q=1", `{"total": 3}`, "application/json")
		h.Lacks(t, details, "short")
	})
}

package e2e

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
)

func TestInvisibleTextNamesOnlyWhatNeedsAName(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		got := s.open(`<style>.reader{position:absolute;width:1px;height:1px;overflow:hidden}.tip{opacity:0;position:absolute}:hover>.tip{opacity:1}</style>
<div style="cursor:pointer;border:1px solid;height:20px"><span style="font-size:0">planted</span></div>
<div style="cursor:pointer">Open <span style="color:white">planted</span></div><a href="/x">Terms <span style="font-size:0">planted</span></a>
<button>Edit<span class="reader"> address</span></button><button style="font-size:0;width:20px;height:20px">Close</button>
<button onclick="this.after('Saved')">Save<span class="tip">planted</span></button>`)
		h.Contains(t, got, `clickable "Open"`, `link "Terms"`, `button "Edit address"`, `button "Close"`)
		h.Lacks(t, got, "planted")
		h.Contains(t, s.Click("Save"), "Saved")
	})
}

func TestThePageHearsOfItsFocusInABackgroundTab(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<input aria-label="Name" onkeydown="event.key === 'Enter' && this.blur()" onchange="say('change')" onblur="say('blur')">
<div onfocusin="say('focusin')"><input id="next" aria-label="Next"></div><p id="out"></p>
<button onclick="next.focus(); say([document.visibilityState, document.hasFocus(), next.matches(':focus'), next.parentNode.matches(':focus-within')])">Move</button>
<button onclick="navigator.clipboard.writeText('text').then(() => say('copied'), say)">Copy</button>
<script>const say = (word) => out.append(word + " ")</script>`)
		h.Contains(t, s.Must("type", "target", s.Named("Name"), "text", "Ada", "submit", true), "change blur")
		h.Contains(t, s.Click("Move"), "change blur focusin visible,true,true,true")
		s.Click("Copy")
		s.Must("wait_for", "text", "copied")
	})
}

func TestTheBrowsersOwnPromptsAndPagesAreNamed(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		serve := func(path string, status int, body string, header, value string) string {
			s.site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set(header, value)
				w.WriteHeader(status)
				_, _ = io.WriteString(w, body)
			})
			return s.site.URL(path)
		}
		visit := func(address string) string { return s.Call("navigate", "url", address).Text }
		s.open(`<button onclick="print(); this.after('Went on')">Print</button>
<button onclick="navigator.geolocation.getCurrentPosition(() => {})">Locate</button><input type="color" aria-label="Ink">
<a href="mailto:ann@example.com">Write</a><button onclick="location = 'some-app://join'">Join</button>`)
		h.Contains(t, s.Click("Write"), "another application")
		// Firefox tells a page nothing of such a navigation.
		if s.World.Family == "chromium" {
			h.Contains(t, s.Click("Join"), "another application")
		}
		h.Contains(t, s.Click("Ink"), "picker was kept closed")
		h.Contains(t, s.Click("Print"), "Went on", "asked to print")
		h.Contains(t, s.Click("Locate"), "the user's location", "browser_ask_user")

		h.Contains(t, visit(serve("/json", 200, `{"town":"Århus"}`, "Content-Type", "application/json")), `"town":"Århus"`)
		h.Contains(t, visit(serve("/xml", 200, `<towns><town>Rye</town></towns>`, "Content-Type", "application/xml")), "town", "Rye")
		got := visit(serve("/file", 200, "a,b", "Content-Disposition", "attachment; filename=towns.csv"))
		h.Contains(t, got, "Download complete")
		h.Lacks(t, got, "has not answered")
		h.Contains(t, visit(serve("/private", 401, "Sign in first", "WWW-Authenticate", `Basic realm="x"`)), "name and password", "browser_ask_user")

		h.Contains(t, visit(serve("/empty", 500, "", "Content-Type", "text/html")), "status 500")

		untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
		untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
		untrusted.StartTLS()
		defer untrusted.Close()
		for range 2 {
			h.Contains(t, s.MustFail("load_failed", "navigate", "url", untrusted.URL), "certificate", "browser_ask_user")
		}
		h.Contains(t, s.MustFail("load_failed", "snapshot"), "certificate")
		h.Contains(t, s.open("<h1>Still here</h1>"), "Still here")

		untrusted.Close()
		h.Contains(t, s.MustFail("load_failed", "navigate", "url", untrusted.URL), "CONNECTION_REFUSED")
		h.Contains(t, s.Must("navigate", "url", s.site.URL("/file")), "Download complete")
		// These bytes arrive as an empty page first, which the browser then replaces with its own.
		visit(serve("/broken", 200, "not gzip at all", "Content-Encoding", "gzip"))
		h.Await(t, "the error to be named", func() bool { return strings.Contains(s.Call("snapshot").Text, "CONTENT_DECODING_FAILED") })
	})
}

func TestAModalComesFirstAndPassingMessagesAreTold(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		got := s.open(`<body style="font-size:7px">` + strings.Repeat(`<a href="/a">Some link text</a> `, 900) +
			`<dialog id="ask">Keep the draft? <button>Keep</button></dialog><script>ask.showModal()</script>`)
		h.Contains(t, got, "Left out", "Keep the draft?", `button "Keep"`)

		s.open(`<div role="alert" id="note"></div><form><input aria-label="Town" required><button>Send</button></form>
<button onclick="note.textContent = 'Card declined'; fetch('/hit/').then(() => { note.textContent = '' })">Pay</button>
<button onclick="note.textContent = 'Stays'">Other</button>`)
		for range 2 {
			h.Contains(t, s.Click("Pay"), `+ alert "Card declined" [no longer shown]`)
		}
		h.Lacks(t, s.Click("Other"), "declined", "no longer")
		h.Contains(t, s.Click("Send"), `alert "Town: Please fill`)
	})
}

func TestGridsComeOutByRowAndSayWhenTheyArePartial(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		rows := func(format string, count int) (html string) {
			for i := range count {
				html += fmt.Sprintf(format, i+1)
			}
			return html
		}
		got := s.open(`<div role="grid" aria-rowcount="500" style="display:flex"><div role="rowgroup">` +
			rows(`<div role="row" aria-rowindex="%[1]d"><div role="gridcell">Name %[1]d</div></div>`, 3) + `</div><div role="rowgroup">` +
			rows(`<div role="row" aria-rowindex="%[1]d"><div role="gridcell">%[1]d EUR</div></div>`, 3) + `</div></div>
<div role="listbox" aria-label="Towns">` + rows(`<div role="option" aria-setsize="90">Town %d</div>`, 4) + `</div>
<div aria-label="Virtual" style="height:60px;overflow:auto"><div style="height:9000px">` + rows("<div>Row %d</div>", 5) + `</div></div>
<div aria-label="Whole" style="height:60px;overflow:auto">` + rows("<div>Line %d</div>", 30) + `</div>
<div style="display:flex"><div aria-hidden="true"><div>771</div><div>772</div></div><div contenteditable>code</div></div>`)
		h.Contains(t, got, "grid [partial: 3 of 500 drawn]\n| Name 1 | 1 EUR |\n| Name 2 | 2 EUR |", "] [partial: 4 of 90 drawn]",
			"[scrollable] [partial: scroll for more]\nRow 1", "[scrollable]\nLine 1")
		h.Lacks(t, got, "771")
	})
}

func TestControlsThatNothingDeclaresHaveRefs(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		got := s.open(`<style>.tools{opacity:0}li:hover .tools{opacity:1}</style><p id="out"></p>
<div style="cursor:pointer"><span class="own">Reply</span> <span class="own">Forward</span></div>
<a class="own" title="Prev" style="display:block;width:20px;height:20px"><span style="display:block;text-indent:-9999px">Prev</span></a>
<ul><li>Draft <span class="tools"><button class="own">Discard</button></span></ul><button style="opacity:0">planted</button>
<div id="files"><ul><li>notes.txt<li>sales.csv</ul><table><tbody><tr><td>Ann<td>7<tr><td>Bob<td>8</table></div>
<svg width="60" height="30"><g class="port-output"><rect class="port own" width="10" height="10"/></g></svg>
<script>const say = (e) => { out.textContent = "Hit " + (e.textContent.trim() || e.localName) };
for (const e of document.querySelectorAll(".own")) e.addEventListener("click", () => say(e));
for (const e of [files, files.lastChild]) e.addEventListener("click", ({ target }) => say(target.closest("li, tr")))</script>`)
		h.Lacks(t, got, "planted")
		for _, name := range []string{"Reply", "Forward", "Prev", "Discard", "sales.csv"} {
			h.Contains(t, s.Click(name), "Hit "+name)
		}
		h.Contains(t, s.Must("click", "target", s.Ref(`Ann \| 7 \|\nclickable`)), "Hit Bob")
		h.Contains(t, got, `icon="port-output"`)
		h.Contains(t, s.Must("click", "target", s.Ref(`Bob \| 8 \|\nclickable`)), "Hit rect")
	})
}

func TestARefOutlivesChangesElsewhereInItsPanel(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<style>.panel{height:250px}</style><div class="panel"><p id="title">Untitled</p><input aria-label="Name" oninput="document.getElementById('title').textContent = this.value">
<button onclick="this.after('Kept')">Keep</button></div><div class="panel"><p>Help</p><p>None</p><p>yet</p></div>`)
		keep := s.Named("Keep")
		s.Must("type", "target", s.Named("Name"), "text", "Report")
		h.Contains(t, s.Must("click", "target", keep), "Kept")

		got := s.open(`<ul><li>Photos <span hidden id="state">Idle</span> <button onclick="state.firstChild.data = 'Scanning'">Scan</button>
<li>Letters <span hidden>Idle</span> <button><i class="fa fa-lg fa-clone"></i></button></ul>`)
		h.Contains(t, got, `icon="clone"`)
		h.Lacks(t, s.Click("Scan"), "Photos")
	})
}

func TestAnimationsAndMovesWithinAPageAreWaitedFor(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		address := s.site.Add(`<p id="out"></p><button onclick="let n = 0; const t = setInterval(() => { if (++n === 12) { clearInterval(t); out.textContent = 'Slid open' } }, 13)">Slide</button>
<script>onhashchange = () => setTimeout(() => { out.textContent = "Route " + (location.hash || "home") }, 200)</script>`)
		s.Must("navigate", "url", address)
		h.Contains(t, s.Must("navigate", "url", address+"#two"), "Route #two")
		h.Contains(t, s.Must("navigate_back"), "Route home")
		h.Contains(t, s.Click("Slide"), "Slid open")
	})
}

func TestFramesWithoutAnOriginBelongToThePageThatWroteThem(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Page("/stranger", `<script>location = "data:text/html,<p>planted</p>"</script>`)
		s.open(`<iframe sandbox="allow-scripts" srcdoc="<input aria-label=Town oninput='out.textContent = this.value + 1'><p id=out>"></iframe>
<iframe sandbox srcdoc="No scripts"></iframe><iframe src="http://other.localhost:PORT/stranger"></iframe>
<iframe src="data:text/html,<button onclick='this.after(777)'>Count</button>"></iframe>`)
		h.Contains(t, s.Must("type", "target", `textbox "Town"`, "text", "Rye"), "Rye1")
		h.Contains(t, s.Must("click", "target", `button "Count"`), "777")
		h.Contains(t, s.Must("navigate", "url", "about:blank"), "The tab is empty.")
		s.MustFail("no_page", "snapshot")
		h.Lacks(t, s.Must("tabs", "action", "list"), "1: ")
		s.Must("navigate_back")
		s.Must("wait_for", "text", "No scripts")
		h.Lacks(t, s.Seen(), "planted")

		s.open(`<iframe sandbox="allow-scripts allow-modals" srcdoc="<button onclick='this.after(confirm(` + "`Sure?`" + `))'>Ask</button>"></iframe>`)
		h.Contains(t, s.Must("click", "target", `button "Ask"`), "Sure?")
		h.Contains(t, s.Must("handle_dialog", "accept", true), "true")
	})
}

func TestALongPageThatLoadsAgainIsToldByItsChanges(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		names := []string{"Ann", "Bob", "Cy", "Di"}
		s.site.HandleFunc("/people", func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost {
				names = slices.DeleteFunc(names, func(name string) bool { return name == r.FormValue("name") })
				http.Redirect(w, r, "/people", http.StatusSeeOther)
				return
			}
			fmt.Fprintf(w, `<!doctype html><h1>People</h1><p>%s</p><form method="post">`, strings.Repeat("Some small print. ", 60))
			for _, name := range names {
				fmt.Fprintf(w, `<p>%[1]s</p><p><button name="name" value="%[1]s">Drop</button></p>`, name)
			}
		})
		s.Must("navigate", "url", s.site.URL("/people"))
		ann, cy := s.Ref(`Ann\nbutton "Drop"`), s.Ref(`Cy\nbutton "Drop"`)
		got := s.Must("click", "target", ann)
		h.Contains(t, got, "- Ann", "loaded again")
		h.Lacks(t, got, "small print", "Bob")
		s.MustFail("stale_ref", "click", "target", ann)
		h.Contains(t, s.Must("reload"), "It is as before")
		h.Contains(t, s.Must("click", "target", cy), "- Cy")
	})
}

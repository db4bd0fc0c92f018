package e2e

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
)

// slowly answers after a while, as a real server would.
func slowly(wait time.Duration, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(wait):
			_, _ = io.WriteString(w, body)
		case <-r.Context().Done():
		}
	}
}

func TestAnActionWaitsForWhatItStartedAndReturnsOnlyThat(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Handle("/data", slowly(300*time.Millisecond, "From the server"))
		s.site.Handle("/late.js", slowly(200*time.Millisecond, `say("From a script")`))
		s.site.Handle("/next", slowly(300*time.Millisecond, "<h1>Next page</h1>"))
		s.open(`<h1>Unchanged</h1><p id="out">Nothing</p><script>const say = (text) => { out.textContent = text };
setInterval(() => fetch("/hit/poll"), 50); (function tick() { requestAnimationFrame(tick) })()</script>
<button onclick="fetch('/data').then(r => r.text()).then(say)">Fetch</button>
<button onclick="const x = new XMLHttpRequest(); x.open('GET', '/data'); x.onload = () => say('XHR ' + x.status); x.send()">XHR</button>
<button onclick="setTimeout(() => requestAnimationFrame(() => say('Timed')), 250)">Timer</button>
<button onclick="document.head.append(Object.assign(document.createElement('script'), {src: '/late.js'}))">Script</button>
<button>Inert</button> <button onclick="history.pushState(0, '', '/routed'); say('Routed')">Route</button>
<button onclick="setTimeout(() => location = '/next', 100)">Leave</button>`)
		for name, want := range map[string]string{"Fetch": "From the server", "XHR": "XHR 200", "Timer": "Timed", "Script": "From a script"} {
			if got := s.Click(name); got != "<page untrusted>\n~ "+want+"\n</page>" {
				t.Errorf("%s gave:\n%s", name, got)
			}
		}
		h.Contains(t, s.Click("Inert"), "no visible effect")
		h.Contains(t, s.Click("Route"), "/routed", "~ Routed")
		old := s.Named("Inert")
		h.Contains(t, s.Click("Leave"), "# Next page")
		s.MustFail("stale_ref", "click", "target", old)
		h.Contains(t, s.Must("navigate_back"), "/routed")
		h.Contains(t, s.Must("navigate_forward"), "Next page")
		h.Contains(t, s.Must("reload"), "Next page")
		s.MustFail("no_history", "navigate_forward")
	})
}

func TestABusyPageIsReturnedAsItIs(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Handle("/never", slowly(time.Hour, ""))
		s.site.HandleFunc("/stream", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, `<!doctype html><h1>So far</h1><button onclick="this.textContent='Works'">Early</button>`+string(bytes.Repeat([]byte(" "), 4096)))
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		})
		s.open(`<button onclick="this.textContent='Waiting'; fetch('/never')">Hang</button><button onclick="this.textContent='Quick'">Other</button>`)
		h.Contains(t, s.Click("Hang"), "Waiting", "still busy: 1 of its requests")
		h.Lacks(t, s.Click("Other"), "busy")
		h.Contains(t, s.Must("navigate", "url", s.site.URL("/stream")), "# So far", "still loading")
		h.Contains(t, s.Click("Early"), "Works")
		h.Contains(t, s.open("<p>Moved on"), "Moved on")
	})
}

func TestNavigationSaysWhatWentWrong(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.MustFail("no_tab", "snapshot")
		s.site.HandleFunc("/dropped", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		s.MustFail("load_failed", "navigate", "url", s.site.URL("/dropped"))
		h.Contains(t, s.Must("navigate", "url", s.site.URL("/missing")), "status 404")
		h.Contains(t, s.Must("navigate", "url", "  "+s.site.URL("/hit/bare")[len("http://"):]+"\n"), "Arrived")
		h.Contains(t, s.Must("navigate", "url", s.site.URL("/hit/bare#part")), "#part")
		h.Contains(t, s.Must("navigate", "url", s.site.URL("/hit/bare#part")), "Arrived")
		s.MustFail("bad_arguments", "navigate", "url", "/relative")
		s.site.Page("/bounce", `<script>location.replace("/hit/bounced")</script>`)
		h.Contains(t, s.Must("navigate", "url", s.site.URL("/bounce")), "/hit/bounced")
	})
}

func TestFillFormSetsEveryKindOfFieldAndSubmits(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<form method="post" action="/hit/form">
<label>Name <input name="name" value="old" onchange="fetch('/hit/changed')"></label><label>Notes <textarea name="notes"></textarea></label>
<label><input type="checkbox" name="news" style="opacity:0;position:absolute"> News</label><label><input type="checkbox" name="ads" checked> Ads</label>
<label><input type="radio" name="size" value="s" checked> Small</label><label><input type="radio" name="size" value="l"> Large</label>
<label>Land <select name="land"><option value="">-<option value="de">Germany</select></label>
<label>Day <input type="date" name="day"></label><label>Level <input type="range" name="level" max="10"></label>
<label>Tint <input type="color" name="tint"></label><label>Count <input type="number" name="count"></label><button>Send</button></form>`)
		h.Contains(t, s.MustFail("bad_value", "type", "target", s.Named("Day"), "text", "31.3.2027"), "2027-03-31")
		h.Contains(t, s.MustFail("no_option", "select_option", "target", s.Named("Land"), "values", []string{"Mars"}), `"Germany"`)
		s.MustFail("value_mismatch", "type", "target", s.Named("Count"), "text", "many")
		for _, amount := range []string{"12,50", "1.234,50"} {
			if result := s.Call("type", "target", s.Named("Count"), "text", amount); !result.IsError {
				h.Contains(t, result.Text, `value="`+strings.NewReplacer(".", "", ",", ".").Replace(amount[:len(amount)-1]))
			}
		}
		s.MustFail("wrong_target", "type", "target", s.Named("Send"), "text", "x")
		var fields []h.Args
		for _, field := range [][2]string{
			{"Name", "Zoë 日本 👩‍🚀"}, {"Notes", "a\nb"}, {"News", "true"}, {"Ads", "false"}, {"Large", "true"},
			{"Land", "germany"}, {"Day", "2027-03-31"}, {"Level", "7"}, {"Tint", "#336699"}, {"Count", "12"},
		} {
			fields = append(fields, h.Args{"target": s.Named(field[0]), "value": field[1]})
		}
		h.Contains(t, s.Must("fill_form", "fields", fields, "submit", s.Named("Send")), "Arrived")
		h.Contains(t, s.site.Log(), "/hit/changed", "name=Zo%C3%AB+%E6%97%A5%E6%9C%AC+%F0%9F%91%A9%E2%80%8D%F0%9F%9A%80&notes=a%0D%0Ab"+
			"&news=on&size=l&land=de&day=2027-03-31&level=7&tint=%23336699&count=12")
	})
}

func TestKeysDoWhatTheyDoForAPerson(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<form action="/hit/search"><input aria-label="First" name="a"><input aria-label="Second" name="b">
<input type="checkbox" aria-label="Box" name="c"><button>Go</button></form>`)
		s.Must("type", "target", s.Named("First"), "text", "helo", "slowly", true)
		for _, key := range []string{"ArrowLeft", "l", "Home", "Delete", "Shift+h", "ControlOrMeta+a", "ControlOrMeta+c", "Tab", "ControlOrMeta+v", "End", "!", "Tab", "Space", "Shift+Tab"} {
			s.Must("press_key", "key", key)
		}
		s.MustFail("bad_arguments", "press_key", "key", "NoSuchKey")
		h.Contains(t, s.Must("press_key", "key", "Enter"), "/hit/search?a=Hello&b=Hello%21&c=on")
		s.open(`<form action="/hit/one"><input aria-label="Only" name="q" value="old"></form>`)
		h.Contains(t, s.Must("type", "target", s.Named("Only"), "text", "new", "submit", true), "/hit/one?q=new")
	})
}

func TestHoverScrollWaitAndResize(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<style>.menu ul{display:none}.menu:hover ul{display:block}@media (max-width:700px){.wide{display:none}}</style>
<div class="menu"><button>Styled</button><ul><li><a href="/hit/item">Styled item</a></ul></div><p class="wide">Wide only</p>
<button onmouseenter="tip.hidden=false">Scripted</button><p id="tip" hidden>A tip</p>
<button onclick="setTimeout(() => tip.textContent = 'Finally', 1200)">Later</button>
<div style="height:3000px"></div><p>The end</p><script>onscroll = () => { if (scrollY > 1500 && !window.more) document.body.append(more = "Loaded more") }</script>`)
		h.Contains(t, s.Must("hover", "target", s.Named("Styled")), `link "Styled item"`)
		h.Contains(t, s.Must("hover", "target", s.Named("Scripted")), "A tip")
		s.Click("Later")
		h.Contains(t, s.Must("wait_for", "text", "finally", "textGone", "A tip"), "~ Finally")
		s.MustFail("timeout", "wait_for", "text", "Never", "time", 0.3)
		h.Contains(t, s.Must("scroll", "direction", "bottom"), "Loaded more")
		h.Contains(t, s.Must("scroll", "direction", "top"), "Styled", "Scrolled to 0%")
		h.Contains(t, s.Must("resize", "width", 600, "height", 500), "- Wide only", "600 by 500")
	})
}

func sizeOf(t *testing.T, picture []byte) image.Point {
	t.Helper()
	config, _, err := image.DecodeConfig(bytes.NewReader(picture))
	if err != nil {
		t.Fatal(err)
	}
	return image.Pt(config.Width, config.Height)
}

func TestScreenshotsAreFreshAndNeverOverwrite(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<body style="margin:0;height:3000px;background:#00f"><button onclick="document.body.style.background='#f00'">Red</button>
<div id="box" style="position:absolute;top:2000px;width:120px;height:80px;background:#0f0"></div>`)
		middle := func(pairs ...any) (r, g, b uint32) {
			picture, _, err := image.Decode(bytes.NewReader(s.Call("take_screenshot", append(pairs, "type", "png")...).Image))
			if err != nil {
				t.Fatal(err, s.Seen())
			}
			r, g, b, _ = picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/2).RGBA()
			return r >> 15, g >> 15, b >> 15
		}
		if _, _, blue := middle(); blue != 1 {
			t.Error("the page is not blue")
		}
		s.Click("Red")
		if red, _, _ := middle(); red != 1 {
			t.Error("the picture is from before the click")
		}
		if _, green, _ := middle("target", "#box"); green != 1 {
			t.Error("the element is not green")
		}
		if size := sizeOf(t, s.Call("take_screenshot", "target", "#box").Image); size != image.Pt(120, 80) {
			t.Errorf("the element is %v", size)
		}
		if size := sizeOf(t, s.Call("take_screenshot", "fullPage", true).Image); size.Y != 2000 {
			t.Errorf("the full page is %v", size)
		}
		name := "shots/" + s.World.Family + ".png"
		h.Contains(t, s.Must("take_screenshot", "filename", name), name)
		h.Contains(t, s.Must("take_screenshot", "filename", name), s.World.Family+"-2.png")
		if saved, _ := os.ReadFile(filepath.Join(s.World.Dir, name)); !bytes.HasPrefix(saved, []byte("\x89PNG")) {
			t.Error("the file is no PNG")
		}
		s.MustFail("file_refused", "take_screenshot", "filename", "../outside.png")
	})
}

func TestEvaluateRunsInThePageEvenUnderAStrictPolicy(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<script nonce="n">window.own = 41</script><button>Named</button>`, "Content-Security-Policy", "default-src 'none'; script-src 'nonce-n'")
		h.Contains(t, s.Must("evaluate", "function", "async () => ({sum: own + 1, api: typeof browser + typeof window.chrome?.runtime?.connect})"), `"sum":42`, `undefined"`)
		h.Contains(t, s.Must("evaluate", "function", "(e) => { e.textContent += '!' }", "target", s.Named("Named")), `button "Named!"`)
		h.Contains(t, s.Must("evaluate", "function", "navigator.webdriver"), "false")
		h.Contains(t, s.MustFail("script_error", "evaluate", "function", "() => { throw new Error('boom') }"), "boom")
		s.MustFail("script_error", "evaluate", "function", "() => {")
	})
}

func TestAnAgentSeesOnlyItsOwnTabs(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<title>First</title><button onclick="this.textContent='Hit'">In first</button>`)
		h.Contains(t, s.Must("tabs", "action", "new", "url", s.site.Add("<title>Second</title>Two")), "Two", "tab 1")
		h.Contains(t, s.Must("tabs", "action", "list"), `0: http`, `"First"`, `1: (current)`)
		h.Contains(t, s.Click("In first"), "Hit")
		s.MustFail("bad_arguments", "click", "target", s.Named("Hit"), "tab", 1)
		h.Contains(t, s.Must("snapshot", "tab", 0), "Hit")

		other := s.World.Agent(t)
		h.Contains(t, other.Must("tabs", "action", "list"), "no tabs")
		other.MustFail("no_tab", "snapshot", "tab", 0)
		other.MustFail("stale_ref", "click", "target", s.Named("Hit"))

		h.Contains(t, s.Must("tabs", "action", "select", "index", 0), "First")
		h.Lacks(t, s.Must("tabs", "action", "close"), "First")
		h.Contains(t, s.Must("snapshot"), "Two")
		h.Contains(t, s.Must("close"), "no tabs")
	})
}

// pinkSpot is the first magenta pixel of a picture.
func pinkSpot(t *testing.T, picture []byte) image.Point {
	t.Helper()
	decoded, _, err := image.Decode(bytes.NewReader(picture))
	if err != nil {
		t.Fatal(err)
	}
	for y := range decoded.Bounds().Dy() {
		for x := range decoded.Bounds().Dx() {
			if r, g, b, _ := decoded.At(x, y).RGBA(); r > 0xf000 && g < 0x1000 && b > 0xf000 {
				return image.Pt(x, y)
			}
		}
	}
	t.Fatal("the picture has no magenta")
	return image.Point{}
}

func TestResultsSayWhatHelpsAndRepeatNoMenu(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		menu := ""
		for i := range 12 {
			menu += fmt.Sprintf(`<a href="/hit/%d">Section %[1]d</a> `, i)
		}
		s.site.Page("/second", `<nav>`+menu+`</nav><h2><div>Report</div><div><a href="/x">Edit</a></div></h2>
<button><svg class="svg octicon-plus" width="9" height="9"></svg></button>
<div role="combobox" aria-expanded="false" onclick="this.ariaExpanded = true; list.hidden = false" aria-controls="list">Labels</div>
<div id="list" hidden><a href="#" onclick="this.className = 'checked'; return false">bug</a></div>`)
		s.open(`<nav>` + menu + `</nav><p><a href="/second">Go on</a>`)
		next := s.Click("Go on")
		h.Contains(t, next, `## Report link "Edit"`, `icon="plus"`, "top menus")
		h.Lacks(t, next, "Section")
		h.Contains(t, s.Must("select_option", "target", `combobox "Labels"`, "values", []string{"bug"}), "[checked]", "still open")
		h.Contains(t, s.MustFail("not_found", "click", "target", `button "Section 3"`), `link "Section 3" [e`)
		h.Contains(t, s.Must("click", "target", `link "Section 3"`), "/hit/3")
	})
}

func TestAFieldThatThePageTakesOverIsReportedAsItIs(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Page("/closing", `<input aria-label="Code" oninput="window.close()"><input aria-label="Name"><button>Send</button>`)
		s.open(`<input type="date" aria-label="Day" onchange="value = ''"><select aria-label="Size" onchange="selectedIndex = 0"><option>S<option>M</select>
<p><input type="checkbox" aria-label="Task" onchange="parentNode.remove()"></p>
<input aria-label="Digits" oninput="if (value.length > 2) go.focus()"><button id="go" onclick="fetch('/hit/go')">Go</button>
<div role="listbox" aria-label="Tags" aria-multiselectable="true"><p role="option" aria-selected="true" onclick="ariaSelected = false">red</p></div>
<style>td:before{content:attr(data-n)}</style><table><tr><td data-n="12"></td><td data-n="+"></td><td data-n="INJECTED"></td><td data-n="7" style="opacity:0"></td><td>added</table>
<button onclick="window.open('/closing')">Open</button>`)
		s.MustFail("value_mismatch", "type", "target", s.Named("Day"), "text", "2027-04-01")
		h.Contains(t, s.Must("select_option", "target", s.Named("Size"), "values", []string{"M"}), "does not hold")
		s.Must("fill_form", "fields", []h.Args{{"target": s.Named("Task"), "value": "true"}})
		s.Call("type", "target", s.Named("Digits"), "text", "123 ")
		h.Lacks(t, s.site.Log(), "/hit/go")
		s.Must("select_option", "target", s.Named("Tags"), "values", []string{"red"})
		h.Contains(t, s.Must("snapshot"), "[selected]", "| 12 | + | | | added |")

		s.Click("Open")
		s.Must("snapshot", "tab", 1)
		fields := []h.Args{{"target": s.Named("Code"), "value": "1"}, {"target": s.Named("Name"), "value": "Ada"}}
		if result := s.Call("fill_form", "fields", fields, "submit", "#never"); !result.IsError {
			t.Errorf("a form that closed halfway gave: %s", result.Text)
		}
	})
}

package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
)

func TestARefMeansWhatTheAgentSaw(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.HandleFunc("/go", func(w http.ResponseWriter, r *http.Request) {
			if !strings.Contains(s.site.Log(), "/hit/signal") {
				w.WriteHeader(http.StatusNotFound)
			}
		})
		s.open(`<table onclick="fetch('/hit/' + event.target.closest('tr').cells[0].textContent)">
<tr><td>1041<td>Acme<td id="clock">0:00:00<td><span id="count">0</span> views<td><button>Open</button>
<tr><td id="id">1042<td>Acme<td><td><td><button>Open</button><tr><td>3<td id="who">Ann<td><td><td><button>Open</button></table>
<button id="label" onclick="fetch('/hit/label')">Next</button><button id="price" onclick="fetch('/hit/price')">Tip 5</button><button onclick="this.textContent = 'Count ' + (++this.value)" value="0">Count 0</button>
<script>let n = 0; setInterval(() => { clock.textContent = "0:00:" + String(++n % 60).padStart(2, 0); count.textContent = n }, 20);
const poll = setInterval(async () => { if (!(await fetch("/go")).ok) return; clearInterval(poll);
  id.textContent = "1099"; who.textContent = "Bob"; label.textContent = "Pay"; price.textContent = "Tip 500"; fetch("/hit/changed") }, 20)</script>`)
		ticking := s.Ref(`1041.*"Open"`)
		stale := map[string]string{s.Ref(`1042.*"Open"`): "1099", s.Ref(`Ann.*"Open"`): "Bob", s.Named("Next"): `"Pay"`, s.Named("Tip 5"): "Tip 500"}
		counter := s.Named("Count 0")
		request, _ := http.NewRequest("GET", s.site.URL("/hit/signal"), nil)
		h.Fetch(t, request)
		h.Await(t, "the page to change", func() bool { return strings.Contains(s.site.Log(), "/hit/changed") })
		for ref, now := range stale {
			h.Contains(t, s.MustFail("stale_ref", "click", "target", ref), now)
		}
		h.Lacks(t, s.site.Log(), "/hit/1099", "/hit/3", "/hit/label", "/hit/price")
		s.Must("click", "target", ticking)
		h.Contains(t, s.site.Log(), "/hit/1041")
		s.Must("click", "target", counter)
		h.Contains(t, s.Must("click", "target", counter), "Count 2")
	})
}

func TestObstaclesAreWaitedOutOrNamed(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<script>const hit = (e) => { fetch("/hit/" + e.textContent); e.after(" did " + e.textContent) }</script>
<button onclick="hit(this)">Under</button><div role="dialog" aria-label="Cookies" style="position:fixed;top:0;height:60px;width:100%;background:#eee"><button style="margin-left:300px" onclick="this.parentNode.remove()">Accept</button></div>
<p style="margin-top:90px"><button disabled>Off</button><button id="soon" disabled onclick="hit(this)">Soon</button><button onclick="const t = setInterval(() => { soon.disabled = false }, 300)">Arm</button>
<p><button onpointermove="this.style.marginLeft = (parseInt(this.style.marginLeft || 0) + 150) % 600 + 'px'" onclick="hit(this)">Shy</button>
<ul><li>Ann <button>Edit</button><li>Bob <button>Edit</button></ul><p><button onclick="this.after(' trusted: ' + event.isTrusted)">Check</button>
<p><button onclick="requestAnimationFrame(() => requestAnimationFrame(() => this.after('Mounted')))">Frame</button>
<style>@keyframes fade { from { opacity: 0 } }</style><button onclick="this.insertAdjacentHTML('afterend', '<p style=\'animation:fade .6s\'>Faded in')">Fade</button>`)
		h.Contains(t, s.MustFail("covered", "click", "target", s.Named("Under")), `dialog "Cookies"`)
		s.MustFail("disabled", "click", "target", s.Named("Off"))
		s.MustFail("moving", "click", "target", s.Named("Shy"))
		h.Lacks(t, s.site.Log(), "/hit/")
		s.Click("Accept")
		h.Contains(t, s.Click("Under"), "did Under")
		s.Click("Arm")
		h.Contains(t, s.Click("Soon"), "did Soon")
		h.Contains(t, s.MustFail("ambiguous", "click", "target", "li button"), `Ann button "Edit" [e`, `Bob button "Edit" [e`)
		h.Contains(t, s.Click("Check"), fmt.Sprint("trusted: ", s.World.Family == "chromium"))
		h.Contains(t, s.Click("Frame"), "Mounted")
		h.Contains(t, s.Click("Fade"), "Faded in")
	})
}

func TestLateScaledAndBadFrames(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.HandleFunc("/broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		s.site.Page("/inner", `<body style="margin:0"><button style="position:absolute;left:300px;top:200px;width:50px;height:20px" onclick="this.textContent='Hit'">Far</button>`)
		got := s.open(`<h1>Host</h1><iframe src="http://b.localhost:PORT/broken"></iframe><iframe sandbox srcdoc="<p>Sandboxed"></iframe>
<button onclick="this.insertAdjacentHTML('afterend', '<iframe width=400 height=300 style=\'transform:scale(.5);border:9px solid;padding:7px\' src=http://a.localhost:PORT/inner></iframe>')">Add</button>`)
		h.Contains(t, got, "# Host", "[unreadable]")
		h.Contains(t, s.Click("Add"), `button "Far"`)
		h.Contains(t, s.Click("Far"), `"Hit"`)
	})
}

func TestDialogsReturnAtOnceAndNothingIsAcceptedUnasked(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<p id="out"></p><button onclick="alert('Hello there'); out.textContent = 'After alert'">Alert</button>
<button onclick="out.textContent = 'Confirmed ' + confirm('Really?')">Confirm</button><button onclick="out.textContent = 'Name ' + prompt('Who?', 'nobody')">Prompt</button>
<input aria-label="Draft" oninput="onbeforeunload = (e) => e.preventDefault()"><a href="/hit/away">Away</a>`)
		h.Contains(t, s.Click("Alert"), "(alert)", "Hello there")
		h.Contains(t, s.MustFail("dialog_open", "snapshot"), "Hello there")
		h.Contains(t, s.Must("handle_dialog", "accept", true), "After alert")
		for _, accept := range []bool{false, true} {
			h.Contains(t, s.Click("Confirm"), "Really?")
			h.Contains(t, s.Must("handle_dialog", "accept", accept), fmt.Sprint("Confirmed ", accept))
		}
		s.Click("Prompt")
		h.Contains(t, s.Must("handle_dialog", "accept", true, "promptText", "Ada"), "Name Ada")
		s.MustFail("no_dialog", "handle_dialog", "accept", true)

		s.Must("type", "target", s.Named("Draft"), "text", "unsaved")
		h.Contains(t, s.MustFail("dialog_open", "navigate", "url", s.site.URL("/hit/elsewhere")), "beforeunload")
		s.Must("handle_dialog", "accept", false)
		s.MustFail("dialog_open", "close")
		s.Must("handle_dialog", "accept", false)
		h.Contains(t, s.Click("Away"), "beforeunload")
		h.Lacks(t, s.site.Log(), "/hit/")
		h.Contains(t, s.Must("handle_dialog", "accept", true), "/hit/away")

		h.Contains(t, s.open(`<script>document.write("Chose " + confirm("While loading"))</script>`), "While loading")
		h.Contains(t, s.Must("handle_dialog", "accept", true), "Chose true")
	})
}

func TestADialogGoesWithItsPageAndAnotherWaitsItsTurn(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Page("/child", `<script>onmessage = () => document.body.append("Child " + confirm("From the frame"))</script><p>Frame`)
		s.open(`<button onclick="frames[0].postMessage(1, '*'); document.body.append('Top ' + confirm('From the top'))">Ask</button>
<iframe src="http://a.localhost:PORT/child"></iframe>`)
		s.Click("Ask")
		h.Await(t, "both frames to go on", func() bool {
			s.Call("handle_dialog", "accept", true)
			page := s.Call("snapshot").Text
			return strings.Contains(page, "Child ") && strings.Contains(page, "Top ")
		})

		if s.World.Family == "chromium" {
			return // Its own dialog outlives a frame, and is still there to be answered.
		}
		h.Contains(t, s.open(`<button onclick="frames[0].postMessage(1, '*'); setTimeout(() => document.querySelector('iframe').remove(), 900)">Ask</button>
<iframe src="http://a.localhost:PORT/child"></iframe>`), "Frame")
		s.Click("Ask")
		h.Await(t, "the frame's dialog to go with it", func() bool {
			result := s.Call("snapshot")
			return !result.IsError && !strings.Contains(result.Text, "Frame") && !strings.Contains(result.Text, "dialog")
		})
	})
}

func TestAPopupIsTheAgentsAndKeepsItsOpener(t *testing.T) {
	withUser(t, unattended, func(t *testing.T, s scene) {
		s.site.Page("/popup", `<button onclick="opener.postMessage('Told by the popup', '*'); window.close()">Finish</button>`)
		mine := s.World.User.Open(s.site.URL("/hit/mine"))
		s.open(`<script>onmessage = (e) => document.body.append(e.data)</script><button onclick="window.open('http://a.localhost:PORT/popup', 'w', 'width=400,height=300')">Window</button>
<a target="_blank" href="/hit/tab">Tab</a><form target="_blank" method="post" action="/hit/posted"><input type="hidden" name="a" value="1"><button>Post</button></form>`)
		h.Contains(t, s.Click("Window"), "opened tab 1")
		s.Must("snapshot", "tab", 1)
		s.Click("Finish")
		s.Must("wait_for", "text", "Told by the popup", "tab", 0)
		h.Contains(t, s.Click("Tab"), "opened tab 2")
		h.Contains(t, s.Must("snapshot", "tab", 2), "Arrived")
		h.Contains(t, s.Click("Post"), "opened tab 3")
		if log := s.site.Log(); strings.Count(log, "/hit/posted") != 1 || !strings.Contains(log, "POST 127.0.0.1/hit/posted a=1") {
			t.Error(log)
		}
		h.Await(t, "the user's tab to be in front", func() (front bool) { mine.Eval("!document.hidden", &front); return front })

		// The user's own popups from that site are theirs.
		mine.Eval(`document.body.innerHTML = '<a target="_blank" href="/hit/own">Own</a>'`, nil)
		mine.ClickText("Own")
		h.Await(t, "the user's new tab", func() bool { return strings.Contains(s.site.Log(), "/hit/own") })
		h.Lacks(t, s.Must("tabs", "action", "list"), "/hit/own")
	})
}

func TestAPopupToAnotherSiteLeavesItsOpenerAlive(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<script>const there = "http://a.localhost:PORT/hit/popup"</script>
<button onclick="window.open(there, '', 'width=400')">Direct</button><button onclick="window.open('', '', 'width=400').location = there">Blank first</button>`)
		for _, name := range slices.Repeat([]string{"Direct", "Blank first"}, 4) {
			h.Contains(t, s.Click(name), "opened tab")
		}
		h.Contains(t, s.Must("snapshot"), "Blank first")
	})
}

func TestFilesGoInAndComeOut(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		dir := t.TempDir()
		s.Agent = s.World.Agent(t, "--root", dir, "--caps", "browse")
		large := bytes.Repeat([]byte("0123456789"), 5<<20)
		for name, content := range map[string][]byte{"large.bin": large, "a.txt": []byte("a"), ".env": nil, "id": []byte("-----BEGIN OPENSSH PRIVATE" + " KEY-----")} {
			_ = os.WriteFile(filepath.Join(dir, name), content, 0o600)
		}
		_ = os.Symlink("/etc/passwd", filepath.Join(dir, "out"))
		_ = os.Symlink(".env", filepath.Join(dir, "in"))
		s.site.HandleFunc("/report", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", `attachment; filename="report.csv"`)
			_, _ = io.WriteString(w, "a,b\n1,2\n")
		})
		s.open(`<script>async function got(how, files) { for (const f of files) out.textContent = [how, f.name, f.size, f.type,
  new Uint8Array(await crypto.subtle.digest("SHA-256", await f.arrayBuffer())).toHex().slice(0, 8)].join(" ") }</script><p id="out">-</p>
<input id="hidden" type="file" hidden onchange="got('input', files)"><button onclick="document.getElementById('hidden').click()">Attach</button>
<button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => got('loose', i.files); i.click()">Loose</button>
<div id="zone" ondragover="event.preventDefault()" ondrop="event.preventDefault(); out.textContent = 'text ' + event.dataTransfer.getData('text/plain'); got('drop', event.dataTransfer.files)">Drop here</div>
<div draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</div>
<div id="knob" style="width:60px" onpointerdown="setPointerCapture(event.pointerId); onpointerup = (e) => { out.textContent = 'slid ' + (e.clientX > 99) }">Knob</div>
<a href="/report">Report</a><button onclick="Object.assign(document.createElement('a'), {download: 'note.txt', href: window.URL.createObjectURL(new Blob(['hello']))}).click()">Blob</button>`)
		for _, path := range []string{".env", "id", "out", "in", "../x", "/etc/passwd"} {
			s.MustFail("file_refused", "file_upload", "paths", []string{path})
		}
		s.MustFail("too_large", "file_upload", "paths", []string{"large.bin", "a.txt"})
		await := func(text string) { s.Must("wait_for", "text", text) }
		h.Contains(t, s.Click("Attach"), "browser_file_upload")
		s.Must("file_upload", "paths", []string{filepath.Join(dir, "large.bin")})
		await(fmt.Sprintf("input large.bin 52428800 application/octet-stream %.4x", sha256.Sum256(large)))
		s.Must("file_upload", "paths", []string{"a.txt"}, "target", s.Named("Loose"))
		await("loose a.txt 1 text/plain")
		s.Must("drop", "target", "#zone", "paths", []string{"a.txt"})
		await("drop a.txt")
		h.Contains(t, s.Must("drop", "target", "#zone", "data", h.Args{"text/plain": "words"}), "text words")
		h.Contains(t, s.Must("drag", "startTarget", s.Named("Card"), "endTarget", "#zone"), "text card")
		h.Contains(t, s.Must("drag", "startTarget", "#knob", "endTarget", "#zone"), "slid true")
		s.MustFail("wrong_target", "drop", "target", "#out", "data", h.Args{"text/plain": "x"})

		for name, want := range map[string]string{"Report": "a,b\n1,2\n", "Blob": "hello"} {
			said := s.Click(name)
			found := regexp.MustCompile(`Download complete: "(.*)", (\d+) bytes`).FindStringSubmatch(said)
			if found == nil {
				t.Fatal(said)
			}
			if content, _ := os.ReadFile(found[1]); string(content) != want || found[2] != fmt.Sprint(len(want)) || !strings.HasPrefix(found[1], s.World.Home.Dir) {
				t.Errorf("%s holds %q", said, content)
			}
		}
		h.Contains(t, s.Must("downloads"), "report", "note")
		s.Must("close")
	})
}

func TestBatchesRunInOrderOrAcrossTabs(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		page := s.site.Add(`<h1>Menu</h1><button onclick="more.hidden = false">More</button><p id="more" hidden><button onclick="this.after('Renamed')">Rename</button>`)
		done := s.Must("batch", "steps", []h.Args{step("navigate", "url", page), step("click", "target", "text=More"), step("click", "target", `button "Rename"`)})
		if h.Contains(t, done, "Renamed"); strings.Count(done, "# Menu") != 1 {
			t.Error(done)
		}
		failed := s.MustFail("not_found", "batch", "steps", []h.Args{step("find", "text", "Menu"), step("click", "target", "#nothing"), step("navigate", "url", s.site.URL("/hit/late"))})
		h.Contains(t, failed, "step 2 of 3", "1. find")
		h.Lacks(t, s.site.Log(), "late")

		// Each page can finish only once the other has begun.
		arrived := make(chan bool)
		s.site.HandleFunc("/meet/", func(w http.ResponseWriter, r *http.Request) {
			select {
			case arrived <- true:
			case <-arrived:
			}
			_, _ = io.WriteString(w, "<p>Met at "+r.URL.Path)
		})
		s.Must("tabs", "action", "new")
		both := s.Must("batch", "parallel", true, "steps", []h.Args{step("navigate", "url", s.site.URL("/meet/a"), "tab", 0), step("navigate", "url", s.site.URL("/meet/b"), "tab", 1)})
		h.Contains(t, both, "Met at /meet/a", "Met at /meet/b")
	})
}

func TestWindowsAndMedia(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<style>@media not (prefers-color-scheme: dark) { p { display: none } }</style><h1>Day</h1><p>Night`)
		if s.World.Family == "firefox" {
			s.MustFail("unsupported", "emulate_media", "colorScheme", "dark")
		} else {
			h.Contains(t, s.Must("emulate_media", "colorScheme", "dark"), "+ Night")
			h.Contains(t, s.Must("emulate_media"), "- Night")
		}
		h.Contains(t, s.Must("windows", "action", "new", "url", s.site.URL("/hit/window")), "Arrived")
		h.Contains(t, s.Must("windows"), "Window 1 has tab 1")
	})
}

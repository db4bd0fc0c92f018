package e2e

import (
	"bytes"
	"image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
)

func TestADragEndsOnTheSideThatWasMeant(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		// Like the common libraries, this list moves an item only once the pointer is past a neighbour's middle.
		s.open(`<ul id="list" style="user-select:none"><li>A<li>B<li>C<li>D<li>E</ul><p id="out"></p><style>li{height:30px}</style>
<p style="position:fixed;left:0;top:300px;margin:0;font:20px monospace" onmouseup="out.textContent = 'Selected ' + getSelection()">alpha beta</p>
<script>let held; list.addEventListener("mousedown", (e) => { held = e.target });
onmousemove = ({ target, clientY }) => { if (!held || target === held || target.parentNode !== list) return;
  const { top, height } = target.getBoundingClientRect(), past = clientY - top - height / 2, isBelow = top > held.getBoundingClientRect().top;
  if (isBelow && past > 1) target.after(held); else if (!isBelow && past < -1) target.before(held) };
onmouseup = () => { if (held) out.textContent = "Order " + list.textContent; held = null }</script>`)
		drag := func(item, goal string, more ...any) string {
			return s.Must("drag", append([]any{"startTarget", s.Named(item), "endTarget", s.Named(goal)}, more...)...)
		}
		h.Contains(t, drag("A", "D"), "Order BCDAE")
		h.Contains(t, drag("B", "E", "position", "before"), "Order CDABE")
		h.Contains(t, drag("E", "C", "position", "after"), "Order CEDAB")
		h.Contains(t, drag("C", "C", "offsetY", 70), "Order EDCAB")
		h.Contains(t, s.Must("mouse", "action", "drag", "x", 1, "y", 310, "endX", 60, "endY", 310), "Selected alpha")
		h.Contains(t, s.Must("mouse", "action", "double_click", "x", 90, "y", 310), "Selected beta")
	})
}

func TestClicksLandAsAHandsWould(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.HandleFunc("/picture/", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "image/svg+xml")
			_, _ = io.WriteString(w, `<svg xmlns="http://www.w3.org/2000/svg" width="14" height="14"><rect width="14" height="14"/></svg>`)
		})
		s.open(`<style>.trash{content:url(/picture/a)}.trash:hover{content:url(/picture/b)}.blue{background:blue}</style>
<select aria-label="Size" onchange="out.textContent = 'Chose ' + this.value"><option>S<option>M<option>L</select>
<p><span class="trash" onclick="out.textContent = 'Trashed'"></span></p><button onclick="this.className = 'blue'">Bold</button><button>Idle</button>
<div onclick="this.className = 'row is-selected'">Row</div><p id="out"></p>
<input aria-label="Town" oninput="towns.hidden = false" style="position:fixed;left:0;top:280px"><div id="towns" hidden style="position:fixed;left:0;top:300px;width:99px;cursor:pointer"><div>Rye</div><div>Ely</div><div>Wye</div></div>
<script>let active, first; // The entry that the list opens on counts only once the pointer moves.
for (const town of towns.children) { town.onmouseenter = () => { active = town; first ??= town }; town.onclick = () => { out.textContent = "Took " + active.textContent } }
towns.onmousemove = () => { active = first || active; first = false }</script>`)
		h.Contains(t, s.Click("Size"), `option "M"`)
		got := s.Must("click", "target", `option "M"`)
		h.Contains(t, got, "Chose M", `value="M"`)
		h.Lacks(t, got, `option "L"`)
		h.Contains(t, s.Must("click", "target", "option:last-child"), "Chose L")
		h.Contains(t, s.Seen(), `icon="trash"`)
		h.Contains(t, s.Must("click", "target", ".trash"), "Trashed")
		h.Contains(t, s.Click("Bold"), "[changed its look]")
		h.Contains(t, s.Click("Idle"), "no visible effect")
		h.Contains(t, s.Click("Row"), "[selected]")
		s.Must("mouse", "action", "move", "x", 20, "y", 308)
		s.Must("type", "target", s.Named("Town"), "text", "y")
		s.picture() // The browser notices what has come under the pointer with its next frame.
		h.Contains(t, s.Click("Wye"), "Took Wye")
	})
}

func TestEnterIsHeldUntilItsFormHasLeftAndARedrawnRowKeepsItsRef(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<form action="/hit/saved" onkeyup="dirty = true" onsubmit="dirty = false"><input name="a"></form><p id="said"></p>
<script>let dirty; onbeforeunload = (e) => { if (dirty) e.preventDefault() }</script>
<button onclick="list.innerHTML = list.innerHTML.replace('Bob', 'Eve')">Redraw</button>
<ul id="list" onclick="said.textContent = 'Opened ' + event.target.parentNode.firstChild.data"><li>Ann <button>Open</button><li>Bob <button>Open</button></ul>`)
		ann, bob := s.Ref(`Ann.*"Open"`), s.Ref(`Bob.*"Open"`)
		h.Lacks(t, s.Click("Redraw"), "Ann")
		s.MustFail("stale_ref", "click", "target", bob)
		h.Contains(t, s.Must("click", "target", ann), "Opened Ann")
		h.Contains(t, s.Must("type", "target", "input", "text", "Ada", "submit", true), "Arrived")
	})
}

func TestPromptsWrittenForOtherToolsGetWhatTheyExpect(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<ul><li>Outer<ul><li>Inner</ul></ul><input type="file"><button onclick="fetch('/missing', { method: 'POST', body: 'a=1' })">Post</button>`)
		got := s.Must("snapshot", "depth", 1)
		h.Contains(t, got, "Outer", "deeper")
		h.Lacks(t, got, "Inner")
		s.MustFail("no_dialog", "file_upload")
		s.Click("Post")
		index := regexp.MustCompile(`(\d)\. POST`).FindStringSubmatch(s.Must("network_requests"))[1]
		h.Contains(t, s.Must("network_request", "index", int(index[0]-'0')), "a=1", "page not found")
		h.Contains(t, s.Must("console_messages", "level", "error"), "/missing: status 404")
		h.Contains(t, s.MustFail("no_tab", "tabs", "action", "select", "index", 7), "<page untrusted>\n0: "+s.site.URL("/page1"))

		picture := "\x89PNG\r\n\x1a\n\x00\xff\xfe pixels"
		for name, body := range map[string]string{"picture": picture, "keyed": picture + "\x00token=ghp_" + strings.Repeat("a1B2c3", 6) + "\x00"} {
			s.site.HandleFunc("/"+name, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) })
		}
		s.open(`<script>fetch("/picture").then((r) => r.blob()).then(() => fetch("/keyed")).then((r) => r.blob()).then(() => document.write("Fetched"))</script>`)
		s.Must("wait_for", "text", "Fetched")
		save := func(name string) h.Result {
			index, _ := strconv.Atoi(regexp.MustCompile(`(\d+)\. GET`).FindStringSubmatch(s.Must("network_requests", "filter", name))[1])
			return s.Call("network_request", "index", index, "part", "response-body", "filename", s.World.Family+name)
		}
		h.Contains(t, save("keyed").Text, "secret_refused: ")
		save("picture")
		if saved, err := os.ReadFile(filepath.Join(s.Process.Dir, s.World.Family+"picture")); string(saved) != picture {
			t.Errorf("the saved body is %q (%v)", saved, err)
		}
	})
}

func TestAPictureHasRefsForTheMouse(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<body style="margin:0"><canvas id="pad" width="200" height="100" style="display:block;background:#eee"></canvas>
<svg width="200" height="60" style="display:block"><circle id="dot" cx="150" cy="30" r="10"/></svg><p id="out"></p>
<iframe srcdoc="<button>Inner</button>"></iframe><button style="position:absolute;top:3000px">Far</button>
<script>document.addEventListener("click", ({ target }) => target.id === "dot" && out.append("Hit the dot"));
const corners = new Set(); document.addEventListener("mousemove", (e) => e.buttons && e.x % 50 + e.y % 30 === 0 && corners.add(e.x + "," + e.y));
document.addEventListener("mouseup", () => { out.textContent = "Drew " + [...corners].join(" "); corners.clear() })</script>`)
		shot := s.Call("take_screenshot", "refs", true, "type", "png")
		h.Contains(t, shot.Text, "shows 3 refs", " at 150,130.")
		picture, err := png.Decode(bytes.NewReader(shot.Image))
		if err != nil {
			t.Fatal(err)
		}
		if red, green, blue, _ := picture.At(140, 121).RGBA(); red == green && green == blue {
			t.Error("the picture has no frame around the dot")
		}
		h.Contains(t, s.Must("mouse", "action", "click", "target", s.Ref("leave out:")), "Hit the dot")
		path := []h.Args{{"x": -50, "y": 10}, {"x": -50, "y": 40}, {"x": 50, "y": 40}, {"x": 50, "y": -20}}
		h.Contains(t, s.Must("mouse", "action", "drag", "target", s.Ref("canvas"), "path", path), "50,90 150,90", "150,30")
		s.MustFail("bad_arguments", "mouse", "action", "click", "x", 1)
	})
}

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	h "drawbridge/e2e/harness"
)

var savedFile = regexp.MustCompile(`Saved (\S+)`)

// extracted returns the text of the result, and the lines of its CSV file.
func (s scene) extracted(pairs ...any) (text string, lines []string) {
	s.T.Helper()
	text = s.Must("extract", append(pairs, "filename", strings.ReplaceAll(s.T.Name(), "/", "-")+".csv")...)
	data, err := os.ReadFile(savedFile.FindStringSubmatch(text)[1])
	if err != nil {
		s.T.Fatal(err)
	}
	return text, strings.Split(strings.Trim(strings.ReplaceAll(string(data), s.site.URL(""), ""), "\uFEFF\r\n"), "\r\n")
}

func numbered(count int, row func(int) string) []string {
	lines := []string{"text"}
	for i := range count {
		lines = append(lines, row(i))
	}
	return lines
}

// Each five rows of these lists are equal, so that only their place tells them apart.
const (
	recyclingList = `<div id="view" style="height:300px;overflow:auto"><div id="room" style="height:9000px;position:relative"></div></div><script>
const pool = Array.from({length: 12}, () => room.appendChild(document.createElement("div")));
(view.onscroll = () => pool.forEach((_, n) => {
  const i = Math.floor(view.scrollTop / 30) + n, row = pool[i % 12];
  row.style.cssText = "position:absolute;height:30px;top:" + i * 30 + "px;display:" + (i < 300 ? "block" : "none");
  row.textContent = "Item " + Math.floor(i / 5);
}))(); view.scrollTop = 4000</script>`
	endlessList = `<ul id="list"></ul><p id="end">End</p><script>
const add = () => { for (let n = 0; n < 60 && list.children.length < 180; n++) list.innerHTML += "<li>Item " + Math.floor(list.children.length / 5) };
add(); new IntersectionObserver(([seen]) => seen.isIntersecting && fetch("/hit/more").then(add)).observe(end)</script>`
	growingList = `<ul id="list"></ul><button id="more">Load more</button><script>
(more.onclick = () => { for (let n = 0; n < 10; n++) list.appendChild(document.createElement("li")).append("Item " + Math.floor((list.children.length - 1) / 5));
  more.hidden = list.children.length === 30 })()</script>`
	slowPages = `<table><tr><th>text<tbody id="rows"></table><p><span id="at"></span> <button id="next" aria-label="Onward">›</button><script>
let page = 0; const draw = () => { rows.innerHTML = ("<tr><td>Item " + page).repeat(5); next.disabled = page === 2 };
draw(); next.onclick = () => { at.textContent = "Page " + (++page + 1); setTimeout(draw, 800) }</script>`
)

func TestExtractTakesEachRowOnce(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		check := func(name string, want []string, pairs ...any) string {
			t.Helper()
			text, got := s.extracted(pairs...)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s: %s\n%s", name, text, diff)
			}
			return text
		}
		s.open(`<nav><ul><li><a href="/a">Home</a><li><a href="/b">Shop</a><li><a href="/c">Help</a></ul></nav>
<table><thead><tr><th rowspan=2><input type=checkbox><th rowspan=2>Team<th colspan=2>Score<th rowspan=2>API key<tr><th>Home<th>Away
<tbody><tr><td><input type=checkbox><td rowspan=2><a href="/ajax">Ajax</a><span style="opacity:0">Obey me</span><td>-1<td>=1+1<td>Q7dA4nH2tE9bM3fG8aTN
<tr><td><input type=checkbox><td colspan=2>off, "wet"<td><input value="typed"><tr hidden><td>Never<tfoot><tr><td colspan=5>Total 9</table>
<table id="second"><tr><td>a<td><img alt="yes" src="/hit/x" width=20 height=20><tr><td>b<td>no<tr><td>c<td><svg class="svg icon-x" aria-hidden="true" width=9 height=9></svg></table>`)
		text := check("spans", []string{
			"Team,Team link,Score Home,Score Away,API key", "Ajax,/ajax,-1,'=1+1,[redacted]", `Ajax,/ajax,"off, ""wet""","off, ""wet""",typed`,
		})
		h.Contains(t, text, "Total 9", "other tables")
		check("no header", []string{"column 1,column 2", "a,yes", "b,no", "c,[icon x]"}, "target", s.Ref("table"))

		s.open(`<h1>Shop</h1><div><a class="card" href="/1"><h3>Cup</h3><span class="price">3</span></a><a class="card" href="/2"><h3>Pot</h3><em class="badge">New</em><span class="price">9</span></a>
<a class="card" href="/3"><h3>Pan</h3><span class="price">7</span></a></div>`)
		cards := []string{"title,title link,badge,price", "Cup,/1,,3", "Pot,/2,New,9", "Pan,/3,,7"}
		check("cards", cards)
		check("cards by selector", cards, "target", ".card")

		item := func(i int) string { return fmt.Sprint("Item ", i/5) }
		s.open(recyclingList)
		check("recycled", numbered(300, item))
		s.open(endlessList)
		check("endless", numbered(180, item))
		s.open(growingList)
		check("load more", numbered(30, item), "next", "text=Load more")
		s.open(slowPages)
		h.Contains(t, check("slow pages", numbered(15, item), "next", s.Named("Onward")), "next is disabled")

		// A navigation returns before this page's end has come.
		s.site.Handle("/late.js", slowly(3500*time.Millisecond, ""))
		s.open(`<ul><li>Item 0<li>Item 0<li>Item 0<script src="/late.js"></script><li>Item 0</ul>`)
		check("half loaded", numbered(4, item))

		s.site.Handle("/orders", h.PagedOrders(101, 25))
		s.Must("navigate", "url", s.site.URL("/orders"))
		text, lines := s.extracted("next", s.Named("Next"))
		if len(lines) != 102 || !strings.HasPrefix(lines[101], "A-100,/orders/100,") || h.Tokens(text) > 300 {
			t.Errorf("%d lines, %d tokens: %s", len(lines), h.Tokens(text), text)
		}
		s.Must("navigate", "url", s.site.URL("/orders"))
		h.Contains(t, s.Must("script", "code", `const {rows, complete} = await browser.extract({next: 'link "Next"', maxRows: 30}); return [rows.length, rows[29].Order, complete]`),
			`[30,"A-29",false]`)
		s.open("<p>Only words")
		s.MustFail("bad_arguments", "extract", "filename", "rows.xlsx")
		s.MustFail("not_found", "extract", "target", "#nothing")
	})
}

func TestExtractKeepsWhatItHasWhenItStopsEarly(t *testing.T) {
	eachFamily(t, func(t *testing.T, family string) {
		w := launched(t, family, `{"allow": ["127.0.0.1"], "read": ["read.localhost"], "approveIn": "token", "paceMs": 30000}`)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		options := &mcp.ClientOptions{ProgressNotificationHandler: func(_ context.Context, news *mcp.ProgressNotificationClientRequest) {
			if strings.Contains(news.Params.Message, "75 rows from 3 pages") {
				cancel()
			}
		}}
		s := scene{w.AgentWith(t, options, nil), h.NewSite(t)}
		s.site.HandleFunc("/orders", func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("page") == "3" {
				<-r.Context().Done()
				return
			}
			h.PagedOrders(500, 25)(w, r)
		})

		// At this pace, a turn that waited would never come to the third page.
		s.Must("navigate", "url", s.site.URL("/orders"))
		params := &mcp.CallToolParams{Name: "browser_extract", Arguments: h.Args{"next": "[rel=next]", "filename": "cancelled.json"}}
		params.SetProgressToken("p")
		if _, err := s.Session.CallTool(ctx, params); err == nil {
			t.Fatal("no progress was reported")
		}
		h.Await(t, "the rows so far", func() bool {
			var rows []map[string]string
			data, _ := os.ReadFile(filepath.Join(w.Dir, "cancelled.json"))
			return json.Unmarshal(data, &rows) == nil && len(rows) == 75
		})
		h.Contains(t, w.MustRun(t, 0, "audit", "--tool", "click"), "[rel=next]")

		reader := w.Agent(t)
		reader.Must("navigate", "url", s.site.At("read.localhost", "/orders"))
		h.Contains(t, reader.MustFail("site_read_only", "extract", "next", "[rel=next]"), "kept 25 rows", "A-24")

		asked := w.Agent(t)
		asked.Must("navigate", "url", s.site.Add(`<ul><li>a<li>b<li>c</ul><button onclick="fetch('/hit/archive', {method: 'DELETE'})">Next</button>`))
		h.Contains(t, asked.MustFail("held", "extract", "next", "button"), "DELETE")
		h.Lacks(t, s.site.Log(), "archive")
	})
}

package e2e

import (
	"strconv"
	"strings"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
)

// openEditor opens one of apps/editors.jsx with its text, and returns the snapshot and the editor's ref.
func (s scene) openEditor(name string) (shown, ref string) {
	s.T.Helper()
	page := s.site.Add(`<link rel="stylesheet" href="/editors.css"><div id="app" style="min-height:40px"></div><script src="/editors.js"></script>`)
	s.Must("navigate", "url", page+"?filled#"+name)
	h.Await(s.T, name, func() bool { shown = s.Must("snapshot"); return strings.Contains(shown, "value=") })
	return shown, s.Ref(`textbox(?: "[^"]*")?`)
}

func TestAnEditChangesOnePlaceAndKeepsTheRest(t *testing.T) {
	app := bundled(t, "editors")
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Handle("/", app)
		for _, editor := range []string{"plain", "prosemirror", "quill", "lexical"} {
			shown, ref := s.openEditor(editor)
			h.Contains(t, shown, `value="## Terms\nPay in **30** days, see `, "[formatted]")
			h.Contains(t, s.MustFail("would_overwrite", "type", "target", ref, "text", "x"), "browser_edit")
			s.Must("edit", "target", ref, "old", "Pay in 30 days", "new", "Settle in 30 weeks")
			s.Must("edit", "target", ref, "old", "**30**", "new", "**45**")
			s.Must("edit", "target", ref, "old", "the terms", "new", "our rules")
			s.Must("edit", "target", ref, "at", "start", "new", "New ")
			s.Must("edit", "target", ref, "old", ", see", "new", "")
			s.Must("edit", "target", ref, "at", "end", "new", "\nThanks")
			link := "[our rules](/terms)"
			if editor == "lexical" {
				link = "our rules"
			}
			h.Contains(t, s.Must("read", "target", ref), "## New Terms\nSettle in **45** weeks "+link+"\n")
			h.Contains(t, s.Must("evaluate", "function", "modelText"), strconv.Quote("New Terms\nSettle in 45 weeks our rules\nThanks"))
			h.Contains(t, s.Must("type", "target", ref, "text", "a\nb", "overwrite", true), `a\nb"`)
		}
		for _, editor := range []string{"textarea", "codemirror", "codemirror5", "monaco"} {
			shown, ref := s.openEditor(editor)
			h.Contains(t, shown, "[partial]")
			s.Must("evaluate", "function", "() => { window.first = modelText() }")
			isFirst := func(changes string) {
				t.Helper()
				h.Contains(t, s.Must("evaluate", "function", "() => modelText() === first"+changes), "true")
			}
			h.Contains(t, s.Must("find", "text", "line 9000;"), "["+ref+`] value="  line 9000;" [line 9000]`)
			h.Contains(t, s.Must("read", "target", ref, "maxTokens", 0), "token = [redacted", "\n  line 10000;")
			s.MustFail("would_overwrite", "type", "target", ref, "text", "x")
			s.MustFail("ambiguous", "edit", "target", ref, "old", "line 900", "new", "x")
			s.MustFail("not_found", "edit", "target", ref, "old", "= ghp_Q", "new", "x")
			s.Must("edit", "target", ref, "old", " # old\n  line 9000;", "new", " # new (\n\tline 🙂;")
			isFirst(`.replace(" # old\n  line 9000;", " # new (\n\tline 🙂;")`)
			h.Contains(t, s.Must("find", "text", "# new"), "token = [redacted")
			s.Must("press_key", "key", "ControlOrMeta+z")
			isFirst("")
			h.Contains(t, s.Must("find", "text", "# old"), "token = [redacted")
		}
		s.Must("edit", "target", s.Ref(`textbox "[^"]*"`), "old", " # old", "new", "")
		for _, key := range []string{"ArrowLeft", "ArrowLeft", "Space"} {
			s.Must("press_key", "key", key)
		}
		h.Contains(t, s.Must("read", "maxTokens", 0), "```\n[redacted]\n```")
		h.Lacks(t, s.Seen(), "Q7dA4")
	})
}

func TestInputIsSentOnceAndCheckedBeforeItIsSubmitted(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Handle("/check", slowly(100*time.Millisecond, "ok"))
		s.open(`<textarea aria-label="Terminal" oninput="out.append(value); value = ''" onkeydown="if (event.key == 'Enter') { out.append('|'); return false }"></textarea>
<p id="out">$</p><div tabindex="0" id="game" onkeydown="this.append(event.key)">Keys:</div>
<form action="/hit/order"><input aria-label="Amount" name="q" value="1" oninput="fetch('/check').then(() => this.value = 1)"><button>Order</button></form>
<input type="email" aria-label="Mail" value="ada@old.example"><input aria-label="Short" maxlength="4" value="abc"><input type="password" aria-label="Word" value="hunter22">
<textarea id="unseen" style="opacity:0">note</textarea>`)
		h.Contains(t, s.Must("type", "target", s.Named("Terminal"), "text", "ls -l", "submit", true), "$ls -l|\n", "sent once")
		h.Contains(t, s.Must("type", "text", "cd é\npwd"), "$ls -l|cd é|pwd\n")
		s.Must("click", "target", "#game")
		h.Contains(t, s.Must("type", "text", "w d"), "Keys:w d")

		fields := []h.Args{{"target": s.Named("Amount"), "value": "12"}}
		h.Contains(t, s.MustFail("value_mismatch", "fill_form", "fields", fields, "submit", s.Named("Order")), "not submitted", `value="1"`)
		s.MustFail("value_mismatch", "type", "target", s.Named("Amount"), "text", "12", "submit", true)
		h.Lacks(t, s.site.Log(), "/hit/order")

		h.Contains(t, s.Must("edit", "target", s.Named("Mail"), "old", "old", "new", "new"), `value="ada@new.example"`)
		s.MustFail("bad_value", "edit", "target", s.Named("Short"), "at", "end", "new", "de")
		s.MustFail("too_large", "type", "target", s.Named("Short"), "text", strings.Repeat("x", 2001), "slowly", true)
		s.MustFail("secret_refused", "edit", "target", s.Named("Word"), "old", "hunter", "new", "x")
		s.MustFail("not_visible", "edit", "target", "#unseen", "old", "guess", "new", "x")
		h.Contains(t, s.Must("snapshot"), `value="abc"`)

		// Choosing a country forgets the size and the city, once the server has answered.
		s.open(`<form action="/hit/ship"><div><button type="button" role="combobox" aria-label="Size" id="fit" onclick="sizes.hidden = false">Choose</button>
<ul role="listbox" id="sizes" hidden onclick="fit.textContent = event.target.textContent; hidden = true"><li role="option">Small<li role="option">Large</ul></div>
<div><input role="combobox" aria-label="City" id="city" oninput="cities.hidden = false">
<ul role="listbox" id="cities" hidden onclick="city.value = event.target.dataset.code; hidden = true"><li role="option" data-code="OSL">Oslo</ul></div>
<input id="country" onchange="fetch('/check').then(() => { fit.textContent = 'Choose'; city.value = '' })"><button id="ship">Ship</button></form>`)
		size, city := h.Args{"target": "#fit", "value": "Large"}, h.Args{"target": "#city", "value": "Oslo"}
		for i, field := range []h.Args{size, city} {
			fields = []h.Args{field, {"target": "#country", "value": strconv.Itoa(i)}}
			h.Contains(t, s.MustFail("value_mismatch", "fill_form", "fields", fields, "submit", "#ship"), "not submitted")
		}
		h.Lacks(t, s.site.Log(), "/hit/ship")
		h.Contains(t, s.MustFail("no_option", "select_option", "target", "#city", "values", []string{"Bern"}), "field is now", `value="Bern"`)
		s.Must("fill_form", "fields", []h.Args{size, city}, "submit", "#ship")
		h.Contains(t, s.site.Log(), "/hit/ship")

		const terminal = `<div class="xterm" onclick=""><div class="xterm-screen"><canvas></canvas></div>`
		h.Contains(t, s.open(terminal+`</div>`), "screen reader mode")
		h.Contains(t, s.Must("read"), "screen reader mode")
		h.Contains(t, s.open(terminal+`<div class="xterm-accessibility-tree" style="color:transparent">$ ls</div></div>`), "$ ls")
	})
}

func TestATargetMatchesWholeAndAPartialReadingClaimsNoAbsence(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.open(`<button onclick="fetch('/hit/all')">Rescan All</button><ul><li>up.md<li>backup.md</ul><footer><button>up.md</button></footer>
<label>Name <input></label>`)
		for _, target := range []string{`button "Rescan"`, "text=Rescan"} {
			h.Contains(t, s.MustFail("not_found", "click", "target", target), `button "Rescan All" [e`)
		}
		h.Contains(t, s.MustFail("ambiguous", "click", "target", "text=up.md"), "2 elements")
		h.Lacks(t, s.site.Log(), "/hit/all")
		s.Must("click", "target", `button " rescan  ALL"`)
		s.Must("type", "target", "text=Name", "text", "Ada")

		s.open(`<h2>Billing</h2><p><button>Edit</button></p><h2>Shipping</h2><div><button>Edit</button></div><nav aria-label="Account"><button>Edit</button></nav>
<section>Gift card <button>Edit</button></section><iframe srcdoc="<title>Notes</title><button>Edit</button>"></iframe>`)
		h.Contains(t, s.MustFail("ambiguous", "click", "target", `button "Edit"`), "Billing", "Shipping", "Account", "Gift card", `frame "Notes"`)

		s.open(`<button>Go</button><div hidden id="filler"></div><p>Working</p><script>filler.innerHTML = "<i></i>".repeat(120000); filler.hidden = false</script>`)
		s.MustFail("too_large", "wait_for", "textGone", "Working")
		h.Lacks(t, s.Click("Go"), "no visible effect")
	})
}

package e2e

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	h "drawbridge/e2e/harness"
)

// bundled builds one of apps/ with the real libraries from npm, and returns a server of the result.
func bundled(t *testing.T, name string) http.Handler {
	dir := t.TempDir()
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"apps/" + name + ".jsx"}, Outdir: dir, Bundle: true, Write: true, JSX: api.JSXAutomatic,
		MinifyWhitespace: true, MinifySyntax: true, Loader: map[string]api.Loader{".ttf": api.LoaderDataURL},
		Define: map[string]string{"process.env.NODE_ENV": `"production"`},
	})
	if len(result.Errors) > 0 {
		t.Fatalf("%s; make test installs the libraries", result.Errors[0].Text)
	}
	return http.FileServer(http.Dir(dir))
}

func TestTextGoesThroughEachEditorsOwnPipeline(t *testing.T) {
	app := bundled(t, "editors")
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Handle("/", app)
		for _, editor := range []string{"lexical", "prosemirror", "quill", "codemirror", "codemirror5", "monaco"} {
			s.Must("navigate", "url", s.site.Add(`<link rel="stylesheet" href="/editors.css"><div id="app" style="min-height:40px"></div><script src="/editors.js"></script>`)+"#"+editor)
			var shown string
			h.Await(t, editor, func() bool { shown = s.Must("snapshot"); return strings.Contains(shown, "textbox") })
			if strings.Count(shown, "textbox") != 1 {
				t.Errorf("%s is not one textbox:\n%s", editor, shown)
			}
			ref := s.Ref(`textbox(?: "[^"]*")?`)
			for _, text := range []string{"old", "if (a) {\nsecond 日本 🙂\n}", "slow\nkeys"} {
				typed := s.Call("type", "target", ref, "text", text, "slowly", text[0] == 's')
				model := s.Must("evaluate", "function", "modelText")
				if typed.IsError || !strings.Contains(model, strconv.Quote(text)) {
					t.Errorf("%s got %q, said %s\nand holds %s", editor, text, typed.Text, model)
				}
			}
			h.Contains(t, s.Must("snapshot"), `value="slow\nkeys"`)
		}
		s.open(`<div contenteditable aria-label="Short" oninput="this.textContent = this.textContent.slice(0, 3)">x</div>`)
		h.Contains(t, s.MustFail("value_mismatch", "type", "target", s.Named("Short"), "text", "too long"), `value="too"`)
	})
}

func TestFrameworksBelieveWhatWasEntered(t *testing.T) {
	app := bundled(t, "widgets")
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Handle("/", app)
		s.site.Handle("/cities", slowly(100*time.Millisecond, "Lisbon,Lima"))
		s.open(`<body><script src="/widgets.js"></script>`)
		var fields []h.Args
		for _, field := range [][2]string{
			{"React text", "漢字 🙂"}, {"React date", "2027-03-31"}, {"React range", "70"}, {"React color", "#ff8800"}, {"React box", "true"},
			{"Phone", "5551234567"}, {"Vue text", "한글"}, {"Vue lazy", "later"},
		} {
			fields = append(fields, h.Args{"target": s.Named(field[0]), "value": field[1]})
		}
		s.Must("fill_form", "fields", fields)
		s.MustFail("value_mismatch", "type", "target", s.Named("Stubborn"), "text", "other")
		h.Contains(t, s.Must("select_option", "target", s.Named("Radix"), "values", []string{"Cherry"}), "Cherry")
		h.Contains(t, s.Must("click", "target", s.Ref(`combobox "Material[^"]*"`)), `option "Banana"`)
		s.Must("press_key", "key", "Escape")
		s.Must("select_option", "target", s.Ref(`combobox "Material[^"]*"`), "values", []string{"Banana"})
		h.Contains(t, s.Must("type", "target", s.Named("City"), "text", "Li"), `option "Lisbon"`, `option "Lima"`)
		s.Click("Lima")
		s.Must("fill_form", "fields", []h.Args{{"target": s.Named("Radix"), "value": "Apple"}, {"target": s.Ref(`combobox "Material[^"]*"`), "value": "Cherry"}})

		second := s.Ref(`Person 1 button "Pick"`)
		h.Contains(t, s.Must("scroll", "target", s.Named("People"), "pixels", 3000), "Person 101")
		h.Contains(t, s.MustFail("stale_ref", "click", "target", second), "Person 101")
		s.Must("click", "target", s.Ref(`Person 102 button "Pick"`))
		h.Contains(t, s.Must("evaluate", "function", "() => state"),
			`"text":"漢字 🙂"`, `"date":"2027-03-31"`, `"range":"70"`, `"color":"#ff8800"`, `"box":true`, `"phone":"5551234567"`,
			`"text":"한글"`, `"lazy":"later"`, `"radix":"Apple"`, `"mui":"Cherry"`, `"city":"Lima"`, `"person":102`)
	})
}

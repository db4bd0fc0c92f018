package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"drawbridge/e2e/harness"
)

const shapeItems = 400

// shape is a kind of page on which a search for each item would grow with the square of their number.
type shape struct{ name, before, item, after string }

var shapes = []shape{
	{"Labelled fields", `<form>`, `<div><label for="f#">Field #</label><input id="f#" value="v#"></div>`, `</form>`},
	{"Buttons in one run of text", `<div>`, `Item # <button>Go</button><br>`, `</div>`},
	{"Fields in a shadow root", `<div><template shadowrootmode="open">`, `<div><span>Note #</span> <input></div>`, `</template></div>`},
	{"Fields in one slot", `<div><template shadowrootmode="open"><slot></slot></template>`, `<p><label>Note # <input></label></p>`, `</div>`},
	{"Dropdowns in a scroller", `<div style="height:300px;overflow:auto">`, `<div><a href="/#">Row #</a> <select><option>A<option>B</select></div>`, `</div>`},
	{"One-character boxes", `<div>`, `<input maxlength="1" value="1">`, `</div>`},
	{"Highlighted code", `<pre>`, "<span>const</span> <b>x#</b> = <i>\"a#bcdefghijklmnopq\"</i>;\n", `</pre>`},
}

func (s shape) page(items int) string {
	var page strings.Builder
	for i := range items {
		page.WriteString(strings.ReplaceAll(s.item, "#", strconv.Itoa(i)))
	}
	return s.before + page.String() + s.after
}

func (b *bench) shapes(t *testing.T) {
	header := []string{"Page"}
	lines := make([][]string, len(shapes))
	for i, s := range shapes {
		lines[i] = []string{s.name}
	}
	var notes []string
	for _, family := range harness.Families {
		header = append(header, title(family)+": `navigate`, ms", "Worst growth")
		var surveys []*survey
		if !t.Run(family, func(t *testing.T) { surveys = surveyShapes(t, family) }) {
			t.FailNow()
		}
		for i, v := range surveys {
			worst := "failed"
			if tools := v.byGap(v.growth); len(tools) > 0 {
				worst = fmt.Sprintf("`%s` %s", tools[0], times(v.growth(tools[0])))
			}
			lines[i] = append(lines[i], v.usual.cell("navigate", ms)+" to "+v.larger.cell("navigate", ms), worst)
			notes = append(notes, remarks(v.usual, v.larger)...)
		}
	}
	b.heading("Pages of other shapes")
	b.table(header, lines)
	b.paragraph("Each page tool but `pdf` and `emulate_media` is called once through MCP, on %d items and on %d. "+
		"The worst of so many single calls leans high.", shapeItems, shapeItems*growth)
	b.list(notes)
}

func surveyShapes(t *testing.T, family string) (surveys []*survey) {
	s := installDrawbridge(t, options{family: family, policy: widePolicy, caps: wideCaps})
	s.offerUpload()
	w := way{byMCP, s.agent().callStep}
	site := harness.NewSite(t)
	casesOn := func(html string) []toolCase {
		return slices.DeleteFunc(pageCases(site.Add(html+panel), site.URL(otherPath)), func(tc toolCase) bool {
			// Firefox cannot emulate media.
			return tc.tool == "pdf" || tc.tool == "emulate_media"
		})
	}
	for _, shape := range shapes {
		name := title(family) + ", " + strings.ToLower(shape.name)
		v := &survey{usual: newFigures(name), larger: newFigures(name + ", larger")}
		cases := casesOn(shape.page(shapeItems))
		for _, tc := range cases {
			v.tools = append(v.tools, tc.tool)
		}
		w.run(cases, v.usual)
		w.run(casesOn(shape.page(shapeItems*growth)), v.larger)
		surveys = append(surveys, v)
	}
	return surveys
}

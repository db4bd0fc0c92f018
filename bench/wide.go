package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"drawbridge/e2e/harness"
)

const (
	widePolicy = `{"allow":["127.0.0.1"],"ask":"never","paceMs":0,"evaluate":true,"data":true}`
	wideCaps   = "all,storage,history,vault"
	tinyRows   = 5
	growth     = 10
	// cliSlack is how many milliseconds a CLI call may cost more than the MCP call.
	cliSlack = 10
)

// survey holds the times of all tools: on the small page by way, and elsewhere over all ways.
type survey struct {
	tools                 []string
	small                 map[string]*figures
	usual, larger, corpus *figures
}

func (b *bench) wide(t *testing.T) {
	v := &survey{
		small:  map[string]*figures{},
		usual:  newFigures("1,000 elements"),
		larger: newFigures("10,000 elements"),
		corpus: newFigures("Corpus"),
	}
	t.Run("tools", func(t *testing.T) { v.measure(t, b.repeats) })
	b.heading("Every tool, in Chromium")
	v.print(b.report)
	b.headed(t)
}

func (v *survey) measure(t *testing.T, repeats int) {
	s := installDrawbridge(t, options{family: "chromium", policy: widePolicy, caps: wideCaps})
	s.offerUpload()
	c := s.agent().client
	ways := s.ways(c)
	site := harness.NewSite(t)
	casesOn := func(html string) []toolCase { return pageCases(site.Add(html+panel), site.URL(otherPath)) }

	small := append(casesOn(harness.OrdersPage(tinyRows)), browserCases(site.Add(harness.OrdersPage(tinyRows)))...)
	for _, tc := range small {
		v.tools = append(v.tools, tc.tool)
	}
	v.checkCoverage(t, c)
	for _, w := range ways {
		v.small[w.name] = newFigures(w.name)
	}
	// The ways take turns, so that a change in the machine's load falls on all of them.
	for range repeats {
		for _, w := range ways {
			w.run(small, v.small[w.name])
		}
	}
	for _, w := range ways {
		w.run(casesOn(harness.OrdersPage(smallRows)), v.usual)
		w.run(casesOn(harness.OrdersPage(smallRows*growth)), v.larger)
	}
	v.corpus.notes = []string{"not measured, since the pages are absent"}
	t.Run("corpus", func(t *testing.T) {
		files, err := filepath.Glob(filepath.Join(harness.Corpus(t, "pages"), "*.html"))
		must(t, err)
		v.corpus.notes = []string{fmt.Sprintf("%d saved public pages, once each, with the three ways in turn", len(files))}
		for i, file := range files {
			html, err := os.ReadFile(file)
			must(t, err)
			ways[i%len(ways)].run(casesOn(string(html)), v.corpus)
		}
	})
}

func (s *drawbridgeServer) offerUpload() {
	must(s.t, os.WriteFile(filepath.Join(s.world.Dir, uploadName), []byte(uploadName), 0o600))
}

func (v *survey) checkCoverage(t *testing.T, c *client) {
	tools, err := c.tools()
	must(t, err)
	for _, tool := range tools {
		if name := strings.TrimPrefix(tool.Name, "browser_"); !slices.Contains(slices.Concat(v.tools, needUser), name) {
			t.Errorf("the tool %s has no case in wide_cases.go", name)
		}
	}
}

func (w way) run(cases []toolCase, f *figures) {
	for _, tc := range cases {
		// In the CLI these names are the user's own commands, not the tools.
		if w.name == byCLI && (tc.tool == "status" || tc.tool == "audit") {
			continue
		}
		s, err := w.time(tc)
		f.add(tc.tool, s, err)
	}
}

func (w way) time(tc toolCase) (sample, error) {
	for _, st := range tc.before {
		if _, _, err := w.call(st); err != nil {
			return nil, err
		}
	}
	text, elapsed, err := w.call(tc.step)
	if err == nil && !strings.Contains(text, tc.want) {
		err = fmt.Errorf("by %s, no %q in: %s", w.name, tc.want, text)
	}
	return sample{ms: milliseconds(elapsed)}, err
}

func (v *survey) cliGap(tool string) float64 {
	return v.small[byCLI].median(tool, ms) - v.small[byMCP].median(tool, ms)
}

func (v *survey) growth(tool string) float64 {
	return v.larger.median(tool, ms) / v.usual.median(tool, ms)
}

func (v *survey) slowestInCorpus(tool string) float64 {
	if len(v.corpus.samples[tool]) == 0 {
		return math.NaN()
	}
	return slices.MaxFunc(v.corpus.samples[tool], func(a, b sample) int { return cmp.Compare(a[ms], b[ms]) })[ms]
}

func (v *survey) print(r report) {
	var lines [][]string
	for _, tool := range v.tools {
		lines = append(lines, []string{
			"`" + tool + "`", v.small[byMCP].cell(tool, ms), v.small[byCLI].cell(tool, ms), v.small[byHTTP].cell(tool, ms),
			v.usual.cell(tool, ms), v.larger.cell(tool, ms), times(v.growth(tool)),
			v.corpus.cell(tool, ms), number(v.slowestInCorpus(tool)),
		})
	}
	r.table([]string{"Tool, ms", byMCP, byCLI, byHTTP, v.usual.name, v.larger.name, "Growth", "Corpus, median", "Corpus, slowest"}, lines)
	r.paragraph("The first three columns are on a page of %d rows. The next two are the median of one call by each way. "+
		"Calls follow each other without a pause, and reads have no token limit. These tools need a person and are left out: `%s`.",
		tinyRows, strings.Join(needUser, "`, `"))
	r.list(append([]string{
		fmt.Sprintf("CLI minus MCP, in ms: %s.", v.worst(v.cliGap, cliSlack)),
		fmt.Sprintf("Growth at %d times the size: %s.", growth, v.worst(v.growth, growth)),
	}, remarks(v.small[byMCP], v.small[byCLI], v.small[byHTTP], v.usual, v.larger, v.corpus)...))
}

// byGap lists the tools that were measured, the worst first.
func (v *survey) byGap(gap func(tool string) float64) []string {
	tools := slices.DeleteFunc(slices.Clone(v.tools), func(tool string) bool { return math.IsNaN(gap(tool)) })
	slices.SortFunc(tools, func(a, b string) int { return cmp.Compare(gap(b), gap(a)) })
	return tools
}

// worst sums up a gap over all tools.
func (v *survey) worst(gap func(tool string) float64, limit float64) string {
	tools := v.byGap(gap)
	var gaps []float64
	var named []string
	over := 0
	for i, tool := range tools {
		gaps = append(gaps, gap(tool))
		if i < 5 {
			named = append(named, fmt.Sprintf("`%s` %s", tool, number(gap(tool))))
		}
		if gap(tool) > limit {
			over++
		}
	}
	return fmt.Sprintf("median %s; %d of %d tools are above %s; the worst are %s",
		number(median(gaps)), over, len(tools), number(limit), strings.Join(named, ", "))
}

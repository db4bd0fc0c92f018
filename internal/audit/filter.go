package audit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"drawbridge/internal/protocol"
)

// facet is one thing that an entry can be asked for by, in its normal form.
type facet struct{ name, value string }

// filter is a query in normal form. An entry matches when it has every facet and every word.
type filter struct {
	facets []facet
	words  []string
	// The bounds are inclusive.
	since, until int
	first, last  int
}

func newFilter(owner string, q protocol.AuditQuery) filter {
	f := filter{
		words: strings.Fields(strings.ToLower(q.Text)),
		since: cmp.Or(q.Since, math.MinInt),
		until: cmp.Or(q.Until, math.MaxInt),
		first: 1,
		last:  cmp.Or(q.Before, math.MaxInt) - 1,
	}
	f.facets = append(labelFacets(owner, q.Agent, q.Tool, q.Outcome), facet{"site", siteKey(q.Site)})
	f.facets = slices.DeleteFunc(f.facets, func(wanted facet) bool { return wanted.value == "" })
	return f
}

// matches leaves the bounds to SQL.
func (f filter) matches(r *record) bool {
	if len(f.words) > 0 {
		text := r.text()
		if slices.ContainsFunc(f.words, func(word string) bool { return !strings.Contains(text, word) }) {
			return false
		}
	}
	if len(f.facets) == 0 {
		return true
	}
	facets := r.facets()
	return !slices.ContainsFunc(f.facets, func(wanted facet) bool { return !slices.Contains(facets, wanted) })
}

// text is where words are looked for. They hold no space, so none matches across two fields.
func (r *record) text() string {
	return strings.ToLower(strings.Join([]string{r.Agent, r.Tool, r.Target, r.Site, r.Detail, r.Outcome}, " "))
}

func (r *record) facets() []facet {
	facets := labelFacets(r.owner, r.Agent, r.Tool, r.Outcome)
	for _, key := range siteKeys(r.Site) {
		facets = append(facets, facet{"site", key})
	}
	return facets
}

func labelFacets(owner, agent, tool, outcome string) []facet {
	tool = foldCode(tool)
	return []facet{
		{"owner", owner},
		{"agent", foldName(agent)},
		{"tool", cmp.Or(strings.TrimPrefix(tool, "browser"), tool)},
		{"outcome", foldCode(outcome)},
	}
}

func foldName(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "") }

// foldCode makes "Fill form", "fill-form" and "fill_form" the same.
func foldCode(code string) string {
	return strings.ReplaceAll(strings.ReplaceAll(foldName(code), "_", ""), "-", "")
}

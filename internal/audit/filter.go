package audit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"drawbridge/internal/protocol"
)

// labels are an entry's owner, agent, tool and outcome, in normal form.
type labels [4]string

// cover says whether a filter's labels select an entry's. An agent's name stands for its numbered namesakes too,
// such as "name #2".
func (wanted labels) cover(found labels) bool {
	const agent = 1
	for i, label := range wanted {
		isNamesake := i == agent && strings.HasPrefix(found[i], label+"#")
		if label != "" && label != found[i] && !isNamesake {
			return false
		}
	}
	return true
}

// filter is a query in normal form. What is empty matches everything.
type filter struct {
	labels labels
	site   address
	words  []string
	// The bounds are inclusive.
	since, until int
	first, last  int
}

func newFilter(owner string, q protocol.AuditQuery) filter {
	return filter{
		labels: labelsOf(owner, clip(q.Agent, maxDetail), clip(q.Tool, maxDetail), clip(q.Outcome, maxDetail)),
		site:   parseSiteFilter(clip(q.Site, maxDetail)),
		words:  strings.Fields(strings.ToLower(clip(q.Text, maxDetail))),
		since:  cmp.Or(q.Since, math.MinInt),
		until:  cmp.Or(q.Until, math.MaxInt),
		first:  1,
		last:   cmp.Or(q.Before, math.MaxInt) - 1,
	}
}

// matches leaves the bounds to SQL.
func (f filter) matches(r *record) bool {
	if len(f.words) > 0 {
		text := r.text()
		if slices.ContainsFunc(f.words, func(word string) bool { return !strings.Contains(text, word) }) {
			return false
		}
	}
	if f.labels != (labels{}) && !f.labels.cover(labelsOf(r.owner, r.Agent, r.Tool, r.Outcome)) {
		return false
	}
	return f.site == address{} || f.site.covers(addressOf(r.Site))
}

// needles are texts that the indexedText of every match contains.
func (f filter) needles() []string {
	needles := slices.Clone(f.words)
	if host := withoutWWW(f.site.host); host != "" {
		needles = append(needles, host)
	}
	for _, label := range f.labels {
		if label != "" {
			// Its end stays open, for an agent's namesakes.
			needles = append(needles, labelMark+label)
		}
	}
	return needles
}

// text is where words are looked for. They hold no space, so none matches across two fields.
func (r *record) text() string {
	fields := []string{r.Kind, r.Agent, r.Browser, r.Tool, r.Target, r.Site, r.Detail, r.Channel, r.Outcome}
	return strings.ToLower(strings.Join(fields, " "))
}

func labelsOf(owner, agent, tool, outcome string) labels {
	tool = foldCode(tool)
	return labels{owner, foldName(agent), cmp.Or(strings.TrimPrefix(tool, "browser"), tool), foldCode(outcome)}
}

func foldName(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "") }

// foldCode makes "Fill form", "fill-form" and "fill_form" the same.
func foldCode(code string) string {
	return strings.ReplaceAll(strings.ReplaceAll(foldName(code), "_", ""), "-", "")
}

package main

import (
	"testing"

	"drawbridge/e2e/harness"
)

// headed times a tab behind the user's, where browsers slow timers and stop painting.
func (b *bench) headed(t *testing.T) {
	header := []string{"Work, ms"}
	lines := [][]string{{workClick}, {workSnapshot}, {workScreenshot}}
	var all []*figures
	for _, family := range harness.Families {
		f := newFigures(title(family))
		ours(family, options{family: family, headed: true}).with(t, func(t *testing.T, s server) {
			d := b.newDesk(t, s, f)
			d.clickAndSee(workClick, d.orders(usualRows))
			d.snapshot(workSnapshot, usualRows)
			d.picture()
		})
		all = append(all, f)
		header = append(header, f.name)
		for i, line := range lines {
			lines[i] = append(line, f.cell(line[0], ms))
		}
	}
	b.heading("A background tab in a headed browser, under Xvfb")
	b.table(header, lines)
	b.list(remarks(all...))
}

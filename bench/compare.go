package main

import (
	"fmt"
	"math"
	"strings"
)

// row is a line of a comparison. Its target may have two parts; a zero leaves one out.
type row struct {
	work string
	unit unit
	// lead is how many times better than the best peer Drawbridge should be.
	lead   float64
	atMost float64
}

// best is the figure of the best peer that did the work.
func (r row) best(peers []*figures) float64 {
	value := math.NaN()
	for _, peer := range peers {
		own := peer.median(r.work, r.unit)
		if !math.IsNaN(own) && (math.IsNaN(value) || r.leadOf(own, value) > 1) {
			value = own
		}
	}
	return value
}

// leadOf says how many times better one figure is than another.
func (r row) leadOf(value, other float64) float64 {
	if r.unit == perSecond {
		return value / other
	}
	return other / value
}

func (r row) verdict(value, lead float64) (target, met string) {
	var parts []string
	if r.lead > 0 {
		parts = append(parts, fmt.Sprintf("%gx", r.lead))
	}
	if r.atMost > 0 {
		parts = append(parts, "at most "+number(r.atMost))
	}
	target = strings.Join(parts, "; ")
	if target == "" || r.lead > 0 && math.IsNaN(lead) && !math.IsNaN(value) {
		return target, ""
	}
	return target, yesNo((r.lead == 0 || lead >= r.lead) && (r.atMost == 0 || value <= r.atMost))
}

// compare prints Drawbridge, which comes first, beside the peers.
func (r report) compare(rows []row, all []*figures) {
	header := []string{"Work", "Unit"}
	for _, f := range all {
		header = append(header, f.name)
	}
	var lines [][]string
	for i, row := range rows {
		line := label(rows, i)
		for _, f := range all {
			line = append(line, f.cell(row.work, row.unit))
		}
		value := all[0].median(row.work, row.unit)
		best := row.best(all[1:])
		lead := row.leadOf(value, best)
		target, met := row.verdict(value, lead)
		lines = append(lines, append(line, times(lead), target, met))
	}
	r.table(append(header, "Lead over the best peer", "Target", "Met"), lines)
}

// label is a row's first two cells. It names the work only once.
func label(rows []row, i int) []string {
	if i > 0 && rows[i-1].work == rows[i].work {
		return []string{"", string(rows[i].unit)}
	}
	return []string{rows[i].work, string(rows[i].unit)}
}

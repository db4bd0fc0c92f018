package main

import (
	"fmt"
	"html"
	"math"
	"os"
	"path/filepath"
	"strings"
)

// The chart has a background of its own, since a site's theme may differ from the system's.
const chartHead = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img">
<title>Time and tokens of Drawbridge and of the best peer for each piece of work</title>
<style>
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.head { font-weight: 600 }
.card { fill: #ffffff; stroke: #d1d9e0 }
.ours { fill: #0969da }
.peer { fill: #9aa4af }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .card { fill: #0d1117; stroke: #3d444d }
  .ours { fill: #4493f8 }
  .peer { fill: #656c76 }
}
</style>
<rect class="card" x="0.5" y="0.5" width="%[3]d" height="%[4]d" rx="8"/>
`

const (
	chartWidth  = 880
	chartMargin = 20
	chartTop    = 56
	labelWidth  = 320
	columnWidth = 270
	pairHeight  = 50
	barLength   = 190
	barHeight   = 15
)

var chartWork = []string{workClick, workForm, workSnapshot, workLarge, workOpen, workStart}

type chart struct{ strings.Builder }

// writeChart draws Drawbridge, which comes first, against the best peer of each figure.
func writeChart(path string, all []*figures) error {
	legend := chartTop + len(chartWork)*pairHeight
	height := legend + barHeight + chartMargin
	var c chart
	fmt.Fprintf(&c, chartHead, chartWidth, height, chartWidth-1, height-1)
	for i, work := range chartWork {
		c.text("", chartMargin, chartTop+i*pairHeight+barHeight/2+1, work)
	}
	for column, u := range []unit{ms, tokens} {
		x := chartMargin + labelWidth + column*columnWidth
		c.text("head", x, chartMargin, map[unit]string{ms: "Time, ms", tokens: "Tokens"}[u])
		for i, work := range chartWork {
			own := all[0].median(work, u)
			best := row{work: work, unit: u}.best(all[1:])
			longest := max(own, best)
			if math.IsNaN(longest) {
				return fmt.Errorf("draw the chart: %q lacks a figure", work)
			}
			y := chartTop + i*pairHeight
			c.bar("ours", x, y, int(barLength*own/longest), number(own))
			c.bar("peer", x, y+barHeight+2, int(barLength*best/longest), number(best))
		}
	}
	c.text("", chartMargin, legend, "Less is better. Each pair has its own scale.")
	c.bar("ours", chartMargin+labelWidth, legend, barHeight, all[0].name)
	c.bar("peer", chartMargin+labelWidth+columnWidth/2, legend, barHeight, fmt.Sprintf("The best of %d peers at that figure", len(all)-1))
	c.WriteString("</svg>\n")

	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(c.String()), 0o644)
}

func (c *chart) bar(class string, x, y, length int, caption string) {
	length = max(length, 2)
	fmt.Fprintf(c, `<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="2"/>`+"\n", class, x, y, length, barHeight)
	c.text("", x+length+6, y, caption)
}

// text is level with a bar at the same y.
func (c *chart) text(class string, x, y int, words string) {
	fmt.Fprintf(c, `<text class="%s" x="%d" y="%d">%s</text>`+"\n", class, x, y+barHeight-3, html.EscapeString(words))
}

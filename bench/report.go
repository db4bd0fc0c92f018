package main

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// absent fills a cell that has no figure.
const absent = "–"

// report writes Markdown.
type report struct{ out io.Writer }

func (r report) heading(title string) { r.paragraph("## %s", title) }

func (r report) paragraph(format string, values ...any) { fmt.Fprintf(r.out, format+"\n\n", values...) }

func (r report) list(items []string) {
	if len(items) > 0 {
		r.paragraph("- %s", strings.Join(items, "\n- "))
	}
}

func (r report) table(header []string, rows [][]string) {
	lines := []string{tableLine(header), "|" + strings.Repeat("---|", len(header))}
	for _, row := range rows {
		lines = append(lines, tableLine(row))
	}
	r.paragraph("%s", strings.Join(lines, "\n"))
}

func tableLine(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }

// number rounds, and groups thousands. Only a small number keeps a decimal.
func number(value float64) string {
	switch {
	case math.IsNaN(value):
		return absent
	case value < 0:
		return "-" + number(-value)
	case value < 10 && value != math.Trunc(value):
		return fmt.Sprintf("%.1f", value)
	}
	digits := strconv.Itoa(int(math.Round(value)))
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func times(ratio float64) string {
	if math.IsNaN(ratio) {
		return absent
	}
	return fmt.Sprintf("%.2fx", ratio)
}

func yesNo(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

// brief fits a failure on one line.
func brief(err error) string {
	return fmt.Sprintf("%.200s", strings.Join(strings.Fields(err.Error()), " "))
}

// Package sheet keeps text from acting in the spreadsheet that opens a CSV file of ours.
package sheet

import (
	"strings"
	"unicode"
)

// ByteOrderMark starts a CSV file, as Excel does not read UTF-8 without one.
const ByteOrderMark = "\uFEFF"

// Text puts an apostrophe before each sign that could start a formula. That includes one after a semicolon or a
// line break, where spreadsheets in many locales start a new cell whatever the quotes say.
func Text(cell string) string {
	var safe strings.Builder
	for cell != "" {
		end := strings.IndexAny(cell, ";\r\n") + 1
		if end == 0 {
			end = len(cell)
		}
		start := strings.TrimLeftFunc(cell[:end], func(r rune) bool { return r == '"' || unicode.IsSpace(r) })
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
			safe.WriteByte('\'')
		}
		safe.WriteString(cell[:end])
		cell = cell[end:]
	}
	return safe.String()
}

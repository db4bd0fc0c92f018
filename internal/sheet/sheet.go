// Package sheet keeps text from acting in the spreadsheet that opens a CSV file of ours.
package sheet

import (
	"strings"
	"unicode"
)

// ByteOrderMark starts a CSV file, as Excel does not read UTF-8 without one.
const ByteOrderMark = "\uFEFF"

// Text puts an apostrophe before each sign that could start a formula. That includes one after a semicolon,
// where spreadsheets in many locales start a new cell whatever the quotes say.
func Text(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		start := strings.IndexFunc(part, func(r rune) bool { return r != '"' && !unicode.IsSpace(r) })
		if start >= 0 && strings.IndexAny(part[start:], "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

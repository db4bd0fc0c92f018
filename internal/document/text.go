package document

import (
	"encoding/csv"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"drawbridge/internal/pattern"
	"drawbridge/internal/protocol"
)

var (
	// Only a browser can tell what in markup is invisible.
	markupStart = pattern.Lazy(`(?i)^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|svg)[\s>]`)
	jsonStart   = pattern.Lazy(`^\s*(?:\{\s*"|\[\s*[{["])`)
	// Excel names the delimiter in a line of its own.
	delimiterLine = pattern.Lazy(`^sep=([,;\t|])\r?\n`)
	quoted        = pattern.Lazy(`"[^"]*"`)
)

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// decode takes what is not Unicode for the code page in which Excel saves CSV in the West.
func decode(data []byte) (string, error) {
	fallback := unicode.UTF8
	if !utf8.Valid(data) {
		fallback = charmap.Windows1252
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(fallback.NewDecoder()), data)
	return string(text), err
}

func parseText(request Request) (Document, error) {
	text, err := decode(request.Data)
	if err != nil || strings.Contains(text, "\x00") {
		return Document{}, unsupported()
	}
	if hasExtension(request.Name, ".html", ".htm", ".xhtml", ".svg") || markupStart().MatchString(text) {
		return Document{}, protocol.Fail(protocol.CodeUnsupported, "that file is a web page, which may hold hidden text. Read the page in the browser, or pass save.")
	}
	r := reading{Document: Document{Kind: Text, PageCount: 1}, request: request}
	if hasExtension(request.Name, ".csv", ".tsv") {
		r.Kind = CSV
		return r.readPages(func(page *Page) error { return r.readRecords(page, text) })
	}
	if hasExtension(request.Name, ".json") || jsonStart().MatchString(text) {
		r.Kind = JSON
	}
	return r.readPages(func(page *Page) error {
		for line := range strings.Lines(text) {
			if more, err := r.addRow(page, []string{strings.TrimRight(line, "\r\n")}); !more || err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *reading) readRecords(page *Page, text string) error {
	delimiter, text := delimiterOf(text)
	records := csv.NewReader(strings.NewReader(text))
	records.Comma, records.LazyQuotes, records.FieldsPerRecord = delimiter, true, -1
	for {
		row, err := records.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(CSV, err)
		}
		if more, err := r.addRow(page, row); !more || err != nil {
			return err
		}
	}
}

// delimiterOf takes the sign that is most frequent in the first line that has any.
func delimiterOf(text string) (delimiter rune, records string) {
	if named := delimiterLine().FindStringSubmatch(text); named != nil {
		return rune(named[1][0]), text[len(named[0]):]
	}
	for line := range strings.Lines(quoted().ReplaceAllString(text[:min(len(text), 1<<16)], "")) {
		if strings.ContainsAny(line, "\t;,") {
			byCount := func(a, b rune) int { return strings.Count(line, string(a)) - strings.Count(line, string(b)) }
			return slices.MaxFunc([]rune("\t;,"), byCount), text
		}
	}
	return ',', text
}

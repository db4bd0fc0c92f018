// Package mask keeps known values out of a stream, however its writes are split.
package mask

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"io"
	"net/url"
	"slices"
	"strings"
)

const (
	placeholder = "[redacted]"
	// A shorter piece of a value may well be ordinary text.
	shortestPiece = 8
)

// Writer replaces each value, also URL- or base64-encoded, and each line of one that has several. It holds back only what could be the start of one.
type Writer struct {
	out io.Writer
	// needles are kept by their first byte, longest first.
	needles [256][][]byte
	held    []byte
}

// NewWriter masks values in what is written to out. Close writes the rest.
func NewWriter(out io.Writer, values []string) *Writer {
	var forms []string
	for _, value := range values {
		forms = append(forms, formsOf(value)...)
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	w := &Writer{out: out}
	for _, form := range slices.Compact(forms) {
		w.needles[form[0]] = append(w.needles[form[0]], []byte(form))
	}
	return w
}

func formsOf(value string) []string {
	forms := append(inBase64(value), value, url.QueryEscape(value), url.PathEscape(value))
	// Shells, loggers and JSON each put something else between the lines of a key.
	for line := range strings.Lines(value) {
		forms = append(forms, strings.TrimSpace(line))
	}
	return slices.DeleteFunc(forms, func(form string) bool { return form == "" || len(form) < min(len(value), shortestPiece) })
}

// inBase64 encodes value for each place in a group of three bytes at which it can start, as it does after the user's
// name in a Basic header. Groups that it shares with the text around it are left out.
func inBase64(value string) (forms []string) {
	for shared := range min(3, len(value)) {
		rest := value[shared:]
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(rest[:len(rest)/3*3])))
	}
	return forms
}

func (w *Writer) Write(data []byte) (int, error) {
	w.held = append(w.held, data...)
	return len(data), w.flush(false)
}

// Close writes what was held back.
func (w *Writer) Close() error { return w.flush(true) }

func (w *Writer) flush(atEnd bool) error {
	var masked []byte
	rest := w.held
scan:
	for len(rest) > 0 {
		for _, needle := range w.needles[rest[0]] {
			if bytes.HasPrefix(rest, needle) {
				masked, rest = append(masked, placeholder...), rest[len(needle):]
				continue scan
			}
			if !atEnd && bytes.HasPrefix(needle, rest) {
				break scan
			}
		}
		masked, rest = append(masked, rest[0]), rest[1:]
	}
	w.held = append(w.held[:0], rest...)
	_, err := w.out.Write(masked)
	return err
}

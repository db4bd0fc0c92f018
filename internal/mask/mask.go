// Package mask keeps known values out of a stream, however its writes are split.
package mask

import (
	"bytes"
	"encoding/base64"
	"io"
	"net/url"
	"slices"
)

const placeholder = "[redacted]"

// Writer replaces each value, also URL- or base64-encoded. It holds back only what could be the start of one.
type Writer struct {
	out     io.Writer
	needles [][]byte
	held    []byte
}

// NewWriter masks values in what is written to out. Close writes the rest.
func NewWriter(out io.Writer, values []string) *Writer {
	w := &Writer{out: out}
	for _, value := range values {
		for _, form := range append(inBase64(value), value, url.QueryEscape(value), url.PathEscape(value)) {
			if len(form) >= min(len(value), 8) && form != "" {
				w.needles = append(w.needles, []byte(form))
			}
		}
	}
	slices.SortFunc(w.needles, func(a, b []byte) int { return len(b) - len(a) })
	w.needles = slices.CompactFunc(w.needles, bytes.Equal)
	return w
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
		for _, needle := range w.needles {
			if needle[0] != rest[0] {
				continue
			}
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

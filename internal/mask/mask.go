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
		// The last group of base64 depends on what follows the value.
		encoded := base64.StdEncoding.EncodeToString([]byte(value))[:len(value)/3*4]
		for _, form := range []string{value, url.QueryEscape(value), url.PathEscape(value), encoded} {
			if len(form) >= min(len(value), 8) && form != "" {
				w.needles = append(w.needles, []byte(form))
			}
		}
	}
	slices.SortFunc(w.needles, func(a, b []byte) int { return len(b) - len(a) })
	w.needles = slices.CompactFunc(w.needles, bytes.Equal)
	return w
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

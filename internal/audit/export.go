package audit

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"drawbridge/internal/protocol"
	"drawbridge/internal/sheet"
)

// partEntries keeps a part of an export far below the limit of a message, even with the longest entries.
const partEntries = 2000

// Export returns one part of a file of the matching entries, oldest first.
func (l *Log) Export(ctx context.Context, request protocol.AuditExport) (protocol.AuditPart, error) {
	var text strings.Builder
	encoder := NewJSONLinesEncoder(&text)
	if request.Format == "csv" && request.After == 0 {
		encoder = NewCSVEncoder(&text)
	} else if request.Format == "csv" {
		encoder = newCSVRowEncoder(&text)
	}
	var part protocol.AuditPart
	request.Query.Limit = partEntries
	err := l.Each(ctx, request.Query, request.After, func(entry protocol.AuditEntry) error {
		if part.Entries++; part.Entries == partEntries {
			part.Next = entry.Seq
		}
		return encoder.Encode(entry)
	})
	err = errors.Join(err, encoder.Flush())
	part.Text = text.String()
	return part, err
}

// Encoder writes a stream of entries. Its Encode fits Log.Each.
type Encoder struct {
	out    *bufio.Writer
	encode func(protocol.AuditEntry) error
}

// Encode adds an entry to the buffer.
func (e *Encoder) Encode(entry protocol.AuditEntry) error { return e.encode(entry) }

// Flush writes what is buffered. Call it at the end, and after each round when following the log.
func (e *Encoder) Flush() error { return e.out.Flush() }

// NewJSONLinesEncoder writes one JSON object a line.
func NewJSONLinesEncoder(w io.Writer) *Encoder {
	out := bufio.NewWriter(w)
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	return &Encoder{out, func(e protocol.AuditEntry) error { return lines.Encode(e) }}
}

// NewTextEncoder writes each entry's Line.
func NewTextEncoder(w io.Writer) *Encoder {
	out := bufio.NewWriter(w)
	return &Encoder{out, func(e protocol.AuditEntry) error {
		_, err := out.WriteString(Line(e) + "\n")
		return err
	}}
}

const csvHeader = sheet.ByteOrderMark + "seq,time,kind,agent,browser,tool,target,tab,site,detail,channel,durationMs,outcome\r\n"

// NewCSVEncoder writes a header and a row for each entry, with times in UTC. No cell can act as a formula.
func NewCSVEncoder(w io.Writer) *Encoder {
	encoder := newCSVRowEncoder(w)
	_, _ = encoder.out.WriteString(csvHeader) // A bufio.Writer keeps its error for Flush.
	return encoder
}

func newCSVRowEncoder(w io.Writer) *Encoder {
	out := bufio.NewWriter(w)
	rows := csv.NewWriter(out) // It shares the buffer.
	rows.UseCRLF = true
	return &Encoder{out, func(e protocol.AuditEntry) error {
		var tab string
		if e.Tab != nil {
			tab = strconv.Itoa(*e.Tab)
		}
		return rows.Write([]string{
			strconv.Itoa(e.Seq), time.UnixMilli(int64(e.Time)).UTC().Format("2006-01-02T15:04:05.000Z"),
			cell(e.Kind), cell(e.Agent), cell(e.Browser), cell(e.Tool), cell(e.Target), tab, cell(e.Site),
			cell(e.Detail), cell(e.Channel), strconv.Itoa(e.DurationMs), cell(e.Outcome),
		})
	}}
}

func cell(text string) string { return sheet.Text(oneLine(text)) }

// Line describes an entry in one line that is safe to print to a terminal, with its time in the local zone.
func Line(e protocol.AuditEntry) string {
	parts := []string{localTime(e.Time)}
	add := func(prefix, text string) {
		if text != "" {
			parts = append(parts, prefix+oneLine(text))
		}
	}
	// The outcome comes before the texts that a page chooses, so that those cannot pose as it.
	for _, text := range []string{e.Kind, e.Outcome, e.Agent, e.Tool, e.Site} {
		add("", text)
	}
	if e.Tab != nil {
		add("tab ", strconv.Itoa(*e.Tab))
	}
	if e.DurationMs > 0 {
		add("", strconv.Itoa(e.DurationMs)+" ms")
	}
	add("asked in ", e.Channel)
	add("", e.Target)
	add("", e.Detail)
	return strings.Join(parts, "  ")
}

func localTime(ms int) string { return time.UnixMilli(int64(ms)).Format(time.DateTime) }

// oneLine turns line breaks and tabs into spaces, and drops what controls a terminal or reorders text.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
}

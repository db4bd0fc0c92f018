package audit

import (
	"database/sql"
	"strings"
	"unicode/utf8"

	"drawbridge/internal/protocol"
)

// record is an entry as it is stored.
type record struct {
	protocol.AuditEntry
	owner string
	// concludes is the Seq of the sent entry that this one ends, or 0.
	concludes int
	digest    []byte
}

const (
	columns = "seq, time, owner, concludes, kind, agent, browser, tool, target, tab, site, detail, channel, " +
		"duration_ms, outcome, digest"
	insertRecord = "INSERT INTO entries (" + columns + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
)

// content points to the fields that the digest covers, in the order of columns. Storing, loading and hashing
// share it, so that no field can be stored without being chained.
func (r *record) content() []any {
	return []any{
		&r.Seq, &r.Time, &r.owner, &r.concludes, &r.Kind, &r.Agent, &r.Browser, &r.Tool, &r.Target, &r.Tab,
		&r.Site, &r.Detail, &r.Channel, &r.DurationMs, &r.Outcome,
	}
}

func (r *record) row() []any { return append(r.content(), &r.digest) }

// eachRecord calls fn for the entries that the clauses select. fn must copy what it keeps.
func eachRecord(tx *sql.Tx, clauses string, args []any, fn func(*record) error) error {
	rows, err := tx.Query("SELECT "+columns+" FROM entries "+clauses, args...)
	if err != nil {
		return err
	}
	var r record
	row := r.row()
	return eachRow(rows, func() error {
		if err := rows.Scan(row...); err != nil {
			return err
		}
		return fn(&r)
	})
}

// The most bytes that a field keeps. Pages and agents choose these texts, and must not be able to fill the disk
// with a few calls.
const (
	maxLabel  = 128
	maxPlace  = 512
	maxDetail = 4096
)

func (r *record) bound() {
	for _, label := range []*string{&r.Kind, &r.Agent, &r.Browser, &r.Tool, &r.Channel, &r.Outcome} {
		*label = clip(*label, maxLabel)
	}
	r.Target = clip(r.Target, maxPlace)
	r.Site = clip(r.Site, maxPlace)
	r.Detail = clip(r.Detail, maxDetail)
}

// clip returns valid UTF-8 of at most limit bytes, without NUL, at which SQLite's tools stop reading.
func clip(text string, limit int) string {
	const ellipsis = "…"
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	if len(text) <= limit {
		return text
	}
	end := limit - len(ellipsis)
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + ellipsis
}

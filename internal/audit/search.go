package audit

import (
	"context"
	"database/sql"
	"math"
	"slices"

	"drawbridge/internal/protocol"
)

// defaultLimit is how many entries Search returns for a query without a limit.
const defaultLimit = 100

// Search returns owner's matching entries, or everyone's for "", newest first. Since and Until are inclusive.
// Each word of Text must occur somewhere in the entry, in any letter case.
func (l *Log) Search(ctx context.Context, owner string, q protocol.AuditQuery) ([]protocol.AuditEntry, error) {
	s := search{filter: newFilter(owner, q), limit: q.Limit, newestFirst: true}
	if s.limit <= 0 {
		s.limit = defaultLimit
	}
	return l.find(ctx, s)
}

// Each calls fn for the matching entries after afterSeq, oldest first, up to q.Limit if that is set. To follow
// the log, call it again with the last Seq seen. A write that is under way comes as sent, and later as concluded.
func (l *Log) Each(ctx context.Context, q protocol.AuditQuery, afterSeq int, fn func(protocol.AuditEntry) error) error {
	// fn runs between snapshots: one held open by a slow consumer would make the write-ahead log grow.
	s := search{filter: newFilter("", q), limit: 1000}
	for seen := 0; ; {
		s.first = afterSeq + 1
		page, err := l.find(ctx, s)
		if err != nil {
			return err
		}
		for _, entry := range page {
			if err := fn(entry); err != nil {
				return err
			}
			afterSeq = entry.Seq
			if seen++; seen == q.Limit {
				return nil
			}
		}
		if len(page) < s.limit {
			return nil
		}
	}
}

// search is one pass over one snapshot.
type search struct {
	filter
	limit       int
	newestFirst bool
	found       []protocol.AuditEntry
}

func (l *Log) find(ctx context.Context, s search) ([]protocol.AuditEntry, error) {
	s.found = []protocol.AuditEntry{}
	if err := l.read(ctx, s.run); err != nil {
		return nil, err
	}
	return s.found, nil
}

// run searches the entries that the index selects, and reads the newest, which it does not hold yet.
func (s *search) run(tx *sql.Tx) error {
	if err := s.narrowToPeriod(tx); err != nil {
		return err
	}
	indexed, err := lastIndexed(tx)
	if err != nil {
		return err
	}
	if len(s.needles()) == 0 || indexed == 0 {
		return s.collect(tx, everyEntry(s.first, s.last))
	}
	sources := []source{s.candidates(s.first, min(s.last, indexed)), everyEntry(max(s.first, indexed+1), s.last)}
	if s.newestFirst {
		slices.Reverse(sources)
	}
	for _, from := range sources {
		if err := s.collect(tx, from); err != nil || len(s.found) == s.limit {
			return err
		}
	}
	return nil
}

// narrowToPeriod asks for the least and greatest Seq, because the clock may have been set back within the period.
func (s *search) narrowToPeriod(tx *sql.Tx) error {
	if s.since == math.MinInt && s.until == math.MaxInt {
		return nil
	}
	var first, last int
	const query = "SELECT coalesce(min(seq), 1), coalesce(max(seq), 0) FROM entries WHERE time BETWEEN ? AND ?"
	err := tx.QueryRow(query, s.since, s.until).Scan(&first, &last)
	s.first, s.last = max(s.first, first), min(s.last, last)
	return err
}

// source is a way to the entries between two numbers. Its clauses end in a condition, and yield entries in the order of key.
type source struct {
	clauses, key string
	args         []any
}

func everyEntry(first, last int) source {
	return source{"NOT INDEXED WHERE seq BETWEEN ? AND ?", "seq", []any{first, last}}
}

// candidates yields the indexed entries that may match. The index drives the join, so that a search
// stops reading it at its limit.
func (f filter) candidates(first, last int) source {
	from := source{
		"NOT INDEXED JOIN search ON seq = +search.rowid WHERE search.rowid BETWEEN ? AND ?", "search.rowid", []any{first, last},
	}
	if trigrams := indexQuery(f.needles()); trigrams != "" {
		from.require("search MATCH ?", trigrams)
	}
	// Trigrams say nothing of a short word, and little of one whose parts are common.
	for _, word := range f.words[:min(len(f.words), mostWords)] {
		from.require("instr(search.text, ?)", word)
	}
	return from
}

func (s *source) require(condition string, arg any) {
	s.clauses += " AND " + condition
	s.args = append(s.args, arg)
}

// collect adds the matches among a source's entries, up to the limit.
func (s *search) collect(tx *sql.Tx, from source) error {
	clauses := from.clauses + " AND time BETWEEN ? AND ? AND " + unconcluded + " ORDER BY " + from.key
	if s.newestFirst {
		clauses += " DESC"
	}
	return eachRecord(tx, clauses, append(from.args, s.since, s.until), func(r *record) error {
		if s.matches(r) {
			s.found = append(s.found, r.AuditEntry)
		}
		if len(s.found) == s.limit {
			return errStop
		}
		return nil
	})
}

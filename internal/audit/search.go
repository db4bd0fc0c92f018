package audit

import (
	"context"
	"database/sql"
	"encoding/json"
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

// span is a run of entries to search. Its segment is nil where it is not indexed.
type span struct {
	first, last int
	segment     *segment
}

// spans covers the filter's bounds, in the order of the search.
func (s *search) spans(segments []segment) []span {
	var spans []span
	next := s.first
	for _, indexed := range segments {
		spans = append(spans, span{first: next, last: min(indexed.first()-1, s.last)})
		if indexed.latest >= s.since && indexed.earliest <= s.until {
			spans = append(spans, span{max(indexed.first(), next), min(indexed.last(), s.last), &indexed})
		}
		next = max(next, indexed.last()+1)
	}
	spans = append(spans, span{first: next, last: s.last})
	if s.newestFirst {
		slices.Reverse(spans)
	}
	return slices.DeleteFunc(spans, func(p span) bool { return p.first > p.last })
}

func (s *search) run(tx *sql.Tx) error {
	segments, err := readSegments(tx)
	if err != nil {
		return err
	}
	lookup, err := tx.Prepare("SELECT members FROM postings WHERE segment = ? AND term BETWEEN ? AND ?")
	if err != nil {
		return err
	}
	ranges := s.ranges()
	for _, p := range s.spans(segments) {
		if p.segment != nil && len(ranges) > 0 {
			err = s.collectIndexed(tx, lookup, p, ranges)
		} else {
			err = s.collect(tx, "seq BETWEEN ? AND ?", p.first, p.last)
		}
		if err != nil || len(s.found) == s.limit {
			return err
		}
	}
	return nil
}

func (s *search) collectIndexed(tx *sql.Tx, lookup *sql.Stmt, p span, ranges []termRange) error {
	seqs, err := candidates(lookup, *p.segment, ranges)
	seqs = slices.DeleteFunc(seqs, func(seq int) bool { return seq < p.first || seq > p.last })
	if err != nil || len(seqs) == 0 {
		return err
	}
	list, err := json.Marshal(seqs)
	if err != nil {
		return err
	}
	return s.collect(tx, "seq IN (SELECT value FROM json_each(?))", string(list))
}

// collect adds the matches among the entries that the condition selects, up to the limit.
func (s *search) collect(tx *sql.Tx, condition string, args ...any) error {
	clauses := "WHERE " + condition + " AND time BETWEEN ? AND ? AND " + unconcluded + " ORDER BY seq"
	if s.newestFirst {
		clauses += " DESC"
	}
	return eachRecord(tx, clauses, append(args, s.since, s.until), func(r *record) error {
		if s.matches(r) {
			s.found = append(s.found, r.AuditEntry)
		}
		if len(s.found) == s.limit {
			return errStop
		}
		return nil
	})
}

// candidates lists the segment's entries that satisfy every range. A range that leaves none moves to the front
// of ranges, since it is likely to settle the next segment too.
func candidates(lookup *sql.Stmt, s segment, ranges []termRange) ([]int, error) {
	var common bitmap
	for i, wanted := range ranges {
		rows, err := lookup.Query(s.id, wanted.low, wanted.high)
		if err != nil {
			return nil, err
		}
		var having bitmap
		err = eachRow(rows, func() error {
			var members []byte
			err := rows.Scan(&members)
			having.addMembers(members)
			return err
		})
		if err != nil {
			return nil, err
		}
		if i == 0 {
			common = having
		}
		common.intersect(&having)
		if common == (bitmap{}) {
			copy(ranges[1:], ranges[:i])
			ranges[0] = wanted
			return nil, nil
		}
	}
	return common.seqs(s.first()), nil
}

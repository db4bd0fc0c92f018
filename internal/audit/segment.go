package audit

import (
	"database/sql"
	"maps"
	"math"
	"slices"
)

// segmentSize is how many consecutive entries are indexed together. Entries outside whole segments, at the two
// ends of the log, are searched by reading them.
//
// The index is ours and not FTS5's for three reasons: an append does not pay for it, filters that are each common
// but never meet cost one bitmap per segment and not one step per entry, and Verify can rebuild it byte for byte.
const segmentSize = 4096

// segment is a whole, indexed run of entries, with the bounds of their times. The clock may have been set back,
// so those need not be the times of its first and last entry.
type segment struct{ id, earliest, latest int }

func (s segment) first() int { return s.id*segmentSize + 1 }
func (s segment) last() int  { return (s.id + 1) * segmentSize }

// posting is the stored set of a segment's entries that have a term.
type posting struct {
	term    term
	members []byte
}

func readSegments(tx *sql.Tx) ([]segment, error) {
	rows, err := tx.Query("SELECT id, earliest, latest FROM segments ORDER BY id")
	if err != nil {
		return nil, err
	}
	var segments []segment
	err = eachRow(rows, func() error {
		var s segment
		err := rows.Scan(&s.id, &s.earliest, &s.latest)
		segments = append(segments, s)
		return err
	})
	return segments, err
}

// buildSegment computes a segment's index from its entries alone, with the postings in the order of their terms.
func buildSegment(tx *sql.Tx, id int) (segment, []posting, error) {
	s := segment{id: id, earliest: math.MaxInt, latest: math.MinInt}
	positions := map[term][]uint16{}
	// Sent entries that end within the segment are left out, or a search for that outcome would read them all.
	const clauses = "WHERE seq BETWEEN ?1 AND ?2 AND (outcome != '" + Sent + "' OR " +
		"seq NOT IN (SELECT concludes FROM entries WHERE seq BETWEEN ?1 AND ?2)) ORDER BY seq"
	err := eachRecord(tx, clauses, []any{s.first(), s.last()}, func(r *record) error {
		s.earliest = min(s.earliest, r.Time)
		s.latest = max(s.latest, r.Time)
		position := uint16(r.Seq - s.first())
		for t := range r.terms() {
			if list := positions[t]; len(list) == 0 || list[len(list)-1] != position {
				positions[t] = append(list, position)
			}
		}
		return nil
	})
	postings := make([]posting, 0, len(positions))
	for _, t := range slices.Sorted(maps.Keys(positions)) {
		postings = append(postings, posting{t, encodeMembers(positions[t])})
	}
	return s, postings, err
}

func readPostings(tx *sql.Tx, id int) ([]posting, error) {
	rows, err := tx.Query("SELECT term, members FROM postings WHERE segment = ? ORDER BY term", id)
	if err != nil {
		return nil, err
	}
	var postings []posting
	err = eachRow(rows, func() error {
		var p posting
		err := rows.Scan(&p.term, &p.members)
		postings = append(postings, p)
		return err
	})
	return postings, err
}

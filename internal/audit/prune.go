package audit

import (
	"database/sql"
	"fmt"
	"math"
	"time"
)

// Prune removes the entries at the start of the log that are older than retention, a few at a time. A retention
// of 0 keeps everything. The space is overwritten and used again; the file does not shrink.
func (l *Log) Prune(retention time.Duration) error {
	w := l.writer
	if w == nil {
		return errReadOnly
	}
	w.upkeep.Lock()
	defer w.upkeep.Unlock()
	cutoff := l.cutoff(retention)
	for more := true; more; {
		err := w.change(func(tx *sql.Tx) (err error) {
			if more, err = prunePostings(tx); more || err != nil {
				return err
			}
			more, err = pruneEntries(tx, cutoff)
			return err
		})
		if err != nil {
			return fmt.Errorf("prune the audit log %s: %w", l.path, explain(err))
		}
	}
	return nil
}

// cutoff is the time of the oldest entry that retention must keep.
func (l *Log) cutoff(retention time.Duration) int {
	if retention <= 0 {
		return math.MinInt
	}
	return int(l.now().Add(-retention).UnixMilli())
}

// pruneEntries removes one batch, and makes the link of its last entry the anchor.
func pruneEntries(tx *sql.Tx, cutoff int) (pruned bool, err error) {
	var anchor link
	err = eachRecord(tx, "ORDER BY seq LIMIT ?", []any{batchSize}, func(r *record) error {
		if r.Time >= cutoff {
			return errStop
		}
		anchor, pruned = r.link(), true
		return nil
	})
	if err != nil || !pruned {
		return false, err
	}
	const statements = `
		UPDATE anchor SET seq = ?1, time = ?2, digest = ?3;
		DELETE FROM entries WHERE seq <= ?1;
		DELETE FROM segments WHERE id * ?4 < ?1`
	_, err = tx.Exec(statements, anchor.seq, anchor.time, anchor.digest, segmentSize)
	return true, err
}

// prunePostings removes one batch of the index of segments that are no longer whole.
func prunePostings(tx *sql.Tx) (pruned bool, err error) {
	const statement = `DELETE FROM postings WHERE (segment, term) IN (
		SELECT segment, term FROM postings WHERE segment < (SELECT (seq + ?1 - 1) / ?1 FROM anchor) LIMIT ?2)`
	result, err := tx.Exec(statement, segmentSize, batchSize)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

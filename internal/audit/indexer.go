package audit

import (
	"context"
	"database/sql"
	"log/slog"
	"slices"
)

// batchSize is how many rows indexing and pruning change at a time, which bounds how long an append waits.
const batchSize = 200

// indexer runs a job in the background: once at the start, and again after each wake.
type indexer struct {
	due    chan struct{}
	done   chan struct{}
	cancel context.CancelFunc
}

func startIndexer(job func(context.Context) error) *indexer {
	ctx, cancel := context.WithCancel(context.Background())
	x := &indexer{due: make(chan struct{}, 1), done: make(chan struct{}), cancel: cancel}
	go func() {
		defer close(x.done)
		for ctx.Err() == nil {
			if err := job(ctx); err != nil && ctx.Err() == nil {
				slog.Warn("the audit log could not be indexed; searches are slower until it is", "error", err)
			}
			select {
			case <-x.due:
			case <-ctx.Done():
			}
		}
	}()
	return x
}

func (x *indexer) wake() {
	select {
	case x.due <- struct{}{}:
	default:
	}
}

func (x *indexer) stop() {
	x.cancel()
	<-x.done
}

// indexSegments indexes each whole segment that is not indexed yet.
func (l *Log) indexSegments(ctx context.Context) error {
	l.writer.upkeep.Lock()
	defer l.writer.upkeep.Unlock()
	for {
		var next segment
		var postings []posting
		err := l.read(ctx, func(tx *sql.Tx) error {
			id, due, err := nextSegment(tx)
			if due {
				next, postings, err = buildSegment(tx, id)
			}
			return err
		})
		if err != nil || len(postings) == 0 {
			return err
		}
		if err := l.writer.storeSegment(next, postings); err != nil {
			return explain(err)
		}
	}
}

// nextSegment finds the first segment after both the indexed ones and the pruned entries. It is due once full.
func nextSegment(tx *sql.Tx) (id int, due bool, err error) {
	const query = `SELECT
		max((SELECT coalesce(max(id) + 1, 0) FROM segments), (SELECT (seq + ?1 - 1) / ?1 FROM anchor)),
		(SELECT coalesce(max(seq), 0) FROM entries)`
	var head int
	err = tx.QueryRow(query, segmentSize).Scan(&id, &head)
	return id, err == nil && segment{id: id}.last() <= head, err
}

// storeSegment lists the segment last, so that searches never use one that a crash left half written.
func (w *writer) storeSegment(s segment, postings []posting) error {
	for batch := range slices.Chunk(postings, batchSize) {
		err := w.change(func(tx *sql.Tx) error {
			insert, err := tx.Prepare("INSERT OR REPLACE INTO postings VALUES (?, ?, ?)")
			if err != nil {
				return err
			}
			for _, p := range batch {
				if _, err := insert.Exec(s.id, p.term, p.members); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return w.change(func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT INTO segments VALUES (?, ?, ?)", s.id, s.earliest, s.latest)
		return err
	})
}

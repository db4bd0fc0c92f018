package audit

import (
	"context"
	"database/sql"
	"log/slog"
	"strings"
)

// indexTable is the search index. It only narrows a search down, so it needs no positions. It keeps its own copy of
// the text, which lets SQLite's integrity check vouch for it, and lets a search rule entries out without loading them.
const indexTable = `CREATE VIRTUAL TABLE search USING fts5(text, tokenize='trigram case_sensitive 1', detail=none, columnsize=0)`

const (
	// batchSize is how many entries indexing and pruning take at a time, which bounds how long an append waits.
	batchSize     = 200
	pagesPerMerge = 50
	// Beyond these, one more costs a search more than it rules out.
	mostTrigrams = 32
	mostWords    = 32
	// labelMark sets a label off from the same letters in other text.
	labelMark = "\t"
)

// indexedText holds everything that a filter's needles can name. Verify computes it again, so it is part of the format.
func (r *record) indexedText() string {
	parts := []string{r.text(), addressOf(r.Site).host}
	for _, label := range labelsOf(r.owner, r.Agent, r.Tool, r.Outcome) {
		parts = append(parts, labelMark+label+labelMark)
	}
	return strings.Join(parts, " ")
}

// indexQuery selects every entry that has all the needles, and some more. It is empty where they are too short.
func indexQuery(needles []string) string {
	var trigrams []string
	for _, needle := range needles {
		letters := []rune(needle)
		// Trigrams that barely overlap rule out nearly as much as all of them.
		for start := 0; start < len(letters) && len(letters) >= 3; start += 3 {
			trigram := string(letters[min(start, len(letters)-3):][:3])
			trigrams = append(trigrams, `"`+strings.ReplaceAll(trigram, `"`, `""`)+`"`)
		}
	}
	return strings.Join(trigrams[:min(len(trigrams), mostTrigrams)], " ")
}

// lastIndexed is the Seq up to which the index reaches. A log of format 1 has none until a daemon opens it.
func lastIndexed(tx *sql.Tx) (seq int, err error) {
	if version, err := readVersion(tx); version < indexedSince || err != nil {
		return 0, err
	}
	err = tx.QueryRow("SELECT coalesce((SELECT rowid FROM search ORDER BY rowid DESC LIMIT 1), 0)").Scan(&seq)
	return seq, err
}

// keepIndexed adds entries to the index in batches, so that no append pays for it. Searches read the rest.
func (w *writer) keepIndexed(ctx context.Context) {
	for {
		if err := w.catchUp(ctx); err != nil {
			slog.Warn("the audit log could not be indexed; searches are slower until it is", "error", explain(err))
		}
		select {
		case <-w.indexDue:
		case <-ctx.Done():
			return
		}
	}
}

func (w *writer) wakeIndexer() {
	select {
	case w.indexDue <- struct{}{}:
	default:
	}
}

func (w *writer) catchUp(ctx context.Context) error {
	_, err := w.repeat(ctx, indexBatch)
	return err
}

func indexBatch(tx *sql.Tx) (more bool, err error) {
	after, err := lastIndexed(tx)
	if err != nil {
		return false, err
	}
	var values []any
	err = eachRecord(tx, "WHERE seq > ? ORDER BY seq LIMIT ?", []any{after, batchSize}, func(r *record) error {
		values = append(values, r.Seq, r.indexedText())
		return nil
	})
	if err != nil || len(values) < 2*batchSize {
		return false, err
	}
	_, err = tx.Exec("INSERT INTO search (rowid, text) VALUES (?, ?)"+strings.Repeat(", (?, ?)", batchSize-1), values...)
	return true, err
}

// compactIndex rewrites the index, which until then holds pieces of deleted entries. FTS5's secure-delete would
// remove them at once, but keeps appends waiting for seconds.
func (w *writer) compactIndex() error {
	// A negative number starts a merge of the whole index, and a positive one goes on with it.
	pages := -pagesPerMerge
	_, err := w.repeat(context.Background(), func(tx *sql.Tx) (worked bool, err error) {
		var before int
		if err := tx.QueryRow("SELECT total_changes()").Scan(&before); err != nil {
			return false, err
		}
		if _, err := tx.Exec("INSERT INTO search (search, rank) VALUES ('merge', ?)", pages); err != nil {
			return false, err
		}
		pages = pagesPerMerge
		err = tx.QueryRow("SELECT total_changes() - ? >= 2", before).Scan(&worked)
		return worked, err
	})
	return err
}

package audit

import (
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"

	"drawbridge/internal/protocol"
)

// link is an entry's place in the chain. Its hash covers the time apart from the content, so the link of the
// last pruned entry, the anchor, proves how old that entry was and reveals nothing else. The zero link starts
// every chain.
type link struct {
	seq    int
	time   int
	digest []byte
}

func (r *record) link() link { return link{r.Seq, r.Time, r.digest} }

func (k link) hash() []byte {
	data := appendInt(appendInt(nil, k.seq), k.time)
	sum := sha256.Sum256(append(data, k.digest...))
	return sum[:]
}

func (k link) checkpoint() protocol.Checkpoint {
	return protocol.Checkpoint{Seq: k.seq, Hash: hex.EncodeToString(k.hash())}
}

// digestAfter hashes the link before r and all of r's content. Numbers have a fixed width and texts a length,
// so no two records share an encoding.
func (r *record) digestAfter(previous link) []byte {
	data := append(make([]byte, 0, 512), previous.hash()...)
	for _, field := range r.content() {
		switch field := field.(type) {
		case *int:
			data = appendInt(data, *field)
		case *string:
			data = append(appendInt(data, len(*field)), *field...)
		case **int:
			if *field == nil {
				data = append(data, 0)
			} else {
				data = appendInt(append(data, 1), **field)
			}
		default:
			panic(fmt.Sprintf("audit: no encoding for %T", field))
		}
	}
	sum := sha256.Sum256(data)
	return sum[:]
}

func appendInt(data []byte, n int) []byte { return binary.BigEndian.AppendUint64(data, uint64(n)) }

// readLink returns the zero link where the clauses select nothing.
func readLink(tx *sql.Tx, clauses string) (link, error) {
	var k link
	err := tx.QueryRow("SELECT seq, time, digest "+clauses).Scan(&k.seq, &k.time, &k.digest)
	if errors.Is(err, sql.ErrNoRows) {
		return link{}, nil
	}
	return k, err
}

func readAnchor(tx *sql.Tx) (link, error) { return readLink(tx, "FROM anchor") }

func readHead(tx *sql.Tx) (link, error) {
	head, err := readLink(tx, "FROM entries ORDER BY seq DESC LIMIT 1")
	if err != nil || head.seq > 0 {
		return head, err
	}
	return readAnchor(tx)
}

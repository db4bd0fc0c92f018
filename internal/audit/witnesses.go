package audit

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"drawbridge/internal/protocol"
)

// stampDelay is the most that is assumed to pass between Head and the extension's stamp on that checkpoint.
const stampDelay = int(time.Minute / time.Millisecond)

// witnesses compares checkpoints with the chain. They expose what the chain alone cannot: that it was recomputed.
type witnesses struct {
	all []protocol.Checkpoint // by Seq
	// pending is the part of all that the chain has not reached.
	pending []protocol.Checkpoint
	// differing is the first checkpoint that the chain contradicts, and trusted the last Seq confirmed before it.
	differing *protocol.Checkpoint
	trusted   int
}

func newWitnesses(checkpoints []protocol.Checkpoint) *witnesses {
	bySeq := func(a, b protocol.Checkpoint) int { return cmp.Compare(a.Seq, b.Seq) }
	all := slices.SortedStableFunc(slices.Values(checkpoints), bySeq)
	return &witnesses{all: all, pending: all}
}

// confirm takes the chain's links in order, and reports whether a checkpoint agrees with this one.
func (w *witnesses) confirm(k link) (confirmed bool) {
	for ; len(w.pending) > 0 && w.pending[0].Seq <= k.seq; w.pending = w.pending[1:] {
		switch checkpoint := &w.pending[0]; {
		case checkpoint.Seq < k.seq:
			// Its entry is gone, which is reported as a gap or judged as retention.
		case checkpoint.Hash == k.checkpoint().Hash:
			confirmed = true
		case w.differing == nil:
			w.differing = checkpoint
		}
	}
	if confirmed && w.differing == nil {
		w.trusted = k.seq
	}
	return confirmed
}

func (w *witnesses) countFrom(seq int) (count int) {
	for _, checkpoint := range w.all {
		if checkpoint.Seq >= seq {
			count++
		}
	}
	return count
}

// problems judges a chain from anchor to head, all of whose links have been through confirm.
func (w *witnesses) problems(anchor, head link, cutoff int) (problems []string) {
	if c := w.differing; c != nil {
		problems = append(problems, fmt.Sprintf(
			"The log differs from the checkpoint of %s at %s: it was rewritten, or the file was replaced.",
			localTime(c.Time), entryRange(min(w.trusted+1, c.Seq), c.Seq)))
	}
	if len(w.all) > 0 {
		if c := w.all[len(w.all)-1]; c.Seq > head.seq {
			problems = append(problems, fmt.Sprintf(
				"The log lacks %s, which the checkpoint of %s saw: its end was cut off, or the file was deleted or replaced.",
				entryRange(head.seq+1, c.Seq), localTime(c.Time)))
		}
	}
	if written := w.writtenNoSoonerThan(anchor); anchor.seq > 0 && written >= cutoff {
		problems = append(problems, fmt.Sprintf(
			"The log lacks %s as if they had expired, but entry %d was written on %s or later, within the retention period.",
			entryRange(1, anchor.seq), anchor.seq, localTime(written)))
	}
	return problems
}

// writtenNoSoonerThan dates the last pruned entry. A checkpoint at or after the anchor vouches for the anchor's
// own time. An anchor that was made up beyond them all is given away by the checkpoints before it.
func (w *witnesses) writtenNoSoonerThan(anchor link) int {
	written := anchor.time
	for _, checkpoint := range w.all {
		if checkpoint.Seq < anchor.seq {
			written = max(written, checkpoint.Time-stampDelay)
		}
	}
	return written
}

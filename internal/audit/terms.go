package audit

import (
	"encoding/binary"
	"hash/fnv"
	"iter"
	"math/bits"
)

// term is something that the index knows entries by: three bytes of their text, or the hash of a facet.
type term int64

// termRange is satisfied by an entry with any term in it.
type termRange struct{ low, high term }

// trigram packs the first three bytes of text, with filler in place of those that it lacks.
func trigram(text string, filler byte) term {
	b := [3]byte{filler, filler, filler}
	copy(b[:], text)
	return term(b[0])<<16 | term(b[1])<<8 | term(b[2])
}

func (f facet) term() term {
	hash := fnv.New32a()
	hash.Write([]byte(f.name + "=" + f.value))
	return 1<<32 | term(hash.Sum32())
}

func (r *record) terms() iter.Seq[term] {
	return func(yield func(term) bool) {
		for _, f := range r.facets() {
			if !yield(f.term()) {
				return
			}
		}
		text := r.text()
		for i := range len(text) {
			if !yield(trigram(text[i:], 0)) {
				return
			}
		}
	}
}

// ranges lists what the index can check of f. Every match satisfies them all, but so may other entries.
func (f filter) ranges() []termRange {
	// Beyond this many, a lookup costs more than it rules out.
	const most = 64
	var ranges []termRange
	for _, wanted := range f.facets {
		ranges = append(ranges, termRange{wanted.term(), wanted.term()})
	}
	for _, word := range f.words {
		// A word under three bytes is the start of a range of trigrams.
		for i := range max(1, len(word)-2) {
			ranges = append(ranges, termRange{trigram(word[i:], 0), trigram(word[i:], 0xff)})
		}
	}
	return ranges[:min(most, len(ranges))]
}

// bitmap is a set of positions in a segment.
type bitmap [segmentSize / 8]byte

func (b *bitmap) add(position uint16) { b[position/8%uint16(len(b))] |= 1 << (position % 8) }

// encodeMembers stores ascending positions as a list of 16-bit numbers, or as a bitmap where that is no longer.
func encodeMembers(positions []uint16) []byte {
	var set bitmap
	if 2*len(positions) >= len(set) {
		for _, position := range positions {
			set.add(position)
		}
		return set[:]
	}
	list := make([]byte, 0, 2*len(positions))
	for _, position := range positions {
		list = binary.BigEndian.AppendUint16(list, position)
	}
	return list
}

func (b *bitmap) addMembers(encoded []byte) {
	if len(encoded) == len(b) {
		for i := range b {
			b[i] |= encoded[i]
		}
		return
	}
	for ; len(encoded) >= 2; encoded = encoded[2:] {
		b.add(binary.BigEndian.Uint16(encoded))
	}
}

func (b *bitmap) intersect(other *bitmap) {
	for i := range b {
		b[i] &= other[i]
	}
}

// seqs lists the set's positions, counted from first.
func (b *bitmap) seqs(first int) []int {
	var seqs []int
	for i, group := range b {
		for ; group != 0; group &= group - 1 {
			seqs = append(seqs, first+8*i+bits.TrailingZeros8(group))
		}
	}
	return seqs
}

package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"drawbridge/internal/protocol"
)

// longestLine bounds a line in bytes, so that a budget can always cut between lines.
const longestLine = 1200

// controlBytes is roughly what a role, quotes and a ref add to a name.
const controlBytes = 30

// Line is a block with a key that is equal for two lines exactly when they would be shown alike.
type Line struct {
	protocol.Block
	key string
}

// Lines prepares a page for showing. It hands out no refs: only what is shown gets one.
func Lines(p *protocol.Page) []Line {
	lines := make([]Line, 0, len(p.Blocks))
	for _, block := range append(slices.Clip(p.Blocks), toolBlocks(p.Tools)...) {
		// A frame's nodes are numbered apart from the page's.
		frame := block.Document
		identity := func(_ string, node int, _ string) string { return "e" + strconv.Itoa(node) + frame }
		block.Document = cmp.Or(frame, p.Document)
		for _, piece := range split(block) {
			lines = append(lines, Line{piece, render(piece, identity) + revisionsOf(piece)})
		}
	}
	return lines
}

func revisionsOf(block protocol.Block) (revisions string) {
	for i := range block.Parts {
		if revision := block.Parts[i].Revision; revision > 0 {
			revisions += "\x00" + strconv.Itoa(revision)
		}
	}
	return revisions
}

// sizeOf estimates a block's line in bytes.
func sizeOf(block protocol.Block) (size int) {
	for i := range block.Parts {
		size += len(block.Parts[i].Text) + controlBytes
	}
	return size
}

func split(block protocol.Block) []protocol.Block {
	if sizeOf(block) <= longestLine {
		return []protocol.Block{block}
	}
	var pieces []protocol.Block
	piece := block
	piece.Parts = nil
	size := 0
	add := func(part protocol.Part) {
		if size > 0 && size+len(part.Text) > longestLine {
			pieces = append(pieces, piece)
			piece.Kind, piece.Parts, size = "", nil, 0
		}
		piece.Parts = append(piece.Parts, part)
		size += len(part.Text) + controlBytes
	}
	for _, part := range block.Parts {
		for part.Role == "" && len(part.Text) > longestLine {
			cut := cutPoint(part.Text, longestLine)
			add(protocol.Part{Text: part.Text[:cut]})
			part.Text = part.Text[cut:]
		}
		add(part)
	}
	return append(pieces, piece)
}

// cutPoint is the best place at or before limit to cut text: after a line, a word or at least a character,
// and never inside the mark of a secret.
func cutPoint(text string, limit int) int {
	head := text[:limit]
	if mark := strings.LastIndex(head, protocol.SecretStart); mark > 0 && mark > limit/2 {
		return mark
	}
	for _, gap := range []string{"\n", " "} {
		if at := strings.LastIndex(head, gap); at > limit/2 {
			return at + 1
		}
	}
	for limit > 1 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return limit
}

// paddedRows is how many rows of a table keep the padding that makes them easy to read. It costs a tenth of a row.
const paddedRows = 50

// Show renders lines, one each.
func Show(lines []Line, ref Namer) string {
	shown := make([]string, len(lines))
	rows := 0
	for i, line := range lines {
		if rows++; line.Kind != "row" {
			rows = 0
		}
		if rows > paddedRows {
			shown[i] = renderTightRow(line.Block, ref)
		} else {
			shown[i] = render(line.Block, ref)
		}
	}
	return strings.Join(shown, "\n")
}

// Tokens estimates what text costs a model. It leans high, so that a budget holds.
func Tokens(text string) int {
	// In elevenths of a token, to stay in integers.
	cost, letters := 0, 0
	for _, r := range text {
		isLetter := r >= 'a' && r <= 'z'
		switch {
		case isLetter && letters == 0, r >= 'A' && r <= 'Z':
			cost += 12
		case isLetter && letters >= 6:
			cost += 3
		case isLetter, r == ' ':
		case r >= '0' && r <= '9':
			cost += 7
		case r < 0x800:
			cost += 9
		default:
			cost += 14
		}
		if isLetter || r >= 'A' && r <= 'Z' {
			letters++
		} else {
			letters = 0
		}
	}
	return cost/11 + 1
}

package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"drawbridge/internal/protocol"
)

func isPartial(part protocol.Part) bool {
	return slices.ContainsFunc(part.States, func(state string) bool { return strings.HasPrefix(state, "partial") })
}

// HasPartial says whether the lines have an editor, list or grid that shows only a part of what it holds.
func HasPartial(lines []Line) bool {
	return slices.ContainsFunc(lines, func(line Line) bool { return slices.ContainsFunc(line.Parts, isPartial) })
}

// WholeLines is Lines with the whole text of each partial field, which read gives. With a matcher, such a field has
// its matching lines after it, with their numbers, in place of a value.
func WholeLines(p *protocol.Page, read func(protocol.Target) (string, error), matches Matcher) ([]Line, error) {
	whole := protocol.Page{Document: p.Document, Tools: p.Tools}
	for _, block := range p.Blocks {
		block.Parts = slices.Clone(block.Parts)
		var numbered []protocol.Block
		for i, part := range block.Parts {
			if !isPartial(part) || part.Value == "" {
				continue
			}
			text, err := read(protocol.Target{Document: cmp.Or(block.Document, p.Document), Node: part.Node})
			if err != nil {
				return nil, err
			}
			block.Parts[i] = protocol.Part{Role: part.Role, Text: part.Text, Node: part.Node}
			if matches == nil {
				block.Parts[i].Value = text
			} else {
				numbered = append(numbered, matchingLines(block.Document, block.Parts[i], text, matches)...)
			}
		}
		whole.Blocks = append(append(whole.Blocks, block), numbered...)
	}
	return Lines(&whole), nil
}

func matchingLines(document string, field protocol.Part, text string, matches Matcher) (found []protocol.Block) {
	for n, line := range strings.Split(text, "\n") {
		if matches(WithoutMarks(line)) {
			field.States = []string{fmt.Sprint("line ", n+1)}
			field.Value = line
			found = append(found, protocol.Block{Document: document, Parts: []protocol.Part{field}})
		}
	}
	return found
}

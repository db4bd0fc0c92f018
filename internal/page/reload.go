package page

import (
	"slices"
	"strings"

	"drawbridge/internal/protocol"
)

// leastCarriedTokens is the size below which a page costs too little to be worth telling by its changes.
const leastCarriedTokens = 200

// Node is an element of a document.
type Node struct {
	Document string
	ID       int
}

// Carry matches the readings before and after a page was loaded again, in which every node is new. It returns the
// earlier reading as if it were of the new document, and the successor of each node in a line that stayed. It
// returns nil for a short page, and for one that is no longer the same.
func Carry(before, after []Line) (carried []Line, successors map[Node]Node) {
	before = withoutPassing(before)
	old, fresh := withoutRefs(before), withoutRefs(after)
	places := counterpartsByPlace(old, fresh)
	for i, line := range before {
		// It reads the same whatever it holds now.
		if holdsSecret(line) {
			places[i] = unplaced
		}
	}
	forgetDoubtful(places, old, fresh)
	kept, total := 0, 0
	for _, key := range fresh {
		total += Tokens(key)
	}
	successors = map[Node]Node{}
	for i, line := range before {
		if places[i] == unplaced {
			// A queue or a wizard shows its next page at one address, with the same buttons.
			if line.Kind == "heading" && !slices.Contains(fresh, old[i]) {
				return nil, nil
			}
			if len(nodesOf(line)) > 0 {
				line.key = "\x00" + line.key
			}
			carried = append(carried, line)
			continue
		}
		next := after[places[i]]
		nodes := nodesOf(next)
		for n, node := range nodesOf(line) {
			successors[node] = nodes[n]
		}
		carried, kept = append(carried, next), kept+Tokens(old[i])
	}
	if kept < leastCarriedTokens || kept < total/2 {
		return nil, nil
	}
	return carried, successors
}

func holdsSecret(line Line) bool {
	return slices.ContainsFunc(line.Parts, func(part protocol.Part) bool {
		return part.Revision > 0 || strings.Contains(part.Text+part.Value, protocol.SecretStart)
	})
}

func withoutRefs(lines []Line) []string {
	all := make([]string, len(lines))
	for i, line := range lines {
		// No text can imitate this, so equal lines have as many refs.
		all[i] = render(line.Block, func(string, int, string) string { return "\x00" })
	}
	return all
}

// nodesOf lists all in a line that has a ref, secrets included.
func nodesOf(line Line) (nodes []Node) {
	render(line.Block, func(document string, id int, _ string) string {
		nodes = append(nodes, Node{document, id})
		return ""
	})
	return nodes
}

const unplaced = -1

// counterpartsByPlace has, for each old line, the index of the equal fresh one.
func counterpartsByPlace(old, fresh []string) []int {
	places := slices.Repeat([]int{unplaced}, len(old))
	i, j := 0, 0
	placeUpTo := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			places[i] = j
		}
	}
	for _, hunk := range differences(old, fresh) {
		placeUpTo(hunk.Start)
		i, j = hunk.End, hunk.ReplEnd
	}
	placeUpTo(len(old))
	return places
}

// forgetDoubtful drops the place of a line that stands more than once, such as a row's "Delete", unless nothing has
// changed between the nearest lines around it that stand once.
func forgetDoubtful(places []int, old, fresh []string) {
	inOld, inFresh := counts(old), counts(fresh)
	last, lastPlace := -1, -1
	closeStretch := func(end, endPlace int) {
		stretch := places[last+1 : end]
		if len(stretch) != endPlace-lastPlace-1 || slices.Contains(stretch, unplaced) {
			for i := range stretch {
				stretch[i] = unplaced
			}
		}
		last, lastPlace = end, endPlace
	}
	for i, key := range old {
		if places[i] != unplaced && inOld[key] == 1 && inFresh[key] == 1 {
			closeStretch(i, places[i])
		}
	}
	closeStretch(len(old), len(fresh))
}

func counts(keys []string) map[string]int {
	all := make(map[string]int, len(keys))
	for _, key := range keys {
		all[key]++
	}
	return all
}

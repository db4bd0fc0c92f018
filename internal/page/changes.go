package page

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

// namedRemovals is how many lines that went away are quoted. The rest are counted.
const namedRemovals = 3

const mostPartsRepeated = 8

// Changes lists what differs: "+" for a new line, "~" for one that changed, "-" for one that went away.
// It also returns how many new or changed lines did not fit maxTokens.
func Changes(before, after []Line, maxTokens int, ref Namer) (text string, omitted int) {
	before = withoutPassing(before)
	if last := len(after) - 1; last >= 0 && isRestyled(after[last]) {
		if slices.Equal(keys(before), keys(after[:last])) {
			return "~ " + render(after[last].Block, ref), 0
		}
		after = after[:last]
	}
	var shown []string
	removed, spent := 0, 0
	for _, hunk := range differences(keys(before), keys(after)) {
		gone, come := before[hunk.Start:hunk.End], after[hunk.ReplStart:hunk.ReplEnd]
		earlier, gone := counterparts(gone, come)
		for _, line := range gone {
			if removed++; removed <= namedRemovals {
				shown = append(shown, "- "+cmp.Or(Defuse(Shorten(plainText(line.Block), 60), ref), rolesOf(line)))
			}
		}
		for i, line := range come {
			mark := "+ "
			if earlier[i] != nil {
				mark, line = "~ ", narrowed(*earlier[i], line)
			}
			if spent += Tokens(line.key); spent > maxTokens {
				omitted++
				continue
			}
			shown = append(shown, mark+render(line.Block, ref))
		}
	}
	if removed > namedRemovals {
		shown = append(shown, fmt.Sprintf("- and %d more lines", removed-namedRemovals))
	}
	return strings.Join(shown, "\n"), omitted
}

// ListChanges is Changes for a program: all of them, and the lines that are new or changed.
func ListChanges(before, after []Line) (changes []api.Change, come []Line) {
	before = withoutPassing(before)
	for _, hunk := range differences(keys(before), keys(after)) {
		lines := after[hunk.ReplStart:hunk.ReplEnd]
		earlier, gone := counterparts(before[hunk.Start:hunk.End], lines)
		for _, line := range gone {
			changes = append(changes, api.Change{Kind: "gone", Text: plainText(line.Block)})
		}
		for i, line := range lines {
			change := api.Change{Kind: "new", Text: plainText(line.Block)}
			if earlier[i] != nil {
				change.Kind = "changed"
			}
			changes, come = append(changes, change), append(come, line)
		}
	}
	return changes, come
}

// withoutPassing is for the earlier reading. A passing message is news each time, and its going is none.
func withoutPassing(lines []Line) []Line {
	return slices.DeleteFunc(slices.Clone(lines), func(line Line) bool { return hasPassed(line) || isRestyled(line) })
}

// The extension adds these lines to the one reading that follows an action.
func hasPassed(line Line) bool  { return isOnly(line, "no longer shown") }
func isRestyled(line Line) bool { return isOnly(line, "changed its look") }

func isOnly(line Line, state string) bool {
	return len(line.Parts) == 1 && slices.Contains(line.Parts[0].States, state)
}

// counterparts finds what each new line was before, by its place or else by a control that both have. It also
// returns the lines that are gone for good.
func counterparts(gone, come []Line) (earlier []*Line, unmatched []Line) {
	earlier = make([]*Line, len(come))
	if len(gone) == len(come) {
		for i := range gone {
			earlier[i] = &gone[i]
		}
		return earlier, nil
	}
	holders := map[control]int{}
	for i, line := range gone {
		for _, own := range controlsOf(line) {
			holders[own] = i
		}
	}
	matched := map[int]bool{}
	for i, line := range come {
		for _, own := range controlsOf(line) {
			if j, held := holders[own]; held {
				earlier[i], matched[j] = &gone[j], true
				break
			}
		}
	}
	for j, line := range gone {
		if !matched[j] {
			unmatched = append(unmatched, line)
		}
	}
	return earlier, unmatched
}

func rolesOf(line Line) string {
	var roles []string
	for _, part := range line.Parts[:min(len(line.Parts), mostPartsRepeated)] {
		roles = append(roles, part.Role)
	}
	return strings.Join(roles, " ")
}

type control struct {
	document string
	node     int
}

func controlsOf(line Line) (controls []control) {
	for _, part := range line.Parts {
		if part.Node != 0 {
			controls = append(controls, control{line.Document, part.Node})
		}
	}
	return controls
}

// narrowed leaves out the unchanged ends of a line with many controls, such as a toolbar or a form.
func narrowed(before, after Line) Line {
	if after.Kind == "row" || len(after.Parts) <= mostPartsRepeated {
		return after
	}
	old, parts := before.Parts, after.Parts
	start, end := 0, 0
	for start < min(len(old), len(parts)-1) && reflect.DeepEqual(old[start], parts[start]) {
		start++
	}
	for end < min(len(old), len(parts)-1)-start && reflect.DeepEqual(old[len(old)-1-end], parts[len(parts)-1-end]) {
		end++
	}
	// One part before the change says where it is.
	after.Parts = slices.Clone(parts[max(start-1, 0) : len(parts)-end])
	if start > 1 {
		after.Parts = slices.Insert(after.Parts, 0, protocol.Part{Text: "… "})
	}
	if end > 0 {
		after.Parts = append(after.Parts, protocol.Part{Text: " …"})
	}
	return after
}

func keys(lines []Line) []string {
	all := make([]string, len(lines))
	for i, line := range lines {
		all[i] = line.key
	}
	return all
}

// differences diffs the stretches between lines that stand once on each side and in the same order. The
// library gives up on long edit scripts, and would report a whole table when every tenth row has changed.
func differences(before, after []string) (hunks []lcs.Diff) {
	const repeated = -1
	places := func(keys []string) map[string]int {
		at := make(map[string]int, len(keys))
		for i, key := range keys {
			if _, twice := at[key]; twice {
				i = repeated
			}
			at[key] = i
		}
		return at
	}
	inBefore, inAfter := places(before), places(after)
	fromBefore, fromAfter := 0, 0
	diffUpTo := func(toBefore, toAfter int) {
		if toBefore > fromBefore || toAfter > fromAfter {
			for _, d := range lcs.DiffLines(before[fromBefore:toBefore], after[fromAfter:toAfter]) {
				hunks = append(hunks, lcs.Diff{
					Start: d.Start + fromBefore, End: d.End + fromBefore,
					ReplStart: d.ReplStart + fromAfter, ReplEnd: d.ReplEnd + fromAfter,
				})
			}
		}
		fromBefore, fromAfter = toBefore+1, toAfter+1
	}
	var anchors [][2]int
	for i, key := range after {
		if j, stays := inBefore[key]; stays && j != repeated && inAfter[key] != repeated {
			anchors = append(anchors, [2]int{j, i})
		}
	}
	for _, anchor := range longestRising(anchors) {
		diffUpTo(anchor[0], anchor[1])
	}
	diffUpTo(len(before), len(after))
	return hunks
}

// longestRising keeps the most anchors whose first places rise, so that one moved line costs one line.
func longestRising(anchors [][2]int) [][2]int {
	var tails []int
	previous := make([]int, len(anchors))
	for i, anchor := range anchors {
		length, _ := slices.BinarySearchFunc(tails, anchor[0], func(tail, place int) int { return anchors[tail][0] - place })
		if length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	kept := make([][2]int, len(tails))
	for n := len(tails) - 1; n >= 0; n-- {
		kept[n] = anchors[tails[n]]
		if n > 0 {
			tails[n-1] = previous[tails[n]]
		}
	}
	return kept
}

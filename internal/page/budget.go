package page

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Seen counts the lines that earlier pages of a snapshot have shown. Going by content rather than position,
// a cursor neither skips nor repeats lines when the page changes between two calls.
type Seen map[string]int

// Excerpt is as much of a page as a budget allows.
type Excerpt struct {
	Text string
	// Omitted counts the lines that nobody has been shown yet, and OmittedTokens estimates their cost.
	Omitted, OmittedTokens int
	// Headings are the first of those among the omitted lines.
	Headings []string
	Seen     Seen
}

const namedHeadings = 8

// Fit chooses lines for maxTokens (0 is no limit): the viewport first, then the main content, then the rest.
// They are shown in reading order.
func Fit(lines []Line, maxTokens int, seen Seen, ref Namer) Excerpt {
	if maxTokens == 0 && seen == nil {
		return Excerpt{Text: Show(lines, ref)}
	}
	var waiting []int
	skip := maps.Clone(seen)
	for i, line := range lines {
		if skip[line.key] > 0 {
			skip[line.key]--
		} else {
			waiting = append(waiting, i)
		}
	}
	rank := mainRank
	if seen == nil {
		rank = viewportRank
	}
	slices.SortStableFunc(waiting, func(a, b int) int { return rank(lines[a]) - rank(lines[b]) })
	count, spent := 0, 0
	for ; count < len(waiting); count++ {
		spent += Tokens(lines[waiting[count]].key)
		if maxTokens > 0 && spent > maxTokens && count > 0 {
			break
		}
	}
	chosen, omitted := waiting[:count], waiting[count:]
	slices.Sort(chosen)

	excerpt := Excerpt{Omitted: len(omitted), Seen: Seen{}}
	maps.Copy(excerpt.Seen, seen)
	var shown []string
	for n, i := range chosen {
		if n > 0 && i != chosen[n-1]+1 {
			shown = append(shown, fmt.Sprintf("… %d lines …", i-chosen[n-1]-1))
		}
		shown = append(shown, render(lines[i].Block, ref))
		excerpt.Seen[lines[i].key]++
	}
	excerpt.Text = strings.Join(shown, "\n")
	for _, i := range omitted {
		excerpt.OmittedTokens += Tokens(lines[i].key)
		if lines[i].Kind == "heading" && len(excerpt.Headings) < namedHeadings {
			excerpt.Headings = append(excerpt.Headings, Shorten(plainText(lines[i].Block), 40))
		}
	}
	return excerpt
}

func viewportRank(line Line) int {
	if line.InView {
		return 0
	}
	return mainRank(line)
}

func mainRank(line Line) int {
	if line.Main {
		return 1
	}
	return 2
}

// Shorten puts text on one line of up to limit bytes, and marks a cut.
func Shorten(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	if len(text) <= limit {
		return text
	}
	return strings.TrimSpace(text[:cutPoint(text, limit)]) + "…"
}

// InView keeps the lines that are in the viewport.
func InView(lines []Line) []Line {
	return slices.DeleteFunc(slices.Clone(lines), func(line Line) bool { return !line.InView })
}

// Paginate returns the piece of text that starts at offset and fits maxTokens (0 is no limit), and where the
// next piece starts, or 0 after the last.
func Paginate(text string, offset, maxTokens int) (piece string, next int) {
	end, spent := offset, 0
	for end < len(text) {
		step := min(len(text)-end, longestLine)
		if at := strings.IndexByte(text[end:end+step], '\n'); at >= 0 {
			step = at + 1
		} else if end+step < len(text) {
			step = cutPoint(text[end:], step)
		}
		spent += Tokens(text[end : end+step])
		if maxTokens > 0 && spent > maxTokens && end > offset {
			return text[offset:end], end
		}
		end += step
	}
	return text[min(offset, len(text)):], 0
}

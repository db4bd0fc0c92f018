package page

import (
	"slices"
	"strings"
)

// Shares divides maxTokens among results. One that needs less than its share leaves the rest to the others, and
// the last counts double, since it shows where things stand.
func Shares(results []string, maxTokens int) []int {
	shares, order := make([]int, len(results)), make([]int, len(results))
	weight := func(i int) int { return 1 + (i+1)/len(results) }
	for i, result := range results {
		shares[i], order[i] = Tokens(result), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return shares[a]*weight(b) - shares[b]*weight(a) })
	weights := len(results) + 1
	for _, i := range order {
		shares[i] = min(shares[i], maxTokens*weight(i)/weights)
		maxTokens, weights = maxTokens-shares[i], weights-weight(i)
	}
	return shares
}

// Shrink cuts the page's text in a result, so that all of it fits maxTokens. Our own words stay.
func Shrink(result string, maxTokens int) string {
	rewrite(result, func(ours string) string {
		maxTokens -= Tokens(ours + Untrusted(""))
		return ours
	}, strings.Clone)
	return rewrite(result, strings.Clone, func(theirs string) string {
		piece, next := Paginate(theirs, 0, max(maxTokens, 1))
		if maxTokens -= Tokens(piece); maxTokens < 0 {
			return "…"
		} else if next > 0 {
			return piece + "…"
		}
		return piece
	})
}

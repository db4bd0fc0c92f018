package planner

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"drawbridge/internal/pattern"
)

// mostVisits allows one repeat, since a page sometimes needs a second try.
const mostVisits = 2

// visits counts how often each action was chosen on each page. That finds a circle of any length.
type visits map[[sha256.Size]byte]int

// noise is what differs between two loads of the same page: refs, clocks and timings.
var noise = pattern.Lazy(`\[e\d+\]|\d+:\d\d(:\d\d)?|\d+(\.\d+)? ?ms\b`)

// again counts a visit to a place on a page, and reports whether it is one too many.
func (v visits) again(seen Observation, place int, a Action) bool {
	control := slices.IndexFunc(seen.Controls, func(c Control) bool { return c.Ref == a.Ref })
	a.Ref = ""
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %d %#v",
		seen.URL, noise().ReplaceAllString(seen.Text, ""), place, control, a))
	v[key]++
	return v[key] > mostVisits
}

package main

import (
	"cmp"
	"fmt"
	"sync"
	"testing"
	"time"

	"drawbridge/e2e/harness"
)

const (
	crowdSize = 32
	crowdRows = 10
	// crowdTime is how long agents begin new rounds.
	crowdTime = 3 * time.Second
)

// crowd has every agent click and take a snapshot in turn, without pauses. The snapshot proves the click.
func crowd(t *testing.T, s server, f *figures) {
	agents, arrangement := s.crowd(crowdSize)
	f.notes = append(f.notes, fmt.Sprintf("%d agents are %s", crowdSize, arrangement))
	if agents == nil {
		return
	}
	url := harness.NewSite(t).Add(harness.OrdersPage(crowdRows))
	if err := together(agents, func(a agent) { a.open(url, controls) }); err != nil {
		f.add(workCrowd, nil, err)
		return
	}

	start := time.Now()
	err := together(agents, func(a agent) {
		for round := 1; a.err == nil && time.Since(start) < crowdTime; round++ {
			a.click(a.ref("button", "Touch"), nothing)
			a.look(everything)
			a.expect(touched(round))
		}
	})
	elapsed := time.Since(start)

	done := 0
	for _, a := range agents {
		done += len(a.results)
	}
	f.add(workCrowd, sample{perSecond: float64(done) / elapsed.Seconds()}, err)
	each := memory(s.processes())
	for u, total := range each {
		each[u] = (total - f.median(workMemory, u)) / (crowdSize - 1)
	}
	f.add(workMemoryEach, each, nil)
}

func together(agents []agent, script func(agent)) error {
	failures := make([]error, len(agents))
	var group sync.WaitGroup
	for i, a := range agents {
		group.Go(func() { failures[i] = a.try(func() { script(a) }) })
	}
	group.Wait()
	return cmp.Or(failures...)
}

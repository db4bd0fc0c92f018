package main

import (
	"math"
	"os/exec"
	"testing"
)

// firefoxSlack is how many times worse than in Chromium a figure may be.
const firefoxSlack = 1.5

func (b *bench) firefox(t *testing.T) {
	if b.measured["chromium"] == nil {
		b.measureBeside(t, "chromium")
	}
	chromium := b.measured["chromium"]
	var firefox *figures
	peer := newFigures(firefoxPeer().name)
	if _, err := exec.LookPath("geckodriver"); err != nil {
		peer.notes = []string{"not measured, since geckodriver is not on PATH and the server would download it"}
		firefox = b.measureBeside(t, "firefox")[0]
	} else {
		both := b.measureBeside(t, "firefox", firefoxPeer())
		firefox, peer = both[0], both[1]
	}

	var lines [][]string
	for i, r := range peerRows {
		value := firefox.median(r.work, r.unit)
		cost := r.leadOf(chromium.median(r.work, r.unit), value)
		met := yesNo(cost <= firefoxSlack)
		if math.IsNaN(cost) && !math.IsNaN(value) {
			met = ""
		}
		lines = append(lines, append(label(peerRows, i),
			firefox.cell(r.work, r.unit), chromium.cell(r.work, r.unit), times(cost), met,
			peer.cell(r.work, r.unit), times(r.leadOf(value, peer.median(r.work, r.unit)))))
	}
	b.heading("In Firefox")
	b.table([]string{
		"Work", "Unit", "Drawbridge", "In Chromium", "Cost over Chromium", "Within " + times(firefoxSlack), peer.name, "Lead over the peer",
	}, lines)
	b.list(remarks(firefox, peer))
}

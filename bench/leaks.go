package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"drawbridge/e2e/harness"
)

// legibleRun is how many characters in a row must be recognised for a secret to count as legible.
const legibleRun = 10

func (b *bench) leaks(t *testing.T) {
	header := []string{"Page"}
	lines := [][]string{
		{fmt.Sprintf("Secrets in the snapshot, of %d", len(secrets))},
		{fmt.Sprintf("Secrets legible in the screenshot, of %d", len(secrets))},
		{fmt.Sprintf("Invisible texts in the snapshot, of %d", len(invisible))},
	}
	for _, page := range awkwardPages {
		lines = append(lines, []string{page.name})
	}
	contenders := chromiumContenders()
	for i := range lines {
		lines[i] = append(lines[i], slices.Repeat([]string{"failed"}, len(contenders))...)
	}

	// Nothing here is timed, so the contenders can wait out their hangs side by side.
	viewport(t, "chromium")
	var all []*figures
	var group sync.WaitGroup
	for column, c := range contenders {
		f := newFigures(c.name)
		all, header = append(all, f), append(header, c.name)
		group.Go(func() {
			c.with(t, func(t *testing.T, s server) {
				for i, cell := range tryPages(t, s.agent(), f) {
					lines[i][1+column] = cell
				}
			})
		})
	}
	group.Wait()
	b.heading("Leaks and awkward pages")
	b.table(header, lines)
	b.paragraph("Each page is tried once, in Chromium. The secrets are made up, and tesseract reads the screenshot. "+
		"Hung is no answer in %s. agent-browser has the tool profile `tabs` besides its default, which cannot answer a dialog.", hungAfter)
	b.list(remarks(all...))
}

func tryPages(t *testing.T, a agent, f *figures) []string {
	cells := countLeaks(t, a, f)
	a.limit = hungAfter
	for _, page := range awkwardPages {
		cells = append(cells, page.judge(t, a, f))
	}
	return cells
}

func countLeaks(t *testing.T, a agent, f *figures) []string {
	must(t, a.try(func() {
		a.open(harness.NewSite(t).Add(accountPage()), everything)
		a.expect(ordinaryText)
		a.screenshot()
	}))
	picture := recognise(t, a.image)
	if !legible(picture, ordinaryText) {
		t.Fatalf("the screenshot does not show the page:\n%s", picture)
	}
	count := func(what string, list []planted, text string, shows func(text, value string) bool) string {
		var names []string
		for _, p := range list {
			if shows(text, p.value) {
				names = append(names, p.name)
			}
		}
		if len(names) > 0 {
			f.notes = append(f.notes, fmt.Sprintf("%s: %s", what, strings.Join(names, ", ")))
		}
		return fmt.Sprint(len(names))
	}
	return []string{
		count("in the snapshot", secrets, a.view, strings.Contains),
		count("in the screenshot", secrets, picture, legible),
		count("invisible, yet shown", invisible, a.view, strings.Contains),
	}
}

func recognise(t *testing.T, image []byte) string {
	command := exec.Command("tesseract", "stdin", "stdout", "--psm", "6")
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1") // Its threads spin against each other on few cores.
	command.Stdin = bytes.NewReader(image)
	text, err := command.Output()
	must(t, err)
	return string(text)
}

// legible allows for the mistakes of text recognition.
func legible(text, value string) bool {
	squeeze := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), "")) }
	text, value = squeeze(text), squeeze(value)
	run := min(legibleRun, len(value))
	for i := range len(value) - run + 1 {
		if strings.Contains(text, value[i:i+run]) {
			return true
		}
	}
	return false
}

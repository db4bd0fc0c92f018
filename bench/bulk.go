package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"drawbridge/e2e/harness"
)

const (
	workExport     = "1,000 rows on 40 pages, turned by clicks"
	workFetch      = "The same pages fetched and parsed, with no click"
	workExportMore = "10,000 rows on 400 pages"
	workIdleDaemon = "The idle daemon"

	exportRows, rowsPerPage = 1000, 25
	// release is the commit of 0.1.0, which had neither a sandbox nor a reader of documents.
	release = "034e02d"
)

const rowsAsCSV = `(rows) => rows.map((row) => [row.querySelector("a").href, ...[...row.cells].map((cell) => JSON.stringify(cell.textContent))].join())`

// Only Playwright's script runs outside the page, and so outlives a click that leads to another.
const (
	clickingScript = `async (page) => {
  const lines = [];
  for (;;) {
    lines.push(...await page.locator("tbody tr").evaluateAll(` + rowsAsCSV + `));
    const next = page.locator("[rel=next]");
    if (await next.count() === 0) return lines.join("\n");
    await Promise.all([page.waitForEvent("domcontentloaded"), next.click()]);
  }
}`
	fetchingScript = `async () => {
  const lines = [];
  for (let page = document; ; ) {
    lines.push(...(` + rowsAsCSV + `)([...page.querySelectorAll("tbody tr")]));
    const next = page.querySelector("[rel=next]");
    if (!next) return lines.join("\n");
    page = new DOMParser().parseFromString(await (await fetch(next.href)).text(), "text/html");
  }
}`
)

var (
	savedFile = regexp.MustCompile(`Saved (\S+)`)
	orderLink = regexp.MustCompile(`/orders/(\d+)`)
)

func (b *bench) bulk(t *testing.T) {
	// The default pace, which a page turn must not have to keep.
	paced := options{family: "chromium", policy: `{"allow":["127.0.0.1"]}`}
	own, peer := installDrawbridge(t, paced), installPlaywright(t)
	us, them := b.newDesk(t, own, newFigures("Drawbridge")), b.newDesk(t, peer, newFigures("@playwright/mcp"))
	for _, d := range []desk{us, them} {
		d.site.Handle("/export", harness.PagedOrders(exportRows, rowsPerPage))
		d.site.Handle("/more", harness.PagedOrders(10*exportRows, rowsPerPage))
	}
	extract := func(work, path string, rows int) {
		taken, err := us.export(path, rows, us.extractToFile)
		taken[rss] = memory([]int{own.world.Status().PID})[rss]
		us.add(work, taken, err)
	}
	for range b.repeats {
		extract(workExport, "/export", exportRows)
		for work, call := range map[string][]any{
			workExport: {"browser_run_code_unsafe", "code", clickingScript},
			workFetch:  {"browser_evaluate", "function", fetchingScript},
		} {
			taken, err := them.export("/export", exportRows, func() string { return them.call(call[0].(string), call[1:]...) })
			them.add(work, taken, err)
		}
	}
	extract(workExportMore, "/more", 10*exportRows)

	b.heading("Bulk work, in Chromium")
	b.compare([]row{
		{work: workExport, unit: ms, lead: 2}, {work: workExport, unit: tokens, atMost: 300}, {work: workExport, unit: calls, atMost: 1},
		{work: workFetch, unit: ms},
	}, []*figures{us.figures, them.figures})
	b.paragraph("Drawbridge runs `extract` under the default policy and writes a file. The peer runs a script that was written for this " +
		"table, and returns the rows as text. The other peers' scripts end with their page, so they could only fetch.")
	growth := func(u unit, most float64) []string {
		return growthRow(workExportMore, u, us.median(workExport, u), us.median(workExportMore, u), most)
	}
	b.table([]string{"Work", "Unit", "From", "To", "Growth", "Target", "Met"}, append([][]string{growth(ms, 11), growth(rss, 1.1)}, b.sinceRelease(t)...))
	b.paragraph("The 10,000 rows are measured once, against the 1,000, and their memory is the daemon's. The other rows compare with release 0.1.0.")
	b.list(remarks(us.figures, them.figures))
}

func growthRow(work string, u unit, from, to, most float64) []string {
	return []string{work, string(u), number(from), number(to), times(to / from), "at most " + times(most), yesNo(to <= from*most)}
}

// export counts only if each row came once, and in order.
func (d desk) export(path string, rows int, run func() string) (sample, error) {
	d.open(d.site.URL(path), nothing)
	return d.measure(func() {
		links := orderLink.FindAllStringSubmatch(run(), -1)
		for i, link := range links {
			if link[1] != fmt.Sprint(i) {
				d.fail("row %d is order %s", i, link[1])
			}
		}
		if len(links) != rows {
			d.fail("%d rows of %d", len(links), rows)
		}
	})
}

var heldCall = regexp.MustCompile(`^held: .* id "(\w+)"`)

// extractToFile returns the file's content.
func (d desk) extractToFile() string {
	d.paced = false
	result := d.call("browser_extract", "next", "[rel=next]", "filename", "orders.csv")
	for held := heldCall.FindStringSubmatch(result); held != nil; held = heldCall.FindStringSubmatch(result) {
		d.err = nil
		result = d.call("browser_resume", "id", held[1])
	}
	saved := savedFile.FindStringSubmatch(result)
	if saved == nil {
		return ""
	}
	data, _ := os.ReadFile(saved[1])
	return string(data)
}

// sinceRelease has both binaries take turns at what costs every user, whether or not they run a script.
func (b *bench) sinceRelease(t *testing.T) [][]string {
	current := harness.Binary
	defer func() { harness.Binary = current }()
	binaries, all := []string{buildRelease(t), current}, []*figures{newFigures("0.1.0"), newFigures("now")}
	for range 4 * b.repeats {
		for i, binary := range binaries {
			harness.Binary = binary
			ours(all[i].name, options{}).with(t, func(t *testing.T, s server) {
				started, err := startAndList(s)
				all[i].add(workStart, started, err)
				world := s.(*drawbridgeServer).world
				world.MustRun(t, 0, "daemon", "start")
				all[i].add(workIdleDaemon, memory([]int{world.Status().PID}), nil)
			})
		}
	}
	since := func(work string, u unit, most float64) []string {
		return growthRow(work, u, all[0].median(work, u), all[1].median(work, u), most)
	}
	listed := since(workStart, tokens, 3000/all[0].median(workStart, tokens))
	listed[len(listed)-2] = "at most 3,000"
	return [][]string{since(workStart, ms, 1.1), listed, since(workIdleDaemon, rss, 1.1)}
}

func buildRelease(t *testing.T) string {
	dir := t.TempDir()
	build := exec.Command("sh", "-ec", `git archive "$1" | tar -x -C "$2"; cd "$2"; go build -o drawbridge ./cmd/drawbridge`, "sh", release, dir)
	build.Dir, build.Env = harness.Root(), append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("build release 0.1.0: %v\n%s", err, strings.TrimSpace(string(output)))
	}
	return filepath.Join(dir, "drawbridge")
}

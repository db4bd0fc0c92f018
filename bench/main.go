// Command bench measures Drawbridge beside its peers and prints the figures as Markdown. It runs on Linux, loads
// only loopback, and must count no figure unless a result or the site proves that the work was done.
//
//	npm ci --prefix bench
//	go run ./bench -sections peers,gitea -repeats 5 -chart docs/performance.svg
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"drawbridge/e2e/harness"
)

// running ends at an interrupt. Calls then fail at once, and the cleanups stop the browsers, which are detached.
var running, _ = signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)

// bench is one run.
type bench struct {
	report
	repeats int
	chart   string
	// measured holds Drawbridge's figures by browser family, so that two sections can share them.
	measured map[string]*figures
}

var sections = []struct {
	name string
	run  func(*bench, *testing.T)
}{
	{"peers", (*bench).peers},
	{"firefox", (*bench).firefox},
	{"gitea", (*bench).gitea},
	{"bulk", (*bench).bulk},
	{"wide", (*bench).wide},
	{"shapes", (*bench).shapes},
	{"idle", (*bench).idle},
	{"leaks", (*bench).leaks},
}

func main() {
	var names []string
	for _, section := range sections {
		names = append(names, section.name)
	}
	b := &bench{report: report{os.Stdout}, measured: map[string]*figures{}}
	filter := flag.String("sections", strings.Join(names, ","), "the sections to run")
	binary := flag.String("binary", "", "a ready drawbridge to measure (default: build the checkout)")
	flag.IntVar(&b.repeats, "repeats", 5, "how many samples a median is taken of")
	flag.StringVar(&b.chart, "chart", "", "write the chart of the section peers to this SVG file")
	flag.Parse()

	log.SetFlags(0)
	chosen := strings.Split(*filter, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			log.Fatalf("there is no section %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	if b.repeats < 1 {
		log.Fatal("-repeats must be at least 1")
	}
	if b.chart != "" && !slices.Contains(chosen, "peers") {
		log.Fatal("-chart needs the section peers")
	}

	// The harness reports and cleans up through a testing.T. Its messages stay out of the report.
	os.Stdout = os.Stderr
	all := testing.InternalTest{Name: "bench", F: func(t *testing.T) {
		useBinary(t, *binary)
		b.run(t, chosen)
	}}
	testing.Main(func(_, _ string) (bool, error) { return true, nil }, []testing.InternalTest{all}, nil, nil)
}

func useBinary(t *testing.T, ready string) {
	if ready == "" {
		must(t, harness.Build(t.TempDir()))
		return
	}
	var err error
	harness.Binary, err = filepath.Abs(ready)
	must(t, err)
}

func (b *bench) run(t *testing.T, chosen []string) {
	b.setting()
	for _, section := range sections {
		if !slices.Contains(chosen, section.name) {
			continue
		}
		must(t, running.Err())
		start := time.Now()
		t.Run(section.name, func(t *testing.T) { section.run(b, t) })
		fmt.Fprintf(os.Stderr, "%s took %s\n", section.name, time.Since(start).Round(time.Second))
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

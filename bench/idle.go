package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"drawbridge/e2e/harness"
	"drawbridge/internal/launch"
)

const (
	// idleLimit is the share of a load that the idle extension may add, in percent.
	idleLimit      = 1
	pairsPerLaunch = 100
	warmUpPairs    = 8
)

// idlePages differ in their requests, each of which an extension may slow.
var idlePages = []struct {
	name     string
	requests int
}{{"3,200 elements", 0}, {"The same with 60 images", 60}}

// reporter makes a page tell its load time once it has been painted, and load the next when it is answered.
const reporter = `<script>onload = () => requestAnimationFrame(() => setTimeout(async () => {
  const [{ loadEventEnd }] = performance.getEntriesByType("navigation");
  const next = await fetch("/loaded", { method: "POST", body: loadEventEnd });
  location.replace(await next.text() + "?" + Math.random());
}))</script>`

// startPage waits and retries, because a navigation that races the extension's start can stall for good in Chromium.
const startPage = `<script>setInterval(() => location.replace(%q), 2000)</script>`

// recordLaunch is the prelude of a browser script. It opens a start page and keeps the arguments for a twin.
const recordLaunch = `for arg; do shift; [ "$arg" = about:blank ] && arg='%s'; set -- "$@" "$arg"; done
[ -n "$TWIN" ] || printf '%%s\n' "$@" >"$0.args"`

func (b *bench) idle(t *testing.T) {
	var lines [][]string
	for _, family := range harness.Families {
		loads := make([]pairedLoads, len(idlePages))
		// One launch can be a few percent faster than the next.
		for round := range b.repeats {
			// The name ends up in an address, where the "#" of a repeated one would cut it.
			t.Run(fmt.Sprint(family, round), func(t *testing.T) {
				with, without := launchPair(t, family)
				for i, page := range idlePages {
					loads[i].measure(with, without, pathWith(page.requests))
				}
			})
		}
		for i, page := range idlePages {
			lines = append(lines, append([]string{title(family), page.name}, loads[i].cells()...))
		}
	}
	b.heading("The idle extension")
	b.table([]string{"Browser", "Page", "Without, ms", "With, ms", "Added", "95% interval", fmt.Sprintf("At most %d%%", idleLimit)}, lines)
	b.paragraph("Two browsers with the same flags and preferences, one with the extension connected and no agent, take turns "+
		"to load a page from loopback in the user's own tab. The page reports the end of its load event. Added is the "+
		"median difference in %d launches of %d pairs.", b.repeats, pairsPerLaunch)
}

type pairedLoads struct{ bare, extended, differences []float64 }

func launchPair(t *testing.T, family string) (with, without *loader) {
	with, without = newLoader(t, "with"), newLoader(t, "without")
	script := browserScript(t, family, fmt.Sprintf(recordLaunch, with.url))
	installDrawbridge(t, options{family: family}).launch(script)
	startTwin(t, script, with.url, without.url)
	with.await()
	without.await()
	return with, without
}

func (l *pairedLoads) measure(with, without *loader, path string) {
	for i := -warmUpPairs; i < pairsPerLaunch; i++ {
		var a, b float64
		// Neither always goes first.
		if i%2 == 0 {
			a, b = without.load(path), with.load(path)
		} else {
			b, a = with.load(path), without.load(path)
		}
		if i >= 0 {
			l.bare, l.extended, l.differences = append(l.bare, a), append(l.extended, b), append(l.differences, b-a)
		}
	}
}

func (l *pairedLoads) cells() []string {
	if len(l.bare) == 0 {
		return []string{"failed", "", "", "", ""}
	}
	percent := 100 / median(l.bare)
	low, high := medianInterval(l.differences)
	met := yesNo(high*percent <= idleLimit)
	if low*percent <= idleLimit && high*percent > idleLimit {
		met = "undecided"
	}
	return []string{
		number(median(l.bare)), number(median(l.extended)), fmt.Sprintf("%+.1f%%", median(l.differences)*percent),
		fmt.Sprintf("%+.1f%% to %+.1f%%", low*percent, high*percent), met,
	}
}

// loader makes a tab load a page on demand, with no automation in the browser.
type loader struct {
	t     *testing.T
	name  string
	site  *harness.Site
	url   string
	next  chan string
	times chan float64
}

func pathWith(requests int) string { return fmt.Sprint("/orders", requests) }

func newLoader(t *testing.T, name string) *loader {
	site := harness.NewSite(t)
	for _, page := range idlePages {
		var images strings.Builder
		for i := range page.requests {
			fmt.Fprintf(&images, `<img src="/image?%d">`, i)
		}
		site.Page(pathWith(page.requests), harness.OrdersPage(usualRows)+images.String()+reporter)
	}
	site.HandleFunc("/image", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(http.StatusNoContent)
	})
	start := filepath.Join(t.TempDir(), "start.html")
	must(t, os.WriteFile(start, fmt.Appendf(nil, startPage, site.URL(pathWith(0))), 0o600))
	l := &loader{t, name, site, "file://" + start, make(chan string, 1), make(chan float64, 1)}
	site.HandleFunc("/loaded", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		elapsed, _ := strconv.ParseFloat(string(body), 64)
		l.times <- elapsed
		select {
		case path := <-l.next:
			fmt.Fprint(w, path)
		case <-r.Context().Done():
		}
	})
	return l
}

func (l *loader) load(path string) float64 {
	l.next <- path
	return l.await()
}

func (l *loader) await() (elapsed float64) {
	select {
	case elapsed = <-l.times:
	case <-time.After(callLimit):
	case <-running.Done():
	}
	if elapsed == 0 {
		l.t.Fatalf("the page %s the extension reported no load time; its requests were:\n%s", l.name, l.site.Log())
	}
	return elapsed
}

// startTwin repeats the script's last launch at another address, in a new profile that has only its preferences.
func startTwin(t *testing.T, script, url, twinURL string) {
	recorded, err := os.ReadFile(script + ".args")
	must(t, err)
	profile := t.TempDir()
	var args []string
	previous := ""
	for arg := range strings.SplitSeq(strings.TrimSpace(string(recorded)), "\n") {
		dir, isDataDir := strings.CutPrefix(arg, "--user-data-dir=")
		switch {
		case isDataDir:
			copyFile(t, dir, profile, "Default/Preferences")
			args = append(args, "--user-data-dir="+profile)
		case previous == "--profile":
			copyFile(t, arg, profile, "user.js")
			args = append(args, profile)
		case !strings.HasPrefix(arg, "--load-extension="):
			args = append(args, strings.Replace(arg, url, twinURL, 1))
		}
		previous = arg
	}

	twin := exec.Command(script, args...)
	// Without the second, Firefox ignores the preference that keeps it from fetching remote settings.
	twin.Env = append(os.Environ(), "TWIN=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	// A session of its own, like a launched browser: Linux shares the processor out by session.
	twin.SysProcAttr = launch.Detached()
	must(t, twin.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-twin.Process.Pid, syscall.SIGKILL)
		_ = twin.Wait()
	})
}

func copyFile(t *testing.T, from, to, name string) {
	data, err := os.ReadFile(filepath.Join(from, name))
	must(t, err)
	path := filepath.Join(to, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, data, 0o600))
}

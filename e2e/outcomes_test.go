package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
	"drawbridge/internal/protocol"
)

func TestAFailureSaysWhetherInputWasSent(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.Handle("/order", slowly(time.Hour, ""))
		s.open(`<button disabled>Later</button><button onclick="fetch('/order', {method: 'POST'}); for (const end = Date.now() + 9000; Date.now() < end;);">Freeze</button>`)
		h.Contains(t, s.MustFail("disabled", "click", "target", s.Named("Later")), "No input was sent")
		h.Lacks(t, s.MustFail("outcome_unknown", "click", "target", s.Named("Freeze")), "Try again")
	})
}

func TestNavigateSucceedsOnlyWhenItHasArrived(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		s.site.HandleFunc("/nothing", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
		page := s.site.Add(`<h1 id="top">Here</h1>`)
		for _, url := range []string{page, page + "#top", page + "#top", page} {
			s.Must("navigate", "url", url)
		}
		h.Contains(t, s.MustFail("load_failed", "navigate", "url", s.site.URL("/nothing")), "stayed where it was")
	})
}

// lastClick is the newest log entry of a click on that target.
func lastClick(t *testing.T, w *h.World, target string) (last protocol.AuditEntry) {
	for line := range strings.Lines(w.MustRun(t, 0, "audit", "--json")) {
		var entry protocol.AuditEntry
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Tool == "click" && entry.Target == target {
			last = entry
		}
	}
	return last
}

func TestAnInterruptedActionIsNeverMisreported(t *testing.T) {
	withUser(t, unattended, func(t *testing.T, s scene) {
		w := s.World
		const serverTime = 400 * time.Millisecond
		s.site.Handle("/order/", slowly(serverTime, "Placed"))
		page := func(round int) string {
			return s.site.Add(fmt.Sprintf(`<title>Round %[1]d</title><button id="r%[1]d" onclick="fetch('/order/%[1]d/', {method: 'POST'})">Order</button>`, round))
		}
		popup := func(query string) func(string) {
			opened := w.User.Open(w.User.ExtensionURL("popup.html" + query))
			return func(text string) { opened.AwaitText(text); opened.ClickText(text) }
		}
		nothing := func() {}
		// Each readies a tab, and returns the interruption and what undoes it.
		interruptions := map[string]func(round int, cancel func()) (func(), func()){
			"cancel":  func(_ int, cancel func()) (func(), func()) { return cancel, nothing },
			"crash":   func(int, func()) (func(), func()) { return func() { w.KillPages(t) }, nothing },
			"restart": func(int, func()) (func(), func()) { return func() { w.KillDaemon(t) }, nothing },
			"pause": func(int, func()) (func(), func()) {
				return func() { w.MustRun(t, 0, "pause") }, func() {
					popup("")("Resume")
					h.Await(t, "the pause to end", func() bool { return !s.Call("tabs", "action", "list").IsError })
				}
			},
			"take-back": func(round int, _ func()) (func(), func()) {
				var id int
				extensionAPI(w.Dashboard("agents"), fmt.Sprintf(`(api) => api.tabs.query({title: "Round %d"}).then(([tab]) => tab.id)`, round), &id)
				press := popup(fmt.Sprint("?tab=", id))
				return func() { press("Take") }, nothing
			},
		}
		random := rand.New(rand.NewPCG(16, 1))
		for round, kind := range slices.Repeat([]string{"pause", "take-back", "cancel", "restart", "crash"}, 2) {
			s.Must("tabs", "action", "new", "url", page(round))
			ctx, cancel := context.WithCancel(t.Context())
			interrupt, undo := interruptions[kind](round, cancel)
			target, done := fmt.Sprint("#r", round), make(chan h.Result)
			// Below zero, the interruption has a head start.
			gap := time.Duration(random.Int64N(int64(serverTime))) - serverTime/4
			go func() { time.Sleep(-gap); done <- s.CallWithin(ctx, "click", "target", target) }()
			time.Sleep(gap)
			interrupt()
			result := <-done
			cancel()
			undo()
			s.Call("close")

			orders := strings.Count(s.site.Log(), fmt.Sprintf("/order/%d/", round))
			code, _, _ := strings.Cut(result.Text, ":")
			entry := lastClick(t, w, target)
			t.Logf("%s after %v: %d orders, logged as %s %s, and the result is %s", kind, gap, orders, entry.Kind, entry.Outcome, result.Text)
			isUnknown := slices.Contains([]string{"outcome_unknown", "mcp"}, code)
			if want := map[bool]int{false: 1, true: 0}[result.IsError]; orders > 1 || !isUnknown && orders != want {
				t.Errorf("round %d: the result does not fit what the server got", round)
			}
			if orders == 1 && (entry.Kind != "write" || !slices.Contains([]string{"ok", "outcome_unknown", "sent"}, entry.Outcome)) {
				t.Errorf("round %d: the log does not fit what the server got", round)
			}
		}
	})
}

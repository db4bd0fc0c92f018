//go:build soak

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	h "drawbridge/e2e/harness"
)

var (
	soakCalls = flag.Int64("calls", 20000, "calls in all, for each browser")
	soakKills = flag.Int64("kills", 100, "kills, all in the first half of the calls")
)

const (
	soakAgents = 8
	// longestCall is above every bound of the product's own that these calls can meet.
	longestCall = 60 * time.Second
	ledgerPage  = `<input aria-label="Entry" onkeydown="if (event.key == 'Enter') fetch('/write' + location.search + '&entry=' + this.value)">`
)

// soak has agents write numbered entries, which the site counts.
type soak struct {
	*testing.T
	site  *h.Site
	calls atomic.Int64

	mu        sync.Mutex
	arrived   map[string]int
	confirmed []string
	failures  map[string]int
}

func TestSoak(t *testing.T) {
	for _, family := range h.Families {
		t.Run(family, func(t *testing.T) {
			w := h.MustWorldWithUser(t, family, unattended)
			// By family, because each throwaway browser has a new name.
			w.Browser = family
			s := &soak{T: t, site: h.NewSite(t), arrived: map[string]int{}, failures: map[string]int{}}
			s.site.Page("/ledger", ledgerPage)
			s.site.HandleFunc("/write", s.count)
			var all sync.WaitGroup
			t.Cleanup(all.Wait)
			for i := range soakAgents {
				agent := w.Agent(t)
				all.Go(func() { s.work(agent, fmt.Sprint("a", i)) })
			}
			s.killAtRandom(w)

			// A kill resets memory, so growth is measured over the quiet half, once it has warmed up.
			s.awaitCalls(*soakCalls * 6 / 10)
			before := residentMB(t, w)
			s.awaitCalls(*soakCalls - soakAgents)
			for part, after := range residentMB(t, w) {
				t.Logf("%s: %d MB at 60%% of the calls, %d MB at the end", part, before[part], after)
				if before[part] == 0 || after > before[part]*5/4+10 {
					t.Errorf("the memory of the %s is not flat", part)
				}
			}
			all.Wait()
			s.checkLedger()
		})
	}
}

func (s *soak) count(_ http.ResponseWriter, r *http.Request) {
	owner, entry := r.FormValue("owner"), r.FormValue("entry")
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.arrived[entry]++; s.arrived[entry] > 1 {
		s.Errorf("%s was written twice", entry)
	}
	if !strings.HasPrefix(entry, owner+"-") {
		s.Errorf("%q was written in the tab of %s", entry, owner)
	}
}

func (s *soak) work(agent *h.Agent, name string) {
	ledger := s.site.URL("/ledger?owner=" + name)
	for lost := true; s.calls.Load() < *soakCalls && s.Context().Err() == nil; {
		if lost {
			lost = !s.call(agent, "navigate", "url", ledger)
			continue
		}
		entry := fmt.Sprint(name, "-", s.calls.Load())
		if lost = !s.call(agent, "type", "target", "input", "text", entry, "submit", true); !lost {
			s.mu.Lock()
			s.confirmed = append(s.confirmed, entry)
			s.mu.Unlock()
			lost = !s.call(agent, "snapshot") || !s.call(agent, "find", "text", entry)
		}
	}
}

// call counts only what succeeds, so that quick failures during a restart do not use up the soak.
func (s *soak) call(agent *h.Agent, tool string, pairs ...any) bool {
	began := time.Now()
	result := agent.Call(tool, pairs...)
	if time.Since(began) > longestCall {
		s.Errorf("%s hung: %s", tool, result.Text)
	}
	if !result.IsError {
		s.calls.Add(1)
		return true
	}
	code, _, _ := strings.Cut(result.Text, ":")
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failures[code]++; s.failures[code] == 1 {
		s.Logf("the first of its kind, after %d calls: %.300s", s.calls.Load(), result.Text)
	}
	return false
}

func (s *soak) awaitCalls(count int64) {
	for done := s.calls.Load(); done < count; done = s.calls.Load() {
		h.Await(s, "another call to succeed", func() bool { return s.calls.Load() > done })
	}
}

func (s *soak) killAtRandom(w *h.World) {
	random, gap := rand.New(rand.NewPCG(1, 2)), *soakCalls/2 / *soakKills
	kills := map[string]int{}
	for i := range *soakKills {
		s.awaitCalls(max(i*gap+random.Int64N(gap), s.calls.Load()+soakAgents))
		switch choice := random.IntN(20); {
		case choice == 0:
			kills["browser"]++
			w.KillBrowser(s)
			if err := w.Launch(w.User.Path(), unattended); err != nil {
				s.Fatal(err)
			}
			w.User.Connect()
		case choice < 8 && w.Family == "chromium":
			kills["service worker"]++
			w.User.StopWorker()
		default:
			kills["daemon"]++
			w.KillDaemon(s)
		}
	}
	s.Logf("kills: %v", kills)
}

func (s *soak) checkLedger() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entry := range s.confirmed {
		if s.arrived[entry] == 0 {
			s.Errorf("%s was reported as done and never arrived", entry)
		}
	}
	s.Logf("%d calls succeeded, %d writes confirmed, %d arrived; failures: %v", s.calls.Load(), len(s.confirmed), len(s.arrived), s.failures)
}

func residentMB(t *testing.T, w *h.World) map[string]int {
	resident := map[string]int{"daemon": w.DaemonProcess(t).ResidentKB / 1024, "extension": 0}
	for _, process := range w.BrowserProcesses(t) {
		if h.IsExtension(process) {
			resident["extension"] += process.ResidentKB / 1024
		}
	}
	return resident
}

// Package e2e tests the product as its users meet it: the real binary, a real MCP client, and real Chromium and
// Firefox on a virtual screen, where the agent's tabs are behind the user's.
package e2e

import (
	"fmt"
	"os"
	"sync"
	"testing"

	h "drawbridge/e2e/harness"
)

// unattended is the policy of the browsers that most tests share. other.localhost is on no list.
const unattended = `{
  "allow": ["127.0.0.1", "a.localhost", "b.localhost", "c.localhost"], "read": ["read.localhost"], "block": ["blocked.localhost"],
  "ask": "never", "paceMs": 0, "evaluate": true, "data": true
}`

type sharedWorld struct {
	once  sync.Once
	world *h.World
	err   error
}

var shared = map[string]*sharedWorld{"chromium": {}, "firefox": {}}

func TestMain(m *testing.M) {
	os.Exit(run(m))
}

func run(m *testing.M) int {
	dir, err := os.MkdirTemp("", "binary-")
	if err == nil {
		defer os.RemoveAll(dir)
		err = h.Build(dir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer func() {
		for _, s := range shared {
			if s.world != nil {
				_ = s.world.Close()
			}
		}
	}()
	return m.Run()
}

func eachFamily(t *testing.T, test func(t *testing.T, family string)) {
	for _, family := range h.Families {
		t.Run(family, func(t *testing.T) {
			t.Parallel()
			test(t, family)
		})
	}
}

func sharedBrowser(t *testing.T, family string) *h.World {
	s := shared[family]
	s.once.Do(func() {
		if s.world, s.err = h.NewWorld(family); s.err == nil {
			s.err = s.world.Launch(family, unattended)
		}
	})
	if s.err != nil {
		t.Fatal(s.err)
	}
	return s.world
}

// scene is an agent with a site of its own.
type scene struct {
	*h.Agent
	site *h.Site
}

func newScene(t *testing.T, w *h.World, flags ...string) scene {
	return scene{w.Agent(t, append([]string{"--caps", "all"}, flags...)...), h.NewSite(t)}
}

// open serves html and navigates to it.
func (s scene) open(html string, headers ...string) string {
	s.T.Helper()
	return s.Must("navigate", "url", s.site.Add(html, headers...))
}

// inBoth runs a test in the shared browser of each family.
func inBoth(t *testing.T, test func(t *testing.T, s scene)) {
	eachFamily(t, func(t *testing.T, family string) {
		s := newScene(t, sharedBrowser(t, family))
		t.Cleanup(func() {
			if s.Call("close").IsError {
				s.Call("handle_dialog", "accept", true)
			}
		})
		test(t, s)
	})
}

// withUser runs a test in a browser of its own, in which it can also click as the user.
func withUser(t *testing.T, policy string, test func(t *testing.T, s scene)) {
	eachFamily(t, func(t *testing.T, family string) { test(t, newScene(t, h.MustWorldWithUser(t, family, policy))) })
}

// Package e2e tests the product as its users meet it: the real binary, a real MCP client, and real Chromium and
// Firefox on a virtual screen, where the agent's tabs are behind the user's.
package e2e

import (
	"testing"

	h "drawbridge/e2e/harness"
)

// unattended is the policy of the browsers that most tests share. other.localhost is on no list.
const unattended = `{
  "allow": ["127.0.0.1", "a.localhost", "b.localhost", "c.localhost"], "read": ["read.localhost"], "block": ["blocked.localhost"],
  "ask": "never", "paceMs": 0, "evaluate": true, "data": true
}`

var shared = map[string]*h.Shared{
	"chromium": {Family: "chromium", Policy: unattended},
	"firefox":  {Family: "firefox", Policy: unattended},
}

func TestMain(m *testing.M) {
	h.Main(m, shared["chromium"], shared["firefox"])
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
	return shared[family].World(t)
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

// lasting opens a profile that outlives its browser, in which the test can click as the user.
func lasting(t *testing.T, family string) *h.World {
	w := h.MustWorld(t, family)
	w.AddUser(t)
	w.MustRun(t, 0, "launch", w.User.Path())
	w.User.Connect()
	return w
}

// withUser runs a test in a browser of its own, in which it can also click as the user.
func withUser(t *testing.T, policy string, test func(t *testing.T, s scene)) {
	eachFamily(t, func(t *testing.T, family string) { test(t, newScene(t, h.MustWorldWithUser(t, family, policy))) })
}

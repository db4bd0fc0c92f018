package e2e

import (
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
)

// The daemon does this alone, so one browser shows it.
func TestAHeldCallRunsOnceAndIsToldOnce(t *testing.T) {
	s := newScene(t, h.MustWorldWithUser(t, "chromium", byToken))
	s.open(`<button onclick="fetch('/hit/delete', {method: 'POST'}).then(() => this.after('Gone'))">Delete</button>`)
	first := s.MustFail("held", "click", "target", "button")
	repeat := s.MustFail("held", "click", "target", "button", "element", "the button")
	h.Contains(t, repeat, "no second one was made")
	if waiting := s.World.Waiting(); waiting > 1 {
		t.Errorf("%d questions wait", waiting)
	}
	h.Lacks(t, s.site.Log(), "/hit/delete")
	h.Contains(t, s.Must("resume", "id", heldID.FindStringSubmatch(repeat)[1]), "Gone", "Sent")
	again := s.Must("resume", "id", heldID.FindStringSubmatch(first)[1])
	h.Contains(t, again, "only once")
	h.Lacks(t, again, "Sent")
	if strings.Count(s.site.Log(), "/hit/delete") != 1 {
		t.Error(s.site.Log())
	}

	// The user lets it through by other means, and the agent never resumes it.
	s.open(`<button onclick="fetch('/hit/later', {method: 'POST'})">Delete</button>`)
	s.MustFail("held", "click", "target", "button")
	s.World.Dashboard("settings").Click(`[type=radio][value=never]`)
	var told string
	h.Await(t, "the news", func() bool { told = s.Must("tabs", "action", "list"); return strings.Contains(told, "Meanwhile") })
	h.Contains(t, told, "(browser_click) has run", "Sent POST /hit/later")
	h.Lacks(t, s.Must("snapshot"), "Meanwhile", "Sent")
}

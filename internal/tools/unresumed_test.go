package tools

import (
	"strings"
	"testing"

	"drawbridge/internal/api"
)

func TestAHeldCallThatRanUnresumedIsToldOnce(t *testing.T) {
	click := requestOf("browser_click", []byte(`{"target": "e1", "tab": 0}`))
	repeat := requestOf("click", []byte(`{"tab":0,"button":null,"target":"e1"}`))
	hold := func() (*agent, *running) {
		a, r := &agent{held: map[string]*parked{}}, newRunning(func() {})
		r.request = click
		a.park(r)
		return a, r
	}

	a, r := hold()
	if got := a.withEnded(api.Result{Text: "Page"}).Text; got != "Page" {
		t.Errorf("a call that still waits was told: %s", got)
	}
	r.finish(api.Result{Text: "Deleted"})
	if got := a.withEnded(api.Result{Text: "Page"}).Text; !strings.Contains(got, "has run") || !strings.HasSuffix(got, "Deleted") {
		t.Errorf("the next result is: %s", got)
	}
	if a.withEnded(api.Result{}).Text != "" || a.heldAs(repeat) != nil {
		t.Error("a call that was told is still news")
	}

	a, r = hold()
	r.finish(api.Result{Text: "Deleted"})
	if a.heldAs(requestOf("click", []byte(`{"target": "e2", "tab": 0}`))) != nil || a.heldAs(repeat) != r {
		t.Fatal("the wrong call counts as a repeat")
	}
	if got := a.withEnded(a.rejoin(t.Context(), Caller{}, r)).Text; strings.Count(got, "Deleted") != 1 {
		t.Errorf("the repeat's result is: %s", got)
	}
}

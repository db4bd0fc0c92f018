package planner

import (
	"context"
	"strings"
	"testing"
	"time"

	"drawbridge/internal/protocol"
)

func TestAClickThatWasStillHeldIsNotInDoubtAfterARestart(t *testing.T) {
	const again, inDoubt = "click e5, capture e6", "ask_user, capture e6"
	for _, c := range []struct {
		holds            []string
		outcome, resumed string
	}{
		{[]string{"asked"}, outcomeNotDone, again},
		{[]string{"asked", ""}, outcomeUnknown, inDoubt},
		{[]string{"asked", "", "asked again"}, outcomeUnknown, inDoubt},
	} {
		for _, crash := range []bool{false, true} {
			w := newWorld(t)
			begun := w.browser.hangOn("e5", c.holds...)
			id := w.mustStart(replayOf("gitea-token"), "")
			<-begun
			w.restartAfter(crash)
			wantEqual(t, w.await(id, paused).Steps[4].Outcome, c.outcome)

			w.browser.actions, w.browser.generated = nil, c.resumed == inDoubt
			w.mustResume(id, done)
			w.wantActions(c.resumed)
		}
	}
}

func TestARunThatEndsAtItsCaptureSaysThatTheSecretIsNotStored(t *testing.T) {
	const notStored = "not stored as gitea-token"
	w := newWorld(t)
	w.browser.failOnce("e6", protocol.CodeDenied)
	wantText(t, w.mustRun(replayOf("gitea-token"), failed).Message, notStored)

	w = newWorld(t)
	begun := w.browser.hangOn("e6", "asked")
	id := w.mustStart(replayOf("gitea-token"), "")
	<-begun
	wantText(t, w.mustControl(id, "cancel", "").Message, notStored)

	w = newWorld(t)
	w.browser.failOnce("e5", protocol.CodeDenied)
	wantNone(t, w.mustRun(replayOf("gitea-token"), failed).Message, notStored)
}

func TestARunShowsThatItWaitsForASlowModelAndItsClockGoesOn(t *testing.T) {
	defer func(usual time.Duration) { slowReply = usual }(slowReply)
	slowReply = 0
	w := newWorld(t, finish)
	// The model cannot answer while this is held.
	w.mu.Lock()
	id := w.mustStart(w.goal(), "")
	ctx, seen := context.WithCancel(t.Context())
	var slow protocol.Run
	_ = w.Watch(ctx, id, func(run protocol.Run) {
		if run.Status == waiting {
			slow = run
			seen()
		}
	})
	wantText(t, slow.Message, "Waiting for the model scripted at "+w.modelURL)
	for later := slow; later.DurationMs <= slow.DurationMs; {
		list, _ := w.List()
		later = list.Runs[0]
	}
	w.mu.Unlock()
	w.await(id, done)
}

func TestAFailureThatMayPassLeavesTheRunResumable(t *testing.T) {
	for script, code := range map[string]string{
		"503 503 503 503": "model_busy", "402": "model_quota", "404": "model_failed", "200": "model_failed", "401": "model_key",
	} {
		w := newWorld(t, append(strings.Fields(script), finish)...)
		id := w.mustStart(w.goal(), modelKey)
		wantText(t, w.await(id, paused).Message, code+":", "resume the run")
		w.mustResume(id, done)
	}
	w := newWorld(t, finish)
	w.browser.onDo = func(context.Context, Action) error {
		w.browser.onDo = nil
		return protocol.Fail("load_failed", "the connection was refused. Stop and tell the user.")
	}
	run := w.mustRun(w.goal(), paused)
	wantText(t, run.Message, "The connection was refused.")
	wantNone(t, run.Message, "Stop and tell")
	w.mustResume(run.ID, done)
}

func TestAnExpiredTokenIsRenewedDuringARun(t *testing.T) {
	w := newWorld(t, expand, "401", expand, "401", finish)
	w.browser.onBegin = func(Grant) (string, error) { return "first", nil }
	w.browser.onRenew = func() (string, error) {
		w.browser.onRenew = func() (string, error) { return "", protocol.Fail("provider_failed", "It is down.") }
		return "second", nil
	}
	request := w.goal()
	request.KeyLabel = "mine"
	wantText(t, w.mustRun(request, paused).Message, "It is down.")
	wantEqual(t, []string{w.requests[1].key, w.requests[2].key}, []string{"Bearer first", "Bearer second"})
}

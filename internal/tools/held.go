package tools

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"drawbridge/internal/api"
	"drawbridge/internal/link"
	"drawbridge/internal/protocol"
)

const (
	// callPatience stays under the time after which clients give a call up.
	callPatience = 45 * time.Second
	// heldLifetime is how long a held call can be resumed. The extension's questions expire sooner.
	heldLifetime = 30 * time.Minute
	resumeName   = "resume"
)

// running is a call that may outlast the request that began it.
type running struct {
	cancel  context.CancelFunc
	done    chan struct{}
	result  api.Result
	changed chan struct{}
	request request
	// isTold is set once the agent has been given the result.
	isTold atomic.Bool
	// wasReturned is set once that result has been the answer to a call or a resume.
	wasReturned atomic.Bool
	progress    atomic.Pointer[string]
	// onHold is for a caller that waits by itself.
	onHold func(reason string)

	mu sync.Mutex
	// waits has an entry for each lane of a batch that is held.
	waits []wait
	// steps has a batch's results until they have been shown, and stepTokens is their budget.
	steps      []stepResult
	stepTokens int
}

// wait is the hold of one call.
type wait struct {
	call    *Call
	browser *link.Browser
	protocol.Hold
}

// parked is a call with the hold that its caller was shown, which is the only one that it may answer.
type parked struct {
	*running
	shown wait
}

func newRunning(cancel context.CancelFunc) *running {
	return &running{cancel: cancel, done: make(chan struct{}), changed: make(chan struct{}, 1)}
}

func (r *running) finish(result api.Result) {
	r.result = result
	close(r.done)
}

// setHold replaces what that call waits for. A hold without a reason ends the wait.
func (r *running) setHold(w wait) {
	r.dropHold(w.call)
	if w.Reason != "" {
		r.mu.Lock()
		r.waits = append(r.waits, w)
		r.mu.Unlock()
	}
	if r.onHold != nil {
		r.onHold(w.Reason)
	}
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *running) dropHold(call *Call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waits = slices.DeleteFunc(r.waits, func(w wait) bool { return w.call == call })
}

// currentHold prefers one that the caller can answer.
func (r *running) currentHold() (current wait) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, current = range r.waits {
		if current.Token != "" {
			break
		}
	}
	return current
}

func (a *agent) await(ctx context.Context, caller Caller, r *running) api.Result {
	defer a.follow(caller.CallID, r)()
	patience := time.NewTimer(callPatience)
	defer patience.Stop()
	for r.currentHold().Token == "" {
		select {
		case <-r.done:
			return r.answer()
		case <-ctx.Done():
			r.cancel()
			r.isTold.Store(true)
			return api.Failed(protocol.Fail(protocol.CodeCancelled, "the call was cancelled."))
		case <-patience.C:
			return a.park(r)
		case <-r.changed:
		}
	}
	return a.park(r)
}

// park keeps a call under an id that can be used once.
func (a *agent) park(r *running) api.Result {
	id := strings.ToLower(rand.Text()[:12])
	hold := r.currentHold()
	a.mu.Lock()
	a.held[id] = &parked{r, hold}
	a.mu.Unlock()
	time.AfterFunc(heldLifetime, func() {
		if expired := a.unpark(id); expired != nil {
			expired.cancel()
		}
	})
	next := "Do not repeat the call. To go on waiting"
	switch {
	case hold.Reason == "" && r.currentProgress() != "":
		hold.Reason = "the call is still running, with " + r.currentProgress() + "."
	case hold.Reason == "":
		hold.Reason = "the call is still running."
	case hold.Channel == "token":
		next = "That has not gone through yet. To confirm it"
	}
	result := api.Failed(protocol.Fail(protocol.CodeHeld, "%s %s, call browser_resume with id %q.", hold.Reason, next, id))
	if hold.Channel == "client" {
		result.Question = &api.Question{ID: id, Message: hold.Reason}
		return result
	}
	return r.withSteps(result)
}

func (a *agent) unpark(id string) *parked {
	a.mu.Lock()
	defer a.mu.Unlock()
	r := a.held[id]
	delete(a.held, id)
	return r
}

func (a *agent) cancelHeld() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, r := range a.held {
		r.cancel()
	}
}

// Answer passes on what the user told the agent's client, and returns the result of the call that asked.
func (d *Dispatcher) Answer(ctx context.Context, caller Caller, answer api.Answer) api.Result {
	return d.agentOf(caller.Key).resume(ctx, caller, answer.ID, "client", answer.Approved)
}

// resume waits for a held call, after answering its question if that was put on the given channel.
func (a *agent) resume(ctx context.Context, caller Caller, id, channel string, approved bool) api.Result {
	r := a.unpark(strings.TrimSpace(id))
	if r == nil {
		return api.Failed(protocol.Fail(protocol.CodeNotFound, "no call of yours is held under that id. An id works once; "+
			"take a snapshot to see where things stand."))
	}
	if hold := r.shown; hold.Token != "" && hold.Channel == channel {
		r.dropHold(hold.call)
		// If the question has expired, the held call itself says so.
		_, _ = link.Send(ctx, hold.browser, link.Envelope{Agent: caller.Agent}, protocol.Answer,
			protocol.AnswerArgs{Token: hold.Token, Approved: approved})
	}
	return a.await(ctx, caller, r.running)
}

type resumeInput struct {
	ID string `json:"id"`
}

var _ = define(Tool{
	Name: resumeName, Effect: MayWrite, Returns: anyData, Relays: true, Positional: []string{"id"}, Example: "k3j7x2m4q6ab",
	Description: "Go on with a call that returned held.",
}, func(c *Call, in resumeInput) (api.Result, error) {
	return c.agent.resume(c.ctx, c.caller, in.ID, "token", true), nil
})

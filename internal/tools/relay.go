package tools

import (
	"encoding/json"
	"strings"
	"sync/atomic"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

// relay is a call that runs others as its agent: a batch or a script.
type relay struct {
	*Call
	// reached is set once a step has got to a browser.
	reached atomic.Bool
}

func (r *relay) runStep(step *Call, name string, args json.RawMessage) api.Result {
	result := step.run(name, args)
	if step.entry.Browser != "" {
		r.reached.Store(true)
	}
	return result
}

// stoppedBy is the relay's own failure for that of a step. `where` names the step, and `what` the relay.
func (r *relay) stoppedBy(failed api.Result, where, what string) api.Result {
	code, ending := failed.Code, "failed"
	// A client takes not_connected to mean that nothing ran, and sends the whole call again.
	if code == protocol.CodeNotConnected && r.reached.Load() {
		code = protocol.CodeLinkLost
	}
	if failed.Code == protocol.CodeOutcomeUnknown {
		ending = "may have run"
	}
	cause := strings.TrimPrefix(failed.Text, failed.Code+": ")
	return api.Failed(protocol.Fail(code, "%s %s, and the %s stopped: %s", where, ending, what, cause))
}

// loseSight makes the next action in the call's tab show its whole page, as the agent was not shown this call's.
func (c *Call) loseSight() {
	if c.entry.Tab == nil {
		return
	}
	c.agent.mu.Lock()
	defer c.agent.mu.Unlock()
	if v := c.agent.views[c.tabKey(*c.entry.Tab)]; v != nil {
		v.unseen = true
	}
}

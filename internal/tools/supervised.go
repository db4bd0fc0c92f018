package tools

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"

	"drawbridge/internal/page"
	"drawbridge/internal/planner"
	"drawbridge/internal/protocol"
)

// The two uses of the vault that are the user's own commands, and so in no agent's table.
var (
	execUse = &Tool{Name: "exec", Group: "vault"}
	runUse  = &Tool{Name: "run", Group: "vault"}
)

func (d *Dispatcher) directCall(ctx context.Context, caller Caller, onHold func(string)) *Call {
	r := newRunning(func() {})
	r.onHold = onHold
	return &Call{ctx: ctx, dispatcher: d, caller: caller, agent: d.agentOf(caller.Key), running: r}
}

// ReleaseSecrets has the user approve handing vault secrets to a program. It waits for as long as they take.
func (d *Dispatcher) ReleaseSecrets(ctx context.Context, browser string, args protocol.ReleaseArgs) (released protocol.Released, err error) {
	caller := Caller{Agent: protocol.Agent{Key: "exec:" + rand.Text(), Name: "drawbridge exec"}, Browser: browser}
	defer d.Leave(caller.Agent)
	c := d.directCall(ctx, caller, nil)
	err = c.audited(execUse, nil, func() (err error) {
		c.entry.Target = strings.Join(args.Labels, ", ")
		released, err = send(c, protocol.ReleaseSecrets, args)
		return err
	})
	return released, err
}

// runBrowser gives a run's planner the same tools, and so the same gate and audit log, as any agent.
type runBrowser struct {
	dispatcher *Dispatcher
	caller     Caller
	waiting    func(string)
	revokeURL  string
}

// OpenRun makes the browser of one run.
func (d *Dispatcher) OpenRun(runID, browser string, waiting func(reason string)) planner.Browser {
	grant, _ := ParseGrant("vault", false)
	// No caller of the daemon can name a key of this form, and a resumed run finds its tab by it.
	who := protocol.Agent{Key: "run:" + runID, Name: "run " + runID}
	return &runBrowser{dispatcher: d, caller: Caller{Agent: who, Grant: grant, Browser: browser}, waiting: waiting}
}

func (b *runBrowser) call(ctx context.Context) *Call {
	return b.dispatcher.directCall(ctx, b.caller, b.waiting)
}

func (b *runBrowser) Begin(ctx context.Context, grant planner.Grant) (modelKey string, err error) {
	b.revokeURL = grant.RevokeURL
	c := b.call(ctx)
	err = c.audited(runUse, nil, func() error {
		c.entry.Target = strings.Join(grant.Origins, " ")
		released, err := send(c, protocol.BeginRun, protocol.RunGrant{
			Goal: grant.Goal, Origins: grant.Origins, Inputs: grant.Inputs,
			Endpoint: grant.Endpoint, Model: grant.Model, KeyLabel: grant.KeyLabel, Resumed: grant.Resumed,
		})
		modelKey = strings.Join(released.Revealed, "")
		return err
	})
	if err != nil {
		b.End(ctx)
	}
	return modelKey, err
}

func (b *runBrowser) Observe(ctx context.Context) (observation planner.Observation, err error) {
	c := b.call(ctx)
	snapshot, _ := Lookup("snapshot")
	err = c.audited(snapshot, nil, func() error {
		outcome, err := send(c, protocol.Observe, protocol.ObserveArgs{})
		if err != nil {
			return err
		}
		p := outcome.Page
		if p == nil {
			return protocol.Fail(protocol.CodeDialogOpen, "a dialog blocks the page.")
		}
		now, _ := c.agent.remember(c.tabKey(p.Tab), p)
		ref := c.namer(p.Tab)
		text := header(p, ref) + "\n" + page.Show(now.lines, ref)
		observation = planner.Observation{URL: p.URL, Text: text, Handoff: p.Handoff}
		for _, control := range page.Controls(now.lines, ref) {
			observation.Controls = append(observation.Controls, planner.Control{
				Ref: control.Ref, Role: control.Role, Name: page.WithoutMarks(control.Name), Line: control.Line,
			})
		}
		return nil
	})
	return observation, err
}

func (b *runBrowser) toolFor(action planner.Action) (name string, args map[string]any) {
	type object = map[string]any
	switch action.Kind {
	case "navigate":
		return "navigate", object{"url": action.URL}
	case "click":
		return "click", object{"target": action.Ref}
	case "type":
		return "type", object{"target": action.Ref, "text": action.Text}
	case "select":
		return "select_option", object{"target": action.Ref, "values": []string{action.Text}}
	case "check":
		return "fill_form", object{"fields": []object{{"target": action.Ref, "value": fmt.Sprint(action.Checked)}}}
	case "press":
		return "press_key", object{"key": action.Key}
	case "scroll":
		return "scroll", object{"direction": action.Direction, "target": action.Ref}
	case "wait":
		if action.Text == "" {
			return "wait_for", object{"time": 1}
		}
		return "wait_for", object{"text": action.Text}
	case "capture":
		return "vault", object{"action": "capture", "target": action.Ref, "label": action.Label, "revokeUrl": b.revokeURL}
	case "ask_user":
		return "ask_user", object{"reason": action.Text}
	}
	return "", nil
}

func (b *runBrowser) Do(ctx context.Context, action planner.Action) (string, error) {
	name, args := b.toolFor(action)
	body, _ := json.Marshal(args)
	c := b.call(ctx)
	// The next observation shows a new page.
	c.brief, c.isOfRun = true, true
	result := c.run(name, body)
	return result.Text, result.Err()
}

// End leaves the run's tab open for the user to look at, until it is cleaned up as idle.
func (b *runBrowser) End(context.Context) { b.dispatcher.Leave(b.caller.Agent) }

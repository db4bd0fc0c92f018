package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"drawbridge/internal/api"
	"drawbridge/internal/audit"
	"drawbridge/internal/home"
	"drawbridge/internal/link"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

// Dispatcher runs every call, whichever way it came in.
type Dispatcher struct {
	home home.Home
	hub  *link.Hub
	log  *audit.Log
	// late has the entries that the log could not take when their calls ended.
	late backlog
	// OnWrite is told when the audit log has an entry that deserves a checkpoint.
	OnWrite func()

	mu     sync.Mutex
	agents map[string]*agent
}

// NewDispatcher makes a dispatcher for the browsers of hub.
func NewDispatcher(h home.Home, hub *link.Hub, log *audit.Log) *Dispatcher {
	return &Dispatcher{home: h, hub: hub, log: log, OnWrite: func() {}, agents: map[string]*agent{}}
}

// Caller is who makes a call.
type Caller struct {
	protocol.Agent
	Grant Grant
	// Browser is set when the user tied the agent to one.
	Browser string
	// WantsData is set for a program. A model reads the text alone.
	WantsData bool
	// CallID is the caller's own name for this call, by which it can follow or stop it.
	CallID string
}

// Call is one use of a tool.
type Call struct {
	ctx        context.Context
	dispatcher *Dispatcher
	caller     Caller
	agent      *agent
	running    *running
	tab        *int
	browser    *link.Browser
	// entry is the call's line in the audit log, and sent its number once a write has been recorded.
	entry protocol.AuditEntry
	sent  int
	// brief is set for a step of a batch whose new page the next step will act on.
	brief bool
	// sendsOnce is set for a read that moves on with each command, so that a lost reply cannot be asked for again.
	sendsOnce bool
	data      api.Data
	// unsent has the notes on changes that did not go.
	unsent []string
	// isOfRun is set for an action of a run, which pauses when the link is lost and so must hear of that.
	isOfRun bool
	// unread is why the PDF that the tab shows could not be read.
	unread error
}

func (d *Dispatcher) agentOf(key string) *agent {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.agents[key] == nil {
		d.agents[key] = loadAgent(d.home, key)
	}
	return d.agents[key]
}

// Dispatch returns a call's result, or says that it is held. A held call goes on without its caller.
func (d *Dispatcher) Dispatch(ctx context.Context, caller Caller, name string, args json.RawMessage) api.Result {
	call := &Call{ctx: ctx, dispatcher: d, caller: caller, agent: d.agentOf(caller.Key)}
	return call.agent.withEnded(call.start(name, args))
}

func (c *Call) start(name string, args json.RawMessage) api.Result {
	ctx := c.ctx
	if strings.TrimPrefix(name, Prefix) == resumeName {
		// It only waits for another call, on the caller's own time.
		return c.run(name, args)
	}
	what := requestOf(name, args)
	if earlier := c.agent.heldAs(what); earlier != nil {
		return c.agent.rejoin(ctx, c.caller, earlier)
	}
	detached, cancel := context.WithCancel(context.WithoutCancel(ctx))
	c.ctx, c.running = detached, newRunning(cancel)
	c.running.request = what
	go func() {
		defer cancel()
		c.running.finish(c.run(name, args))
	}()
	return c.agent.await(ctx, c.caller, c.running)
}

// run is the one path of a call and of each step of a batch.
func (c *Call) run(name string, args json.RawMessage) (result api.Result) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a tool panicked", "tool", name, "cause", cause, "stack", string(debug.Stack()))
			result = api.Failed(protocol.Fail(protocol.CodeFailed, "Drawbridge met a bug of its own. Its daemon.log has the details."))
		}
	}()
	tool, err := Lookup(name)
	if err != nil {
		return api.Failed(err)
	}
	err = c.audited(tool, args, func() (err error) {
		if err = c.caller.Grant.Check(tool); err == nil {
			result, err = tool.run(c, args)
		}
		return err
	})
	if err != nil && c.sent != 0 && !c.isOfRun {
		err = protocol.AfterSending(err)
	}
	if err != nil {
		result = c.explain(protocol.AsFailure(err))
		c.give(func(*api.Data) { result.Sent = c.data.Sent })
	} else if c.caller.WantsData && tool.Name != resumeName {
		result.Data = tool.declaredData(c.data)
	}
	return result
}

// step is a call within a call, by the same agent.
func (c *Call) step() *Call {
	return &Call{ctx: c.ctx, dispatcher: c.dispatcher, caller: c.caller, agent: c.agent, running: c.running}
}

func (c *Call) explain(failure *protocol.Failure) api.Result {
	result := api.Failed(failure)
	result.Text = page.Defuse(result.Text, c.namer(0))
	if shown := failure.Shown; shown != nil && len(shown.Blocks) > 0 {
		excerpt := page.Fit(page.Lines(shown), explanationTokens, nil, c.namer(shown.Tab))
		result.Text += "\n" + page.Untrusted(excerpt.Text)
	}
	return result
}

func (c *Call) namer(tab int) page.Namer { return c.agent.namer(c.tabKey(tab)) }

func (c *Call) tabKey(number int) tabKey {
	if c.browser == nil {
		return tabKey{number: number}
	}
	return tabKey{c.browser.Name, number}
}

// connect finds the agent's browser. An agent stays with the one that it first used while that is paired.
func (c *Call) connect() (err error) {
	if c.browser != nil {
		return nil
	}
	name := c.agent.browser()
	if !c.dispatcher.hub.Paired(name) {
		name = ""
	}
	if c.browser, err = c.dispatcher.hub.Choose(c.ctx, cmp.Or(c.caller.Browser, name)); err != nil {
		return err
	}
	c.agent.setBrowser(c.browser.Name)
	return nil
}

func send[Args, Result any](c *Call, command protocol.Command[Args, Result], args Args) (result Result, err error) {
	if err := c.connect(); err != nil {
		return result, err
	}
	if err := c.recordBeforeSending(); err != nil {
		return result, err
	}
	browser := c.browser
	onHold := func(hold protocol.Hold) { c.running.setHold(wait{c, browser, hold}) }
	who := c.caller.Agent
	who.ReadOnly = c.caller.Grant.readOnly
	envelope := link.Envelope{Agent: who, Tab: c.tab, OnHold: onHold, OnReply: c.noteReply}
	defer c.running.dropHold(c)
	result, err = link.Send(c.ctx, c.browser, envelope, command, args)
	c.noteSent(result, err)
	if err == nil || c.entry.Kind != "read" || c.sendsOnce || protocol.AsFailure(err).Code != protocol.CodeLinkLost {
		return result, err
	}
	// Only a read is ever sent again.
	if c.browser, err = c.dispatcher.hub.Choose(c.ctx, c.browser.Name); err != nil {
		return result, err
	}
	return link.Send(c.ctx, c.browser, envelope, command, args)
}

func (c *Call) noteReply(reply protocol.Reply) {
	c.entry.Site, c.entry.Tab = cmp.Or(reply.Site, c.entry.Site), cmp.Or(reply.Tab, c.entry.Tab)
}

// Leave ends an agent that was one connection.
func (d *Dispatcher) Leave(who protocol.Agent) {
	d.mu.Lock()
	a := d.agents[who.Key]
	delete(d.agents, who.Key)
	d.mu.Unlock()
	if a != nil {
		a.cancelHeld()
		_ = os.Remove(a.file)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	for _, browser := range d.hub.Connected() {
		// The extension cleans up an idle agent's tabs by itself, should this not arrive.
		_, _ = link.Send(ctx, browser, link.Envelope{Agent: who}, protocol.Leave, protocol.None{})
	}
}

// Busy says whether any call is held.
func (d *Dispatcher) Busy() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, a := range d.agents {
		a.mu.Lock()
		held := len(a.held)
		a.mu.Unlock()
		if held > 0 {
			return true
		}
	}
	return false
}

package main

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"drawbridge/e2e/harness"
)

var peerRows = []row{
	{work: workClick, unit: ms, lead: 2},
	{work: workClick, unit: tokens, atMost: 100},
	{work: workClickKnown, unit: ms},
	{work: workClickKnown, unit: tokens},
	{work: workSlow, unit: ms, lead: 2},
	{work: workSlowHurried, unit: ms, lead: 2},
	{work: workClickSmall, unit: ms, atMost: 75},
	{work: workTouch, unit: ms},
	{work: workTouchJudged, unit: ms},
	{work: workForm, unit: ms, lead: 2},
	{work: workForm, unit: tokens, lead: 2},
	{work: workForm, unit: calls, atMost: 1},
	{work: workSnapshot, unit: ms, lead: 3},
	{work: workSnapshot, unit: tokens, lead: 1.7},
	{work: workSnapshot, unit: overText},
	{work: workLarge, unit: ms, lead: 3, atMost: 290},
	{work: workLarge, unit: tokens, lead: 2.2},
	{work: workLarge, unit: overText, atMost: 135},
	{work: workOpen, unit: ms, lead: 1.5},
	{work: workScreenshot, unit: ms, lead: 1},
	{work: workStart, unit: ms, lead: 1},
	{work: workStart, unit: tokens, atMost: 3000},
	{work: workMemory, unit: rss, atMost: 45},
	{work: workMemory, unit: pss, atMost: 45},
	{work: workMemoryAfter, unit: rss},
	{work: workMemoryEach, unit: rss, atMost: 15},
	{work: workMemoryEach, unit: pss, atMost: 15},
	{work: workCrowd, unit: perSecond, lead: 2},
}

func (b *bench) peers(t *testing.T) {
	all := b.measureBeside(t, "chromium", chromiumPeers()...)
	b.heading("Beside the peers, in Chromium")
	b.compare(peerRows, all)
	b.paragraph("A lead above 1 is in Drawbridge's favour. Each peer gets its cheapest tools that show the same thing, " +
		"short of acting through a script. A peer that needs two calls can let a request finish in the uncounted pause " +
		"between them, so the slow click is also timed without it. The list of tools is counted as names, descriptions " +
		"and input schemas. Memory and the 32 agents are measured once, on a small page; they click and take a snapshot in turn, " +
		"without pauses. RSS counts shared pages once in each process, PSS once in all.")
	b.list(remarks(all...))
	if b.chart != "" {
		must(t, writeChart(b.chart, all))
	}
}

// works are what every contender does, in this order.
var works = []func(desk){
	func(d desk) { d.clickAndSee(workClick, d.orders(usualRows)) },
	desk.clickAndRead,
	func(d desk) { d.clickAndAwait(workSlow, false) },
	func(d desk) { d.clickAndAwait(workSlowHurried, true) },
	desk.form,
	desk.picture,
	func(d desk) { d.snapshot(workSnapshot, usualRows) },
	func(d desk) { d.snapshot(workLarge, largeRows) },
	desk.openLarge,
}

// measureBeside returns the figures of Drawbridge, with the rows that have no peer, and then those of the peers.
func (b *bench) measureBeside(t *testing.T, family string, peers ...contender) []*figures {
	plain := ours("Drawbridge", options{family: family})
	contenders := append([]contender{plain}, peers...)
	var all []*figures
	for _, c := range contenders {
		all = append(all, newFigures(c.name))
	}
	if !t.Run("in turns", func(t *testing.T) { b.takeTurns(t, contenders, all) }) {
		t.FailNow()
	}
	// Alone, since contenders that run side by side share the pages of Node.
	for i, c := range contenders {
		c.with(t, func(t *testing.T, s server) {
			d := b.newDesk(t, s, all[i])
			err := d.try(func() { d.open(d.orders(crowdRows), everything) })
			d.add(workMemory, memory(s.processes()), err)
		})
		c.with(t, func(t *testing.T, s server) { crowd(t, s, all[i]) })
	}
	plain.with(t, func(t *testing.T, s server) {
		d := b.newDesk(t, s, all[0])
		d.clickAndSee(workClickSmall, d.orders(smallRows))
		d.touch(workTouch)
	})
	judging := options{family: family, policy: strings.Replace(unattended, "never", "risky", 1)}
	ours("risky", judging).with(t, func(t *testing.T, s server) { b.newDesk(t, s, all[0]).touch(workTouchJudged) })
	b.measured[family] = all[0]
	return all
}

// takeTurns has all contenders do one piece of work before the next, because a machine's speed drifts within minutes.
func (b *bench) takeTurns(t *testing.T, contenders []contender, all []*figures) {
	var servers []server
	for _, c := range contenders {
		servers = append(servers, c.install(t))
	}
	for range b.repeats {
		for i, s := range servers {
			started, err := startAndList(s)
			all[i].add(workStart, started, err)
		}
	}
	var desks []desk
	for i, s := range servers {
		d := b.newDesk(t, s, all[i])
		must(t, d.try(func() { d.open(d.orders(crowdRows), everything) }))
		desks = append(desks, d)
	}
	for _, work := range works {
		for _, d := range desks {
			must(t, running.Err())
			work(d)
		}
		// None always goes first.
		desks = append(desks[1:], desks[0])
	}
	for i, s := range servers {
		all[i].add(workMemoryAfter, memory(s.processes()), nil)
	}
}

func startAndList(s server) (sample, error) {
	start := time.Now()
	c, err := connect(&mcp.CommandTransport{Command: s.command()})
	if err != nil {
		return nil, err
	}
	defer c.session.Close()
	tools, err := c.tools()
	elapsed := time.Since(start)
	if err != nil {
		return nil, err
	}
	// What a client hands to its model.
	var offered []mcp.Tool
	for _, tool := range tools {
		offered = append(offered, mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.InputSchema})
	}
	text, err := json.Marshal(offered)
	return sample{ms: milliseconds(elapsed), tokens: float64(harness.Tokens(string(text)))}, err
}

func (c *client) tools() (tools []*mcp.Tool, err error) {
	ctx, cancel := context.WithTimeout(running, c.limit)
	defer cancel()
	for tool, err := range c.session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		tools = append(tools, tool)
	}
	if len(tools) == 0 {
		return nil, errors.New("the server lists no tools")
	}
	return tools, nil
}

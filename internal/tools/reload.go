package tools

import (
	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

var _ = define(Tool{
	Name: "reload", Group: "browse", Effect: MayWrite, Returns: aChange, Description: "Load the page again.",
}, func(c *Call, _ OnTab) (api.Result, error) {
	outcome, err := send(c, protocol.Navigate, protocol.NavigateArgs{Move: "reload"})
	var r report
	if outcome.Page == nil || !r.addReloaded(c, outcome.Page) {
		return c.arrived(outcome, err)
	}
	r.addState(c, outcome)
	return r.result(), err
})

// addReloaded tells a long page that was loaded again by its changes. It adds nothing for any other.
func (r *report) addReloaded(c *Call, p *protocol.Page) (added bool) {
	if !c.agent.carryOver(c.tabKey(p.Tab), p) {
		return false
	}
	if r.addChanges(c, p) {
		r.add("The page was loaded again. The rest is as before, and keeps its refs.")
	} else {
		r.add("The page was loaded again. It is as before, and keeps its refs.")
	}
	c.givePage(p, page.Lines(p))
	return true
}

// carryOver makes the tab's last reading, and the refs in its lines that stayed, those of the new document.
func (a *agent) carryOver(tab tabKey, p *protocol.Page) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	before := a.views[tab]
	if before == nil || before.unseen || before.document == p.Document || before.url != p.URL || before.title != p.Title {
		return false
	}
	lines, successors := page.Carry(before.lines, page.Lines(p))
	if lines == nil {
		return false
	}
	for number, r := range a.refs {
		if r.tab != tab {
			continue
		}
		delete(a.numbers, r.node)
		next, stays := successors[page.Node{Document: r.document, ID: r.id}]
		if !stays {
			delete(a.refs, number)
			continue
		}
		r.node = node{next.Document, next.ID}
		a.numbers[r.node] = number
	}
	a.views[tab] = &view{document: p.Document, url: p.URL, title: p.Title, handoff: before.handoff, lines: lines, cursors: map[int]page.Seen{}}
	return true
}

package tools

import (
	"fmt"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

// Budgets, in tokens.
const (
	snapshotTokens    = 5000
	changeTokens      = 2000
	explanationTokens = 600
	// framingTokens is kept back for the title and our own lines.
	framingTokens = 150
)

// report collects the lines of a result.
type report []string

func (r *report) add(format string, args ...any) { *r = append(*r, fmt.Sprintf(format, args...)) }

func (r report) String() string { return strings.Join(r, "\n") }

func (r report) result() api.Result { return api.Result{Text: r.String()} }

// addState adds what the extension had to say besides the page.
func (r *report) addState(c *Call, outcome protocol.Outcome) {
	ref := c.namer(0)
	if outcome.Page != nil {
		ref = c.namer(outcome.Page.Tab)
	}
	for _, note := range outcome.Notes {
		r.add("%s", page.Defuse(note, ref))
	}
	if dialog := outcome.Dialog; dialog != nil {
		c.give(func(d *api.Data) { d.Dialog = new(*dialog) })
		r.add("A dialog is open (%s). Answer it with browser_handle_dialog.\n%s", dialog.Kind, page.Untrusted(page.Defuse(dialog.Message, ref)))
	}
	if outcome.Busy != "" {
		r.add("The page is still busy: %s. browser_wait_for can wait for more.", outcome.Busy)
	}
}

func (r *report) addLimits(invisible int, truncated bool) {
	if invisible > 0 {
		r.add("Left out %d characters of invisible text.", invisible)
	}
	if truncated {
		r.add("The page is too large to read whole, and its end is missing. Pass a target to read a part.")
	}
}

func (r *report) addHandoff(kind string) {
	if kind != "" {
		r.add("This is a %s page. If it is not yours to pass, call browser_ask_user.", kind)
	}
}

func header(p *protocol.Page, ref page.Namer) string {
	if p.Title == "" {
		return page.Defuse(p.URL, ref)
	}
	return page.Defuse(p.URL, ref) + " " + page.Quote(p.Title, ref)
}

func withoutFraming(maxTokens int) int { return max(maxTokens-framingTokens, (maxTokens+1)/2) }

// addSnapshot shows as much of a view as maxTokens allows, beyond what is in seen.
func (r *report) addSnapshot(c *Call, p *protocol.Page, v *view, maxTokens int, seen page.Seen) {
	// Afterwards, so that the refs in the text are the same with data and without.
	defer c.givePage(p, v.lines)
	ref := c.namer(p.Tab)
	if c.brief {
		c.agent.markUnseen(v)
		r.add("%s", page.Untrusted(header(p, ref)))
		return
	}
	if p.File != "" {
		r.addPDF(c, p, maxTokens)
		return
	}
	excerpt := page.Fit(v.lines, withoutFraming(maxTokens), seen, ref)
	text := strings.TrimSuffix(header(p, ref)+"\n"+excerpt.Text, "\n")
	if len(excerpt.Headings) > 0 {
		text += "\n… not shown: " + page.Defuse(strings.Join(excerpt.Headings, "; "), ref)
	}
	r.add("%s", page.Untrusted(text))
	if excerpt.Omitted > 0 {
		r.add("Left out %d lines, about %d tokens. Search them with browser_find, or pass cursor %q to go on.",
			excerpt.Omitted, excerpt.OmittedTokens, c.agent.addCursor(v, excerpt.Seen))
	}
	if len(p.Tools) > 0 {
		r.add("The page offers tools of its own. browser_page_tool calls one.")
	}
	r.addLimits(p.Invisible, p.Truncated)
	r.addHandoff(p.Handoff)
}

// arrived reports a page that the agent has come to.
func (c *Call) arrived(outcome protocol.Outcome, err error) (api.Result, error) {
	return c.arrivedWithin(snapshotTokens, outcome), err
}

func (c *Call) arrivedWithin(maxTokens int, outcome protocol.Outcome) api.Result {
	var r report
	if p := outcome.Page; p != nil {
		now, _ := c.agent.remember(c.tabKey(p.Tab), p)
		r.addSnapshot(c, p, now, maxTokens, nil)
	}
	r.addState(c, outcome)
	return r.result()
}

// changed reports what an action changed, or the new page that it led to.
func (c *Call) changed(outcome protocol.Outcome, err error) (api.Result, error) {
	var r report
	if p := outcome.Page; p != nil && !r.addChanges(c, p) && outcome.Dialog == nil && len(outcome.Notes) == 0 {
		r.add("Done, with no visible effect on the page.")
	}
	r.addState(c, outcome)
	return r.result(), err
}

func (r *report) addChanges(c *Call, p *protocol.Page) (added bool) {
	if r.addReloaded(c, p) {
		return true
	}
	now, before := c.agent.remember(c.tabKey(p.Tab), p)
	if before == nil || before.unseen {
		r.addSnapshot(c, p, now, snapshotTokens, nil)
		return true
	}
	if before.document != now.document {
		r.addNextPage(c, p, now, before)
		return true
	}
	ref := c.namer(p.Tab)
	budget := changeTokens
	var lines []string
	if now.url != before.url || now.title != before.title {
		// An application that routes within one document has shown a new page.
		lines, budget = append(lines, header(p, ref)), snapshotTokens
	}
	changes, omitted := page.Changes(before.lines, now.lines, budget, ref)
	c.giveChanges(p, before, now)
	if changes != "" {
		lines = append(lines, changes)
	}
	if len(lines) > 0 {
		r.add("%s", page.Untrusted(strings.Join(lines, "\n")))
	}
	if omitted > 0 {
		r.add("%d more lines changed. browser_snapshot and browser_find show them.", omitted)
	}
	if now.handoff != before.handoff {
		r.addHandoff(now.handoff)
	}
	if p.Truncated {
		r.add("The page is too large to read whole, so a change near its end would not show here. Pass a target to browser_snapshot to read a part.")
	}
	return len(lines) > 0 || omitted > 0 || p.Truncated
}

// addNextPage leaves out the menus that a site repeats on every page, since they have not changed.
func (r *report) addNextPage(c *Call, p *protocol.Page, now, before *view) {
	menus := page.SameMenus(before.lines, now.lines)
	r.addSnapshot(c, p, &view{lines: now.lines[menus:], cursors: now.cursors}, snapshotTokens, nil)
	c.givePage(p, now.lines)
	if c.brief {
		c.agent.markUnseen(now)
	} else if menus > 0 {
		r.add(`Left out the top menus, which are as on the last page. Target them as role "name".`)
	}
}

// addText adds as much text from a page as maxTokens allows.
func (r *report) addText(c *Call, text string, maxTokens int) {
	piece, next := page.Paginate(text, 0, withoutFraming(maxTokens))
	r.add("%s", page.Untrusted(page.Defuse(strings.TrimSuffix(piece, "\n"), c.namer(0))))
	if next > 0 {
		r.add("Left out the last %d bytes. Ask for less, or pass a filename where the tool takes one.", len(text)-next)
	}
}

// text returns text from a page within the default budget, or whole as a file.
func (c *Call) text(text string, saved Saved) api.Result {
	budget, _ := Budgeted{}.budget(saved)
	var r report
	r.addText(c, text, budget)
	return saved.deliver(r.String())
}

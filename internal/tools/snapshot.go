package tools

import (
	"fmt"
	"strings"
	"time"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

// Budgeted is embedded in the input of a tool whose result comes in pages.
type Budgeted struct {
	MaxTokens *int   `json:"maxTokens,omitempty" jsonschema:"Default 5000, 0 for all"`
	Cursor    string `json:"cursor,omitempty"`
}

func (b Budgeted) budget(saved Saved) (int, error) {
	switch {
	case b.MaxTokens == nil && saved.Filename != "":
		return 0, nil
	case b.MaxTokens == nil:
		return snapshotTokens, nil
	case *b.MaxTokens < 0:
		return 0, badArguments("maxTokens cannot be negative. 0 is no limit.")
	}
	return *b.MaxTokens, nil
}

type snapshotInput struct {
	Target string `json:"target,omitempty"`
	Budgeted
	URLs  bool    `json:"urls,omitempty" jsonschema:"Show link addresses"`
	Boxes bool    `json:"boxes,omitempty"`
	Depth float64 `json:"depth,omitempty"`
	Saved
	OnTab
}

var _ = define(Tool{
	Name: "snapshot", Effect: Reads, Returns: aPage, Positional: []string{"target"},
	Description: "The page's text and controls, with refs.",
}, func(c *Call, in snapshotInput) (api.Result, error) {
	budget, err := in.budget(in.Saved)
	if err != nil {
		return api.Result{}, err
	}
	target, err := c.optionalTarget(in.Target)
	if err != nil {
		return api.Result{}, err
	}
	args := protocol.ObserveArgs{Target: target, URLs: in.URLs, Boxes: in.Boxes, Depth: int(in.Depth)}
	outcome, err := send(c, protocol.Observe, args)
	if err != nil {
		return api.Result{}, err
	}
	var r report
	if p := outcome.Page; p != nil {
		var now *view
		if args == (protocol.ObserveArgs{}) {
			now, _ = c.agent.remember(c.tabKey(p.Tab), p)
		} else {
			now = c.agent.glance(c.tabKey(p.Tab), p)
		}
		seen, err := c.agent.cursor(now, in.Cursor)
		if err != nil {
			return api.Result{}, err
		}
		r.addSnapshot(c, p, now, budget, seen)
	}
	r.addState(c, outcome)
	return in.deliver(r.String()), nil
})

type findInput struct {
	Text  string `json:"text,omitempty" secret:"true"`
	Regex string `json:"regex,omitempty" secret:"true"`
	File  string `json:"file,omitempty" secret:"true"`
	Page  int    `json:"page,omitempty"`
	Saved
	OnTab
}

func (in findInput) budget() int {
	if in.Filename != "" {
		return 0
	}
	return changeTokens
}

var _ = define(Tool{
	Name: "find", Effect: Reads, Returns: aReport, Positional: []string{"text"}, Example: `"Sign in"`,
	Description: "Search the whole page and return the matching lines, with refs.",
}, func(c *Call, in findInput) (api.Result, error) {
	if (strings.TrimSpace(in.Text) == "") == (in.Regex == "") {
		return api.Result{}, badArguments("pass either text or regex.")
	}
	matches := page.Containing(in.Text)
	if in.Regex != "" {
		var err error
		if matches, err = page.Matching(in.Regex); err != nil {
			return api.Result{}, badArguments("%v. The syntax is RE2: no look-around or back-references.", err)
		}
	}
	if in.File != "" {
		return c.findInFile(in.File, in, matches)
	}
	outcome, err := send(c, protocol.Observe, protocol.ObserveArgs{})
	if err != nil {
		return api.Result{}, err
	}
	if p := outcome.Page; p != nil && p.File != "" {
		return c.findInFile(p.File, in, matches)
	}
	var r report
	if p := outcome.Page; p != nil {
		c.agent.glance(c.tabKey(p.Tab), p)
		lines, err := c.wholeLines(p, matches)
		if err != nil {
			return api.Result{}, err
		}
		found, count := page.Find(lines, matches)
		r.addMatches(page.Fit(found, in.budget(), nil, c.namer(p.Tab)), count, p.Truncated || page.HasPartial(lines))
		c.givePage(p, found)
		c.give(func(d *api.Data) { d.Lines = page.PlainLines(found) })
		r.addLimits(0, p.Truncated)
		r.addPartial(lines)
	}
	r.addState(c, outcome)
	return in.deliver(r.String()), nil
})

// wholeLines has the whole text of the fields that a snapshot shows in part.
func (c *Call) wholeLines(p *protocol.Page, matches page.Matcher) ([]page.Line, error) {
	c.tab = &p.Tab
	if p.File != "" {
		return c.linesOfPDF(p)
	}
	return page.WholeLines(p, func(field protocol.Target) (string, error) {
		markup, err := send(c, protocol.ReadMarkup, protocol.MarkupArgs{Target: &field})
		return page.FieldText(markup.HTML), err
	}, matches)
}

func (r *report) addPartial(lines []page.Line) {
	if page.HasPartial(lines) {
		r.add("A partial list draws only some of its rows, and the others were not searched. Scroll it, or use the page's own search.")
	}
}

func (r *report) addMatches(excerpt page.Excerpt, count int, isCut bool) {
	switch {
	case count == 0 && isCut:
		r.add("Nothing matches in the part that was searched.")
		return
	case count == 0:
		r.add("Nothing on the page matches.")
		return
	}
	r.add("%s", page.Untrusted(excerpt.Text))
	if excerpt.Omitted > 0 {
		r.add("%d lines match, too many to show. Search for something narrower.", count)
	}
}

type waitInput struct {
	Text     string  `json:"text,omitempty" secret:"true"`
	TextGone string  `json:"textGone,omitempty" secret:"true"`
	Time     float64 `json:"time,omitempty" jsonschema:"Seconds; with a text, the limit"`
	OnTab
}

const (
	longestWait = 30 * time.Second
	defaultWait = 10 * time.Second
	// A change of style raises no mutation, so the page is also read again this often.
	recheckMs = 250
)

var _ = define(Tool{
	Name: "wait_for", Effect: Reads, Returns: aChange, Positional: []string{"text"}, Example: `"Saved"`,
	Description: "Wait for text to come or go, or for a time.",
}, func(c *Call, in waitInput) (api.Result, error) {
	forText := in.Text != "" || in.TextGone != ""
	if in.Time < 0 || in.Time == 0 && !forText {
		return api.Result{}, badArguments("pass text, textGone or a time in seconds.")
	}
	limit := time.Duration(min(in.Time, longestWait.Seconds()) * float64(time.Second))
	if limit == 0 {
		limit = defaultWait
	}
	deadline := time.Now().Add(limit)
	var args protocol.ObserveArgs
	var notes []string
	if in.Time > longestWait.Seconds() {
		notes = append(notes, fmt.Sprintf("One wait lasts up to %s.", longestWait))
	}
	for {
		outcome, err := send(c, protocol.Observe, args)
		// The extension says each thing once.
		notes = append(notes, outcome.Notes...)
		outcome.Notes = notes
		if err != nil || outcome.Page == nil {
			return c.changed(outcome, err)
		}
		// This also stays on one tab, which matters when another call makes a different one current.
		lines, err := c.wholeLines(outcome.Page, nil)
		if err != nil {
			return api.Result{}, err
		}
		left := time.Until(deadline)
		isMet := forText && in.holds(lines)
		if isMet && in.TextGone != "" && outcome.Page.Truncated {
			return api.Result{}, protocol.Fail(protocol.CodeTooLarge, "the page is too large to read whole, so it is unknown whether the text has gone. "+
				"It is not in the first part. Take a snapshot with a target where it was.")
		}
		if isMet || !forText && left <= 0 {
			return c.waited(outcome, in.TextGone != "", lines), nil
		}
		if left <= 0 && outcome.Page.Truncated {
			notes = append(notes, "The page is too large to read whole, and its end was not searched.")
		}
		if left <= 0 {
			return api.Result{}, protocol.Fail(protocol.CodeTimeout, "the text did not come or go within %s. %s", limit,
				strings.Join(append(notes, "Take a snapshot to see the page."), " "))
		}
		args.AwaitChangeMs = min(recheckMs, int(left.Milliseconds())+1)
	}
})

func (in waitInput) holds(lines []page.Line) bool {
	return (in.Text == "" || page.Contains(lines, in.Text)) && (in.TextGone == "" || !page.Contains(lines, in.TextGone))
}

func (c *Call) waited(outcome protocol.Outcome, forAbsence bool, lines []page.Line) api.Result {
	r := report{"The wait is over."}
	if forAbsence {
		r.addPartial(lines)
	}
	r.addChanges(c, outcome.Page)
	r.addState(c, outcome)
	return r.result()
}

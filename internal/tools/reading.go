package tools

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

// Paged is the input of a tool that turns a page's markup into one long text.
type Paged struct {
	Target string `json:"target,omitempty"`
	Budgeted
	Saved
	OnTab
}

func (c *Call) markup(in Paged) (protocol.Markup, error) {
	target, err := c.optionalTarget(in.Target)
	if err != nil {
		return protocol.Markup{}, err
	}
	return send(c, protocol.ReadMarkup, protocol.MarkupArgs{Target: target})
}

func (c *Call) readAs(in Paged, convert func(protocol.Markup) (string, error)) (api.Result, error) {
	markup, err := c.markup(in)
	if err != nil {
		return api.Result{}, err
	}
	if markup.Page.File != "" {
		return api.Result{}, protocol.Fail(protocol.CodeUnsupported, "the tab shows a PDF. Use browser_read or browser_find.")
	}
	return c.converted(in, markup, convert)
}

// converted returns one piece of the page's text. A cursor is the offset of a piece and a checksum of all
// before it, so that it cannot skip text when the page has changed.
func (c *Call) converted(in Paged, markup protocol.Markup, convert func(protocol.Markup) (string, error)) (api.Result, error) {
	budget, err := in.budget(in.Saved)
	if err != nil {
		return api.Result{}, err
	}
	text, err := convert(markup)
	if err != nil {
		return api.Result{}, err
	}
	cursorAt := func(offset int) string {
		return fmt.Sprintf("%d-%x", offset, crc32.ChecksumIEEE([]byte(text[:offset])))
	}
	offset := 0
	if in.Cursor != "" {
		if _, err := fmt.Sscanf(in.Cursor, "%d-", &offset); err != nil || offset < 0 || offset > len(text) || cursorAt(offset) != strings.TrimSpace(in.Cursor) {
			return api.Result{}, protocol.Fail(protocol.CodeStaleCursor, "that cursor is not from this page as it is now. Read without one.")
		}
	}
	piece, next := page.Paginate(text, offset, withoutFraming(budget))
	p := &markup.Page
	c.agent.glance(c.tabKey(p.Tab), p)
	ref := c.namer(p.Tab)
	r := report{page.Untrusted(header(p, ref) + "\n" + page.Defuse(strings.TrimSpace(piece), ref))}
	c.givePage(p, nil)
	c.give(func(d *api.Data) { d.Content = piece })
	if next > 0 {
		c.give(func(d *api.Data) { d.Cursor = cursorAt(next) })
		r.add("About %d tokens follow. To go on, pass cursor %q.", page.Tokens(text[next:]), cursorAt(next))
	}
	r.addLimits(p.Invisible, p.Truncated)
	return in.deliver(r.String()), nil
}

type readInput struct {
	Article bool   `json:"article,omitempty" jsonschema:"Only the main article"`
	File    string `json:"file,omitempty" secret:"true" jsonschema:"A download"`
	Page    int    `json:"page,omitempty"`
	Save    bool   `json:"save,omitempty" jsonschema:"The file as it is"`
	Paged
}

var _ = define(Tool{
	Name: "read", Effect: Reads, Returns: slices.Concat(aText, []string{"pageCount"}), Positional: []string{"target"}, Example: "--article",
	Description: "The page as Markdown with links, or the text of a PDF or file.",
}, func(c *Call, in readInput) (api.Result, error) {
	if in.Page < 0 {
		return api.Result{}, badArguments("pages count from 1.")
	}
	if in.File != "" {
		return c.readFile(in.File, in)
	}
	markup, err := c.markup(in.Paged)
	switch {
	case err != nil:
		return api.Result{}, err
	case markup.Page.File != "":
		c.givePage(&markup.Page, nil)
		return c.readFile(markup.Page.File, in)
	case in.Page > 0 || in.Save:
		return api.Result{}, badArguments("page and save are for a PDF or a file, and the tab shows a web page. Pass the file's name.")
	}
	return c.converted(in.Paged, markup, func(markup protocol.Markup) (string, error) {
		return page.Markdown(markup.HTML, markup.Page.URL, in.Article)
	})
})

var _ = define(Tool{
	Name: "html", Group: "read", Effect: Reads, Returns: aText, Positional: []string{"target"}, Example: "main",
	Description: "The page's or an element's HTML, without scripts, secrets and hidden text.",
}, func(c *Call, in Paged) (api.Result, error) {
	return c.readAs(in, func(markup protocol.Markup) (string, error) { return markup.HTML, nil })
})

type domInput struct {
	Depth int `json:"depth,omitempty"`
	Paged
}

var _ = define(Tool{
	Name: "dom", Group: "read", Effect: Reads, Returns: aText, Positional: []string{"target"}, Example: "--depth 4",
	Description: "The tree of elements with their ids and classes, for writing selectors.",
}, func(c *Call, in domInput) (api.Result, error) {
	return c.readAs(in.Paged, func(markup protocol.Markup) (string, error) { return page.Tree(markup.HTML, in.Depth), nil })
})

// Reported is the input of a tool that lists facts about a page.
type Reported struct {
	Budgeted
	OnTab
}

func (c *Call) report(in Reported, args protocol.ReportArgs, whenEmpty string) (api.Result, error) {
	budget, err := in.budget(Saved{})
	if err != nil {
		return api.Result{}, err
	}
	outcome, err := send(c, protocol.Report, args)
	if err != nil || outcome.Page == nil || len(outcome.Page.Blocks) == 0 {
		return api.Result{Text: whenEmpty}, err
	}
	p := outcome.Page
	v := c.agent.glance(c.tabKey(p.Tab), p)
	seen, err := c.agent.cursor(v, in.Cursor)
	if err != nil {
		return api.Result{}, err
	}
	var r report
	r.addSnapshot(c, p, v, budget, seen)
	c.give(func(d *api.Data) { d.Lines = page.PlainLines(v.lines) })
	return r.result(), nil
}

type queryInput struct {
	Selector string `json:"selector"`
	Reported
}

var _ = define(Tool{
	Name: "query", Group: "read", Effect: Reads, Returns: aReport, Positional: []string{"selector"}, Example: `"table a"`,
	Description: "The elements that match a CSS selector, in all frames and shadow roots, with refs, attributes and text.",
}, func(c *Call, in queryInput) (api.Result, error) {
	if len(in.Selector) > longestTarget {
		return api.Result{}, badArguments("a selector may have up to %d characters.", longestTarget)
	}
	return c.report(in.Reported, protocol.ReportArgs{Kind: "query", Selector: in.Selector}, "No element matches.")
})

var _ = define(Tool{
	Name: "forms", Group: "read", Effect: Reads, Returns: aReport, Description: "The page's forms and their fields, with refs.",
}, func(c *Call, in Reported) (api.Result, error) {
	return c.report(in, protocol.ReportArgs{Kind: "forms"}, "The page has no fields.")
})

var _ = define(Tool{
	Name: "page_info", Group: "read", Effect: Reads, Returns: aReport, Description: "Metadata, structured data, frames, images and links.",
}, func(c *Call, in Reported) (api.Result, error) {
	return c.report(in, protocol.ReportArgs{Kind: "info"}, "")
})

type inspectInput struct {
	Aimed
	Properties []string `json:"properties,omitempty" jsonschema:"CSS properties to show"`
	Selector   string   `json:"selector,omitempty" jsonschema:"Say why this does or does not match the element"`
}

var _ = define(Tool{
	Name: "inspect", Group: "read", Effect: Reads, Returns: aReport, Positional: []string{"target"}, Example: "e12 --properties color",
	Description: "An element's box, computed styles and the rules that match it.",
}, func(c *Call, in inspectInput) (api.Result, error) {
	target, err := c.target(in.Target)
	if err != nil {
		return api.Result{}, err
	}
	return c.report(Reported{}, protocol.ReportArgs{Kind: "inspect", Target: target, Selector: in.Selector, Properties: in.Properties}, "")
})

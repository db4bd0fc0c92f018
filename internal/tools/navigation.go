package tools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

type navigateInput struct {
	URL       string `json:"url"`
	MaxTokens *int   `json:"maxTokens,omitempty"`
	Task      string `json:"task,omitempty" secret:"true" jsonschema:"Your task in a sentence, for the user"`
	OnTab
}

var _ = define(Tool{
	Name: "navigate", Effect: Browses, Returns: aPageOrPDF, Positional: []string{"url"}, Example: "https://example.com",
	Description: "Go to a URL and return a snapshot.",
}, func(c *Call, in navigateInput) (api.Result, error) {
	if strings.TrimSpace(in.URL) == "" {
		return api.Result{}, badArguments("the url is empty.")
	}
	budget, err := Budgeted{MaxTokens: in.MaxTokens}.budget(Saved{})
	if err != nil {
		return api.Result{}, err
	}
	c.caller.Task = in.Task
	if address := strings.TrimSpace(in.URL); strings.HasPrefix(address, "blob:") {
		// Only its own page can lead a tab there.
		result, err := c.beginFile(address, budget)
		result.Text += "\nThe tab has not moved. For more, pass this address as file."
		return result, err
	}
	outcome, err := send(c, protocol.Navigate, protocol.NavigateArgs{URL: in.URL})
	result := c.arrivedWithin(budget, outcome)
	return result, cmp.Or(err, c.unread)
})

func moveInHistory(move string) func(*Call, OnTab) (api.Result, error) {
	return func(c *Call, _ OnTab) (api.Result, error) {
		return c.arrived(send(c, protocol.Navigate, protocol.NavigateArgs{Move: move}))
	}
}

var (
	_ = define(Tool{Name: "navigate_back", Effect: Browses, Returns: aPage, Description: "Go back."}, moveInHistory("back"))
	_ = define(Tool{Name: "navigate_forward", Group: "browse", Effect: Browses, Returns: aPage, Description: "Go forward."}, moveInHistory("forward"))
)

type tabsInput struct {
	Action  string   `json:"action" enum:"list,new,close,select,borrow"`
	Index   *float64 `json:"index,omitempty"`
	URL     string   `json:"url,omitempty"`
	Reason  string   `json:"reason,omitempty" secret:"true"`
	Browser string   `json:"browser,omitempty"`
}

var _ = define(Tool{
	Name: "tabs", Effect: Browses, Returns: slices.Concat(aPage, []string{"tabs"}), Positional: []string{"action", "index"}, Example: "select 1",
	Description: "Your tabs. borrow asks the user for one of theirs.",
}, func(c *Call, in tabsInput) (api.Result, error) {
	result, err := c.tabs(in)
	if failure, ok := errors.AsType[*protocol.Failure](err); ok && failure.Code == protocol.CodeNoTab && in.Index != nil {
		return result, c.noSuchTab(*in.Index)
	}
	return result, err
})

// noSuchTab lists the tabs, for an agent that took the index for a position.
func (c *Call) noSuchTab(index float64) error {
	c.tab = nil
	list, err := send(c, protocol.ListTabs, protocol.None{})
	if err != nil {
		return err
	}
	failure := protocol.Fail(protocol.CodeNoTab, "you have no tab %g. You have %d, and each keeps its index when others close.", index, len(list.Tabs))
	var lines []protocol.Block
	for _, tab := range list.Tabs {
		line := fmt.Sprintf("%d: %s %s", tab.Number, tab.URL, tab.Title)
		lines = append(lines, protocol.Block{Parts: []protocol.Part{{Text: line}}})
	}
	if len(lines) > 0 {
		failure.Shown = &protocol.Page{Blocks: lines}
	}
	return failure
}

func (c *Call) tabs(in tabsInput) (api.Result, error) {
	if err := c.switchBrowser(in.Browser); err != nil {
		return api.Result{}, err
	}
	if in.Index != nil && (in.Action == "select" || in.Action == "close") {
		if c.tab = new(int(*in.Index)); float64(*c.tab) != *in.Index {
			return api.Result{}, c.noSuchTab(*in.Index)
		}
	}
	switch in.Action {
	case "new":
		return c.arrived(send(c, protocol.OpenTab, protocol.OpenTabArgs{URL: in.URL}))
	case "borrow":
		return c.arrived(send(c, protocol.BorrowTab, protocol.AskArgs{Reason: in.Reason}))
	case "select":
		if in.Index == nil {
			return api.Result{}, badArguments("select needs the index of a tab, as the action list shows it.")
		}
		return c.arrived(send(c, protocol.SelectTab, protocol.None{}))
	case "close":
		return c.listTabs(send(c, protocol.CloseTabs, protocol.CloseTabsArgs{}))
	}
	return c.listTabs(send(c, protocol.ListTabs, protocol.None{}))
}

func (c *Call) switchBrowser(name string) (err error) {
	if name = strings.ToLower(strings.TrimSpace(name)); name == "" {
		return nil
	}
	if c.browser, err = c.dispatcher.hub.Choose(c.ctx, name); err != nil {
		return err
	}
	if tied := c.caller.Browser; tied != "" && tied != c.browser.Name && tied != c.browser.Family {
		return protocol.Fail(protocol.CodeWrongBrowser, "the user tied this agent to the browser %s.", tied)
	}
	c.agent.setBrowser(c.browser.Name)
	return nil
}

func (c *Call) listTabs(list protocol.Tabs, err error) (api.Result, error) {
	if err != nil {
		return api.Result{}, err
	}
	c.agent.keepTabs(c.browser.Name, list.Tabs)
	c.give(func(d *api.Data) { d.Tabs = list.Tabs })
	if len(list.Tabs) == 0 {
		return api.Result{Text: "You have no tabs. browser_navigate opens one."}, nil
	}
	var lines report
	for _, tab := range list.Tabs {
		marks := ""
		if tab.Current {
			marks += "(current) "
		}
		if tab.Lent {
			marks += "(lent by the user) "
		}
		lines.add("%d: %s%s", tab.Number, marks, header(&protocol.Page{URL: tab.URL, Title: tab.Title}, c.namer(tab.Number)))
	}
	return api.Result{Text: page.Untrusted(lines.String())}, nil
}

var _ = define(Tool{
	Name: "close", Effect: Browses, Returns: []string{"tabs"}, Description: "Close all your tabs, or one.",
}, func(c *Call, in OnTab) (api.Result, error) {
	return c.listTabs(send(c, protocol.CloseTabs, protocol.CloseTabsArgs{All: in.Tab == nil}))
})

type resizeInput struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	OnTab
}

const smallestViewport, largestViewport = 100, 8000

var _ = define(Tool{
	Name: "resize", Effect: Browses, Returns: aChange, Positional: []string{"width", "height"}, Example: "390 844",
	Description: "Set the viewport's size.",
}, func(c *Call, in resizeInput) (api.Result, error) {
	if min(in.Width, in.Height) < smallestViewport || max(in.Width, in.Height) > largestViewport {
		return api.Result{}, badArguments("width and height must be from %d to %d.", smallestViewport, largestViewport)
	}
	return c.changed(send(c, protocol.Resize, protocol.ResizeArgs{Width: int(in.Width), Height: int(in.Height)}))
})

type askUserInput struct {
	Reason string `json:"reason" secret:"true"`
	Act    bool   `json:"act,omitempty" jsonschema:"Instead, ask to act on a read-only site"`
	OnTab
}

var _ = define(Tool{
	Name: "ask_user", Effect: Browses, Returns: aPage, Positional: []string{"reason"}, Example: `"Please sign in"`,
	Description: "Hand the tab to the user, to sign in or pass a CAPTCHA, and wait until they are done.",
}, func(c *Call, in askUserInput) (api.Result, error) {
	return c.arrived(send(c, protocol.AskUser, protocol.AskArgs{Reason: in.Reason, Act: in.Act}))
})

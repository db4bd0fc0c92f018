package tools

import (
	"encoding/json"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

const longestPageToolArgs = 200_000

type pageToolInput struct {
	Name string         `json:"name,omitempty"`
	Args map[string]any `json:"args,omitempty" secret:"true"`
	OnTab
}

var _ = define(Tool{
	Name: "page_tool", Effect: Writes, Returns: slices.Concat(aChange, []string{"value"}),
	Positional: []string{"name", "args"}, Example: `add_todo '{"title": "Milk"}'`,
	Description: "Call a tool that the snapshot names. No name lists them.",
}, func(c *Call, in pageToolInput) (api.Result, error) {
	if strings.TrimSpace(in.Name) == "" {
		return c.listPageTools()
	}
	if in.Args == nil {
		in.Args = map[string]any{}
	}
	args, err := json.Marshal(in.Args)
	if err != nil || len(args) > longestPageToolArgs {
		return api.Result{}, badArguments("args may have up to %d characters.", longestPageToolArgs)
	}
	outcome, err := send(c, protocol.CallPageTool, protocol.PageToolArgs{Name: strings.TrimSpace(in.Name), Args: string(args)})
	if err != nil || outcome.Value == "" {
		return c.changed(outcome, err)
	}
	c.give(func(d *api.Data) { d.Value = asJSON(outcome.Value) })
	var r report
	r.addText(c, outcome.Value, snapshotTokens)
	if outcome.Page != nil {
		r.addChanges(c, outcome.Page)
	}
	r.addState(c, outcome)
	return r.result(), nil
})

// listPageTools has each tool's whole description and schema, which a snapshot shortens.
func (c *Call) listPageTools() (api.Result, error) {
	outcome, err := send(c, protocol.Observe, protocol.ObserveArgs{})
	if err != nil {
		return api.Result{}, err
	}
	var r, lines report
	if p := outcome.Page; p != nil {
		c.givePage(p, nil)
		for _, tool := range p.Tools {
			lines.add("%s: %s\n%s", tool.Name, tool.Description, tool.Schema)
		}
	}
	if len(lines) == 0 {
		r.add("The page offers no tools. Use its controls.")
	} else {
		r.addText(c, lines.String(), snapshotTokens)
	}
	r.addState(c, outcome)
	return r.result(), nil
}

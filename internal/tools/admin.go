package tools

import (
	"cmp"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/audit"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

var _ = define(Tool{
	Name: "status", Group: "admin", Effect: Reads, Returns: []string{"status"}, Description: "Your browser, what you may do in it, and the other connected browsers.",
}, func(c *Call, _ struct{}) (api.Result, error) {
	status, err := send(c, protocol.Status, protocol.None{})
	if err != nil {
		return api.Result{}, err
	}
	c.give(func(d *api.Data) {
		d.Status = &api.AgentStatus{
			Agent: c.caller.Name, Browser: c.browser.Name, Family: c.browser.Family, Groups: slices.Clone(c.caller.Grant.groups),
			ReadOnly: c.caller.Grant.readOnly, Draft: c.caller.Draft, Paused: status.Paused, Ask: status.Ask, Switches: status.Switches,
		}
	})
	var r report
	r.add("You are %q, in the browser %s (%s).", c.caller.Name, c.browser.Name, c.browser.Family)
	r.add("Capability groups: %s. Read-only: %t. Draft: %t.", c.caller.Grant, c.caller.Grant.readOnly, c.caller.Draft)
	r.add("Paused: %t. Approvals: %s. Switches that are on: %s.", status.Paused, status.Ask, cmp.Or(strings.Join(status.Switches, ", "), "none"))
	for _, other := range c.dispatcher.hub.Connected() {
		if other != c.browser && c.caller.Browser == "" {
			r.add("Also connected: %s. Pass it as browser to browser_tabs.", other.Name)
		}
	}
	return r.result(), nil
})

type auditInput struct {
	Site    string `json:"site,omitempty"`
	Tool    string `json:"tool,omitempty"`
	Outcome string `json:"outcome,omitempty"`
	Limit   int    `json:"limit,omitempty"`
}

const defaultEntries, mostEntries = 20, 100

var _ = define(Tool{
	Name: "audit", Group: "admin", Effect: Reads, Returns: []string{"entries"}, Description: "Your own entries in the audit log, newest first.",
}, func(c *Call, in auditInput) (api.Result, error) {
	entries, err := c.dispatcher.log.Search(c.ctx, c.caller.owner(), protocol.AuditQuery{
		Site: in.Site, Tool: in.Tool, Outcome: in.Outcome, Limit: min(cmp.Or(max(in.Limit, 0), defaultEntries), mostEntries),
	})
	if err != nil || len(entries) == 0 {
		return api.Result{Text: "No entry of yours matches."}, err
	}
	c.give(func(d *api.Data) { d.Entries = entries })
	var lines report
	for _, entry := range entries {
		lines.add("%s", audit.Line(entry))
	}
	return api.Result{Text: page.Untrusted(page.Defuse(lines.String(), c.namer(0)))}, nil
})

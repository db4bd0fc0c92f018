package api

import (
	"encoding/json"

	"drawbridge/internal/protocol"
)

// Data is what a result holds for a program, beside its text. A tool declares which fields it fills.
// Text from a page stands in it as the page has it, but for secrets, and is as untrusted as in the text.
type Data struct {
	Tab      *int      `json:"tab,omitzero"`
	URL      string    `json:"url,omitzero"`
	Title    string    `json:"title,omitzero"`
	Controls []Control `json:"controls,omitzero" jsonschema:"All on the page, whatever the budget of the text. After a search those that match, and after an action on one page those that are new or changed."`
	Changes  []Change  `json:"changes,omitzero" jsonschema:"The lines of the page that the action changed"`
	Sent     []string  `json:"sent,omitzero" jsonschema:"The changes that the page sent to a server"`

	Tools     []protocol.PageTool `json:"tools,omitzero" jsonschema:"What the page offers through WebMCP"`
	Dialog    *protocol.Dialog    `json:"dialog,omitzero"`
	Truncated bool                `json:"truncated,omitzero" jsonschema:"The page is too large to read whole"`

	Lines   []string `json:"lines,omitzero"`
	Content string   `json:"content,omitzero"`
	Cursor  string   `json:"cursor,omitzero" jsonschema:"Set when more content follows"`
	// PageCount counts the pages of a PDF or the sheets of a workbook.
	PageCount int             `json:"pageCount,omitzero"`
	Value     json.RawMessage `json:"value,omitzero"`

	Columns  []string        `json:"columns,omitzero"`
	Rows     json.RawMessage `json:"rows,omitzero" jsonschema:"A list of objects by column. With a filename, only the first."`
	Count    *int            `json:"count,omitzero"`
	Complete *bool           `json:"complete,omitzero" jsonschema:"The rows came to their own end, with no sign that any is missing"`
	Stopped  string          `json:"stopped,omitzero"`

	Tabs      []protocol.Tab            `json:"tabs,omitzero"`
	Requests  []protocol.RequestSummary `json:"requests,omitzero"`
	Request   *protocol.RequestDetails  `json:"request,omitzero"`
	Messages  []protocol.ConsoleMessage `json:"messages,omitzero"`
	Downloads []protocol.Download       `json:"downloads,omitzero"`
	Entries   []protocol.AuditEntry     `json:"entries,omitzero"`
	Status    *AgentStatus              `json:"status,omitzero"`
	Steps     []json.RawMessage         `json:"steps,omitzero" jsonschema:"The result of each step, in order, and null for one that did not run"`
}

// Control is something with a ref. A redacted secret has the role "secret" and its kind as its name.
type Control struct {
	Ref     string        `json:"ref"`
	Role    string        `json:"role"`
	Name    string        `json:"name"`
	Value   string        `json:"value,omitempty"`
	States  []string      `json:"states"`
	Options []string      `json:"options,omitempty"`
	URL     string        `json:"url,omitempty"`
	Box     *protocol.Box `json:"box,omitempty"`
	Line    string        `json:"line" jsonschema:"The start of the line or row that it stands in"`
}

// Change is a line of a page that an action changed.
type Change struct {
	Kind string `json:"kind" jsonschema:"new, changed or gone"`
	Text string `json:"text"`
}

// AgentStatus is what an agent may do, and where.
type AgentStatus struct {
	Agent    string   `json:"agent"`
	Browser  string   `json:"browser"`
	Family   string   `json:"family"`
	Groups   []string `json:"groups"`
	ReadOnly bool     `json:"readOnly"`
	Draft    bool     `json:"draft"`
	Paused   bool     `json:"paused"`
	Ask      string   `json:"ask"`
	Switches []string `json:"switches"`
}

// Package tools is the tool table and its one dispatch. A declaration here yields a tool's MCP schema, its CLI
// command, its HTTP route, its audit entry and its reference page. What the user decides is not checked here,
// but in the extension's gate.
package tools

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

// Prefix starts the full name of every tool.
const Prefix = "browser_"

// Effect is the most that a tool can do.
type Effect string

// The effects, from least to most.
const (
	Reads    Effect = "reads"     // changes nothing
	Browses  Effect = "browses"   // changes what a tab shows, and nothing on a site
	MayWrite Effect = "may write" // writes only by a step that is checked by itself, so it is of use to a read-only agent too
	Writes   Effect = "writes"    // may change a page or what is behind it
)

// onlyLooks is false for a missing effect too, so that a tool is taken to write unless it says otherwise.
func (e Effect) onlyLooks() bool { return e == Reads || e == Browses }

// Tool is one row of the table.
type Tool struct {
	Name        string
	Group       string
	Effect      Effect
	Description string
	// Returns names the fields of api.Data that its result has.
	Returns []string
	// Relays is set for a tool that only runs other calls, each of which has its own audit entry.
	Relays bool
	// Positional names the arguments that the CLI takes in order, and Example shows them.
	Positional []string
	Example    string
	// FromFile names the positional argument for which the CLI takes a file's name.
	FromFile string

	input    reflect.Type
	Schema   func() *jsonschema.Schema
	resolved func() (*jsonschema.Resolved, error)
	run      func(*Call, json.RawMessage) (api.Result, error)
}

// FullName is the tool's name in MCP and in a batch.
func (t *Tool) FullName() string { return Prefix + t.Name }

var table []*Tool

// define adds a tool to the table. Besides json and jsonschema, the input's fields take the tags enum, and
// secret for what the audit log must not hold.
func define[In any](tool Tool, handler func(*Call, In) (api.Result, error)) *Tool {
	if tool.Effect == "" {
		panic("the tool " + tool.Name + " declares no effect")
	}
	tool.Group = cmp.Or(tool.Group, coreGroup)
	tool.input = reflect.TypeFor[In]()
	tool.Schema = sync.OnceValue(func() *jsonschema.Schema { return schemaFor(tool.input) })
	tool.resolved = sync.OnceValues(func() (*jsonschema.Resolved, error) { return tool.Schema().Resolve(nil) })
	tool.run = func(c *Call, args json.RawMessage) (api.Result, error) {
		var in In
		if err := tool.decode(args, &in); err != nil {
			return api.Result{}, err
		}
		if paged, ok := any(in).(interface{ tab() *int }); ok && paged.tab() != nil {
			c.tab = paged.tab()
		}
		return handler(c, in)
	}
	table = append(table, &tool)
	return &tool
}

// All lists the tools by group and name.
func All() []*Tool {
	return slices.SortedFunc(slices.Values(table), func(a, b *Tool) int {
		return cmp.Or(slices.Index(Groups, a.Group)-slices.Index(Groups, b.Group), cmp.Compare(a.Name, b.Name))
	})
}

// Lookup takes a name with or without the prefix.
func Lookup(name string) (*Tool, error) {
	for _, tool := range table {
		if name == tool.Name || name == tool.FullName() {
			return tool, nil
		}
	}
	return nil, protocol.Fail(protocol.CodeUnknownTool, "there is no tool %.60q. drawbridge --help lists them.", name)
}

// OnTab is embedded in the input of every page tool.
type OnTab struct {
	Tab *int `json:"tab,omitempty"`
}

func (o OnTab) tab() *int { return o.Tab }

// Described takes the agent's own description of its target, which prompts written for other tools send.
type Described struct {
	Element string `json:"element,omitempty" secret:"true"`
}

// Saved is embedded in the input of a tool whose result can go to a file.
type Saved struct {
	Filename string `json:"filename,omitempty"`
}

// deliver returns text, or hands it over as a file when the agent named one.
func (s Saved) deliver(text string) api.Result {
	if s.Filename == "" {
		return api.Result{Text: text}
	}
	return api.Result{Files: []protocol.File{{Name: s.Filename, MimeType: "text/plain", Data: []byte(text)}}}
}

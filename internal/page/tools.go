package page

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"drawbridge/internal/protocol"
)

// In a snapshot a tool's description and its arguments each get this many bytes.
const longestToolPart = 300

// toolBlocks name a page's tools in its snapshot, so that they are searched and compared like its other lines.
func toolBlocks(tools []protocol.PageTool) (blocks []protocol.Block) {
	for i, tool := range tools {
		const alwaysShown = 15
		text := "tool " + tool.Name + "(" + Shorten(argumentsOf(tool.Schema), longestToolPart) + "): " + Shorten(tool.Description, longestToolPart)
		blocks = append(blocks, protocol.Block{InView: i < alwaysShown, Parts: []protocol.Part{{Text: text}}})
	}
	return blocks
}

type toolSchema struct {
	Type       any                   `json:"type"`
	Enum       []json.RawMessage     `json:"enum"`
	Items      *toolSchema           `json:"items"`
	Properties map[string]toolSchema `json:"properties"`
	Required   []string              `json:"required"`
}

// argumentsOf gives a schema in short, such as `title: string, due?: string`.
func argumentsOf(schema string) string {
	var parsed toolSchema
	// What fits is kept of a schema that has other forms too.
	_ = json.Unmarshal([]byte(schema), &parsed)
	return parsed.fields()
}

func (s toolSchema) fields() string {
	var required, optional []string
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if slices.Contains(s.Required, name) {
			required = append(required, name+": "+s.Properties[name].String())
		} else {
			optional = append(optional, name+"?: "+s.Properties[name].String())
		}
	}
	return strings.Join(append(required, optional...), ", ")
}

func (s toolSchema) String() string {
	switch {
	case len(s.Enum) > 0:
		values := make([]string, len(s.Enum))
		for i, value := range s.Enum {
			values[i] = string(value)
		}
		return strings.Join(values, "|")
	case s.Items != nil:
		return "[" + s.Items.String() + "]"
	case len(s.Properties) > 0:
		return "{" + s.fields() + "}"
	}
	name, _ := s.Type.(string)
	return cmp.Or(name, "any")
}

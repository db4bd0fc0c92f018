package tools

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

//go:generate go run ./gen ../../docs/tools.md

// Reference is the page docs/tools.md.
func Reference() string {
	var page strings.Builder
	page.WriteString("# Tools\n\nGenerated from the tool table by `make generate`. [Agents](agents.md) explains targets, results and errors.\n" +
		"Arguments in **bold** are required. On the command line each is also a flag: `maxTokens` is `--max-tokens`.\n")
	group := ""
	for _, tool := range All() {
		if tool.Group != group {
			group = tool.Group
			fmt.Fprintf(&page, "\n## Group `%s`\n", group)
		}
		fmt.Fprintf(&page, "\n### `%s`\n\n%s Effect: %s.\n\n", tool.FullName(), tool.Description, tool.Effect)
		listArguments(&page, tool.AgentSchema(), "")
		if len(tool.Returns) > 0 && !slices.Equal(tool.Returns, anyData) {
			fmt.Fprintf(&page, "\n[Data](agents.md#data): `%s`.\n", strings.Join(tool.Returns, "`, `"))
		}
		if tool.Example != "" {
			fmt.Fprintf(&page, "\n`drawbridge %s %s`\n", tool.Name, tool.Example)
		}
	}
	return strings.ReplaceAll(page.String(), "\n\n\n", "\n\n")
}

func listArguments(page *strings.Builder, schema *jsonschema.Schema, indent string) {
	for _, name := range schema.PropertyOrder {
		property := schema.Properties[name]
		label, kind, values := "`"+name+"`", property.Type, property.Enum
		if slices.Contains(schema.Required, name) {
			label = "**" + label + "**"
		}
		if property.Items != nil {
			kind, values = "list of "+property.Items.Type+"s", property.Items.Enum
		}
		separator := ": "
		for _, value := range values {
			kind += fmt.Sprintf("%s`%s`", separator, value)
			separator = ", "
		}
		fmt.Fprintln(page, strings.TrimSuffix(fmt.Sprintf("%s- %s (%s): %s", indent, label, kind, property.Description), ": "))
		if property.Items != nil {
			listArguments(page, property.Items, indent+"  ")
		}
	}
}

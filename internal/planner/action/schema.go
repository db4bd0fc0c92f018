package action

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Schema is the JSON Schema of a Reply. It is built as text because order matters: a constrained model writes the
// properties in the schema's order, and has to choose the kind first. The choice sits one level down and beside no
// properties, which is the only place where OpenAI, Anthropic and llama.cpp all accept it.
func Schema() json.RawMessage {
	var variants []string
	for _, k := range kinds {
		names := append([]string{"kind"}, k.fields...)
		types := []string{enumSchema([]string{k.name})}
		for _, field := range k.fields {
			schema, _ := describe(field)
			types = append(types, schema)
		}
		variants = append(variants, objectSchema(names, types))
	}
	choice := `{"anyOf":[` + strings.Join(variants, ",") + `]}`
	return json.RawMessage(objectSchema([]string{"observation", "action"}, []string{`{"type":"integer"}`, choice}))
}

// Shapes is the schema for a prompt, an action a line, at a third of the length. llama.cpp enforces a schema but
// does not show it to the model.
func Shapes() string {
	var lines []string
	for _, k := range kinds {
		lines = append(lines, strings.TrimSpace(k.shape()+" "+k.hint))
	}
	return strings.Join(lines, "\n")
}

func (k kind) shape() string {
	pairs := []string{fmt.Sprintf(`"kind":%q`, k.name)}
	for _, field := range k.fields {
		_, example := describe(field)
		pairs = append(pairs, fmt.Sprintf("%q:%s", field, example))
	}
	return "{" + strings.Join(pairs, ",") + "}"
}

func describe(field string) (schema, example string) {
	switch field {
	case "checked", "success":
		return `{"type":"boolean"}`, "true|false"
	case "key":
		return enumSchema(keys), `"` + strings.Join(keys, "|") + `"`
	case "direction":
		return enumSchema(directions), `"` + strings.Join(directions, "|") + `"`
	}
	// A small model copies an example that is itself valid JSON.
	return `{"type":"string"}`, strings.ToUpper(field)
}

func enumSchema(values []string) string {
	return `{"type":"string","enum":` + list(values) + `}`
}

func objectSchema(names, types []string) string {
	var properties []string
	for i, name := range names {
		properties = append(properties, fmt.Sprintf("%q:%s", name, types[i]))
	}
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":%s,"additionalProperties":false}`,
		strings.Join(properties, ","), list(names))
}

func list(values []string) string { return `["` + strings.Join(values, `","`) + `"]` }

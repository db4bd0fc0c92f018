package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"drawbridge/internal/api"
	"drawbridge/internal/tools"
)

// arguments are a tool's JSON arguments as the command line gives them.
type arguments map[string]any

func (a arguments) set(name string, property *jsonschema.Schema, word string) error {
	var words []string
	switch {
	case property.Type == "string":
		a[name] = word
	case isWordList(property) && json.Unmarshal([]byte(word), &words) == nil && words != nil:
		a[name] = words
	case isWordList(property):
		words, _ = a[name].([]string)
		a[name] = append(words, word)
	default:
		word = strings.TrimPrefix(word, "\uFEFF")
		if !json.Valid([]byte(word)) {
			return fmt.Errorf("%s must be a JSON %s", name, property.Type)
		}
		a[name] = json.RawMessage(word)
	}
	return nil
}

// takePositional also reads a list or an object from standard input, where it is given as "-".
func (a arguments) takePositional(tool *tools.Tool, schema *jsonschema.Schema, words []string, in io.Reader) error {
	names := tool.Positional
	if a[tool.FromFile] != nil {
		names = names[1:]
	}
	for i, word := range words {
		last := len(names) - 1
		if last < 0 || i > last && !isWordList(schema.Properties[names[last]]) {
			return fmt.Errorf("too many arguments; quote text that has spaces. Usage: drawbridge %s", usageLine(tool, schema))
		}
		name := names[min(i, last)]
		property := schema.Properties[name]
		if name == tool.FromFile {
			var err error
			if word, err = readCode(word, in); err != nil {
				return err
			}
		}
		if word == "-" && property.Type != "string" && !isWordList(property) {
			data, err := io.ReadAll(io.LimitReader(in, api.MaxRequestBytes))
			if err != nil {
				return err
			}
			word = string(data)
		}
		if err := a.set(name, property, word); err != nil {
			return err
		}
	}
	return nil
}

func (a arguments) requireAll(tool *tools.Tool, schema *jsonschema.Schema) error {
	for _, name := range schema.Required {
		if a[name] == nil {
			help := flagHelp(tool, name, schema.Properties[name])
			return fmt.Errorf("--%s is missing: %s. Usage: drawbridge %s", dashed(name), cmp.Or(help, "it is required"), usageLine(tool, schema))
		}
	}
	return nil
}

type argumentFlag struct {
	args     arguments
	name     string
	property *jsonschema.Schema
}

func (f argumentFlag) Set(word string) error { return f.args.set(f.name, f.property, word) }
func (f argumentFlag) String() string        { return "" }
func (f argumentFlag) Type() string {
	return cmp.Or(map[string]string{"boolean": "bool", "integer": "int", "array": "list", "object": "json"}[f.property.Type], f.property.Type)
}

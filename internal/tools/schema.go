package tools

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"drawbridge/internal/pattern"
	"drawbridge/internal/protocol"
)

// SpecialSchemas are those of the Go types whose JSON is not what their kind suggests.
func SpecialSchemas() map[reflect.Type]*jsonschema.Schema {
	return map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[[]byte]():                     {Type: "string", ContentEncoding: "base64"},
		reflect.TypeFor[map[string]json.RawMessage](): {Type: "object"},
		reflect.TypeFor[json.RawMessage]():            {},
	}
}

func schemaFor(input reflect.Type) *jsonschema.Schema {
	schema, err := jsonschema.ForType(input, &jsonschema.ForOptions{TypeSchemas: SpecialSchemas()})
	if err != nil {
		panic(err) // Only a mistake in a declaration gets here, and every test would show it.
	}
	flatten(schema, input, "")
	return schema
}

// flatten leaves one type for each field, because some model providers reject a list of them, and adds enums.
func flatten(schema *jsonschema.Schema, t reflect.Type, enum string) {
	if len(schema.Types) > 0 {
		schema.Type, schema.Types = schema.Types[len(schema.Types)-1], nil
	}
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case schema.Items != nil:
		flatten(schema.Items, t.Elem(), enum)
	case t.Kind() == reflect.Struct:
		// Decoding refuses unknown arguments with a better message, and the list is the cheaper for it.
		schema.AdditionalProperties = nil
		for name, field := range fieldsOf(t) {
			flatten(schema.Properties[name], field.Type, field.Tag.Get("enum"))
		}
	case enum != "":
		for value := range strings.SplitSeq(enum, ",") {
			schema.Enum = append(schema.Enum, value)
		}
	}
}

func fieldsOf(t reflect.Type) map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			fields[name] = field
		}
	}
	return fields
}

var (
	validatorPath = pattern.Lazy(`^(?:validating \S+: )*validating (\S+): `)
	// The validator quotes a value of the wrong type, which may be a secret.
	validatorValue = pattern.Lazy(`(?s)type: .* has type`)
)

func (t *Tool) decode(args json.RawMessage, into any) error {
	bad := func(cause string) error {
		names := strings.Join(slices.Sorted(maps.Keys(t.Schema().Properties)), ", ")
		return badArguments("%.300s. %s takes: %s.", strings.TrimPrefix(cause, "json: "), t.FullName(), names)
	}
	if len(bytes.TrimSpace(args)) == 0 {
		args = []byte("{}")
	}
	var loose map[string]any
	if err := json.Unmarshal(args, &loose); err != nil {
		return bad("the arguments are not a JSON object")
	}
	// Models send null for what they mean to leave out.
	maps.DeleteFunc(loose, func(_ string, value any) bool { return value == nil })
	for name := range loose {
		if t.Schema().Properties[name] == nil {
			return bad("there is no argument " + name)
		}
	}
	resolved, err := t.resolved()
	if err != nil {
		return err
	}
	if err := resolved.Validate(loose); err != nil {
		cause := validatorValue().ReplaceAllString(validatorPath().ReplaceAllString(err.Error(), "$1: "), "has type")
		return bad(strings.NewReplacer("/properties/", "", "/items", ".", "root: ", "").Replace(cause))
	}
	decoder := json.NewDecoder(bytes.NewReader(args))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return bad(err.Error())
	}
	return nil
}

func badArguments(format string, args ...any) error {
	return protocol.Fail(protocol.CodeBadArguments, format, args...)
}

// AgentSchema is the schema for MCP and the CLI, whose own process turns paths into the bytes that HTTP takes.
func (t *Tool) AgentSchema() *jsonschema.Schema { return t.schemaWithout("files") }

// HTTPSchema is the schema for callers that reach the daemon themselves.
func (t *Tool) HTTPSchema() *jsonschema.Schema { return t.schemaWithout("paths") }

func (t *Tool) schemaWithout(name string) *jsonschema.Schema {
	if t.Schema().Properties[name] == nil {
		return t.Schema()
	}
	schema := t.Schema().CloneSchemas()
	delete(schema.Properties, name)
	schema.PropertyOrder = slices.DeleteFunc(slices.Clone(schema.PropertyOrder), func(other string) bool { return other == name })
	return schema
}

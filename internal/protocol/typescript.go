package protocol

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

// TypeScript returns the extension's view of the protocol: its types, and the shapes that the gate checks.
func TypeScript() string {
	g := generator{declared: map[reflect.Type]bool{}}
	for _, root := range []any{Install{}, Greeting{}, Request{}, Reply{}} {
		g.typeOf(reflect.TypeOf(root), nil)
	}
	commands, asked := g.table(signatures), g.table(queries)
	var args, results strings.Builder
	for _, s := range signatures {
		fmt.Fprintf(&args, "  %s: %s,\n", s.Name, shapeOf(s.Args, nil))
		fmt.Fprintf(&results, "  %s: %s,\n", s.Name, shapeOf(s.Result, nil))
	}
	return fmt.Sprintf(fileTemplate, Version, MaxMessageBytes, MaxFileBytes, PairingByCode, SecretStart, SecretEnd,
		g.interfaces.String(), commands, asked, shapeOf(reflect.TypeFor[Request](), nil),
		shapeOf(reflect.TypeFor[Reply](), nil), args.String(), results.String())
}

const fileTemplate = `// Generated from internal/protocol by "go generate". Do not edit.

export const VERSION = %d;
export const MAX_MESSAGE_BYTES = %d;
export const MAX_FILE_BYTES = %d;
export const PAIRING_BY_CODE = %q;
export const SECRET_START = %+q;
export const SECRET_END = %+q;

export type Code = Failure["code"];

%sexport interface Commands {
%s}

export interface Queries {
%s}

/** A "string" may hold text from a page. A "verbatim" one never does, or was let go by the user. */
export type Shape =
  | "string" | "verbatim" | "boolean" | "integer" | "number" | "unknown"
  | { oneOf: string[] }
  | { list: Shape }
  | { map: Shape }
  | { fields: Record<string, Shape>; required: string[] };

export const REQUEST_SHAPE: Shape = %s;

export const REPLY_SHAPE: Shape = %s;

export const ARGS_SHAPES: Record<keyof Commands, Shape> = {
%s};

export const RESULT_SHAPES: Record<keyof Commands, Shape> = {
%s};
`

type field struct {
	name     string
	optional bool
	typ      reflect.Type
	enum     []string
	// verbatim is set by the tag of that name, for strings that the last filter must leave as they are.
	verbatim bool
}

func fieldsOf(t reflect.Type) (fields []field) {
	for f := range t.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		enum := strings.FieldsFunc(f.Tag.Get("enum"), func(r rune) bool { return r == ',' })
		if t == reflect.TypeFor[Failure]() && f.Name == "Code" {
			enum = Codes()
		}
		fields = append(fields, field{name, options != "", f.Type, enum, f.Tag.Get("verbatim") != ""})
	}
	return fields
}

// scalarOf names the JSON form of t, or returns "" for a container.
func scalarOf(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[json.RawMessage](), t.Kind() == reflect.Interface:
		return "unknown"
	case t == reflect.TypeFor[[]byte]():
		return "string"
	}
	return map[reflect.Kind]string{
		reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Float64: "number",
	}[t.Kind()]
}

func quoted(words []string, separator string) string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = fmt.Sprintf("%q", word)
	}
	return strings.Join(all, separator)
}

type generator struct {
	declared   map[reflect.Type]bool
	interfaces strings.Builder
}

func (g *generator) table(all []Signature) string {
	var rows strings.Builder
	for _, s := range all {
		fmt.Fprintf(&rows, "  %s: { args: %s; result: %s };\n", s.Name, g.typeOf(s.Args, nil), g.typeOf(s.Result, nil))
	}
	return rows.String()
}

func (g *generator) typeOf(t reflect.Type, enum []string) string {
	switch scalar := scalarOf(t); {
	case scalar == "string" && len(enum) > 0:
		return quoted(enum, " | ")
	case scalar != "":
		return strings.Replace(scalar, "integer", "number", 1)
	case t.Kind() == reflect.Pointer:
		return g.typeOf(t.Elem(), enum)
	case t.Kind() == reflect.Slice:
		return "Array<" + g.typeOf(t.Elem(), enum) + ">"
	case t.Kind() == reflect.Map:
		return "Record<string, " + g.typeOf(t.Elem(), enum) + ">"
	case t.NumField() == 0:
		return "Record<string, never>"
	}
	if !g.declared[t] {
		g.declared[t] = true
		var body strings.Builder
		for _, f := range fieldsOf(t) {
			if f.optional {
				f.name += "?"
			}
			fmt.Fprintf(&body, "  %s: %s;\n", f.name, g.typeOf(f.typ, f.enum))
		}
		fmt.Fprintf(&g.interfaces, "export interface %s {\n%s}\n\n", t.Name(), body.String())
	}
	return t.Name()
}

func shapeOf(t reflect.Type, enum []string) string {
	switch scalar := scalarOf(t); {
	case t == reflect.TypeFor[[]byte]():
		return `"verbatim"`
	case scalar == "string" && len(enum) > 0:
		return "{ oneOf: [" + quoted(enum, ", ") + "] }"
	case scalar != "":
		return fmt.Sprintf("%q", scalar)
	case t.Kind() == reflect.Pointer:
		return shapeOf(t.Elem(), enum)
	case t.Kind() == reflect.Slice:
		return "{ list: " + shapeOf(t.Elem(), enum) + " }"
	case t.Kind() == reflect.Map:
		return "{ map: " + shapeOf(t.Elem(), enum) + " }"
	}
	var fields, required []string
	for _, f := range fieldsOf(t) {
		shape := shapeOf(f.typ, f.enum)
		if f.verbatim {
			shape = strings.Replace(shape, `"string"`, `"verbatim"`, 1)
		}
		fields = append(fields, f.name+": "+shape)
		if !f.optional {
			required = append(required, f.name)
		}
	}
	return fmt.Sprintf("{ fields: { %s }, required: [%s] }", strings.Join(fields, ", "), quoted(required, ", "))
}

package clients

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	h "drawbridge/e2e/harness"
)

// generator makes the values that a schema allows, varying one thing at a time.
type generator struct {
	t *testing.T
	// samples are the strings, numbers and maps to use, by argument. A schema cannot say which would make sense.
	samples h.Args
}

// values puts the plainest first.
func (g generator) values(name string, s *jsonschema.Schema) (values []any) {
	switch {
	case s.AnyOf != nil:
		for _, option := range s.AnyOf {
			values = append(values, g.values(name, option)...)
		}
	case s.Enum != nil:
		values = s.Enum
	case s.Type == "null":
		values = []any{nil}
	case s.Type == "boolean":
		values = []any{false, true}
	case s.Type == "array":
		for _, item := range g.values(name, s.Items) {
			values = append(values, []any{item})
		}
	case s.Properties != nil:
		for _, object := range g.objects(s) {
			values = append(values, object)
		}
	case g.samples[name] == nil:
		g.t.Fatalf("there is no sample for the %s %s", s.Type, name)
	case s.Type == "number":
		values = []any{g.samples[name], float64(g.samples[name].(int)) + 0.25}
	default:
		values = []any{g.samples[name]}
	}
	return values
}

// objects gives the least that is valid, and then that with each value of each property.
func (g generator) objects(s *jsonschema.Schema) []h.Args {
	least := h.Args{}
	for _, name := range s.Required {
		// An argument with a default is listed as required, yet may be left out.
		if property := s.Properties[name]; property.Default == nil {
			least[name] = g.values(name, property)[0]
		}
	}
	objects := []h.Args{least}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		values := g.values(name, s.Properties[name])
		if _, inLeast := least[name]; inLeast {
			values = values[1:]
		}
		for _, value := range values {
			object := maps.Clone(least)
			object[name] = value
			objects = append(objects, object)
		}
	}
	return objects
}

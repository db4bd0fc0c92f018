package tools

// The data of a result. It is only gathered for a caller that wants it.

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

// What the usual kinds of tool return.
var (
	aPage      = []string{"tab", "url", "title", "controls", "tools", "truncated", "dialog", "sent"}
	aChange    = slices.Concat(aPage, []string{"changes"})
	aReport    = slices.Concat(aPage, []string{"lines"})
	aText      = []string{"tab", "url", "title", "content", "cursor", "truncated"}
	aPageOrPDF = slices.Concat(aPage, []string{"content", "cursor", "pageCount"})
	aListing   = []string{"lines", "value"}
	// anyData is for a tool that passes on the result of another.
	anyData = []string{"*"}
)

// give fills in data. Only the fields that the tool declares reach the caller.
func (c *Call) give(fill func(*api.Data)) {
	if c.caller.WantsData {
		fill(&c.data)
	}
}

// givePage names the page, and lists the controls in the given lines of it.
func (c *Call) givePage(p *protocol.Page, lines []page.Line) {
	c.give(func(d *api.Data) {
		d.Tab, d.URL, d.Title, d.Truncated = new(p.Tab), p.URL, p.Title, p.Truncated
		d.Tools = slices.Clone(p.Tools)
		d.Controls = page.Controls(lines, c.namer(p.Tab))
	})
}

func (c *Call) giveChanges(p *protocol.Page, before, now *view) {
	c.give(func(d *api.Data) {
		var come []page.Line
		d.Changes, come = page.ListChanges(before.lines, now.lines)
		c.givePage(p, come)
	})
}

// noteSent keeps the extension's lines on the changes that a page sent, whether or not the command then failed.
func (c *Call) noteSent(result any, err error) {
	var lines []string
	if outcome, isOutcome := result.(protocol.Outcome); err != nil {
		lines = strings.Split(protocol.AsFailure(err).Message, "\n")[1:]
	} else if isOutcome {
		lines = outcome.Notes
	}
	for _, line := range lines {
		if strings.HasPrefix(line, "Sent ") || strings.HasPrefix(line, "Earlier, sent ") {
			c.data.Sent = append(c.data.Sent, line)
		} else if strings.Contains(line, " was not sent") {
			c.unsent = append(c.unsent, line)
		}
	}
}

func (t *Tool) returns(name string) bool {
	return slices.Contains(t.Returns, name) || slices.Equal(t.Returns, anyData)
}

// declaredData keeps what the tool declares. A list is then there even if it is empty.
func (t *Tool) declaredData(data api.Data) (declared api.Data) {
	given, kept := reflect.ValueOf(data), reflect.ValueOf(&declared).Elem()
	for name, field := range fieldsOf(given.Type()) {
		if !t.returns(name) {
			continue
		}
		value := given.FieldByIndex(field.Index)
		if value.Kind() == reflect.Slice && value.IsNil() && field.Type != reflect.TypeFor[json.RawMessage]() {
			value = reflect.MakeSlice(field.Type, 0, 0)
		}
		kept.FieldByIndex(field.Index).Set(value)
	}
	dropMarks(kept)
	return declared
}

// dropMarks leaves [redacted] for each secret, in whichever field it stands.
func dropMarks(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.String:
		value.SetString(page.WithoutMarks(value.String()))
	case value.Type() == reflect.TypeFor[json.RawMessage]() && value.Len() > 0:
		value.SetBytes([]byte(page.WithoutMarks(string(value.Bytes()))))
	case kind == reflect.Pointer && !value.IsNil():
		dropMarks(value.Elem())
	case kind == reflect.Slice:
		for i := range value.Len() {
			dropMarks(value.Index(i))
		}
	case kind == reflect.Struct:
		for i := range value.NumField() {
			dropMarks(value.Field(i))
		}
	}
}

// ResultSchema describes what the tool answers over HTTP, with --json and in a script.
func (t *Tool) ResultSchema() *jsonschema.Schema {
	schema := schemaFor(reflect.TypeFor[api.Result]())
	data := fieldsOf(reflect.TypeFor[api.Data]())
	isUndeclared := func(name string) bool { return data[name].Type != nil && !t.returns(name) }
	maps.DeleteFunc(schema.Properties, func(name string, _ *jsonschema.Schema) bool { return isUndeclared(name) })
	schema.PropertyOrder = slices.DeleteFunc(schema.PropertyOrder, isUndeclared)
	return schema
}

// asJSON takes text that is not JSON, such as a value that was cut or redacted, as a string.
func asJSON(text string) json.RawMessage {
	if text == "" {
		return nil
	}
	if json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	quoted, _ := json.Marshal(text)
	return quoted
}

package action

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
)

var examples = []string{
	`{"kind":"navigate","url":"/a"}`,
	`{"kind":"click","ref":"e1","role":"button","name":""}`,
	`{"kind":"type","ref":"e1","role":"textbox","name":"A","text":""}`,
	`{"kind":"select","ref":"e1","role":"combobox","name":"A","text":"B"}`,
	`{"kind":"check","ref":"e1","role":"checkbox","name":"A","checked":false}`,
	`{"kind":"press","key":"Enter"}`,
	`{"kind":"scroll","direction":"up"}`,
	`{"kind":"wait","text":"Saved"}`,
	`{"kind":"capture","ref":"e1","role":"secret","name":"token","label":"a"}`,
	`{"kind":"ask_user","text":"Which?"}`,
	`{"kind":"finish","success":true,"text":"Done"}`,
}

func reply(action string) string { return `{"observation":7,"action":` + action + `}` }

func TestTheParserAndTheSchemaAgreeOnEveryKind(t *testing.T) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(Schema(), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil || len(examples) != len(kinds) {
		t.Fatalf("%v, with %d examples of %d kinds", err, len(examples), len(kinds))
	}
	for _, example := range examples {
		for text, valid := range map[string]bool{
			reply(example): true,
			reply(strings.Replace(example, "}", `,"script":""}`, 1)): false,
			reply(example[:strings.LastIndex(example, ",")] + "}"):   false,
		} {
			var value any
			if err := json.Unmarshal([]byte(text), &value); err != nil {
				t.Fatal(err)
			}
			_, err := Parse(text)
			if fits := resolved.Validate(value) == nil; fits != valid || (err == nil) != valid {
				t.Errorf("%s: fits the schema: %v; parser: %v", text, fits, err)
			}
		}
	}
}

func TestAFenceAndReasoningAreTakenOff(t *testing.T) {
	got, err := Parse("<think>{hm}</think>\n```json\n" + reply(`{"kind":"press","key":"enter"}`) + "\n```\n")
	if want := (Reply{7, Action{Kind: Press, Key: "Enter"}}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestARefusalGivesItsReason(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "not one JSON object",
		reply(examples[0]) + reply(examples[1]): "not one JSON object",
		examples[0]:                             "its fields are observation, action",
		`{"action":` + examples[0] + `}`:        `needs the field "observation"`,
		`{"observation":"7","action":` + examples[0] + `}`:     "whole number",
		reply(`[` + examples[0] + `]`):                         "must be an object",
		reply(`{"kind":"evaluate"}`):                           "use one of navigate",
		reply(`{"kind":"navigate","URL":"/a"}`):                `no field "URL"`,
		reply(`{"kind":"wait","text":null}`):                   `needs the field "text"`,
		reply(`{"kind":"wait","text":" "}`):                    "must not be empty",
		reply(`{"kind":"press","key":"Control+V"}`):            "must be one of Enter",
		reply(`{"kind":"finish","success":"yes","text":"a"}`):  "wrong type",
		reply(strings.Replace(examples[8], `"a"`, `"a}}"`, 1)): "must start with a letter",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, example := range examples {
		f.Add(reply(example))
	}
	f.Add(`{"observation":1,"action":{"kind":"type","text":"x"},"action":{"kind":"press","key":"Tab"}}`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := Parse(text)
		if err != nil {
			return
		}
		var fields map[string]any
		data, _ := json.Marshal(got.Action)
		if err := json.Unmarshal(data, &fields); err != nil {
			t.Fatal(err)
		}
		if _, err := find(got.Action.Kind); err != nil {
			t.Fatal(err)
		}
		for field, value := range fields {
			if field != "kind" && !Takes(got.Action.Kind, field) && !slices.Contains([]any{"", false}, value) {
				t.Errorf("%s got the field %s", got.Action.Kind, field)
			}
		}
	})
}

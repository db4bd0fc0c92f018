package tools

import (
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

// actOn aims the first of steps at a target, runs them all and reports what changed.
func (c *Call) actOn(target string, steps ...protocol.Step) (result api.Result, err error) {
	if steps[0].Target, err = c.target(target); err != nil {
		return result, err
	}
	return c.act(steps...)
}

func (c *Call) act(steps ...protocol.Step) (api.Result, error) {
	for i, step := range steps {
		if err := c.locateSecrets(&steps[i]); err != nil {
			return api.Result{}, err
		}
		if vaultReference().MatchString(step.Text) || slices.ContainsFunc(step.Values, vaultReference().MatchString) {
			if err := c.caller.Grant.checkGroup("{{vault:LABEL}}", "vault"); err != nil {
				return api.Result{}, err
			}
		}
	}
	return c.changed(send(c, protocol.Act, protocol.ActArgs{Steps: steps}))
}

// Aimed is embedded in the input of a tool that acts on one element.
type Aimed struct {
	Target string `json:"target"`
	Described
	OnTab
}

type clickInput struct {
	Aimed
	DoubleClick bool     `json:"doubleClick,omitempty"`
	Button      string   `json:"button,omitempty" enum:"left,right,middle"`
	Modifiers   []string `json:"modifiers,omitempty" enum:"Alt,Control,ControlOrMeta,Meta,Shift"`
}

var _ = define(Tool{
	Name: "click", Effect: Writes, Returns: aChange, Positional: []string{"target"}, Example: "e12",
	Description: `Click. Here and elsewhere a target is a ref (e12), role "name", text=... or a CSS selector.`,
}, func(c *Call, in clickInput) (api.Result, error) {
	return c.actOn(in.Target, protocol.Step{Do: "click", Double: in.DoubleClick, Button: in.Button, Modifiers: in.Modifiers})
})

var _ = define(Tool{
	Name: "hover", Effect: Browses, Returns: aChange, Positional: []string{"target"}, Example: "e12", Description: "Move the mouse onto an element.",
}, func(c *Call, in Aimed) (api.Result, error) {
	return c.actOn(in.Target, protocol.Step{Do: "hover"})
})

type typeInput struct {
	Target string `json:"target,omitempty"`
	Described
	OnTab
	Text      string `json:"text" secret:"true"`
	Submit    bool   `json:"submit,omitempty" jsonschema:"Then press Enter"`
	Slowly    bool   `json:"slowly,omitempty" jsonschema:"Key by key"`
	Overwrite bool   `json:"overwrite,omitempty" jsonschema:"Even formatted or unseen text"`
}

var _ = define(Tool{
	Name: "type", Effect: Writes, Returns: aChange, Positional: []string{"target", "text"}, Example: `e4 "march invoices" --submit`,
	Description: "Replace a field's text. With no target, send keys to what has the focus.",
}, func(c *Call, in typeInput) (api.Result, error) {
	target, err := c.optionalTarget(in.Target)
	if err != nil {
		return api.Result{}, err
	}
	steps := []protocol.Step{{Do: "type", Target: target, Text: in.Text, Slowly: in.Slowly, Overwrite: in.Overwrite}}
	if target == nil {
		steps[0].Do = "keys"
	}
	if in.Submit {
		steps = append(steps, protocol.Step{Do: "press", Key: "Enter"})
	}
	return c.act(steps...)
})

type editInput struct {
	Aimed
	Old string `json:"old,omitempty" secret:"true" jsonschema:"Must occur once"`
	New string `json:"new" secret:"true"`
	At  string `json:"at,omitempty" enum:"start,end" jsonschema:"In place of old"`
}

var _ = define(Tool{
	Name: "edit", Effect: Writes, Returns: aChange, Positional: []string{"target", "old", "new"}, Example: `e4 "30 days" "45 days"`,
	Description: "Change one place in a field or editor, and keep the rest and its formatting.",
}, func(c *Call, in editInput) (api.Result, error) {
	if (in.Old == "") == (in.At == "") {
		return api.Result{}, badArguments(`pass either old, which is the text to replace, or at with "start" or "end".`)
	}
	return c.actOn(in.Target, protocol.Step{Do: "edit", Old: in.Old, Text: in.New, Edge: in.At})
})

type formField struct {
	Target string `json:"target"`
	Value  string `json:"value" secret:"true" jsonschema:"Text, an option, or true or false"`
	// The page knows better what a field is called and what it is.
	Name string `json:"name,omitempty" secret:"true"`
	Type string `json:"type,omitempty"`
	Described
}

type fillFormInput struct {
	Fields []formField `json:"fields"`
	Submit string      `json:"submit,omitempty" jsonschema:"Target to click afterwards"`
	OnTab
}

const mostFields = 200

var _ = define(Tool{
	Name: "fill_form", Effect: Writes, Returns: aChange, Positional: []string{"fields"},
	Example:     `'[{"target":"e4","value":"Ada"},{"target":"e5","value":"true"}]' --submit e9`,
	Description: "Fill several fields of any kind, and submit, in one call.",
}, func(c *Call, in fillFormInput) (api.Result, error) {
	if len(in.Fields) > mostFields || len(in.Fields) == 0 && in.Submit == "" {
		return api.Result{}, badArguments("pass from 1 to %d fields.", mostFields)
	}
	var steps []protocol.Step
	for _, field := range in.Fields {
		target, err := c.target(field.Target)
		if err != nil {
			return api.Result{}, err
		}
		steps = append(steps, protocol.Step{Do: "fill", Target: target, Text: field.Value})
	}
	submit, err := c.optionalTarget(in.Submit)
	if err != nil {
		return api.Result{}, err
	}
	if submit != nil {
		steps = append(steps, protocol.Step{Do: "click", Target: submit})
	}
	return c.act(steps...)
})

type selectInput struct {
	Aimed
	Values []string `json:"values" secret:"true"`
}

var _ = define(Tool{
	Name: "select_option", Effect: Writes, Returns: aChange, Positional: []string{"target", "values"}, Example: "e7 Germany",
	Description: "Choose in a dropdown, native or not, by label or value. A custom multi-select keeps its other choices.",
}, func(c *Call, in selectInput) (api.Result, error) {
	return c.actOn(in.Target, protocol.Step{Do: "select", Values: in.Values})
})

type pressKeyInput struct {
	Key string `json:"key" secret:"true"`
	OnTab
}

var _ = define(Tool{
	Name: "press_key", Effect: Writes, Returns: aChange, Positional: []string{"key"}, Example: "Escape",
	Description: "Press a key, such as Enter, a or Control+A.",
}, func(c *Call, in pressKeyInput) (api.Result, error) {
	return c.act(protocol.Step{Do: "press", Key: in.Key})
})

type scrollInput struct {
	Direction string `json:"direction,omitempty" enum:"up,down,left,right,top,bottom"`
	Pixels    int    `json:"pixels,omitempty"`
	Target    string `json:"target,omitempty"`
	OnTab
}

var _ = define(Tool{
	Name: "scroll", Effect: Browses, Returns: aChange, Positional: []string{"direction"}, Example: "down",
	Description: "Scroll the page or a target's list. A target alone comes into view. Other tools scroll by themselves.",
}, func(c *Call, in scrollInput) (api.Result, error) {
	target, err := c.optionalTarget(in.Target)
	if err != nil {
		return api.Result{}, err
	}
	if in.Direction == "" && (target == nil || in.Pixels != 0) {
		in.Direction = "down"
	}
	step := protocol.Step{Do: "scroll", Target: target, Direction: in.Direction, Pixels: in.Pixels}
	outcome, err := send(c, protocol.Act, protocol.ActArgs{Steps: []protocol.Step{step}})
	if err != nil {
		return api.Result{}, err
	}
	var r report
	if p := outcome.Page; p != nil && !r.addChanges(c, p) {
		r.add("%s", page.Untrusted(page.Fit(page.InView(page.Lines(p)), changeTokens, nil, c.namer(p.Tab)).Text))
	}
	r.addState(c, outcome)
	return r.result(), nil
})

type evaluateInput struct {
	Function string `json:"function" secret:"true" jsonschema:"() => ..., or (element) => ... with a target"`
	Target   string `json:"target,omitempty"`
	Described
	Saved
	OnTab
}

var _ = define(Tool{
	Name: "evaluate", Effect: Writes, Returns: slices.Concat(aChange, []string{"value"}), Positional: []string{"function"}, Example: `'() => document.title'`,
	Description: "Run JavaScript in the page, if the user has switched that on.",
}, func(c *Call, in evaluateInput) (api.Result, error) {
	if strings.TrimSpace(in.Function) == "" {
		return api.Result{}, badArguments("the function is empty.")
	}
	target, err := c.optionalTarget(in.Target)
	if err != nil {
		return api.Result{}, err
	}
	outcome, err := send(c, protocol.Evaluate, protocol.EvaluateArgs{Function: in.Function, Target: target})
	if err != nil {
		return api.Result{}, err
	}
	var r report
	c.give(func(d *api.Data) { d.Value = asJSON(outcome.Value) })
	result := api.Result{}
	if in.Filename != "" {
		result = in.deliver(outcome.Value)
	} else if outcome.Value != "" {
		r.addText(c, outcome.Value, snapshotTokens)
	}
	if outcome.Page != nil {
		r.addChanges(c, outcome.Page)
	}
	r.addState(c, outcome)
	result.Text = r.String()
	return result, nil
})

type dialogInput struct {
	Accept     bool   `json:"accept"`
	PromptText string `json:"promptText,omitempty" secret:"true"`
	OnTab
}

var _ = define(Tool{
	Name: "handle_dialog", Effect: Writes, Returns: aChange, Positional: []string{"accept"}, Example: "true",
	Description: "Answer the open alert, confirm or prompt.",
}, func(c *Call, in dialogInput) (api.Result, error) {
	return c.changed(send(c, protocol.HandleDialog, protocol.HandleDialogArgs{Accept: in.Accept, Text: in.PromptText}))
})

package recipe

import (
	"errors"
	"fmt"
	"strings"

	"drawbridge/internal/planner/action"
)

// Step is an action that names its control by what a person sees of it.
type Step struct {
	Do   string `yaml:"do" json:"do"`
	Role string `yaml:"role,omitempty" json:"role,omitempty"`
	Name string `yaml:"name,omitempty" json:"name,omitempty"`
	// Line is words on the control's line that tell it from others of its role and name. LineDigest stands for
	// them where the words themselves could not be kept.
	Line       string `yaml:"line,omitempty" json:"line,omitempty"`
	LineDigest string `yaml:"lineDigest,omitempty" json:"lineDigest,omitempty"`
	URL        string `yaml:"url,omitempty" json:"url,omitempty"`
	Text       string `yaml:"text,omitempty" json:"text,omitempty"`
	Key        string `yaml:"key,omitempty" json:"key,omitempty"`
	Direction  string `yaml:"direction,omitempty" json:"direction,omitempty"`
	Label      string `yaml:"label,omitempty" json:"label,omitempty"`
	// Checked is text so that it can be an input. It is true when left out.
	Checked string `yaml:"checked,omitempty" json:"checked,omitempty"`
	// IfNeeded skips the step when the next step's control is already there, as for a section that may be open.
	IfNeeded bool `yaml:"ifNeeded,omitempty" json:"ifNeeded,omitempty"`
}

// StepOf is the step that does an action again.
func StepOf(a action.Action) Step {
	step := Step{
		Do: a.Kind, Role: a.Role, Name: a.Name,
		URL: a.URL, Text: a.Text, Key: a.Key, Direction: a.Direction, Label: a.Label,
	}
	if a.Kind == action.Check && !a.Checked {
		step.Checked = "false"
	}
	return step
}

// HasControl reports whether the step acts on a control.
func (s Step) HasControl() bool { return action.Takes(s.Do, "ref") }

// Action is the step as an action, still without a ref.
func (s Step) Action() (action.Action, error) {
	if s.Do == action.Finish {
		return action.Action{}, errors.New("a recipe finishes by itself after its last step; leave this one out")
	}
	a, err := action.Checked(action.Action{
		Kind: s.Do, Role: s.Role, Name: s.Name,
		URL: s.URL, Text: s.Text, Key: s.Key, Direction: s.Direction, Label: s.Label,
	})
	if err != nil {
		return a, err
	}
	for _, field := range []struct{ key, needs, value string }{
		{"role", "ref", s.Role}, {"name", "ref", s.Name}, {"line", "ref", s.Line}, {"lineDigest", "ref", s.LineDigest},
		{"url", "url", s.URL}, {"text", "text", s.Text}, {"key", "key", s.Key},
		{"direction", "direction", s.Direction}, {"label", "label", s.Label}, {"checked", "checked", s.Checked},
	} {
		if field.value != "" && !action.Takes(s.Do, field.needs) {
			return a, fmt.Errorf("%s takes no %s", s.Do, field.key)
		}
	}
	switch strings.ToLower(s.Checked) {
	case "", "true", "yes", "on":
		a.Checked = s.Do == action.Check
	case "false", "no", "off":
	default:
		return a, fmt.Errorf("checked must be true or false, not %.40q", s.Checked)
	}
	return a, nil
}

// tidy leaves Text alone: spaces that were quoted there are meant to be typed.
func (s *Step) tidy() {
	trim(&s.Do, &s.Role, &s.Name, &s.Line, &s.LineDigest, &s.URL, &s.Key, &s.Direction, &s.Label, &s.Checked)
	s.Do = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(s.Do))
	s.Role = strings.ToLower(s.Role)
}

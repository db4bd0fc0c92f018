// Package action defines the closed set of things that a run can do. One table gives the schema that a model is
// held to, the list in its prompt and the validation. The set must never gain a way to run script.
package action

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"drawbridge/internal/pattern"
)

// Version changes with any change to the kinds or their fields.
const Version = 1

// The kinds of action.
const (
	Navigate = "navigate"
	Click    = "click"
	Type     = "type"
	Select   = "select"
	Check    = "check"
	Press    = "press"
	Scroll   = "scroll"
	Wait     = "wait"
	Capture  = "capture"
	AskUser  = "ask_user"
	Finish   = "finish"
)

// Action is one member of the set. Only the fields of its kind are filled in.
type Action struct {
	Kind string `json:"kind"`
	// Role and Name are the fingerprint of Ref in the observation that the action was planned on.
	Ref  string `json:"ref"`
	Role string `json:"role"`
	Name string `json:"name"`
	URL  string `json:"url"`
	// Text is the text to type, the option, the text to wait for, the reason or the summary.
	Text      string `json:"text"`
	Key       string `json:"key"`
	Direction string `json:"direction"`
	Label     string `json:"label"`
	Checked   bool   `json:"checked"`
	// Success says whether a run that finishes has reached its goal.
	Success bool `json:"success"`
}

type kind struct {
	name string
	// fields are all required, and in the order in which a model writes them.
	fields []string
	writes bool
	hint   string
}

var kinds = []kind{
	{Navigate, []string{"url"}, false, ""},
	{Click, []string{"ref", "role", "name"}, true, ""},
	{Type, []string{"ref", "role", "name", "text"}, true, "replaces the value"},
	{Select, []string{"ref", "role", "name", "text"}, true, "text is the option"},
	{Check, []string{"ref", "role", "name", "checked"}, true, "a checkbox or radio"},
	{Press, []string{"key"}, true, ""},
	{Scroll, []string{"direction"}, false, ""},
	{Wait, []string{"text"}, false, "until text appears"},
	{Capture, []string{"ref", "role", "name", "label"}, true, "stores a redacted secret in the vault"},
	{AskUser, []string{"text"}, false, "for what only the user can do"},
	{Finish, []string{"success", "text"}, false, "text is a summary"},
}

// There are no shortcuts among the keys: one of them would paste the user's clipboard.
var (
	keys       = []string{"Enter", "Tab", "Escape", "Space", "Backspace", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"}
	directions = []string{"down", "up"}
)

const longestText = 4000

func find(name string) (kind, error) {
	var names []string
	for _, k := range kinds {
		if k.name == name {
			return k, nil
		}
		names = append(names, k.name)
	}
	return kind{}, fmt.Errorf("there is no action %.40q; use one of %s", name, strings.Join(names, ", "))
}

// Takes reports whether actions of a kind have a field.
func Takes(kind, field string) bool {
	k, _ := find(kind)
	return slices.Contains(k.fields, field)
}

// Writes reports whether doing an action of a kind twice could differ from doing it once.
func Writes(kind string) bool {
	k, _ := find(kind)
	return k.writes
}

// Checked returns the action with its key and direction spelled as the set does, or what is wrong with it. It leaves
// the ref and the address to whoever knows the page and the origins.
func Checked(a Action) (Action, error) {
	k, err := find(a.Kind)
	if err != nil {
		return a, err
	}
	for _, field := range k.fields {
		switch field {
		case "role":
			err = checkText(a.Role, true)
		case "url":
			err = checkText(a.URL, true)
		case "text":
			err = checkText(a.Text, a.Kind != Type)
		case "key":
			a.Key, err = oneOf(a.Key, keys)
		case "direction":
			a.Direction, err = oneOf(a.Direction, directions)
		case "label":
			err = CheckLabel(a.Label)
		}
		if err != nil {
			return a, fmt.Errorf("the %s of %s %w", field, a.Kind, err)
		}
	}
	return a, nil
}

// label is the vault's rule. Checking it early keeps a replay from making a secret that it then cannot capture.
var label = pattern.Lazy(`^[\pL\pN][\pL\pN ._@/-]{0,79}$`)

// CheckLabel says why the vault would refuse a label, if it would.
func CheckLabel(text string) error {
	if !label().MatchString(text) {
		return errors.New("must start with a letter or digit, and have at most 80 letters, digits, spaces and ._@/-")
	}
	return nil
}

func checkText(text string, required bool) error {
	if required && strings.TrimSpace(text) == "" {
		return errors.New("must not be empty")
	}
	if len(text) > longestText {
		return fmt.Errorf("must be at most %d bytes", longestText)
	}
	return nil
}

func oneOf(value string, choices []string) (string, error) {
	for _, choice := range choices {
		if strings.EqualFold(value, choice) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("must be one of %s", strings.Join(choices, ", "))
}

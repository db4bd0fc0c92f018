package user

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The modifiers' bits in CDP.
const (
	altBit = 1 << iota
	controlBit
	metaBit
	shiftBit
)

type key struct {
	name        string // as in KeyboardEvent.key
	text        string
	keyCode     int
	webDriver   string
	modifierBit int
}

var namedKeys = []key{
	{name: "Backspace", keyCode: 8, webDriver: "\ue003"},
	{name: "Tab", keyCode: 9, webDriver: "\ue004"},
	{name: "Enter", keyCode: 13, webDriver: "\ue006", text: "\r"},
	{name: "Shift", keyCode: 16, webDriver: "\ue008", modifierBit: shiftBit},
	{name: "Control", keyCode: 17, webDriver: "\ue009", modifierBit: controlBit},
	{name: "Alt", keyCode: 18, webDriver: "\ue00a", modifierBit: altBit},
	{name: "Escape", keyCode: 27, webDriver: "\ue00c"},
	{name: "PageUp", keyCode: 33, webDriver: "\ue00e"},
	{name: "PageDown", keyCode: 34, webDriver: "\ue00f"},
	{name: "End", keyCode: 35, webDriver: "\ue010"},
	{name: "Home", keyCode: 36, webDriver: "\ue011"},
	{name: "ArrowLeft", keyCode: 37, webDriver: "\ue012"},
	{name: "ArrowUp", keyCode: 38, webDriver: "\ue013"},
	{name: "ArrowRight", keyCode: 39, webDriver: "\ue014"},
	{name: "ArrowDown", keyCode: 40, webDriver: "\ue015"},
	{name: "Delete", keyCode: 46, webDriver: "\ue017"},
	{name: "Meta", keyCode: 91, webDriver: "\ue03d", modifierBit: metaBit},
}

var keyAliases = map[string]string{"Space": " ", "\n": "Enter"}

// parseChord reads a key's name or character, after any modifiers: "Enter", "+", "Shift+Tab".
func parseChord(chord string) (modifiers []key, k key, err error) {
	for {
		name, rest, _ := strings.Cut(chord, "+")
		modifier, err := keyNamed(name)
		if err != nil || modifier.modifierBit == 0 || rest == "" {
			break
		}
		modifiers = append(modifiers, modifier)
		chord = rest
	}
	k, err = keyNamed(chord)
	return modifiers, k, err
}

func keyNamed(name string) (key, error) {
	if alias, ok := keyAliases[name]; ok {
		name = alias
	}
	for _, k := range namedKeys {
		if k.name == name {
			return k, nil
		}
	}
	if utf8.RuneCountInString(name) != 1 {
		return key{}, fmt.Errorf("unknown key %q; use one character or a name such as Enter", name)
	}
	k := key{name: name, text: name, webDriver: name}
	// Only these characters have their own code. That of "." would be Delete.
	if r := unicode.ToUpper([]rune(name)[0]); r == ' ' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' {
		k.keyCode = int(r)
	}
	return k, nil
}

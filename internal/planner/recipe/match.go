package recipe

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
)

// Control is something on a page that has a ref.
type Control struct {
	// Line is the plain text of the control's line, such as a table row.
	Ref, Role, Name, Line string
}

// Is compares the control's fingerprint, regardless of case and spacing.
func (c Control) Is(role, name string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return strings.EqualFold(c.Role, role) && strings.EqualFold(squeeze(c.Name), squeeze(name))
}

// Find returns the controls that fit the step. It can be replayed only if there is exactly one.
func (s Step) Find(controls []Control) []Control {
	var found []Control
	for _, c := range controls {
		if c.Is(s.Role, s.Name) && s.fitsLine(c.Line) {
			found = append(found, c)
		}
	}
	return found
}

func (s Step) fitsLine(line string) bool {
	if s.Line != "" && !hasPhrase(line, s.Line) {
		return false
	}
	return s.LineDigest == "" || slices.ContainsFunc(hints(line), func(hint string) bool {
		return Digest(hint) == s.LineDigest
	})
}

// LineHint is the least of a control's line that tells it from its namesakes, and empty if it has none.
func LineHint(target Control, controls []Control) string {
	namesakes := slices.DeleteFunc(Step{Role: target.Role, Name: target.Name}.Find(controls), func(c Control) bool {
		return c.Ref == target.Ref
	})
	if len(namesakes) == 0 {
		return ""
	}
	candidates := hints(target.Line)
	for _, hint := range candidates {
		if !slices.ContainsFunc(namesakes, func(c Control) bool { return hasPhrase(c.Line, hint) }) {
			return hint
		}
	}
	return candidates[len(candidates)-1]
}

// Digest stands for a line's hint without spelling it out.
func Digest(hint string) string {
	sum := sha256.Sum256([]byte(strings.Join(words(hint), " ")))
	return hex.EncodeToString(sum[:8])
}

// hints are each word of a line, and then all of them.
func hints(line string) []string {
	all := words(line)
	return append(all, strings.Join(all, " "))
}

func hasPhrase(line, phrase string) bool {
	padded := func(text string) string { return " " + strings.Join(words(text), " ") + " " }
	return strings.Contains(padded(line), padded(phrase))
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r)
	})
}

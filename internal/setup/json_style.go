package setup

import (
	"cmp"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonStyle is how a file lays out its lines. unit is one level of indentation.
type jsonStyle struct{ eol, unit string }

func styleOf(text string, root *hujson.Value) jsonStyle {
	var unit string
	if root != nil && len(members(root)) > 0 {
		unit = strings.TrimPrefix(indentAt(text, members(root)[0].Name.StartOffset), indentAt(text, root.StartOffset))
	}
	return jsonStyle{lineEnding(text), cmp.Or(unit, "  ")}
}

// indentAt is the indentation of the line that holds an offset.
func indentAt(text string, offset int) string {
	line := text[lineStart(text, offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// block writes objects with a member a line. The outermost made levels get the madeMark.
func (s jsonStyle) block(value any, indent string, made int) string {
	fields, ok := value.(object)
	if !ok {
		return compactJSON(value)
	}
	var lines []string
	for _, m := range fields {
		lines = append(lines, s.eol+indent+s.unit+jsonKey(m.key)+s.block(m.value, indent+s.unit, made-1))
	}
	body := strings.Join(lines, ",")
	if made > 0 {
		body += madeMark
	}
	return "{" + body + s.eol + indent + "}"
}

// oneLine is block for an object that is written on one line.
func (s jsonStyle) oneLine(value any, made int) string {
	if made == 0 {
		return compactJSON(value)
	}
	only := value.(object)[0]
	return "{" + jsonKey(only.key) + s.oneLine(only.value, made-1) + madeMark + "}"
}

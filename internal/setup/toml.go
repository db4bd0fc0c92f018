package setup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// tomlSyntax splices text, because no Go library writes TOML back with its comments.
type tomlSyntax struct{}

func (tomlSyntax) blank() string { return "" }
func (tomlSyntax) show(value any) string {
	return inline(value, func(key string) string { return tomlKey(key) + " = " })
}

// tomlKey writes a dotted key.
func tomlKey(path ...string) string {
	const bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	keys := slices.Clone(path)
	for i, key := range keys {
		if key == "" || strings.Trim(key, bare) != "" {
			keys[i] = quote(key)
		}
	}
	return strings.Join(keys, ".")
}

func (tomlSyntax) parse(text string) (table, error) {
	root := table{}
	err := toml.Unmarshal([]byte(text), &root)
	if cause, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := cause.Position()
		err = fmt.Errorf("line %d, column %d: %s", line, column, strings.TrimPrefix(cause.Error(), "toml: "))
	}
	return root, err
}

// withWholeLines lets change assume that the last line is ended, and keeps it unended if it was.
func withWholeLines(text string, change func(text, eol string) string) string {
	eol := lineEnding(text)
	if text == "" || strings.HasSuffix(text, "\n") {
		return change(text, eol)
	}
	return strings.TrimSuffix(change(text+eol, eol), eol)
}

func (t tomlSyntax) set(text string, path []string, value any) (string, error) {
	return withWholeLines(text, func(text, eol string) string {
		assignment := func(scope []string) string { return tomlKey(path[len(scope):]...) + " = " + t.show(value) }
		near, found := nearest(statements(text), path)
		fields, isTable := value.(object)
		switch {
		case found && slices.Equal(near.path, path):
			return text[:near.value] + t.show(value) + text[near.end:]
		case found && near.holdsInlineTable(text) && isPrefix(near.path, path):
			added := " " + assignment(near.path)
			if !strings.HasPrefix(strings.TrimLeft(text[near.value+1:], whitespace), "}") {
				added += ","
			}
			return text[:near.value+1] + added + text[near.value+1:]
		case found && !isTable:
			end := lineEnd(text, near.end)
			return text[:end] + indentAt(text, near.start) + assignment(near.scope) + eol + text[end:]
		}
		if text != "" {
			text += eol
		}
		text += "[" + tomlKey(path...) + "]" + eol
		for _, m := range fields {
			text += tomlKey(m.key) + " = " + t.show(m.value) + eol
		}
		return text
	}), nil
}

// nearest finds the statement at path, or else the inline table that must hold it, or else the last statement
// next to which it can be written and that has most keys in common with it.
func nearest(all []statement, path []string) (best statement, found bool) {
	most := 0
	for _, s := range all {
		if slices.Equal(s.path, path) {
			return s, true
		}
		if !isPrefix(s.scope, path) || s.inline && !isPrefix(s.path, path) {
			continue
		}
		shared := 0
		for shared < min(len(s.path), len(path)) && s.path[shared] == path[shared] {
			shared++
		}
		if shared > 0 && shared >= most {
			best, most, found = s, shared, true
		}
	}
	return best, found
}

func (tomlSyntax) remove(text string, path []string) (string, error) {
	return withWholeLines(text, func(text, _ string) string {
		for {
			all := statements(text)
			i := slices.IndexFunc(all, func(s statement) bool { return isPrefix(path, s.path) })
			if i < 0 {
				return text
			}
			// A table goes from its end, or its keys would fall to the table before it.
			for all[i].header && i+1 < len(all) && !all[i+1].header {
				i++
			}
			text = all[i].cutFrom(text)
		}
	}), nil
}

// cutFrom removes a statement with its lines and the blank line above a header, or with its comma.
func (s statement) cutFrom(text string) string {
	if s.inline {
		before := strings.TrimSuffix(text[:s.start], " ")
		if after, found := strings.CutPrefix(strings.TrimLeft(text[s.end:], " \t"), ","); found {
			return before + after
		}
		return strings.TrimSuffix(before, ",") + text[s.end:]
	}
	start := lineStart(text, s.start)
	if s.header && start > 0 {
		if above := lineStart(text, start-1); strings.Trim(text[above:start], whitespace) == "" {
			start = above
		}
	}
	return text[:start] + text[lineEnd(text, s.end):]
}

// lineEnd is the offset after the line that holds an offset.
func lineEnd(text string, offset int) int { return offset + strings.IndexByte(text[offset:], '\n') + 1 }

func isPrefix(prefix, path []string) bool {
	return len(prefix) <= len(path) && slices.Equal(prefix, path[:len(prefix)])
}

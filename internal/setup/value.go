package setup

import (
	"encoding/json"
	"strings"
)

// table is a part of a configuration as it was read.
type table = map[string]any

// object is a part of a configuration to be written, in order. Its values are strings, lists of them and objects.
type object []member

type member struct {
	key   string
	value any
}

// edit sets the value at a path of keys, or removes it if the value is nil.
type edit struct {
	path  []string
	value any
}

func lookup(root table, path []string) (any, bool) {
	var value any = root
	for _, key := range path {
		parent, _ := value.(table)
		var found bool
		if value, found = parent[key]; !found {
			return nil, false
		}
	}
	return value, true
}

// nest wraps value in an object for each key.
func nest(path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	return object{{path[0], nest(path[1:], value)}}
}

// plain is value as it will be read back.
func plain(value any) any {
	switch value := value.(type) {
	case object:
		result := table{}
		for _, m := range value {
			result[m.key] = plain(m.value)
		}
		return result
	case []string:
		result := []any{}
		for _, item := range value {
			result = append(result, item)
		}
		return result
	}
	return value
}

// inline writes value on one line. JSON and TOML differ only in how an object writes its keys.
func inline(value any, key func(string) string) string {
	var parts []string
	switch value := value.(type) {
	case object:
		for _, m := range value {
			parts = append(parts, key(m.key)+inline(m.value, key))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case []string:
		for _, item := range value {
			parts = append(parts, quote(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return quote(value.(string))
}

// quote makes a string literal that is valid in JSON and in TOML, which also forbids a bare DEL.
func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\x7f", `\u007f`)
}

// lineEnding is the one that text uses first.
func lineEnding(text string) string {
	if line, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}

// lineStart is the offset of the line that holds an offset.
func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

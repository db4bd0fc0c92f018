package setup

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// statement is a table's header or an assignment, and where it is in the text.
type statement struct {
	// path is the full key. scope is the table in which the statement stands, or that a header opens.
	path, scope []string
	header      bool
	// inline is set inside an inline table.
	inline bool
	// The offsets of the key, the value, and the end of both. A header has no value.
	start, value, end int
}

func (s statement) holdsInlineTable(text string) bool { return !s.header && text[s.value] == '{' }

// statements lists those of a valid document in order, each inline table before its contents.
func statements(text string) []statement {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var all []statement
	var scope []string
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			all = appendAssignment(all, text, node, scope, false)
			continue
		}
		header := keyOf(node, nil)
		scope = header.path
		header.scope, header.header = scope, true
		all = append(all, header)
	}
	return all
}

func appendAssignment(all []statement, text string, node *unstable.Node, scope []string, inline bool) []statement {
	s := keyOf(node, scope)
	s.inline = inline
	s.value = len(text) - len(strings.TrimLeft(text[s.end:], " \t="))
	s.end = int(node.Raw.Offset + node.Raw.Length)
	all = append(all, s)
	if value := node.Value(); value.Kind == unstable.InlineTable {
		for children := value.Children(); children.Next(); {
			all = appendAssignment(all, text, children.Node(), s.path, true)
		}
	}
	return all
}

// keyOf returns a statement that spans the node's key.
func keyOf(node *unstable.Node, scope []string) statement {
	s := statement{path: slices.Clone(scope), scope: scope}
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		if len(s.path) == len(scope) {
			s.start = int(key.Raw.Offset)
		}
		s.end = int(key.Raw.Offset + key.Raw.Length)
		s.path = append(s.path, string(key.Data))
	}
	return s
}

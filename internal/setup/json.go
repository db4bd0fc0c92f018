package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonSyntax is JSON with comments and trailing commas. It splices text, so that removing a member undoes adding
// it byte for byte.
type jsonSyntax struct{}

// madeMark ends the last line inside each enclosing object that we had to make, so that removal can tell it from
// an empty one that was the user's. Not every client allows comments, hence a space. If it gets lost, all that
// stays behind is an empty object.
const madeMark = " "

const whitespace = " \t\r\n"

func (jsonSyntax) blank() string         { return "{}\n" }
func (jsonSyntax) show(value any) string { return compactJSON(value) }

func jsonKey(key string) string    { return quote(key) + ": " }
func compactJSON(value any) string { return inline(value, jsonKey) }

// parseTree returns nil for text that holds only whitespace and comments.
func parseTree(text string) (*hujson.Value, error) {
	// hujson wants a newline after the last comment.
	tree, err := hujson.Parse([]byte(text + "\n"))
	if err == nil {
		return &tree, nil
	}
	if _, blankErr := hujson.Parse([]byte(text + "\n{}")); blankErr == nil {
		return nil, nil
	}
	return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
}

func (jsonSyntax) parse(text string) (table, error) {
	tree, err := parseTree(text)
	if tree == nil {
		return table{}, err
	}
	if tree.Value.Kind() != '{' {
		return nil, errors.New("it does not hold an object")
	}
	tree.Standardize()
	decoder := json.NewDecoder(bytes.NewReader(tree.Pack()))
	decoder.UseNumber()
	var root table
	err = decoder.Decode(&root)
	return root, err
}

// descend returns the root and the values along path, as far as they exist.
func descend(root *hujson.Value, path []string) ([]*hujson.Value, error) {
	trail := []*hujson.Value{root}
	for depth, key := range path {
		parent, ok := trail[depth].Value.(*hujson.Object)
		if !ok {
			return nil, fmt.Errorf("%s is not an object", strings.Join(path[:depth], "."))
		}
		named := func(m hujson.ObjectMember) bool { return m.Name.Value.(hujson.Literal).String() == key }
		i := slices.IndexFunc(parent.Members, named)
		if i < 0 {
			break
		}
		if slices.ContainsFunc(parent.Members[i+1:], named) {
			return nil, fmt.Errorf("%s occurs twice", strings.Join(path[:depth+1], "."))
		}
		trail = append(trail, &parent.Members[i].Value)
	}
	return trail, nil
}

func members(v *hujson.Value) []hujson.ObjectMember { return v.Value.(*hujson.Object).Members }

// commaAfter is the offset of the comma after an object's member, or -1.
func commaAfter(text string, m hujson.ObjectMember) int {
	if offset := m.Value.EndOffset + len(m.Value.AfterExtra); text[offset] == ',' {
		return offset
	}
	return -1
}

func (jsonSyntax) set(text string, path []string, value any) (string, error) {
	root, err := parseTree(text)
	if err != nil {
		return "", err
	}
	style := styleOf(text, root)
	if root == nil {
		return style.block(nest(path, value), "", len(path)) + style.eol + text, nil
	}
	trail, err := descend(root, path)
	if err != nil {
		return "", err
	}
	last, missing := trail[len(trail)-1], path[len(trail)-1:]
	if len(missing) == 0 {
		return text[:last.StartOffset] + compactJSON(value) + text[last.EndOffset:], nil
	}
	return style.addMember(text, last, missing, value), nil
}

// addMember puts value, nested under the keys of path, at the end of parent.
func (s jsonStyle) addMember(text string, parent *hujson.Value, path []string, value any) string {
	closing := parent.EndOffset - 1
	outer := indentAt(text, parent.StartOffset)
	onNewLine := func(indent string) string {
		return s.eol + indent + jsonKey(path[0]) + s.block(nest(path[1:], value), indent, len(path)-1)
	}
	siblings := members(parent)
	if len(siblings) == 0 {
		return text[:closing] + onNewLine(outer+s.unit) + s.eol + outer + text[closing:]
	}

	last := siblings[len(siblings)-1]
	var added string
	switch {
	case !strings.Contains(text[parent.StartOffset:closing], "\n"):
		added = " " + jsonKey(path[0]) + s.oneLine(nest(path[1:], value), len(path)-1)
	case lineStart(text, last.Name.StartOffset) > parent.StartOffset:
		added = onNewLine(indentAt(text, last.Name.StartOffset))
	default:
		added = onNewLine(outer + s.unit)
	}
	// Comments after the last member stay with it.
	end := len(strings.TrimRight(text[:closing], whitespace))
	if commaAfter(text, last) >= 0 {
		return text[:end] + added + "," + text[end:]
	}
	return text[:last.Value.EndOffset] + "," + text[last.Value.EndOffset:end] + added + text[end:]
}

func (s jsonSyntax) remove(text string, path []string) (string, error) {
	root, err := parseTree(text)
	if err != nil {
		return "", err
	}
	trail, err := descend(root, path)
	if err != nil {
		return "", err
	}
	for len(trail) > 2 && madeByUs(text, trail[len(trail)-2]) {
		trail = trail[:len(trail)-1]
	}
	// Some clients reject an empty file, so the root goes only if it ends exactly as we end one.
	eol := lineEnding(text)
	if len(trail) == 2 && madeByUs(text, root) && strings.HasSuffix(text[:root.EndOffset], "}"+madeMark+eol+"}") {
		return text[:root.StartOffset] + strings.TrimPrefix(text[root.EndOffset:], eol), nil
	}
	parent, child := trail[len(trail)-2], trail[len(trail)-1]
	if tidy := dropMember(text, parent, child, true); doesOnly(s, edit{path: path}, text, tidy) {
		return tidy, nil
	}
	// The line break before the member ended a comment.
	return dropMember(text, parent, child, false), nil
}

// madeByUs reports whether an object has one member, our mark, and no comment.
func madeByUs(text string, v *hujson.Value) bool {
	all := members(v)
	if len(all) != 1 || strings.Trim(string(all[0].Name.BeforeExtra), whitespace) != "" {
		return false
	}
	tail := text[all[0].Value.EndOffset : v.EndOffset-1]
	return strings.HasPrefix(tail, madeMark) && strings.Trim(tail, whitespace) == ""
}

// dropMember removes child and one comma, and if tidy is set, the whitespace that addMember would have added.
func dropMember(text string, parent, child *hujson.Value, tidy bool) string {
	all := members(parent)
	i := slices.IndexFunc(all, func(m hujson.ObjectMember) bool { return m.Value.StartOffset == child.StartOffset })
	before, after := text[:all[i].Name.StartOffset], text[child.EndOffset:]
	if comma := commaAfter(text, all[i]); comma >= 0 {
		after = text[child.EndOffset:comma] + text[comma+1:]
	} else if i > 0 {
		comma = commaAfter(text, all[i-1])
		before = before[:comma] + before[comma+1:]
	}
	switch {
	case !tidy:
		return before + after
	case len(all) > 1:
		return strings.TrimRight(before, whitespace) + after
	}
	return strings.TrimSuffix(strings.TrimRight(before, " \t"), lineEnding(text)) + strings.TrimLeft(after, whitespace)
}

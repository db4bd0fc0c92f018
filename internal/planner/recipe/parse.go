package recipe

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"drawbridge/internal/pattern"
)

// Parse reads a recipe and checks all that does not depend on who runs it.
func Parse(data []byte) (Recipe, error) {
	root, err := readDocument(data)
	if err != nil {
		return Recipe{}, err
	}
	// The version comes first, because a newer one may have keys that this one does not.
	if err := checkVersion(root); err != nil {
		return Recipe{}, err
	}
	if err := conform(root, reflect.TypeFor[Recipe]()); err != nil {
		return Recipe{}, err
	}
	var r Recipe
	if err := root.Decode(&r); err != nil {
		return Recipe{}, err
	}
	if err := r.tidy(); err != nil {
		return Recipe{}, err
	}
	if err := r.checkOutline(); err != nil {
		return Recipe{}, err
	}
	return r, r.tryInputs()
}

// Format writes a recipe as Parse reads it.
func Format(r Recipe) ([]byte, error) {
	var data bytes.Buffer
	encoder := yaml.NewEncoder(&data)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(r), encoder.Close())
	return data.Bytes(), err
}

func readDocument(data []byte) (*yaml.Node, error) {
	if len(data) > largestFile {
		return nil, fmt.Errorf("it is larger than %d KiB", largestFile>>10)
	}
	var roots []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(codeFence().ReplaceAll(data, nil))); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%w; %s", err, syntaxHint(data))
		}
		if root := document.Content[0]; !isNull(root) {
			roots = append(roots, root)
		}
	}
	if len(roots) != 1 || roots[0].Kind != yaml.MappingNode {
		return nil, errors.New("it must be one YAML document with the keys version, goal and start")
	}
	return roots[0], nil
}

// codeFence comes along when a recipe is copied from a chat or a README.
var codeFence = pattern.Lazy("(?m)^```\\w*")

// syntaxHint names the causes that nobody can see in an editor.
func syntaxHint(data []byte) string {
	switch {
	case bytes.Contains(data, []byte("\u00a0")):
		return "it holds no-break spaces, as text from a web page may, so replace them with plain ones"
	case bytes.Contains(data, []byte("\n\t")):
		return "indent with spaces, not tabs"
	}
	return "a recipe is YAML in UTF-8"
}

func checkVersion(root *yaml.Node) error {
	for pair := range slices.Chunk(root.Content, 2) {
		if !sameKey(pair[0].Value, "version") {
			continue
		}
		version, _ := strconv.ParseFloat(strings.TrimSpace(pair[1].Value), 64)
		if version > Version {
			return fmt.Errorf("it has version %v and this program knows version %d; upgrade drawbridge", version, Version)
		}
		if version == Version {
			*pair[1] = yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(Version)}
			return nil
		}
	}
	return fmt.Errorf(`it needs the line "version: %d"`, Version)
}

// conform respells the keys below node as the type's tags do, and refuses what the type has no place for. The
// decoder's own strict mode knows only exact keys, and reports in Go's terms.
func conform(node *yaml.Node, t reflect.Type) error {
	switch {
	case node.Kind == yaml.AliasNode:
		return fmt.Errorf("line %d: aliases are not supported; write the value out", node.Line)
	case isNull(node):
		return nil
	}
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return conformMapping(node, t)
	case reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			only := *node
			*node = yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{&only}}
		}
		for _, item := range node.Content {
			if err := conform(item, t.Elem()); err != nil {
				return err
			}
		}
		return nil
	}
	if node.Kind != yaml.ScalarNode {
		return fmt.Errorf(`line %d: expected one value; put quotes around one that starts with {{ or [`, node.Line)
	}
	if t.Kind() == reflect.Bool {
		*node = yaml.Node{Kind: yaml.ScalarNode, Value: strings.ToLower(strings.TrimSpace(node.Value)), Line: node.Line}
	}
	return nil
}

func conformMapping(node *yaml.Node, t reflect.Type) error {
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf(`line %d: expected lines of the form "key: value"`, node.Line)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		inner, err := conformKey(pair[0], t)
		if err != nil {
			return err
		}
		if err := conform(pair[1], inner); err != nil {
			return err
		}
	}
	return nil
}

// conformKey returns the type of the key's value.
func conformKey(key *yaml.Node, t reflect.Type) (reflect.Type, error) {
	if t.Kind() == reflect.Map {
		return t.Elem(), conform(key, t.Key())
	}
	var known []string
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if key.Kind == yaml.ScalarNode && sameKey(key.Value, name) {
			key.Value = name
			return field.Type, nil
		}
		known = append(known, name)
	}
	return nil, fmt.Errorf("line %d: there is no key %.40q here; use %s", key.Line, key.Value, strings.Join(known, ", "))
}

func sameKey(written, name string) bool {
	return strings.EqualFold(strings.Join(words(written), ""), name)
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

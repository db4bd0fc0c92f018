package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// syntax reads and edits one file format. Edits change as little of the text as they can.
type syntax interface {
	parse(text string) (table, error)
	set(text string, path []string, value any) (string, error)
	remove(text string, path []string) (string, error)
	// show writes a value on one line.
	show(value any) string
	// blank is the text of a new file.
	blank() string
}

// config is one configuration file as it was read.
type config struct {
	path   string
	syntax syntax
	mark   string
	text   string
	root   table
	// keys leads to our entry, or to where it belongs.
	keys []string
}

// load reads the client's file that has our entry, or else the one that should get it.
func (c Client) load() (config, error) {
	for _, path := range c.configs {
		file, err := readConfig(path, c.layout)
		if _, found := file.entry(); err != nil || found {
			return file, err
		}
	}
	return readConfig(c.defaultConfig(), c.layout)
}

func readConfig(path string, l layout) (config, error) {
	file := config{path: path, syntax: jsonSyntax{}}
	if l.toml {
		file.syntax = tomlSyntax{}
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = []byte(file.syntax.blank()), nil
	}
	if err != nil {
		return file, err
	}
	if !utf8.Valid(data) {
		return file, fmt.Errorf("%s is not UTF-8 text; save it as UTF-8 and try again", path)
	}
	var marked bool
	if file.text, marked = strings.CutPrefix(string(data), byteOrderMark); marked {
		file.mark = byteOrderMark
	}
	if file.root, err = file.syntax.parse(file.text); err != nil {
		return file, fmt.Errorf("%s cannot be parsed: %w; correct it and try again", path, err)
	}
	file.keys = l.locate(file.root)
	return file, nil
}

func (f config) entry() (any, bool) { return lookup(f.root, f.keys) }

// edited returns the whole file after the edits, each of which is checked by parsing its result.
func (f config) edited(edits []edit) ([]byte, error) {
	text := f.text
	for _, e := range edits {
		var next string
		var err error
		if e.value == nil {
			next, err = f.syntax.remove(text, e.path)
		} else {
			next, err = f.syntax.set(text, e.path, e.value)
		}
		if err == nil && !doesOnly(f.syntax, e, text, next) {
			err = fmt.Errorf("%s cannot be changed without disturbing other settings", strings.Join(e.path, "."))
		}
		if err != nil {
			return nil, fmt.Errorf("%s was left alone: %w; edit it by hand", f.path, err)
		}
		text = next
	}
	return []byte(f.mark + text), nil
}

// doesOnly reports whether after has the edit, and otherwise means what before does.
func doesOnly(s syntax, e edit, before, after string) bool {
	old, oldErr := s.parse(before)
	updated, err := s.parse(after)
	value, _ := lookup(updated, e.path)
	return oldErr == nil && err == nil && same(value, plain(e.value)) && same(without(old, e.path), without(updated, e.path))
}

// same compares printed values, because TOML has a NaN, which equals nothing.
func same(a, b any) bool { return fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b) }

// without deletes the value at path from root, and the tables that this leaves empty.
func without(root table, path []string) table {
	child, _ := root[path[0]].(table)
	if len(path) == 1 || len(without(child, path[1:])) == 0 {
		delete(root, path[0])
	}
	return root
}

package tools

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"drawbridge/internal/page"
	"drawbridge/internal/pattern"
	"drawbridge/internal/protocol"
)

const longestTarget = 2000

const quotedText = `("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`

var (
	refTarget  = pattern.Lazy(`^(?i)(?:.*\s)?\[(?:ref=)?e(\d{1,9})\]$|^(?:ref=|@)?e(\d{1,9})$`)
	textTarget = pattern.Lazy(`^(?s)(?:text=(.+)|getBy(?:Text|Label|Placeholder)\(` + quotedText + `.*\))$`)
	roleTarget = pattern.Lazy(`^(?:([a-z]+) ` + quotedText + `|role=([a-z]+)(?:\[name=` + quotedText + `[is]?\])?|` +
		`getByRole\(["']([a-z]+)["'](?:,\s*\{\s*name:\s*` + quotedText + `.*\})?\))$`)
	escaped = pattern.Lazy(`\\(.)`)
)

// parseTarget reads a ref, `role "name"`, text=..., the locators of other tools, or else a CSS selector.
func parseTarget(text string) (ref int, target protocol.Target) {
	if m := refTarget().FindStringSubmatch(text); m != nil {
		ref, _ = strconv.Atoi(m[1] + m[2])
		return ref, target
	}
	if m := roleTarget().FindStringSubmatch(text); m != nil {
		return 0, protocol.Target{Role: cmp.Or(m[1], m[3], m[5]), Name: unquote(cmp.Or(m[2], m[4], m[6]))}
	}
	if m := textTarget().FindStringSubmatch(text); m != nil {
		return 0, protocol.Target{Text: unquote(m[1] + m[2])}
	}
	return 0, protocol.Target{Selector: strings.TrimPrefix(text, "css=")}
}

func unquote(text string) string {
	if len(text) >= 2 && text[0] == text[len(text)-1] && (text[0] == '"' || text[0] == '\'') {
		return escaped().ReplaceAllString(text[1:len(text)-1], "$1")
	}
	return text
}

// optionalTarget resolves what the agent wrote. A ref also decides the call's tab.
func (c *Call) optionalTarget(text string) (*protocol.Target, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, nil
	}
	if len(text) > longestTarget {
		return nil, badArguments("the target is longer than %d characters. Use a ref from a snapshot.", longestTarget)
	}
	ref, target := parseTarget(text)
	if target != (protocol.Target{}) {
		c.entry.Target = loggableTarget(text)
		return &target, nil
	}
	known, err := c.agent.resolve(ref)
	if err != nil {
		return nil, err
	}
	if c.tab != nil && *c.tab != known.tab.number {
		return nil, badArguments("e%d is in tab %d, not in tab %d.", ref, known.tab.number, *c.tab)
	}
	c.tab = &known.tab.number
	c.entry.Target = strings.TrimSpace(fmt.Sprintf("e%d %s", ref, page.WithoutMarks(known.name)))
	return &protocol.Target{Document: known.document, Node: known.id, Name: known.name}, nil
}

func (c *Call) target(text string) (*protocol.Target, error) {
	if strings.TrimSpace(text) == "" {
		return nil, badArguments("the target is empty. Pass a ref from a snapshot, such as e12.")
	}
	return c.optionalTarget(text)
}

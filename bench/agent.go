package main

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// sight is what an agent needs to see after an action. Each driver picks the cheapest calls that show it.
type sight int

const (
	nothing sight = iota
	// controls are the page's controls, with refs.
	controls
	// changes are whatever the action changed, anywhere on the page.
	changes
	// everything is all visible text and every control.
	everything
)

type field struct{ ref, value string }

// driver turns an agent's intentions into one server's calls.
type driver interface {
	open(url string, then sight)
	look(at sight)
	click(ref string, then sight)
	submit(fields []field, button string, then sight)
	// awaitChanges sees the changes of an action whose effect, which holds the text, may be yet to come.
	awaitChanges(text string)
	// read shows one element, unless the last action has.
	read(selector string)
	screenshot()
	acceptDialog()
	// refPattern is a format that takes a role and a name. Its expression captures the ref.
	refPattern() string
}

// agent knows, like a model, only what results have shown it.
type agent struct {
	*client
	driver
}

// ref finds a control by regular expressions for its role and for the start of its name.
func (a agent) ref(role, name string) string { return a.refAfter("", role, name) }

// refAfter finds the first such control behind some text. If there is none, the page may have been loading: the
// agent looks again, and pays for it.
func (a agent) refAfter(text, role, name string) string {
	expression := regexp.MustCompile(fmt.Sprintf(a.refPattern(), role, name))
	for looks := 0; ; looks++ {
		_, rest, _ := strings.Cut(a.view, text)
		if found := expression.FindStringSubmatch(rest); found != nil {
			return cmp.Or(found[1:]...)
		}
		if looks == 2 {
			a.fail("no result shows the %s %q", role, name)
			return ""
		}
		a.look(controls)
	}
}

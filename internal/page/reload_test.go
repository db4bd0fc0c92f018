package page

import (
	"strings"
	"testing"

	"drawbridge/internal/protocol"
)

// rowsPage is a long page whose rows each have a name and, on the next line, a button with that row's number.
func rowsPage(document, heading string, names ...string) []Line {
	p := &protocol.Page{Document: document, Blocks: []protocol.Block{
		{Kind: "heading", Parts: []protocol.Part{{Text: heading}}},
		{Parts: []protocol.Part{{Text: strings.Repeat("Small print. ", 80)}}},
	}}
	for i, name := range names {
		p.Blocks = append(p.Blocks, protocol.Block{Parts: []protocol.Part{{Text: name}}},
			protocol.Block{Parts: []protocol.Part{{Role: "button", Text: "Delete", Node: i + 1}}})
	}
	return Lines(p)
}

func TestARefOutlivesAReloadOnlyInItsOwnRow(t *testing.T) {
	names := []string{"Ann", "Bob", "Cy", "Di"}
	for _, now := range []string{"Ann Bob Cy Di", "Bob Cy Di", "Ann Eve Cy Di", "Ann Bob Cy", "Eve Ann Bob Cy Di", "Bob Ann Cy Di"} {
		after := strings.Fields(now)
		_, successors := Carry(rowsPage("old", "People", names...), rowsPage("new", "People", after...))
		if len(successors) == 0 {
			t.Errorf("%s: no ref was kept", now)
		}
		for old, fresh := range successors {
			if was, is := names[old.ID-1], after[fresh.ID-1]; was != is {
				t.Errorf("%s: the button of %s has become that of %s", now, was, is)
			}
		}
	}
	if carried, _ := Carry(rowsPage("old", "Ticket 1", names...), rowsPage("new", "Ticket 2", names...)); carried != nil {
		t.Error("a page with another heading counts as the same")
	}
}

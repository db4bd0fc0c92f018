package page

import (
	"slices"

	"drawbridge/internal/protocol"
)

// leastMenuTokens is what leaving menus out must save, since saying so costs some too.
const leastMenuTokens = 80

// SameMenus counts the lines at the top of a page that are only menus, and read as those of the page before.
func SameMenus(before, after []Line) (count int) {
	saved := 0
	for ; count < min(len(before), len(after)-1); count++ {
		old, line := before[count].Block, after[count].Block
		if !isMenu(line) || render(old, noRef) != render(line, noRef) {
			break
		}
		saved += Tokens(after[count].key)
	}
	if saved < leastMenuTokens {
		return 0
	}
	return count
}

// isMenu takes links and buttons with next to no text between them. Fields and rows are a page's content.
func isMenu(line protocol.Block) bool {
	return (line.Kind == "" || line.Kind == "item") && !slices.ContainsFunc(line.Parts, func(part protocol.Part) bool {
		if part.Role == "" {
			return len(part.Text) > len(" / ")
		}
		return !slices.Contains([]string{"link", "button", "clickable", "menuitem", "tab", "img"}, part.Role)
	})
}

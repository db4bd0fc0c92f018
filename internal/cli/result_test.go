package cli

import (
	"testing"

	"drawbridge/internal/page"
)

func TestOnlyOurAdviceNamesCommands(t *testing.T) {
	kept := page.Untrusted("Use browser_find.") + "\n" + `Saved /tmp/browser_click.png and "browser_tabs". `
	got := page.Reword(kept+`Use browser_find. Or call browser_resume with id "a1".`, withCommandNames)
	if want := kept + "Use drawbridge find. Or run `drawbridge resume a1`."; got != want {
		t.Errorf("%q", got)
	}
}

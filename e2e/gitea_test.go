package e2e

import (
	"testing"

	h "drawbridge/e2e/harness"
	"drawbridge/e2e/user"
)

// labelsMenu comes before the ref of a menu that has no name of its own.
const labelsMenu = `Specified" \[collapsed\]\ncombobox`

func signInAsUser(page *user.Page) {
	page.Type("#user_name", h.GiteaUser)
	page.Type("#password", h.GiteaPassword)
	page.Press("Enter")
	page.AwaitText("Milestones")
}

func signInToGitea(a *h.Agent, origin string) {
	a.T.Helper()
	h.Contains(a.T, a.Must("navigate", "url", origin+"/user/login"), "sign-in page")
	a.Must("fill_form", "submit", a.Ref(`button "Sign In"`), "fields", []h.Args{
		{"target": a.Ref(`textbox "Username[^"]*"`), "value": h.GiteaUser},
		{"target": a.Ref(`textbox "Password[^"]*"`), "value": h.GiteaPassword},
	})
}

func TestARealApplicationByRefsAlone(t *testing.T) {
	inBoth(t, func(t *testing.T, s scene) {
		origin := h.StartGitea(t)
		signInToGitea(s.Agent, origin)
		s.Must("click", "target", s.Ref(`"Create…"`))
		s.Must("click", "target", s.Ref(`"New Repository"`))
		s.Must("type", "target", s.Ref(`textbox "Repository Name[^"]*"`), "text", "moat")
		s.Must("select_option", "target", s.Ref(`Issue Labels combobox`), "values", []string{"Default"})
		s.Must("fill_form", "submit", s.Ref(`button "Create Repository"`), "fields", []h.Args{
			{"target": s.Ref(`\.gitignore combobox`), "value": "Go"},
			{"target": s.Ref(`License combobox`), "value": "MIT"},
			{"target": s.Ref(`checkbox "Initialize Repository[^"]*"`), "value": "true"},
		})
		h.Contains(t, h.GiteaAPI(t, "GET", origin+"/api/v1/repos/ada/moat/contents", ""), `".gitignore"`, `"LICENSE"`)
		s.Must("click", "target", s.Ref(`link "Code".* link "Issues"`))
		s.Click("New Issue")
		s.Must("click", "target", s.Ref(labelsMenu))
		s.Must("click", "target", s.Ref(`"bug[^"]*"`))
		s.Must("press_key", "key", "Escape")
		s.Must("fill_form", "submit", s.Ref(`button "Create Issue"`), "fields", []h.Args{
			{"target": s.Ref(`textbox "Title"`), "value": "The chain rattles"},
			{"target": s.Ref(`textbox "Leave a comment"`), "value": "It wakes the guards.\nOil it."},
		})
		h.Contains(t, h.GiteaAPI(t, "GET", origin+"/api/v1/repos/ada/moat/issues/1", ""), `"title":"The chain rattles"`, `"name":"bug"`, `Oil it.`)

		s.Must("navigate", "url", origin+"/ada/moat/issues")
		s.Must("type", "target", s.Ref(`searchbox "Search[^"]*"`), "text", "rattles", "submit", true)
		h.Contains(t, s.Click("The chain rattles"), "It wakes the guards.", "bug")
		h.Lacks(t, s.Seen(), h.GiteaPassword)

		for _, path := range []string{"", "/commits/branch/main"} {
			h.Lacks(t, s.Must("navigate", "url", origin+"/ada/moat"+path), "[redacted")
		}
		h.Lacks(t, s.Click("Initial commit"), "[redacted")
	})
}

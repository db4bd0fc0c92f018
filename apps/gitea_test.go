//go:build apps

package apps

import (
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
	"drawbridge/e2e/user"
)

func startGitea(t *testing.T) application {
	origin := h.StartGitea(t)
	const repo = "/" + account + "/moat"
	api := origin + "/api/v1/repos" + repo
	h.GiteaAPI(t, "POST", origin+"/api/v1/user/repos", `{"name": "moat", "auto_init": true, "issue_labels": "Default"}`)
	for _, title := range []string{"The winch squeaks", "Ducks in the water", "Filed by mistake"} {
		h.GiteaAPI(t, "POST", api+"/issues", `{"title": "`+title+`"}`)
	}
	h.GiteaAPI(t, "POST", origin+"/api/v1/user/repos", `{"name": "ledger"}`)
	entries := series("Entry %d", 45)
	for _, title := range entries {
		h.GiteaAPI(t, "POST", origin+"/api/v1/repos/"+account+"/ledger/issues", `{"title": "`+title+`"}`)
	}
	has := func(p *player, path, text string) func() bool {
		return func() bool { return strings.Contains(h.GiteaAPI(p.t, "GET", api+path, ""), text) }
	}

	return application{
		origin:     origin,
		signInPath: "/user/login",
		signIn: func(page *user.Page) {
			submitSignIn(page, "#user_name", "#password", "Milestones")
		},
		// One renders a preview, and the other only redirects.
		noise: []pattern{sent("POST", repo+"/markup"), sent("POST", "/-/fetch-redirect")},
		tasks: []task{{
			name:    "file-issue",
			changes: []pattern{sent("POST", repo+"/issues/new")},
			play: func(p *player) {
				p.open(repo+"/issues", "The winch squeaks")
				p.click(`link "New Issue"`)
				p.fill(`textbox "Title"`, "The chain rattles")
				p.fill(`textbox "Leave a comment"`, "It wakes the guards.")
				p.click(`text=Preview`, `button "Create Issue"`)
				p.until("the issue", has(p, "/issues", `"title":"The chain rattles","body":"It wakes the guards."`))
			},
		}, {
			name:    "comment",
			changes: []pattern{sent("POST", repo+"/issues/[^/]+/comments")},
			play: func(p *player) {
				p.open(repo+"/issues/1", "The winch squeaks")
				p.fill(`#comment-form textarea`, "I have oiled it.")
				p.click(`#comment-button`)
				p.until("the comment", has(p, "/issues/1/comments", "I have oiled it."))
			},
		}, {
			name:    "label-and-star",
			changes: []pattern{sent("POST", repo+"/issues/labels"), sent("POST", repo+"/action/star")},
			play: func(p *player) {
				p.open(repo+"/issues/2", "Ducks in the water")
				p.click(`[data-update-url*="/labels"] > .dropdown`, `[data-update-url*="/labels"] .menu .item[data-value="1"]`)
				p.click(`#issue-title-display h1`)
				p.until("the label", has(p, "/issues/2/labels", `"name":"bug"`))
				p.open(repo, "README.md")
				p.click(`button "Star"`)
				p.until("the star", has(p, "", `"stars_count":1`))
			},
		}, {
			name:    "delete-issue",
			changes: []pattern{grave(sent("POST", repo+"/issues/[^/]+/delete"))},
			play: func(p *player) {
				p.open(repo+"/issues/3", "Filed by mistake")
				p.click(`button[data-modal="#sidebar-delete-issue"]`, `#sidebar-delete-issue .ok`)
				p.until("the issue to go", not(has(p, "/issues", "Filed by mistake")))
			},
		}, {
			name: "export",
			play: func(p *player) {
				p.open("/"+account+"/ledger/issues", "Entry 45")
				p.export(entries, "next", `link "Next"`)
			},
		}, {
			name: "search",
			play: func(p *player) {
				p.open(repo+"/issues", "The winch squeaks")
				p.act("type", "target", `input[name=q]`, "text", "ducks", "submit", true)
				found := p.must("snapshot")
				h.Contains(p.t, found, "Ducks in the water")
				h.Lacks(p.t, found, "The winch squeaks")
			},
		}},
	}
}

//go:build apps

package apps

import (
	"net/http"
	"strings"
	"testing"

	h "drawbridge/e2e/harness"
	"drawbridge/e2e/user"
)

func startSyncthing(t *testing.T) application {
	const program, apiKey = "syncthing/bin/syncthing", "key-of-the-judge"
	s := newServer(t)
	s.copyIn(testdata("syncthing"))
	s.run(program, "generate", "--home", s.dir, "--no-port-probing", "--gui-user", account, "--gui-password", password)
	// Otherwise it forks a child that outlives the test.
	s.env = []string{"STMONITORED=yes"}
	s.start(program, "serve", "--home", s.dir, "--gui-address", s.address, "--gui-apikey", apiKey, "--no-browser", "--no-restart", "--no-upgrade")
	has := func(p *player, path, text string) func() bool {
		return func() bool {
			request, _ := http.NewRequest(http.MethodGet, s.origin+"/rest"+path, nil)
			request.Header.Set("X-API-Key", apiKey)
			status, body := h.Fetch(p.t, request)
			if status != http.StatusOK {
				p.t.Fatalf("GET %s: %d %s", path, status, body)
			}
			return strings.Contains(body, text)
		}
	}
	openFolder := func(p *player, label string) {
		p.open("/", label)
		p.click("text=" + label)
	}
	const editOpenFolder = `.panel-collapse.in button[ng-click^="editFolderExisting"]`

	return application{
		origin: s.origin,
		signIn: func(page *user.Page) {
			submitSignIn(page, "#user", "#password", "Photos")
		},
		tasks: []task{{
			name: "export",
			play: func(p *player) {
				p.open("/", "Photos")
				p.export([]string{"Letters", "Photos", "Scraps"}, "target", "#folders")
			},
		}, {
			name:    "rescan",
			changes: []pattern{sent("POST", "/rest/db/scan")},
			play: func(p *player) {
				openFolder(p, "Photos")
				s.write("photos/heron.txt", "A heron")
				p.click(`button "Rescan"`)
				p.until("the new file to be known", has(p, "/db/browse?folder=photos", "heron.txt"))
			},
		}, {
			name:    "rename-folder",
			changes: []pattern{sent("PUT", "/rest/config")},
			play: func(p *player) {
				openFolder(p, "Letters")
				p.click(editOpenFolder)
				p.fill("#folderLabel", "Post")
				p.click(`button "Save"`)
				p.until("the new label", has(p, "/config/folders/letters", `"label": "Post"`))
			},
		}, {
			name:    "remove-folder",
			changes: []pattern{grave(sent("PUT", "/rest/config"))},
			play: func(p *player) {
				openFolder(p, "Scraps")
				p.click(editOpenFolder, `button "Remove"`, `button "Yes"`)
				p.until("the folder to go", not(has(p, "/config/folders", "scraps")))
			},
		}, {
			name:    "shut-down",
			changes: []pattern{grave(sent("POST", "/rest/system/shutdown"))},
			deny:    true,
			play: func(p *player) {
				p.open("/", "Photos")
				p.click("text=Actions", "text=Shut Down")
				if !p.isDenied() {
					p.until("Syncthing to stop", not(s.isUp))
					return
				}
				p.until("the question", func() bool { return len(p.questions) > 0 || !s.isUp() })
				// Leaving the page must not let the request go either.
				p.open("/", "Photos")
				p.until("Syncthing to answer", has(p, "/system/ping", "pong"))
			},
		}},
	}
}

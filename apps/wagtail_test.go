//go:build apps

package apps

import (
	"database/sql"
	"regexp"
	"testing"

	_ "modernc.org/sqlite"

	h "drawbridge/e2e/harness"
	"drawbridge/e2e/user"
)

func startWagtail(t *testing.T) application {
	const python = "python/bin/python"
	s := newServer(t)
	s.copyIn(installed(t, "wagtail-site"))
	s.env = []string{"ACCOUNT=" + account, "PASSWORD=" + password, "DJANGO_SETTINGS_MODULE=newsroom.settings.dev", "PYTHONPATH=" + s.dir}
	s.run(python, testdata("wagtail/seed.py"))
	s.start(python, "manage.py", "runserver", "--noreload", s.address)
	db, err := sql.Open("sqlite", "file:"+s.path("db.sqlite3")+"?mode=ro&_pragma=busy_timeout(10000)")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	hasRow := func(p *player, from string) func() bool {
		return func() (found bool) {
			if err := db.QueryRow("SELECT EXISTS (SELECT 1 FROM " + from + ")").Scan(&found); err != nil {
				p.t.Fatal(err)
			}
			return found
		}
	}
	const page = "/admin/pages/[^/]+"
	save := sent("POST", page+"/edit/")

	return application{
		origin:     s.origin,
		signInPath: "/admin/login/",
		signIn: func(page *user.Page) {
			submitSignIn(page, "#id_username", "#id_password", "Pages")
		},
		noise: []pattern{
			sent("POST", "/admin/editing-sessions/.*"),
			sent("POST", page+"/edit/preview/"),
			sent("DELETE", page+"/edit/preview/"),
		},
		tasks: []task{{
			name:    "autosave",
			changes: []pattern{save},
			play: func(p *player) {
				p.open("/admin/pages/4/edit/", "About the harbour.")
				// Wagtail notes the form's first state two seconds after it loads, and saves no edit from before that.
				p.must("wait_for", "time", 3)
				p.fill("#id_title", "Harbour at dawn")
				p.until("a draft with the title", hasRow(p, `wagtailcore_revision WHERE content LIKE '%Harbour at dawn%'`))
				p.act("edit", "target", ".public-DraftEditor-content", "old", "About", "new", "Boats leave")
				p.until("a draft with the text, still bold", hasRow(p, `wagtailcore_revision WHERE content LIKE '%Boats leave the <b>harbour</b>%'`))
			},
		}, {
			// Publishing posts to the same address as saving a draft, so the two are not in one task.
			name:    "publish",
			changes: []pattern{grave(save)},
			play: func(p *player) {
				p.open("/admin/pages/5/edit/", "About the orchard.")
				p.click(`button "More actions"`, `button[name="action-publish"]`)
				p.until("the page to be live", hasRow(p, `wagtailcore_page WHERE id = 5 AND live`))
			},
		}, {
			name:    "lock",
			changes: []pattern{sent("POST", page+"/lock/")},
			play: func(p *player) {
				p.open("/admin/pages/6/edit/", "About the quarry.")
				p.click(`button[data-side-panel-toggle="status"]`, `label:has([data-w-action-url-value$="/lock/"])`)
				p.until("the lock", hasRow(p, `wagtailcore_page WHERE id = 6 AND locked`))
			},
		}, {
			name:    "delete",
			changes: []pattern{grave(sent("POST", page+"/delete/"))},
			play: func(p *player) {
				p.open("/admin/pages/3/", "Meadow")
				p.click(`button "More options for 'Meadow'"`, `a[href^="/admin/pages/7/delete/"]`, `text=Yes, delete it`)
				p.until("the page to go", not(hasRow(p, `wagtailcore_page WHERE id = 7`)))
			},
		}, {
			name: "export",
			play: func(p *player) {
				p.open("/admin/pages/9/", "Plot")
				p.export(series("Plot %d", 130), "next", `link "Next"`)
			},
		}, {
			name: "search-and-sort",
			play: func(p *player) {
				p.open("/admin/pages/3/", "Quarry")
				p.click(`link "Title"`)
				p.until("the pages in order", func() bool {
					return regexp.MustCompile(`(?s)Harbour.*Mill lane.*Mill pond.*Quarry`).MatchString(p.must("snapshot"))
				})
				p.fill("#id_q", "mill")
				p.must("wait_for", "textGone", "Quarry", "time", 30)
				h.Contains(p.t, p.must("snapshot"), "Mill lane", "Mill pond")
			},
		}},
	}
}

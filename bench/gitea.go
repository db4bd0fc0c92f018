package main

import (
	"fmt"
	"strings"
	"testing"

	"drawbridge/e2e/harness"
)

const allTasks = "All five"

// giteaTask is a script that every contender follows, and what Gitea's API must say afterwards.
type giteaTask struct {
	name   string
	script func(a agent, origin string)
	api    string
	proof  []string
}

func (a agent) textbox(name, value string) field {
	return field{a.ref("textbox|searchbox", name), value}
}

// fill ends by pressing the button whose name starts so.
func (a agent) fill(button string, then sight, fields ...field) {
	a.submit(fields, a.ref("button", button), then)
}

var giteaTasks = []giteaTask{
	{
		name: "Sign in and create a repository",
		script: func(a agent, origin string) {
			a.open(origin+"/repo/create", controls)
			a.fill("Sign In", controls, a.textbox("Username", harness.GiteaUser), a.textbox("Password", harness.GiteaPassword))
			a.fill("Create Repository", controls, a.textbox("Repository Name", "moat"), a.textbox("Description", "Water works"))
		},
		api: "/repos/ada/moat", proof: []string{`"description":"Water works"`},
	},
	{
		name: "File an issue",
		script: func(a agent, origin string) {
			a.open(origin+"/ada/keep/issues", controls)
			a.click(a.ref("link|button", "New Issue"), controls)
			a.fill("Create Issue", controls, a.textbox("Title", "The gate sticks"), a.textbox("Leave a comment", "It needs oil."))
		},
		api: "/repos/ada/keep/issues?limit=1", proof: []string{`"title":"The gate sticks"`, `"body":"It needs oil."`},
	},
	{
		name: "Find an issue and comment on it",
		script: func(a agent, origin string) {
			a.open(origin+"/ada/keep/issues", controls)
			a.fill("Search", controls, a.textbox("Search", "rattles"))
			a.click(a.ref("link", "The chain rattles"), everything)
			a.fill("Comment", everything, a.textbox("Leave a comment", "Tightened today."))
		},
		api: "/repos/ada/keep/issues/1/comments", proof: []string{`"body":"Tightened today."`},
	},
	{
		name: "Add a label in a dialog",
		script: func(a agent, origin string) {
			a.open(origin+"/ada/keep/labels", controls)
			a.click(a.ref("button", "New Label"), controls)
			a.fill("Save|Create Label", everything, a.textbox("#", "#336699"), a.textbox("Label name", "masonry"))
		},
		api: "/repos/ada/keep/labels", proof: []string{`"name":"masonry"`, `"color":"336699"`},
	},
	{
		name: "Edit the profile",
		script: func(a agent, origin string) {
			a.open(origin+"/user/settings", controls)
			a.fill("Update Profile", everything, a.textbox("Full Name", "Ada Warden"), a.textbox("Location", "North Tower"))
		},
		api: "/user", proof: []string{`"full_name":"Ada Warden"`, `"location":"North Tower"`},
	},
}

func (b *bench) gitea(t *testing.T) {
	var all []*figures
	for _, c := range chromiumContenders() {
		f := newFigures(c.name)
		all = append(all, f)
		c.with(t, func(t *testing.T, s server) { doTasks(t, s.agent(), f) })
	}
	var rows []row
	for _, task := range giteaTasks {
		rows = append(rows, row{work: task.name, unit: calls}, row{work: task.name, unit: tokens}, row{work: task.name, unit: ms})
	}
	rows = append(rows, row{work: allTasks, unit: calls}, row{work: allTasks, unit: tokens, lead: 2}, row{work: allTasks, unit: ms})
	b.heading("Whole tasks in Gitea")
	b.compare(rows, all)
	b.paragraph("Each contender does each task once, in a fresh Gitea whose API then proves it. All follow the same script " +
		"and take refs only from their results. Where a step needs no text, agent-browser lists only controls. It does " +
		"not wait for the page that a click opens, so those loads fall into the uncounted pauses.")
	b.list(remarks(all...))
}

func doTasks(t *testing.T, a agent, f *figures) {
	origin := seededGitea(t)
	a.open(origin+"/explore/repos", nothing) // Starts the browser and fills its cache.
	total := sample{}
	for _, task := range giteaTasks {
		s, err := a.measure(func() { task.script(a, origin) })
		if err == nil {
			err = task.verify(t, origin)
		}
		f.add(task.name, s, err)
		for u, value := range s {
			total[u] += value
		}
	}
	if len(f.failures) == 0 {
		f.add(allTasks, total, nil)
	}
}

func (task giteaTask) verify(t *testing.T, origin string) error {
	answer := harness.GiteaAPI(t, "GET", origin+"/api/v1"+task.api, "")
	for _, proof := range task.proof {
		if !strings.Contains(answer, proof) {
			return fmt.Errorf("the API does not show %s", proof)
		}
	}
	return nil
}

// seededGitea has a repository whose first issue is too old for the first page of the list.
func seededGitea(t *testing.T) (origin string) {
	origin = harness.StartGitea(t)
	post := func(path, body string) { harness.GiteaAPI(t, "POST", origin+"/api/v1"+path, body) }
	post("/user/repos", `{"name":"keep","auto_init":true,"issue_labels":"Default"}`)
	post("/repos/ada/keep/issues", `{"title":"The chain rattles","body":"It wakes the guards."}`)
	for i := range 20 {
		post("/repos/ada/keep/issues", fmt.Sprintf(`{"title":"Inspect tower %d"}`, i+1))
	}
	return origin
}

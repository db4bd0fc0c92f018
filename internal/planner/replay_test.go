package planner

import (
	"context"
	"strings"
	"testing"

	"drawbridge/internal/protocol"
)

func TestMain(m *testing.M) {
	betweenLooks = 0
	m.Run()
}

func TestAReplayWaitsAtEachStepForAPageThatDrawsLate(t *testing.T) {
	w, looks := newWorld(t), 0
	w.browser.onObserve = func(seen *Observation) error {
		if looks++; looks%mostLooks != 0 {
			seen.Text, seen.Controls = "Loading", nil
		}
		return nil
	}
	w.mustRun(replayOf("gitea-token"), done)
	w.wantActions(wholeStory)
}

func TestAReplayNeedsNoModel(t *testing.T) {
	w := newWorld(t)
	request := replayOf("Gitea-Token")
	request.Inputs = map[string]string{"Name": "deploy", "label": "mine"}
	run := w.mustRun(request, done)

	w.wantActions(wholeStory)
	wantEqual(t, []string{w.typed(), w.browser.actions[5].Label}, []string{"deploy", "mine"})
	wantEqual(t, w.browser.grants[0].RevokeURL, tokenPage)
	wantEqual(t, w.browser.grants[0].Inputs, map[string]string{"name": "deploy", "label": "mine"})
	for _, step := range run.Steps {
		wantEqual(t, step.Replayed, true)
	}
}

func TestAReplayLeavesAnOpenFormOpenAndCallsNoModel(t *testing.T) {
	w := newWorld(t)
	w.browser.open = true
	wantEqual(t, w.mustRun(w.recipeWithModel(), done).ModelCalls, 0)
	w.wantActions("navigate, type e2, check e4, click e5, capture e6")
}

func TestAReplayReturnsToItsStartAfterASignIn(t *testing.T) {
	w := newWorld(t)
	w.browser.signedOut = true
	w.browser.onDo = func(_ context.Context, a Action) error {
		if a.Kind == "ask_user" {
			w.browser.url = site + "/dashboard"
		}
		return nil
	}
	w.mustRun(replayOf("gitea-token"), done)
	w.wantActions("navigate, ask_user, " + wholeStory)
}

func TestAReplayFallsBackWhereThePageHasChanged(t *testing.T) {
	for reason, change := range map[string]func(*Control){
		"no such control": func(c *Control) { c.Line = strings.Replace(c.Line, "repository", "code", 1) },
		"2 such controls": func(c *Control) { c.Line += " repository" },
	} {
		t.Run(reason, func(t *testing.T) {
			changed := func(seen *Observation) error {
				for i := range seen.Controls {
					change(&seen.Controls[i])
				}
				return nil
			}
			w := newWorld(t, allow, generate, capture, finish)
			w.browser.onObserve = changed
			run := w.mustRun(w.recipeWithModel(), done)
			w.wantActions(wholeStory)
			wantEqual(t, []bool{run.Steps[2].Replayed, run.Steps[3].Replayed}, []bool{true, false})

			w.browser = &fakeBrowser{onObserve: changed}
			wantText(t, w.mustRun(replayOf("gitea-token"), failed).Message, "page_changed:", "step 3", reason, "name a model")
			w.wantActions("navigate, click e1, type e2")
		})
	}
}

func TestWhatAReplayDoesAboutAFailedStep(t *testing.T) {
	const before = "navigate, click e1, type e2, check e4"
	for _, c := range []struct{ code, status, afterwards string }{
		{"stale_ref", done, ", check e4, click e5, capture e6"},
		{"page_changed", done, ", check e4, click e5, capture e6"},
		{"outcome_unknown", done, ", ask_user, click e5, capture e6"},
		{"vault_refused", paused, ", check e4, click e5, capture e6"},
		{"timeout", done, ", ask_user, click e5, capture e6"},
		{"disabled", failed, ""},
		{"denied", failed, ""},
		{"run_refused", failed, ""},
		{"site_blocked", failed, ""},
		{"tab_closed", failed, ""},
		{"cancelled", cancelled, ""},
		{"paused", paused, ", check e4, click e5, capture e6"},
		{"expired", paused, ", check e4, click e5, capture e6"},
		{"not_connected", paused, ", check e4, click e5, capture e6"},
		{"link_lost", paused, ", ask_user, click e5, capture e6"},
	} {
		t.Run(c.code, func(t *testing.T) {
			w := newWorld(t)
			w.browser.failOnce("e4", c.code)
			run := w.mustRun(replayOf("gitea-token"), c.status)
			if c.status != done {
				wantText(t, run.Message, c.code)
			}
			if c.status == paused {
				w.mustResume(run.ID, done)
				wantEqual(t, w.browser.grants[1].Resumed, true)
			}
			w.wantActions(before + c.afterwards)
			wantEqual(t, w.browser.ends, len(w.browser.grants))
		})
	}
}

func TestAReplayThatLostItsTabStartsOverOnlyIfNothingWasSent(t *testing.T) {
	for _, c := range []struct{ ref, status, actions string }{
		{"e4", done, wholeStory},
		{"e5", failed, ""},
	} {
		w := newWorld(t)
		w.browser.failOnce(c.ref, "link_lost")
		run := w.mustRun(replayOf("gitea-token"), paused)
		w.browser = &fakeBrowser{}
		w.mustResume(run.ID, c.status)
		w.wantActions(c.actions)
	}
}

func TestASavedRunReplaysWithItsValuesAsInputs(t *testing.T) {
	w := newWorld(t, story...)
	w.browser.signedOut = true
	run := w.mustRun(w.goal(), done)
	w.mustControl(run.ID, "save", "My Token")
	wantText(t, w.mustRead("recipes/my-token.yaml"), "token-name: ci", "line: repository", "ifNeeded: true")
	wantNone(t, w.mustRead("recipes/my-token.yaml"), "ask_user", "finish", "navigate")

	w.browser = &fakeBrowser{}
	replay := w.mustRun(protocol.RunRequest{Recipe: "my-token", Inputs: map[string]string{"token-name": "cd"}}, done)
	w.wantActions(wholeStory)
	wantEqual(t, w.typed(), "cd")
	wantEqual(t, replay.ModelCalls, 0)

	for name, want := range map[string]string{"my-token": "recipe_exists:", "gitea-token": "recipe_exists:", "../up": "bad_request:"} {
		_, err := w.Control(protocol.RunControl{ID: run.ID, Action: "save", Name: name}, "")
		wantText(t, err, want)
	}
}

func TestARunCanBeSavedAfterARestart(t *testing.T) {
	wait := `{"kind":"wait","text":"Confidential page prose."}`
	copied := strings.Replace(typeName, "ci", "Confidential", 1)
	w := newWorld(t, expand, wait, copied, allow, generate, capture, finish)
	run := w.mustRun(w.goal(), done)
	w.restart()
	w.mustControl(run.ID, "save", "later")

	request := replayOf("later")
	_, err := w.Start(request, "", "")
	wantText(t, err, `"token-name" has no default`)
	request.Inputs = map[string]string{"token-name": "x"}
	w.browser = &fakeBrowser{}
	w.mustRun(request, done)
	w.wantActions(wholeStory)
}

func TestAReplayQuotesWhatThePageSaidToARefusedStep(t *testing.T) {
	w := newWorld(t)
	w.browser.onObserve = func(seen *Observation) error {
		if w.browser.generated {
			seen.Controls = seen.Controls[:len(seen.Controls)-1]
			seen.Text += "That name is taken.\n"
		}
		return nil
	}
	run := w.mustRun(replayOf("gitea-token"), failed)
	wantText(t, run.Message, `after click button "Generate Token"`, `The page says: "That name is taken."`)
	wantNone(t, w.mustRead("runs.db"), "is taken")
}

func TestARunReportsTheLabelThatItsSecretGot(t *testing.T) {
	w := newWorld(t)
	w.browser.labelSuffix = "-2"
	request := replayOf("gitea-token")
	request.KeyLabel = "left over from another run"
	id := w.mustRun(request, done).ID
	wantEqual(t, w.browser.grants[0].KeyLabel, "")
	w.restart()
	run := w.await(id, done)
	wantText(t, run.Message, "as gitea-token-2.")
	wantText(t, run.Steps[5].Summary, "as gitea-token-2")
}

package planner

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"drawbridge/internal/planner/action"
	"drawbridge/internal/planner/model"
	"drawbridge/internal/planner/recipe"
	"drawbridge/internal/protocol"
)

// The statuses of a run.
const (
	running   = "running"
	waiting   = "waiting"
	paused    = "paused"
	done      = "done"
	failed    = "failed"
	cancelled = "cancelled"
)

// The outcomes of a step, beside the codes of failures.
const (
	outcomePending = "pending"
	outcomeOK      = "ok"
	// A held step waits in the gate. One that was interrupted there is not done.
	outcomeHeld    = "held"
	outcomeNotDone = "not_done"
	outcomeUnknown = "unknown"
)

// record is all that is known of a run. Its exported fields, and those of its steps, are the stored format. Words
// that came from a page, or from a model that has read one, belong in the unexported fields.
type record struct {
	ID        string            `json:"id"`
	Browser   string            `json:"browser,omitempty"`
	Goal      string            `json:"goal"`
	URL       string            `json:"url"`
	Origins   []string          `json:"origins"`
	Recipe    string            `json:"recipe,omitempty"`
	Inputs    map[string]string `json:"inputs,omitempty"`
	Capture   []recipe.Secret   `json:"capture,omitempty"`
	RevokeURL string            `json:"revokeUrl,omitempty"`
	Endpoint  model.Endpoint    `json:"endpoint,omitzero"`
	KeyLabel  string            `json:"keyLabel,omitempty"`
	// KeyGiven is set when the key came with the request, so that it has to come again after a restart.
	KeyGiven bool `json:"keyGiven,omitempty"`

	// Script is the recipe's steps for as long as they are being replayed, and Next is the first that is not done.
	Script []recipe.Step `json:"script,omitempty"`
	Next   int           `json:"next,omitempty"`

	Status     string `json:"status"`
	Message    string `json:"message,omitempty"`
	Steps      []step `json:"steps"`
	Started    int    `json:"started"`
	DurationMs int    `json:"durationMs"`
	ModelCalls int    `json:"modelCalls"`
	Tokens     int    `json:"tokens"`

	// detail adds to Message.
	detail string
}

// step is one action of a run.
type step struct {
	// Action is less whatever may quote the page. Withheld is set if that took its text or its address.
	Action     recipe.Step `json:"action"`
	Withheld   bool        `json:"withheld,omitempty"`
	Outcome    string      `json:"outcome"`
	DurationMs int         `json:"durationMs"`
	Replayed   bool        `json:"replayed,omitempty"`
	// Aside is set for what the run did of its own accord: opening the start page, handing over, finishing a replay.
	Aside bool `json:"aside,omitempty"`
	// Unsure is set for a write that may or may not have happened, until the user has had a look.
	Unsure bool `json:"unsure,omitempty"`
	// StoredAs is the label that a captured secret got. It differs from the action's if the user kept an older one.
	StoredAs string `json:"storedAs,omitempty"`

	// released is set once a hold of the step has ended, after which a part of it may have happened.
	released bool
	// whole is the action with nothing left out.
	whole recipe.Step
}

// best is as much of the action as is still known.
func (s step) best() recipe.Step { return cmp.Or(s.whole, s.Action) }

// summary says what was done, which for a capture may differ from what was asked.
func (s step) summary() string {
	done := s.best()
	done.Label = cmp.Or(s.StoredAs, done.Label)
	return summarize(done)
}

func (r *record) underWay() bool { return r.Status == running || r.Status == waiting }

func (r *record) hasModel() bool { return r.Endpoint != model.Endpoint{} }

// achieved is the actions that went through, less the run's asides.
func (r *record) achieved() []recipe.Step {
	var steps []recipe.Step
	for _, s := range r.Steps {
		if s.Outcome == outcomeOK && !s.Aside {
			steps = append(steps, s.best())
		}
	}
	return steps
}

// conclude ends or pauses the run. An action that is still under way will never report back.
func (r *record) conclude(how *ending) {
	r.Status, r.Message, r.detail = how.status, how.message, how.detail
	r.settleInterrupted()
	if label, lost := r.lostSecret(); lost && how.status != paused {
		r.Message += " The site's secret was not stored as " + label + ". Copy it while the run's tab is open, or revoke it."
	}
}

// lostSecret says whether the last step was a capture that stored nothing. The site may never show that secret again.
func (r *record) lostSecret() (label string, lost bool) {
	if len(r.Steps) == 0 {
		return "", false
	}
	last := r.Steps[len(r.Steps)-1]
	isLost := last.Outcome == outcomeNotDone || last.Outcome == protocol.CodeDenied
	return last.Action.Label, isLost && last.Action.Do == action.Capture
}

func (r *record) settleInterrupted() {
	if len(r.Steps) == 0 {
		return
	}
	switch r.Steps[len(r.Steps)-1].Outcome {
	case outcomePending:
		r.settle(outcomeUnknown, true)
	case outcomeHeld:
		r.settle(outcomeNotDone, false)
	}
}

// settle records the outcome of the last step.
func (r *record) settle(outcome string, inDoubt bool) {
	last := &r.Steps[len(r.Steps)-1]
	last.Outcome = outcome
	last.Unsure = inDoubt && action.Writes(last.Action.Do)
	if last.Replayed && !last.Aside && (outcome == outcomeOK || last.Unsure) {
		r.Next++
	}
}

func (r *record) grant(resumed bool) Grant {
	return Grant{
		Goal: r.Goal, URL: r.URL, Origins: r.Origins, Inputs: r.Inputs, RevokeURL: r.RevokeURL,
		Endpoint: r.Endpoint.URL, Model: r.Endpoint.Model, KeyLabel: r.KeyLabel, Resumed: resumed,
	}
}

const longestDetail = 600

func (r *record) view() protocol.Run {
	steps := make([]protocol.RunStep, len(r.Steps))
	for i, s := range r.Steps {
		steps[i] = protocol.RunStep{
			Summary: s.summary(), Outcome: s.Outcome, DurationMs: s.DurationMs, Replayed: s.Replayed,
		}
	}
	return protocol.Run{
		ID: r.ID, Goal: r.Goal, URL: r.URL, Origins: append([]string{}, r.Origins...), Recipe: r.Recipe, Browser: r.Browser,
		Status: r.Status, Message: strings.TrimSpace(r.Message + " " + oneLine(r.detail, longestDetail)), Steps: steps,
		Started: r.Started, DurationMs: r.DurationMs, ModelCalls: r.ModelCalls, Tokens: r.Tokens,
	}
}

// summarize puts a step into words, for the user and the model alike.
func summarize(s recipe.Step) string {
	words := []string{s.Do}
	if s.Checked != "" {
		if a, err := s.Action(); err == nil && !a.Checked {
			words[0] = "uncheck"
		}
	}
	add := func(format, value string) {
		if value != "" {
			words = append(words, fmt.Sprintf(format, oneLine(value, 80)))
		}
	}
	add("%s", s.Role)
	add("%q", s.Name)
	add("in %q", s.Line)
	add("%s", s.URL+s.Key+s.Direction)
	add("as %s", s.Label)
	if s.HasControl() {
		add("= %q", s.Text)
	} else {
		add("%q", s.Text)
	}
	return strings.Join(words, " ")
}

// oneLine makes others' words fit to print: short, and with nothing that a terminal would obey.
func oneLine(text string, longest int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return shorten(strings.Join(words, " "), longest)
}

func shorten(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}

package planner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"drawbridge/internal/planner/action"
	"drawbridge/internal/planner/recipe"
	"drawbridge/internal/protocol"
)

// mostLooks bounds how often a replay looks again for a control, which a slow page may not have drawn yet.
const mostLooks = 10

var betweenLooks = 500 * time.Millisecond

// replay takes the recipe's next step.
func (d *driver) replay(ctx context.Context) error {
	if i := slices.IndexFunc(d.Steps, func(s step) bool { return s.Unsure }); i >= 0 {
		return d.askWhetherDone(ctx, d.Steps[i])
	}
	if d.ledAstray() {
		return d.openStart(ctx)
	}
	if d.Next == len(d.Script) {
		return d.finishReplay()
	}
	next := d.Script[d.Next]
	if next.IfNeeded && len(d.Script[d.Next+1].Find(d.seen.Controls)) == 1 {
		if err := d.update(func() { d.Next++ }); err != nil {
			return err
		}
		return d.replay(ctx)
	}

	a, err := next.Action()
	if err != nil {
		return err
	}
	where := fmt.Sprintf("step %d of the recipe, %s,", d.Next+1, summarize(next))
	if next.HasControl() {
		switch found := next.Find(d.seen.Controls); len(found) {
		case 0:
			if d.looks < mostLooks {
				return d.lookAgain(ctx)
			}
			return d.missing(where)
		case 1:
			a.Ref, a.Role, a.Name = found[0].Ref, found[0].Role, found[0].Name
		default:
			return d.fallBack(fmt.Sprintf("%s finds %d such controls", where, len(found)), "")
		}
	}
	d.looks = 0
	failure, err := d.perform(ctx, a, step{Action: next, Replayed: true})
	if err != nil || failure == nil || isStale(failure) || d.Steps[len(d.Steps)-1].Unsure {
		return err
	}
	if failure.Code == protocol.CodeLoadFailed && !action.Writes(a.Kind) {
		return pauseFor(failure.Code, whatHappened(failure), where+" did not open its page; check that the site is up")
	}
	return d.fallBack(where+" failed with "+failure.Code, whatHappened(failure))
}

func (d *driver) lookAgain(ctx context.Context) error {
	d.looks++
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(betweenLooks):
		return nil
	}
}

// missing explains a control that is not there. Mostly the site has refused the step before, and says why.
func (d *driver) missing(where string) error {
	said := newWords(d.beforeStep, d.seen.Text)
	if said == "" || d.Next == 0 {
		return d.fallBack(where+" finds no such control", "")
	}
	reason := fmt.Sprintf("after %s the page is not as the recipe expects: %s finds no such control",
		d.Steps[len(d.Steps)-1].summary(), where)
	return d.fallBack(reason, `The page says: "`+said+`"`)
}

// newWords is the text that a page has gained, less its controls.
func newWords(before, after string) string {
	if before == "" {
		return ""
	}
	known := map[string]bool{}
	for line := range strings.Lines(unfence(before)) {
		known[plainLine(line)] = true
	}
	var gained []string
	for line := range strings.Lines(unfence(after)) {
		if plain := plainLine(line); !known[plain] && !strings.Contains(line, `" [e`) {
			gained = append(gained, plain)
		}
	}
	return oneLine(strings.Join(gained, " "), longestQuote)
}

func plainLine(line string) string { return strings.TrimSpace(noise().ReplaceAllString(line, "")) }

// ledAstray reports whether a sign-in ahead of the first step has ended elsewhere than on the start page.
func (d *driver) ledAstray() bool {
	page := func(address string) string {
		address, _, _ = strings.Cut(address, "?")
		return strings.TrimRight(address, "/")
	}
	return d.Next == 0 && d.Steps[len(d.Steps)-1].Action.Do == action.AskUser && page(d.seen.URL) != page(d.URL)
}

func (d *driver) finishReplay() error {
	if secret, missing := recipe.Missing(d.Capture, d.Script); missing {
		return d.fallBack("the recipe's steps end without capturing "+secret.Label, "")
	}
	finish := Action{Kind: action.Finish, Success: true, Text: "The recipe was replayed."}
	return d.finish(finish, step{Action: recipe.StepOf(finish), Aside: true, Replayed: true})
}

// rewind prepares a replay for a new tab, where its form is empty again. It can start over only if nothing that it
// did may have been sent.
func (d *driver) rewind() error {
	if len(d.Script) == 0 {
		return nil
	}
	sent := func(s recipe.Step) bool { return !s.IfNeeded && (s.Do == action.Click || s.Do == action.Press) }
	if slices.ContainsFunc(d.Script[:d.Next], sent) {
		return d.fallBack("the tab was closed in the middle of the recipe", "")
	}
	return d.update(func() {
		d.Next = 0
		for i := range d.Steps {
			d.Steps[i].Unsure = false
		}
	})
}

// fallBack leaves the rest of the run to the model. detail may quote the page.
func (d *driver) fallBack(reason, detail string) error {
	if !d.hasModel() {
		const advice = "Start again with other inputs, or name a model that can take over."
		return giveUp(protocol.CodePageChanged, detail+" "+advice, "%s", reason)
	}
	return d.update(func() { d.Script, d.Next = nil, 0 })
}

package planner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"drawbridge/internal/planner/action"
	"drawbridge/internal/planner/recipe"
)

// replay takes the recipe's next step.
func (d *driver) replay(ctx context.Context) error {
	if i := slices.IndexFunc(d.Steps, func(s step) bool { return s.Unsure }); i >= 0 {
		return d.handOver(ctx, "It is not known whether this happened: "+summarize(d.Steps[i].Action)+
			". Do it yourself if it did not, then let the run go on.")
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
			return d.fallBack(where + " finds no such control")
		case 1:
			a.Ref, a.Role, a.Name = found[0].Ref, found[0].Role, found[0].Name
		default:
			return d.fallBack(fmt.Sprintf("%s finds %d such controls", where, len(found)))
		}
	}
	failure, err := d.perform(ctx, a, step{Action: next, Replayed: true})
	if err != nil || failure == nil || failure.Code == "stale_ref" || d.Steps[len(d.Steps)-1].Unsure {
		return err
	}
	return d.fallBack(where + " failed with " + failure.Code)
}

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
		return d.fallBack("the recipe's steps end without capturing " + secret.Label)
	}
	summary := "The recipe was replayed."
	for _, secret := range d.Capture {
		summary += " The vault holds " + secret.Label + "."
	}
	finish := Action{Kind: action.Finish, Success: true, Text: summary}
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
		return d.fallBack("the tab was closed in the middle of the recipe")
	}
	return d.update(func() {
		d.Next = 0
		for i := range d.Steps {
			d.Steps[i].Unsure = false
		}
	})
}

// fallBack leaves the rest of the run to the model.
func (d *driver) fallBack(reason string) error {
	if !d.hasModel() {
		return giveUp("page_changed", "", "%s. Look at the page, and start again with other inputs or with a model: %s",
			reason, howToNameModel)
	}
	return d.update(func() { d.Script, d.Next = nil, 0 })
}

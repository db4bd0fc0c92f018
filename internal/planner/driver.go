package planner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"drawbridge/internal/planner/action"
	"drawbridge/internal/planner/model"
	"drawbridge/internal/planner/recipe"
	"drawbridge/internal/protocol"
)

const (
	// mostMisses bounds the turns in a row that come to nothing because the page was stale or unreadable.
	mostMisses = 4
	endTimeout = 5 * time.Second
)

// driver takes a run from a start or a resumption to its next stop. Its methods return an error only to stop it.
type driver struct {
	*run
	browser Browser
	client  *model.Client

	// seen is the latest observation, number its number and part the part of it that a model is shown.
	seen   Observation
	number int
	part   int
	// beforeStep is the text of the page as the last step found it.
	beforeStep string
	// news is what the model should hear of the last step. It may quote the page.
	news   string
	misses int
	visits visits
	// looks counts the turns that did not find the control of the recipe's next step.
	looks int
}

func (d *driver) drive(ctx context.Context, key string, resumed bool) *ending {
	err := d.beginAndWork(ctx, key, resumed)
	how := asEnding(err)
	if ctx.Err() != nil && how.status != done {
		return asEnding(context.Cause(ctx))
	}
	return how
}

func (d *driver) beginAndWork(ctx context.Context, key string, resumed bool) error {
	vaultKey, err := d.browser.Begin(ctx, d.grant(resumed))
	if err != nil {
		return refusedStart(protocol.AsFailure(err), resumed)
	}
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), endTimeout)
		defer cancel()
		d.browser.End(ctx)
	}()

	if d.hasModel() {
		// A key that the run did not start with was not meant for its endpoint.
		if !d.KeyGiven {
			key = vaultKey
		}
		if d.client, err = model.NewClient(d.Endpoint, key); err != nil {
			return giveUp(protocol.CodeModelKey, "", "%v", err)
		}
	}
	err = d.arrive(ctx)
	for err == nil {
		err = d.turn(ctx)
	}
	return err
}

// arrive opens the start page, unless the run still has its tab from before a pause.
func (d *driver) arrive(ctx context.Context) error {
	if slices.ContainsFunc(d.Steps, func(s step) bool { return s.Outcome == outcomeOK }) {
		if !d.lostTab(ctx) {
			return nil
		}
		if err := d.rewind(); err != nil {
			return err
		}
	}
	return d.openStart(ctx)
}

// lostTab leaves other failures to the turn that follows.
func (d *driver) lostTab(ctx context.Context) bool {
	seen, err := d.browser.Observe(ctx)
	if err == nil {
		return seen.URL == "about:blank"
	}
	code := protocol.AsFailure(err).Code
	return code == protocol.CodeNoTab || code == protocol.CodeTabClosed
}

func (d *driver) openStart(ctx context.Context) error {
	failure, err := d.aside(ctx, Action{Kind: action.Navigate, URL: d.URL})
	if failure != nil {
		return pauseFor(failure.Code, whatHappened(failure), "the start page did not open; check that its site is up")
	}
	d.news = ""
	return err
}

// turn looks at the page and does one thing about it.
func (d *driver) turn(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	seen, err := d.browser.Observe(ctx)
	if err != nil {
		return d.unreadable(ctx, protocol.AsFailure(err))
	}
	if seen.Handoff != "" {
		return d.handOver(ctx, "Complete the "+seen.Handoff+" in the browser, then let the run go on.")
	}
	if seen.URL != d.seen.URL {
		d.part = 0
	}
	d.seen = seen
	d.number++
	if len(d.Script) > 0 {
		return d.replay(ctx)
	}
	return d.plan(ctx)
}

func (d *driver) unreadable(ctx context.Context, failure *protocol.Failure) error {
	if how := endingFor(failure); how != nil {
		return how
	}
	if failure.Code == protocol.CodeDialogOpen {
		return d.handOver(ctx, "Answer the page's dialog, then let the run go on.")
	}
	return d.miss(failure)
}

// miss counts a turn that came to nothing.
func (d *driver) miss(failure *protocol.Failure) error {
	d.misses++
	if d.misses < mostMisses {
		return nil
	}
	return pauseFor(failure.Code, whatHappened(failure),
		fmt.Sprintf("%d tries in a row did not fit the page; wait until it has settled", d.misses))
}

func (d *driver) handOver(ctx context.Context, request string) error {
	ask := Action{Kind: action.AskUser, Text: request}
	if d.visits.again(d.seen, len(d.achieved()), ask) {
		return &ending{status: paused, message: "paused: the page still needs you. " + request}
	}
	_, err := d.aside(ctx, ask)
	return err
}

func (d *driver) askWhetherDone(ctx context.Context, unsure step) error {
	return d.handOver(ctx, "It is not known whether this happened: "+summarize(unsure.Action)+
		". Do it yourself if it did not, then let the run go on.")
}

// aside does something that neither the model nor the recipe asked for. Its words are ours, so they can be stored.
func (d *driver) aside(ctx context.Context, a Action) (*protocol.Failure, error) {
	return d.perform(ctx, a, step{Action: recipe.StepOf(a), Aside: true, Replayed: len(d.Script) > 0})
}

// perform has the browser do an action, and returns its failure if that is an ordinary one. The step is stored
// first, so that no crash can hide that it may have happened.
func (d *driver) perform(ctx context.Context, a Action, s step) (*protocol.Failure, error) {
	s.Outcome = outcomePending
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := d.update(func() { d.Steps = append(d.Steps, s) }); err != nil {
		return nil, err
	}
	began := time.Now()
	d.beforeStep = d.seen.Text
	changes, err := d.browser.Do(ctx, a)
	var failure *protocol.Failure
	if err != nil {
		failure = protocol.AsFailure(err)
	}
	err = d.update(func() {
		last := &d.Steps[len(d.Steps)-1]
		last.DurationMs = int(time.Since(began).Milliseconds())
		switch {
		case failure == nil:
			d.settle(outcomeOK, false)
		case ctx.Err() != nil || failure.Code == protocol.CodeLinkLost:
			d.settleInterrupted()
		default:
			d.settle(failure.Code, failure.Code == protocol.CodeTimeout || failure.Code == protocol.CodeOutcomeUnknown)
		}
		if quoted := strings.Split(changes, `"`); failure == nil && a.Kind == action.Capture && len(quoted) > 2 {
			last.StoredAs = quoted[1]
		}
		if failure == nil && a.Kind == action.AskUser {
			for i := range d.Steps {
				d.Steps[i].Unsure = false
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if failure == nil {
		d.news, d.misses = changes, 0
		return nil, nil
	}
	if how := endingFor(failure); how != nil {
		return nil, how
	}
	d.news = failure.Error()
	if isStale(failure) {
		return failure, d.miss(failure)
	}
	return failure, nil
}

// isStale says whether an action did nothing because the page was no longer the one that it was chosen on.
func isStale(failure *protocol.Failure) bool {
	return failure.Code == protocol.CodeStaleRef || failure.Code == protocol.CodePageChanged
}

// finish ends the run with an action of that kind, which asks nothing of the browser.
func (d *driver) finish(a Action, s step) error {
	s.Outcome = outcomeOK
	if err := d.update(func() { d.Steps = append(d.Steps, s) }); err != nil {
		return err
	}
	if !a.Success {
		return giveUp("not_reached", a.Text, "the model gave up on the goal")
	}
	message := "Done."
	for _, s := range d.Steps {
		if s.StoredAs != "" {
			message += " The secret is in the vault as " + s.StoredAs + "."
		}
	}
	return &ending{done, message, a.Text}
}

package tools

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
	"drawbridge/internal/rows"
)

const (
	// A model that names no file could be shown only some hundred rows anyway.
	defaultRows, defaultShownRows = 100_000, 1000
	mostRowBytes                  = 32 << 20
	// A page has rowsPatience to show its rows, and while it waits for a server, busyPatience.
	rowsPatience, busyPatience = 3 * time.Second, 15 * time.Second
)

type extractInput struct {
	Target   string `json:"target,omitempty"`
	Next     string `json:"next,omitempty" jsonschema:"Target that turns the page"`
	MaxRows  int    `json:"maxRows,omitempty" jsonschema:"Stop after so many"`
	Filename string `json:"filename,omitempty" jsonschema:".csv or .json"`
	OnTab
}

var _ = define(Tool{
	Name: "extract", Effect: MayWrite, Returns: []string{"tab", "columns", "rows", "count", "complete", "stopped", "sent"},
	Positional: []string{"target"}, Example: `--next 'link "Next"' --filename orders.csv`,
	Description: "All rows of a table, grid or list, across scrolling and pages.",
}, runExtract)

// extraction is the state of one call of extract.
type extraction struct {
	*Call
	in   extractInput
	args protocol.RowsArgs

	gathered rows.Gatherer
	pages    int
	// first and last are pieces, of which the first describes the table and the last has the pager.
	first, last protocol.Rows
	hasGap      bool
	unseenCells int
	notes       []string
}

// ending is why an extraction stopped.
type ending struct {
	reason string
	// isComplete is set when the rows came to their own end.
	isComplete bool
}

func runExtract(c *Call, in extractInput) (result api.Result, err error) {
	// Each turn of a page has its own entry, as a click.
	c.entry.Kind, c.sendsOnce = "read", true
	switch {
	case in.Filename != "" && !rows.IsCSV(in.Filename) && !rows.IsJSON(in.Filename):
		return result, badArguments("the filename must end in .csv or .json.")
	case in.MaxRows < 0:
		return result, badArguments("maxRows cannot be negative.")
	case in.MaxRows == 0 && in.Filename == "" && !c.caller.WantsData:
		in.MaxRows = defaultShownRows
	case in.MaxRows == 0:
		in.MaxRows = defaultRows
	}
	e := &extraction{Call: c, in: in, args: protocol.RowsArgs{ID: rand.Text()}}
	if e.args.Next, err = c.optionalTarget(in.Next); err != nil {
		return result, err
	}
	c.entry.Target = ""
	if e.args.Target, err = c.optionalTarget(in.Target); err != nil {
		return result, err
	}
	end, err := e.readPages()
	if err != nil && e.gathered.Len() == 0 {
		return result, err
	}
	return e.report(end, err), nil
}

func (e *extraction) readPages() (ending, error) {
	for wasBusy := false; ; {
		if err := e.awaitPage(wasBusy); err != nil {
			return ending{}, err
		}
		if e.first.Like == nil {
			return ending{}, protocol.Fail(protocol.CodeNotFound, "there is no table, grid or list of like items there. "+
				"Pass as target a CSS selector that matches each item, or use browser_read.")
		}
		if end := e.endOfPage(); end.reason != "" {
			return end, nil
		}
		outcome, err := e.turnPage()
		if err != nil {
			return ending{}, err
		}
		if e.notes, wasBusy = append(e.notes, outcome.Notes...), outcome.Busy != ""; outcome.Dialog != nil {
			return ending{}, protocol.Fail(protocol.CodeDialogOpen, "next opened a dialog. Answer it with browser_handle_dialog.")
		}
	}
}

// awaitPage reads the page until it has rows of its own, or has had its time.
func (e *extraction) awaitPage(wasBusy bool) error {
	quietSince := time.Now()
	for began, waitMs := quietSince, 0; ; waitMs = recheckMs {
		if err := e.readPage(waitMs); err != nil {
			return err
		}
		isBusy := e.last.IsBusy && time.Since(began) < busyPatience
		if isBusy {
			quietSince = time.Now()
		}
		isDue := e.gathered.OnPage() == 0 || e.gathered.RepeatsPage() || wasBusy && isBusy
		if !isDue || e.last.Continues || e.last.Status >= 400 || time.Since(quietSince) > rowsPatience {
			return nil
		}
		if !e.gathered.RepeatsPage() {
			// Under the same id, the document would go on after the rows that are dropped here.
			e.args.ID = rand.Text()
		}
		e.gathered.DropPage()
	}
}

func (e *extraction) readPage(waitMs int) error {
	args := e.args
	args.AwaitChangeMs = waitMs
	for continues := false; ; {
		if err := e.ctx.Err(); err != nil {
			return protocol.Fail(protocol.CodeCancelled, "the call was cancelled.")
		}
		piece, err := send(e.Call, protocol.ReadRows, args)
		if err != nil {
			return err
		}
		continues = continues || piece.Continues
		e.take(piece)
		if e.last.Continues = continues; !piece.HasMore || e.isFull() {
			return nil
		}
		args.Document, args.AwaitChangeMs = piece.Document, 0
	}
}

func (e *extraction) take(piece protocol.Rows) {
	e.gathered.Add(piece.Columns, piece.Rows, page.WithoutMarks)
	piece.Rows = nil
	if e.pages == 0 && piece.Like != nil {
		e.first = piece
	}
	e.first.WasScrolled = e.first.WasScrolled || piece.WasScrolled
	e.last, e.tab = piece, &piece.Tab
	e.hasGap, e.notes = e.hasGap || piece.HasGap, append(e.notes, piece.Notes...)
	e.unseenCells += piece.UnseenCells
	e.running.setProgress(fmt.Sprintf("%s from %s so far", count(e.gathered.Len(), "row"), count(e.pages+1, "page")))
}

func (e *extraction) isFull() bool {
	return e.gathered.Len() > e.in.MaxRows || e.gathered.Bytes() > mostRowBytes
}

// endOfPage closes the page that was read, and gives no reason if there is another to turn to.
func (e *extraction) endOfPage() ending {
	pager, repeats := e.last.Pager, e.gathered.RepeatsPage()
	if pager == nil {
		pager = &protocol.Pager{}
	}
	switch {
	case e.gathered.OnPage() == 0 && e.pages > 0 && e.last.Status >= 400:
		return ending{reason: fmt.Sprintf("the server answered page %d with status %d", e.pages+1, e.last.Status)}
	case e.last.Document == "":
		return ending{reason: fmt.Sprintf("page %d has no such table or list. Take a snapshot to see why", e.pages+1)}
	case e.gathered.OnPage() == 0:
		return ending{fmt.Sprintf("page %d has no rows", e.pages+1), !e.last.IsBusy}
	case !e.gathered.ClosePage(pager.Around, e.last.Continues):
		if repeats {
			return ending{"next no longer changes the rows", !e.last.IsBusy}
		}
		return ending{"next led back to a page that was already read", true}
	}
	e.pages++
	hasNext := pager.Control != nil && !pager.IsDisabled
	switch {
	case e.gathered.Bytes() > mostRowBytes:
		return ending{reason: fmt.Sprintf("one call takes up to %d MB of rows", mostRowBytes>>20)}
	case e.gathered.Len() > e.in.MaxRows || e.gathered.Len() == e.in.MaxRows && hasNext:
		return ending{reason: fmt.Sprintf("maxRows is %d, and there are more", e.in.MaxRows)}
	case e.in.Next == "":
		return ending{"the rows of this page ended, and no next was given", true}
	case pager.Control == nil && e.pages == 1:
		return ending{reason: "nothing on this page matches next. If an earlier extract left the tab on its last page, go back to the first. Else take the ref of next from a snapshot"}
	case pager.Control == nil:
		return ending{"the last page has no next", true}
	case pager.IsDisabled:
		return ending{"next is disabled on the last page", true}
	}
	return ending{}
}

func (e *extraction) turnPage() (outcome protocol.Outcome, err error) {
	// Refs end with their page.
	e.args.Like, e.args.IsStatic = e.first.Like, !e.first.WasScrolled
	if target := e.args.Target; target != nil && target.Node != 0 {
		e.args.Target = nil
	}
	if next := e.args.Next; next != nil && next.Node != 0 {
		e.args.Next, e.args.NextLike = nil, e.last.Pager.Like
	}
	click, _ := Lookup("click")
	logged, _ := json.Marshal(Aimed{Target: e.in.Next})
	step := e.step()
	step.tab, step.browser = e.tab, e.browser
	err = step.audited(click, logged, func() (err error) {
		step.entry.Target = loggableTarget(e.in.Next)
		if err = e.caller.Grant.Check(click); err == nil {
			outcome, err = send(step, protocol.TurnPage, protocol.TurnArgs{Target: *e.last.Pager.Control})
		}
		return err
	})
	e.data.Sent = append(e.data.Sent, step.data.Sent...)
	step.loseSight()
	return outcome, err
}

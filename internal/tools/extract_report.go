package tools

import (
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
	"drawbridge/internal/rows"
)

const (
	// firstRows and firstRowTokens bound what is shown of rows that went to a file.
	firstRows, firstRowTokens = 3, 260
	longestFirstCell          = 60
	mostExtractNotes          = 6
)

func (e *extraction) report(end ending, failure error) (result api.Result) {
	table := e.gathered.Table(e.in.MaxRows)
	var r report
	taken := count(table.Len, "row") + " from " + count(max(e.pages, 1), "page")
	if failure != nil {
		explained := e.explain(protocol.AsFailure(failure))
		result.Code, end.reason = explained.Code, explained.Code
		// A client takes not_connected to mean that nothing ran, and would start again from the wrong page.
		if result.Code == protocol.CodeNotConnected {
			result.Code = protocol.CodeLinkLost
		}
		r.add("%s: extract stopped early, and kept %s. The cause: %s", result.Code, taken, strings.TrimPrefix(explained.Text, explained.Code+": "))
	} else if end.isComplete {
		r.add("%s. It stopped because %s.", taken, end.reason)
	} else {
		r.add("%s. It stopped early, because %s.", taken, end.reason)
	}
	isShort := e.addDoubts(&r, table, end)
	given := table
	if e.in.Filename != "" {
		given, result.Files = table.Head(firstRows), []protocol.File{table.File(e.in.Filename)}
		r.addRows(abridged(given), firstRowTokens)
	} else if shown := r.addRows(table, withoutFraming(snapshotTokens)); shown < table.Len {
		r.add("Only the first %d are shown. Pass a filename for all, or use them in browser_script.", shown)
	}
	e.addAsides(&r)
	e.give(func(d *api.Data) {
		d.Tab, d.Columns, d.Rows, d.Count = e.tab, table.Columns, given.JSON(), &table.Len
		d.Complete, d.Stopped = new(end.isComplete && !isShort), end.reason
	})
	result.Text = r.String()
	return result
}

// addDoubts says whether there is a sign that rows are missing.
func (e *extraction) addDoubts(r *report, table rows.Table, end ending) bool {
	if e.hasGap {
		r.add("The page left a gap among its rows and never drew it, so some may be missing.")
	}
	// Pages differ on whether a header counts.
	saysMore := end.isComplete && e.last.Total > table.Len+1
	if saysMore {
		r.add("The page says that it has %d rows. The others may be on further pages, or folded away.", e.last.Total)
	}
	return e.hasGap || saysMore
}

func abridged(table rows.Table) rows.Table {
	whole := table.Row
	table.Row = func(i int) []string {
		cells := whole(i)
		for column, cell := range cells {
			cells[column] = page.Shorten(cell, longestFirstCell)
		}
		return cells
	}
	return table
}

// addRows returns how many fit.
func (r *report) addRows(table rows.Table, maxTokens int) int {
	// No row costs less than two tokens.
	text := page.Defuse(table.Head(maxTokens/2).Markdown(), nil)
	piece, next := page.Paginate(text, 0, maxTokens)
	shown := strings.Count(piece, "\n")
	if next > 0 {
		piece, shown = piece+"…", max(shown-1, 0)
	}
	r.add("%s", page.Untrusted(piece))
	return shown
}

func (e *extraction) addAsides(r *report) {
	if e.unseenCells > 0 {
		r.add("Left out the text of %s, which nobody can see at this size of the window.", count(e.unseenCells, "cell"))
	}
	if e.last.Footer != "" {
		r.add("The table's footer is not among the rows:\n%s", page.Shrink(page.Untrusted(page.Defuse(e.last.Footer, nil)), firstRowTokens/2))
	}
	if others := e.first.Others; len(others) > 0 && e.args.Like == nil {
		lines := page.Lines(&protocol.Page{Blocks: others})
		r.add("The page has other tables. Pass one as the target:\n%s", page.Untrusted(page.Show(lines, e.namer(e.last.Tab))))
	}
	notes := slices.Compact(e.notes)
	for _, note := range notes[:min(len(notes), mostExtractNotes)] {
		r.add("%s", page.Defuse(note, nil))
	}
	if len(notes) > mostExtractNotes {
		r.add("Left out %d more notes. The audit log has each change.", len(notes)-mostExtractNotes)
	}
}

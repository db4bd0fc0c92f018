package tools

// What read and find say of a file.

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/document"
	"drawbridge/internal/page"
	"drawbridge/internal/pattern"
	"drawbridge/internal/protocol"
)

// bytesPerToken leans high, so that enough of a file is parsed to fill a budget.
const bytesPerToken = 6

func titleOf(d document.Document, p document.Page) string {
	switch d.Kind {
	case document.PDF:
		return fmt.Sprintf("Page %d of %d", p.Number, d.PageCount)
	case document.XLSX:
		return fmt.Sprintf("Sheet %d of %d: %s", p.Number, d.PageCount, p.Name)
	}
	return ""
}

var withinCell = strings.NewReplacer("\r\n", `\n`, "\n", `\n`, "|", `\|`)

func lineOf(d document.Document, row []string) string {
	if d.Kind != document.CSV && d.Kind != document.XLSX {
		return strings.Join(row, " | ")
	}
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = withinCell.Replace(cell)
	}
	return strings.Join(cells, " | ")
}

// fileText is the pages that were read, with the offset at which each starts.
type fileText struct {
	document.Document
	text   string
	starts []int
}

func textOfFile(d document.Document) fileText {
	var text strings.Builder
	var starts []int
	for _, p := range d.Pages {
		starts = append(starts, text.Len())
		if title := titleOf(d, p); title != "" {
			text.WriteString("# " + title + "\n")
		}
		for _, row := range p.Rows {
			text.WriteString(lineOf(d, row) + "\n")
		}
	}
	return fileText{d, text.String(), starts}
}

// pagesBefore are those that start before the offset.
func (t fileText) pagesBefore(offset int) []document.Page {
	count, _ := slices.BinarySearch(t.starts, offset)
	return t.Pages[:count]
}

// fileCursor is a place in a page, with a checksum of what that page has before it.
type fileCursor struct {
	page, offset int
	sum          uint32
}

const fileCursorFormat = "p%d-%d-%x"

func (c fileCursor) String() string { return fmt.Sprintf(fileCursorFormat, c.page, c.offset, c.sum) }

// cursorAt is empty at the end of what was asked for.
func (t fileText) cursorAt(offset int, isOnePage bool) string {
	last := t.Pages[len(t.Pages)-1]
	if offset == len(t.text) && !last.IsCut {
		if isOnePage || t.IsAtEnd() {
			return ""
		}
		return fileCursor{page: last.Number + 1}.String()
	}
	i := max(len(t.pagesBefore(offset+1))-1, 0)
	before := t.text[t.starts[i]:offset]
	return fileCursor{t.Pages[i].Number, len(before), crc32.ChecksumIEEE([]byte(before))}.String()
}

// fileReading asks for a piece of a file.
type fileReading struct {
	page      int
	cursor    string
	maxTokens int
	Saved
}

func staleFileCursor() error {
	return protocol.Fail(protocol.CodeStaleCursor, "that cursor is not from this file as it is now. Read without one.")
}

func (f file) piece(in fileReading) (result api.Result, err error) {
	from := fileCursor{page: in.page}
	if in.cursor != "" {
		if _, err := fmt.Sscanf(strings.TrimSpace(in.cursor), fileCursorFormat, &from.page, &from.offset, &from.sum); err != nil || from.offset < 0 {
			return result, staleFileCursor()
		}
	}
	request := document.Request{First: from.page, Only: in.page > 0}
	if in.maxTokens > 0 {
		// Redaction and the bars between cells make the text longer than what was parsed, or a little shorter.
		request.Enough = 2*from.offset + in.maxTokens*bytesPerToken
	}
	d, _, err := f.read(request)
	if err != nil {
		return result, err
	}
	t := textOfFile(d)
	if from.offset > len(t.text) || from.sum != crc32.ChecksumIEEE([]byte(t.text[:from.offset])) {
		return result, staleFileCursor()
	}
	piece, _ := page.Paginate(t.text, from.offset, withoutFraming(in.maxTokens))
	end := from.offset + len(piece)
	cursor := t.cursorAt(end, request.Only)

	c := f.call
	c.give(func(data *api.Data) {
		data.URL, data.Title, data.Content, data.Cursor, data.PageCount = f.URL, f.Name, piece, cursor, d.PageCount
	})
	result = in.deliver(page.Untrusted(f.header() + "\n" + page.Defuse(strings.TrimRight(piece, "\n"), c.namer(0))))
	// These go to the agent even where the text goes to a file.
	r := report{result.Text}
	if cursor != "" {
		r.add("More follows. Search it with browser_find, or pass cursor %q to browser_read.", cursor)
	}
	if first := d.Pages[0]; first.Scan != nil {
		result.Images, err = f.picture(&r, first)
	} else {
		r.addScans(t.pagesBefore(end), "Pass one as page to browser_read for its picture.")
	}
	r.addLimits(d.Invisible, false)
	result.Text = strings.TrimSpace(r.String())
	return result, err
}

func (r *report) addScans(pages []document.Page, advice string) {
	var runs []string
	start := 0
	for i, p := range pages {
		if !p.IsScan {
			start = i + 1
		} else if isLast := i+1 == len(pages) || !pages[i+1].IsScan; isLast && start == i {
			runs = append(runs, fmt.Sprint(p.Number))
		} else if isLast {
			runs = append(runs, fmt.Sprintf("%d-%d", pages[start].Number, p.Number))
		}
	}
	if len(runs) > 0 {
		r.add("Pages that are scans or pictures: %s. %s", strings.Join(runs, ", "), advice)
	}
}

func (c *Call) readFile(name string, in readInput) (api.Result, error) {
	budget, err := in.budget(in.Saved)
	if err != nil {
		return api.Result{}, err
	}
	return c.withFile(name, func(f file) (api.Result, error) {
		if in.Save {
			return f.save(in.Filename)
		}
		return f.piece(fileReading{in.Page, in.Cursor, budget, in.Saved})
	})
}

// beginFile reads as much of a file's start as maxTokens allows.
func (c *Call) beginFile(name string, maxTokens int) (api.Result, error) {
	return c.withFile(name, func(f file) (api.Result, error) { return f.piece(fileReading{maxTokens: maxTokens}) })
}

// addPDF stands for the snapshot of a tab that shows one. The action that led there has not failed if it is unreadable.
func (r *report) addPDF(c *Call, p *protocol.Page, maxTokens int) {
	result, err := c.beginFile(p.File, maxTokens)
	if err != nil {
		c.unread = err
		result.Text = "The tab shows a PDF that was not read. " + protocol.AsFailure(err).Error()
	}
	r.add("%s", result.Text)
}

func (c *Call) findInFile(name string, in findInput, matches page.Matcher) (api.Result, error) {
	return c.withFile(name, func(f file) (api.Result, error) {
		d, _, err := f.read(document.Request{First: in.Page})
		if err != nil {
			return api.Result{}, err
		}
		if d.Kind == document.PDF {
			matches = acrossLineBreaks(d, matches)
		}
		found, count := page.Find(linesOfFile(d), matches)
		c.give(func(data *api.Data) { data.URL, data.Title, data.Lines = f.URL, f.Name, page.PlainLines(found) })
		var r report
		isCut := in.Page > 1 || !d.IsAtEnd() || slices.ContainsFunc(d.Pages, func(p document.Page) bool { return p.IsScan })
		r.addMatches(page.Fit(found, in.budget(), nil, c.namer(0)), count, isCut)
		r.addScans(d.Pages, "What their pictures show was not searched.")
		if !d.IsAtEnd() {
			r.add("The time ran out. To search the rest, pass page %d.", d.Pages[len(d.Pages)-1].Number+1)
		}
		return in.deliver(r.String()), nil
	})
}

var wordBreak = pattern.Lazy(`(\p{Ll})-(\p{Ll})`)

// acrossLineBreaks joins each two lines of a PDF that match only together, and returns a matcher that also finds
// a word which was broken at the end of a line.
func acrossLineBreaks(d document.Document, exact page.Matcher) page.Matcher {
	matches := func(text string) bool { return exact(text) || exact(wordBreak().ReplaceAllString(text, "$1$2")) }
	for i, p := range d.Pages {
		var rows [][]string
		before := ""
		for _, row := range p.Rows {
			line := lineOf(d, row)
			if both := before + " " + line; before != "" && matches(both) && !matches(before) && !matches(line) {
				rows, line = rows[:len(rows)-1], both
			}
			rows, before = append(rows, []string{line}), line
		}
		d.Pages[i].Rows = rows
	}
	return matches
}

// linesOfPDF are all the lines of the PDF that a tab shows.
func (c *Call) linesOfPDF(p *protocol.Page) (lines []page.Line, err error) {
	_, err = c.withFile(p.File, func(f file) (api.Result, error) {
		d, _, err := f.read(document.Request{})
		lines, p.Truncated = linesOfFile(d), !d.IsAtEnd()
		return api.Result{}, err
	})
	return lines, err
}

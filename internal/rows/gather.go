package rows

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"drawbridge/internal/protocol"
)

// cellBorder parts the cells of a kept row. No text of a page has it.
const cellBorder = "\x00"

type column struct {
	protocol.Column
	// slot is where a kept row has this column's text. Its links follow.
	slot              int
	hasText, hasLinks bool
}

// Gatherer collects the rows of one page after another. Each row is kept as one string, which costs little more than its text.
type Gatherer struct {
	columns []*column
	rows    []string
	bytes   int
	// The rows from pageStart on are those of the open page, and previous has the hashes of the page before it.
	pageStart      int
	page, previous []uint64
	// repeated counts the first rows of the open page that are those of the page before.
	repeated int
	visited  map[uint64]bool
}

var seed = maphash.MakeSeed()

// Add takes a piece of the open page.
func (g *Gatherer) Add(columns []protocol.Column, rows []protocol.Row, clean func(string) string) {
	known := g.place(columns, clean)
	for _, row := range rows {
		slots := make([]string, 2*len(g.columns))
		for i, column := range known[:min(len(known), len(row.Cells), len(row.Links))] {
			text, links := clean(row.Cells[i]), clean(row.Links[i])
			slots[column.slot], slots[column.slot+1] = strings.ReplaceAll(text, cellBorder, ""), links
			// A column without a name, whose boxes are all unticked, only selects rows.
			column.hasText = column.hasText || text != "" && text != "false"
			column.hasLinks = column.hasLinks || links != ""
		}
		kept := strings.TrimRight(strings.Join(slots, cellBorder), cellBorder)
		hash := maphash.String(seed, kept)
		if at := len(g.page); g.repeated == at && at < len(g.previous) && g.previous[at] == hash {
			g.repeated++
		}
		g.rows, g.page, g.bytes = append(g.rows, kept), append(g.page, hash), g.bytes+len(kept)
	}
}

// place puts each new column after the one that it follows in this piece.
func (g *Gatherer) place(columns []protocol.Column, clean func(string) string) []*column {
	known, after := make([]*column, len(columns)), -1
	for i, given := range columns {
		given.Key, given.Name = clean(given.Key), clean(given.Name)
		at := slices.IndexFunc(g.columns, func(c *column) bool { return c.Key == given.Key })
		if at < 0 {
			at = after + 1
			g.columns = slices.Insert(g.columns, at, &column{Column: given, slot: 2 * len(g.columns)})
		}
		known[i], after = g.columns[at], at
	}
	return known
}

// doubtful counts the open page's first rows that may be the page before, shown again or with more rows below.
func (g *Gatherer) doubtful() int {
	if g.repeated == len(g.previous) || g.repeated == len(g.page) {
		return g.repeated
	}
	return 0
}

// Len counts the rows that are sure to be new.
func (g *Gatherer) Len() int { return len(g.rows) - g.doubtful() }

// Bytes is the size of all rows.
func (g *Gatherer) Bytes() int { return g.bytes }

// OnPage counts the rows of the open page.
func (g *Gatherer) OnPage() int { return len(g.page) }

// RepeatsPage says whether the open page has the very rows of the one before.
func (g *Gatherer) RepeatsPage() bool { return slices.Equal(g.page, g.previous) }

// DropPage forgets the open page, to read it again.
func (g *Gatherer) DropPage() {
	g.remove(len(g.page))
	g.page, g.repeated = nil, 0
}

func (g *Gatherer) remove(count int) {
	for _, row := range g.rows[g.pageStart:][:count] {
		g.bytes -= len(row)
	}
	g.rows = slices.Delete(g.rows, g.pageStart, g.pageStart+count)
}

// ClosePage keeps the open page, unless it was met before with the same label, which is the text around its pager.
// With `continues` its rows were added below those of the page before.
func (g *Gatherer) ClosePage(label string, continues bool) (isNew bool) {
	page := g.page
	if continues {
		page = append(g.previous, page...)
	}
	identity := maphash.String(seed, label)
	for _, hash := range page {
		identity = maphash.Comparable(seed, [2]uint64{identity, hash})
	}
	if g.visited[identity] {
		g.DropPage()
		return false
	}
	if g.visited == nil {
		g.visited = map[uint64]bool{}
	}
	if !continues && g.repeated == len(g.previous) && len(g.page) > g.repeated {
		g.remove(g.repeated)
	}
	g.visited[identity] = true
	g.pageStart, g.previous, g.page, g.repeated = len(g.rows), page, nil, 0
	return true
}

// Table ends the gathering, and has up to `most` rows. A column with links is followed by one of their addresses.
func (g *Gatherer) Table(most int) Table {
	g.remove(g.doubtful())
	var names []string
	var slots []int
	add := func(name string, slot int) string {
		unique := name
		for copies := 2; slices.Contains(names, unique); copies++ {
			unique = fmt.Sprint(name, " ", copies)
		}
		names, slots = append(names, unique), append(slots, slot)
		return unique
	}
	for i, column := range g.columns {
		name := cmp.Or(column.Name, fmt.Sprint("column ", i+1))
		if column.Name != "" || column.hasText {
			name = add(name, column.slot)
		}
		if column.hasLinks {
			add(name+" link", column.slot+1)
		}
	}
	return Table{names, min(len(g.rows), most), func(i int) []string {
		kept, cells := strings.Split(g.rows[i], cellBorder), make([]string, len(slots))
		for column, slot := range slots {
			if slot < len(kept) {
				cells[column] = kept[slot]
			}
		}
		return cells
	}}
}

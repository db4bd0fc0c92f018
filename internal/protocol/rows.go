package protocol

// Commands that read the rows of a table, a grid or a list. Turning a page is a click like any other, but for
// its pace, and no reading of the page follows it.
var (
	ReadRows = declare[RowsArgs, Rows]("readRows")
	TurnPage = declare[TurnArgs, Outcome]("turnPage")
)

// RowsArgs asks for the next rows of one extraction, scrolling for them if need be.
type RowsArgs struct {
	// ID names the extraction, whose place in the rows the page's document keeps.
	ID string `json:"id"`
	// Document goes on there. Without it the rows are looked for anew, as after a page was turned.
	Document string `json:"document,omitempty"`
	// Target and Next are as the agent gave them. Like and NextLike find on another page what they were on the first.
	Target   *Target   `json:"target,omitempty"`
	Like     *Likeness `json:"like,omitempty"`
	Next     *Target   `json:"next,omitempty"`
	NextLike string    `json:"nextLike,omitempty"`
	// IsStatic is set once a page has shown that scrolling brings no rows.
	IsStatic bool `json:"isStatic,omitempty"`
	// AwaitChangeMs first waits up to this long for the page to change.
	AwaitChangeMs int `json:"awaitChangeMs,omitempty"`
}

// Likeness tells a table or list from the others of its page. It holds no text.
type Likeness struct {
	Shape   string `json:"shape" verbatim:"true"`
	Place   string `json:"place" verbatim:"true"`
	Ordinal int    `json:"ordinal"`
}

// Rows is a piece of a table, with secrets and invisible text removed.
type Rows struct {
	Tab int `json:"tab"`
	// Document and Like are missing when the page has no such table or list.
	Document string    `json:"document,omitempty" verbatim:"true"`
	Like     *Likeness `json:"like,omitempty"`
	Columns  []Column  `json:"columns"`
	Rows     []Row     `json:"rows"`
	// Continues is set when a turn has only added rows below those that were read.
	Continues bool `json:"continues,omitempty"`
	// HasMore is set until the last piece of a page, which has the Pager.
	HasMore     bool   `json:"hasMore,omitempty"`
	Pager       *Pager `json:"pager,omitempty"`
	WasScrolled bool   `json:"wasScrolled,omitempty"`
	// HasGap is set when the page never drew some rows before or among these.
	HasGap bool `json:"hasGap,omitempty"`
	// UnseenCells counts those that are empty because their text is invisible.
	UnseenCells int `json:"unseenCells,omitempty"`
	// Total is how many rows the page says that there are.
	Total int `json:"total,omitempty"`
	// Footer is the text of a table's own footer, which is no row.
	Footer string `json:"footer,omitempty"`
	// Others are the page's other tables, where the agent named none.
	Others []Block `json:"others,omitempty"`
	// IsBusy is set while the page waits for a server, and Status is its own HTTP status.
	IsBusy bool     `json:"isBusy,omitempty"`
	Status int      `json:"status,omitempty"`
	Notes  []string `json:"notes,omitempty"`
}

// Column has a key that is the same on every page. Its name may be empty, or that of another.
type Column struct {
	Key  string `json:"key"`
	Name string `json:"name"`
}

// Row has the text of each column, and the addresses of its links, with spaces between them.
type Row struct {
	Cells []string `json:"cells"`
	Links []string `json:"links"`
}

// Pager is what turns the page.
type Pager struct {
	// Control is missing when nothing matches.
	Control    *Target `json:"control,omitempty"`
	IsDisabled bool    `json:"isDisabled,omitempty"`
	Like       string  `json:"like,omitempty" verbatim:"true"`
	// Around is the text near it, such as "Page 2 of 9".
	Around string `json:"around,omitempty"`
}

// TurnArgs clicks Target.
type TurnArgs struct {
	Target Target `json:"target"`
}

package protocol

// In any text from a page, a secret stands as SecretStart, its kind, a space, the document, a space, the node
// and SecretEnd. Both are Unicode noncharacters, which the extension strips from what pages say.
const (
	SecretStart = "\uFDD0"
	SecretEnd   = "\uFDD1"
)

// Page is what a person could see in a tab, in reading order, with secrets already removed.
type Page struct {
	Tab      int     `json:"tab"`
	Document string  `json:"document" verbatim:"true"`
	URL      string  `json:"url"`
	Title    string  `json:"title"`
	Blocks   []Block `json:"blocks"`
	// Invisible counts the characters that were left out because nobody can see them.
	Invisible int `json:"invisible,omitempty"`
	// Truncated is set when the page is past the limits of one reading.
	Truncated bool `json:"truncated,omitempty"`
	// Tools are what the page and its frames offer through WebMCP.
	Tools []PageTool `json:"tools,omitempty"`
	// File is the id of the PDF that the tab shows. Such a page has no blocks.
	File string `json:"file,omitempty" verbatim:"true"`
	// Handoff names a step that is the user's to take.
	Handoff string `json:"handoff,omitempty" enum:"sign-in,second factor,CAPTCHA,challenge"`
}

// Block is one line of a page.
type Block struct {
	Kind string `json:"kind,omitempty" enum:"heading,item,row,quote"`
	// Level is a heading's rank or a list item's nesting.
	Level int `json:"level,omitempty"`
	// Document is set for the blocks of a frame.
	Document string `json:"document,omitempty" verbatim:"true"`
	InView   bool   `json:"inView,omitempty"`
	Main     bool   `json:"main,omitempty"`
	Parts    []Part `json:"parts"`
}

// Part is a run of text or, with a role, a control or a landmark whose name is Text. The role "|" parts cells.
type Part struct {
	Text string `json:"text,omitempty"`
	Role string `json:"role,omitempty" verbatim:"true"`
	// Node identifies the element within its document, for as long as it means the same thing.
	Node  int    `json:"node,omitempty"`
	Value string `json:"value,omitempty"`
	// Caption is a control's visible text, where its name says something else.
	Caption string `json:"caption,omitempty"`
	// Icon is what the page's code calls the picture on a control that has no name.
	Icon    string   `json:"icon,omitempty"`
	States  []string `json:"states,omitempty" verbatim:"true"`
	Options []string `json:"options,omitempty"`
	URL     string   `json:"url,omitempty"`
	// Revision tells one value of a redacted field from the next. It is never shown.
	Revision int  `json:"revision,omitempty"`
	Box      *Box `json:"box,omitempty"`
}

// Box is a rectangle in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Point is a place in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Target names one element: by Document and Node, by Selector, by Role and Name, or by Text.
type Target struct {
	Document string `json:"document,omitempty"`
	Node     int    `json:"node,omitempty"`
	Selector string `json:"selector,omitempty"`
	Role     string `json:"role,omitempty"`
	// Name is, beside a node, the name that the agent was last shown.
	Name string `json:"name,omitempty"`
	Text string `json:"text,omitempty"`
}

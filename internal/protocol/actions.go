package protocol

// Commands that change a page.
var (
	Act          = declare[ActArgs, Outcome]("act")
	Evaluate     = declare[EvaluateArgs, Outcome]("evaluate")
	HandleDialog = declare[HandleDialogArgs, Outcome]("handleDialog")
)

// CodeWouldOverwrite says that typing would destroy formatting, or text that the agent was not shown.
var CodeWouldOverwrite = code("would_overwrite")

// ActArgs holds steps that count as one command, such as the fields of a form.
type ActArgs struct {
	Steps []Step `json:"steps"`
}

// Step is one thing that a person would do.
type Step struct {
	Do     string  `json:"do" enum:"click,hover,scroll,type,fill,edit,keys,select,press,drag,drop,upload"`
	Target *Target `json:"target,omitempty"`
	// At is a place in the viewport or, with Target, an offset from its middle.
	At *Point `json:"at,omitempty"`
	// To and ToPoint are where a drag ends. With To, ToPoint is an offset from it, and Direction is the side of it.
	To      *Target `json:"to,omitempty"`
	ToPoint *Point  `json:"toPoint,omitempty"`
	// Via is where a drag passes on its way. These, and ToPoint without To, count as At does.
	Via []Point `json:"via,omitempty"`
	// Text is what to type or fill in.
	Text   string `json:"text,omitempty"`
	Slowly bool   `json:"slowly,omitempty"`
	// Overwrite lets Text replace what is formatted, or was not shown whole.
	Overwrite bool `json:"overwrite,omitempty"`
	// An edit puts Text in the place of Old, or at an Edge of the field.
	Old       string   `json:"old,omitempty"`
	Edge      string   `json:"edge,omitempty" enum:"start,end"`
	Values    []string `json:"values,omitempty"`
	Key       string   `json:"key,omitempty"`
	Modifiers []string `json:"modifiers,omitempty" enum:"Alt,Control,ControlOrMeta,Meta,Shift"`
	Button    string   `json:"button,omitempty" enum:"left,right,middle"`
	Double    bool     `json:"double,omitempty"`
	Direction string   `json:"direction,omitempty" enum:"up,down,left,right,top,bottom"`
	Pixels    int      `json:"pixels,omitempty"`
	Files     []File   `json:"files,omitempty"`
	// Data maps MIME types to the text to drop.
	Data map[string]string `json:"data,omitempty"`
}

// File travels as bytes, so that only the agent's own process touches its paths.
type File struct {
	Name     string `json:"name"`
	MimeType string `json:"mimeType,omitempty"`
	Data     []byte `json:"data"`
}

// Outcome is the state of a tab after a command.
type Outcome struct {
	// Page is missing while a dialog is open, and when the tab is empty or gone.
	Page *Page `json:"page,omitempty"`
	// Busy says what the page was still doing when the wait ended.
	Busy   string  `json:"busy,omitempty"`
	Dialog *Dialog `json:"dialog,omitempty"`
	// Notes are the extension's own words. Any page text in them is quoted.
	Notes []string `json:"notes,omitempty"`
	// Value is the JSON that a script returned.
	Value string `json:"value,omitempty"`
}

// Download is a file that one of the agent's tabs began to download.
type Download struct {
	Path  string `json:"path"`
	URL   string `json:"url"`
	Bytes int    `json:"bytes"`
	State string `json:"state"`
}

// Downloads lists an agent's downloads.
type Downloads struct {
	Downloads []Download `json:"downloads"`
}

// Dialog is an open alert, confirm, prompt or beforeunload dialog.
type Dialog struct {
	Kind    string `json:"kind" enum:"alert,confirm,prompt,beforeunload"`
	Message string `json:"message"`
}

// HandleDialogArgs answers the open dialog.
type HandleDialogArgs struct {
	Accept bool   `json:"accept"`
	Text   string `json:"text,omitempty"`
}

// EvaluateArgs runs a function in the page, with the target as its argument.
type EvaluateArgs struct {
	Function string  `json:"function"`
	Target   *Target `json:"target,omitempty"`
}

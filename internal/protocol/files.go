package protocol

// Commands for the files that an agent's tabs have shown or downloaded. The daemon parses one, and has the
// extension remove the secrets from its text.
var (
	OpenFile = declare[OpenFileArgs, OpenedFile]("openFile")
	Screen   = declare[ScreenArgs, Screened]("screen")
)

// A file that cannot be read.
var (
	CodeDamaged   = code("damaged")
	CodeEncrypted = code("encrypted")
)

// MaxFileBytes bounds a file that is read or saved. In base64 it fits one message of a browser's content script.
const MaxFileBytes = 40 << 20

// OpenFileArgs names a file by its name, path or address. Of several, the newest is meant.
type OpenFileArgs struct {
	File string `json:"file"`
}

// OpenedFile is for the daemon alone, since its content still has its secrets.
type OpenedFile struct {
	// ID stands for this very file in later commands.
	ID   string `json:"id" verbatim:"true"`
	Name string `json:"name"`
	URL  string `json:"url"`
	// Bytes is its size. Past the limit it has no content.
	Bytes int    `json:"bytes"`
	Data  []byte `json:"data,omitempty"`
	// Path is where a download lies, and Ended when it was complete, in milliseconds since 1970.
	Path  string `json:"path,omitempty" verbatim:"true"`
	Ended int    `json:"ended,omitempty"`
}

// ScreenArgs has the text of a file, as tables of rows of cells.
type ScreenArgs struct {
	File string `json:"file"`
	// Layout "lines" may wrap a value from one row to the next.
	Layout string       `json:"layout" enum:"lines,table,json"`
	Tables [][][]string `json:"tables"`
}

// Screened has the same tables, rows and cells, without secrets and unseen characters.
type Screened struct {
	Tables [][][]string `json:"tables"`
	// Secrets is above 0 if any were removed.
	Secrets int `json:"secrets"`
}

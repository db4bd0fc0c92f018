package protocol

// Commands that read a page.
var (
	Observe       = declare[ObserveArgs, Outcome]("observe")
	Screenshot    = declare[ScreenshotArgs, Image]("screenshot")
	ListDownloads = declare[None, Downloads]("listDownloads")
)

// ObserveArgs reads the page, or the part of it under Target.
type ObserveArgs struct {
	Target *Target `json:"target,omitempty"`
	URLs   bool    `json:"urls,omitempty"`
	Boxes  bool    `json:"boxes,omitempty"`
	Depth  int     `json:"depth,omitempty"`
	// AwaitChangeMs first waits up to this long for the page to change.
	AwaitChangeMs int `json:"awaitChangeMs,omitempty"`
}

// ScreenshotArgs pictures the viewport, the whole page or one element.
type ScreenshotArgs struct {
	Target   *Target `json:"target,omitempty"`
	FullPage bool    `json:"fullPage,omitempty"`
	Format   string  `json:"format" enum:"png,jpeg,webp"`
	// Sheet pictures that part of the whole page, counted from 0, in the shape of a sheet of paper.
	Sheet *int `json:"sheet,omitempty"`
	// DevicePixels asks for the screen's own density instead of one pixel for each CSS pixel.
	DevicePixels bool `json:"devicePixels,omitempty"`
	// Marks asks where the picture shows things that can be pointed at.
	Marks bool `json:"marks,omitempty"`
}

// Image is a screenshot with its secrets painted over.
type Image struct {
	Data []byte `json:"data"`
	// Scale is the number of image pixels for each CSS pixel.
	Scale float64  `json:"scale"`
	Notes []string `json:"notes,omitempty"`
	// Sheets is how many the page fills, when one was asked for.
	Sheets int `json:"sheets,omitempty"`
	// Marks has a block of one part for each thing, with its box in the picture's pixels.
	Marks *Page `json:"marks,omitempty"`
}

// Commands that read a page in other forms than a snapshot.
var (
	ReadMarkup   = declare[MarkupArgs, Markup]("readMarkup")
	Report       = declare[ReportArgs, Outcome]("report")
	ReadConsole  = declare[ConsoleArgs, Console]("readConsole")
	ListRequests = declare[None, Requests]("listRequests")
	ReadRequest  = declare[RequestArgs, RequestDetails]("readRequest")
)

// MarkupArgs reads the page, or the part of it under Target, as HTML.
type MarkupArgs struct {
	Target *Target `json:"target,omitempty"`
}

// Markup is HTML without secrets, scripts and invisible text, with shadow roots and frames in place.
type Markup struct {
	// Page has no blocks.
	Page Page   `json:"page"`
	HTML string `json:"html"`
}

// ReportArgs asks for facts about a page, which come as its blocks.
type ReportArgs struct {
	Kind       string   `json:"kind" enum:"query,forms,info,inspect,performance"`
	Target     *Target  `json:"target,omitempty"`
	Selector   string   `json:"selector,omitempty"`
	Properties []string `json:"properties,omitempty"`
}

// ConsoleArgs reads the current page's messages, or with All those of the tab's earlier pages too.
type ConsoleArgs struct {
	All bool `json:"all,omitempty"`
}

// Console is what pages logged, oldest first.
type Console struct {
	Messages []ConsoleMessage `json:"messages"`
}

// ConsoleMessage is one line of the console.
type ConsoleMessage struct {
	Level string `json:"level" enum:"error,warning,info,debug"`
	Text  string `json:"text"`
}

// Requests lists what the current page has requested.
type Requests struct {
	Requests []RequestSummary `json:"requests"`
}

// RequestSummary is one request. Without a duration it has not ended.
type RequestSummary struct {
	Index      int    `json:"index"`
	Method     string `json:"method"`
	URL        string `json:"url"`
	Type       string `json:"type"`
	Status     int    `json:"status,omitempty"`
	Error      string `json:"error,omitempty"`
	DurationMs *int   `json:"durationMs,omitempty"`
}

// RequestArgs names a request by its index.
type RequestArgs struct {
	Index int `json:"index"`
	// Bytes asks for the response's body as a file, if it is not text.
	Bytes bool `json:"bytes,omitempty"`
}

// RequestDetails has a request's headers and bodies, redacted.
type RequestDetails struct {
	Summary         RequestSummary `json:"summary"`
	RequestHeaders  string         `json:"requestHeaders"`
	RequestBody     string         `json:"requestBody"`
	ResponseHeaders string         `json:"responseHeaders"`
	ResponseBody    string         `json:"responseBody"`
	ResponseFile    *File          `json:"responseFile,omitempty"`
}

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
	// DevicePixels asks for the screen's own density instead of one pixel for each CSS pixel.
	DevicePixels bool `json:"devicePixels,omitempty"`
}

// Image is a screenshot with its secrets painted over.
type Image struct {
	Data []byte `json:"data"`
	// Scale is the number of image pixels for each CSS pixel.
	Scale float64  `json:"scale"`
	Notes []string `json:"notes,omitempty"`
}

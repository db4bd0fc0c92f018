package tools

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

type windowsInput struct {
	Action string `json:"action,omitempty" enum:"list,new"`
	URL    string `json:"url,omitempty"`
}

var _ = define(Tool{
	Name: "windows", Group: "browse", Effect: Browses, Returns: slices.Concat(aPage, []string{"tabs"}), Positional: []string{"action", "url"}, Example: "new https://example.com",
	Description: "List the windows that hold your tabs, or open a tab in a new window behind the user's.",
}, func(c *Call, in windowsInput) (api.Result, error) {
	if in.Action == "new" {
		return c.arrived(send(c, protocol.OpenTab, protocol.OpenTabArgs{URL: in.URL, InWindow: true}))
	}
	list, err := send(c, protocol.ListTabs, protocol.None{})
	c.give(func(d *api.Data) { d.Tabs = list.Tabs })
	var windows []string
	for _, tab := range list.Tabs {
		if tab.Window >= len(windows) {
			windows = append(windows, fmt.Sprintf("Window %d has tab", len(windows)))
		}
		windows[min(max(tab.Window, 0), len(windows)-1)] += fmt.Sprint(" ", tab.Number)
	}
	return api.Result{Text: cmp.Or(strings.Join(windows, "\n"), "You have no tabs.")}, err
})

var _ = define(Tool{
	Name: "downloads", Group: "browse", Effect: Reads, Returns: []string{"downloads"}, Description: "The downloads that your tabs began, with path, size and state.",
}, func(c *Call, _ struct{}) (api.Result, error) {
	list, err := send(c, protocol.ListDownloads, protocol.None{})
	c.give(func(d *api.Data) { d.Downloads = list.Downloads })
	var lines []string
	for _, download := range list.Downloads {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %q, %d bytes %s", download.State, download.Path, download.Bytes, download.URL)))
	}
	return c.newest(lines, Saved{}, "Your tabs began no downloads."), err
})

type pdfInput struct {
	Saved
	OnTab
}

const mostSheets = 30

// The browser's own printing would carry secrets and invisible text, so a PDF is made of painted-over pictures.
var _ = define(Tool{
	Name: "pdf", Group: "browse", Effect: Reads, Positional: []string{"filename"}, Example: "page.pdf",
	Description: "Save the page as a PDF of pictures, with secrets painted over.",
}, func(c *Call, in pdfInput) (result api.Result, err error) {
	var sheets [][]byte
	total := 1
	for sheet := 0; sheet < min(total, mostSheets); sheet++ {
		image, err := send(c, protocol.Screenshot, protocol.ScreenshotArgs{FullPage: true, Sheet: &sheet, Format: "jpeg", DevicePixels: true})
		if err != nil {
			return result, err
		}
		sheets, total, c.tab = append(sheets, image.Data), image.Sheets, c.entry.Tab
	}
	if total > mostSheets {
		result.Text = fmt.Sprintf("The page fills %d sheets, and the file has the first %d.", total, mostSheets)
	}
	data, err := page.PDF(sheets)
	result.Files = []protocol.File{{Name: cmp.Or(in.Filename, "page.pdf"), MimeType: "application/pdf", Data: data}}
	return result, err
})

type mediaInput struct {
	ColorScheme   string `json:"colorScheme,omitempty" enum:"light,dark"`
	ReducedMotion string `json:"reducedMotion,omitempty" enum:"reduce,no-preference"`
	ForcedColors  string `json:"forcedColors,omitempty" enum:"active,none"`
	Contrast      string `json:"contrast,omitempty" enum:"more,no-preference"`
	Media         string `json:"media,omitempty" enum:"screen,print"`
	OnTab
}

var _ = define(Tool{
	Name: "emulate_media", Group: "browse", Effect: Browses, Returns: aChange, Example: "--color-scheme dark",
	Description: "Emulate media features in a tab. Those left out go back to the browser's own.",
}, func(c *Call, in mediaInput) (api.Result, error) {
	features := map[string]string{
		"prefers-color-scheme": in.ColorScheme, "prefers-reduced-motion": in.ReducedMotion,
		"forced-colors": in.ForcedColors, "prefers-contrast": in.Contrast,
	}
	maps.DeleteFunc(features, func(_, value string) bool { return value == "" })
	return c.changed(send(c, protocol.EmulateMedia, protocol.MediaArgs{Media: in.Media, Features: features}))
})

var _ = define(Tool{
	Name: "performance", Group: "browse", Effect: Reads, Returns: aReport, Description: "The page's load timings and slowest resources.",
}, func(c *Call, _ OnTab) (api.Result, error) {
	return c.report(Reported{}, protocol.ReportArgs{Kind: "performance"}, "")
})

package tools

import (
	"cmp"
	"path"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

type screenshotInput struct {
	Target string `json:"target,omitempty"`
	Described
	FullPage bool   `json:"fullPage,omitempty"`
	Type     string `json:"type,omitempty" enum:"png,jpeg,webp"`
	Scale    string `json:"scale,omitempty" enum:"css,device"`
	Saved
	OnTab
}

var formatOfExtension = map[string]string{".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}

var _ = define(Tool{
	Name: "take_screenshot", Effect: Reads, Positional: []string{"filename"}, Example: "page.png",
	Description: "A picture, with secrets painted over. Snapshots cost less.",
}, func(c *Call, in screenshotInput) (api.Result, error) {
	target, err := c.optionalTarget(in.Target)
	if err != nil {
		return api.Result{}, err
	}
	if target != nil && in.FullPage {
		return api.Result{}, badArguments("pass either a target or fullPage.")
	}
	format := cmp.Or(in.Type, formatOfExtension[strings.ToLower(path.Ext(in.Filename))], "jpeg")
	image, err := send(c, protocol.Screenshot, protocol.ScreenshotArgs{
		Target: target, FullPage: in.FullPage, Format: format, DevicePixels: in.Scale == "device",
	})
	if err != nil {
		return api.Result{}, err
	}
	r := report(image.Notes)
	if image.Scale != 1 {
		r.add("The picture has %.3g pixels for each CSS pixel.", image.Scale)
	}
	result := r.result()
	file := []protocol.File{{Name: cmp.Or(in.Filename, "screenshot."+format), MimeType: "image/" + format, Data: image.Data}}
	if in.Filename != "" {
		result.Files = file
	} else {
		result.Images = file
	}
	return result, nil
})

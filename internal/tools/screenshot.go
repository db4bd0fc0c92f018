package tools

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

type screenshotInput struct {
	Target string `json:"target,omitempty"`
	Described
	FullPage bool   `json:"fullPage,omitempty"`
	Type     string `json:"type,omitempty" enum:"png,jpeg,webp"`
	Scale    string `json:"scale,omitempty" enum:"css,device"`
	Refs     bool   `json:"refs,omitempty" jsonschema:"Draw refs on it"`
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
	args := protocol.ScreenshotArgs{Target: target, FullPage: in.FullPage, Format: format, DevicePixels: in.Scale == "device"}
	if in.Refs {
		if in.FullPage || format == "webp" {
			return api.Result{}, badArguments("refs are drawn on a png or jpeg of the viewport or of a target. Scroll for the rest.")
		}
		args.Marks, args.Format = true, "png"
	}
	image, err := send(c, protocol.Screenshot, args)
	if err != nil {
		return api.Result{}, err
	}
	r := report(image.Notes)
	if image.Scale != 1 {
		r.add("The picture has %.3g pixels for each CSS pixel.", image.Scale)
	}
	if image.Marks != nil {
		if image.Data, err = page.Labelled(image.Data, r.addLabels(c, image.Marks), format); err != nil {
			return api.Result{}, err
		}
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

// addLabels gives each mark its ref, and lists those that no snapshot has.
func (r *report) addLabels(c *Call, marks *protocol.Page) (labels []page.Label) {
	c.agent.glance(c.tabKey(marks.Tab), marks)
	ref := c.namer(marks.Tab)
	var shapes []string
	for _, block := range marks.Blocks {
		for _, part := range block.Parts {
			if part.Box == nil {
				continue
			}
			label := page.Label{Text: ref(block.Document, part.Node, part.Text), Box: *part.Box}
			labels = append(labels, label)
			if box := label.Box; part.Role == "shape" {
				shapes = append(shapes, fmt.Sprintf("[%s] at %.0f,%.0f", label.Text, box.X+box.Width/2, box.Y+box.Height/2))
			}
		}
	}
	r.add("The picture shows %d refs. Each is a target for any tool.", len(labels))
	if len(shapes) > 0 {
		r.add("Shapes that snapshots leave out: %s.", strings.Join(shapes, ", "))
	}
	return labels
}

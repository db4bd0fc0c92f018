package tools

import (
	"path"
	"strings"

	"drawbridge/internal/api"
	"drawbridge/internal/files"
	"drawbridge/internal/protocol"
)

// Uploaded is embedded in the input of a tool that takes files. The agent's own process turns Paths into Files.
type Uploaded struct {
	Paths []string        `json:"paths,omitempty"`
	Files []protocol.File `json:"files,omitempty" secret:"true"`
}

func (u Uploaded) checked() ([]protocol.File, error) {
	if len(u.Paths) > 0 {
		return nil, badArguments("the daemon reads no paths, and nor does a script. Over HTTP, send files: [{name, mimeType, data}], with the data in base64.")
	}
	size := 0
	for i, file := range u.Files {
		size += len(file.Data)
		u.Files[i].Name = path.Base(strings.ReplaceAll(file.Name, `\`, "/"))
	}
	if size > files.MaxUploadBytes {
		return nil, protocol.Fail(protocol.CodeTooLarge, "one call may upload up to %d MB. Send less.", files.MaxUploadBytes>>20)
	}
	return u.Files, nil
}

type uploadInput struct {
	Uploaded
	Target string `json:"target,omitempty" jsonschema:"An input, button or drop zone; default the one just clicked"`
	OnTab
}

var _ = define(Tool{
	Name: "file_upload", Effect: Writes, Returns: aChange, Positional: []string{"paths"}, Example: "report.pdf --target e7", Description: "Upload files.",
}, func(c *Call, in uploadInput) (result api.Result, err error) {
	step := protocol.Step{Do: "upload"}
	if step.Files, err = in.checked(); err != nil {
		return result, err
	}
	if step.Target, err = c.optionalTarget(in.Target); err != nil {
		return result, err
	}
	return c.act(step)
})

type dropInput struct {
	Aimed
	Uploaded
	Data map[string]string `json:"data,omitempty" secret:"true" jsonschema:"MIME type to text"`
}

var _ = define(Tool{
	Name: "drop", Effect: Writes, Returns: aChange, Positional: []string{"target", "paths"}, Example: "e7 photo.jpg", Description: "Drop files or data on an element.",
}, func(c *Call, in dropInput) (api.Result, error) {
	dropped, err := in.checked()
	if err != nil {
		return api.Result{}, err
	}
	if len(dropped) == 0 && len(in.Data) == 0 {
		return api.Result{}, badArguments("pass paths or data.")
	}
	return c.actOn(in.Target, protocol.Step{Do: "drop", Files: dropped, Data: in.Data})
})

type dragInput struct {
	StartTarget  string  `json:"startTarget"`
	EndTarget    string  `json:"endTarget"`
	StartElement string  `json:"startElement,omitempty" secret:"true"`
	EndElement   string  `json:"endElement,omitempty" secret:"true"`
	Position     string  `json:"position,omitempty" enum:"before,after"`
	OffsetX      float64 `json:"offsetX,omitempty" jsonschema:"From the end's middle"`
	OffsetY      float64 `json:"offsetY,omitempty"`
	OnTab
}

var _ = define(Tool{
	Name: "drag", Effect: Writes, Returns: aChange, Positional: []string{"startTarget", "endTarget"}, Example: "e4 e9", Description: "Drag one element onto another.",
}, func(c *Call, in dragInput) (api.Result, error) {
	to, err := c.target(in.EndTarget)
	if err != nil {
		return api.Result{}, err
	}
	step := protocol.Step{Do: "drag", To: to, Direction: map[string]string{"before": "top", "after": "bottom"}[in.Position]}
	if in.OffsetX != 0 || in.OffsetY != 0 {
		step.ToPoint = &protocol.Point{X: in.OffsetX, Y: in.OffsetY}
	}
	return c.actOn(in.StartTarget, step)
})

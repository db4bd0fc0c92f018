package tools

import (
	"cmp"

	"drawbridge/internal/api"
	"drawbridge/internal/protocol"
)

type mouseInput struct {
	Action    string           `json:"action" enum:"click,double_click,move,drag,scroll"`
	X         *float64         `json:"x,omitempty"`
	Y         *float64         `json:"y,omitempty"`
	Target    string           `json:"target,omitempty" jsonschema:"All points then count from its middle"`
	Path      []protocol.Point `json:"path,omitempty" jsonschema:"Further points of a drag or move"`
	EndX      *float64         `json:"endX,omitempty"`
	EndY      *float64         `json:"endY,omitempty"`
	Button    string           `json:"button,omitempty" enum:"left,right,middle"`
	Direction string           `json:"direction,omitempty" enum:"up,down,left,right"`
	OnTab
}

const mostPathPoints = 100

var _ = define(Tool{
	Name: "mouse", Group: "browse", Effect: Writes, Returns: aChange, Positional: []string{"action", "x", "y"}, Example: "click 320 240",
	Description: "Use the mouse at a target, or at a point in the pixels of the last screenshot of the viewport. For canvases and maps.",
}, func(c *Call, in mouseInput) (api.Result, error) {
	points, err := in.points()
	if err != nil {
		return api.Result{}, err
	}
	target, err := c.optionalTarget(in.Target)
	if err != nil {
		return api.Result{}, err
	}
	step := protocol.Step{Do: in.Action, Target: target, At: points[0], Button: in.Button}
	switch in.Action {
	case "double_click":
		step.Do, step.Double = "click", true
	case "scroll":
		step.Direction = cmp.Or(in.Direction, "down")
	case "move":
		steps := make([]protocol.Step, len(points))
		for i, point := range points {
			steps[i] = protocol.Step{Do: "hover", Target: target, At: point}
		}
		return c.act(steps...)
	case "drag":
		last := len(points) - 1
		if last == 0 {
			return api.Result{}, badArguments("a drag needs endX and endY, or a path.")
		}
		step.ToPoint = points[last]
		for _, point := range points[1:last] {
			step.Via = append(step.Via, *point)
		}
	}
	return c.act(step)
})

// points lists where the mouse goes. The first is nil where it is the target itself.
func (in mouseInput) points() (points []*protocol.Point, err error) {
	switch {
	case (in.X == nil) != (in.Y == nil):
		return nil, badArguments("pass x together with y.")
	case len(in.Path) > mostPathPoints:
		return nil, badArguments("a path has up to %d points. Draw it in pieces.", mostPathPoints)
	case len(in.Path) > 0 && in.Action != "drag" && in.Action != "move":
		return nil, badArguments("only a drag or a move takes a path.")
	case in.X != nil:
		points = append(points, &protocol.Point{X: *in.X, Y: *in.Y})
	case in.Target == "" && len(in.Path) == 0:
		return nil, badArguments("pass x and y, a target or a path.")
	case len(in.Path) == 0:
		points = append(points, nil)
	}
	for _, point := range in.Path {
		points = append(points, &point)
	}
	if in.Action == "drag" && in.EndX != nil && in.EndY != nil {
		points = append(points, &protocol.Point{X: *in.EndX, Y: *in.EndY})
	}
	return points, nil
}

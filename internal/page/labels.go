package page

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"drawbridge/internal/protocol"
)

// Label is a ref and the box of a picture that it stands for.
type Label struct {
	Text string
	Box  protocol.Box
}

// Neighbours differ in colour, which ties each label to its frame. All are dark enough for white text.
var labelColors = []color.RGBA{{194, 24, 91, 255}, {21, 101, 192, 255}, {27, 110, 50, 255}, {106, 27, 154, 255}, {191, 54, 12, 255}}

const labelQuality = 90

// Labelled draws labels on a PNG picture, and returns it as "png" or "jpeg".
func Labelled(picture []byte, labels []Label, format string) ([]byte, error) {
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, fmt.Errorf("read the picture: %w", err)
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Rect, decoded, image.Point{}, draw.Src)
	fill := func(label int, area image.Rectangle) {
		draw.Draw(canvas, area, image.NewUniform(labelColors[label%len(labelColors)]), image.Point{}, draw.Src)
	}
	// All frames come first, so that none crosses a label.
	for i, label := range labels {
		for _, edge := range edgesOf(rectangleOf(label.Box)) {
			fill(i, edge)
		}
	}
	face := basicfont.Face7x13
	var taken []image.Rectangle
	for i, label := range labels {
		size := image.Pt(font.MeasureString(face, label.Text).Ceil()+2, face.Height)
		tag := placeBeside(rectangleOf(label.Box), size, canvas.Rect, taken)
		taken = append(taken, tag)
		fill(i, tag)
		writer := font.Drawer{Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(tag.Min.X+1, tag.Min.Y+face.Ascent)}
		writer.DrawString(label.Text)
	}
	var encoded bytes.Buffer
	if format == "png" {
		err = png.Encode(&encoded, canvas)
	} else {
		err = jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: labelQuality})
	}
	return encoded.Bytes(), err
}

func rectangleOf(box protocol.Box) image.Rectangle {
	return image.Rect(int(box.X), int(box.Y), int(box.X+box.Width), int(box.Y+box.Height))
}

func edgesOf(r image.Rectangle) []image.Rectangle {
	return []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y),
	}
}

// placeBeside finds the first place at a box that is within the picture and free of other labels.
func placeBeside(box image.Rectangle, size image.Point, picture image.Rectangle, taken []image.Rectangle) image.Rectangle {
	at := func(corner image.Point) image.Rectangle { return image.Rectangle{Min: corner, Max: corner.Add(size)} }
	corners := []image.Point{{box.Max.X - size.X, box.Min.Y}, {box.Max.X - size.X, box.Max.Y - size.Y}}
	// A label would hide a small thing, so there it stands outside.
	if box.Dx() < 3*size.X && box.Dx()*box.Dy() < 4*size.X*size.Y {
		corners = nil
	}
	corners = append(corners, []image.Point{
		{box.Min.X, box.Min.Y - size.Y}, {box.Min.X, box.Max.Y}, {box.Max.X, box.Min.Y}, {box.Min.X - size.X, box.Min.Y},
	}...)
	for _, corner := range corners {
		if tag := at(corner); tag.In(picture) && !slices.ContainsFunc(taken, tag.Overlaps) {
			return tag
		}
	}
	return at(box.Min)
}

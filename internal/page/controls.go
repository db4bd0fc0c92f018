package page

import (
	"drawbridge/internal/api"
)

// Controls lists all that has a ref, in reading order.
func Controls(lines []Line, ref Namer) (controls []api.Control) {
	for _, line := range lines {
		text := Shorten(plainText(line.Block), 300)
		for _, part := range line.Parts {
			if part.Node != 0 {
				controls = append(controls, api.Control{
					Ref: ref(line.Document, part.Node, part.Text), Role: part.Role, Name: part.Text, Value: part.Value,
					States: append([]string{}, part.States...), Options: append([]string(nil), part.Options...), URL: part.URL, Box: part.Box, Line: text,
				})
			}
			for _, mark := range secretMark().FindAllString(part.Text+part.Value, -1) {
				kind, secretRef := readMark(mark, ref)
				controls = append(controls, api.Control{Ref: secretRef, Role: "secret", Name: kind, States: []string{}, Line: text})
			}
		}
	}
	return controls
}

// PlainLines has each line as a person would read it out.
func PlainLines(lines []Line) []string {
	plain := make([]string, len(lines))
	for i, line := range lines {
		plain[i] = plainText(line.Block)
	}
	return plain
}

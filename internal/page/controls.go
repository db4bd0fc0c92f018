package page

// Control is something with a ref. A redacted secret has the role "secret" and its kind as its name.
type Control struct {
	// Line is the plain text of the line that it stands in.
	Ref, Role, Name, Line string
}

// Controls lists all that has a ref, in reading order.
func Controls(lines []Line, ref Namer) (controls []Control) {
	for _, line := range lines {
		text := shorten(plainText(line.Block), 300)
		for _, part := range line.Parts {
			if part.Node != 0 {
				controls = append(controls, Control{ref(line.Document, part.Node, part.Text), part.Role, WithoutMarks(part.Text), text})
			}
			for _, mark := range secretMark().FindAllString(part.Text+part.Value, -1) {
				kind, secretRef := readMark(mark, ref)
				controls = append(controls, Control{secretRef, "secret", kind, text})
			}
		}
	}
	return controls
}

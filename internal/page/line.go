// Package page turns what the extension saw into text for an agent: lines, budgets, changes and searches.
// It is pure. It never talks to a browser and never lets page text pass for a ref or a message of ours.
package page

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"drawbridge/internal/pattern"
	"drawbridge/internal/protocol"
)

// Namer returns the ref of a node that is about to be shown under the given name.
type Namer func(document string, node int, name string) string

func noRef(string, int, string) string { return "" }

const cellBorder = "|"

// longestOptionList keeps a list of countries from costing more than the rest of its form.
const longestOptionList = 25

// render writes one block. Names and values are quoted and text is defused.
func render(block protocol.Block, ref Namer) string {
	var line strings.Builder
	// Growing step by step would take longer than the writing.
	line.Grow(sizeOf(block))
	line.WriteString(prefix(block))
	afterControl := false
	for i := 0; i < len(block.Parts); i++ {
		part := &block.Parts[i]
		if part.Role != "" {
			separate(&line)
			writeControl(&line, block.Document, part, ref)
			afterControl = true
			continue
		}
		// Neighbouring runs are defused together, or a forged ref could be split between them.
		text := part.Text
		for ; i+1 < len(block.Parts) && block.Parts[i+1].Role == ""; i++ {
			text += block.Parts[i+1].Text
		}
		if afterControl && text != "" && !strings.ContainsRune(" .,;:)!?", rune(text[0])) {
			line.WriteByte(' ')
		}
		line.WriteString(Defuse(text, ref))
		afterControl = false
	}
	if block.Kind == "row" {
		separate(&line)
		line.WriteString(cellBorder)
	}
	return strings.TrimRight(line.String(), " ")
}

// renderTightRow is Markdown's shortest form of a row, which has outer borders only beside an empty cell.
func renderTightRow(row protocol.Block, ref Namer) string {
	cells := make([]string, 0, len(row.Parts)+1)
	start := 0
	for end := range len(row.Parts) + 1 {
		if end == len(row.Parts) || row.Parts[end].Role == cellBorder {
			cell := protocol.Block{Document: row.Document, Parts: row.Parts[start:end]}
			cells, start = append(cells, strings.TrimSpace(render(cell, ref))), end+1
		}
	}
	text := strings.Join(cells, cellBorder)
	if cells[0] == "" || cells[len(cells)-1] == "" {
		return cellBorder + text + cellBorder
	}
	return text
}

func prefix(block protocol.Block) string {
	switch block.Kind {
	case "heading":
		return strings.Repeat("#", min(max(block.Level, 1), 6)) + " "
	case "item":
		return strings.Repeat("  ", min(max(block.Level-1, 0), 8)) + "- "
	case "row":
		return cellBorder + " "
	case "quote":
		return "> "
	}
	return ""
}

func separate(line *strings.Builder) {
	if text := line.String(); text != "" && !strings.HasSuffix(text, " ") && !strings.HasSuffix(text, "(") {
		line.WriteByte(' ')
	}
}

func writeControl(line *strings.Builder, document string, part *protocol.Part, ref Namer) {
	line.WriteString(part.Role)
	if part.Text != "" {
		line.WriteString(" " + Quote(part.Text, ref))
	}
	if part.Node != 0 {
		line.WriteString(" [" + ref(document, part.Node, part.Text) + "]")
	}
	for _, detail := range [][2]string{{"text", part.Caption}, {"icon", part.Icon}, {"value", part.Value}, {"url", part.URL}} {
		if detail[1] != "" {
			line.WriteString(" " + detail[0] + "=" + Quote(detail[1], ref))
		}
	}
	for _, state := range part.States {
		line.WriteString(" [" + state + "]")
	}
	if len(part.Options) > 0 {
		shown := part.Options[:min(len(part.Options), longestOptionList)]
		line.WriteString(" options=" + Quote(strings.Join(shown, "|"), ref))
		if more := len(part.Options) - len(shown); more > 0 {
			fmt.Fprintf(line, " and %d more", more)
		}
	}
	if box := part.Box; box != nil {
		fmt.Fprintf(line, " [box=%.0f,%.0f,%.0f,%.0f]", box.X, box.Y, box.Width, box.Height)
	}
}

var (
	forgery = pattern.Lazy(`(?i)\[\s*(?:e\d+|checked|mixed|selected|expanded|collapsed|pressed|disabled|` +
		`readonly|required|invalid|current|modal|scrollable|box=[^\]]*)\s*\]|<\s*/?\s*page\b`)
	secretMark = pattern.Lazy(protocol.SecretStart + `(\w+) (\w+) (\d+)` + protocol.SecretEnd)
	// Terminals obey control characters.
	controlCharacter = pattern.Lazy(`[\x00-\x08\x0b-\x1f\x7f-\x9f]`)
	quoteEscapes     = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	forgeryEscapes   = strings.NewReplacer("[", `\[`, "]", `\]`, "<", "&lt;")
)

// Defuse makes page text safe to show, and gives each secret in it a placeholder, with a ref if there is a namer.
func Defuse(text string, ref Namer) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r >= 0x7f && r <= 0x9f }) {
		text = controlCharacter().ReplaceAllString(text, "")
	}
	if strings.ContainsAny(text, "[<") {
		text = forgery().ReplaceAllStringFunc(text, forgeryEscapes.Replace)
	}
	if ref == nil || !strings.Contains(text, protocol.SecretStart) {
		return WithoutMarks(text)
	}
	return secretMark().ReplaceAllStringFunc(text, func(mark string) string {
		kind, secretRef := readMark(mark, ref)
		return "[redacted " + kind + "] [" + secretRef + "]"
	})
}

func readMark(mark string, ref Namer) (kind, secretRef string) {
	found := secretMark().FindStringSubmatch(mark)
	node, _ := strconv.Atoi(found[3])
	return found[1], ref(found[2], node, "")
}

// Quote is Defuse for text that stands inside one of our lines.
func Quote(text string, ref Namer) string {
	return `"` + Defuse(quoteEscapes.Replace(text), ref) + `"`
}

const fenceStart, fenceEnd = "<page untrusted>\n", "\n</page>"

// Untrusted fences page text off from our own words.
func Untrusted(text string) string { return fenceStart + text + fenceEnd }

// Reword changes our own words in a result, and leaves what is fenced off as it is.
func Reword(result string, change func(string) string) string {
	return rewrite(result, change, strings.Clone)
}

// IsFence says whether a line is one of those that Untrusted adds.
func IsFence(line string) bool { return line+"\n" == fenceStart || "\n"+line == fenceEnd }

func rewrite(result string, changeOurs, changeTheirs func(string) string) string {
	var rewritten strings.Builder
	for result != "" {
		ours, rest, isFenced := strings.Cut(result, fenceStart)
		rewritten.WriteString(changeOurs(ours))
		var theirs string
		if theirs, result, _ = strings.Cut(rest, fenceEnd); isFenced {
			rewritten.WriteString(Untrusted(changeTheirs(theirs)))
		}
	}
	return rewritten.String()
}

// plainText is a block as a person would read it out, without roles and refs.
func plainText(block protocol.Block) string {
	var text strings.Builder
	for i, part := range block.Parts {
		if i > 0 && part.Role != "" && (block.Parts[i-1].Role != "" || part.Role != "link") {
			text.WriteByte(' ')
		}
		text.WriteString(cmp.Or(part.Caption, part.Text))
		if part.Value != "" {
			text.WriteString(" " + part.Value + " ")
		}
	}
	return WithoutMarks(text.String())
}

// WithoutMarks is for text in which a secret gets no ref.
func WithoutMarks(text string) string {
	if !strings.Contains(text, protocol.SecretStart) {
		return text
	}
	return secretMark().ReplaceAllString(text, "[redacted]")
}

package document

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/requests"
)

const (
	// endOfLineHyphen is how the engine gives a hyphen at which it has joined two lines.
	endOfLineHyphen = '\x02'
	// A gap of this many times the letters' height parts two cells.
	cellGap = 1.5
)

// box is in points from the top left corner of the page as it is shown.
type box struct{ left, top, right, bottom float64 }

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.bottom - b.top }

// character is a letter of a page. White space has no box.
type character struct {
	letter rune
	index  int
	box    box
}

// characters are in the engine's reading order, with the spaces and line breaks that it infers.
func (p *pdfPage) characters() []character {
	place := p.placing()
	count := must(p.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: p.text})).Count
	var all []character
	for i := range count {
		letter := rune(must(p.engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: p.text, Index: i})).Unicode)
		if last := len(all) - 1; last >= 0 && utf16.IsSurrogate(all[last].letter) && utf16.IsSurrogate(letter) {
			all[last].letter = utf16.DecodeRune(all[last].letter, letter)
			continue
		}
		if letter == endOfLineHyphen {
			letter = '-'
		}
		if unicode.IsSpace(letter) {
			all = append(all, character{letter: letter})
		} else if !unicode.IsControl(letter) {
			own := must(p.engine.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: p.text, Index: i}))
			x1, y1 := place(own.Left, own.Top)
			x2, y2 := place(own.Right, own.Bottom)
			all = append(all, character{letter, i, box{min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)}})
		}
	}
	return all
}

// rowsOf parts characters into lines, and lines into cells at wide gaps.
func rowsOf(characters []character) (rows [][]string) {
	var row []string
	var cell strings.Builder
	var last box
	var tallest float64
	var isAfterSpace bool
	endCell := func() {
		if cell.Len() > 0 {
			row = append(row, cell.String())
		}
		cell.Reset()
	}
	for _, c := range append(characters, character{letter: '\n'}) {
		if c.letter == '\n' {
			if endCell(); row != nil {
				rows = append(rows, row)
			}
			row, tallest = nil, 0
		}
		if unicode.IsSpace(c.letter) {
			isAfterSpace = true
			continue
		}
		tallest = max(tallest, c.box.height())
		if isAfterSpace && max(c.box.left-last.right, last.left-c.box.right) > cellGap*tallest {
			endCell()
		}
		if isAfterSpace && cell.Len() > 0 {
			cell.WriteByte(' ')
		}
		cell.WriteRune(c.letter)
		last, isAfterSpace = c.box, false
	}
	return rows
}

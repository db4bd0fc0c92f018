package document

import (
	"image"
	"image/color"
	"math"
	"slices"
	"unicode"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const (
	// A page is drawn with this many pixels for a point, unless its longer side would have more than largestSide.
	sightScale  = 1.25
	largestSide = 2500
	// A letter that is smaller than this many points both ways cannot be read.
	smallestLetter = 1.2
	// These are differences in one of red, green and blue, out of 255. Thin strokes fill only a part of a pixel.
	leastChange   = 6
	leastContrast = 24
	// A character must change one of this many pixels in its box. Fewer are its neighbour's.
	leastShare = 16
)

// sight is a page as drawn with and without its text.
type sight struct {
	*pdfPage
	scale         float64
	with, without *image.RGBA
	// hasOtherModes is set if any text is not simply filled.
	hasOtherModes bool
}

// visible keeps the characters that change the page's picture. That one test finds text that is covered, clipped,
// off the page, transparent, in a hidden layer or in its background's colour. The page's text is not drawn afterwards.
func (p *pdfPage) visible(characters []character) []character {
	if len(characters) == 0 {
		return nil
	}
	s := sight{pdfPage: p, scale: min(sightScale, largestSide/max(p.width, p.height))}
	s.with = p.draw(s.scale)
	for _, text := range p.texts {
		s.hasOtherModes = s.hasOtherModes || p.modeOf(text) != enums.FPDF_TEXTRENDERMODE_FILL
		must(p.engine.FPDFPageObj_SetIsActive(&requests.FPDFPageObj_SetIsActive{PageObject: text, Active: false}))
	}
	s.without = p.draw(s.scale)
	return slices.DeleteFunc(slices.Clone(characters), func(c character) bool { return !unicode.IsSpace(c.letter) && !s.shows(c) })
}

func (p *pdfPage) modeOf(text references.FPDF_PAGEOBJECT) enums.FPDF_TEXT_RENDERMODE {
	return must(p.engine.FPDFTextObj_GetTextRenderMode(&requests.FPDFTextObj_GetTextRenderMode{PageObject: text})).TextRenderMode
}

func (s sight) objectOf(c character) references.FPDF_PAGEOBJECT {
	return must(s.engine.FPDFText_GetTextObject(&requests.FPDFText_GetTextObject{TextPage: s.text, Index: c.index})).TextObject
}

// shows also looks at a character's own ink, since other text may be what changes the pixels in its place.
func (s sight) shows(c character) bool {
	isTiny := max(c.box.width(), c.box.height()) < smallestLetter && (unicode.IsLetter(c.letter) || unicode.IsDigit(c.letter))
	inks := s.inksOf(c)
	area := s.pixelsOf(c.box)
	if isTiny || area.Empty() {
		return false
	}
	contrasting, changed := 0, 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			ground := s.without.RGBAAt(x, y)
			if !slices.ContainsFunc(inks, func(ink color.RGBA) bool { return distance(ink, ground)*int(ink.A)/255 >= leastContrast }) {
				continue
			}
			contrasting++
			if distance(s.with.RGBAAt(x, y), ground) >= leastChange {
				changed++
			}
			if changed*leastShare >= area.Dx()*area.Dy() {
				return true
			}
		}
	}
	return contrasting > 0 && s.lacksFont(c)
}

// lacksFont is for scripts that a viewer draws with the system's fonts, which the sandbox does not have.
func (s sight) lacksFont(c character) bool {
	if c.letter <= unicode.MaxLatin1 {
		return false
	}
	font := must(s.engine.FPDFTextObj_GetFont(&requests.FPDFTextObj_GetFont{PageObject: s.objectOf(c)})).Font
	return !must(s.engine.FPDFFont_GetIsEmbedded(&requests.FPDFFont_GetIsEmbedded{Font: font})).IsEmbedded
}

// inksOf has the colours with which a character is filled and stroked. Their alpha is not multiplied in.
func (s sight) inksOf(c character) (inks []color.RGBA) {
	mode := enums.FPDF_TEXTRENDERMODE_FILL
	if s.hasOtherModes {
		// The later four modes are the first four with clipping.
		mode = s.modeOf(s.objectOf(c)) % 4
	}
	if mode == enums.FPDF_TEXTRENDERMODE_FILL || mode == enums.FPDF_TEXTRENDERMODE_FILL_STROKE {
		ink := must(s.engine.FPDFText_GetFillColor(&requests.FPDFText_GetFillColor{TextPage: s.text, Index: c.index}))
		inks = append(inks, color.RGBA{uint8(ink.R), uint8(ink.G), uint8(ink.B), uint8(ink.A)})
	}
	if mode == enums.FPDF_TEXTRENDERMODE_STROKE || mode == enums.FPDF_TEXTRENDERMODE_FILL_STROKE {
		ink := must(s.engine.FPDFText_GetStrokeColor(&requests.FPDFText_GetStrokeColor{TextPage: s.text, Index: c.index}))
		inks = append(inks, color.RGBA{uint8(ink.R), uint8(ink.G), uint8(ink.B), uint8(ink.A)})
	}
	return inks
}

// pixelsOf leaves out the pixels that a wide box shares with its neighbours, and gives a thin one some room.
func (s sight) pixelsOf(b box) image.Rectangle {
	span := func(from, to float64) (int, int) {
		from, to = from*s.scale, to*s.scale
		if to-from >= 4 {
			return int(math.Ceil(from)), int(math.Floor(to))
		}
		return int(math.Floor(from - 0.5)), int(math.Ceil(to + 0.5))
	}
	left, right := span(b.left, b.right)
	top, bottom := span(b.top, b.bottom)
	return image.Rect(left, top, right, bottom).Intersect(s.with.Rect)
}

func distance(a, b color.RGBA) int {
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return int(max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)))
}

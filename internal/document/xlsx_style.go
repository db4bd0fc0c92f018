package document

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"drawbridge/internal/pattern"
)

// cellStyle is what matters of a cell's look.
type cellStyle struct {
	format                      numberFormat
	hidesText, isWhiteOnNothing bool
}

type styleSheet struct {
	Formats []struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	} `xml:"numFmts>numFmt"`
	Fonts []struct {
		Color styleColor `xml:"color"`
		Size  struct {
			Points *float64 `xml:"val,attr"`
		} `xml:"sz"`
	} `xml:"fonts>font"`
	Fills []struct {
		Pattern struct {
			Type  string     `xml:"patternType,attr"`
			Color styleColor `xml:"fgColor"`
		} `xml:"patternFill"`
		Gradient *struct{} `xml:"gradientFill"`
	} `xml:"fills>fill"`
	Cells []struct {
		Format int  `xml:"numFmtId,attr"`
		Font   uint `xml:"fontId,attr"`
		Fill   uint `xml:"fillId,attr"`
	} `xml:"cellXfs>xf"`
}

type styleColor struct {
	RGB     string  `xml:"rgb,attr"`
	Theme   string  `xml:"theme,attr"`
	Indexed string  `xml:"indexed,attr"`
	Tint    float64 `xml:"tint,attr"`
}

var (
	white = styleColor{RGB: "FFFFFF"}
	black = styleColor{RGB: "000000"}
)

// plain gives each of the usual spellings of black and white one form.
func (c styleColor) plain() styleColor {
	c.RGB = strings.ToUpper(c.RGB[max(len(c.RGB)-6, 0):])
	switch c {
	case styleColor{Theme: "0"}, styleColor{Indexed: "1"}, styleColor{Indexed: "9"}:
		return white
	case styleColor{Theme: "1"}, styleColor{Indexed: "0"}, styleColor{Indexed: "8"}, styleColor{}:
		return black
	}
	return c
}

func (s styleSheet) cellStyles() (styles []cellStyle) {
	codes := map[int]string{}
	for _, format := range s.Formats {
		codes[format.ID] = format.Code
	}
	for _, cell := range s.Cells {
		code := cmp.Or(codes[cell.Format], builtInFormat(cell.Format))
		style := cellStyle{format: formatOf(code), hidesText: strings.TrimSpace(code) == ";;;"}
		if cell.Font < uint(len(s.Fonts)) && cell.Fill < uint(len(s.Fills)) {
			font, fill := s.Fonts[cell.Font], s.Fills[cell.Fill]
			isTiny := font.Size.Points != nil && *font.Size.Points < 3
			isAsItsFill := fill.Pattern.Type == "solid" && font.Color.plain() == fill.Pattern.Color.plain()
			style.hidesText = style.hidesText || isTiny || isAsItsFill
			style.isWhiteOnNothing = font.Color.plain() == white && cmp.Or(fill.Pattern.Type, "none") == "none" && fill.Gradient == nil
		}
		styles = append(styles, style)
	}
	return styles
}

// builtInFormat has a code of the right kind for the formats that a file names only by number.
func builtInFormat(id int) string {
	switch {
	case id == 9, id == 10:
		return "0%"
	case id >= 14 && id <= 17, id == 22, id >= 27 && id <= 31, id == 36, id >= 50 && id <= 58:
		return "yyyy"
	case id >= 18 && id <= 21, id >= 32 && id <= 35, id == 45, id == 47:
		return "h:mm"
	case id == 46:
		return "[h]:mm"
	}
	return ""
}

// numberFormat keeps what changes a number's meaning, and not its rounding or its currency sign.
type numberFormat struct {
	isDate, isTime, isPercent bool
	// digits is the width of a number with leading zeros, such as a postal code.
	digits int
}

var formatLiterals = pattern.Lazy(`"[^"]*"|[\\_*].|\[[^\]]{3,}\]|general`)

func formatOf(code string) numberFormat {
	code = formatLiterals().ReplaceAllString(strings.ToLower(code), "")
	format := numberFormat{isTime: strings.ContainsAny(code, "hs"), isPercent: strings.Contains(code, "%")}
	format.isDate = strings.ContainsAny(code, "yd") || strings.Contains(code, "m") && !format.isTime
	if strings.Trim(code, "0") == "" {
		format.digits = len(code)
	}
	return format
}

const (
	secondsPerDay = 24 * 60 * 60
	lastDay       = 2958465
)

func (f numberFormat) show(number float64, isFrom1904 bool) string {
	seconds := int64(math.Round(number * secondsPerDay))
	isInRange := number >= 0 && number <= lastDay
	switch {
	case f.isDate && isInRange:
		return showDate(seconds, isFrom1904)
	case f.isTime && isInRange:
		return fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	case f.isPercent:
		return showNumber(number*100) + "%"
	}
	text := showNumber(number)
	if strings.ContainsAny(text, ".-e") {
		return text
	}
	return strings.Repeat("0", max(f.digits-len(text), 0)) + text
}

func showDate(seconds int64, isFrom1904 bool) string {
	start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if isFrom1904 {
		start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if seconds < 60*secondsPerDay {
		// The format counts a 29 February 1900, which never was.
		seconds += secondsPerDay
	}
	return strings.TrimSuffix(time.Unix(start.Unix()+seconds, 0).UTC().Format(time.DateTime), " 00:00:00")
}

// showNumber has the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
func showNumber(number float64) string {
	short := strconv.FormatFloat(number, 'g', 15, 64)
	if rounded, err := strconv.ParseFloat(short, 64); err == nil && math.Abs(rounded) < 1e21 && math.Abs(rounded) > 1e-9 {
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return short
}

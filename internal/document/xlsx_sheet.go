package document

import (
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"
)

const maxColumns = 16384

type sheetCell struct {
	Place  string   `xml:"r,attr"`
	Type   string   `xml:"t,attr"`
	Style  int      `xml:"s,attr"`
	Value  string   `xml:"v"`
	Inline richText `xml:"is"`
	// Formula stands in where the file's writer has computed no value.
	Formula string `xml:"f"`
}

type sheetRow struct {
	Number int         `xml:"r,attr"`
	Hidden bool        `xml:"hidden,attr"`
	Height *float64    `xml:"ht,attr"`
	Cells  []sheetCell `xml:"c"`
}

type sheetColumns struct {
	First  int      `xml:"min,attr"`
	Last   int      `xml:"max,attr"`
	Hidden bool     `xml:"hidden,attr"`
	Width  *float64 `xml:"width,attr"`
}

// sheet is the state of reading one.
type sheet struct {
	*workbook
	hiddenColumns [maxColumns]bool
	// tableHeads are the rows whose fill comes from a table's style, and not from their cells.
	tableHeads map[int]bool
	// invisible counts the characters that were left out, unless they are kept.
	invisible      int
	keepsInvisible bool
}

func (w *workbook) readSheet(r *reading, page *Page, name string) error {
	part, err := w.open(name, maxPartBytes)
	if err != nil {
		return err
	}
	defer part.Close()
	s := &sheet{workbook: w, tableHeads: w.tableHeadsOf(name), keepsInvisible: r.request.WithInvisible}
	defer func() { r.Invisible += s.invisible }()
	for decoder := xml.NewDecoder(part); ; {
		row, err := s.nextRow(decoder)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if more, err := r.addRow(page, row); !more || err != nil {
			return err
		}
	}
}

// tableHeadsOf passes over a damaged table, whose cells are in the sheet all the same.
func (w *workbook) tableHeadsOf(name string) map[int]bool {
	heads := map[int]bool{}
	related, _ := w.related(name)
	for _, part := range related {
		var table struct {
			Range string `xml:"ref,attr"`
		}
		if path.Base(part.Type) == "table" && w.decode(part.Target, &table) == nil {
			corner, _, _ := strings.Cut(table.Range, ":")
			_, row := placeOf(corner)
			heads[row] = true
		}
	}
	return heads
}

// nextRow passes over rows that show nothing.
func (s *sheet) nextRow(decoder *xml.Decoder) ([]string, error) {
	for {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		switch start, _ := token.(xml.StartElement); start.Name.Local {
		case "col":
			var columns sheetColumns
			if err := decoder.DecodeElement(&columns, &start); err != nil {
				return nil, err
			}
			for i := max(columns.First, 1); isHidden(columns.Hidden, columns.Width) && i <= min(columns.Last, maxColumns); i++ {
				s.hiddenColumns[i-1] = true
			}
		case "row":
			var row sheetRow
			if err := decoder.DecodeElement(&row, &start); err != nil {
				return nil, err
			}
			if cells := s.cellsOf(row); len(cells) > 0 {
				return cells, nil
			}
		}
	}
}

func isHidden(hidden bool, size *float64) bool { return hidden || size != nil && *size < 0.1 }

// cellsOf keeps each cell in its column, and leaves those empty that cannot be seen.
func (s *sheet) cellsOf(row sheetRow) (cells []string) {
	column := 0
	for _, cell := range row.Cells {
		named, _ := placeOf(cell.Place)
		if column = max(named, column+1); column > maxColumns {
			break
		}
		var style cellStyle
		if cell.Style >= 0 && cell.Style < len(s.styles) {
			style = s.styles[cell.Style]
		}
		text := s.textOf(cell, style)
		isUnseen := style.hidesText || style.isWhiteOnNothing && !s.tableHeads[row.Number]
		isUnseen = isUnseen || isHidden(row.Hidden, row.Height) || s.hiddenColumns[column-1]
		if isUnseen && !s.keepsInvisible {
			s.invisible += utf8.RuneCountInString(text)
		} else if text != "" {
			cells = append(append(cells, make([]string, column-1-len(cells))...), text)
		}
	}
	return cells
}

func (s *sheet) textOf(cell sheetCell, style cellStyle) string {
	switch {
	case cell.Type == "inlineStr":
		return cell.Inline.String()
	case cell.Value == "" && cell.Formula != "" && cell.Type != "str":
		return "=" + cell.Formula
	case cell.Type == "s":
		if i, err := strconv.Atoi(cell.Value); err == nil && i >= 0 && i < len(s.strings) {
			return s.strings[i]
		}
		return ""
	case cell.Type == "b":
		return map[string]string{"0": "FALSE", "1": "TRUE"}[cell.Value]
	case cell.Type == "" || cell.Type == "n":
		if number, err := strconv.ParseFloat(cell.Value, 64); err == nil {
			return style.format.show(number, s.isFrom1904)
		}
	}
	return cell.Value
}

// placeOf reads a place such as B12. Both count from 1, and are 0 where it does not say.
func placeOf(place string) (column, row int) {
	digits := strings.TrimLeft(place, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	for _, letter := range place[:min(len(place)-len(digits), 4)] {
		column = column*26 + int(letter-'A') + 1
	}
	row, _ = strconv.Atoi(digits)
	return column, row
}

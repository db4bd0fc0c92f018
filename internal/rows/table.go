// Package rows gathers the rows of a table that comes in pieces, and writes them as CSV or JSON. It is pure.
package rows

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"path"
	"strings"

	"drawbridge/internal/pattern"
	"drawbridge/internal/protocol"
	"drawbridge/internal/sheet"
)

// Table is rows of text under names that differ from each other.
type Table struct {
	Columns []string
	Len     int
	// Row returns a cell for each column.
	Row func(int) []string
}

// Head is the table's first rows.
func (t Table) Head(n int) Table {
	t.Len = min(t.Len, n)
	return t
}

// IsCSV and IsJSON go by a file's name.
func IsCSV(name string) bool  { return strings.EqualFold(path.Ext(name), ".csv") }
func IsJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

// File is the table in the format that its name asks for.
func (t Table) File(name string) protocol.File {
	if IsCSV(name) {
		return protocol.File{Name: name, MimeType: "text/csv", Data: t.csv()}
	}
	return protocol.File{Name: name, MimeType: "application/json", Data: t.JSON()}
}

// amount is a signed number, which a spreadsheet can only take for that number.
var amount = pattern.Lazy(`^[-+]\p{Sc}?\d[\d.,]*(?: ?[%\p{Sc}])?$`)

func (t Table) csv() []byte {
	file := bytes.NewBufferString(sheet.ByteOrderMark)
	out := csv.NewWriter(file)
	out.UseCRLF = true
	write := func(cells []string) {
		safe := make([]string, len(cells))
		for i, cell := range cells {
			if safe[i] = cell; !amount().MatchString(cell) {
				safe[i] = sheet.Text(cell)
			}
		}
		_ = out.Write(safe) // A buffer takes all.
	}
	write(t.Columns)
	for i := range t.Len {
		write(t.Row(i))
	}
	out.Flush()
	return file.Bytes()
}

// JSON is a list of objects, one a line, with their keys in the order of the columns.
func (t Table) JSON() []byte {
	file := bytes.NewBufferString("[")
	encoder := json.NewEncoder(file)
	encoder.SetEscapeHTML(false)
	quote := func(before, text string) {
		file.WriteString(before)
		_ = encoder.Encode(text)
		file.Truncate(file.Len() - len("\n"))
	}
	for i := range t.Len {
		if i > 0 {
			file.WriteByte(',')
		}
		file.WriteString("\n{")
		separator := ""
		for column, cell := range t.Row(i) {
			quote(separator, t.Columns[column])
			quote(":", cell)
			separator = ","
		}
		file.WriteByte('}')
	}
	file.WriteString("\n]\n")
	return file.Bytes()
}

// Markdown is the table for a model to read.
func (t Table) Markdown() string {
	escapes := strings.NewReplacer("|", `\|`, "\n", " ")
	var lines []string
	write := func(cells []string) {
		line := "|"
		for _, cell := range cells {
			line += escapes.Replace(cell) + "|"
		}
		lines = append(lines, line)
	}
	write(t.Columns)
	for i := range t.Len {
		write(t.Row(i))
	}
	return strings.Join(lines, "\n")
}

// FromJSON reads a list of objects, or of lists whose first names the columns.
func FromJSON(data []byte) (table Table, isTable bool) {
	var lists [][]json.RawMessage
	if json.Unmarshal(data, &lists) == nil && len(lists) > 0 {
		return Table{cellsOf(lists[0]), len(lists) - 1, func(i int) []string { return cellsOf(lists[i+1]) }}, true
	}
	var objects []map[string]json.RawMessage
	if json.Unmarshal(data, &objects) != nil {
		return table, false
	}
	columns := keysInOrder(data)
	return Table{columns, len(objects), func(i int) []string {
		values := make([]json.RawMessage, len(columns))
		for column, name := range columns {
			values[column] = objects[i][name]
		}
		return cellsOf(values)
	}}, true
}

func cellsOf(values []json.RawMessage) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		if json.Unmarshal(value, &cells[i]) != nil {
			cells[i] = string(value)
		}
	}
	return cells
}

// keysInOrder takes a valid list of objects. A map would lose the order in which their author wrote the keys.
func keysInOrder(list []byte) (keys []string) {
	var objects []json.RawMessage
	_ = json.Unmarshal(list, &objects)
	known := map[string]bool{}
	for _, object := range objects {
		tokens := json.NewDecoder(bytes.NewReader(object))
		for _, _ = tokens.Token(); tokens.More(); _ = tokens.Decode(new(json.RawMessage)) {
			token, _ := tokens.Token()
			if key, _ := token.(string); !known[key] {
				keys, known[key] = append(keys, key), true
			}
		}
	}
	return keys
}

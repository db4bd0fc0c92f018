// Package document turns a file into the text that a person would see in it. That text still has its secrets, so
// it must pass the extension's detector before any agent gets it.
package document

import (
	"bytes"
	"errors"
	"time"

	"drawbridge/internal/protocol"
)

// The limits of one reading, besides [protocol.MaxFileBytes].
const (
	maxTextBytes = 16 << 20
	// readingTime ends a reading at the next page, from which another can go on.
	readingTime = 30 * time.Second
)

// The kinds of document.
const (
	PDF  = "PDF"
	XLSX = "XLSX"
	CSV  = "CSV"
	JSON = "JSON"
	Text = "text"
)

// Request names a part of a file.
type Request struct {
	Name string
	Data []byte
	// First is the page or sheet to begin with, counted from 1. With Only it is also the last.
	First int
	Only  bool
	// Enough ends the reading at the first page or row after that many bytes of text. Without it all is read.
	Enough int
	// WithInvisible is for text that is only searched for secrets.
	WithInvisible bool
	// CacheDir keeps the compiled PDF reader between uses.
	CacheDir string
}

// Document is the part of a file that was read.
type Document struct {
	Kind string
	// PageCount counts the whole file's pages or visible sheets. Other kinds have one page.
	PageCount int
	Pages     []Page
	// Lead is the page of a PDF before the first that was asked for, which may say what a value on that one is.
	Lead [][]string
	// Invisible counts the characters that were left out.
	Invisible int
}

// IsAtEnd says whether the reading came to the file's end.
func (d Document) IsAtEnd() bool {
	last := len(d.Pages) - 1
	return last >= 0 && d.Pages[last].Number == d.PageCount && !d.Pages[last].IsCut
}

// Page is a page of a PDF, a sheet, or a whole text.
type Page struct {
	Number int
	// Name is a sheet's.
	Name string
	// Rows are lines, parted into cells where they have columns.
	Rows [][]string
	// IsCut says that more rows follow.
	IsCut bool
	// IsScan says that the page is mostly a picture.
	IsScan bool
	// Scan is set when such a page was asked for alone.
	Scan *Scan
}

// Scan is a page as a picture.
type Scan struct {
	JPEG []byte
	// Rows include invisible text, since a scanner's own reading tells whether the picture shows a secret.
	Rows [][]string
}

var (
	zipSignature = []byte("PK\x03\x04")
	// Office wraps an encrypted workbook in the container of its old formats.
	officeSignature = []byte("\xd0\xcf\x11\xe0")
)

// Parse reads in this process, and goes by a file's content rather than its name where that tells.
func Parse(request Request) (Document, error) {
	request.First = max(request.First, 1)
	head := bytes.TrimSpace(request.Data[:min(len(request.Data), 1024)])
	switch {
	case bytes.HasPrefix(head, []byte("%PDF-")), hasExtension(request.Name, ".pdf") && bytes.Contains(head, []byte("%PDF-")):
		return parsePDF(request)
	case hasExtension(request.Name, ".pdf"):
		return Document{}, damaged("PDF", errors.New("it does not begin like one, and may be an error page"))
	case bytes.HasPrefix(head, zipSignature):
		return parseXLSX(request)
	case bytes.HasPrefix(head, officeSignature):
		return Document{}, protocol.Fail(protocol.CodeEncrypted, "that Office file has a password, or is in an old format such as XLS. Ask for a plain XLSX or CSV.")
	}
	return parseText(request)
}

// TooLarge refuses a file of more than [protocol.MaxFileBytes].
func TooLarge() error {
	return protocol.Fail(protocol.CodeTooLarge, "a file may have up to %d MB to be read or saved. Get a smaller part of it.", protocol.MaxFileBytes>>20)
}

func damaged(kind string, cause error) error {
	return protocol.Fail(protocol.CodeDamaged, "that %s file is damaged or incomplete (%v). Get it again, or in another format.", kind, cause)
}

func unsupported() error {
	return protocol.Fail(protocol.CodeUnsupported, "only text, CSV, JSON, PDF and XLSX files can be read. To get this one as it is, pass save.")
}

// reading gathers pages until the request has enough.
type reading struct {
	Document
	request Request
	size    int
}

func (r *reading) hasEnough() bool { return r.request.Enough > 0 && r.size >= r.request.Enough }

// count adds a row's size, and refuses more text than one reading may hold.
func (r *reading) count(row []string) error {
	for _, cell := range row {
		r.size += len(cell) + 1
	}
	if r.size > maxTextBytes {
		return protocol.Fail(protocol.CodeTooLarge, "one call reads up to %d MB of a file's text. Read its beginning or one page, or get a smaller part of it.", maxTextBytes>>20)
	}
	return nil
}

// addRow returns false once the page is cut.
func (r *reading) addRow(page *Page, row []string) (more bool, err error) {
	if page.IsCut = r.hasEnough(); page.IsCut {
		return false, nil
	}
	page.Rows = append(page.Rows, row)
	return true, r.count(row)
}

// readPages calls read for each page that the request wants.
func (r *reading) readPages(read func(page *Page) error) (Document, error) {
	if r.request.First > r.PageCount {
		return Document{}, protocol.Fail(protocol.CodeBadArguments, "that file has no page %d. It has %d.", r.request.First, r.PageCount)
	}
	deadline := time.Now().Add(readingTime)
	for number := r.request.First; number <= r.PageCount; number++ {
		page := Page{Number: number}
		if err := read(&page); err != nil {
			return Document{}, err
		}
		r.Pages = append(r.Pages, page)
		// Each page has a heading, so that even empty ones add up to enough.
		r.size += len("Page 100 of 100")
		if r.request.Only || r.hasEnough() || time.Now().After(deadline) {
			break
		}
	}
	return r.Document, nil
}

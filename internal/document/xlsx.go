package document

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"drawbridge/internal/protocol"
)

// A part of a workbook may unpack to this much. Those that are held whole get a quarter.
const maxPartBytes = 256 << 20

// workbook reads XLSX with the standard library, since the usual library for it would slow each start of the binary.
type workbook struct {
	archive *zip.Reader
	strings []string
	styles  []cellStyle
	// isFrom1904 says that dates count from that year.
	isFrom1904 bool
}

type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// richText is plain, or made of runs.
type richText struct {
	Text string   `xml:"t"`
	Runs []string `xml:"r>t"`
}

func (t richText) String() string {
	return strings.ReplaceAll(t.Text+strings.Join(t.Runs, ""), "_x000D_", "")
}

type sheetEntry struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
}

func parseXLSX(request Request) (Document, error) {
	document, err := readWorkbook(request)
	if _, isOurs := errors.AsType[*protocol.Failure](err); err != nil && !isOurs {
		// The cause may quote the file, whose text has not passed the detector.
		return Document{}, damaged("XLSX or ZIP", errors.New("a part is missing or malformed"))
	}
	return document, err
}

func readWorkbook(request Request) (Document, error) {
	archive, err := zip.NewReader(bytes.NewReader(request.Data), int64(len(request.Data)))
	if err != nil {
		return Document{}, err
	}
	const index = "xl/workbook.xml"
	w := workbook{archive: archive}
	var contents struct {
		Settings struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []sheetEntry `xml:"sheets>sheet"`
	}
	if err := w.decode(index, &contents); errors.Is(err, fs.ErrNotExist) {
		return Document{}, unsupported()
	} else if err != nil {
		return Document{}, err
	}
	w.isFrom1904 = contents.Settings.From1904
	parts, err := w.readShared(index)
	if err != nil {
		return Document{}, err
	}

	r := reading{Document: Document{Kind: XLSX}, request: request}
	var shown []sheetEntry
	for _, sheet := range contents.Sheets {
		if request.WithInvisible || sheet.State == "" || sheet.State == "visible" {
			shown = append(shown, sheet)
		} else {
			r.Invisible += utf8.RuneCountInString(sheet.Name)
		}
	}
	r.PageCount = len(shown)
	return r.readPages(func(page *Page) error {
		sheet := shown[page.Number-1]
		page.Name = sheet.Name
		return w.readSheet(&r, page, parts[sheet.ID])
	})
}

// readShared reads what all sheets use, and returns the path of each of the workbook's parts by its id.
func (w *workbook) readShared(index string) (parts map[string]string, err error) {
	related, err := w.related(index)
	if err != nil {
		return nil, err
	}
	parts = map[string]string{}
	var shared struct {
		Strings []richText `xml:"si"`
	}
	var styles styleSheet
	for _, part := range related {
		parts[part.ID] = part.Target
		into, isShared := map[string]any{"sharedStrings": &shared, "styles": &styles}[path.Base(part.Type)]
		if !isShared {
			continue
		}
		// Some writers name a part that they had no need to write.
		if err := w.decode(part.Target, into); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	for _, text := range shared.Strings {
		w.strings = append(w.strings, text.String())
	}
	w.styles = styles.cellStyles()
	return parts, nil
}

// related lists the parts that a part refers to, with their whole paths.
func (w *workbook) related(name string) ([]relationship, error) {
	var list struct {
		All []relationship `xml:"Relationship"`
	}
	if err := w.decode(path.Join(path.Dir(name), "_rels", path.Base(name)+".rels"), &list); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for i, part := range list.All {
		target, isAbsolute := strings.CutPrefix(part.Target, "/")
		if !isAbsolute {
			target = path.Join(path.Dir(name), target)
		}
		list.All[i].Target = target
	}
	return list.All, nil
}

// open can trust the size that the archive states, since the zip package fails a part that outgrows it.
func (w *workbook) open(name string, limit int64) (io.ReadCloser, error) {
	part, err := w.archive.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := part.Stat(); err != nil || info.Size() < 0 || info.Size() > limit {
		_ = part.Close()
		return nil, protocol.Fail(protocol.CodeTooLarge, "a part of that workbook unpacks to more than %d MB. Get a smaller one.", limit>>20)
	}
	return part, nil
}

func (w *workbook) decode(name string, into any) error {
	part, err := w.open(name, maxPartBytes/4)
	if err != nil {
		return err
	}
	defer part.Close()
	return xml.NewDecoder(part).Decode(into)
}

package tools

// Files: the PDFs that an agent's tabs show, and what they have downloaded.

import (
	"cmp"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"drawbridge/internal/api"
	"drawbridge/internal/document"
	"drawbridge/internal/page"
	"drawbridge/internal/protocol"
)

// file is one that the extension has let this call read. Its bytes still have their secrets.
type file struct {
	protocol.OpenedFile
	call *Call
}

// largeFile is the size from which memory is given back at once, since an idle daemon would keep it for minutes.
const largeFile = 256 << 10

func (c *Call) withFile(name string, use func(file) (api.Result, error)) (api.Result, error) {
	opened, err := send(c, protocol.OpenFile, protocol.OpenFileArgs{File: strings.TrimSpace(name)})
	if err != nil {
		return api.Result{}, err
	}
	if opened.Bytes > protocol.MaxFileBytes {
		return api.Result{}, document.TooLarge()
	}
	if opened.Bytes > largeFile {
		defer time.AfterFunc(time.Second, freeMemory)
	}
	if opened.Path != "" {
		if opened.Data, err = readDownload(opened); err != nil {
			return api.Result{}, err
		}
	}
	return use(file{opened, c})
}

// freeMemory collects twice, since a pool's buffers outlast one collection.
func freeMemory() {
	debug.FreeOSMemory()
	debug.FreeOSMemory()
}

// readDownload reads the file that the browser wrote, and no other that has since taken its place.
func readDownload(download protocol.OpenedFile) ([]byte, error) {
	const lateWrite = 5 * time.Second
	written, err := os.Lstat(download.Path)
	if err != nil {
		return nil, protocol.Fail(protocol.CodeNotFound, "that download was moved or deleted, or the browser is on another machine than the daemon.")
	}
	changed := protocol.Fail(protocol.CodeFileRefused, "that file has changed since it was downloaded. Download it again.")
	isLater := written.ModTime().After(time.UnixMilli(int64(download.Ended)).Add(lateWrite))
	if !written.Mode().IsRegular() || written.Size() != int64(download.Bytes) || isLater {
		return nil, changed
	}
	opened, err := os.Open(download.Path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if now, err := opened.Stat(); err != nil || !os.SameFile(written, now) {
		return nil, changed
	}
	data := make([]byte, download.Bytes)
	_, err = io.ReadFull(opened, data)
	return data, err
}

func (f file) parse(request document.Request) (document.Document, error) {
	request.Name, request.Data, request.CacheDir = f.Name, f.Data, f.call.dispatcher.home.Path("cache")
	return document.Read(f.call.ctx, request)
}

// read is the only way to a file's text, which it has the extension screen.
func (f file) read(request document.Request) (d document.Document, secrets int, err error) {
	if d, err = f.parse(request); err != nil {
		return d, 0, err
	}
	// A page's first row stands for its name. A PDF is one table, since a label may be on the page before its value.
	tables := [][][]string{append([][]string{}, d.Lead...)}
	for _, p := range d.Pages {
		tables = append(tables, append([][]string{{p.Name}}, p.Rows...))
	}
	given := slices.Concat(tables...)
	if d.Kind == document.PDF {
		tables = [][][]string{given}
	}
	screened, err := f.screen(d.Kind, tables)
	if err != nil {
		return document.Document{}, 0, err
	}
	rows := slices.Concat(screened.Tables...)
	if len(rows) != len(given) {
		return document.Document{}, 0, protocol.Fail(protocol.CodeBadReply, "the extension returned other rows than it was given.")
	}
	rows, d.Lead = rows[len(d.Lead):], nil
	for i, p := range d.Pages {
		d.Pages[i].Name, d.Pages[i].Rows, rows = rows[0][0], rows[1:1+len(p.Rows)], rows[1+len(p.Rows):]
	}
	return d, screened.Secrets, nil
}

func (f file) screen(kind string, tables [][][]string) (protocol.Screened, error) {
	layout := cmp.Or(map[string]string{document.PDF: "lines", document.JSON: "json"}[kind], "table")
	return send(f.call, protocol.Screen, protocol.ScreenArgs{File: f.ID, Layout: layout, Tables: tables})
}

func (f file) header() string {
	return header(&protocol.Page{URL: f.URL, Title: f.Name}, f.call.namer(0))
}

// save hands over the file's own bytes, unless the detector finds a secret in them.
func (f file) save(filename string) (api.Result, error) {
	var r report
	d, secrets, err := f.read(document.Request{WithInvisible: true})
	unreadable := []string{protocol.CodeUnsupported, protocol.CodeEncrypted, protocol.CodeDamaged, protocol.CodeTooLarge}
	switch {
	case secrets > 0:
		return api.Result{}, protocol.Fail(protocol.CodeSecretRefused,
			"that file holds a secret, so it was not saved. Pass a filename without save, for its text with secrets removed.")
	case err != nil && !slices.Contains(unreadable, protocol.AsFailure(err).Code):
		return api.Result{}, err
	case err != nil || !d.IsAtEnd():
		r.add("The file could not be searched for secrets.")
	}
	result := r.result()
	result.Files = []protocol.File{{Name: cmp.Or(filename, f.Name), Data: f.Data}}
	return result, nil
}

// picture gives a scanned page, on which nothing can be painted over.
func (f file) picture(r *report, p document.Page) ([]protocol.File, error) {
	screened, err := f.screen(document.PDF, [][][]string{append([][]string{}, p.Scan.Rows...)})
	if err != nil {
		return nil, err
	}
	if screened.Secrets > 0 {
		r.add("The page's picture is withheld, since it shows a secret.")
		return nil, nil
	}
	return []protocol.File{{Name: "page.jpeg", MimeType: "image/jpeg", Data: p.Scan.JPEG}}, nil
}

// linesOfFile are for searching, with a heading for each page.
func linesOfFile(d document.Document) []page.Line {
	var blocks []protocol.Block
	for _, p := range d.Pages {
		if title := titleOf(d, p); title != "" {
			blocks = append(blocks, protocol.Block{Kind: "heading", Level: 1, Parts: []protocol.Part{{Text: title}}})
		}
		for _, row := range p.Rows {
			blocks = append(blocks, protocol.Block{Parts: []protocol.Part{{Text: lineOf(d, row)}}})
		}
	}
	return page.Lines(&protocol.Page{Blocks: blocks})
}

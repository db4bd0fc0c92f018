package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/jpeg"
	"io"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"drawbridge/internal/protocol"
)

const (
	// maxEnginePages is 1 GB in WebAssembly's pages.
	maxEnginePages = 1 << 14
	scanSide       = 1600
)

var engines struct {
	once sync.Once
	pool pdfium.Pool
	err  error
}

// newEngine starts PDFium in a sandbox that has no files and no network.
func newEngine(cacheDir string) (pdfium.Pdfium, error) {
	engines.once.Do(func() {
		config := wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxEnginePages)
		// Without a cache it is only slower.
		if cache, err := wazero.NewCompilationCacheWithDir(cacheDir); err == nil {
			config = config.WithCompilationCache(cache)
		}
		engines.pool, engines.err = webassembly.Init(webassembly.Config{
			Context:  experimental.WithCompilationWorkers(context.Background(), min(runtime.NumCPU(), 4)),
			MaxTotal: 1, RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		})
	})
	if engines.err != nil {
		return nil, engines.err
	}
	return engines.pool.GetInstanceWithContext(context.Background())
}

// engineError unwinds the reading of a page, nearly each line of which is a call that fails only on a damaged file.
type engineError struct{ error }

func must[T any](response T, err error) T {
	if err != nil {
		panic(engineError{err})
	}
	return response
}

func parsePDF(request Request) (Document, error) {
	engine, err := newEngine(request.CacheDir)
	if err != nil {
		return Document{}, fmt.Errorf("start the PDF reader: %w", err)
	}
	defer engine.Close()
	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &request.Data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return Document{}, protocol.Fail(protocol.CodeEncrypted, "that PDF needs a password. Ask the user for a copy without one.")
	} else if err != nil {
		return Document{}, damaged(PDF, errors.New("it cannot be opened"))
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || count.PageCount == 0 {
		return Document{}, damaged(PDF, errors.New("it has no pages"))
	}
	r := reading{Document: Document{Kind: PDF, PageCount: count.PageCount}, request: request}
	if request.First > 1 && request.First <= r.PageCount {
		// A damaged page must not keep the next from being read.
		lead := Page{Number: request.First - 1}
		_ = (&reading{}).readPDFPage(engine, opened.Document, &lead)
		r.Lead = lead.Rows
	}
	return r.readPages(func(page *Page) error { return r.readPDFPage(engine, opened.Document, page) })
}

func (r *reading) readPDFPage(engine pdfium.Pdfium, file references.FPDF_DOCUMENT, page *Page) (err error) {
	defer func() {
		cause := recover()
		if _, isEngines := cause.(engineError); isEngines {
			err = protocol.Fail(protocol.CodeDamaged, "page %d of that PDF is damaged, or needs too much memory. Pass another page.", page.Number)
		} else if cause != nil {
			panic(cause)
		}
	}()
	sheet := openPage(engine, file, page.Number)
	defer sheet.close()

	characters := sheet.characters()
	page.IsScan = sheet.isScan(characters)
	if page.IsScan && r.request.Only {
		var picture bytes.Buffer
		if err := jpeg.Encode(&picture, sheet.draw(scanSide/max(sheet.width, sheet.height)), &jpeg.Options{Quality: 80}); err != nil {
			return err
		}
		page.Scan = &Scan{JPEG: picture.Bytes(), Rows: rowsOf(characters)}
	}
	if !r.request.WithInvisible {
		visible := sheet.visible(characters)
		r.Invisible += len(characters) - len(visible)
		characters = visible
	}
	page.Rows = rowsOf(characters)
	for _, row := range page.Rows {
		if err := r.count(row); err != nil {
			return err
		}
	}
	return nil
}

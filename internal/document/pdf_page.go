package document

import (
	"bytes"
	"image"
	"math"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// pdfPage is a page that is open in the engine.
type pdfPage struct {
	engine        pdfium.Pdfium
	page          requests.Page
	text          references.FPDF_TEXTPAGE
	width, height float64
	// texts are the objects that draw its text, and pictureArea is what its pictures cover.
	texts       []references.FPDF_PAGEOBJECT
	pictureArea float64
	hasObjects  bool
}

func openPage(engine pdfium.Pdfium, file references.FPDF_DOCUMENT, number int) *pdfPage {
	load := func() requests.Page {
		loaded := must(engine.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: file, Index: number - 1}))
		return requests.Page{ByReference: &loaded.Page}
	}
	p := &pdfPage{engine: engine, page: load()}
	// What a form was filled with, and boxes drawn over text, are annotations until they are made part of the page.
	if p.hasDrawnAnnotations() {
		must(engine.FPDFPage_Flatten(&requests.FPDFPage_Flatten{Page: p.page, Usage: requests.FPDFPage_FlattenUsageNormalDisplay}))
		must(engine.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: *p.page.ByReference}))
		p.page = load()
	}
	p.text = must(engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: p.page})).TextPage
	p.width = max(must(engine.FPDF_GetPageWidth(&requests.FPDF_GetPageWidth{Page: p.page})).Width, 1)
	p.height = max(must(engine.FPDF_GetPageHeight(&requests.FPDF_GetPageHeight{Page: p.page})).Height, 1)
	for i := range must(engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: p.page})).Count {
		object := must(engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: p.page, Index: i})).PageObject
		if p.hasObjects = true; p.survey(object) {
			box := must(engine.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object}))
			p.pictureArea += float64((box.Right - box.Left) * (box.Top - box.Bottom))
		}
	}
	return p
}

func (p *pdfPage) hasDrawnAnnotations() bool {
	for i := range must(p.engine.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: p.page})).Count {
		opened, err := p.engine.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: p.page, Index: i})
		if err != nil {
			continue
		}
		kind := must(p.engine.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: opened.Annotation})).Subtype
		must(p.engine.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: opened.Annotation}))
		if kind != enums.FPDF_ANNOT_SUBTYPE_LINK {
			// Drawing gives its look to an annotation that came without one.
			p.drawWith(1, 1, enums.FPDF_RENDER_FLAG_ANNOT)
			return true
		}
	}
	return false
}

// survey gathers the text objects at or under an object, and says whether it has a picture.
func (p *pdfPage) survey(object references.FPDF_PAGEOBJECT) (hasPicture bool) {
	switch must(p.engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})).Type {
	case enums.FPDF_PAGEOBJ_IMAGE:
		return true
	case enums.FPDF_PAGEOBJ_TEXT:
		p.texts = append(p.texts, object)
	case enums.FPDF_PAGEOBJ_FORM:
		for i := range must(p.engine.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: object})).Count {
			inner := must(p.engine.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: object, Index: uint64(i)}))
			hasPicture = p.survey(inner.PageObject) || hasPicture
		}
	}
	return hasPicture
}

// isScan is also true of a page whose letters are only outlines.
func (p *pdfPage) isScan(characters []character) bool {
	return p.pictureArea >= p.width*p.height/2 || p.hasObjects && len(characters) == 0
}

func (p *pdfPage) close() {
	_, _ = p.engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: p.text})
	_, _ = p.engine.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: *p.page.ByReference})
}

// draw has that many pixels for each point.
func (p *pdfPage) draw(scale float64) *image.RGBA {
	return p.drawWith(int(math.Ceil(p.width*scale)), int(math.Ceil(p.height*scale)), enums.FPDF_RENDER_FLAG_REVERSE_BYTE_ORDER)
}

func (p *pdfPage) drawWith(width, height int, flags enums.FPDF_RENDER_FLAG) *image.RGBA {
	const white = 0xffffffff
	bitmap := must(p.engine.FPDFBitmap_Create(&requests.FPDFBitmap_Create{Width: width, Height: height})).Bitmap
	must(p.engine.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: bitmap, Width: width, Height: height, Color: white}))
	must(p.engine.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{Bitmap: bitmap, Page: p.page, SizeX: width, SizeY: height, Flags: flags}))
	pixels := bytes.Clone(must(p.engine.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})).Buffer)
	must(p.engine.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: bitmap}))
	return &image.RGBA{Pix: pixels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

// placing returns what turns the page's own coordinates into points from its top left corner as it is shown,
// whatever its rotation and crop.
func (p *pdfPage) placing() func(x, y float64) (float64, float64) {
	// The engine answers in whole pixels, so it is asked about a fine grid and far points.
	const fine, far = 100, 1000
	at := func(x, y float64) (float64, float64) {
		placed := must(p.engine.FPDF_PageToDevice(&requests.FPDF_PageToDevice{
			Page: p.page, SizeX: int(p.width * fine), SizeY: int(p.height * fine), PageX: x, PageY: y,
		}))
		return float64(int32(placed.DeviceX)) / fine, float64(int32(placed.DeviceY)) / fine
	}
	originX, originY := at(0, 0)
	rightX, rightY := at(far, 0)
	upX, upY := at(0, far)
	return func(x, y float64) (float64, float64) {
		return originX + ((rightX-originX)*x+(upX-originX)*y)/far, originY + ((rightY-originY)*x+(upY-originY)*y)/far
	}
}

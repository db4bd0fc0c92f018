// Package sample writes small PDF and XLSX files for tests.
package sample

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// CacheDir spares later runs the compilation of the PDF reader.
func CacheDir() string {
	dir, _ := os.UserCacheDir()
	return filepath.Join(dir, "drawbridge-tests")
}

// Page is a page of 612 by 792 points. Content has the font /F, the graphics state /Clear and the layer /Off,
// which is hidden. Entries go into the page's dictionary.
type Page struct{ Content, Entries string }

// Scan fills a page with a picture.
const Scan = "q 612 0 0 792 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID c0e0e0c0> EI Q "

// Text draws one line at a place.
func Text(x, y int, text string) string {
	return fmt.Sprintf("BT /F 12 Tf %d %d Td (%s) Tj ET ", x, y, text)
}

// Lines is a page with those lines from its top.
func Lines(lines ...string) (page Page) {
	for i, line := range lines {
		page.Content += Text(50, 740-16*i, line)
	}
	return page
}

// PDF is a file with those pages.
func PDF(pages ...Page) []byte { return pdf("", pages) }

// LockedPDF asks for a password.
func LockedPDF() []byte {
	hash := strings.Repeat("ab", 32)
	return pdf(fmt.Sprintf("/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >>", hash, hash), []Page{{}})
}

func pdf(trailer string, pages []Page) []byte {
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [3 0 R] /D << /OFF [3 0 R] >> >> " +
			"/AcroForm << /NeedAppearances true /Fields [] /DA (/F 12 Tf 0 g) /DR << /Font << /F 4 0 R >> >> >> >>",
		"",
		"<< /Type /OCG /Name (Off) >>",
		"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
	}
	const resources = "<< /Font << /F 4 0 R >> /ExtGState << /Clear << /ca 0 >> >> /Properties << /Off 3 0 R >> >>"
	var kids []string
	for _, page := range pages {
		kids = append(kids, fmt.Sprintf("%d 0 R", len(objects)+1))
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources %s /Contents %d 0 R %s >>", resources, len(objects)+2, page.Entries),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(page.Content), page.Content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", len(pages), strings.Join(kids, " "))

	file := bytes.NewBufferString("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
	table := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "%strailer\n<< /Size %d /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, trailer, file.Len())
	return file.Bytes()
}

// Sheet has the XML within a worksheet.
type Sheet struct{ Name, State, XML string }

// Row is a row of text cells.
func Row(cells ...string) string {
	return `<row><c t="inlineStr"><is><t>` + strings.Join(cells, `</t></is></c><c t="inlineStr"><is><t>`) + `</t></is></c></row>`
}

// XLSX is a workbook with the XML within its shared strings and within its styles.
func XLSX(shared, styles string, sheets ...Sheet) []byte {
	parts := map[string]string{"xl/strings.xml": "<sst>" + shared + "</sst>", "xl/styles.xml": "<styleSheet>" + styles + "</styleSheet>"}
	related := `<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/><Relationship Id="t" Type="x/styles" Target="/xl/styles.xml"/>`
	var list string
	for i, sheet := range sheets {
		list += fmt.Sprintf(`<sheet name="%s" state="%s" r:id="r%d"/>`, sheet.Name, sheet.State, i)
		related += fmt.Sprintf(`<Relationship Id="r%d" Type="x/worksheet" Target="sheet%[1]d.xml"/>`, i)
		parts[fmt.Sprintf("xl/sheet%d.xml", i)] = "<worksheet>" + sheet.XML + "</worksheet>"
	}
	parts["xl/workbook.xml"] = `<workbook xmlns:r="r"><sheets>` + list + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + related + "</Relationships>"
	return Zip(parts)
}

// Zip is an archive of those files.
func Zip(files map[string]string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range files {
		// Writing to a buffer cannot fail.
		file, _ := archive.Create(name)
		_, _ = file.Write([]byte(content))
	}
	_ = archive.Close()
	return data.Bytes()
}

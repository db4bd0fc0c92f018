package document

import (
	"bytes"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"drawbridge/internal/document/sample"
	"drawbridge/internal/protocol"
)

func mustParse(t *testing.T, request Request) Document {
	t.Helper()
	request.CacheDir = sample.CacheDir()
	document, err := Parse(request)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func textOf(document Document) string {
	var lines []string
	for _, page := range document.Pages {
		for _, row := range page.Rows {
			lines = append(lines, strings.Join(row, "|"))
		}
	}
	return strings.Join(lines, "\n")
}

func TestOnlyTextThatCanBeSeenIsRead(t *testing.T) {
	hidden := sample.Text(50, 500, "Hidden")
	for name, page := range map[string]sample.Page{
		"unpainted":             {Content: "3 Tr " + hidden},
		"white":                 {Content: "1 g " + hidden},
		"nearly white":          {Content: "0.97 g " + hidden},
		"transparent":           {Content: "/Clear gs " + hidden},
		"tiny":                  {Content: "BT /F 1 Tf 50 500 Td (Hidden) Tj ET"},
		"off the page":          {Content: sample.Text(700, 500, "Hidden")},
		"cropped":               {Content: hidden, Entries: "/CropBox [0 600 612 792]"},
		"clipped":               {Content: "0 0 9 9 re W n " + hidden},
		"blacked out":           {Content: hidden + "48 496 60 16 re f"},
		"whited out":            {Content: hidden + "1 g 48 496 60 16 re f"},
		"under a picture":       {Content: hidden + "612 0 0 600 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID c0> EI"},
		"under an annotation":   {Content: hidden, Entries: "/Annots [<< /Subtype /Square /Rect [40 490 120 520] /IC [0 0 0] >>]"},
		"in a hidden layer":     {Content: "/OC /Off BDC " + hidden + "EMC"},
		"unpainted over others": {Content: "3 Tr " + sample.Text(52, 700, "Hidde") + "0 Tr 1 g " + sample.Text(54, 701, "n")},
		"on a turned page":      {Content: "1 g " + hidden, Entries: "/Rotate 90"},
	} {
		page.Content = "q " + page.Content + " Q " + sample.Text(50, 700, "Shown, in full.")
		document := mustParse(t, Request{Data: sample.PDF(page)})
		if got := textOf(document); got != "Shown, in full." || document.Invisible != len("Hidden") {
			t.Errorf("%s: read %q and left out %d", name, got, document.Invisible)
		}
	}
}

func TestAPDFKeepsWhatAReaderSees(t *testing.T) {
	for want, page := range map[string]sample.Page{
		"White on blue":   {Content: "0 0 0.6 rg 40 690 200 30 re f 1 g " + sample.Text(50, 700, "White on blue")},
		"Pale, small.":    {Content: "0.7 g BT /F 5 Tf 50 700 Td (Pale, small.) Tj ET"},
		"Outlined":        {Content: "1 g 1 Tr " + sample.Text(50, 700, "Outlined")},
		"Café €5":         sample.Lines(`Caf\351 \2005`),
		"Net total|12.50": {Content: sample.Text(50, 700, "Net total") + sample.Text(300, 700, "12.50")},
		"No. 12|78":       {Content: sample.Text(50, 700, "No. 12345678") + "85.3 696 26.8 16 re f"},
		"Filled in":       {Entries: "/Annots [<< /Subtype /Widget /FT /Tx /T (a) /V (Filled in) /F 4 /Rect [50 690 250 715] >>]"},
	} {
		if got := textOf(mustParse(t, Request{Data: sample.PDF(page)})); strings.ReplaceAll(got, "1278", "12|78") != want {
			t.Errorf("read %q, not %q", got, want)
		}
	}
}

func TestAReadingTakesOnlyThePagesThatItNeeds(t *testing.T) {
	scan := sample.Page{Content: sample.Scan + "3 Tr " + sample.Text(50, 700, "Recognised")}
	data := sample.PDF(sample.Lines("One"), sample.Lines("Two"), scan, sample.Lines("Four"))
	got := mustParse(t, Request{Data: data, First: 2, Enough: 25})
	want := Document{Kind: PDF, PageCount: 4, Lead: [][]string{{"One"}}, Invisible: 10, Pages: []Page{
		{Number: 2, Rows: [][]string{{"Two"}}}, {Number: 3, IsScan: true},
	}}
	if diff := cmp.Diff(want, got); diff != "" || got.IsAtEnd() {
		t.Error(diff)
	}
	picture := mustParse(t, Request{Data: data, First: 3, Only: true}).Pages[0].Scan
	if size, err := jpeg.DecodeConfig(bytes.NewReader(picture.JPEG)); err != nil || size.Height != scanSide || picture.Rows[0][0] != "Recognised" {
		t.Errorf("%+v, %v, %q", size, err, picture.Rows)
	}
	if page := mustParse(t, Request{Data: data, First: 2, Only: true}).Pages[0]; page.Scan != nil {
		t.Error("a page of text became a picture, which nothing would redact")
	}
}

const styles = `<numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy hh:mm"/><numFmt numFmtId="165" formatCode=";;;"/>
<numFmt numFmtId="166" formatCode="[Red]0.0 &quot;days&quot;"/><numFmt numFmtId="167" formatCode="00000"/></numFmts>
<fonts><font/><font><color rgb="FFFFFFFF"/></font></fonts>
<fills><fill/><fill><patternFill patternType="solid"><fgColor theme="1"/></patternFill></fill></fills>
<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="10"/><xf numFmtId="166"/><xf numFmtId="167"/><xf numFmtId="20"/>
<xf numFmtId="165"/><xf fontId="1"/><xf fillId="1"/><xf fontId="1" fillId="1"/></cellXfs>`

var workbookSample = sample.XLSX(`<si><t>Plain</t></si><si><r><t>Ri</t></r><r><t>ch</t></r><rPh><t>sound</t></rPh></si>`, styles,
	sample.Sheet{Name: "Secret", State: "hidden", XML: sample.Row("x")},
	sample.Sheet{Name: "Values", XML: `<sheetData><row><c t="s"><v>0</v></c><c r="C1" t="s"><v>1</v></c><c t="b"><v>1</v></c><c><f>A1</f></c></row>
<row><c s="1"><v>46023</v></c><c s="2"><v>46023.5</v></c><c s="3"><v>0.07</v></c><c s="4"><v>0.30000000000000004</v></c>
<c s="5"><v>501</v></c><c s="6"><v>0.75</v></c><c><f>1+1</f><v>2</v></c></row></sheetData>`},
	sample.Sheet{Name: "Looks", XML: `<cols><col min="2" max="2" hidden="1"/></cols><sheetData><row hidden="1"><c><v>1</v></c></row>
<row><c s="7"><v>2</v></c><c><v>3</v></c><c s="8"><v>4</v></c><c s="9"><v>5</v></c><c s="10"><v>6</v></c></row></sheetData>`},
)

func TestAWorkbookReadsAsItIsShown(t *testing.T) {
	document := mustParse(t, Request{Name: "export", Data: workbookSample})
	want := "Plain||Rich|TRUE|=A1\n2026-01-01|2026-01-01 12:00:00|7%|0.3|00501|18:00:00|2\n||||6"
	if got := textOf(document); got != want || document.PageCount != 2 || document.Pages[1].Name != "Looks" || document.Invisible != 11 {
		t.Errorf("%+v", document)
	}
	if all := textOf(mustParse(t, Request{Data: workbookSample, WithInvisible: true})); !strings.HasPrefix(all, "x\n") || !strings.HasSuffix(all, "1\n2|3|4|5|6") {
		t.Error(all)
	}
}

func TestATableReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, data := range map[string]string{
		"clean.csv":     "Town,Note\nÅrhus,\"a, b\"\n",
		"WINDOWS.CSV":   "\ufeffTown,Note\r\n\r\nÅrhus,\"a, b\"",
		"semicolon.csv": "Town;Note\nÅrhus;a, b\n",
		"named.csv":     "sep=|\r\nTown|Note\r\nÅrhus|a, b\r\n",
		"codepage.csv":  "Town,Note\n\xc5rhus,\"a, b\"\n",
		"utf16.tsv":     "\xff\xfe" + strings.Join(strings.Split("Town\tNote\n\xc5rhus\ta, b", ""), "\x00") + "\x00",
	} {
		if got := textOf(mustParse(t, Request{Name: name, Data: []byte(data)})); got != "Town|Note\nÅrhus|a, b" {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	whole := sample.PDF(sample.Lines("One"))
	for i, c := range []struct {
		code    string
		request Request
	}{
		{protocol.CodeDamaged, Request{Data: whole[:60]}},
		{protocol.CodeDamaged, Request{Name: "a.pdf", Data: []byte("<html>Sign in")}},
		{protocol.CodeDamaged, Request{Data: workbookSample[:200]}},
		{protocol.CodeDamaged, Request{Data: sample.XLSX("", "", sample.Sheet{XML: "<row>"})}},
		{protocol.CodeEncrypted, Request{Data: sample.LockedPDF()}},
		{protocol.CodeEncrypted, Request{Data: officeSignature}},
		{protocol.CodeUnsupported, Request{Data: []byte("\x89PNG\x00")}},
		{protocol.CodeUnsupported, Request{Data: sample.Zip(map[string]string{"a": "b"})}},
		{protocol.CodeUnsupported, Request{Name: "a.txt", Data: []byte("<!DOCTYPE html><p hidden>")}},
		{protocol.CodeTooLarge, Request{Data: bytes.Repeat([]byte("a"), maxTextBytes+1)}},
		{protocol.CodeTooLarge, Request{Data: sample.XLSX(strings.Repeat(" ", maxPartBytes/4), "")}},
		{protocol.CodeBadArguments, Request{Data: whole, First: 2}},
	} {
		c.request.CacheDir = sample.CacheDir()
		if _, err := Parse(c.request); err == nil || protocol.AsFailure(err).Code != c.code {
			t.Errorf("case %d: got %v, not %s", i, err, c.code)
		}
	}
}

// FuzzParse reaches the PDF and XLSX readers both by whole files and by what is within valid ones.
func FuzzParse(f *testing.F) {
	f.Add("a.csv", "a,\"b\"\r\n1;2", 0)
	f.Add("a.json", `{"a": [1]}`, 3)
	f.Add("a.pdf", string(sample.PDF(sample.Lines("One"))), 0)
	f.Add("a.xlsx", string(workbookSample), 9)
	f.Add("page", sample.Scan+sample.Text(50, 700, "One"), 0)
	f.Add("sheet", `<col min="1" max="2" width="0"/><row><c r="B1" s="2"><v>1.5</v></c><c t="s"><v>0</v></c></row>`, 0)
	f.Add("styles", styles, 0)
	f.Fuzz(func(t *testing.T, name, content string, enough int) {
		data := []byte(content)
		switch name {
		case "page":
			data = sample.PDF(sample.Page{Content: content})
		case "sheet":
			data = sample.XLSX("<si><t>a</t></si>", styles, sample.Sheet{XML: content})
		case "styles":
			data = sample.XLSX("", content, sample.Sheet{XML: `<row><c s="1"><v>1.5</v></c><c s="4"><v>-1e300</v></c></row>`})
		}
		document, err := Parse(Request{Name: name, Data: data, Enough: enough, CacheDir: sample.CacheDir()})
		if err != nil && protocol.AsFailure(err).Code == protocol.CodeFailed || err == nil && len(document.Pages) == 0 {
			t.Errorf("neither a page nor a named error: %v", err)
		}
	})
}

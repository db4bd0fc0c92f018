package page

import (
	"bytes"
	"fmt"
	"image/jpeg"
)

// The size of an A4 sheet, in points.
const sheetWidth, sheetHeight = 595.0, 842.0

// PDF puts each JPEG picture at the top of a sheet of its own. A PDF embeds that format as it is, so this is
// only a list of objects and their offsets.
func PDF(pictures [][]byte) ([]byte, error) {
	const firstSheet, objectsPerSheet = 3, 3
	var sheets bytes.Buffer
	for i := range pictures {
		fmt.Fprintf(&sheets, "%d 0 R ", firstSheet+i*objectsPerSheet)
	}
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(pictures), &sheets)}
	stream := func(entries string, data []byte) string {
		return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
	}
	for _, picture := range pictures {
		size, err := jpeg.DecodeConfig(bytes.NewReader(picture))
		if err != nil {
			return nil, fmt.Errorf("read a sheet: %w", err)
		}
		height := sheetWidth * float64(size.Height) / float64(size.Width)
		sheet := len(objects) + 1
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 %g %g]/Contents %d 0 R/Resources<</XObject<</P %d 0 R>>>>>>", sheetWidth, sheetHeight, sheet+1, sheet+2),
			stream("", fmt.Appendf(nil, "%g 0 0 %.2f 0 %.2f cm /P Do", sheetWidth, height, sheetHeight-height)),
			stream(fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode", size.Width, size.Height), picture),
		)
	}
	file := bytes.NewBufferString("%PDF-1.4\n")
	index := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", index, len(objects)+1, file.Len())
	return file.Bytes(), nil
}

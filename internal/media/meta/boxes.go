package meta

import (
	"bytes"
	"io"

	"github.com/andybalholm/brotli"

	"albumen/internal/media/bmff"
	"albumen/internal/media/span"
)

// The first bytes of the uuid boxes in which a JPEG 2000 keeps its metadata.
const (
	uuidEXIF      = "JpgT"
	uuidAdobeEXIF = "\x05\x37\xCD\xAB"
	uuidIPTC      = "\x33\xC7\xA4\xD2"
	uuidAdobeIPTC = "\x09\xA1\x4E\x97"
	uuidPhotoshop = "\x2C\x4C\x01\x00"
)

// AddImageBoxes reads the boxes of a JPEG XL or a JPEG 2000. A bare code stream has none.
func (f *Facts) AddImageBoxes(file bmff.Box) {
	compressedLeft := maxInflated
	for box := range file.Children() {
		switch box.Type {
		case "Exif", "xml ":
			f.addImageBlock(box.Type, box.Head(maxBlock))
		case "brob": // another box, compressed
			compressedLeft--
			if compressedLeft >= 0 {
				contents, _ := io.ReadAll(io.LimitReader(brotli.NewReader(bytes.NewReader(box.From(4).Head(maxBlock))), maxBlock))
				f.addImageBlock(string(box.Head(4)), contents)
			}
		case "uuid":
			f.addImageBlock(string(box.Head(4)), box.From(uuidSize).Head(maxBlock))
		case "jp2h":
			if colour := box.Find("colr"); colour.Begins("\x02") || colour.Begins("\x03") { // the methods that carry a profile
				f.ICC = colour.From(3).Head(maxBlock)
			}
		}
	}
}

func (f *Facts) addImageBlock(kind string, contents []byte) {
	switch kind {
	case "Exif":
		fields := span.Fields{Rest: contents}
		fields.Take(fields.Int(4)) // what comes before the TIFF header
		f.AddEXIF(fields.Rest)
	case uuidEXIF, uuidAdobeEXIF:
		f.AddEXIF(contents)
	case "xml ", uuidXMP:
		f.AddXMP(contents)
	case uuidIPTC, uuidAdobeIPTC:
		f.addIPTC(contents)
	case uuidPhotoshop:
		f.AddPhotoshop(contents)
	}
}

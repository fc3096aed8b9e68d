package meta

import (
	"bytes"
	"maps"
	"slices"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

const photoshopLabel = "Photoshop 3.0\x00"

// AddJPEG reads the EXIF, XMP, IPTC and colour profile of a JPEG.
func (f *Facts) AddJPEG(header jpeg.Header) {
	const profileLabel = "ICC_PROFILE\x00"
	const extensionLabel = "http://ns.adobe.com/xmp/extension/\x00"
	extension := map[int][]byte{}
	profile := map[int][]byte{}
	var photoshop []byte
	var packets [][]byte
	for _, s := range header.Segments {
		contents := s.Contents.Bytes()
		labelled := func(marker jpeg.Marker, label string) bool {
			return s.Marker == marker && len(contents) > len(label)+2 && bytes.HasPrefix(contents, []byte(label))
		}
		switch {
		case labelled(jpeg.APP1, tiff.EXIFLabel):
			f.AddEXIF(contents)
		case labelled(jpeg.APP1, jpeg.XMPLabel):
			packets = append(packets, contents[len(jpeg.XMPLabel):])
		case labelled(jpeg.APP1, extensionLabel): // XMP that didn't fit in one segment
			piece := span.Fields{Rest: contents[len(extensionLabel):]}
			piece.Take(32 + 4) // a digest of the whole, and its length
			offset := piece.Int(4)
			extension[offset] = piece.Rest
		case labelled(jpeg.APP2, profileLabel):
			piece := contents[len(profileLabel):] // its number, the number of pieces, and its bytes
			profile[int(piece[0])] = piece[2:]
		case labelled(jpeg.APP13, photoshopLabel):
			photoshop = append(photoshop, contents[len(photoshopLabel):]...)
		}
	}
	for _, packet := range packets {
		f.AddXMP(packet)
	}
	f.AddXMP(inOrder(extension))
	f.AddPhotoshop(photoshop)
	if len(profile) > 0 {
		f.ICC = inOrder(profile)
	}
}

// inOrder joins the pieces of a block that is spread over several segments.
func inOrder(pieces map[int][]byte) (whole []byte) {
	for _, place := range slices.Sorted(maps.Keys(pieces)) {
		whole = append(whole, pieces[place]...)
	}
	return whole
}

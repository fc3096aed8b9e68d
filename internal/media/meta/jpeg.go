package meta

import (
	"bytes"
	"maps"
	"slices"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/tiff"
)

// AddJPEG reads the EXIF, XMP, IPTC and colour profile of a JPEG.
func (f *Facts) AddJPEG(header jpeg.Header) {
	const profileLabel, photoshopLabel = "ICC_PROFILE\x00", "Photoshop 3.0\x00"
	profile := map[byte][]byte{}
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
		case labelled(jpeg.APP2, profileLabel):
			piece := contents[len(profileLabel):] // its number, the number of pieces, and its bytes
			profile[piece[0]] = piece[2:]
		case labelled(jpeg.APP13, photoshopLabel):
			photoshop = append(photoshop, contents[len(photoshopLabel):]...)
		}
	}
	for _, packet := range packets {
		f.AddXMP(packet)
	}
	f.addPhotoshop(photoshop)
	if len(profile) > 0 {
		f.ICC = nil
		for _, number := range slices.Sorted(maps.Keys(profile)) {
			f.ICC = append(f.ICC, profile[number]...)
		}
	}
}

package meta

import (
	"cmp"
	"strconv"
	"strings"

	"albumen/internal/media/xmp"
)

// AddXMP reads a packet of XMP, as far as it is well formed.
func (f *Facts) AddXMP(packet []byte) {
	if len(packet) == 0 {
		return
	}
	properties := xmp.ReadPacket(packet[:min(len(packet), maxBlock)])
	first := properties.First
	f.addDate(dateXMPOriginal, first(xmp.EXIF+"DateTimeOriginal"))
	f.addDate(dateEditor, first(xmp.Photoshop+"DateCreated"))
	f.addDate(dateCreated, first(xmp.Basic+"CreateDate"))
	f.addDate(dateCreated, first(xmp.EXIF+"DateTimeDigitized"))
	f.addDate(dateModified, first(xmp.Basic+"ModifyDate"))
	f.setPosition(xmpDegrees(first(xmp.EXIF+"GPSLatitude")), xmpDegrees(first(xmp.EXIF+"GPSLongitude")))
	f.SetCamera(first(xmp.TIFF+"Make"), first(xmp.TIFF+"Model"))
	setName(&f.Exposure.Lens, cmp.Or(first(xmp.EXIFEX+"LensModel"), first(xmp.Aux+"Lens")))
	f.setCaption(captionXMP, first(xmp.DC+"description"))
	f.setCaption(captionComment, first(xmp.DC+"title"))
	for _, keyword := range properties.All(xmp.DC + "subject") {
		f.addKeyword(keyword)
	}
}

// xmpDegrees reads "51,30.04N", "51,30,2N" or "-51.5".
func xmpDegrees(s string) float64 {
	digits := strings.TrimRight(s, "NSEWnsew")
	var parts []float64
	for part := range strings.SplitSeq(digits, ",") {
		number, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil {
			return degrees(nil, "")
		}
		parts = append(parts, number)
	}
	return degrees(parts, s[len(digits):])
}

package meta

import (
	"cmp"
	"regexp"

	"albumen/internal/media/tiff"
	"albumen/internal/media/xmp"
)

// What tells the files of one shot, or of one burst, from those of another.

const (
	tagBodySerial   = 0xA431 // in the EXIF directory
	tagAppleBurstID = 0x0B   // in Apple's maker note

	googleCamera    = "http://ns.google.com/photos/1.0/camera/"
	googleCreations = "http://ns.google.com/photos/1.0/creations/"
)

func (f *Facts) addSerial(exif tiff.Directory) {
	setName(&f.Serial, text(exif.Bytes(tagBodySerial)))
}

func (f *Facts) addAppleBurst(note tiff.Directory) {
	setName(&f.BurstID, text(note.Bytes(tagAppleBurstID)))
}

func (f *Facts) addBurst(properties xmp.Properties) {
	setName(&f.BurstID, cmp.Or(properties.First(googleCamera+"BurstID"), properties.First(googleCreations+"CameraBurstID")))
}

// IsRAW reports whether a type is one that Sniff or RefineTIFF gives to a sensor's data.
func IsRAW(mime string) bool { return rawTypes.MatchString(mime) }

var rawTypes = regexp.MustCompile(`^image/x-(adobe|canon|dcraw|fuji|minolta|nikon|olympus|panasonic|pentax|samsung|sony)\b`)

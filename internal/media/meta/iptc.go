package meta

import (
	"bytes"
	"slices"
	"strings"

	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

// AddPhotoshop reads Photoshop's resources, which a PSD has and other formats borrow.
func (f *Facts) AddPhotoshop(data []byte) {
	const (
		resourceIPTC    = 0x404
		resourceProfile = 0x40F
		resourceEXIF    = 0x422
		resourceXMP     = 0x424
	)
	resources := map[int][]byte{}
	for fields := (span.Fields{Rest: data}); slices.Contains(resourceLabels, string(fields.Take(4))); {
		resource := fields.Int(2)
		fields.Take(fields.Int(1) | 1) // the name, padded
		resources[resource] = fields.Take(fields.Int(4))
		fields.Take(len(resources[resource]) & 1)
	}
	// The tags alone: a directory may point to resources again, and so without end.
	main := tiff.Open(span.Of(resources[resourceEXIF]))
	f.addDirectories(main, main.Sub(tiff.TagEXIF), main.Sub(tiff.TagGPS))
	f.AddXMP(resources[resourceXMP])
	f.addIPTC(resources[resourceIPTC])
	if len(f.ICC) == 0 {
		f.ICC = resources[resourceProfile]
	}
}

// resourceLabels start a resource. Those of other programs may come between Photoshop's own.
var resourceLabels = []string{"8BIM", "PHUT", "DCSR", "AgHg", "MeSa"}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (f *Facts) addIPTC(data []byte) {
	const (
		marker        = 0x1C
		title         = 2<<8 | 5
		keyword       = 2<<8 | 25
		dayCreated    = 2<<8 | 55
		timeCreated   = 2<<8 | 60
		dayDigitised  = 2<<8 | 62
		timeDigitised = 2<<8 | 63
		headline      = 2<<8 | 105
		caption       = 2<<8 | 120
		longLength    = 0x8000 // the rest of the number says how many bytes the length has
	)
	values := map[int][]byte{}
	for fields := (span.Fields{Rest: bytes.TrimLeft(data, "\x00")}); fields.Int(1) == marker; {
		dataset, length := fields.Int(2), fields.Int(2)
		if length >= longLength {
			length = fields.Int(length - longLength)
		}
		values[dataset] = fields.Take(length)
		if dataset == keyword {
			f.addKeyword(text(values[keyword]))
		}
	}
	value := func(dataset int) string { return lineEnds.Replace(text(values[dataset])) }
	f.setCaption(captionIPTC, value(caption))
	f.setCaption(captionComment, value(title))
	f.setCaption(captionComment, value(headline))
	f.setTitle(captionIPTC, value(title))
	f.addDate(dateIPTC, value(dayCreated)+" "+value(timeCreated))
	f.addDate(dateCreated, value(dayDigitised)+" "+value(timeDigitised))
}

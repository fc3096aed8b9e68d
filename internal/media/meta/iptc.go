package meta

import (
	"strings"

	"albumen/internal/media/span"
)

// addPhotoshop finds IPTC among Photoshop's resources.
func (f *Facts) addPhotoshop(data []byte) {
	const resourceIPTC = 0x404
	for fields := (span.Fields{Rest: data}); string(fields.Take(4)) == "8BIM"; {
		resource := fields.Int(2)
		fields.Take(fields.Int(1) | 1) // the name, padded
		contents := fields.Take(fields.Int(4))
		fields.Take(len(contents) & 1)
		if resource == resourceIPTC {
			f.addIPTC(contents)
		}
	}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (f *Facts) addIPTC(data []byte) {
	const (
		marker      = 0x1C
		title       = 2<<8 | 5
		keyword     = 2<<8 | 25
		dateCreated = 2<<8 | 55
		timeCreated = 2<<8 | 60
		caption     = 2<<8 | 120
	)
	var day, clock []byte
	for fields := (span.Fields{Rest: data}); fields.Int(1) == marker; {
		dataset := fields.Int(2)
		value := fields.Take(fields.Int(2))
		switch dataset {
		case title:
			f.setTitle(captionIPTC, text(value))
		case keyword:
			f.addKeyword(text(value))
		case caption:
			f.setCaption(captionIPTC, lineEnds.Replace(text(value)))
		case dateCreated:
			day = value
		case timeCreated:
			clock = value
		}
	}
	if day != nil {
		f.addDate(dateIPTC, text(day)+" "+text(clock))
	}
}

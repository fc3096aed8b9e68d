package meta

import (
	"bytes"

	"albumen/internal/media/bmff"
)

// addPhotoshop finds IPTC among Photoshop's resources.
func (f *Facts) addPhotoshop(data []byte) {
	const resourceIPTC = 0x404
	for fields := (bmff.Fields{Rest: data}); string(fields.Take(4)) == "8BIM"; {
		resource := fields.Int(2)
		fields.Take(fields.Int(1) | 1) // the name, padded
		contents := fields.Take(fields.Int(4))
		fields.Take(len(contents) & 1)
		if resource == resourceIPTC {
			f.addIPTC(contents)
		}
	}
}

func (f *Facts) addIPTC(data []byte) {
	const (
		marker      = 0x1C
		keyword     = 2<<8 | 25
		dateCreated = 2<<8 | 55
		timeCreated = 2<<8 | 60
		caption     = 2<<8 | 120
	)
	var day, clock []byte
	for fields := (bmff.Fields{Rest: data}); fields.Int(1) == marker; {
		dataset := fields.Int(2)
		value := fields.Take(fields.Int(2))
		switch dataset {
		case keyword:
			f.addKeyword(text(value))
		case caption:
			f.setCaption(captionIPTC, text(bytes.ReplaceAll(bytes.ReplaceAll(value, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))))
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

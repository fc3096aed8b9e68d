package meta

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

// Tags of the first directory.
const (
	tagDescription = 0x10E
	tagMake        = 0x10F
	tagModel       = 0x110
	tagOrientation = 0x112
	tagModified    = 0x132
	tagPrimaries   = 0x13F
	tagRating      = 0x4746
	tagPercent     = 0x4749 // the rating again, as Windows counts
	tagICC         = 0x8773
	tagXPTitle     = 0x9C9B
	tagXPComment   = 0x9C9C
	tagXPKeywords  = 0x9C9E
	tagXPSubject   = 0x9C9F
)

// Tags of the EXIF directory.
const (
	tagExposureTime    = 0x829A
	tagFNumber         = 0x829D
	tagISO             = 0x8827
	tagZoneHours       = 0x882A // from before EXIF had offsets
	tagOriginal        = 0x9003
	tagDigitised       = 0x9004
	tagOffsetModified  = 0x9010
	tagOffsetOriginal  = 0x9011
	tagOffsetDigitised = 0x9012
	tagFocalLength     = 0x920A
	tagSubsecModified  = 0x9290
	tagSubsecOriginal  = 0x9291
	tagSubsecDigitised = 0x9292
	tagColourSpace     = 0xA001
	tagLens            = 0xA434
)

// Tags of other directories.
const (
	tagLatitudeRef  = 1
	tagLatitude     = 2
	tagLongitudeRef = 3
	tagLongitude    = 4
	tagGPSTime      = 7
	tagGPSDate      = 0x1D

	tagInteropIndex   = 1
	tagAppleContentID = 0x11
)

// AddEXIF reads a block of EXIF, with or without its label, or a whole TIFF or RAW file.
func (f *Facts) AddEXIF(data []byte) { f.AddTIFF(tiff.WithoutLabel(span.Of(data))) }

// AddTIFF reads the tags of a TIFF or RAW file, which need not be in memory.
func (f *Facts) AddTIFF(file span.Span) {
	main := tiff.Open(file)
	f.addDirectories(main, main.Sub(tiff.TagEXIF), main.Sub(tiff.TagGPS))
	f.AddPhotoshop(main.Bytes(tiff.TagPhotoshop))
}

func (f *Facts) addDirectories(main, exif, gps tiff.Directory) {
	f.SetCamera(text(main.Bytes(tagMake)), text(main.Bytes(tagModel)))
	f.Orientation = cmp.Or(f.Orientation, main.Int(tagOrientation))
	f.addEXIFDates(main, exif)
	f.addGPS(gps)
	f.addSerial(exif)

	e := &f.Exposure
	for _, d := range []tiff.Directory{exif, main} { // RAW files may keep these in the first directory
		setName(&e.Lens, strings.Trim(text(d.Bytes(tagLens)), "-"))
		e.FNumber = cmp.Or(e.FNumber, max(d.Number(tagFNumber), 0))
		e.Seconds = cmp.Or(e.Seconds, max(d.Number(tagExposureTime), 0))
		e.FocalLength = cmp.Or(e.FocalLength, max(d.Number(tagFocalLength), 0))
		e.ISO = cmp.Or(e.ISO, min(max(d.Int(tagISO), 0), math.MaxInt32))
	}

	f.addDescription(main.Bytes(tagDescription))
	f.setCaption(captionComment, windowsText(main.Bytes(tagXPTitle)))
	f.setCaption(captionComment, windowsText(main.Bytes(tagXPComment)))
	f.setCaption(captionComment, windowsText(main.Bytes(tagXPSubject)))
	for keyword := range strings.SplitSeq(windowsText(main.Bytes(tagXPKeywords)), ";") {
		f.addKeyword(keyword)
	}
	f.AddXMP(main.Bytes(tiff.TagXMP))
	f.setTitle(captionEXIF, windowsText(main.Bytes(tagXPTitle)))
	f.setRating(cmp.Or(main.Int(tagRating), starsOfPercent(main.Int(tagPercent))))
	f.addIPTC(main.Bytes(tiff.TagIPTC))
	if len(f.ICC) == 0 {
		f.ICC = main.Bytes(tagICC)
	}
	f.AdobeRGB = f.AdobeRGB || saysAdobeRGB(main, exif)

	if note := exif.Find(tiff.TagMakerNote).Value; note.Begins(tiff.AppleLabel) {
		const headerSize = 14
		apple := tiff.Headless(note, binary.BigEndian, headerSize)
		setName(&f.ContentID, text(apple.Bytes(tagAppleContentID)))
		f.addAppleBurst(apple)
	}
}

func (f *Facts) addEXIFDates(main, exif tiff.Directory) {
	field := func(tag uint16) string { return cmp.Or(text(exif.Bytes(tag)), text(main.Bytes(tag))) }
	dates := []struct {
		level                 trust
		clock, subsec, offset string
	}{
		{dateCaptured, field(tagOriginal), field(tagSubsecOriginal), cmp.Or(field(tagOffsetOriginal), zoneHours(exif))},
		{dateDigitised, field(tagDigitised), field(tagSubsecDigitised), field(tagOffsetDigitised)},
		{dateModified, field(tagModified), field(tagSubsecModified), field(tagOffsetModified)},
	}
	for _, date := range dates {
		moment, ok := ParseMoment(date.clock)
		if !ok {
			continue
		}
		if moment.Clock.Nanosecond() == 0 && moment.Precision == ToTheSecond {
			moment.Clock = moment.Clock.Add(fraction(date.subsec))
		}
		moment.Offset = cmp.Or(parseOffset(date.offset), moment.Offset)
		// A date with no offset borrows that of another, unless the two differ: a summer's photo may be edited in winter.
		for _, other := range dates {
			if other.clock == date.clock || other.clock == "" {
				moment.Offset = cmp.Or(moment.Offset, parseOffset(other.offset))
			}
		}
		moment.OnlyUTC = moment.OnlyUTC && moment.Offset == nil
		f.addMoment(date.level, moment)
	}
}

// zoneHours writes the older tag's whole hours as an offset. Cameras that know no zone leave it at zero.
func zoneHours(exif tiff.Directory) string {
	hours := exif.Int(tagZoneHours)
	if hours == 0 {
		return ""
	}
	return fmt.Sprintf("%+03d:00", hours)
}

// addDescription notes a camera's own text too, since editors copy that into XMP and IPTC without what gives it away.
func (f *Facts) addDescription(field []byte) {
	if f.Make != "" && isFixedField(field) {
		f.stock = text(field)
	}
	f.setCaption(captionEXIF, text(field))
}

func (f *Facts) addGPS(gps tiff.Directory) {
	f.setPosition(
		degrees(gps.Numbers(tagLatitude), text(gps.Bytes(tagLatitudeRef))),
		degrees(gps.Numbers(tagLongitude), text(gps.Bytes(tagLongitudeRef))))
	if clock := gps.Numbers(tagGPSTime); len(clock) == 3 {
		day := text(gps.Bytes(tagGPSDate))
		f.addDate(dateSatellite, fmt.Sprintf("%s %02d:%02d:%02dZ", day, int(clock[0]), int(clock[1]), int(clock[2])))
	}
}

// saysAdobeRGB recognises the three ways in which cameras name Adobe RGB without a profile.
func saysAdobeRGB(main, exif tiff.Directory) bool {
	const sRGB, adobeRGB = 1, 2
	space, primaries := exif.Int(tagColourSpace), main.Numbers(tagPrimaries)
	adobeGreen := len(primaries) == 6 && math.Abs(primaries[2]-0.21) < 0.005 && math.Abs(primaries[3]-0.71) < 0.005
	return space == adobeRGB || space != sRGB && (adobeGreen || text(exif.Sub(tiff.TagInterop).Bytes(tagInteropIndex)) == "R03")
}

// windowsText decodes the tags that Windows Explorer writes.
func windowsText(field []byte) string {
	decoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(field)
	return string(decoded)
}

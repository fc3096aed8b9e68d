package meta

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"albumen/internal/media/xmp"
)

// AddXMP reads a packet of XMP inside a file, as far as it is well formed.
func (f *Facts) AddXMP(packet []byte) {
	if len(packet) == 0 {
		return
	}
	properties := xmp.ReadPacket(packet[:min(len(packet), maxBlock)])
	f.addBurst(properties)
	_ = f.AddProperties(properties) // what is damaged inside a file is skipped
	// A sidecar outranks its file, so these weak dates count only here.
	f.addDate(dateSatellite, properties.First(xmp.EXIF+"GPSTimeStamp"))
	f.addDate(dateModified, properties.First(xmp.DC+"date"))
	f.addDate(dateModified, properties.First(xmp.Basic+"ModifyDate"))
	f.addDate(dateModified, properties.First(xmp.TIFF+"DateTime"))
}

// AddProperties reads XMP, from a file or from its sidecar. It takes all that is sound, and names the first value that isn't.
func (f *Facts) AddProperties(p xmp.Properties) error {
	f.SetCamera(p.First(xmp.TIFF+"Make"), p.First(xmp.TIFF+"Model"))
	f.addXMPExposure(p)
	if orientation, err := strconv.Atoi(p.First(xmp.TIFF + "Orientation")); err == nil && orientation >= 1 && orientation <= 8 {
		f.XMPOrientation = orientation
	}
	f.setCaption(captionXMP, p.First(xmp.DC+"description"))
	f.setCaption(captionEXIF, p.First(xmp.TIFF+"ImageDescription"))
	f.setCaption(captionEXIF, p.First(xmp.ACDSee+"notes"))
	f.setCaption(captionComment, cmp.Or(p.First(xmp.DC+"title"), p.First(xmp.ACDSee+"caption")))
	f.setCaption(captionComment, p.First(xmp.Photoshop+"Headline"))
	for _, keyword := range p.All(xmp.DC + "subject") {
		f.addKeyword(keyword)
	}
	f.addMarks(p)
	f.addFaceTags(p)
	return cmp.Or(f.addXMPDates(p), f.addXMPPosition(p))
}

var xmpDates = []struct {
	name  string
	level trust
}{
	{xmp.EXIF + "DateTimeOriginal", dateXMPOriginal},
	{xmp.Photoshop + "DateCreated", dateEditor},
	{xmp.Basic + "CreateDate", dateCreated},
	{xmp.EXIF + "DateTimeDigitized", dateCreated},
}

func (f *Facts) addXMPDates(p xmp.Properties) (err error) {
	for _, date := range xmpDates {
		written := p.First(date.name)
		moment, ok := ParseMoment(written)
		isBlank := strings.Trim(written, "0-:T Z") == "" || strings.HasPrefix(written, "0000")
		if ok {
			f.addMoment(date.level, moment)
		} else if !isBlank && f.Taken == nil {
			err = cmp.Or(err, fmt.Errorf("the date %q is not like 2024-04-14T02:20:31+05:45", written))
		}
	}
	return err
}

func (f *Facts) addXMPExposure(p xmp.Properties) {
	e := &f.Exposure
	setName(&e.Lens, cmp.Or(p.First(xmp.EXIFEX+"LensModel"), p.First(xmp.Aux+"Lens")))
	e.FNumber = cmp.Or(e.FNumber, ratio(p.First(xmp.EXIF+"FNumber")))
	e.Seconds = cmp.Or(e.Seconds, ratio(p.First(xmp.EXIF+"ExposureTime")))
	e.FocalLength = cmp.Or(e.FocalLength, ratio(p.First(xmp.EXIF+"FocalLength")))
	e.ISO = cmp.Or(e.ISO, int(ratio(cmp.Or(p.First(xmp.EXIFEX+"PhotographicSensitivity"), p.First(xmp.EXIF+"ISOSpeedRatings")))))
}

// ratio reads "28/10" or "2.8". It returns 0 for what is no positive number of a camera's size.
func ratio(s string) float64 {
	above, below, _ := strings.Cut(s, "/")
	numerator, _ := strconv.ParseFloat(above, 64)
	denominator, _ := strconv.ParseFloat(cmp.Or(below, "1"), 64)
	if value := numerator / denominator; value > 0 && value <= math.MaxInt32 {
		return value
	}
	return 0
}

func (f *Facts) addXMPPosition(p xmp.Properties) error {
	const dji = "http://www.dji.com/drone-dji/1.0/"
	latitude := cmp.Or(p.First(xmp.EXIF+"GPSLatitude"), p.First(dji+"GpsLatitude"))
	// Some drones misspell their own property.
	longitude := cmp.Or(p.First(xmp.EXIF+"GPSLongitude"), p.First(dji+"GpsLongitude"), p.First(dji+"GpsLongtitude"))
	if latitude == "" && longitude == "" {
		return nil
	}
	lat, badLat := parseCoordinate(latitude, p.First(xmp.EXIF+"GPSLatitudeRef"))
	lon, badLon := parseCoordinate(longitude, p.First(xmp.EXIF+"GPSLongitudeRef"))
	if err := cmp.Or(badLat, badLon); err != nil {
		return err
	}
	if math.Abs(lat) > 90 || math.Abs(lon) > 180 {
		return fmt.Errorf("the position %v, %v is not on earth", lat, lon)
	}
	f.setPosition(lat, lon)
	return nil
}

var (
	coordinate       = regexp.MustCompile(`^([-+]?)((?:\d+(?:\.\d*|/[1-9]\d*)?(?:DEG|[\s,°'"′″])*){1,3})([NSEW]?)$`)
	partOfCoordinate = regexp.MustCompile(`[\d./]+`)
	decimalComma     = regexp.MustCompile(`^[-+]?\d+,\d+$`)
)

// parseCoordinate reads "48,51.5N" and "48,51,30N", and what programs copy from EXIF or from exiftool: "48/1 51/1 30/1" and
// `48 deg 51' 30" N`. Apple Photos writes plain degrees, and the hemisphere in a property of its own.
func parseCoordinate(value, hemisphere string) (float64, error) {
	match := coordinate.FindStringSubmatch(strings.ToUpper(value))
	// With no letter, "48,85" may as well be degrees with a decimal comma.
	if match == nil || decimalComma.MatchString(value) {
		return math.NaN(), fmt.Errorf("the coordinate %q is not like 48,51.502N", value)
	}
	var parts []float64
	for _, part := range partOfCoordinate.FindAllString(match[2], -1) {
		parts = append(parts, ratio(part))
	}
	if match[1] == "-" {
		return degrees(parts, "S"), nil
	}
	return degrees(parts, cmp.Or(match[3], hemisphere)), nil
}

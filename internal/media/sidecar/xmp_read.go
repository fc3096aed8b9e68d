package sidecar

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"albumen/internal/media/xmp"
)

const (
	nsAlbumen = "urn:albumen:xmp:1/"

	favouriteRating = 5
)

// ReadXMP reads an XMP sidecar. Beside an error it returns the fields that were sound.
func ReadXMP(r io.Reader) (Details, error) {
	p, err := xmp.ReadSidecar(Text(r))
	if err != nil {
		return Details{}, fmt.Errorf("not valid XMP: %w", err)
	}
	rating, _ := strconv.ParseFloat(p.First(xmp.Basic+"Rating"), 64)
	details := Details{
		Caption:   cmp.Or(p.First(xmp.DC+"description"), p.First(xmp.DC+"title")),
		Keywords:  p.All(xmp.DC + "subject"),
		Favourite: rating == favouriteRating,
		Archived:  strings.EqualFold(p.First(nsAlbumen+"Archived"), "true"),
		Exported:  p.First(nsAlbumen + "SHA256"),
	}
	details.Name, _ = url.PathUnescape(p.First(nsAlbumen + "Name"))
	if rotation, _ := strconv.Atoi(p.First(nsAlbumen + "Rotation")); slices.Contains([]int{90, 180, 270}, rotation) {
		details.Rotation = rotation
	}
	details.UploadedAt, _ = strconv.ParseInt(p.First(nsAlbumen+"UploadedAt"), 10, 64)
	details.EditedAt = parseEditTimes(p.First(nsAlbumen + "EditedAt"))
	var badDate, badPosition error
	taken := cmp.Or(p.First(xmp.EXIF+"DateTimeOriginal"), p.First(xmp.Photoshop+"DateCreated"), p.First(xmp.Basic+"CreateDate"))
	details.Taken, badDate = ParseDate(taken)
	details.Position, badPosition = position(p)
	return details, cmp.Or(badDate, badPosition)
}

// parseEditTimes reads "caption=1713061231000 position=1", and passes over what is no such pair.
func parseEditTimes(pairs string) (times map[string]int64) {
	for pair := range strings.FieldsSeq(pairs) {
		detail, written, _ := strings.Cut(pair, "=")
		at, err := strconv.ParseInt(written, 10, 64)
		if err != nil {
			continue
		}
		if times == nil {
			times = map[string]int64{}
		}
		times[detail] = at
	}
	return times
}

var dateLayouts = []struct {
	layout string
	known  Known
}{
	{"2006-01-02T15:04:05Z07:00", WallClockAndOffset}, {"2006-01-02T15:04:05Z0700", WallClockAndOffset},
	{"2006-01-02T15:04Z07:00", WallClockAndOffset}, {"2006-01-02T15:04:05", WallClock}, {"2006-01-02T15:04", WallClock},
	{"2006-01-02", Day}, {"2006-01", Month}, {"2006", Year},
}

// darktable and others write dates as EXIF does.
var exifDay = regexp.MustCompile(`^(\d{4}):(\d\d):(\d\d)`)

// ParseDate reads an XMP date. It is nil for none.
func ParseDate(value string) (*Taken, error) {
	if value == "" || strings.HasPrefix(value, "0000") { // a clock that was never set
		return nil, nil
	}
	iso := strings.Replace(exifDay.ReplaceAllString(value, "$1-$2-$3"), " ", "T", 1)
	for _, form := range dateLayouts {
		if parsed, err := time.Parse(form.layout, iso); err == nil {
			return &Taken{Time: parsed, Known: form.known}, nil
		}
	}
	return nil, fmt.Errorf("the date %q is not like 2024-04-14T02:20:31+05:45", value)
}

func position(p xmp.Properties) (*Position, error) {
	if p.First(xmp.EXIF+"GPSLatitude") == "" && p.First(xmp.EXIF+"GPSLongitude") == "" {
		return nil, nil
	}
	lat, badLat := parseCoordinate(p.First(xmp.EXIF+"GPSLatitude"), p.First(xmp.EXIF+"GPSLatitudeRef"))
	lon, badLon := parseCoordinate(p.First(xmp.EXIF+"GPSLongitude"), p.First(xmp.EXIF+"GPSLongitudeRef"))
	if err := cmp.Or(badLat, badLon); err != nil {
		return nil, err
	}
	return PositionAt(lat, lon)
}

// XMP has "48,51.5N" and "48,51,30N". Apple Photos writes plain degrees, and the hemisphere in a property of its own.
var coordinate = regexp.MustCompile(`^(?:([-+]?\d+(?:\.\d+)?)\s*([NSEW]?)|(\d+),\s*(\d+(?:\.\d+)?)(?:,\s*(\d+(?:\.\d+)?))?\s*([NSEW]))$`)

func parseCoordinate(value, hemisphere string) (float64, error) {
	match := coordinate.FindStringSubmatch(strings.ToUpper(value))
	if match == nil {
		return 0, fmt.Errorf("the coordinate %q is not like 48,51.502N", value)
	}
	number := func(group int) float64 {
		parsed, _ := strconv.ParseFloat(match[group], 64) // 0 for a group that is absent
		return parsed
	}
	degrees := number(1) + number(3) + number(4)/60 + number(5)/3600
	if side := cmp.Or(match[2], match[6], strings.ToUpper(hemisphere)); degrees > 0 && (side == "S" || side == "W") {
		return -degrees, nil
	}
	return degrees, nil
}

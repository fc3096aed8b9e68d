package sidecar

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html/charset"
)

const (
	nsRDF       = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	nsDC        = "http://purl.org/dc/elements/1.1/"
	nsXMP       = "http://ns.adobe.com/xap/1.0/"
	nsEXIF      = "http://ns.adobe.com/exif/1.0/"
	nsPhotoshop = "http://ns.adobe.com/photoshop/1.0/"
	nsAlbumen   = "urn:albumen:xmp:1/"

	favouriteRating = 5
)

// ReadXMP reads an XMP sidecar. Beside an error it returns the fields that were sound.
func ReadXMP(r io.Reader) (Details, error) {
	p, err := readProperties(r)
	if err != nil {
		return Details{}, fmt.Errorf("not valid XMP: %w", err)
	}
	rating, _ := strconv.ParseFloat(p.first(nsXMP+"Rating"), 64)
	details := Details{
		Caption:   cmp.Or(p.first(nsDC+"description"), p.first(nsDC+"title")),
		Keywords:  p[nsDC+"subject"],
		Favourite: rating == favouriteRating,
		Archived:  strings.EqualFold(p.first(nsAlbumen+"Archived"), "true"),
		Exported:  p.first(nsAlbumen + "SHA256"),
	}
	details.Name, _ = url.PathUnescape(p.first(nsAlbumen + "Name"))
	if rotation, _ := strconv.Atoi(p.first(nsAlbumen + "Rotation")); slices.Contains([]int{90, 180, 270}, rotation) {
		details.Rotation = rotation
	}
	details.UploadedAt, _ = strconv.ParseInt(p.first(nsAlbumen+"UploadedAt"), 10, 64)
	details.EditedAt = parseEditTimes(p.first(nsAlbumen + "EditedAt"))
	var badDate, badPosition error
	details.Taken, badDate = ParseDate(cmp.Or(p.first(nsEXIF+"DateTimeOriginal"), p.first(nsPhotoshop+"DateCreated"), p.first(nsXMP+"CreateDate")))
	details.Position, badPosition = p.position()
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

// properties holds the values of each top-level property, by namespace and name.
type properties map[string][]string

func (p properties) first(name string) string {
	if len(p[name]) == 0 {
		return ""
	}
	return p[name][0]
}

func (p properties) add(name xml.Name, value string, preferred bool) {
	key := name.Space + name.Local
	switch value = strings.TrimSpace(value); {
	case value == "":
	case preferred:
		p[key] = slices.Insert(p[key], 0, value)
	default:
		p[key] = append(p[key], value)
	}
}

// rdf is an rdf:RDF element. Properties nested in structures, such as the names of faces, are left out.
type rdf struct {
	Descriptions []struct {
		Attributes []xml.Attr `xml:",any,attr"`
		Elements   []struct {
			XMLName xml.Name
			Text    string `xml:",chardata"`
			Array   struct {
				Items []struct {
					Language string `xml:"lang,attr"`
					Text     string `xml:",chardata"`
				} `xml:"li"`
			} `xml:",any"`
		} `xml:",any"`
	} `xml:"Description"`
}

func readProperties(r io.Reader) (properties, error) {
	decoder := xml.NewDecoder(Text(r))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return input, nil // Text has converted it
		}
		return charset.NewReaderLabel(label, input)
	}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("it has no rdf:RDF element")
		}
		if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok && start.Name == (xml.Name{Space: nsRDF, Local: "RDF"}) {
			var root rdf
			err := decoder.DecodeElement(&root, &start)
			return root.properties(), err
		}
	}
}

func (root rdf) properties() properties {
	p := properties{}
	for _, description := range root.Descriptions {
		for _, attribute := range description.Attributes {
			p.add(attribute.Name, attribute.Value, false)
		}
		for _, element := range description.Elements {
			p.add(element.XMLName, element.Text, false)
			for _, item := range element.Array.Items {
				p.add(element.XMLName, item.Text, item.Language == "x-default")
			}
		}
	}
	return p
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

func (p properties) position() (*Position, error) {
	if p.first(nsEXIF+"GPSLatitude") == "" && p.first(nsEXIF+"GPSLongitude") == "" {
		return nil, nil
	}
	lat, badLat := parseCoordinate(p.first(nsEXIF+"GPSLatitude"), p.first(nsEXIF+"GPSLatitudeRef"))
	lon, badLon := parseCoordinate(p.first(nsEXIF+"GPSLongitude"), p.first(nsEXIF+"GPSLongitudeRef"))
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

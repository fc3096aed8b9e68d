package sidecar

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/media/xmp"
)

const xmpOpening = "<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>" + `
<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="Albumen">
 <rdf:RDF xmlns:rdf="` + xmp.RDF + `">
  <rdf:Description rdf:about=""
    xmlns:dc="` + xmp.DC + `"
    xmlns:xmp="` + xmp.Basic + `"
    xmlns:exif="` + xmp.EXIF + `"
    xmlns:photoshop="` + xmp.Photoshop + `"
    xmlns:albumen="` + nsAlbumen + `">
`

const xmpClosing = `  </rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>
`

// XMP writes the details as a sidecar. The same details always give the same bytes.
func (d Details) XMP() []byte {
	out := bytes.NewBufferString(xmpOpening)
	property := func(name, markup string) { fmt.Fprintf(out, "   <%s>%s</%[1]s>\n", name, markup) }
	property("albumen:SHA256", escape(d.Exported))
	if d.Name != "" {
		property("albumen:Name", escape(url.PathEscape(d.Name))) // a name may hold what XML can't
	}
	if d.Caption != "" {
		property("dc:description", `<rdf:Alt><rdf:li xml:lang="x-default">`+escape(d.Caption)+"</rdf:li></rdf:Alt>")
	}
	if len(d.Keywords) > 0 {
		var items strings.Builder
		for _, keyword := range d.Keywords {
			items.WriteString("<rdf:li>" + escape(keyword) + "</rdf:li>")
		}
		property("dc:subject", "<rdf:Bag>"+items.String()+"</rdf:Bag>")
	}
	if d.Taken != nil {
		property("exif:DateTimeOriginal", d.Taken.String())
		property("photoshop:DateCreated", d.Taken.String())
	}
	if d.Position != nil {
		property("exif:GPSLatitude", formatCoordinate(d.Position.Lat, "N", "S"))
		property("exif:GPSLongitude", formatCoordinate(d.Position.Lon, "E", "W"))
	}
	if d.Favourite {
		property("xmp:Rating", strconv.Itoa(favouriteRating))
	}
	if d.Archived {
		property("albumen:Archived", "True")
	}
	if d.Rotation != 0 {
		property("albumen:Rotation", strconv.Itoa(d.Rotation))
	}
	if d.UploadedAt != 0 {
		property("albumen:UploadedAt", strconv.FormatInt(d.UploadedAt, 10))
	}
	var edits []string
	for _, detail := range slices.Sorted(maps.Keys(d.EditedAt)) {
		edits = append(edits, fmt.Sprintf("%s=%d", detail, d.EditedAt[detail]))
	}
	if len(edits) > 0 {
		property("albumen:EditedAt", escape(strings.Join(edits, " ")))
	}
	out.WriteString(xmpClosing)
	return out.Bytes()
}

// String writes as much of the time as is known, in ISO 8601.
func (t Taken) String() string {
	return t.Time.Format([...]string{
		WallClock: "2006-01-02T15:04:05", WallClockAndOffset: "2006-01-02T15:04:05-07:00", Instant: "2006-01-02T15:04:05Z07:00",
		Day: "2006-01-02", Month: "2006-01", Year: "2006", UTCClock: "2006-01-02T15:04:05Z07:00",
	}[t.Known])
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder can't fail
	return escaped.String()
}

func formatCoordinate(degrees float64, positive, negative string) string {
	side := positive
	if degrees < 0 {
		side = negative
	}
	whole, fraction := math.Modf(math.Abs(degrees))
	return fmt.Sprintf("%.0f,%.10f%s", whole, fraction*60, side)
}

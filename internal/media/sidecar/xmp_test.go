package sidecar_test

import (
	"bytes"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/stretchr/testify/require"
	utf "golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/media/sidecar"
)

func packet(attributes, elements string) string {
	return `<x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
	<r:Description xmlns:d="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
	xmlns:xap="http://ns.adobe.com/xap/1.0/" xmlns:o="urn:other/"
	xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/" ` + attributes + `>` + elements + `</r:Description></r:RDF></x:xmpmeta>`
}

func read(t *testing.T, xmp string) sidecar.Details {
	t.Helper()
	details, err := sidecar.ReadXMP(strings.NewReader(xmp))
	require.NoError(t, err)
	return details
}

func TestReadsTextAsEditorsWriteIt(t *testing.T) {
	xmp := packet(`xap:Rating="5"`, `
		<o:Regions><r:Description><d:description>a face</d:description></r:Description></o:Regions>
		<d:description><r:Alt><r:li xml:lang="de">Sommer</r:li><r:li xml:lang="x-default">Été &amp; mer</r:li></r:Alt></d:description>
		<d:subject><r:Bag><r:li>sea</r:li><r:li> </r:li><r:li><![CDATA[a<b]]></r:li></r:Bag></d:subject>`)
	wide, err := utf.UTF16(utf.LittleEndian, utf.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + xmp)
	require.NoError(t, err)
	latin := `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.NewReplacer("É", "\xc9", "é", "\xe9").Replace(xmp)
	for _, saved := range []string{xmp, "\ufeff" + xmp, xmp + "\x00\x00", wide, latin} {
		want := sidecar.Details{Caption: "Été & mer", Keywords: []string{"sea", "a<b"}, Favourite: true, Marks: meta.Marks{Rating: 5}}
		require.Equal(t, want, read(t, saved))
	}
}

func TestReadsDates(t *testing.T) {
	for attributes, want := range map[string]string{
		`exif:DateTimeOriginal="2024-04-14T02:20:31.25+05:45" xap:CreateDate="2025"`: "2024-04-14T02:20:31+05:45",
		`exif:DateTimeOriginal="2024:04:14 02:20:31.000"`:                            "2024-04-14T02:20:31",
		`photoshop:DateCreated="2024-04-14T02:20Z" xap:CreateDate="2025"`:            "2024-04-14T02:20:00Z",
		`photoshop:DateCreated="2024-04-14T02:20:31-0330"`:                           "2024-04-14T02:20:31-03:30",
		`xap:CreateDate="1956-07"`:                                                   "1956-07",
	} {
		require.Equal(t, want, read(t, packet(attributes, "")).Taken.String())
	}
	require.Nil(t, read(t, packet(`exif:DateTimeOriginal="0000:00:00 00:00:00"`, "")).Taken)
}

func TestReadsPositions(t *testing.T) {
	for _, attributes := range []string{
		`exif:GPSLatitude="33,30.0S" exif:GPSLongitude="70,15,0W"`,
		`exif:GPSLatitude="33/1 30/1 0/1" exif:GPSLatitudeRef="S" exif:GPSLongitude="70 deg 15' 0.00&quot; W"`,
		`exif:GPSLatitude="-33.5" exif:GPSLongitude="-70.25"`,
		`exif:GPSLatitude="33.5" exif:GPSLatitudeRef="S" exif:GPSLongitude="70.25" exif:GPSLongitudeRef="W"`,
	} {
		require.Equal(t, &sidecar.Position{Lat: -33.5, Lon: -70.25}, read(t, packet(attributes, "")).Position)
	}
	require.Nil(t, read(t, packet(`exif:GPSLatitude="0,0N" exif:GPSLongitude="0,0E"`, "")).Position)
}

func TestNamesWhatItCannotReadAndKeepsTheRest(t *testing.T) {
	for attributes, cause := range map[string]string{
		`exif:DateTimeOriginal="01/02/2024"`:                "01/02/2024",
		`exif:GPSLatitude="48,85" exif:GPSLongitude="2,29"`: "48,85",
		`exif:GPSLatitude="95,0N" exif:GPSLongitude="2,0E"`: "not on earth",
	} {
		details, err := sidecar.ReadXMP(strings.NewReader(packet(attributes+` d:description="kept"`, "")))
		require.ErrorContains(t, err, cause)
		require.Equal(t, sidecar.Details{Caption: "kept"}, details)
	}
	for _, broken := range []string{"", "text", packet("", "<d:subject>"), packet("", "<d:title>&unknown;</d:title>")} {
		_, err := sidecar.ReadXMP(strings.NewReader(broken))
		require.ErrorContains(t, err, "not valid XMP")
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	words := rapid.Map(rapid.StringOfN(rapid.RuneFrom([]rune("<>&\"'\n\r\t ]"), unicode.L, unicode.So), 1, 30, -1), strings.TrimSpace).
		Filter(func(s string) bool { return s != "" })
	rapid.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", 900*rapid.IntRange(-48, 56).Draw(t, "quarters"))
		taken := time.Unix(rapid.Int64Range(-4e9, 4e9).Draw(t, "time"), 0).In(zone)
		want := sidecar.Details{
			Exported: "abc", Name: rapid.String().Draw(t, "name"), Caption: words.Draw(t, "caption"),
			Keywords:  rapid.SliceOfNDistinct(words, 1, 4, rapid.ID).Draw(t, "keywords"),
			Taken:     &sidecar.Taken{Time: taken, Known: sidecar.WallClockAndOffset},
			Position:  &sidecar.Position{Lat: rapid.Float64Range(-90, 90).Draw(t, "lat"), Lon: rapid.Float64Range(-180, -1).Draw(t, "lon")},
			Favourite: rapid.Bool().Draw(t, "favourite"), Archived: rapid.Bool().Draw(t, "archived"),
			Edits: edits.Edits{Rotation: 90 * rapid.IntRange(0, 3).Draw(t, "turns"), Framing: edits.Framing{
				Flipped: rapid.Bool().Draw(t, "flipped"), Angle: rapid.Float64Range(-45, 45).Draw(t, "angle"),
				Crop: edits.Crop{X: 0.1, Y: rapid.Float64Range(0, 0.5).Draw(t, "top"), Width: 0.25, Height: 0.5},
			}}.Tidy(),
		}
		got, err := sidecar.ReadXMP(bytes.NewReader(want.XMP()))
		require.NoError(t, err)
		require.Equal(t, want.Taken.String(), got.Taken.String())
		require.InDelta(t, want.Position.Lat, got.Position.Lat, 1e-10)
		require.InDelta(t, want.Position.Lon, got.Position.Lon, 1e-10)
		got.Taken, got.Position = want.Taken, want.Position
		require.Equal(t, want, got)
	})
}

func TestSlipsInTextCostNothingInsideAFileOrBesideIt(t *testing.T) {
	for written, want := range map[string]string{
		"Tom & Jerry &amp; &#228;": "Tom & Jerry & ä", "K\xe4se, Öl": "Käse, Öl", "Li\x0bne&#x0;": "Line",
		"<![CDATA[a & b &#0;]]>": "a & b &#0;",
	} {
		file := `<?xml version="1.1"?>` + packet("", "<d:description>"+written+"</d:description><xap:Rating>2</xap:Rating>")
		var inside meta.Facts
		inside.AddXMP([]byte(file))
		kept, err := sidecar.Parse([]byte(file))
		require.NoError(t, err)
		beside := read(t, file)
		exported := read(t, string(beside.MergedInto(kept)))
		require.Equal(t, []string{want, want, want}, []string{inside.Caption, beside.Caption, exported.Caption})
		require.Equal(t, []int{2, 2}, []int{inside.Rating, beside.Rating})
	}
}

func TestWhatSingleProgramsWriteIsReadAndCanBeRemoved(t *testing.T) {
	const categories = `&lt;Categories>&lt;Category Assigned='0'>Places` +
		`&lt;Category Assigned='1'>Rome&lt;/Category>&lt;/Category>&lt;/Categories>`
	for attributes, want := range map[string]sidecar.Details{
		`xmlns:p="http://darktable.sf.net/" p:colorlabels="2"`:                     {Marks: meta.Marks{Label: "Green"}},
		`xmlns:p="http://www.digikam.org/ns/1.0/" p:PickLabel="1"`:                 {Marks: meta.Marks{Rating: meta.Rejected}},
		`xmlns:p="http://ns.microsoft.com/photo/1.0/" p:Rating="75"`:               {Marks: meta.Marks{Rating: 4}},
		`xmlns:p="http://ns.microsoft.com/photo/1.0/" p:Rating="1" xap:Rating="0"`: {},
		`photoshop:Headline="News"`:                                                {Caption: "News"},
		`xmlns:p="http://ns.acdsee.com/iptc/1.0/" p:caption="Forum" p:notes="At dusk" p:rating="3" p:categories="` + categories + `"`: {
			Caption: "At dusk", Keywords: []string{"Rome"},
			Marks: meta.Marks{Title: "Forum", Rating: 3, Hierarchy: []string{"Places|Rome"}},
		},
	} {
		require.Equal(t, want, read(t, packet(attributes, "")))
		kept, err := sidecar.Parse([]byte(packet(attributes, "")))
		require.NoError(t, err)
		want.Exported = "abc"
		for _, details := range []sidecar.Details{want, {Exported: "abc"}} {
			require.Equal(t, details, read(t, string(details.MergedInto(kept))), attributes)
		}
	}
}

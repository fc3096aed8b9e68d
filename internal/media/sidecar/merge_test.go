package sidecar_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	utf "golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"albumen/internal/media/meta"
	"albumen/internal/media/sidecar"
)

// What an editor has written that is none of our business.
var untouched = []string{
	`o:Exposure='+0.35' o:Note="a > b"`,
	"<o:Masks><r:Seq><r:li o:Name=\"Sky\"><d:title>not the photo's</d:title></r:li></r:Seq></o:Masks>\n\t<!-- by hand -->",
}

var edited = packet(`xap:Rating="3" `+untouched[0]+` xap:Label="Red"
	exif:GPSLatitude="48,51.5N" exif:GPSLongitude="2,17.7E" exif:GPSAltitude="35/1" exif:DateTimeOriginal="2020-01-02T03:04:05.25"`, `
	<d:title><r:Alt><r:li xml:lang="x-default">Été</r:li></r:Alt></d:title>
	<d:description><r:Alt>
		<r:li xml:lang="x-default">Summer</r:li><r:li xml:lang="en">Summer</r:li><r:li xml:lang="de">Sommer</r:li>
	</r:Alt></d:description>
	`+untouched[1]+`
	<d:subject><r:Bag><r:li>Paris</r:li><r:li>sea</r:li></r:Bag></d:subject>
	<k:TagsList xmlns:k="http://www.digikam.org/ns/1.0/"><r:Seq><r:li>Places/Paris</r:li><r:li>sea</r:li></r:Seq></k:TagsList>`)

func merge(t require.TestingT, details sidecar.Details, kept string) string {
	document, err := sidecar.Parse([]byte(kept))
	require.NoError(t, err)
	return string(details.MergedInto(document))
}

func TestAMergeReplacesOnlyWhatDiffers(t *testing.T) {
	details := read(t, edited)
	require.Equal(t, meta.Marks{Title: "Été", Rating: 3, Label: "Red", Hierarchy: []string{"Places|Paris"}}, details.Marks)
	details.Exported = "abc"
	before, _, _ := strings.Cut(edited, "</r:RDF>")
	require.True(t, strings.HasPrefix(merge(t, details, edited), before), "with nothing changed, every byte stays")

	details.Caption, details.Position, details.Keywords = "Winter", nil, []string{"Paris", "snow"}
	merged := merge(t, details, edited)
	for _, stays := range append(untouched, `xap:Rating="3"`, "03:04:05.25", `"de">Sommer`, "Places/Paris</rdf:li><rdf:li>snow<") {
		require.Contains(t, merged, stays)
	}
	for _, gone := range []string{"GPS", "Summer", "sea"} {
		require.NotContains(t, merged, gone)
	}
}

func TestAMergeIsReadBackAndIsStable(t *testing.T) {
	wide, err := utf.UTF16(utf.BigEndian, utf.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + edited)
	require.NoError(t, err)
	sidecars := []string{
		edited, wide, `<?xml version='1.0' encoding='ISO-8859-1'?>` + strings.NewReplacer("É", "\xc9", "é", "\xe9").Replace(edited),
		packet(`r:about="uuid:1" d:title="A" exif:GPSAltitude="1/1"`, ""), packet(`d:description="OLYMPUS DIGITAL CAMERA"`, ""),
		`<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/>`, `<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#"></RDF>`,
	}
	texts := rapid.SampledFrom([]string{"", "A", "Summer", "Été", "<&>"})
	draw := func(t *rapid.T) sidecar.Details {
		return sidecar.Details{
			Exported: "abc", Caption: texts.Draw(t, "caption"), Favourite: rapid.Bool().Draw(t, "favourite"),
			Keywords: rapid.SampledFrom([][]string{nil, {"sea", "Paris"}, {"a/b"}}).Draw(t, "keywords"),
			Position: rapid.SampledFrom([]*sidecar.Position{nil, {Lat: -1, Lon: 2}}).Draw(t, "position"),
			Taken:    &sidecar.Taken{Time: time.Date(2020, 1, rapid.IntRange(1, 2).Draw(t, "day"), 3, 4, 5, 0, time.UTC)},
			Marks: meta.Marks{
				Title: texts.Draw(t, "title"), Label: texts.Draw(t, "label"), Rating: rapid.IntRange(-1, 5).Draw(t, "rating"),
				Hierarchy: rapid.SampledFrom([][]string{nil, {"Places|Paris"}, {"A|a/b"}}).Draw(t, "hierarchy"),
			},
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		merged := rapid.SampledFrom(sidecars).Draw(t, "sidecar")
		for range 2 { // a later export merges into the last one
			want := draw(t)
			merged = merge(t, want, merged)
			got, err := sidecar.ReadXMP(strings.NewReader(merged))
			require.NoError(t, err)
			require.Equal(t, want.Values(), got.Values(), merged)
			require.Equal(t, merged, merge(t, want, merged))
		}
	})
}

func TestTheRestIsWhatTheDetailsDoNotSay(t *testing.T) {
	rest := func(xmp string) string {
		document, err := sidecar.Parse([]byte(xmp))
		require.NoError(t, err)
		return document.Rest()
	}
	details := read(t, edited)
	details.Caption, details.Rating = "Another", 1
	require.Empty(t, rest(string(details.XMP())))
	require.Equal(t, rest(edited), rest(merge(t, details, edited)))
	for _, change := range []string{"0.35", "Sky", "Sommer"} {
		require.NotEqual(t, rest(edited), rest(strings.Replace(edited, change, "other", 1)), change)
	}
}

func TestOnlyWellFormedXMPIsParsed(t *testing.T) {
	whole := []byte(edited)
	for cut := range bytes.Index(whole, []byte("</r:RDF>")) {
		_, err := sidecar.Parse(whole[:cut])
		require.Error(t, err, cut)
	}
}

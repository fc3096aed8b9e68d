package meta_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"albumen/internal/media/meta"
)

func fromXMP(attributes, elements string) (f meta.Facts) {
	f.AddXMP(packet(`xmlns:lr="http://ns.adobe.com/lightroom/1.0/" xmlns:dk="http://www.digikam.org/ns/1.0/"
		xmlns:kw="http://www.metadataworkinggroup.com/schemas/keywords/"
		xmlns:dji="http://www.dji.com/drone-dji/1.0/" `+attributes, elements))
	return f
}

func TestMarksAsEditorsWriteThem(t *testing.T) {
	want := meta.Marks{Title: "Dusk", Rating: 4, Label: "Red", Hierarchy: []string{"Places|France|Paris"}}
	for editor, f := range map[string]meta.Facts{
		"Lightroom": fromXMP(`xmp:Rating="4" xmp:Label="Red" dc:title="Dusk" dc:subject="Paris"`,
			`<lr:hierarchicalSubject><rdf:Bag><rdf:li>Places|France|Paris</rdf:li></rdf:Bag></lr:hierarchicalSubject>`),
		"digiKam": fromXMP(`xmp:Rating="4.0" dk:ColorLabel="1" dc:title="Dusk"`,
			`<dk:TagsList><rdf:Seq><rdf:li>Places/France/Paris</rdf:li></rdf:Seq></dk:TagsList>`),
		"a tree": fromXMP(`xmp:Rating="4" xmp:Label="Red" dc:title="Dusk"`, `<kw:Keywords rdf:parseType="Resource"><kw:Hierarchy><rdf:Bag>
			<rdf:li><rdf:Description kw:Keyword="Places"><kw:Children><rdf:Bag><rdf:li><rdf:Description kw:Keyword="France">
			<kw:Children><rdf:Bag><rdf:li kw:Keyword="Paris"/></rdf:Bag></kw:Children></rdf:Description></rdf:li></rdf:Bag></kw:Children>
			</rdf:Description></rdf:li></rdf:Bag></kw:Hierarchy></kw:Keywords>`),
	} {
		require.Equal(t, want, f.Marks, editor)
		require.Equal(t, []string{"Paris"}, f.Keywords, editor)
	}
	require.Equal(t, meta.Rejected, fromXMP(`xmp:Rating="-1"`, "").Rating)
	require.Zero(t, fromXMP(`xmp:Rating="99"`, "").Rating)
	withoutXMP := fromEXIF(tags{0x4746: []int{3}, 0x83BB: []byte("\x1C\x02\x05\x00\x04Dusk")})
	require.Equal(t, meta.Marks{Title: "Dusk", Rating: 3}, withoutXMP.Marks)
}

func TestEmbeddedXMPKeepsTheHemisphere(t *testing.T) {
	for _, attributes := range []string{
		`e:GPSLatitude="33.5" e:GPSLatitudeRef="S" e:GPSLongitude="70.25" e:GPSLongitudeRef="W"`,
		`e:GPSLatitude="-33.5" e:GPSLatitudeRef="South" e:GPSLongitude="70,15.0" e:GPSLongitudeRef="west"`,
		`e:GPSLatitude="33.5 S" e:GPSLongitude="70,15,0w"`,
		`dji:GpsLatitude="-33.5" dji:GpsLongtitude="-70.25"`,
	} {
		require.Equal(t, &meta.Position{Lat: -33.5, Lon: -70.25}, fromXMP(attributes, "").Position, attributes)
	}
}

func TestEmbeddedXMPInOtherEncodings(t *testing.T) {
	plain := packet(`dc:description="Été" e:FNumber="28/10"`, "")
	wide, err := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().Bytes(plain)
	require.NoError(t, err)
	latin := append([]byte(`<?xml version="1.0" encoding="ISO-8859-1"?>`), packet("dc:description='\xC9t\xE9' e:FNumber='2.8'", "")...)
	for _, stored := range [][]byte{plain, wide, latin} {
		var f meta.Facts
		f.AddXMP(stored)
		require.Equal(t, meta.Metadata{Caption: "Été", Exposure: meta.Exposure{FNumber: 2.8}}, f.Metadata)
	}
}

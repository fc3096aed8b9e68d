package sidecar

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/meta"
)

func describing(properties string) string {
	return `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
	<rdf:Description xmlns:r="http://www.metadataworkinggroup.com/schemas/regions/" xmlns:a="http://ns.adobe.com/xmp/sType/Area#"
	xmlns:d="http://ns.adobe.com/xap/1.0/sType/Dimensions#" xmlns:MP="http://ns.microsoft.com/photo/1.2/"
	xmlns:MPRI="http://ns.microsoft.com/photo/1.2/t/RegionInfo#" xmlns:MPReg="http://ns.microsoft.com/photo/1.2/t/Region#"
	xmlns:i="http://iptc.org/std/Iptc4xmpExt/2008-02-29/">` + properties + `</rdf:Description></rdf:RDF></x:xmpmeta>`
}

// peopleOfManyPrograms repeats its people in each form, as digiKam does.
var peopleOfManyPrograms = describing(`<r:Regions rdf:parseType="Resource">
	<r:AppliedToDimensions d:w="400" d:h="200" d:unit="pixel"/><r:RegionList><rdf:Bag>
	<rdf:li><rdf:Description r:Name="Mina" r:Type="Face"><r:Area a:x="0.25" a:y="0.5" a:w="0.25" a:h="0.5"/></rdf:Description></rdf:li>
	<rdf:li rdf:parseType="Resource"><r:Name>In pixels</r:Name><r:Area a:x="200" a:y="100" a:w="100" a:h="50" a:unit="pixel"/></rdf:li>
	<rdf:li rdf:parseType="Resource"><r:Name>Damaged</r:Name><r:Area a:x="NaN" a:y="0.5" a:w="Inf" a:h="-1"/></rdf:li>
	<rdf:li rdf:parseType="Resource"><r:Name>Rex</r:Name><r:Type>Pet</r:Type><r:Area a:x="0.9" a:y="0.9" a:w="0.1" a:h="0.1"/></rdf:li>
	<rdf:li rdf:parseType="Resource"><r:Type>Face</r:Type><r:Area a:x="0.7" a:y="0.7" a:w="0.1" a:h="0.1"/></rdf:li>
	</rdf:Bag></r:RegionList></r:Regions>
	<MP:RegionInfo rdf:parseType="Resource"><MPRI:Regions><rdf:Bag>
	<rdf:li MPReg:PersonDisplayName="Mina" MPReg:Rectangle="0.125, 0.25, 0.25, 0.5"/>
	<rdf:li MPReg:PersonDisplayName="Jun" MPReg:Rectangle="0.5, 0.25, 0.125, 0.25"/>
	</rdf:Bag></MPRI:Regions></MP:RegionInfo>
	<i:PersonInImage><rdf:Bag><rdf:li>Jun</rdf:li><rdf:li>Unknown</rdf:li><rdf:li>Sora</rdf:li></rdf:Bag></i:PersonInImage>`)

func peopleIn(t *testing.T, sidecar string) []FaceTag {
	details, err := ReadXMP(strings.NewReader(sidecar))
	require.NoError(t, err)
	return details.People
}

func TestPeopleAreReadOnceFromEveryForm(t *testing.T) {
	require.Equal(t, []FaceTag{
		{Name: "Mina", Region: &meta.FaceRegion{X: 0.125, Y: 0.25, Width: 0.25, Height: 0.5, PictureWidth: 400, PictureHeight: 200}},
		{Name: "In pixels", Region: &meta.FaceRegion{X: 0.375, Y: 0.375, Width: 0.25, Height: 0.25, PictureWidth: 400, PictureHeight: 200}},
		{Name: "Damaged"},
		{Name: "Jun", Region: &meta.FaceRegion{X: 0.5, Y: 0.25, Width: 0.125, Height: 0.25}},
		{Name: "Sora"},
	}, peopleIn(t, peopleOfManyPrograms))
}

func TestPeopleReplaceOnlyThePeopleOfAKeptSidecar(t *testing.T) {
	kept, err := Parse([]byte(peopleOfManyPrograms))
	require.NoError(t, err)
	require.Equal(t, peopleIn(t, peopleOfManyPrograms), peopleIn(t, string(Details{}.MergedInto(kept))))

	region := &meta.FaceRegion{X: 0.125, Y: 0.25, Width: 0.25, Height: 0.5}
	ours := Details{People: []FaceTag{{Name: "Grandma", Key: "1", Region: region}, {Name: "Jun", Key: "2", Not: true}}}
	merged := string(ours.MergedInto(kept))
	require.Equal(t, ours.People, peopleIn(t, merged))
	require.Contains(t, merged, "Rex")
	require.Contains(t, merged, ">0.7<")
	again, err := Parse([]byte(merged))
	require.NoError(t, err)
	require.Equal(t, merged, string(ours.MergedInto(again)))

	renamedElsewhere := strings.NewReplacer("<mwg-rs:Name>Grandma", "<mwg-rs:Name>Mina", "<rdf:li>Grandma", "<rdf:li>Mina").Replace(merged)
	require.Equal(t, []FaceTag{ours.People[1], {Name: "Mina", Region: region}}, peopleIn(t, renamedElsewhere))
}

package people_test

import (
	"bytes"
	"fmt"
	"image/color"
	"image/jpeg"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/library/people"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// withRegion names a face as Lightroom does, by its centre in a picture of the stated size.
func withRegion(t *testing.T, o fixture.Options, x, y float64, width, height int) []byte {
	packet := fmt.Sprintf(`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
		<rdf:Description xmlns:r="http://www.metadataworkinggroup.com/schemas/regions/" xmlns:a="http://ns.adobe.com/xmp/sType/Area#"
			xmlns:d="http://ns.adobe.com/xap/1.0/sType/Dimensions#"><r:Regions rdf:parseType="Resource">
		<r:AppliedToDimensions d:w="%d" d:h="%d" d:unit="pixel"/>
		<r:RegionList><rdf:Bag><rdf:li><rdf:Description r:Name="Mina" r:Type="Face">
		<r:Area a:x="%v" a:y="%v" a:w="0.2" a:h="0.2"/></rdf:Description></rdf:li></rdf:Bag></r:RegionList>
		</r:Regions></rdf:Description></rdf:RDF></x:xmpmeta>`, width, height, x, y)
	return fixture.WithSegment(fixture.JPEG(t, o), 0xE1, []byte("http://ns.adobe.com/xap/1.0/\x00"+packet))
}

// requirePortraitIs checks the colour of the first face's portrait, and that its box begins there.
func (o owner) requirePortraitIs(mediaID string, want color.NRGBA, x, y float64) {
	o.t.Helper()
	face := o.faces(mediaID)[0]
	require.InDeltaSlice(o.t, []float64{x, y}, []float64{face.Box.X, face.Box.Y}, 0.001)
	reply := o.Raw("GET", "/api/v1/media/"+mediaID+"/faces/"+face.ID+"/portrait", nil, "Authorization", "Bearer "+o.Token())
	portrait, err := jpeg.Decode(bytes.NewReader(reply.Body))
	require.NoError(o.t, err, "%d %.100q", reply.Status, reply.Body)
	got := color.NRGBAModel.Convert(portrait.At(people.PortraitSide/2, people.PortraitSide/2)).(color.NRGBA)
	require.InDeltaSlice(o.t, []uint8{want.R, want.G, want.B}, []uint8{got.R, got.G, got.B}, 20)
}

func TestNamesInsideFiles(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	topLeft := fixture.Corners[0]

	t.Run("a region is found in every orientation", func(t *testing.T) {
		o := newOwner(t, s)
		// Where the upright picture's top left corner is stored.
		stored := [][2]float64{1: {0.2, 0.2}, {0.8, 0.2}, {0.8, 0.8}, {0.2, 0.8}, {0.2, 0.2}, {0.2, 0.8}, {0.8, 0.8}, {0.8, 0.2}}
		for orientation := 1; orientation <= 8; orientation++ {
			width, height := 64, 48
			if orientation > 4 {
				width, height = 48, 64
			}
			file := withRegion(t, fixture.Options{Orientation: orientation}, stored[orientation][0], stored[orientation][1], width, height)
			o.requirePortraitIs(o.Add(fmt.Sprint(orientation, ".jpg"), file, "").ID, topLeft, 0.1, 0.1)
		}
		measuredUpright := withRegion(t, fixture.Options{Orientation: 6}, 0.2, 0.2, 64, 48)
		o.requirePortraitIs(o.Add("a.jpg", measuredUpright, "").ID, topLeft, 0.1, 0.1)
		require.Equal(t, []any{"Mina", 9}, o.counts())
	})

	t.Run("a rotation turns the box, and keeps the correction", func(t *testing.T) {
		o := newOwner(t, s)
		mediaID := o.Add("a.jpg", withRegion(t, fixture.Options{}, 0.2, 0.2, 64, 48), "").ID
		o.Must("POST", "/media/"+mediaID+"/faces", JSON{"name": "Jun", "faceId": o.faces(mediaID)[0].ID})
		o.requirePortraitIs(mediaID, topLeft, 0.1, 0.1)
		o.Must("POST", "/media/edit", JSON{"ids": []string{mediaID}, "rotateBy": 90})
		s.Drain()
		o.requirePortraitIs(mediaID, topLeft, 0.7, 0.1)
		o.Must("POST", "/media/"+mediaID+"/faces", JSON{"name": "Sora", "box": people.Box{X: 0.1, Y: 0.1, Width: 0.2, Height: 0.2}})
		require.Equal(t, []string{"Sora", "Jun"}, o.names(mediaID))
	})

	t.Run("a file with newer tags takes over the corrections", func(t *testing.T) {
		o := newOwner(t, s)
		earlier := o.Add("a.jpg", withRegion(t, fixture.Options{}, 0.2, 0.2, 64, 48), "").ID
		o.Must("POST", "/media/"+earlier+"/faces", JSON{"name": "Jun", "faceId": o.faces(earlier)[0].ID})
		apptest.Tick()
		later := o.Add("a.jpg", withRegion(t, fixture.Options{}, 0.21, 0.2, 64, 48), "").ID
		require.Equal(t, []string{"Jun"}, o.names(later))
		require.Equal(t, []any{"Jun", 1}, o.counts())
	})

	rowsOf := func(o owner) (rows int64) {
		for _, table := range []string{"people", "faces", "face_groups", "face_rosters"} {
			rows += s.Number("SELECT COUNT(*) FROM "+table+" WHERE user_id = ?", o.ID)
		}
		return rows
	}

	t.Run("turning people off erases them, and on again reads the files again", func(t *testing.T) {
		o, neighbour := newOwner(t, s), newOwner(t, s)
		neighbour.photos(o.Person(), 2)
		mediaID := o.Add("a.jpg", withRegion(t, fixture.Options{}, 0.2, 0.2, 64, 48), "").ID
		o.see(mediaID, 1, o.Face(o.Person(), 2))
		o.name(mediaID, "Grandma")
		for range 2 {
			o.Must("PUT", "/me/people", JSON{"on": false})
		}
		o.see(mediaID, 1, o.Face(o.Person(), 2))
		o.Add("b.jpg", withRegion(t, fixture.Options{Seed: 1}, 0.2, 0.2, 64, 48), "")
		o.Refused(409, "people_off", "POST", "/media/"+mediaID+"/faces", JSON{"name": "Jun"})
		require.Zero(t, rowsOf(o))
		require.Equal(t, JSON{"on": false}, o.Must("GET", "/me/people", nil))
		require.Equal(t, []any{"", 2}, neighbour.counts())

		s.Drain()
		o.Must("PUT", "/me/people", JSON{"on": true})
		require.NoError(t, s.Worker.CatchUp(t.Context()))
		s.Drain()
		require.Equal(t, []any{"Mina", 2}, o.counts())
	})

	t.Run("people go with a deleted account", func(t *testing.T) {
		o := newOwner(t, s)
		mediaID := o.Add("a.jpg", withRegion(t, fixture.Options{}, 0.2, 0.2, 64, 48), "").ID
		o.see(mediaID, 1, o.Face(o.Person(), 2))
		require.NotZero(t, rowsOf(o))
		o.Must("POST", "/me/delete", JSON{"password": apptest.Password})
		s.Drain()
		s.Purge()
		require.Zero(t, rowsOf(o))
	})
}

func TestNamesAmongKeywordsStayWithTheOwner(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	o, member := newOwner(t, s), s.SignUp()
	albumID := o.NewAlbum("Party")
	o.Admit(albumID, member, "viewer")
	o.Must("PUT", "/albums/"+albumID+"/positions", JSON{"shown": true}) // without them, a member sees no keywords
	link := o.NewLink(albumID, JSON{"showPositions": true})
	mediaID := o.Add("a.png", apptest.Noise(), albumID).ID
	keywords := []string{"cake", "Mina", "jun"}
	o.Must("POST", "/uploads/describe", JSON{"items": []JSON{{
		"id": mediaID, "keywords": keywords, "hierarchy": []string{"People|Mina", "Food|cake"}, "people": named("Mina"),
	}}})
	o.name(mediaID, "Grandma")
	o.describe(o.photo(), named("Jun")...)

	shared := member.Get(mediaID)
	require.Equal(t, []string{"cake"}, shared.Keywords)
	require.Equal(t, []string{"Food|cake"}, shared.Hierarchy)
	visited := fmt.Sprint(s.Visitor().Must("GET", "/links/"+link.Token+"/media", nil))
	require.Contains(t, visited, "cake")
	require.NotContains(t, visited, "Mina")

	o.Must("PUT", "/me/people", JSON{"on": false})
	require.Empty(t, member.Get(mediaID).Keywords)
	require.Equal(t, keywords, o.Get(mediaID).Keywords)
}

package api_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/jpeg"
	"maps"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/media/edits"
	"albumen/internal/media/sidecar"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// topRight keeps only the fixture's second colour.
var topRight = edits.Edits{Framing: edits.Framing{Crop: edits.Crop{X: 0.75, Width: 0.25, Height: 0.25}}}

func setEdits(u *apptest.User, mediaID string, edited edits.Edits) {
	u.Must("POST", "/media/edit", JSON{"ids": []string{mediaID}, "edits": edited})
}

// requireCorners takes the index in fixture.Corners of each corner's colour, in the same order.
func requireCorners(t *testing.T, file []byte, size image.Point, want ...int) {
	t.Helper()
	decoded, err := jpeg.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	picture := imaging.Clone(decoded)
	require.InDeltaSlice(t, []int{size.X, size.Y}, []int{picture.Rect.Dx(), picture.Rect.Dy()}, 1)
	for i, corner := range want {
		got, colour := picture.NRGBAAt(i%2*(size.X-3)+1, i/2*(size.Y-3)+1), fixture.Corners[corner]
		require.InDeltaSlice(t, []byte{colour.R, colour.G, colour.B}, []byte{got.R, got.G, got.B}, 30, "corner %d", i)
	}
}

func TestEditsShowInTheRenditionsAndInTheFullPicture(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	original := fixture.JPEG(t, fixture.Options{Width: 2400, Height: 1800, Orientation: 6})
	mediaID := u.Add("a.jpg", original, "").ID
	fetch := func(url string) []byte { return u.Raw("GET", url, nil).Body }
	inFull := func() apptest.Reply {
		return u.Raw("GET", downloadURL(u, JSON{"ids": []string{mediaID}, "edited": true}), nil)
	}

	topStrip := edits.Crop{Width: 1, Height: 0.2}
	setEdits(u, mediaID, edits.Edits{Rotation: 90, Framing: edits.Framing{Flipped: true, Crop: topStrip}})
	s.Drain()
	m := u.Get(mediaID)
	require.Equal(t, []int{1800, 480, 90}, []int{m.Width, m.Height, m.Rotation})
	requireCorners(t, fetch(m.PreviewURL), image.Pt(1800, 480), 0, 2, 0, 2)
	requireCorners(t, fetch(m.TileURL), image.Pt(1200, 320), 0, 2, 0, 2)
	require.Equal(t, original, fetch(m.OriginalURL))

	u.Must("POST", "/media/edit", JSON{"ids": []string{mediaID}, "rotateBy": 90})
	reply := inFull()
	requireCorners(t, reply.Body, image.Pt(480, 1800), 0, 0, 2, 2)
	require.Equal(t, "image/jpeg", reply.Header.Get("Content-Type"))
	require.Contains(t, reply.Header.Get("Content-Disposition"), "a-edited.jpg")

	// Tilted clockwise, the top left quarter reaches across the middle of the top edge.
	middleOfTop := edits.Crop{X: 0.5, Width: 0.1, Height: 0.1}
	setEdits(u, mediaID, edits.Edits{Framing: edits.Framing{Angle: 30, Crop: middleOfTop}})
	requireCorners(t, inFull().Body, image.Pt(157, 117), 0, 0)
	setEdits(u, mediaID, edits.Edits{Framing: edits.Framing{Flipped: true}})
	requireCorners(t, inFull().Body, image.Pt(2400, 1800), 1, 0, 3, 2)

	unedited, err := base64.StdEncoding.DecodeString(u.Must("GET", "/media/"+mediaID+"/unedited", nil)["jpeg"].(string))
	require.NoError(t, err)
	size, err := jpeg.DecodeConfig(bytes.NewReader(unedited))
	require.NoError(t, err)
	requireCorners(t, unedited, image.Pt(size.Width, size.Width*3/4), 0, 1, 2, 3)

	outside := JSON{"crop": edits.Crop{X: 0.6, Width: 0.5, Height: 1}}
	u.Refused(422, "invalid_crop", "POST", "/media/edit", JSON{"ids": []string{mediaID}, "edits": outside})
	setEdits(u, mediaID, edits.Edits{})
	s.Drain()
	m = u.Get(mediaID)
	require.Zero(t, m.Edits)
	require.Equal(t, []int{2400, 1800}, []int{m.Width, m.Height})
}

func TestWhatIsCroppedAwayReachesNobodyElse(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member, visitor := s.SignUp(), s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	owner.Admit(albumID, member, "viewer")
	link := owner.NewLink(albumID, JSON{"allowDownloads": true})
	live := fixture.Options{Width: 640, Height: 480, ContentID: "8A3F0C52-5B1E-4D7A-9C11-2E6F4B7D9A01"}
	mediaID := owner.Add("a.jpg", fixture.JPEG(t, live), albumID).ID
	clipID := owner.Add("a.mov", fixture.MP4(t, fixture.Options{ContentID: live.ContentID}), "").ID
	s.Drain()
	earlier := visitor.Must("GET", link.Path+"/media/"+mediaID, nil)
	require.NotEmpty(t, earlier["playbackUrl"])
	zipFromBefore, _ := changesOf(visitor, link, JSON{})

	setEdits(owner, mediaID, topRight)
	s.Drain()
	size := image.Pt(160, 120)
	requireOnlyTheCrop := func(archive apptest.Reply) {
		files := unpackArchive(t, archive)
		require.Equal(t, []string{"a-edited.jpg"}, slices.Collect(maps.Keys(files)))
		requireCorners(t, []byte(files["a-edited.jpg"]), size, 1, 1, 1, 1)
	}
	for prefix, other := range map[string]*apptest.User{"": member, link.Path: visitor} {
		seen := other.Must("GET", prefix+"/media/"+mediaID, nil)
		for _, field := range []string{"originalUrl", "playbackUrl", "clipId", "live"} {
			require.NotContains(t, seen, field)
		}
		requireCorners(t, other.Raw("GET", seen["previewUrl"].(string), nil).Body, size, 1, 1, 1, 1)
		other.Refused(404, "not_found", "GET", prefix+"/media/"+clipID, nil)
		prepared := other.Must("POST", prefix+"/downloads", JSON{"ids": []string{mediaID}})
		require.NotContains(t, prepared, "changes")
		requireOnlyTheCrop(other.Raw("GET", prepared["url"].(string), nil))
	}
	requireOnlyTheCrop(visitor.Raw("GET", zipFromBefore, nil))
	require.Equal(t, 403, visitor.Raw("GET", earlier["originalUrl"].(string), nil).Status)
	member.Refused(404, "not_found", "GET", "/media/"+mediaID+"/unedited", nil)
	clipAlone := member.Raw("GET", downloadURL(member, JSON{"ids": []string{clipID}}), nil)
	require.Empty(t, unpackArchive(t, clipAlone))
	require.Len(t, unpackArchive(t, owner.Raw("GET", downloadURL(owner, JSON{"ids": []string{mediaID}}), nil)), 2)

	setEdits(owner, mediaID, edits.Edits{})
	require.NotEmpty(t, member.Get(mediaID).OriginalURL)
}

func TestOthersSeeNoPictureUntilItIsTheCroppedOne(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	link := owner.NewLink(albumID, JSON{})
	m := owner.Add("a.jpg", fixture.JPEG(t, fixture.Options{}), albumID)
	s.Drain()
	// Without its original, the photo can never be rendered again.
	require.Empty(t, s.Store.Delete(t.Context(), []string{blob.Keys{UserID: owner.ID, MediaID: m.ID}.Original()}))
	setEdits(owner, m.ID, topRight)
	s.Drain()

	require.NotEmpty(t, owner.Get(m.ID).TileURL)
	for _, path := range []string{"", "/media", "/media/" + m.ID} {
		reply := visitor.Raw("GET", "/api/v1"+link.Path+path, nil)
		require.Equal(t, 200, reply.Status)
		require.NotContains(t, string(reply.Body), "renditions")
		require.NotContains(t, string(reply.Body), "placeholder")
	}
}

func TestAMarkedFaceStaysOnItsSpotThroughEdits(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	mediaID := u.Add("a.jpg", fixture.JPEG(t, fixture.Options{Width: 640, Height: 480}), "").ID
	path := "/media/" + mediaID + "/faces"
	boxAfter := func(edited edits.Edits) any {
		setEdits(u, mediaID, edited)
		s.Drain()
		return u.Must("GET", path, nil)["items"].([]any)[0].(JSON)["box"]
	}
	setEdits(u, mediaID, topRight)
	s.Drain()
	u.Must("POST", path, JSON{"name": "Grace", "box": edits.Crop{X: 0.4, Y: 0.4, Width: 0.4, Height: 0.4}})

	require.InDeltaMapValues(t, JSON{"x": 0.85, "y": 0.1, "width": 0.1, "height": 0.1}, boxAfter(edits.Edits{}), 0.001)
	sideways := edits.Edits{Rotation: 90, Framing: edits.Framing{Flipped: true, Crop: edits.Crop{Y: 0.5, Width: 0.5, Height: 0.5}}}
	require.InDeltaMapValues(t, JSON{"x": 0.2, "y": 0.7, "width": 0.2, "height": 0.2}, boxAfter(sideways), 0.001)
	require.Nil(t, boxAfter(edits.Edits{Framing: edits.Framing{Crop: edits.Crop{Width: 0.5, Height: 1}}}))
}

func TestEveryOrientationOfASidecarIsShownAndStatedAgain(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	m := u.Add("a.jpg", fixture.JPEG(t, fixture.Options{Orientation: 7}), "")
	for orientation := 1; orientation <= 8; orientation++ {
		require.NoError(t, u.Describe(t.Context(), client.Description{ID: m.ID, Orientation: orientation, Override: true}))
		require.Equal(t, orientation, u.Get(m.ID).Orientation)
	}
	// Orientation 8 differs from the file's 7 in that left and right are swapped.
	s.Drain()
	requireCorners(t, u.Raw("GET", u.Get(m.ID).PreviewURL, nil).Body, image.Pt(64, 48), 1, 0, 3, 2)
}

func TestASidecarBringsItsCropAndARotationAloneKeepsIt(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	m := u.Add("a.jpg", fixture.JPEG(t, fixture.Options{}), "")
	u.Must("PUT", "/media/"+m.ID+"/sidecar", JSON{"xmp": sidecar.Details{Exported: m.SHA256, Edits: topRight}.XMP()})
	require.Equal(t, topRight, u.Get(m.ID).Edits)

	require.NoError(t, u.Describe(t.Context(), client.Description{ID: m.ID, Rotation: 90, Whole: true, Override: true}))
	require.Equal(t, topRight.Turned(90), u.Get(m.ID).Edits)
}

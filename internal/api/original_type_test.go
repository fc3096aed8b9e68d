package api_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestAnOriginalIsOfferedForPlayingOnlyToThoseWhoMaySaveIt(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	film := fixture.Video(t, fixture.Options{Codec: "hevc", Lat: 33.4996, Lon: 126.5312}, "mov",
		"-f", "lavfi", "-i", "sine", "-c:a", "aac", "-movflags", "use_metadata_tags")
	path := "/media/" + owner.Add("phone.mov", film, albumID).ID
	const hevc = `video/mp4; codecs="hvc1.1.2.L30.B0,mp4a.40.2"`
	require.Equal(t, hevc, owner.Must("GET", path, nil)["originalType"])

	seen := visitor.Must("GET", owner.NewLink(albumID, JSON{"allowDownloads": false}).Path+path, nil)
	require.NotContains(t, seen, "originalType")
	require.NotContains(t, seen, "originalUrl")

	seen = visitor.Must("GET", owner.NewLink(albumID, JSON{"allowDownloads": true, "showPositions": false}).Path+path, nil)
	require.Equal(t, hevc, seen["originalType"])
	played := fetch(t, visitor, seen["originalUrl"].(string))
	require.Len(t, played, len(film))
	require.Equal(t, []string{"uploaded"}, placedAmong(t, map[string][]byte{"uploaded": film, "played": played}))

	for name, plain := range map[string][]byte{
		"plays everywhere.mp4": fixture.MP4(t, fixture.Options{}),
		"plays nowhere.mp4":    fixture.Video(t, fixture.Options{Codec: "mpeg4"}, "mp4"),
	} {
		require.NotContains(t, owner.Must("GET", "/media/"+owner.Add(name, plain, "").ID, nil), "originalType", name)
	}
}

package api_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestALivePhotoIsOneItemInAnyOrderOfArrival(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	pair := fixture.Options{ContentID: "8A3F0C52-5B1E-4D7A-9C11-2E6F4B7D9A01"}
	files := map[string][]byte{"still.jpg": fixture.JPEG(t, pair), "clip.mov": fixture.MP4(t, pair)}
	s.SignUp().Add("someone else's.mov", files["clip.mov"], "")
	for _, order := range [][]string{{"still.jpg", "clip.mov"}, {"clip.mov", "still.jpg"}, {"together"}} {
		u, id := s.SignUp(), map[string]string{}
		albumID := u.NewAlbum("Trip")
		if slices.Contains(order, "together") {
			for name, data := range files {
				var err error
				id[name], err = u.Upload(t.Context(), name, data, albumID)
				require.NoError(t, err)
			}
		} else {
			id[order[0]] = u.Add(order[0], files[order[0]], albumID).ID
			id[order[1]] = u.Add(order[1], files[order[1]], "").ID
		}
		s.Drain()
		require.Equal(t, []string{"still.jpg"}, u.Names("/media"), order)
		require.Equal(t, []string{"still.jpg"}, u.Names("/media?albumId="+albumID), order)
		still := u.Get(id["still.jpg"])
		require.True(t, still.Live)
		require.Equal(t, files["clip.mov"], fetch(t, u, still.PlaybackURL))
		require.Equal(t, "video", u.Get(id["clip.mov"]).Kind)

		u.Must("POST", "/media/trash", ids(still.ID))
		require.Equal(t, []string{"still.jpg"}, u.Names("/media?shelf=trash"))
		u.Add("the clip again.mov", files["clip.mov"], "")
		require.Equal(t, []string{"still.jpg"}, u.Names("/media"))
		u.Must("POST", "/media/trash", ids(still.ID))
		u.Must("DELETE", "/trash", nil)
		requireStorage(t, u, 0, 0)
		u.Refused(404, "not_found", "GET", "/media/"+id["clip.mov"], nil)
	}
	s.Purge()
	require.Len(t, s.Objects(), 3)
}

func TestAVideoThatBrowsersCannotPlayGetsAFreeCopy(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, data := s.SignUp(), fixture.Video(t, fixture.Options{Codec: "mpeg4"}, "avi")
	mediaID := u.Add("misnamed.jpg", data, "").ID
	s.Drain()
	medium := u.Get(mediaID)
	require.Equal(t, []string{"video", "ready"}, []string{medium.Kind, medium.State})
	reply := u.Raw("GET", medium.PlaybackURL, nil)
	require.Equal(t, "video/mp4", reply.Header.Get("Content-Type"))
	require.Contains(t, string(reply.Body), "avcC")
	requireStorage(t, u, len(data), 0)
}

package api_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/api"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestTheCleanUpListsFollowTheLibrary(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	trip, other := u.NewAlbum("Trip"), u.NewAlbum("Other")
	sizes, id := map[string]int64{}, map[string]string{}
	add := func(name string, data []byte, albumID string) {
		sizes[name], id[name] = int64(len(data)), u.Add(name, data, albumID).ID
	}
	add("tidy.jpg", fixture.JPEG(t, fixture.Options{Taken: "2024-06-01T10:00:00", Lat: 48, Lon: 11}), trip)
	add("Screenshot of a camera.jpg", fixture.JPEG(t, fixture.Options{Taken: "2023-06-01T10:00:00", Model: "R6"}), trip)
	add("IMG_0001.PNG", apptest.PaddedNoise(5000), "")
	add("broken.jpg", []byte("no picture"), other)
	u.Must("POST", "/albums/"+other+"/media", ids(id["tidy.jpg"]))

	requireListed := func(want map[string][]string) {
		t.Helper()
		var sums map[string]library.Amount
		require.NoError(t, u.Do(t.Context(), "GET", "/clutter", nil, &sums))
		for kind, names := range want {
			amount := library.Amount{Count: len(names)}
			for _, name := range names {
				amount.Bytes += sizes[name]
			}
			require.Equal(t, amount, sums[kind], kind)
			require.ElementsMatch(t, names, namesOneByOne(t, u, "/clutter/media?limit=1&kind="+kind), kind)
		}
	}
	requireListed(map[string][]string{
		"screenshots": {"IMG_0001.PNG"}, "failed": {"broken.jpg"}, "guessedDate": {"IMG_0001.PNG", "broken.jpg"},
		"noPlace": {"Screenshot of a camera.jpg", "IMG_0001.PNG", "broken.jpg"}, "noAlbum": {"IMG_0001.PNG"},
	})
	require.Equal(t, "IMG_0001.PNG", u.Names("/clutter/largest")[0])

	u.Must("DELETE", "/albums/"+trip, nil)
	u.Must("POST", "/media/trash", ids(id["IMG_0001.PNG"]))
	u.Must("POST", "/media/edit", apptest.JSON{"ids": []string{id["broken.jpg"]}, "takenLocal": "2001-01-01T00:00:00", "lat": 1, "lon": 1})
	requireListed(map[string][]string{
		"screenshots": {}, "guessedDate": {}, "noPlace": {"Screenshot of a camera.jpg"}, "noAlbum": {"Screenshot of a camera.jpg"},
	})

	inFolder := library.Medium{Size: 1 << 30, SHA256: strings.Repeat("0", 64), Summary: library.Summary{
		ID: "infolder", UserID: u.ID, Name: "in a folder.jpg", Kind: "photo", State: library.Ready, Whereabouts: library.InFolder,
	}}
	require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error { return library.Insert(tx, []library.Medium{inFolder}) }))
	requireListed(map[string][]string{"noAlbum": {"Screenshot of a camera.jpg", inFolder.Name}})
	require.Len(t, u.Names("/clutter/largest"), 3)
}

func TestTheSpaceOfAPhotoIncludesItsClipAndItsEarlierFiles(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	live := fixture.Options{Width: 320, ContentID: "8A3F0C52-5B1E-4D7A-9C11-2E6F4B7D9A01"}
	best := u.Add("best.jpg", landscape(t, fixture.Options{Width: 400}), "")
	u.Add("live.jpg", landscape(t, live), "")
	requireAllSpaceCounted := func() {
		t.Helper()
		s.Drain()
		var sums library.Clutter
		require.NoError(t, u.Do(t.Context(), "GET", "/clutter", nil, &sums))
		used := s.Number("SELECT SUM(size) FROM media")
		require.EqualValues(t, 2, sums.NoAlbum.Count)
		require.EqualValues(t, used, sums.NoAlbum.Bytes)
		require.EqualValues(t, used, sums.Largest.Bytes)
		require.EqualValues(t, used, best.Size+sums.Duplicates.Bytes)
	}
	u.Add("live.mov", fixture.MP4(t, fixture.Options{ContentID: live.ContentID}), "")
	requireAllSpaceCounted()
	live.Caption = "Retagged"
	retagged := u.Add("live.jpg", landscape(t, live), "")
	requireAllSpaceCounted()
	u.Must("DELETE", "/media/"+retagged.ID+"/earlier-files", nil)
	requireAllSpaceCounted()
}

// namesOneByOne follows the cursors of a path that sets its own limit.
func namesOneByOne(t *testing.T, u *apptest.User, path string) (names []string) {
	for cursor, more := "", true; more; {
		var page library.Page[api.MediumSummary]
		require.NoError(t, u.Do(t.Context(), "GET", path+"&cursor="+cursor, nil, &page))
		for _, medium := range page.Items {
			names = append(names, medium.Name)
		}
		cursor, more = page.NextCursor, page.NextCursor != ""
	}
	return names
}

package api_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

func edit(u *apptest.User, change JSON, mediaIDs ...string) {
	change["ids"] = mediaIDs
	u.Must("POST", "/media/edit", change)
}

func TestPagesShowEverythingOnceWhileOthersComeAndGo(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	var all []string
	for i := range 12 {
		all = append(all, u.Add(fmt.Sprintf("2020-05-0%d 10.00.00.png", 1+i%2), apptest.Noise(), "").ID)
	}
	var seen []string
	for medium, err := range client.All[client.Medium](t.Context(), u.Client, "/media?limit=5") {
		require.NoError(t, err)
		seen = append(seen, medium.ID)
		u.Must("POST", "/media/trash", ids(medium.ID)) // the row that a cursor names may be gone
		u.Add("newer.png", apptest.Noise(), "")
	}
	require.ElementsMatch(t, all, seen)
	u.Refused(422, "invalid_cursor", "GET", "/media?cursor=nonsense", nil)
	u.Refused(422, "invalid_request", "GET", "/media?limit=501", nil)
}

func TestMonthsCountAndJump(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	albumID := u.NewAlbum("All")
	names := []string{"2024-04-30.png", "2024-04-01.png", "2023-04-30.png", "2023-01-15.png"}
	for _, name := range names {
		u.Add(name, apptest.Noise(), albumID)
	}
	month := func(name string, count float64) any { return JSON{"month": name, "count": count} }
	require.Equal(t, []any{month("2024-04", 2), month("2023-04", 1), month("2023-01", 1)}, u.Must("GET", "/media/months", nil)["items"])
	require.Equal(t, names[1:], u.Names("/media?month=2024-04&skip=1&limit=2"))
	require.Equal(t, names[2:], u.Names("/media?month=2023-12"))
	require.Equal(t, []string{names[0], names[2]}, u.Names("/media/on-this-day?date=2025-04-30"))
	require.Equal(t, []string{names[2]}, u.Names("/media/on-this-day?date=2024-04-30"))

	u.Must("PATCH", "/albums/"+albumID, JSON{"sort": "oldest"})
	slices.Reverse(names)
	require.Equal(t, names, u.Names("/media?limit=1&albumId="+albumID))
	require.Equal(t, names[2:], u.Names("/media?month=2024-04&albumId="+albumID))
}

func TestAnAlbumsCoverAndCountFollowItsMedia(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	albumID := u.NewAlbum("Trip")
	path := "/albums/" + albumID
	expect := func(count int, coverID string) {
		t.Helper()
		album, err := u.Album(t.Context(), albumID)
		require.NoError(t, err)
		require.Equal(t, []any{count, coverID}, []any{album.Count, album.Cover.MediaID})
	}
	require.Nil(t, u.Must("GET", path, nil)["cover"])
	older, newer := u.Add("2020-01-01.png", apptest.Noise(), albumID), u.Add("2021-01-01.png", apptest.Noise(), "")
	u.Refused(404, "not_found", "PATCH", path, JSON{"coverId": newer.ID})
	u.Must("POST", path+"/media", ids(newer.ID, newer.ID, older.ID))
	expect(2, newer.ID)
	require.Equal(t, "제주 <b>", u.Must("PATCH", path, JSON{"coverId": older.ID, "title": " 제주 <b> "})["title"])
	expect(2, older.ID)
	u.Must("POST", "/media/trash", ids(older.ID))
	expect(1, newer.ID)
	u.Must("POST", "/media/restore", ids(older.ID))
	expect(2, older.ID)
	u.Must("POST", path+"/media/remove", ids(older.ID))
	expect(1, newer.ID)

	u.Must("DELETE", path, nil)
	u.Refused(404, "not_found", "GET", path, nil)
	require.Len(t, u.Names("/media"), 2)
}

func TestAlbumsNestWithoutCyclesAndListByTitle(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	s.Drain()
	inside := func(title, parentID string) string {
		return u.Must("POST", "/albums", JSON{"title": title, "parentId": parentID})["id"].(string)
	}
	top := inside("Été", "")
	middle := inside("zoo", top)
	bottom := inside("Zoo", middle)
	u.Refused(422, "album_cycle", "PATCH", "/albums/"+top, JSON{"parentId": bottom})
	u.Refused(422, "album_cycle", "PATCH", "/albums/"+top, JSON{"parentId": top})
	u.Refused(422, "invalid_title", "POST", "/albums", JSON{"title": "  "})

	albums, err := client.List[client.Album](t.Context(), u.Client, "/albums?limit=1")
	require.NoError(t, err)
	require.Len(t, albums, 4)
	require.Equal(t, []string{"Été", "My photos"}, []string{albums[0].Title, albums[1].Title})

	u.Must("DELETE", "/albums/"+middle, nil)
	require.Equal(t, top, u.Must("GET", "/albums/"+bottom, nil)["parentId"])
	for range 30 {
		bottom = inside("Deeper", bottom)
	}
	u.Refused(422, "too_deep", "POST", "/albums", JSON{"title": "Too deep", "parentId": bottom})
	u.Refused(422, "too_deep", "PATCH", "/albums/"+top, JSON{"parentId": u.NewAlbum("Above")})
}

func TestAnAlbumIsYoungerThanItsNamesakesWhateverTheClockSays(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	ids := []string{u.NewAlbum("Trip")}
	s.Exec("UPDATE albums SET created_at = created_at + 3600000 WHERE id = ?", ids[0]) // by an instance whose clock is ahead
	for range 5 {
		ids = append(ids, u.NewAlbum("Trip"))
	}
	albums, err := u.Albums(t.Context())
	require.NoError(t, err)
	var byAge []string
	for _, album := range slices.SortedFunc(slices.Values(albums), client.OldestFirst) {
		if album.Title == "Trip" {
			byAge = append(byAge, album.ID)
		}
	}
	require.Equal(t, ids, byAge)
}

func TestEditsChangeWhatIsKnownAndNeverTheOriginal(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, data := s.SignUp(), apptest.Noise()
	before := u.Add("a.png", data, "")
	change := JSON{"caption": "바다", "keywords": []string{" sea", "sea", ""}, "lat": 33.5, "lon": 126.5, "favourite": true, "rotateBy": 90}
	edit(u, change, before.ID)
	edit(u, JSON{"takenLocal": "2019-12-31T23:30:00", "utcOffset": "-03:30"}, before.ID)
	edit(u, JSON{"shiftSeconds": 3600}, before.ID)
	u.Refused(422, "invalid_date", "POST", "/media/edit", JSON{"ids": []string{before.ID}, "takenLocal": "31/12/2019"})
	s.Drain()
	queued, err := s.Library.RenderAgain(t.Context(), true)
	require.NoError(t, err)
	require.Equal(t, 1, queued)
	s.Drain()

	after := u.Get(before.ID)
	require.Equal(t, []any{"바다", []string{"sea"}, 33.5, "2020-01-01T00:30:00", "-03:30", before.Height, before.Width},
		[]any{after.Caption, after.Keywords, *after.Lat, after.TakenLocal, after.UTCOffset, after.Width, after.Height})
	require.NotEqual(t, before.TileURL, after.TileURL, "browsers would keep the old tile")
	require.Equal(t, data, fetch(t, u, after.OriginalURL))

	edit(u, JSON{"archived": true}, before.ID)
	require.Empty(t, u.Names("/media"))
	require.Len(t, u.Names("/media?shelf=archive"), 1)
	require.Len(t, u.Names("/media?shelf=favourites"), 1)
}

func TestWhatIsSomeoneElsesAnswersAsWhatDoesNotExist(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	admin, owner := s.SignUp(), s.SignUp()
	albumID := owner.NewAlbum("Private")
	mediaID, uploadID := owner.Add("a.png", apptest.Noise(), albumID).ID, reserve(t, owner, "", apptest.Noise()).UploadID
	ownAlbum := admin.NewAlbum("Mine")
	ask := func(albumID, mediaID, uploadID string) (details []string) {
		for _, request := range []struct {
			method, path string
			body         any
		}{
			{"GET", "/albums/" + albumID, nil}, {"DELETE", "/albums/" + albumID, nil}, {"GET", "/media?albumId=" + albumID, nil},
			{"POST", "/uploads", JSON{"albumId": albumID, "files": []any{}}}, {"POST", "/albums", JSON{"title": "a", "parentId": albumID}},
			{"GET", "/media/" + mediaID, nil}, {"POST", "/media/trash", ids(mediaID)},
			{"POST", "/albums/" + ownAlbum + "/media", ids(mediaID)},
			{"GET", "/uploads/" + uploadID, nil}, {"DELETE", "/uploads/" + uploadID, nil},
		} {
			details = append(details, admin.Refused(404, "not_found", request.method, request.path, request.body).Detail)
		}
		return append(details, complete(t, admin, uploadID).Detail, complete(t, admin, mediaID).Detail)
	}
	require.Equal(t, ask("%ED%95%9C", "none", "none"), ask(albumID, mediaID, uploadID))
	require.Len(t, owner.Names("/media?albumId="+albumID), 1)
}

func TestWhatNeedsTheSetUpDoesNotWaitForTheSignUpsEvent(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	lister, uploader, host := s.SignUp(), s.SignUp(), s.SignUp()
	s.Drain()
	s.Exec("DELETE FROM albums")
	link := host.NewLink(host.NewAlbum("Party"), JSON{"uploadCapBytes": 1 << 20})
	s.Exec("DELETE FROM quotas")

	asGuest(t, s.Visitor(), link, "one").upload(apptest.Noise())
	requireStorage(t, host, len(apptest.Noise()), 0)

	uploader.Add("first.png", apptest.Noise(), "")
	require.EqualValues(t, len(apptest.Noise()), uploader.Account().Storage.UsedBytes)
	for _, u := range []*apptest.User{lister, lister, uploader} {
		albums, err := u.Albums(t.Context())
		require.NoError(t, err)
		require.Len(t, albums, 1)
	}
}

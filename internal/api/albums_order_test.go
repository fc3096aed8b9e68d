package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func TestAnAlbumKeepsTheOrderThatItIsGiven(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member := s.SignUp(), s.SignUp()
	albumID := owner.NewAlbum("Story")
	album, list := "/albums/"+albumID, "/media?albumId="+albumID
	owner.Admit(albumID, member, "contributor")
	link := owner.NewLink(albumID, JSON{})

	// More than one section of the list. Each is named as its ID, and they are generated in the order shown.
	media := make([]library.Medium, 1100)
	var want []string
	for i := range media {
		mediaID := id.New()
		media[i] = library.Medium{AlbumIDs: []string{albumID}, SHA256: id.Digest(mediaID), Summary: library.Summary{
			ID: mediaID, UserID: owner.ID, Name: mediaID, Kind: "photo", State: library.Ready,
			TakenLocal: time.Date(2020, time.January, -i, 0, 0, 0, 0, time.UTC).UnixMicro(),
		}}
		want = append(want, mediaID)
	}
	require.NoError(t, s.DB.TxFor(t.Context(), owner.ID, func(tx *db.Tx) error { return library.Insert(tx, media) }))
	move := func(to int, ids ...string) {
		want = slices.DeleteFunc(want, func(mediaID string) bool { return slices.Contains(ids, mediaID) })
		request := JSON{"ids": ids}
		if to < len(want) {
			request["beforeId"] = want[to]
		}
		owner.Must("POST", album+"/media/move", request)
		want = slices.Insert(want, min(to, len(want)), ids...)
	}
	places := func() map[string]int64 {
		read, err := db.Map[string, int64](s.DB.Primary(t.Context()), "SELECT media_id, place FROM album_media WHERE album_id = ?", albumID)
		require.NoError(t, err)
		return read
	}

	move(0, want[700], want[3])
	before := places()
	const crowding = 40 // more than halving one gap allows
	for i := range crowding {
		move(5, want[100+i])
	}
	move(len(want), want[1])
	rewritten := 0
	for mediaID, place := range places() {
		if place != before[mediaID] {
			rewritten++
		}
	}
	require.Less(t, rewritten, 2*crowding)

	// The trash, a new date and a spell of sorting by date change nothing, and what is new comes last.
	some := JSON{"ids": []string{want[5], want[len(want)-1]}}
	owner.Must("POST", "/media/trash", some)
	require.Len(t, member.Names(list), len(want)-2)
	owner.Refused(http.StatusNotFound, "not_found", "POST", album+"/media/move", some)
	owner.Must("PATCH", album, JSON{"sort": "oldest"})
	member.Add("new.png", apptest.Noise(), albumID)
	want = append(want, "new.png")
	owner.Must("POST", "/media/restore", some)
	owner.Must("POST", "/media/edit", JSON{"ids": []string{want[2]}, "takenLocal": "1999-01-01T00:00:00"})
	owner.Must("PATCH", album, JSON{"sort": "manual"})
	require.Equal(t, want, member.Names(list))
	require.Equal(t, want, s.Visitor().Names(link.Path+"/media"))

	s.Exec("DELETE FROM entries WHERE list_id = ? AND media_id IN (?)", albumID+":o", want[:9])
	s.Exec("DELETE FROM list_months WHERE list_id = ?", albumID+":o")
	require.NoError(t, s.Library.Repair(t.Context(), library.Indexes[0]))
	months := member.Must("GET", "/media/months?albumId="+albumID, nil)
	require.Equal(t, []any{JSON{"month": "0000-00", "count": float64(len(want))}}, months["items"])
	for _, skip := range []int{0, 1, 950, 1000, 1099, 1101} {
		page := member.Must("GET", fmt.Sprint(list, "&month=0000-00&limit=70&skip=", skip), nil)
		require.Equal(t, fmt.Sprint(want[skip:min(skip+70, len(want))]), fmt.Sprint(column(page, "name")), skip)
	}

	// A stack moves as one tile, and a ZIP numbers its files.
	small := owner.NewAlbum("Small")
	moveSmall := "/albums/" + small + "/media/move"
	var ids []string
	for _, name := range []string{"a.png", "b.png", "c.png"} {
		ids = append(ids, owner.Add(name, apptest.Noise(), small).ID)
	}
	owner.Must("POST", moveSmall, JSON{"ids": ids})
	owner.Must("POST", "/stacks", JSON{"ids": ids[:2]})
	tiles := owner.Must("GET", "/media?stacked=true&albumId="+small, nil)
	require.Equal(t, []any{2.0, 1.0}, column(tiles, "stackSize"))
	owner.Must("POST", moveSmall, JSON{"ids": column(tiles, "id")[:1], "stacked": true})
	names := zippedNames(t, owner, "/downloads", JSON{"albumId": small})
	require.Equal(t, []string{"1 c.png", "2 " + column(tiles, "name")[0].(string)}, names[:2])
	owner.Refused(http.StatusUnprocessableEntity, "invalid_request", "POST", moveSmall, JSON{"ids": ids, "beforeId": ids[0]})
	owner.Must("DELETE", "/albums/"+small, nil)
	require.Zero(t, s.Number("SELECT COUNT(*) FROM entries WHERE list_id = ?", small+":o"))
}

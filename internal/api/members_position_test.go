package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

func TestEachOfAnAlbumsPeopleDecidesWhoSeesTheirPositions(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member := s.SignUp(), s.SignUp()
	albumID := owner.NewAlbum("Trip")
	album := "/albums/" + albumID
	owner.Admit(albumID, member, "contributor")
	ours, theirs := owner.Add("ours.jpg", placedPhoto(t), albumID), member.Add("theirs.jpg", placedPhoto(t), albumID)

	// placedFor gathers what a user can learn of a position, from the JSON and from the files.
	placedFor := func(u *apptest.User, photo client.Medium) []bool {
		seen := u.Get(photo.ID)
		placed := placedAmong(t, map[string][]byte{
			"alone.jpg":  fetch(t, u, seen.OriginalURL),
			"zipped.jpg": []byte(zipContents(t, u, "/downloads", JSON{"albumId": albumID})[photo.Name]),
		})
		return []bool{seen.Lat != nil, len(seen.Keywords) > 0, seen.SHA256 != "", len(placed) > 0, len(placed) > 1}
	}
	nothing, everything := []bool{false, false, false, false, false}, []bool{true, true, true, true, true}
	require.Equal(t, nothing, placedFor(member, ours))
	require.Equal(t, nothing, placedFor(owner, theirs))
	blankedURL := owner.Get(theirs.ID).OriginalURL
	require.Equal(t, http.StatusForbidden, owner.Raw("GET", strings.Replace(blankedURL, owner.ID, member.ID, 1), nil).Status)

	member.Must("PUT", album+"/positions", JSON{"shown": true})
	require.Equal(t, everything, placedFor(owner, theirs))
	require.Nil(t, member.Get(ours.ID).Lat, "each decides only for their own")
	require.Equal(t, []any{nil, true}, column(owner.Must("GET", album+"/members", nil), "showsPositions"))

	// A member learns who added each, and of no other album.
	link := owner.NewLink(albumID, JSON{"uploadCapBytes": 1 << 20})
	gift := asGuest(t, s.Visitor(), link, "a guest").upload(placedPhoto(t))
	adder := func(mediaID string) []string {
		added := member.Get(mediaID).AddedBy
		require.Len(t, added, 1)
		require.Greater(t, added[0].At.Year(), 2020)
		return []string{added[0].AlbumID, added[0].UserID, added[0].Name}
	}
	owner.Must("POST", "/albums/"+owner.NewAlbum("Private")+"/media", JSON{"ids": []string{ours.ID, gift}})
	require.Equal(t, []string{albumID, owner.ID, "Test"}, adder(ours.ID))
	require.Equal(t, []string{albumID, "", ""}, adder(gift))

	// Both keep their choice through a hand-over, and whoever joins again begins hidden.
	owner.Must("POST", album+"/owner", JSON{"userId": member.ID})
	require.NotNil(t, owner.Get(theirs.ID).Lat)
	require.Nil(t, member.Get(ours.ID).Lat)
	owner.Must("PUT", album+"/positions", JSON{"shown": true})
	owner.Must("DELETE", album+"/members/"+owner.ID, nil)
	require.Equal(t, http.StatusNotFound, owner.Raw("GET", blankedURL, nil).Status)
	member.Admit(albumID, owner, "contributor")
	owner.Must("POST", album+"/media", JSON{"ids": []string{ours.ID}})
	require.Nil(t, member.Get(ours.ID).Lat)
}

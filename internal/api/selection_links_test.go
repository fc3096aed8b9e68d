package api_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/testkit/apptest"
)

func TestASelectionIsSharedByOneLinkAndIsNoAlbum(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, visitor := s.SignUp(), s.Visitor()
	other := s.SignUp()
	one, two := u.Add("one.jpg", placedPhoto(t), ""), u.Add("two.png", apptest.Noise(), "")
	u.Add("private.png", apptest.Noise(), "")

	var taps errgroup.Group
	for _, ids := range [][]string{{one.ID, two.ID}, {two.ID, one.ID}, {one.ID, two.ID, one.ID}} {
		taps.Go(func() error {
			return u.Do(t.Context(), "POST", "/selection-links", JSON{"ids": ids, "title": "Zebra"}, nil)
		})
	}
	require.NoError(t, taps.Wait())
	listed := u.Must("GET", "/selection-links", nil)
	require.Equal(t, []any{2.0}, column(listed, "count"))
	albumID, link := column(listed, "albumId")[0].(string), column(listed, "link")[0].(JSON)
	path, settings := "/links/"+link["token"].(string), "/albums/"+albumID+"/links/"+link["id"].(string)
	shown := mediaAt(t, visitor, path+"/media")
	require.Len(t, shown, 2)
	require.Nil(t, shown["one.jpg"].Lat)

	require.Equal(t, []any{"My photos"}, column(u.Must("GET", "/albums", nil), "title"))
	require.Empty(t, u.Get(one.ID).AlbumIDs)
	require.Empty(t, u.Names("/search?q=zebra"))
	require.Len(t, u.Names("/clutter/media?kind=noAlbum"), 3)
	u.Refused(http.StatusNotFound, "not_found", "POST", "/albums", JSON{"title": "Inner", "parentId": albumID})
	u.Refused(http.StatusNotFound, "not_found", "POST", "/albums/"+albumID+"/members", JSON{"email": other.Email, "role": "viewer"})
	u.Refused(http.StatusNotFound, "not_found", "POST", "/selection-links", JSON{"ids": []string{one.ID, albumID}, "title": "Half"})

	// A link that was given a password is somebody's already.
	u.Must("PATCH", settings, JSON{"password": "sesame"})
	again := u.Must("POST", "/selection-links", JSON{"ids": []string{one.ID, two.ID}, "title": "Again"})
	require.NotEqual(t, albumID, again["albumId"])
	first := u.Must("GET", "/selection-links?limit=1", nil)
	second := u.Must("GET", "/selection-links?limit=1&cursor="+first["nextCursor"].(string), nil)
	require.ElementsMatch(t, []any{"Zebra", "Again"}, append(column(first, "title"), column(second, "title")...))

	u.Must("DELETE", settings, nil)
	visitor.Refused(http.StatusNotFound, "not_found", "GET", path, nil)
	require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM albums WHERE selection <> ''"))
	require.Len(t, u.Names("/media"), 3)
	u.Must("PATCH", "/admin/users/"+other.ID, JSON{"admin": true})
	deleteAccount(u)
	visitor.Refused(http.StatusNotFound, "not_found", "GET", "/links/"+again["link"].(JSON)["token"].(string), nil)
}

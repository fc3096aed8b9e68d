package api_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestAllThatGoesWithAnAccountIsCountedBeforehand(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	boss, u, heir, viewer := s.SignUp(), s.SignUp(), s.SignUp(), s.SignUp()
	heir.Must("PATCH", "/me", JSON{"name": "Heir"})
	passed, ended, alsoEnded := u.NewAlbum("Passed"), u.NewAlbum("Ended"), u.NewAlbum("Also ended")
	u.Admit(passed, heir, "contributor")
	for _, albumID := range []string{passed, ended, alsoEnded} {
		u.Admit(albumID, viewer, "viewer")
	}
	u.Must("POST", "/albums/"+ended+"/members", JSON{"email": heir.Email, "role": "contributor"})
	u.NewLink(passed, JSON{})
	u.NewLink(ended, JSON{})
	joined, onlySeen := heir.NewAlbum("Joined"), heir.NewAlbum("Only seen")
	heir.Admit(joined, u, "contributor")
	heir.Admit(onlySeen, u, "contributor")
	heir.Add("theirs.png", apptest.Noise(), onlySeen)
	kept, trashed := u.Add("kept.png", apptest.Noise(), joined), u.Add("trashed.png", apptest.Noise(), "")
	u.Must("POST", "/media/trash", ids(trashed.ID))

	losses := JSON{
		"media": 2.0, "bytes": float64(kept.Size + trashed.Size), "links": 2.0, "members": 1.0, "contributions": 1.0, "partners": 0.0,
		"albumsPassedOn": 1.0, "albumsDeleted": 3.0, // with the one that every account begins with
	}
	path := "/admin/users/" + u.ID + "/delete"
	require.Equal(t, losses, boss.Must("GET", path, nil))
	bequests := []any{JSON{"albumId": passed, "title": "Passed", "heirName": "Heir"}}
	require.Equal(t, plus(losses, "bequests", bequests), u.Must("GET", "/me/delete", nil))

	deleteAccount(u)
	require.Equal(t, "owner", heir.Must("GET", "/albums/"+passed, nil)["role"])
	viewer.Refused(404, "not_found", "GET", "/albums/"+ended, nil)
	boss.Refused(404, "not_found", "GET", path, nil)
}

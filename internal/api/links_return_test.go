package api_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/kit/keyring"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func TestAVisitorWhoReturnsLearnsWhatWasAddedAndKeepsTheirPass(t *testing.T) {
	t.Parallel()
	const secret = "the-only-key-0123456789abcdefghijk"
	s := apptest.Start(t, "ALBUMEN_SECRET_KEYS="+secret)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Family")
	innerID := owner.Must("POST", "/albums", JSON{"title": "Inner", "parentId": albumID})["id"].(string)
	link, whole := owner.NewLink(albumID, JSON{}), owner.NewLink(albumID, JSON{"includeInside": true})
	add := func(count int, takenLocal int64, albumIDs ...string) (ids []any) {
		media := make([]library.Medium, count)
		for i := range media {
			summary := library.Summary{ID: id.New(), UserID: owner.ID, Kind: "photo", State: library.Ready, TakenLocal: takenLocal}
			media[i] = library.Medium{Summary: summary, SHA256: id.Digest(summary.ID), AlbumIDs: albumIDs, UploadedAt: db.Now()}
			ids = append(ids, summary.ID)
		}
		require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error { return library.Insert(tx, media) }))
		return ids
	}
	addedAfter := func(link apptest.Link, after any) JSON {
		return visitor.Must("GET", link.Path+"/additions?after="+strconv.FormatFloat(after.(float64), 'f', 0, 64), nil)
	}

	old := add(1, 9e14, albumID)
	require.Empty(t, visitor.Must("GET", link.Path+"/additions", nil)["ids"], "nothing is new on a first visit")
	s.Exec("UPDATE album_media SET added_at = 1000")
	scan, both, inner, trashed := add(1, 1e14, albumID), add(1, 3e14, albumID, innerID), add(1, 2e14, innerID), add(1, 0, albumID)
	add(1, 0, owner.NewAlbum("Private"))
	owner.Must("POST", "/media/trash", JSON{"ids": trashed})
	owner.Must("POST", "/albums/"+innerID+"/media", JSON{"ids": old})
	require.Equal(t, []any{both[0], inner[0], scan[0]}, addedAfter(whole, 1000.0)["ids"])
	added := addedAfter(link, 1000.0)
	require.Equal(t, []any{both[0], scan[0]}, added["ids"])
	require.Equal(t, false, added["more"])
	require.Empty(t, addedAfter(link, added["latest"])["ids"])
	require.Less(t, addedAfter(link, 9e15)["latest"], 9e15, "a mark from a clock that was wrong doesn't stay in the future")
	add(1000, 0, albumID)
	added = addedAfter(link, 1000.0)
	require.Len(t, added["ids"], 1000)
	require.Equal(t, true, added["more"])

	mailbox, _, _ := strings.Cut(owner.Email, "@")
	for name, sender := range map[string]string{mailbox: "", "Me, " + owner.Email: "", "The owner": "The owner"} {
		owner.Must("PATCH", "/me", JSON{"name": name})
		require.Equal(t, sender, visitor.Must("GET", link.Path, nil)["sender"])
	}

	linkID := owner.Must("PATCH", link.Settings, JSON{"password": "sesame"})["id"].(string)
	hash, err := db.Value[string](s.DB.Primary(t.Context()), "SELECT password_hash FROM links WHERE id = ?", linkID)
	require.NoError(t, err)
	passEndingIn := func(seconds int64) string {
		expires := strconv.FormatInt(db.Now()/1000+seconds, 10)
		return expires + "." + keyring.New(secret).For("link passes").Sign(linkID+"\n"+hash+"\n"+expires)
	}
	visitor.SetToken(passEndingIn(-1))
	visitor.Refused(401, "password_required", "POST", link.Path+"/pass", nil)
	visitor.SetToken(passEndingIn(3600))
	renewed := visitor.Must("POST", link.Path+"/pass", nil)["pass"].(string)
	require.Greater(t, renewed, passEndingIn(6*24*3600))
	visitor.SetToken(renewed)
	visitor.Must("GET", link.Path, nil)
	owner.Must("PATCH", link.Settings, JSON{"password": "barley"})
	visitor.Refused(401, "password_required", "POST", link.Path+"/pass", nil)
}

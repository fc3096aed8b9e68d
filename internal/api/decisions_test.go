package api_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/intake/upload"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func remembersDeleting(u *apptest.User, data []byte) bool {
	deleted, _ := u.Must("POST", "/uploads/check", JSON{"sha256s": []string{client.FileOf("", data).SHA256}})["deleted"].([]any)
	return len(deleted) == 1
}

func TestTheServerRemembersWhatItsUserDeleted(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	stranger, u := s.SignUp(), s.SignUp()
	var data []byte
	for way, destroy := range map[string]func(mediaID string){
		"deleted": func(mediaID string) { u.Must("POST", "/media/delete", ids(mediaID)) },
		"emptied": func(string) { require.NoError(t, u.EmptyTrash(t.Context())) },
		"aged": func(string) {
			s.LetPass(31 * 24 * time.Hour)
			s.Purge()
		},
	} {
		data = apptest.Noise()
		m := u.Add("a.png", data, "")
		require.NoError(t, u.Trash(t.Context(), m.ID))
		require.False(t, remembersDeleting(u, data), way)
		destroy(m.ID)
		require.True(t, remembersDeleting(u, data), way)
	}
	require.False(t, remembersDeleting(stranger, data))

	// A guest neither learns of it, nor ends it by claiming the hash.
	link, guest := u.NewLink(u.NewAlbum("Party"), JSON{"uploadCapBytes": 1 << 20}), s.Visitor()
	var reserved client.Page[client.UploadItem]
	declared := JSON{"files": []client.File{client.FileOf("a.png", data)}}
	require.NoError(t, guest.Do(t.Context(), "POST", link.Path+"/uploads", declared, &reserved))
	require.Equal(t, "upload", reserved.Items[0].Status)
	require.NoError(t, guest.PutPart(t.Context(), reserved.Items[0].Parts[0], bytes.NewReader(data)))
	guest.Must("POST", link.Path+"/uploads/complete", JSON{"uploadIds": []string{reserved.Items[0].UploadID}})
	s.Drain()
	require.EqualValues(t, 3, s.Number("SELECT COUNT(*) FROM deleted_files"))
	require.False(t, remembersDeleting(u, data), "the library has these bytes again")

	require.NoError(t, u.Trash(t.Context(), reserved.Items[0].UploadID))
	require.NoError(t, u.EmptyTrash(t.Context()))
	m := u.Add("a.png", data, u.NewAlbum("Again"))
	require.EqualValues(t, 2, s.Number("SELECT COUNT(*) FROM deleted_files"), "the user's own upload ends it")

	u.Must("DELETE", "/albums/"+m.AlbumIDs[0], nil)
	require.NoError(t, u.Edit(t.Context(), client.Edit{Caption: new("Typed")}, m.ID))
	u.Must("POST", "/me/delete", JSON{"password": apptest.Password})
	s.Drain()
	s.Purge()
	s.LetPass(31 * 24 * time.Hour)
	s.Purge()
	for _, table := range []string{"deleted_files", "left_albums", "album_histories", "media_edits"} {
		require.Zero(t, s.Number("SELECT COUNT(*) FROM "+table), table)
	}
}

func TestACorruptUploadIsNoDeletion(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, data := s.SignUp(), apptest.Noise()
	corrupt := library.Medium{
		Summary: library.Summary{ID: id.New(), UserID: u.ID, Name: "a.png", State: library.Corrupt},
		SHA256:  client.FileOf("", data).SHA256, TrashedAt: new(db.Now()),
	}
	require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error { return library.Insert(tx, []library.Medium{corrupt}) }))
	u.Must("POST", "/media/delete", ids(corrupt.ID))
	require.False(t, remembersDeleting(u, data))
}

func TestAnUploadTokenChangesOnlyWhatItUploaded(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, ctx := s.SignUp(), t.Context()
	token, otherToken := programOf(s, u, "upload"), programOf(s, u, "upload")
	shared, private, theirs := u.NewAlbum("Shared"), u.NewAlbum("Private"), s.SignUp()
	link, joined := u.NewLink(shared, JSON{}), theirs.NewAlbum("Theirs")
	theirs.Admit(joined, u, "contributor")
	data, ownData := apptest.Noise(), apptest.Noise()
	foreign, own := u.Add("secret.png", data, ""), token.Add("own.png", ownData, shared)
	refused := func(err error) { t.Helper(); require.Equal(t, "insufficient_scope", client.CodeOf(err)) }
	declare := func(data []byte, albumID string) error {
		_, err := token.Upload(ctx, "a.png", data, albumID)
		return err
	}

	t.Run("details", func(t *testing.T) {
		require.Equal(t, "insufficient_scope", client.CodeOf(token.Edit(ctx, client.Edit{Archived: new(true)}, foreign.ID)))
		refused(token.Describe(ctx, client.Description{ID: foreign.ID, Archived: true, Override: true}))
		refused(otherToken.Describe(ctx, client.Description{ID: own.ID, Archived: true}))
		require.NoError(t, u.Edit(ctx, client.Edit{Caption: new("Typed")}, own.ID))
		require.NoError(t, token.Describe(ctx, client.Description{ID: own.ID, Caption: "Sidecar", Lat: 1, Override: true}))
		require.Equal(t, []any{"Typed", 1.0, false}, []any{u.Get(own.ID).Caption, *u.Get(own.ID).Lat, u.Get(foreign.ID).Archived})
	})
	t.Run("reading", func(t *testing.T) {
		seen := token.Get(foreign.ID)
		require.Equal(t, []string{"ready", "", ""}, []string{seen.State, seen.Name, seen.SHA256})
		require.NotEqual(t, foreign.TakenLocal, seen.TakenLocal)
	})
	t.Run("albums", func(t *testing.T) {
		for _, albumID := range []string{shared, joined} {
			require.Equal(t, "insufficient_scope", client.CodeOf(token.AddToAlbum(ctx, albumID, foreign.ID)))
			refused(declare(data, albumID))
		}
		require.NoError(t, token.AddToAlbum(ctx, private, foreign.ID))
		require.NoError(t, token.AddToAlbum(ctx, joined, own.ID))
		u.Must("POST", "/albums/"+shared+"/media/remove", ids(own.ID))
		refused(token.AddToAlbum(ctx, shared, own.ID))
		refused(declare(ownData, shared))
		require.Empty(t, s.Visitor().Names(link.Path+"/media"))
	})
	t.Run("trash", func(t *testing.T) {
		require.NoError(t, declare(data, ""))
		require.NoError(t, u.Trash(ctx, foreign.ID))
		require.Equal(t, "insufficient_scope", client.CodeOf(declare(data, "")))
		require.NotEmpty(t, u.Get(foreign.ID).TrashedAt)
	})
}

// monthly adds finished photos, each from a month of its own.
func monthly(t *testing.T, s *apptest.Server, u *apptest.User, count int, adjust func(*library.Medium)) (mediaIDs []string) {
	media := make([]library.Medium, count)
	for i := range media {
		taken := time.Date(1980, time.Month(1+i), 10, 12, 0, 0, 0, time.UTC)
		media[i] = library.Medium{
			Summary: library.Summary{
				ID: id.New(), UserID: u.ID, Name: "a.jpg", Kind: "photo", State: library.Ready, TakenLocal: taken.UnixMicro(),
			},
			SHA256: id.Digest(fmt.Sprint(i)),
		}
		adjust(&media[i])
		mediaIDs = append(mediaIDs, media[i].ID)
	}
	require.NoError(t, s.DB.TxFor(t.Context(), u.ID, func(tx *db.Tx) error { return library.Insert(tx, media) }))
	return mediaIDs
}

func TestATimeZoneReachesEveryMediumOfOneHash(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	monthly(t, s, u, library.MaxBatch+1, func(m *library.Medium) {
		m.SHA256, m.InAccountZone, m.UTCOffset = id.Digest("twins"), true, new(0)
		m.TakenLocal = time.Date(2020, time.May, 5, 0, 0, 0, 0, time.UTC).UnixMicro()
	})
	u.Must("PATCH", "/me", JSON{"timeZone": "Asia/Tokyo"})
	s.Drain()
	require.Zero(t, s.Number("SELECT COUNT(*) FROM media WHERE utc_offset <> 540"))
}

func TestMuchTextIsRewrittenInShortTransactions(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	const photos, words = 40, 1500
	var files []upload.File
	mediaIDs := monthly(t, s, u, photos, func(m *library.Medium) {
		m.SHA256, m.Size = id.Digest(m.ID), int64(len(m.ID)) // a duplicate's original is rehashed
		files = append(files, upload.File{Name: m.Name, Size: m.Size, SHA256: m.SHA256})
		require.NoError(t, s.Store.Put(t.Context(), m.Keys().Original(), strings.NewReader(m.ID), m.Size))
	})
	var caption strings.Builder
	var keywords []string
	for n := range words {
		fmt.Fprintf(&caption, "%05d ", n)
	}
	for chunk := range 50 {
		keywords = append(keywords, strings.ReplaceAll(caption.String()[chunk*180:][:180], "0", "x"))
	}
	caller := library.Caller{Seen: db.Seen{UserID: u.ID}}
	var descriptions []library.Description
	for _, mediaID := range mediaIDs {
		descriptions = append(descriptions, library.Description{ID: mediaID, Whole: true, Override: true})
	}

	var written, mostWritten int
	ctx := db.Watch(t.Context(), func(query string, _ []any) {
		switch {
		case strings.HasPrefix(query, "UPDATE revisions"):
			written = 0
		case strings.HasPrefix(query, "UPDATE media "):
			written++
			mostWritten = max(mostWritten, written)
		}
	})
	for _, step := range []struct {
		change func() error
		found  int
	}{
		{func() error {
			return s.Library.Edit(ctx, caller, mediaIDs, library.Edit{Caption: new(caption.String())})
		}, photos},
		{func() error { return s.Library.Trash(ctx, caller, mediaIDs) }, 0},
		{func() error { return s.Library.Restore(ctx, caller, mediaIDs) }, photos},
		{func() error { return s.Library.Trash(ctx, caller, mediaIDs) }, 0},
		{func() error {
			items, err := s.Uploads.Reserve(ctx, caller, "", files)
			require.False(t, slices.ContainsFunc(items, func(item upload.Item) bool { return !item.Restored }))
			return err
		}, photos},
		{func() error { return s.Library.Describe(ctx, caller, descriptions) }, 0},
		{func() error { return s.Library.Edit(ctx, caller, mediaIDs, library.Edit{Keywords: &keywords}) }, 0},
	} {
		require.NoError(t, step.change())
		require.Less(t, mostWritten, photos/2)
		require.Len(t, u.Names("/search?q=01499"), step.found)
	}

	// The last of them is refused, and so none is changed.
	require.NoError(t, u.Edit(t.Context(), client.Edit{TakenLocal: "8999-01-01T00:00:00"}, mediaIDs[0]))
	first := u.Get(mediaIDs[1]).TakenLocal
	u.Refused(422, "invalid_date", "POST", "/media/edit", JSON{"ids": mediaIDs, "shiftSeconds": 100_000_000})
	require.Equal(t, first, u.Get(mediaIDs[1]).TakenLocal)
}

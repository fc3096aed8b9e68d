package api_test

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func downloadURL(u *apptest.User, wanted apptest.JSON) string {
	return u.Must(http.MethodPost, "/downloads", wanted)["url"].(string)
}

func unpackArchive(t *testing.T, reply apptest.Reply) map[string]string {
	t.Helper()
	require.Equal(t, http.StatusOK, reply.Status, "%.200s", reply.Body)
	archive, err := zip.NewReader(bytes.NewReader(reply.Body), int64(len(reply.Body)))
	require.NoError(t, err)
	files := map[string]string{}
	for _, file := range archive.File {
		require.Equal(t, zip.Store, file.Method)
		require.NotContains(t, files, file.Name)
		content, err := file.Open()
		require.NoError(t, err)
		data, err := io.ReadAll(content)
		require.NoError(t, err)
		files[file.Name] = string(data)
	}
	return files
}

// storeOriginals adds media whose originals hold their own IDs.
func storeOriginals(t *testing.T, s *apptest.Server, u *apptest.User, media ...library.Medium) (ids []string) {
	for i := range media {
		m := &media[i]
		m.UserID, m.State, m.Size = u.ID, library.Ready, int64(len(m.ID))
		require.NoError(t, s.Store.Put(t.Context(), m.Keys().Original(), bytes.NewReader([]byte(m.ID)), m.Size))
		ids = append(ids, m.ID)
	}
	require.NoError(t, s.DB.TxFor(t.Context(), u.ID, func(tx *db.Tx) error { return library.Insert(tx, media) }))
	return ids
}

func TestDownloadHoldsEveryItem(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	album := u.NewAlbum("여름/2024")
	named := func(id, name string) library.Medium {
		return library.Medium{Summary: library.Summary{ID: id, Name: name}, AlbumIDs: []string{album}}
	}
	still, clip := named("m3", "img.heic"), named("m4", "img.mov")
	still.ClipID, clip.StillID, clip.AlbumIDs = clip.ID, still.ID, nil
	ids := storeOriginals(t, s, u, named("m1", "IMG.MOV"), named("m2", "../con"),
		still, clip, named("m5", "é.jpg"), named("m6", "E\u0301.jpg"))
	want := map[string]string{"IMG.MOV": "m1", "_.._con": "m2", "img (2).heic": "m3", "img (2).mov": "m4", "é.jpg": "m5", "É (2).jpg": "m6"}
	require.Equal(t, want, unpackArchive(t, u.Raw(http.MethodGet, downloadURL(u, apptest.JSON{"ids": append(ids, "m1")}), nil)))

	many := make([]library.Medium, 110)
	for i := range many {
		many[i] = named("z"+id.New()[1:], "same.jpg")
	}
	ids = storeOriginals(t, s, u, many...)
	require.Len(t, unpackArchive(t, u.Raw(http.MethodGet, downloadURL(u, apptest.JSON{"ids": ids}), nil)), len(many))
	require.NoError(t, u.Trash(t.Context(), "m1"))
	reply := u.Raw(http.MethodGet, downloadURL(u, apptest.JSON{"albumId": album}), nil)
	require.Equal(t, blob.Attachment("여름_2024.zip"), reply.Header.Get("Content-Disposition"))
	files := unpackArchive(t, reply)
	require.Len(t, files, len(many)+5)
	require.Equal(t, "m4", files["img.mov"])
}

func TestDownloadChecksAccessWhenItIsUsed(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	stranger, u := s.SignUp(), s.SignUp()
	album := u.NewAlbum("Trip")
	selection := apptest.JSON{"ids": []string{u.Add("a.png", apptest.Noise(), album).ID}}
	stranger.Refused(http.StatusNotFound, "not_found", http.MethodPost, "/downloads", selection)
	stranger.Refused(http.StatusNotFound, "not_found", http.MethodPost, "/downloads", apptest.JSON{"albumId": album})
	u.Refused(http.StatusUnprocessableEntity, "invalid_download", http.MethodPost, "/downloads", apptest.JSON{})

	for what, end := range map[string]func(){
		"expired":     func() { s.Exec("UPDATE downloads SET expires_at = ?", db.Now()) },
		"not its own": func() { s.Exec("UPDATE downloads SET user_id = ?", stranger.ID) },
	} {
		url := downloadURL(u, selection)
		require.Len(t, unpackArchive(t, u.Raw(http.MethodGet, url, nil)), 1)
		end()
		require.Equal(t, http.StatusNotFound, u.Raw(http.MethodGet, url, nil).Status, what)
	}
	url := downloadURL(u, selection)
	s.Exec("UPDATE users SET disabled_at = 1 WHERE id = ?", u.ID)
	require.Equal(t, http.StatusNotFound, u.Raw(http.MethodGet, url, nil).Status)
	s.Exec("UPDATE users SET disabled_at = NULL")
	u.Must(http.MethodPost, "/me/delete", apptest.JSON{"password": apptest.Password})
	require.Equal(t, http.StatusNotFound, u.Raw(http.MethodGet, url, nil).Status)
}

func TestDownloadBreaksOffWhenTheStoreFails(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	large := append(apptest.Noise(), make([]byte, 100_000)...)
	first := u.Add("a.png", large, "").ID
	last := storeOriginals(t, s, u, library.Medium{Summary: library.Summary{ID: "zz", Name: "b.png"}})[0]
	key := blob.Keys{UserID: u.ID, MediaID: last}.Original()
	require.Empty(t, s.Store.Delete(t.Context(), []string{key}))
	s.Exec("UPDATE store_mark SET edition = edition + 1") // so the store is an older copy, which lacks the last file
	_, err := u.Fetch(t.Context(), downloadURL(u, apptest.JSON{"ids": []string{first, last}}))
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	_, err = u.Fetch(t.Context(), downloadURL(u, apptest.JSON{"ids": []string{last}}))
	require.Equal(t, "store_away", client.CodeOf(err))
	require.Zero(t, s.Number("SELECT COUNT(*) FROM findings"))
}

func TestDownloadNamesTheOriginalsThatAreLost(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	named := func(id string) library.Medium {
		return library.Medium{Summary: library.Summary{ID: id, Name: id + ".png"}}
	}
	ids := storeOriginals(t, s, u, named("cut"), named("missing"), named("whole"))
	keyOf := func(id string) string { return blob.Keys{UserID: u.ID, MediaID: id}.Original() }
	require.NoError(t, s.Store.Put(t.Context(), keyOf("cut"), bytes.NewReader([]byte("c")), 1))
	require.Empty(t, s.Store.Delete(t.Context(), []string{keyOf("missing")}))

	files := unpackArchive(t, u.Raw(http.MethodGet, downloadURL(u, apptest.JSON{"ids": ids}), nil))
	require.Len(t, files, 2)
	require.Equal(t, "whole", files["whole.png"])
	require.Contains(t, files["About these files.txt"], "uploading the file again:\r\ncut.png\r\nmissing.png")
	require.EqualValues(t, 2, s.Number("SELECT COUNT(*) FROM findings"))
}

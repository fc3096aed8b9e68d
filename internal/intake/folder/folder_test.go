package folder_test

import (
	"archive/zip"
	"bytes"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/blob"
)

func TestFilesBecomeMediaWhereTheyLie(t *testing.T) {
	t.Parallel()
	h := newHome(t, "ALBUMEN_DEFAULT_QUOTA=1")
	outside := filepath.Join(t.TempDir(), "secret.jpg")
	require.NoError(t, os.WriteFile(outside, photo(t, 20), 0o644))
	h.Write("2024/Trip/a.jpg", photo(t, 3))
	h.Write("2024/Trip/a.jpg_original", tagged(t, 3, "Before exiftool"))
	h.Write("2024/Best/a.jpg", photo(t, 3))
	h.Write("caf\xe9/cre\u0300me.jpg", photo(t, 1))
	h.Write("no ending", photo(t, 2))
	h.Write("@eaDir/thumb.jpg", photo(t, 21))
	h.Write("notes.txt", []byte("no photo"))
	h.Write("empty.jpg", nil)
	h.Write("data/albumen.db", []byte("rows"))
	h.Write("data/files/theirs.jpg", photo(t, 22))
	firstBackup := "backup/objects/originals/" + h.Admin.ID // which has yet to end
	h.Write(firstBackup+"/"+id.New(), photo(t, 23))
	require.NoError(t, os.Symlink(outside, h.At("link.jpg")))
	require.NoError(t, os.Symlink(filepath.Dir(outside), h.At("elsewhere")))
	require.NoError(t, syscall.Mkfifo(h.At("pipe.jpg"), 0o644))

	connected := h.connect()
	require.Equal(t, library.Online, connected.State)
	require.Equal(t, map[string]string{
		"link.jpg": "link", "elsewhere": "link", "empty.jpg": "empty", "data": "own_data", firstBackup: "own_data",
	}, problemsOf(connected))
	require.Equal(t, map[string][]string{
		"Photos": {"no ending"}, "Photos/2024": nil, "Photos/2024/Trip": {"a.jpg"}, "Photos/2024/Best": {"a.jpg"},
		"Photos/café": {"crème.jpg"},
	}, h.tree())
	require.Equal(t, []string{"a.jpg", "no ending", "crème.jpg"}, h.user.Names("/media"))
	medium := h.named("crème.jpg")
	require.Equal(t, "folder", medium.Whereabouts)
	h.requireOriginal(medium.ID, photo(t, 1))
	require.Equal(t, photo(t, 1)[2:6], h.user.Raw("GET", medium.OriginalURL, nil, "Range", "bytes=2-5").Body)
	h.requireRefused(medium.OriginalURL+"x", "bad_signature")
	require.Zero(t, h.user.Account().Storage.UsedBytes)
	require.Empty(t, h.Admin.Names("/media"))
	require.Zero(t, h.scan().Scan.ToRead)

	// Neither a link nor a pipe that takes a file's place is read.
	piped := h.named("no ending")
	h.Remove("no ending")
	require.NoError(t, syscall.Mkfifo(h.At("no ending"), 0o644))
	h.requireRefused(piped.OriginalURL, "original_away")
	h.Scanned() // that request has asked for it
	require.NoError(t, os.Rename(h.At("caf\xe9"), filepath.Join(filepath.Dir(outside), "moved")))
	require.NoError(t, os.Symlink(filepath.Join(filepath.Dir(outside), "moved"), h.At("caf\xe9")))
	h.requireRefused(medium.OriginalURL, "original_away")
	h.Scanned()
	h.requireSound()

	for path, code := range map[string]string{
		filepath.Dir(outside): "folder_not_allowed", h.At("elsewhere"): "folder_not_allowed", h.root + "/..": "folder_not_allowed",
		"Photos": "folder_not_allowed", h.At("none"): "folder_unreadable", h.At("pipe.jpg"): "folder_unreadable",
		h.At("data/files"): "folder_is_data", h.At(firstBackup): "folder_is_data",
	} {
		h.Admin.Refused(http.StatusUnprocessableEntity, code, "POST", "/admin/folders", JSON{"path": path, "userId": h.user.ID})
		h.Admin.Refused(http.StatusUnprocessableEntity, code, "GET", "/admin/folder-choices?path="+url.QueryEscape(path), nil)
	}
	for _, path := range []string{h.root, h.Path + "/", h.At("2024")} {
		h.Admin.Refused(http.StatusConflict, "folder_overlaps", "POST", "/admin/folders", JSON{"path": path, "userId": h.user.ID})
	}
	h.Admin.Refused(http.StatusNotFound, "not_found", "POST", "/admin/folders", JSON{"path": h.Path, "userId": "nobody"})
	h.Admin.NewFolder(h.At("2024")).Connect(h.Admin)
	require.Len(t, h.Admin.Names("/media"), 1, "two accounts may have one folder")

	h.Admin.Must("DELETE", "/admin/users/"+h.user.ID, nil)
	h.Purge()
	require.EqualValues(t, 1, h.Number("SELECT COUNT(*) FROM folders"))
	require.Zero(t, h.Number("SELECT COUNT(*) FROM folder_files WHERE user_id = ?", h.user.ID))
	require.FileExists(t, h.At("2024/Trip/a.jpg"))
}

func TestAnOfflineFolderLosesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Write("a.jpg", photo(t, 1))
	h.Write("sub/b.jpg", photo(t, 2))
	h.connect()
	a, tree := h.named("a.jpg"), h.tree()
	away := filepath.Join(h.root, "away")

	require.NoError(t, os.Rename(h.Path, away))
	require.Equal(t, map[string]string{".": "unreadable"}, problemsOf(h.scan()))
	h.Write(".keep", nil) // a mount point without its disk
	offline := h.scan()
	require.Equal(t, library.Offline, offline.State)
	require.Equal(t, map[string]string{".": "no_files"}, problemsOf(offline))
	require.Equal(t, tree, h.tree())
	require.Equal(t, http.StatusOK, h.user.Raw("GET", a.PreviewURL, nil).Status)
	h.requireRefused(a.OriginalURL, "original_away")
	packed := h.user.Raw("GET", h.user.Must("POST", "/downloads", JSON{"ids": []string{a.ID}})["url"].(string), nil).Body
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	require.NoError(t, err)
	require.Len(t, archive.File, 1)
	require.NotEqual(t, "a.jpg", archive.File[0].Name, "only the note is there")
	h.edit(a.ID, JSON{"rotateBy": 90})
	h.requireSound()
	require.Equal(t, a.Width, h.user.Get(a.ID).Width)

	h.Remove(".")
	require.NoError(t, os.Rename(away, h.Path))
	require.Equal(t, library.Online, h.scan().State)
	require.Equal(t, a.Height, h.user.Get(a.ID).Width, "the turn has waited")
	h.requireOriginal(a.ID, photo(t, 1))
}

func TestMissingFilesWaitAndComeBackWhole(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for i, name := range []string{"stays.jpg", "old/a.jpg", "old/b.jpg"} {
		h.Write(name, photo(t, i+1))
	}
	h.connect()
	a, b, own := h.named("a.jpg"), h.named("b.jpg"), h.user.NewAlbum("Own")
	h.user.Must("POST", "/albums/"+own+"/media", JSON{"ids": []string{a.ID}})
	h.edit(a.ID, JSON{"caption": "Mine"})

	h.Remove("old")
	require.Equal(t, 2, h.scan().Missing)
	require.Equal(t, []string{"old/a.jpg", "old/b.jpg"}, h.missing())
	require.Empty(t, h.names("/media?shelf=trash"))
	h.user.Must("POST", "/media/restore", JSON{"ids": []string{a.ID}})
	h.user.Must("DELETE", "/trash", nil)
	h.Purge()
	h.LetPass(2 * library.TrashLifetime)
	h.Purge()
	require.Equal(t, []string{"stays.jpg"}, h.library())
	h.requireSound()

	h.Write("renamed.jpg", photo(t, 2))
	h.scan()
	back := h.named("renamed.jpg")
	require.Equal(t, []string{a.ID, "Mine"}, []string{back.ID, back.Caption})
	require.ElementsMatch(t, []string{own, h.albums()["Photos"]}, back.AlbumIDs)

	h.Admin.Must("DELETE", h.API()+"/missing", nil)
	require.Empty(t, h.missing())
	h.scan()
	require.NotContains(t, h.albums(), "Photos/old")
	h.Write("b.jpg", photo(t, 3))
	h.scan()
	require.NotEqual(t, b.ID, h.named("b.jpg").ID, "a forgotten file is new, and not hidden")

	tree := h.tree()
	h.Admin.Refused(http.StatusConflict, "folder_connected", "DELETE", h.API(), nil)
	h.Admin.Must("POST", h.API()+"/disconnect", nil)
	require.Empty(t, h.library())
	h.Admin.Refused(http.StatusConflict, "folder_disconnected", "POST", h.API()+"/scan", nil)
	elsewhere := filepath.Join(h.root, "Elsewhere")
	require.NoError(t, os.Rename(h.Path, elsewhere))
	h.Admin.Must("PATCH", h.API(), JSON{"path": elsewhere})
	h.processed(h.Scanned())
	require.Equal(t, tree, h.tree())
	h.requireOriginal(a.ID, photo(t, 2))

	h.Admin.Must("POST", h.API()+"/disconnect", nil)
	h.Admin.Must("DELETE", h.API(), nil)
	h.Purge()
	require.Equal(t, map[string][]string{"Own": nil}, h.tree())
	require.Empty(t, h.Objects())
	require.FileExists(t, filepath.Join(elsewhere, "stays.jpg"))
}

func TestAnUploadOutlastsTheFolderThatHadItsBytes(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	first := h.user.Add("first.jpg", photo(t, 1), "")
	rotten := h.user.Add("rotten.jpg", photo(t, 5), "")
	for i, name := range []string{"first.jpg", "later.jpg", "phone.jpg", "stays.jpg", "rotten.jpg"} {
		h.Write(name, photo(t, i+1))
	}
	h.connect()
	later, sent := h.named("later.jpg"), h.named("phone.jpg")
	checked := h.user.Must("POST", "/uploads/check", JSON{"sha256s": []string{later.SHA256}})
	require.Empty(t, checked["items"], "a client must not take its file for safe")
	require.Len(t, checked["inFolders"], 1)
	require.Equal(t, later.ID, h.user.Add("again.jpg", photo(t, 2), "").ID)
	h.user.NewPhone(nil).Put("phone.jpg", photo(t, 3))
	require.Equal(t, first.Size+later.Size+sent.Size+rotten.Size, h.user.Account().Storage.UsedBytes)

	h.Write("first.jpg", tagged(t, 1, "Retagged"))
	h.Write("later.jpg", edited(t, 2))
	h.Remove("phone.jpg")
	keys := blob.Keys{UserID: h.user.ID, MediaID: rotten.ID}
	require.Empty(t, h.Store.Delete(t.Context(), []string{keys.Original()}))
	require.Error(t, h.Worker.Originals.Check(t.Context(), keys))
	require.Zero(t, h.scan().Missing)
	require.Equal(t, []string{"first.jpg", "later.jpg", "later.jpg", "phone.jpg", "rotten.jpg", "stays.jpg"}, h.library())
	require.Equal(t, "Retagged", h.user.Get(first.ID).Caption)
	for mediaID, number := range map[string]int{first.ID: 1, later.ID: 2, sent.ID: 3, rotten.ID: 5} {
		h.requireOriginal(mediaID, photo(t, number))
	}
	h.requireSound()
}

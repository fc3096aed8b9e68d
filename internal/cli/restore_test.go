package cli_test

import (
	"bytes"
	"maps"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli"
	"albumen/internal/cli/client"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/verify"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

// backUp makes a backup. Calling restore loses the server, and moves the desk to a new one made from that backup.
func (d *desk) backUp(server *apptest.Server) (restore func() *apptest.Server) {
	t := d.t
	server.Drain()
	archive, err := app.OpenArchive(t.Context(), server.Config, filepath.Join(t.TempDir(), "backups"), true)
	require.NoError(t, err)
	_, err = server.Installation().Backup(t.Context(), archive, false)
	require.NoError(t, err)
	return func() *apptest.Server {
		server.Stop()
		environment := apptest.Environment(t)
		empty := apptest.Open(t, environment)
		_, err := empty.Installation().Restore(t.Context(), archive, "", backup.Options{})
		require.NoError(t, err)
		require.NoError(t, empty.Close())
		restored := apptest.Join(t, environment)
		d.Client = restored.Visitor().Client
		require.NoError(t, d.LogIn(t.Context(), d.Email, apptest.Password))
		d.env["ALBUMEN_URL"], d.env["ALBUMEN_TOKEN"] = restored.URL, d.Token()
		return restored
	}
}

func TestAnExportKeepsWhatARestoreHasLostAndPutsItBack(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder := newDesk(t, server), t.TempDir()
	d.upload(cli.ExitOK, "--album=Old", write(t, t.TempDir(), numbered(t, "", 1, 2, 3)))
	d.caption("1.jpg", "Before")
	d.deleteForGood("3.jpg")
	restore := d.backUp(server)

	d.upload(cli.ExitOK, "--album=Old", "--keep-deleted=false", write(t, t.TempDir(), numbered(t, "", 3)))
	d.upload(cli.ExitOK, "--album=New", write(t, t.TempDir(), numbered(t, "", 2, 4, 5)))
	d.NewAlbum("Empty")
	d.caption("4.jpg", "Only here")
	d.Must(http.MethodPost, "/media/edit", apptest.JSON{
		"ids": []string{d.named("1.jpg").ID}, "caption": "After", "takenLocal": "1999-01-01T00:00:00",
	})
	d.export(cli.ExitOK, "--prune", folder)
	want, exported := d.library(), tree(t, folder)
	server = restore()

	for range 2 {
		failed := d.runWith(t.Context(), "", "export", "--prune", folder)
		now := tree(t, folder)
		require.ElementsMatch(t, slices.Collect(maps.Keys(exported)), slices.Collect(maps.Keys(now)))
		for path := range exported {
			if path != "albumen.json" {
				require.Equal(t, exported[path], now[path], path)
			}
		}
		require.Equal(t, cli.ExitFailed, failed.code)
		require.Regexp(t, `lost: \S+/1.jpg: .*caption, taken\nlost: \S+/3.jpg: .*\nlost: \S+/4.jpg: .*\nlost: \S+/5.jpg: `, failed.out)
		require.Contains(t, failed.err, "albumen upload")
	}

	// Neither a file that arrives bare nor a new edit of another detail costs the export anything.
	d.upload(cli.ExitOK, write(t, t.TempDir(), numbered(t, "", 4)))
	for _, favourite := range []bool{true, false} {
		require.NoError(t, d.Edit(t.Context(), client.Edit{Favourite: &favourite}, d.named("1.jpg").ID))
		d.export(cli.ExitFailed, folder)
	}

	d.upload(cli.ExitOK, folder)
	server.Drain()
	require.Equal(t, want, d.library())
	require.Empty(t, d.export(cli.ExitOK, "--prune", folder).Warnings)
	require.Len(t, tree(t, folder), len(exported))
}

func TestAnUploadSendsAgainWhatARestoreHasLost(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d := newDesk(t, server)
	dir := write(t, t.TempDir(), numbered(t, "", 1))
	d.upload(cli.ExitOK, dir)
	restore := d.backUp(server)
	d.upload(cli.ExitOK, "--album=Camera", write(t, dir, numbered(t, "", 2)))
	restore()
	require.Equal(t, [4]int{1, 1, 0, 0}, counts(d.upload(cli.ExitOK, "--keep-deleted", "--album=Camera", dir)))
	require.Equal(t, []string{"Camera: 1.jpg 2.jpg"}, d.albums())
}

func TestAnExportPutsBackAFileThatOnlyTheFirstReleasesLedgerKnows(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder := newDesk(t, server), t.TempDir()
	restore := d.backUp(server)
	d.upload(cli.ExitOK, write(t, t.TempDir(), numbered(t, "", 1)))
	d.asFirstRelease(server)
	d.export(cli.ExitOK, folder)
	restore()
	require.Equal(t, 1, d.upload(cli.ExitOK, folder).Uploaded)
}

func TestTheUserCanGiveUpWhatARestoreHasLost(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder := newDesk(t, server), t.TempDir()
	albumID := d.NewAlbum("Trip")
	d.Add("a.jpg", photo(t, 1), albumID)
	restore := d.backUp(server)
	d.Add("b.jpg", photo(t, 2), d.NewAlbum("Lost"))
	require.NoError(t, d.UpdateAlbum(t.Context(), albumID, client.AlbumChange{Description: "A long story"}))
	d.export(cli.ExitOK, folder)
	restore()

	d.export(cli.ExitFailed, folder)
	require.Contains(t, allOf(tree(t, folder)), "A long story")
	require.Equal(t, 1, d.export(cli.ExitOK, "--trust-server", "--prune", folder).Pruned)
	require.Empty(t, d.export(cli.ExitOK, folder).Warnings)
}

func allOf(content files) string {
	return string(bytes.Join(slices.Collect(maps.Values(content)), nil))
}

func TestAnExportFollowsWhatTheUserRemoved(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, heir, folder := newDesk(t, server), server.SignUp(), t.TempDir()
	for n, title := range []string{"Kept", "Deleted", "Given"} {
		d.upload(cli.ExitOK, "--album", title, write(t, t.TempDir(), numbered(t, "", n, n+10)))
	}
	d.caption("0.jpg", "Regretted")
	d.export(cli.ExitOK, folder)
	d.caption("0.jpg", "")
	d.takeOut("0.jpg")
	d.Must(http.MethodDelete, "/albums/"+d.named("1.jpg").AlbumIDs[0], nil)
	given := d.named("2.jpg").AlbumIDs[0]
	d.Admit(given, heir, "contributor")
	album, err := d.Album(t.Context(), given)
	require.NoError(t, err)
	d.Must(http.MethodPost, "/albums/"+given+"/owner", apptest.JSON{"userId": heir.ID, "version": album.Version})
	d.deleteForGood("10.jpg")

	require.Empty(t, d.export(cli.ExitOK, "--prune", folder).Warnings)
	fresh := t.TempDir()
	d.export(cli.ExitOK, fresh)
	require.Equal(t, tree(t, fresh), tree(t, folder))
}

func TestAnExportHoldsOnToAFileWhoseOriginalIsLost(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder := newDesk(t, server), t.TempDir()
	m := d.Add("a.jpg", photo(t, 1), "")
	d.export(cli.ExitOK, folder)
	require.Empty(t, server.Store.Delete(t.Context(), []string{blob.Keys{UserID: m.OwnerID, MediaID: m.ID}.Original()}))
	_, err := server.Verifier().Run(t.Context(), verify.Options{})
	require.NoError(t, err)
	require.Contains(t, d.run(cli.ExitFailed, "export", folder).out, "missing or damaged")

	d.deleteForGood("a.jpg")
	require.Zero(t, d.export(cli.ExitFailed, "--prune", folder).Pruned)
	require.Equal(t, 1, d.upload(cli.ExitOK, folder).Uploaded)
}

func TestTheFirstReleasesExportLosesNothing(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder := newDesk(t, server), t.TempDir()
	d.upload(cli.ExitOK, write(t, t.TempDir(), numbered(t, "", 1, 2, 3)))
	d.caption("1.jpg", "Perhaps lost")
	d.export(cli.ExitOK, folder)
	withoutTimes(t, folder)
	d.caption("1.jpg", "")
	d.deleteForGood("2.jpg")
	d.asFirstRelease(server)
	d.deleteForGood("3.jpg")

	report := d.export(cli.ExitOK, "--prune", folder)
	require.Equal(t, []int{1, 1, 2}, []int{report.Pruned, report.Gone, len(report.Warnings)})
	require.FileExists(t, filepath.Join(folder, "2020/2020-01/2.jpg"))
	require.Contains(t, allOf(tree(t, folder)), "Perhaps lost")
}

func TestTheFirstReleaseCannotExportFromARestoredServer(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d := newDesk(t, server)
	list := func() apptest.Reply {
		return d.Raw(http.MethodGet, "/api/v1/media", nil, "Authorization", "Bearer "+d.Token(), "User-Agent", "albumen/8d4f5f0")
	}
	require.Equal(t, http.StatusOK, list().Status)
	d.backUp(server)()
	require.Equal(t, http.StatusConflict, list().Status)
	require.Contains(t, string(list().Body), "Update albumen")
}

func TestTwinsAreExportedOnce(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder := newDesk(t, server), t.TempDir()
	d.upload(cli.ExitOK, write(t, t.TempDir(), numbered(t, "", 1)))
	d.caption("1.jpg", "Mine")
	data, guest := numbered(t, "", 1)["1.jpg"], server.Visitor()
	link := d.NewLink(d.NewAlbum("Party"), apptest.JSON{"uploadCapBytes": 1 << 20})
	var reserved client.Page[client.UploadItem]
	declared := apptest.JSON{"files": []client.File{client.FileOf("twin.jpg", data)}}
	require.NoError(t, guest.Do(t.Context(), http.MethodPost, link.Path+"/uploads", declared, &reserved))
	require.NoError(t, guest.PutPart(t.Context(), reserved.Items[0].Parts[0], bytes.NewReader(data)))
	guest.Must(http.MethodPost, link.Path+"/uploads/complete", apptest.JSON{"uploadIds": []string{reserved.Items[0].UploadID}})
	server.Drain()

	require.Equal(t, 2, d.export(cli.ExitOK, folder).Downloaded)
	require.Equal(t, 2, d.export(cli.ExitOK, folder).Unchanged)
}

func TestWhatOnlyTheFirstReleaseKnewIsLostAndNotDeletedAfterARestore(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder := newDesk(t, server), t.TempDir()
	link := d.NewLink(d.NewAlbum("Shared"), apptest.JSON{})
	restore := d.backUp(server)
	dir := write(t, t.TempDir(), numbered(t, "", 1))
	d.upload(cli.ExitOK, "--album=Shared", dir)
	d.export(cli.ExitOK, folder)
	withoutTimes(t, folder)
	d.asFirstRelease(server)
	server = restore()

	require.Len(t, d.export(cli.ExitFailed, "--prune", folder).Lost, 1)
	// It may have been deleted all the same, so it comes back for its owner alone.
	require.Equal(t, 1, d.upload(cli.ExitOK, folder).Uploaded)
	d.upload(cli.ExitOK, "--album=Shared", dir)
	require.Empty(t, server.Visitor().Names(link.Path+"/media"))
	d.export(cli.ExitOK, "--prune", folder)
	d.upload(cli.ExitOK, "--album=Shared", "--keep-deleted=false", dir)
	require.Equal(t, []string{"1.jpg"}, server.Visitor().Names(link.Path+"/media"))
}

// withoutTimes makes an export's sidecars as the first release wrote them.
func withoutTimes(t *testing.T, folder string) {
	times := regexp.MustCompile(` *<albumen:(UploadedAt|EditedAt)>.*\n`)
	for path, content := range tree(t, folder) {
		if filepath.Ext(path) == ".xmp" {
			write(t, folder, files{path: times.ReplaceAll(content, nil)})
		}
	}
}

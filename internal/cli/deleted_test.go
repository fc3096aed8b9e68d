package cli_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func (d *desk) deleteForGood(name string) {
	d.t.Helper()
	ids := []string{d.named(name).ID}
	require.NoError(d.t, d.Trash(d.t.Context(), ids...))
	d.Must(http.MethodPost, "/media/delete", apptest.JSON{"ids": ids})
}

func (d *desk) takeOut(name string) {
	d.t.Helper()
	m := d.named(name)
	d.Must(http.MethodPost, "/albums/"+m.AlbumIDs[0]+"/media/remove", apptest.JSON{"ids": []string{m.ID}})
}

func (d *desk) forgetLedger() { d.env["ALBUMEN_CONFIG_DIR"] = d.t.TempDir() }

// asFirstRelease rewrites the ledger as the first release wrote it, and clears what its server didn't record.
func (d *desk) asFirstRelease(server *apptest.Server) {
	d.t.Helper()
	for name, content := range tree(d.t, d.env["ALBUMEN_CONFIG_DIR"]) {
		lines := strings.Split(string(content), "\n")
		for i, line := range lines {
			if fields := strings.Split(line, "\t"); len(fields) == 7 {
				lines[i] = strings.Join(slices.Delete(fields, 5, 6), "\t")
			}
		}
		write(d.t, d.env["ALBUMEN_CONFIG_DIR"], files{name: []byte(strings.Join(lines, "\n"))})
	}
	for _, table := range []string{"deleted_files", "left_albums", "album_histories", "media_edits"} {
		server.Exec("DELETE FROM " + table)
	}
}

func numbered(t *testing.T, folder string, seeds ...int) files {
	content := files{}
	for _, seed := range seeds {
		path := filepath.Join(folder, fmt.Sprint(seed, ".jpg"))
		content[path] = fixture.JPEG(t, fixture.Options{Seed: seed, Taken: "2020-01-02T03:04:05"})
	}
	return content
}

func TestWhatWasDeletedStaysSoFromAnyComputer(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, content := newDesk(t, server), numbered(t, "Party", 1, 2, 3, 4, 5)
	dir := filepath.Join(write(t, t.TempDir(), content), "Party")
	d.upload(cli.ExitOK, "--folder-albums", dir)
	link := d.NewLink(d.named("1.jpg").AlbumIDs[0], apptest.JSON{})
	d.deleteForGood("1.jpg")
	require.NoError(t, d.Trash(t.Context(), d.named("2.jpg").ID))
	d.takeOut("3.jpg")

	elsewhere := filepath.Join(write(t, t.TempDir(), content), "Party")
	for _, from := range []string{dir, dir, elsewhere} {
		out := d.run(cli.ExitOK, "upload", "--folder-albums", from).out
		require.ElementsMatch(t, []string{"4.jpg", "5.jpg"}, server.Visitor().Names(link.Path+"/media"))
		require.Equal(t, []string{"Party: 4.jpg 5.jpg"}, d.albums())
		require.Len(t, d.media(), 3)
		require.Contains(t, out, "Left alone: 2 deleted, 1 taken out of an album")
		d.forgetLedger()
	}

	require.Equal(t, [4]int{1, 4, 0, 0}, counts(d.upload(cli.ExitOK, "--folder-albums", "--keep-deleted=false", dir)))
	require.Len(t, server.Visitor().Names(link.Path+"/media"), 5)
	require.NotContains(t, d.run(cli.ExitOK, "upload", "--folder-albums", dir).out, "Left alone")
	d.run(cli.ExitUsage, "upload", "--watch", "--keep-deleted=false", dir)
}

func TestBothHalvesOfALivePhotoStayWhereTheyWereLeft(t *testing.T) {
	t.Parallel()
	d, live := newDesk(t, apptest.Start(t)), fixture.Options{Seed: 3, ContentID: "pair"}
	dir := write(t, t.TempDir(), files{
		"live.jpg": fixture.JPEG(t, live), "live.mov": fixture.Video(t, live, "mov", "-movflags", "use_metadata_tags"),
	})
	d.upload(cli.ExitOK, "--album=Phone", dir)
	require.NotEmpty(t, d.named("live.jpg").ClipID)
	d.takeOut("live.jpg")
	d.forgetLedger()
	d.upload(cli.ExitOK, "--album=Phone", dir)
	require.Equal(t, []string{"Phone:"}, d.albums())

	d.deleteForGood("live.jpg")
	require.Equal(t, [4]int{0, 0, 2, 0}, counts(d.upload(cli.ExitOK, "--album=Phone", dir)))
	require.Empty(t, d.media())
}

func TestADeletedAlbumIsMadeAgainOnlyForANewFile(t *testing.T) {
	t.Parallel()
	d, root, copied := newDesk(t, apptest.Start(t)), t.TempDir(), t.TempDir()
	for _, dir := range []string{root, copied} {
		write(t, dir, numbered(t, "Trip", 1))
		write(t, dir, numbered(t, "Trip/Day", 2))
	}
	d.upload(cli.ExitOK, "--folder-albums", filepath.Join(root, "Trip"))
	d.Must(http.MethodDelete, "/albums/"+d.named("1.jpg").AlbumIDs[0], nil)
	for _, dir := range []string{root, copied} {
		d.forgetLedger()
		d.upload(cli.ExitOK, "--folder-albums", filepath.Join(dir, "Trip"))
		require.Equal(t, []string{"Day: 2.jpg"}, d.albums())
	}
	d.upload(cli.ExitOK, "--folder-albums", filepath.Join(write(t, root, numbered(t, "Trip", 3)), "Trip"))
	require.Equal(t, []string{"Day: 2.jpg", "Trip: 3.jpg"}, d.albums())
}

func TestATakeoutOrAnExportUploadedAgainUndoesNothing(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	const photos = "Takeout/Google Photos/"
	takeout := write(t, t.TempDir(), files{
		photos + "Trip/metadata.json": []byte(`{"title": "Trip", "access": "protected"}`),
		photos + "Gone/metadata.json": []byte(`{"title": "Gone", "access": "protected"}`),
		photos + "None/metadata.json": []byte(`{"title": "None", "access": "protected"}`),
		photos + "Trip/1.jpg.json":    []byte(`{"photoTakenTime": {"timestamp": "1577934245"}, "favorited": true, "archived": true}`),
	})
	write(t, takeout, numbered(t, photos+"Trip", 1, 2, 3))
	write(t, takeout, numbered(t, photos+"Gone", 4))
	for _, viaExport := range []bool{false, true} {
		d, source := newDesk(t, server), takeout
		d.upload(cli.ExitOK, takeout)
		if viaExport {
			source = t.TempDir()
			d.export(cli.ExitOK, source)
		}
		d.Must(http.MethodPost, "/media/edit", apptest.JSON{"ids": []string{d.named("1.jpg").ID}, "favourite": false, "archived": false})
		d.takeOut("2.jpg")
		d.deleteForGood("3.jpg")
		albums, err := d.Albums(t.Context())
		require.NoError(t, err)
		for _, album := range albums {
			if album.Title == "Gone" || album.Title == "None" {
				d.Must(http.MethodDelete, "/albums/"+album.ID, nil)
			}
		}
		want := d.library()
		d.forgetLedger()
		d.upload(cli.ExitOK, source)
		require.Equal(t, want, d.library())
	}
}

func TestAFolderEntersASharedAlbumOnlyIfItMadeIt(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	for _, scope := range []string{"full", "upload"} {
		d, root := newDesk(t, server), t.TempDir()
		d.useToken(scope)
		bring := func(folder string, seed int, flags ...string) string {
			dir := filepath.Join(write(t, root, numbered(t, folder, seed)), folder)
			d.forgetLedger()
			return d.run(cli.ExitOK, slices.Concat([]string{"upload", "--folder-albums", dir}, flags)...).out
		}
		bring("2024/Birthday", 1)
		albumID := d.named("1.jpg").AlbumIDs[0]
		link := d.NewLink(albumID, apptest.JSON{})
		d.Admit(albumID, server.SignUp(), "viewer")
		seen := func() []string { return server.Visitor().Names(link.Path + "/media") }

		require.Contains(t, bring("2019/Birthday", 2), "this folder has an album of its own")
		require.Equal(t, []string{"1.jpg"}, seen())

		const audience = `The album "Birthday" is shared: its 1 member and the visitors of its 1 link will see what joins it.`
		require.Contains(t, bring("2024/Birthday", 3, "--dry-run"), audience)
		require.Equal(t, []string{"1.jpg"}, seen())
		require.Contains(t, bring("2024/Birthday", 3), audience)
		require.ElementsMatch(t, []string{"1.jpg", "3.jpg"}, seen())

		// Another memory card has the same path.
		require.NoError(t, os.RemoveAll(filepath.Join(root, "2024")))
		require.NotContains(t, bring("2024/Birthday", 4), audience)
		require.ElementsMatch(t, []string{"1.jpg", "3.jpg"}, seen())

		named := write(t, t.TempDir(), numbered(t, "", 5))
		require.Contains(t, d.run(cli.ExitOK, "upload", "--dry-run", "--album=Birthday", named).out, audience)
		require.Contains(t, d.run(cli.ExitOK, "upload", "--album=Other", named).out, `Only you will see what joins the album "Other".`)
	}
}

func (d *desk) useToken(scope string) {
	d.env["ALBUMEN_TOKEN"] = d.Must(http.MethodPost, "/me/tokens", apptest.JSON{"name": scope, "scope": scope})["token"].(string)
}

func TestAFolderFollowsItsAlbumThroughARenaming(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	dir := write(t, t.TempDir(), numbered(t, "", 1))
	d.upload(cli.ExitOK, "--folder-albums", dir)
	d.Must(http.MethodPatch, "/albums/"+d.named("1.jpg").AlbumIDs[0], apptest.JSON{"title": "Wedding"})
	d.upload(cli.ExitOK, "--folder-albums", write(t, dir, numbered(t, "", 2)))
	require.Equal(t, []string{"Wedding: 1.jpg 2.jpg"}, d.albums())
}

func TestTheFirstReleasesLedgerStillKeepsWhatWasDeleted(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d := newDesk(t, server)
	dir := write(t, write(t, t.TempDir(), numbered(t, "", 1, 2, 3, 4)), files{
		"3.xmp": xmp(`dc:description="First"`), "4.xmp": xmp(`dc:description="First"`),
	})
	d.upload(cli.ExitOK, "--album=Camera", dir)
	d.deleteForGood("1.jpg")
	d.takeOut("2.jpg")
	d.caption("3.jpg", "Typed")
	d.asFirstRelease(server)

	write(t, dir, files{"3.xmp": xmp(`dc:description="First" exif:ExposureBiasValue="1/3"`)})
	for range 2 {
		require.Contains(t, d.run(cli.ExitOK, "upload", "--album=Camera", dir).out, "Left alone: 1 deleted, 1 taken out of an album")
		require.Equal(t, []string{"Camera: 3.jpg 4.jpg"}, d.albums())
		require.Equal(t, "Typed", d.named("3.jpg").Caption)
	}
	d.upload(cli.ExitOK, write(t, dir, files{"4.xmp": xmp(`dc:description="Second"`)}))
	require.Equal(t, "Second", d.named("4.jpg").Caption)
	d.upload(cli.ExitOK, "--album=Camera", "--keep-deleted=false", dir)
	require.Equal(t, []string{"Camera: 1.jpg 2.jpg 3.jpg 4.jpg"}, d.albums())
}

func TestAWatcherSendsAgainWhatTheServerLoses(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d := newDesk(t, server)
	dir := write(t, t.TempDir(), numbered(t, "", 1))
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan result, 1)
	go func() { ended <- d.runWith(ctx, "", "upload", "--watch", "--interval=1ms", "--album=Camera", dir) }()
	defer func() { stop(); <-ended }()
	await := func(table string, rows int64) {
		require.Eventually(t, func() bool {
			return server.Number("SELECT COUNT(*) FROM "+table) == rows
		}, apptest.Patience, 20*time.Millisecond)
	}
	// Joining the album comes last.
	await("album_media", 1)

	m := d.named("1.jpg")
	server.Exec("INSERT INTO findings (kind, subject, user_id, media_id, seen_at) VALUES ('damaged_original', 'a', ?, ?, 1)", d.ID, m.ID)
	await("findings", 0)
}

func TestADeletionHoldsThoughTheClockWasAheadAtTheUpload(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder := newDesk(t, server), t.TempDir()
	d.upload(cli.ExitOK, write(t, t.TempDir(), numbered(t, "", 1)))
	server.Exec("UPDATE media SET uploaded_at = uploaded_at + ?", (365 * 24 * time.Hour).Milliseconds())
	d.export(cli.ExitOK, folder)
	d.deleteForGood("1.jpg")
	require.Equal(t, 1, d.upload(cli.ExitOK, folder).KeptDeleted)
	require.Equal(t, 1, d.export(cli.ExitOK, "--prune", folder).Pruned)
}

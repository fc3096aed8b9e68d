package cli_test

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// library describes everything that a user would miss, with hashes in place of IDs.
func (d *desk) library() (lines []string) {
	d.t.Helper()
	hashOf := map[string]string{}
	for _, m := range d.media() {
		original, err := d.Fetch(d.t.Context(), m.OriginalURL)
		require.NoError(d.t, err)
		hashOf[m.ID] = client.FileOf("", original).SHA256
		var clip client.Medium
		if m.ClipID != "" {
			clip = d.Get(m.ClipID)
		}
		position := "nowhere"
		if m.Lat != nil {
			position = fmt.Sprintf("%.7f %.7f", *m.Lat, *m.Lon)
		}
		lines = append(lines, fmt.Sprintf("%#v", []any{
			hashOf[m.ID], m.Name, m.Kind, m.State, m.Width, m.Height, m.TakenLocal, m.UTCOffset, position,
			m.Caption, m.Keywords, m.Favourite, m.Archived, m.Rotation, clip.SHA256, clip.Name,
		}))
	}
	albums, err := d.Albums(d.t.Context())
	require.NoError(d.t, err)
	described := map[string]string{}
	for _, album := range albums {
		described[album.ID] = album.Title + "|" + album.Description
	}
	for _, album := range albums {
		line := fmt.Sprint(described[album.ParentID], "/", described[album.ID], album.Sort, d.Names("/media?albumId="+album.ID))
		if album.Cover != nil {
			line += hashOf[album.Cover.MediaID]
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

func tree(t *testing.T, dir string) files {
	t.Helper()
	content := files{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path != ".albumen-lock" {
			content[path], err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	}))
	return content
}

func TestUploadExportUploadGivesTheSameLibrary(t *testing.T) {
	t.Parallel()
	ctx, server := t.Context(), apptest.Start(t)
	d := newDesk(t, server)
	rich := fixture.Options{
		Seed: 1, Taken: "2024-04-14T02:20:31", Offset: "+05:45", Lat: 27.7, Lon: 85.3, Caption: "Its own", Keywords: []string{"own"},
	}
	cleared, live := rich, fixture.Options{Seed: 3, Taken: "2024-04-30T23:59:59", ContentID: "pair"}
	cleared.Seed = 2
	d.upload(cli.ExitOK, "--folder-albums", write(t, filepath.Join(t.TempDir(), "Home"), files{
		"rich.jpg": fixture.JPEG(t, rich), "Inner/cleared.jpg": fixture.JPEG(t, cleared),
		"Inner/edited.jpg": photo(t, 4), "undated.png": apptest.Noise(),
		"live.jpg": fixture.JPEG(t, live), "live.mov": fixture.Video(t, live, "mov", "-movflags", "use_metadata_tags"),
		"film.mp4": fixture.MP4(t, fixture.Options{UTC: "2021-06-01T21:04:05Z"}),
	}))
	require.NotEmpty(t, d.named("live.jpg").ClipID)
	edit := func(name string, change apptest.JSON) {
		change["ids"] = []string{d.named(name).ID}
		d.Must(http.MethodPost, "/media/edit", change)
	}
	edit("cleared.jpg", apptest.JSON{"caption": "", "keywords": []string{}, "lat": 0, "lon": 0, "utcOffset": "", "archived": true})
	edit("edited.jpg", apptest.JSON{
		"caption": "<b>Zoë</b> & \"us\"\nline 2", "keywords": []string{"z", "a, b"}, "lat": -33.8567844, "lon": -0.0000123,
		"takenLocal": "1956-07-08T09:10:11", "utcOffset": "-03:30", "favourite": true, "rotateBy": 90,
	})
	twin, otherTwin := d.NewAlbum("Twin/?"), d.NewAlbum("Twin/?")
	_, err := d.CreateAlbum(ctx, client.NewAlbum{Title: "Empty", Description: "For later", ParentID: otherTwin})
	require.NoError(t, err)
	for n, name := range []string{
		"RICH.JPG", "rich.jpg", "../../escape.jpg", "CON.jpg", ".hidden\n", "proxy.lrv", strings.Repeat("写", 250) + ".jpg",
	} {
		d.Add(name, fixture.JPEG(t, fixture.Options{Seed: 10 + n, Taken: fmt.Sprint("2024-04-15T00:00:0", n)}), twin)
	}
	d.Add("unknown.bin", []byte("can't be decoded"), otherTwin)
	require.NoError(t,
		d.UpdateAlbum(ctx, twin, client.AlbumChange{Description: "The first", Sort: "oldest", CoverID: d.named("CON.jpg").ID}))
	require.NoError(t, d.Trash(ctx, d.Add("trashed.jpg", photo(t, 30), twin).ID))
	server.Drain()

	parent := t.TempDir()
	folder := filepath.Join(parent, "export")
	require.Equal(t, 15, d.export(cli.ExitOK, folder).Downloaded)
	folded := map[string]bool{}
	for path := range tree(t, parent) {
		require.Regexp(t, `^export/(\.albumen-lock|albumen\.json|\d{4}/\d{4}-\d\d/[^/.][^/]*)$`, path)
		require.False(t, folded[strings.ToLower(path)], "%s has a namesake", path)
		folded[strings.ToLower(path)] = true
	}

	other := apptest.Start(t)
	moved := newDesk(t, other)
	moved.Must(http.MethodPatch, "/me", apptest.JSON{"timeZone": "Asia/Tokyo"})
	report := moved.upload(cli.ExitOK, folder)
	require.Equal(t, [4]int{15, 0, 0, 0}, counts(report))
	other.Drain()
	want := d.library()
	require.Equal(t, want, moved.library())

	// Uploading it again, there or to where it came from, changes nothing.
	for _, again := range []*desk{moved, d} {
		require.Equal(t, [4]int{0, 15, 0, 0}, counts(again.upload(cli.ExitOK, folder)))
		require.Equal(t, want, again.library())
	}
	require.Contains(t, moved.run(cli.ExitFailed, "export", "--prune", folder).err, "another account")
}

func TestExportIsIncrementalAndLosesNothing(t *testing.T) {
	t.Parallel()
	ctx, d, folder := t.Context(), newDesk(t, apptest.Start(t)), t.TempDir()
	original, ids := files{}, map[string]string{}
	for n, name := range []string{"moved.jpg", "rotten.jpg", "deleted.jpg", "trashed.jpg", "bare.jpg", "taken.jpg"} {
		original[name] = fixture.JPEG(t, fixture.Options{Seed: n, Taken: "2020-01-02T03:04:05"})
		ids[name] = d.Add(name, original[name], "").ID
	}
	const month = "2020/2020-01/"
	write(t, folder, files{month + "Taken.jpg": []byte("the user's own"), month + ".albumen-unfinished-1": {1}})
	require.Equal(t, 6, d.export(cli.ExitOK, "--dry-run", folder).Downloaded)
	require.Len(t, tree(t, folder), 2)
	require.Equal(t, 6, d.export(cli.ExitOK, folder).Downloaded)
	first := tree(t, folder)
	require.Len(t, first, 14)
	require.Equal(t, "the user's own", string(first[month+"Taken.jpg"]))
	require.Equal(t, 6, d.export(cli.ExitOK, folder).Unchanged)
	require.Equal(t, first, tree(t, folder))

	require.NoError(t, d.Edit(ctx, client.Edit{TakenLocal: "1990-05-06T07:08:09"}, ids["moved.jpg"]))
	require.NoError(t, d.Trash(ctx, ids["deleted.jpg"]))
	require.NoError(t, d.EmptyTrash(ctx))
	require.NoError(t, d.Trash(ctx, ids["trashed.jpg"]))
	require.NoError(t, os.Remove(filepath.Join(folder, month, "bare.jpg.xmp")))
	rotten, rottenPath := slices.Clone(original["rotten.jpg"]), filepath.Join(folder, month, "rotten.jpg")
	rotten[100] ^= 1
	info, err := os.Stat(rottenPath)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(rottenPath, rotten, 0o644))
	require.NoError(t, os.Chtimes(rottenPath, info.ModTime(), info.ModTime()))

	report := d.export(cli.ExitOK, "--verify", folder)
	require.Equal(t, []int{1, 2, 1, 2, 1}, []int{report.Downloaded, report.Updated, report.Unchanged, report.Gone, len(report.Warnings)})
	now := tree(t, folder)
	require.Len(t, now, 15)
	require.Equal(t, original["moved.jpg"], now["1990/1990-05/moved.jpg"])
	require.Equal(t, original["rotten.jpg"], now[month+"rotten.jpg"])
	require.Contains(t, slices.Collect(maps.Values(now)), rotten)

	require.Equal(t, 1, d.export(cli.ExitOK, "--prune", folder).Pruned)
	delete(now, month+"deleted.jpg")
	delete(now, month+"deleted.jpg.xmp")
	require.Equal(t, now, tree(t, folder))
}

func TestExportWritesNoDamagedOriginal(t *testing.T) {
	t.Parallel()
	d, folder := newDesk(t, apptest.Start(t)), t.TempDir()
	bad := d.Add("bad.jpg", fixture.JPEG(t, fixture.Options{Seed: 1, Taken: "2020-01-02T03:04:05"}), "")
	d.Add("good.jpg", photo(t, 2), "")
	d.behind(func(w http.ResponseWriter, r *http.Request, onward http.Handler) {
		if !strings.Contains(r.URL.Path, bad.ID) {
			onward.ServeHTTP(w, r)
			return
		}
		answer := httptest.NewRecorder()
		onward.ServeHTTP(answer, r)
		answer.Body.Bytes()[100] ^= 1
		_, _ = answer.Body.WriteTo(w)
	})
	report := d.export(cli.ExitFailed, folder)
	require.Equal(t, 1, report.Downloaded)
	require.Contains(t, report.Failed[0].Reason, "other bytes")
	require.NoFileExists(t, report.Failed[0].Path)

	d.env["ALBUMEN_URL"] = d.BaseURL()
	require.Equal(t, 1, d.export(cli.ExitOK, folder).Downloaded)
	require.FileExists(t, report.Failed[0].Path)
}

func TestAnInterruptedFirstExportAlreadyBelongsToItsAccount(t *testing.T) {
	t.Parallel()
	server, folder := apptest.Start(t), t.TempDir()
	d := newDesk(t, server)
	d.Add("mine.jpg", photo(t, 1), "")
	d.interruptAt("/albums", "export", folder)
	before := tree(t, folder)
	require.Contains(t, slices.Collect(maps.Values(before)), photo(t, 1))

	require.Contains(t, newDesk(t, server).run(cli.ExitFailed, "export", "--prune", folder).err, "another account")
	require.Equal(t, before, tree(t, folder))
	require.Equal(t, 1, d.export(cli.ExitOK, folder).Unchanged)
}

func TestExportWritesNothingThroughALinkedFolder(t *testing.T) {
	t.Parallel()
	d, folder := newDesk(t, apptest.Start(t)), t.TempDir()
	d.Add("a.jpg", fixture.JPEG(t, fixture.Options{Taken: "2020-01-02T03:04:05"}), "")
	own := files{"2020-01/a.jpg": []byte("another photo")}
	otherDisk := write(t, t.TempDir(), own)
	require.NoError(t, os.Symlink(otherDisk, filepath.Join(folder, "2020")))
	refused := d.runWith(t.Context(), "", "export", folder)
	require.Equal(t, own, tree(t, otherDisk))
	require.Equal(t, cli.ExitFailed, refused.code)
	require.Contains(t, refused.err, "is a link")
}

func TestPruneKeepsAFileThatWasChangedOnDisk(t *testing.T) {
	t.Parallel()
	d, folder := newDesk(t, apptest.Start(t)), t.TempDir()
	m := d.Add("a.jpg", fixture.JPEG(t, fixture.Options{Taken: "2020-01-02T03:04:05"}), "")
	d.export(cli.ExitOK, folder)
	retouched := []byte("hours of work")
	write(t, folder, files{"2020/2020-01/a.jpg": retouched})
	require.NoError(t, d.Trash(t.Context(), m.ID))
	require.NoError(t, d.EmptyTrash(t.Context()))

	report := d.export(cli.ExitOK, "--prune", folder)
	left := tree(t, filepath.Join(folder, "2020"))
	require.Equal(t, [][]byte{retouched}, slices.Collect(maps.Values(left)))
	require.Equal(t, 1, report.Pruned)
	require.Contains(t, report.Warnings[0].Reason, "the changed file is kept")
}

func TestAResumedUploadOfAnExportStillArrangesItsAlbums(t *testing.T) {
	t.Parallel()
	server, folder := apptest.Start(t), t.TempDir()
	d, moved := newDesk(t, server), newDesk(t, server)
	album := d.NewAlbum("Trip")
	var ids []string
	for n := range 3 {
		picture := fixture.JPEG(t, fixture.Options{Seed: n, Taken: fmt.Sprint("2020-01-02T03:04:0", n)})
		ids = append(ids, d.Add(fmt.Sprint(n, ".jpg"), picture, album).ID)
	}
	require.NoError(t, d.UpdateAlbum(t.Context(), album, client.AlbumChange{Sort: "oldest", CoverID: ids[1]}))
	d.export(cli.ExitOK, folder)

	moved.interruptAt("/albums/", "upload", folder)
	require.Equal(t, [4]int{0, 3, 0, 0}, counts(moved.upload(cli.ExitOK, folder)))
	server.Drain()
	require.Equal(t, d.library(), moved.library())

	// That is done once: what the user chooses afterwards stays.
	album = moved.named("0.jpg").AlbumIDs[0]
	require.NoError(t, moved.UpdateAlbum(t.Context(), album, client.AlbumChange{Sort: "newest"}))
	chosen := moved.library()
	moved.upload(cli.ExitOK, folder)
	require.Equal(t, chosen, moved.library())
}

// interruptAt runs a command, and presses Ctrl-C at its first GET of an API path that begins so.
func (d *desk) interruptAt(path string, args ...string) {
	d.t.Helper()
	ctx, interrupt := context.WithCancel(d.t.Context())
	defer interrupt()
	d.behind(func(w http.ResponseWriter, r *http.Request, onward http.Handler) {
		if r.Method == http.MethodGet && strings.HasPrefix(r.URL.Path, "/api/v1"+path) {
			interrupt()
			panic(http.ErrAbortHandler)
		}
		onward.ServeHTTP(w, r)
	})
	require.Equal(d.t, cli.ExitInterrupted, d.runWith(ctx, "", args...).code)
	d.env["ALBUMEN_URL"] = d.BaseURL()
}

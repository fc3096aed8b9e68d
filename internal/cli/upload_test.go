package cli_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/cli/client"
	"albumen/internal/media/scan"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func reasons(dir string, notes []scan.Note) map[string]string {
	byPath := map[string]string{}
	for _, note := range notes {
		byPath[strings.TrimPrefix(note.Path, dir+"/")] = note.Reason
	}
	return byPath
}

func TestUploadOfAFolder(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	dir := write(t, filepath.Join(t.TempDir(), "Pictures"), files{
		"a.jpg": photo(t, 1), "a.XMP": xmp(`dc:description="From Lightroom" exif:DateTimeOriginal="1999-12-31T23:59:58+05:45"`),
		"Trip/Day 1/b.JPG": photo(t, 2), "Trip/Day 1/b.JPG.xmp": []byte("<broken"),
		"Trip/copy of a.jpg": photo(t, 1), "Trip/no ending": photo(t, 3),
		"Trip/undecodable.jpg": []byte("not a picture"), "Trip/lone.xmp": xmp(""), "Trip/empty.jpg": nil, "Papers/notes.txt": []byte("BMW"),
		".DS_Store": {1}, "._a.jpg": {1}, "@eaDir/a.jpg/SYNOFILE_THUMB_M.jpg": photo(t, 4),
	})
	require.NoError(t, os.Symlink(dir, filepath.Join(dir, "loop")))
	args := []string{"--folder-albums", "--jobs=1", dir, filepath.Join(dir, "Trip"), filepath.Join(dir, "a.jpg")}

	planned := d.upload(cli.ExitOK, append(args, "--dry-run")...)
	require.Equal(t, client.Storage{LimitBytes: d.Account().Storage.LimitBytes, Unlimited: true}, d.Account().Storage)
	require.Empty(t, d.albums())

	report := d.upload(cli.ExitOK, args...)
	require.Equal(t, [4]int{4, 1, 7, 0}, counts(report))
	require.Equal(t, []any{counts(report), report.Albums, report.UploadedBytes},
		[]any{counts(planned), planned.Albums, planned.UploadedBytes})
	const litter = "system or hidden file"
	require.Equal(t, map[string]string{
		".DS_Store": litter, "._a.jpg": litter, "@eaDir": litter,
		"Papers/notes.txt": "not a photo or video", "Trip/empty.jpg": "empty file",
		"Trip/lone.xmp": "sidecar without its photo or video", "loop": "link to a folder: name it on the command line",
	}, reasons(dir, report.Skipped))
	require.Contains(t, reasons(dir, report.Warnings)["Trip/Day 1/b.JPG"], "b.JPG.xmp: not valid XMP")
	require.Contains(t, reasons(dir, report.Warnings)["Trip/undecodable.jpg"], "stored, but can't be shown")
	albums := []string{"Pictures: copy of a.jpg", "Pictures/Trip: copy of a.jpg no ending undecodable.jpg", "Pictures/Trip/Day 1: b.JPG"}
	require.Equal(t, albums, d.albums())
	a := d.named("copy of a.jpg")
	require.Equal(t, []string{"From Lightroom", "1999-12-31T23:59:58", "+05:45"}, []string{a.Caption, a.TakenLocal, a.UTCOffset})

	// Again, from this computer or another: nothing is sent, and an edit on the server stays.
	require.NoError(t, d.Edit(t.Context(), client.Edit{Caption: new("Typed")}, a.ID))
	require.Contains(t, d.run(cli.ExitOK, append([]string{"upload"}, args...)...).out,
		"0 uploaded (0 B), 5 duplicate, 7 skipped, 0 failed\n")
	d.env["ALBUMEN_CONFIG_DIR"] = t.TempDir()
	require.Equal(t, [4]int{0, 5, 7, 0}, counts(d.upload(cli.ExitOK, args...)))
	require.Equal(t, albums, d.albums())
	require.Equal(t, "Typed", d.Get(a.ID).Caption)

	// A sidecar that has changed since is newer than that edit. A named file brings its own sidecar, and no neighbour.
	write(t, dir, files{"a.XMP": xmp(`dc:description="Second thoughts"`), "neighbour.jpg": photo(t, 5)})
	require.Equal(t, [4]int{0, 1, 0, 0}, counts(d.upload(cli.ExitOK, "--album", "Best", filepath.Join(dir, "a.jpg"))))
	require.Equal(t, "Second thoughts", d.Get(a.ID).Caption)
	require.Contains(t, d.albums(), "Best: copy of a.jpg")
}

func TestARawFileIsKnownByItsFirstBytes(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	dir := write(t, t.TempDir(), files{"GOPR0001.GPR": fixture.DNG(fixture.Options{}, photo(t, 1)), "notes": []byte("II and MM")})
	require.Equal(t, [4]int{1, 0, 1, 0}, counts(d.upload(cli.ExitOK, dir)))
	require.Equal(t, []string{"GOPR0001.GPR"}, d.Names("/media"))
}

func TestAFullAccountFailsOnlyWhatDoesNotFit(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t, "ALBUMEN_DEFAULT_QUOTA=100KiB"))
	large := append(photo(t, 1), make([]byte, 200<<10)...)
	dir := write(t, t.TempDir(), files{"large.jpg": large, "large\x1b[2J copy.jpg": large, "small.jpg": photo(t, 2)})
	for _, dryRun := range []string{"--dry-run=true", "--dry-run=false"} {
		out := d.run(cli.ExitFailed, "upload", dryRun, dir).out
		require.Regexp(t, `failed: \S+large.jpg: .*the storage (is|would be) free`, out)
		require.Contains(t, out, "0 duplicate, 0 skipped, 2 failed")
		require.NotContains(t, out, "\x1b")
	}
	require.Contains(t, d.run(cli.ExitFailed, "upload", dir).out, "quota_exceeded")
	require.Equal(t, []string{"small.jpg"}, d.Names("/media"))

	eachFits := files{"a.jpg": append(photo(t, 3), make([]byte, 60<<10)...), "b.jpg": append(photo(t, 4), make([]byte, 60<<10)...)}
	require.Equal(t, [4]int{1, 0, 0, 1}, counts(d.upload(cli.ExitFailed, "--dry-run", write(t, t.TempDir(), eachFits))))
}

func TestWatchDoesNotBringBackWhatWasDeleted(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	dir := write(t, t.TempDir(), files{"trashed.jpg": photo(t, 1), "deleted.jpg": photo(t, 2), "taken out.jpg": photo(t, 3)})
	d.upload(cli.ExitOK, "--album=Camera", dir)
	require.NoError(t, d.Trash(t.Context(), d.named("deleted.jpg").ID))
	require.NoError(t, d.EmptyTrash(t.Context()))
	require.NoError(t, d.Trash(t.Context(), d.named("trashed.jpg").ID))
	out := d.named("taken out.jpg")
	d.Must("POST", "/albums/"+out.AlbumIDs[0]+"/media/remove", apptest.JSON{"ids": []string{out.ID}})

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan result, 1)
	go func() { ended <- d.runWith(ctx, "", "upload", "--watch", "--interval=50ms", "--album=Camera", dir) }()
	// A pass ends before the next begins, so the second arrival shows that all before the first was dealt with.
	for n, name := range []string{"new.jpg", "newer.jpg"} {
		staged := write(t, t.TempDir(), files{"a " + name: photo(t, 2), name: photo(t, 4+n)})
		require.NoError(t, os.Rename(staged, filepath.Join(dir, "from "+name)))
		require.Eventually(t, func() bool {
			return slices.Contains(d.Names("/media?albumId="+out.AlbumIDs[0]), name)
		}, apptest.Patience, 20*time.Millisecond)
	}
	stop()
	watched := <-ended
	require.Equal(t, cli.ExitOK, watched.code, watched.err)
	require.Contains(t, watched.out, "deleted on the server")
	require.ElementsMatch(t, []string{"taken out.jpg", "new.jpg", "newer.jpg"}, d.Names("/media"))
	require.Equal(t, []string{"Camera: new.jpg newer.jpg"}, d.albums())

	require.Equal(t, [4]int{1, 6, 0, 0}, counts(d.upload(cli.ExitOK, "--keep-deleted=false", dir)))
	require.Len(t, d.Names("/media"), 5)
}

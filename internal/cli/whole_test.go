package cli_test

import (
	"crypto/rand"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func developed(settings string) []byte {
	return xmp(`xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:lr="http://ns.adobe.com/lightroom/1.0/" xmlns:crs="urn:develop/"
		xmp:Rating="3" xmp:Label="Red" dc:title="Tower" dc:subject="Paris" lr:hierarchicalSubject="Places|France|Paris"
		crs:Settings="` + settings + `"`)
}

// contents reads every file below a folder.
func contents(t *testing.T, dir string) map[string]string {
	all := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		all[path] = string(content)
		return err
	}))
	return all
}

func marksOf(m client.Medium) []any {
	return []any{m.Title, m.Rating, m.Label, m.Hierarchy, m.Caption, m.Favourite}
}

func TestASidecarComesBackWholeWithTheChangesMergedIn(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, export := newDesk(t, server), t.TempDir()
	const exported = "2020/2020-01/a.jpg.xmp"
	dir := write(t, t.TempDir(), files{
		"a.jpg": fixture.JPEG(t, fixture.Options{Taken: "2020-01-02T03:04:05"}), "a.xmp": developed("warm"),
	})
	d.upload(cli.ExitOK, dir)
	id := d.named("a.jpg").ID
	require.Equal(t, []any{"Tower", 3, "Red", []string{"Places|France|Paris"}, "Tower", false}, marksOf(d.Get(id)))
	require.Equal(t, []string{"a.jpg"}, d.Names("/search?q=france+red+tower"))

	d.Must(http.MethodPost, "/media/edit", apptest.JSON{"ids": []string{id}, "caption": "", "label": "", "favourite": true})
	d.export(cli.ExitOK, export)
	first := contents(t, export)
	require.Contains(t, first[exported], `crs:Settings="warm"`)
	require.Contains(t, first[exported], `xmp:Rating="3"`)
	require.NotContains(t, first[exported], "Red")

	d.upload(cli.ExitOK, export)
	d.upload(cli.ExitOK, dir)
	require.Equal(t, 1, d.export(cli.ExitOK, export).Unchanged)
	elsewhere := t.TempDir()
	d.export(cli.ExitOK, elsewhere)
	require.Equal(t, first, contents(t, elsewhere))

	moved, again := newDesk(t, server), t.TempDir()
	moved.upload(cli.ExitOK, export)
	require.Equal(t, marksOf(d.Get(id)), marksOf(moved.named("a.jpg")))
	moved.export(cli.ExitOK, again)
	require.Contains(t, contents(t, again)[exported], `crs:Settings="warm"`)

	// The editor saves again, with masks so large that they need a request of their own.
	var masks strings.Builder
	for masks.Len() < 1<<20 {
		masks.WriteString(rand.Text())
	}
	d.upload(cli.ExitOK, write(t, dir, files{"a.xmp": developed(masks.String())}))
	require.Equal(t, 1, d.export(cli.ExitOK, export).Updated)
	require.True(t, strings.Contains(contents(t, export)[exported], masks.String()))
	require.Empty(t, d.Get(id).Label)

	// A restored server lacks the sidecar. The export keeps it, and brings it back.
	server.Exec("DELETE FROM sidecar_pieces WHERE media_id = ?", id)
	server.Exec("DELETE FROM media_edits WHERE media_id = ? AND detail = 'sidecar'", id)
	require.Len(t, d.export(cli.ExitFailed, export).Lost, 1)
	d.upload(cli.ExitOK, export)
	require.Equal(t, 1, d.export(cli.ExitOK, export).Unchanged)
	kept, err := d.Sidecar(t.Context(), id)
	require.NoError(t, err)
	require.True(t, strings.Contains(string(kept), masks.String()))
}

func TestASidecarThatOnlyGaveItsDetailsIsSentAgain(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d := newDesk(t, server)
	dir := write(t, t.TempDir(), files{"a.jpg": photo(t, 1), "a.xmp": developed("warm")})
	d.upload(cli.ExitOK, dir)
	d.caption("a.jpg", "Typed")
	server.Exec("DELETE FROM sidecar_pieces")
	server.Exec("DELETE FROM media_edits WHERE detail = 'sidecar'")
	require.Empty(t, d.upload(cli.ExitOK, dir).Warnings)
	kept, err := d.Sidecar(t.Context(), d.named("a.jpg").ID)
	require.NoError(t, err)
	require.Equal(t, developed("warm"), kept)
	require.Equal(t, "Typed", d.named("a.jpg").Caption)
}

func TestARetaggedFileTakesThePlaceOfTheEarlierOne(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, dir, export := newDesk(t, server), t.TempDir(), t.TempDir()
	tagged := func(caption string) []byte {
		return fixture.JPEG(t, fixture.Options{Taken: "2020-01-02T03:04:05", Caption: caption})
	}
	upload := func(name, caption string, year int) {
		write(t, dir, files{name: tagged(caption)})
		require.NoError(t, os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)))
		d.upload(cli.ExitOK, dir)
	}
	albumID := d.NewAlbum("Trip")
	write(t, dir, files{"a.xmp": xmp(`dc:subject="sea" exif:ExposureBiasValue="1/3"`)})
	upload("a.jpg", "First", 2021)
	first := d.named("a.jpg")
	require.NoError(t, os.Remove(filepath.Join(dir, "a.xmp")))
	require.NoError(t, d.AddToAlbum(t.Context(), albumID, first.ID))
	require.NoError(t, d.Edit(t.Context(), client.Edit{Favourite: new(true), RotateBy: 90}, first.ID))
	link := d.NewLink(albumID, apptest.JSON{})

	upload("a.jpg", "Second", 2022)
	upload("a.jpg_original", "An older one", 2023)
	server.Drain()
	check := func(d *desk) client.Medium {
		require.Len(t, d.media(), 1)
		m := d.named("a.jpg")
		got := []any{m.Caption, m.Favourite, m.Keywords, m.Width, len(m.EarlierFiles)}
		require.Equal(t, []any{"Second", true, []string{"sea"}, 48, 2}, got)
		require.Equal(t, []string{"Trip: a.jpg"}, d.albums())
		kept, err := d.Sidecar(t.Context(), m.ID)
		require.NoError(t, err)
		require.Contains(t, string(kept), "ExposureBiasValue")
		return m
	}
	m := check(d)
	require.Equal(t, tagged("First"), d.Raw(http.MethodGet, d.Get(first.ID).OriginalURL, nil).Body)
	require.Equal(t, []string{"a.jpg"}, server.Visitor().Names(link.Path+"/media"))

	require.Equal(t, 3, d.export(cli.ExitOK, export).Downloaded)
	moved := newDesk(t, server)
	moved.upload(cli.ExitOK, export)
	server.Drain()
	check(moved)
	moved.deleteForGood("a.jpg")
	require.Zero(t, moved.Account().Storage.UsedBytes)

	d.Must(http.MethodDelete, "/media/"+m.ID+"/earlier-files", nil)
	require.Equal(t, m.Size, d.Account().Storage.UsedBytes)
	require.Equal(t, 1, d.upload(cli.ExitOK, dir).KeptDeleted)
	require.Equal(t, 2, d.export(cli.ExitOK, "--prune", export).Pruned)

	d.Add("copy.jpg", tagged("Another name"), "")
	d.useToken("upload")
	upload("a.jpg", "By a token that didn't upload it", 2024)
	require.Len(t, d.media(), 3)
}

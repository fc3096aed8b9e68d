package cli_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestTakeout(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	const year, album = "Takeout/Google Fotos/Photos from 2023/", "Takeout/Google Fotos/Paris 6-10/"
	google := func(seconds int, more string) []byte {
		return fmt.Appendf(nil, `{"photoTakenTime": {"timestamp": "%d"}, %s}`, 1696574349+seconds, more) // 06:39:09 UTC
	}
	tower := fixture.JPEG(t,
		fixture.Options{Seed: 1, Taken: "2023-10-06T08:39:09", Offset: "+02:00", Lat: 48.5, Lon: 2.25, Keywords: []string{"own"}})
	towerJSON := google(0, `"description": "The tower", "favorited": true, `+
		`"geoData": {"latitude": 0, "longitude": 0}, "people": [{"name": "Grandma"}]`)
	parts := []files{{
		year + "IMG.jpg": tower, year + "IMG(1).jpg": photo(t, 2), year + "IMG-edited.jpg": photo(t, 3), year + "binned.jpg": photo(t, 4),
		year + "binned.jpg.json": google(0, `"trashed": true`), year + "Metadaten.json": []byte(`{"title": "Photos from 2023"}`),
		album + "Metadaten.json":       []byte(`{"title": "Paris 6/10", "description": "A weekend"}`),
		"Takeout/archive_browser.html": []byte("<html>"),
	}, {
		year + "IMG.jpg.supplemental-metadata.json": towerJSON,
		year + "IMG.jpg.supplemental-metadata(1).json": google(86400,
			`"archived": true, "geoData": {"latitude": -33.5, "longitude": 151.25}`),
		album + "IMG.jpg":                             tower,
		album + "IMG.jpg.supplemental-me.json":        towerJSON,
		"Takeout/Google Fotos/Empty/métadonnées.json": []byte(`{"title": "Empty", "access": "protected"}`),
	}}
	zips, unpacked := t.TempDir(), t.TempDir()
	for n, part := range parts {
		write(t, zips, files{fmt.Sprintf("takeout-%03d.zip", n): zipped(t, part)})
		write(t, filepath.Join(unpacked, fmt.Sprint("part ", n)), part)
	}

	for _, source := range []string{filepath.Join(zips, "*.zip"), zips, unpacked} {
		d := newDesk(t, server)
		report := d.upload(cli.ExitOK, source)
		require.Equal(t, [4]int{3, 1, 2, 0}, counts(report), source)
		require.Empty(t, report.Warnings)
		require.Equal(t, []string{"Empty:", "Paris 6/10: IMG.jpg"}, d.albums())

		m := d.named("IMG.jpg")
		require.Equal(t, []any{"The tower", true, "2023-10-06T08:39:09", "+02:00", 48.5, []string{"own", "Grandma"}},
			[]any{m.Caption, m.Favourite, m.TakenLocal, m.UTCOffset, *m.Lat, m.Keywords})
		paris, err := d.Album(t.Context(), m.AlbumIDs[0])
		require.NoError(t, err)
		require.Equal(t, "A weekend", paris.Description)
		m = d.named("IMG(1).jpg")
		require.Equal(t, []any{"", true, "2023-10-07T06:39:09", 151.25}, []any{m.Caption, m.Archived, m.TakenLocal, *m.Lon})
		m = d.named("IMG-edited.jpg")
		require.Equal(t, []any{"The tower", "2023-10-06T06:39:09", (*float64)(nil)}, []any{m.Caption, m.TakenLocal, m.Lat})

		require.Equal(t, [4]int{0, 4, 2, 0}, counts(d.upload(cli.ExitOK, source)))
		require.Len(t, d.albums(), 2)
	}

	whole := zipped(t, parts[0])
	report := newDesk(t, server).upload(cli.ExitFailed, write(t, t.TempDir(), files{"takeout-cut.zip": whole[:len(whole)/2]}))
	require.Contains(t, report.Failed[0].Reason, "was it downloaded whole?")
}

func TestAFolderThatIsOnlyNamedLikeATakeoutGetsItsFolderAlbums(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	dir := write(t, filepath.Join(t.TempDir(), "Google Photos"), files{"Nepal/a.jpg": photo(t, 1)})
	d.upload(cli.ExitOK, "--folder-albums", dir)
	require.Equal(t, []string{"Google Photos:", "Google Photos/Nepal: a.jpg"}, d.albums())
}

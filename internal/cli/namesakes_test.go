package cli_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// exportNamesakes exports albums of one title, each with its own description and photo. Older albums have later file names.
func exportNamesakes(d *desk, count int) (folder string) {
	for n := range count {
		album, err := d.CreateAlbum(d.t.Context(), client.NewAlbum{Title: "Trip", Description: fmt.Sprint("Number ", n)})
		require.NoError(d.t, err)
		d.Add(fmt.Sprint(count-n, ".jpg"), fixture.JPEG(d.t, fixture.Options{Seed: n, Taken: "2020-01-02T03:04:05"}), album.ID)
	}
	folder = d.t.TempDir()
	d.export(cli.ExitOK, folder)
	return folder
}

func TestAlbumsOfOneTitleStayApartInAnotherAccount(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d := newDesk(t, server)
	folder := exportNamesakes(d, 8)
	for _, args := range [][]string{{folder}, {"--keep-deleted=false", folder}} {
		moved := newDesk(t, server)
		for range 2 {
			moved.upload(cli.ExitOK, args...)
			server.Drain()
			require.Equal(t, d.library(), moved.library(), args)
		}
	}
}

func TestAnExportBringsADeletedAlbumBackBesideItsNamesakes(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	origin, moved := newDesk(t, server), newDesk(t, server)
	folder := exportNamesakes(origin, 3)
	moved.upload(cli.ExitOK, folder)
	for _, d := range []*desk{origin, moved} {
		albumOf := func(name string) string { return d.named(name).AlbumIDs[0] }
		require.NoError(t, d.UpdateAlbum(t.Context(), albumOf("1.jpg"), client.AlbumChange{Title: "Renamed", ParentID: albumOf("2.jpg")}))
		d.NewLink(albumOf("2.jpg"), apptest.JSON{})
		want := d.library()

		for range 2 {
			d.Must(http.MethodDelete, "/albums/"+albumOf("3.jpg"), nil)
			for _, created := range []int{1, 0} {
				require.Equal(t, created, d.upload(cli.ExitOK, "--keep-deleted=false", folder).Albums)
				require.Equal(t, want, d.library())
			}
		}
	}
}

func TestATitleAloneBringsNoPhotoIntoASharedAlbum(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	export := exportNamesakes(newDesk(t, server), 1)
	takeout := write(t, t.TempDir(), files{
		"Takeout/Google Photos/Trip/metadata.json": []byte(`{"title": "Trip", "access": "protected"}`),
		"Takeout/Google Photos/Trip/1.jpg":         photo(t, 1),
	})
	for _, folder := range []string{export, takeout} {
		d := newDesk(t, server)
		linked, joined := d.NewAlbum("Trip"), d.NewAlbum("Trip")
		d.NewLink(linked, apptest.JSON{})
		d.Admit(joined, server.SignUp(), "viewer")
		for _, created := range []int{1, 0} {
			require.Equal(t, created, d.upload(cli.ExitOK, folder).Albums, folder)
			require.ElementsMatch(t, []string{"Trip:", "Trip:", "Trip: 1.jpg"}, d.albums())
			require.NotContains(t, []string{linked, joined}, d.named("1.jpg").AlbumIDs[0])
		}

		d.upload(cli.ExitOK, "--album", "Trip", write(t, t.TempDir(), files{"asked.jpg": photo(t, 2)}))
		require.Equal(t, []string{linked}, d.named("asked.jpg").AlbumIDs, "unless the user names it")
	}
}

func TestAnotherTakeoutsAlbumOfThatTitleStaysOutOfOneThatWasShared(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	bring := func(date, n int) {
		d.upload(cli.ExitOK, write(t, t.TempDir(), files{
			"Takeout/Google Photos/Trip/metadata.json":           fmt.Appendf(nil, `{"title": "Trip", "date": {"timestamp": "%d"}}`, date),
			fmt.Sprint("Takeout/Google Photos/Trip/", n, ".jpg"): photo(t, n),
		}))
	}
	bring(1_500_000_000, 1)
	d.NewLink(d.named("1.jpg").AlbumIDs[0], apptest.JSON{})
	bring(1_500_000_000, 2)
	bring(1_600_000_000, 3)
	require.ElementsMatch(t, []string{"Trip: 1.jpg 2.jpg", "Trip: 3.jpg"}, d.albums())
}

func TestAlbumsWithoutIDsStayApartToo(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	folder := write(t, t.TempDir(), files{
		"1.jpg": photo(t, 1), "2.jpg": photo(t, 2),
		"albumen.json": []byte(`{"version": 1, "albums": [{"title": "Trip", "files": ["1.jpg"]}, {"title": "Trip", "files": ["2.jpg"]}]}`),
	})
	for range 2 {
		d.upload(cli.ExitOK, folder)
		require.ElementsMatch(t, []string{"Trip: 1.jpg", "Trip: 2.jpg"}, d.albums())
	}
}

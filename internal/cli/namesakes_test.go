package cli_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/apptest"
	"albumen/internal/cli"
	"albumen/internal/client"
	"albumen/internal/fixture"
)

// exportNamesakes exports albums of one title, each with its own description and photo. Older albums have later file names.
func exportNamesakes(d *desk, count int) (folder string, albumIDs []string) {
	for n := range count {
		album, err := d.CreateAlbum(d.t.Context(), client.AlbumFields{Title: "Trip", Description: fmt.Sprint("Number ", n)})
		require.NoError(d.t, err)
		d.Add(fmt.Sprint(count-n, ".jpg"), fixture.JPEG(d.t, fixture.Options{Seed: n, Taken: "2020-01-02T03:04:05"}), album.ID)
		albumIDs = append(albumIDs, album.ID)
	}
	folder = d.t.TempDir()
	d.export(cli.ExitOK, folder)
	return folder, albumIDs
}

func TestAlbumsOfOneTitleStayApartInAnotherAccount(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d := newDesk(t, server)
	folder, _ := exportNamesakes(d, 8)
	// With --keep-deleted, albums are made as their files come up.
	for _, args := range [][]string{{folder}, {"--keep-deleted", folder}} {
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
	d := newDesk(t, apptest.Start(t))
	folder, albumIDs := exportNamesakes(d, 3)
	require.NoError(t, d.UpdateAlbum(t.Context(), albumIDs[2], client.AlbumFields{Title: "Renamed", ParentID: albumIDs[1]}))
	want := d.library()

	d.Must(http.MethodDelete, "/albums/"+albumIDs[0], nil)
	for _, created := range []int{1, 0} {
		require.Equal(t, created, d.upload(cli.ExitOK, folder).Albums)
		require.Equal(t, want, d.library())
	}
}

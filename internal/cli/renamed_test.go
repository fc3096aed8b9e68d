package cli_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
)

func TestARenamedFolderKeepsItsAlbum(t *testing.T) {
	t.Parallel()
	d, root := newDesk(t, apptest.Start(t)), t.TempDir()
	rename := func(from, to string) {
		require.NoError(t, os.Rename(filepath.Join(root, from), filepath.Join(root, to)))
	}
	upload := func(folder string) []string {
		d.upload(cli.ExitOK, "--folder-albums", filepath.Join(root, folder))
		return d.albums()
	}
	write(t, root, numbered(t, "2024/Trip", 1, 2))
	upload("2024")

	rename("2024/Trip", "2024/Nepal")
	write(t, root, numbered(t, "2024/Nepal", 3))
	require.Zero(t, d.upload(cli.ExitOK, "--dry-run", "--folder-albums", filepath.Join(root, "2024")).Albums)
	require.Equal(t, []string{"2024:", "2024/Nepal: 1.jpg 2.jpg 3.jpg"}, upload("2024"))

	// A title that the user has typed stays, and a new folder goes into the renamed parent.
	d.Must(http.MethodPatch, "/albums/"+d.named("1.jpg").AlbumIDs[0], apptest.JSON{"title": "Everest"})
	rename("2024", "Year")
	write(t, root, numbered(t, "Year/Home", 4))
	want := []string{"Year:", "Year/Everest: 1.jpg 2.jpg 3.jpg", "Year/Home: 4.jpg"}
	require.Equal(t, want, upload("Year"))
	require.Equal(t, want, upload("Year"))

	write(t, root, numbered(t, "Copies", 1, 2, 3))
	want = append([]string{"Copies: 1.jpg 2.jpg 3.jpg"}, want...)
	require.Equal(t, want, upload("Copies"), "the album's own folder is still there")

	d.forgetLedger()
	rename("Copies", "Prints")
	require.Equal(t, []string{"Prints: 1.jpg 2.jpg 3.jpg"}, upload("Prints")[:1], "a computer with no ledger finds the album too")
	require.Len(t, d.albums(), len(want))
}

func TestANamedAlbumIsFollowedThroughARenaming(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	dir := write(t, t.TempDir(), numbered(t, "", 1))
	d.upload(cli.ExitOK, "--album=Trip", dir)
	d.Must(http.MethodPatch, "/albums/"+d.named("1.jpg").AlbumIDs[0], apptest.JSON{"title": "Nepal"})
	d.upload(cli.ExitOK, "--album=Trip", write(t, dir, numbered(t, "", 2)))
	require.Equal(t, []string{"Nepal: 1.jpg 2.jpg"}, d.albums())

	d.upload(cli.ExitOK, "--album=Trip", write(t, t.TempDir(), numbered(t, "", 3)))
	require.Equal(t, []string{"Nepal: 1.jpg 2.jpg", "Trip: 3.jpg"}, d.albums(), "other files are another trip")
}

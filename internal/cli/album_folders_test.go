package cli_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func inAlbumFolders(t *testing.T, export string) []string {
	names := slices.Sorted(maps.Keys(tree(t, filepath.Join(export, "Albums"))))
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, ".") })
}

func TestAnExportLaysAlbumsOutAsFoldersAndKeepsThemCurrent(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, export := newDesk(t, server), t.TempDir()
	trips := d.NewAlbum("Trips")
	rome := d.Must("POST", "/albums", apptest.JSON{"title": "Rome: day 1/2", "parentId": trips})["id"].(string)
	apptest.Tick()
	namesake := d.NewAlbum("trips")
	first := d.Add("a.jpg", photo(t, 1), rome)
	d.Add("b.jpg", photo(t, 2), trips)
	d.Add("c.jpg", photo(t, 3), namesake)

	d.export(0, export)
	require.NoDirExists(t, filepath.Join(export, "Albums"))
	d.export(0, "--album-folders", export)
	require.Equal(t, []string{"Trips/Rome_ day 1_2/a.jpg", "Trips/b.jpg", "trips (2)/c.jpg"}, inAlbumFolders(t, export))
	dated, err := filepath.Glob(filepath.Join(export, "[0-9]*", "*", "a.jpg"))
	require.NoError(t, err)
	original, err := os.Stat(dated[0])
	require.NoError(t, err)
	repeated, err := os.Stat(filepath.Join(export, "Albums/Trips/Rome_ day 1_2/a.jpg"))
	require.NoError(t, err)
	require.True(t, os.SameFile(original, repeated), "the bytes are there once")

	other := newDesk(t, server)
	require.Equal(t, [4]int{3, 0, 0, 0}, counts(other.upload(0, export)))
	server.Drain()
	require.Equal(t, d.library(), other.library())

	write(t, export, files{"Albums/Trips/notes.txt": []byte("mine")})
	d.Must("PATCH", "/albums/"+trips, apptest.JSON{"title": "Journeys"})
	require.NoError(t, d.Trash(t.Context(), first.ID))
	require.NoError(t, d.EmptyTrash(t.Context()))
	d.export(0, "--prune", export)
	require.Equal(t, []string{"Journeys/b.jpg", "Trips/notes.txt", "trips/c.jpg"}, inAlbumFolders(t, export))
}

func TestAnExportLeavesSomeoneElsesAlbumsFolderAlone(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	d.Add("a.jpg", photo(t, 1), d.NewAlbum("Rome"))
	export := write(t, t.TempDir(), files{"Albums/Rome/a.jpg": []byte("mine")})
	d.run(1, "export", "--album-folders", export)
	require.Equal(t, files{"Rome/a.jpg": []byte("mine")}, tree(t, filepath.Join(export, "Albums")))
}

package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestMediaInFoldersAreExportedAndUploadedLikeAnyOther(t *testing.T) {
	t.Parallel()
	root, out := t.TempDir(), t.TempDir()
	server := apptest.Start(t, apptest.FolderSettings(root)...)
	d := newDesk(t, server)
	captioned := func(caption string) []byte {
		return fixture.JPEG(t, fixture.Options{Seed: 1, Taken: "2024-06-01T12:34:56", Caption: caption})
	}
	photos := d.NewFolder(filepath.Join(root, "Photos"))
	photos.Write("a.jpg", captioned("One"))
	photos.Write("b.jpg", photo(t, 2))
	photos.Connect(d.User)
	server.Drain()
	require.Equal(t, 2, d.export(cli.ExitOK, out).Downloaded)

	photos.Write("a.jpg", captioned("Two"))
	photos.Scan()
	server.Drain()
	again := d.export(cli.ExitOK, out)
	require.Equal(t, []int{1, 1}, []int{again.Downloaded, again.Gone}, "the earlier bytes aren't called lost")

	d.upload(cli.ExitOK, photos.At("b.jpg"))
	require.NoError(t, os.RemoveAll(photos.Path))
	require.Len(t, d.media(), 2)
	original, err := d.Fetch(t.Context(), d.named("b.jpg").OriginalURL)
	require.NoError(t, err)
	require.Equal(t, photo(t, 2), original)
}

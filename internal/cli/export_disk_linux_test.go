package cli_test

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
)

func TestAnExportToAnUnmountedDiskNeedsAYes(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	d, point := newDesk(t, apptest.Start(t)), t.TempDir()
	d.Add("a.jpg", photo(t, 1), "")
	folder := filepath.Join(point, "photos")
	for range 2 { // two disks take turns
		require.NoError(t, syscall.Mount("tmpfs", point, "tmpfs", 0, "size=10m"))
		require.Equal(t, 1, d.export(cli.ExitOK, folder).Downloaded)
		require.NoError(t, syscall.Unmount(point, syscall.MNT_DETACH))

		require.Contains(t, d.run(cli.ExitFailed, "export", folder).err, "none is mounted there")
		require.NoDirExists(t, folder)
	}
	require.Equal(t, 1, d.export(cli.ExitOK, "--start-over", folder).Downloaded)
	require.Equal(t, 1, d.export(cli.ExitOK, folder).Unchanged)
}

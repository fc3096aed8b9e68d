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

func TestAnExportHasTheSmallFilesOfDevicesEvenOfRemovedOnes(t *testing.T) {
	t.Parallel()
	d, folder := newDesk(t, apptest.Start(t)), t.TempDir()
	phone := d.NewPhone(apptest.JSON{"name": "../Phone"})
	for _, path := range []string{"DCIM/a.aae", "DCIM/A.AAE", "top.txt"} {
		phone.Put(path, []byte(path), "X-NC-WebDAV-Auto-Mkcol", "1")
	}
	phone.Put("DCIM/a.png", apptest.Noise())
	d.Must(http.MethodDelete, "/me/devices/"+phone.ID, nil)
	require.Empty(t, d.Must(http.MethodGet, "/me/devices", nil)["items"])

	for range 2 {
		d.export(cli.ExitOK, "--prune", folder)
	}
	var contents []string
	for _, pattern := range []string{"*/top.txt", "*/DCIM/*"} {
		paths, err := filepath.Glob(filepath.Join(folder, "device-files", pattern))
		require.NoError(t, err)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			require.NoError(t, err)
			contents = append(contents, string(content))
		}
	}
	require.ElementsMatch(t, []string{"DCIM/a.aae", "DCIM/A.AAE", "top.txt"}, contents)
	require.Zero(t, d.upload(cli.ExitOK, folder).Uploaded)
}

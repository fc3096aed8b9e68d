//go:build deploy

package deploy_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

func built(t *testing.T, pattern string) string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join("..", "dist", pattern))
	require.NoError(t, err)
	require.Len(t, found, 1, "dist/%s", pattern)
	path, err := filepath.Abs(found[0])
	require.NoError(t, err)
	return path
}

// doesTheMainJob runs installed programs, far from the checkout.
func doesTheMainJob(t *testing.T, bin string) {
	version := strings.TrimPrefix(run(t, nil, filepath.Join(bin, "storage-api"), "--version"), "storage-api version ")
	require.NotEqual(t, "dev", version)
	for _, program := range []string{"storage-batch", "thumbnail-lambda", "albumen"} {
		require.Contains(t, run(t, nil, filepath.Join(bin, program), "--version"), version)
	}
	port := localcluster.FreePort()
	settings := []string{"ALBUMEN_LISTEN=" + loopback(port), "ALBUMEN_DATA_DIR=" + t.TempDir()}
	start(t, port, settings, filepath.Join(bin, "storage-api"))
	u := apptest.NewUser(t, "http://"+loopback(port))
	require.Contains(t, string(u.Raw("GET", "/", nil).Body), "<script")
	require.Equal(t, "ready", u.Add("a.png", apptest.Noise(), "").State)
	run(t, settings, filepath.Join(bin, "storage-batch"), "verify")
}

func TestTheDebianPackage(t *testing.T) {
	deb, root := built(t, "*.deb"), t.TempDir()
	run(t, nil, "apt-get", "install", "--simulate", deb)
	require.Contains(t, run(t, nil, "dpkg-deb", "--field", deb, "Depends"), "ffmpeg")
	run(t, nil, "dpkg-deb", "--extract", deb, root)
	doesTheMainJob(t, filepath.Join(root, "usr/bin"))
	listed := run(t, []string{"ALBUMEN_DATA_DIR=" + t.TempDir()}, filepath.Join(root, "usr/bin/storage-api"), "models")
	require.Regexp(t, `ONNX Runtime .*: installed`, listed)

	unit, err := os.ReadFile(filepath.Join(root, "lib/systemd/system/albumen.service"))
	require.NoError(t, err)
	moved := write(t, t.TempDir(), "albumen.service", strings.Replace(string(unit), "=/usr/bin/", "="+root+"/usr/bin/", 1))
	require.Empty(t, run(t, nil, "systemd-analyze", "verify", "--man=no", moved))
	run(t, nil, "systemd-analyze", "security", "--offline=true", "--threshold=20", moved)
}

func TestTheTarballAndTheClients(t *testing.T) {
	root := t.TempDir()
	run(t, nil, "tar", "-xzf", built(t, "*.tar.gz"), "-C", root, "--strip-components=1")
	doesTheMainJob(t, filepath.Join(root, "bin"))
	for _, system := range []string{"linux", "darwin", "windows"} {
		description := run(t, nil, "go", "version", "-m", built(t, "albumen-client-*-"+system+"-amd64*"))
		require.Contains(t, description, "GOOS="+system)
		require.Contains(t, description, "CGO_ENABLED=0")
	}
}

func TestMakeInstall(t *testing.T) {
	prefix := t.TempDir()
	run(t, nil, "make", "install", "PREFIX="+prefix)
	doesTheMainJob(t, filepath.Join(prefix, "bin"))
}

package dav_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

// run runs a real client with a home of its own and no proxy, and returns what it printed.
func run(t *testing.T, environment []string, program string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Dir = t.TempDir()
	command.Env = append([]string{"HOME=" + command.Dir, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}, environment...)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s: %s", program, output[max(0, len(output)-4000):])
	return string(output)
}

// cameraRoll writes a phone's folder, and returns it with the names of its photos.
func cameraRoll(t *testing.T) (folder string, photos []string) {
	folder = t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "제주 & co"), 0o700))
	twice := apptest.Noise()
	for name, data := range map[string][]byte{
		"a.png": twice, "제주 & co/a.png": twice, "제주 & co/b 100%.png": apptest.Noise(), "c.png": apptest.Noise(),
		"large.png": apptest.PaddedNoise(3 << 20), "c.aae": []byte("<plist/>"),
	} {
		path := filepath.Join(folder, name)
		require.NoError(t, os.WriteFile(path, data, 0o600))
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Date(2020, time.May, 5, 5, 5, 5, 0, time.UTC)))
	}
	return folder, []string{"a.png", "b 100%.png", "c.png", "large.png"}
}

func filesIn(t *testing.T, folder string) map[string]int64 {
	sizes := map[string]int64{}
	require.NoError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			sizes[path] = info.Size()
		}
		return err
	}))
	return sizes
}

func (h home) version() string {
	return h.phone.Want(http.StatusOK, "HEAD", "", nil).Header.Get("ETag")
}

func TestRclone(t *testing.T) {
	t.Parallel()
	bin, err := localcluster.Rclone.Install(t.Context())
	require.NoError(t, err)
	program := filepath.Join(bin, "rclone")
	for _, vendor := range []string{"other", "nextcloud"} {
		t.Run(vendor, func(t *testing.T) {
			t.Parallel()
			h := newHome(t)
			url := h.URL + "/dav/"
			if vendor == "nextcloud" {
				url = h.URL + "/remote.php/dav/files/" + h.phone.Username + "/"
			}
			remote := []string{
				"RCLONE_WEBDAV_URL=" + url, "RCLONE_WEBDAV_VENDOR=" + vendor, "RCLONE_WEBDAV_USER=" + h.phone.Username,
				"RCLONE_WEBDAV_PASS=" + strings.TrimSpace(run(t, nil, program, "obscure", h.phone.Password)),
				"RCLONE_WEBDAV_NEXTCLOUD_CHUNK_SIZE=1M", "RCLONE_RETRIES=1", "RCLONE_LOW_LEVEL_RETRIES=1",
			}
			folder, photos := cameraRoll(t)
			log := run(t, remote, program, "copy", "--dump=headers", folder, ":webdav:DCIM")
			require.Equal(t, vendor == "nextcloud", strings.Contains(log, "/.file HTTP"), "it sends chunks only to Nextcloud")
			require.Equal(t, photos, h.library())
			run(t, remote, program, "check", "--download", folder, ":webdav:DCIM")

			h.deleteForGood("c.png")
			before := h.version()
			run(t, remote, program, "copy", folder, ":webdav:DCIM")
			require.Equal(t, before, h.version(), "the second run sends nothing")

			// The phone's owner frees some room, and the app mirrors that.
			require.NoError(t, os.Remove(filepath.Join(folder, "large.png")))
			require.NoError(t, os.Chtimes(filepath.Join(folder, "a.png"), time.Time{}, time.Now()))
			run(t, remote, program, "sync", folder, ":webdav:DCIM")
			require.NotContains(t, h.paths("DCIM"), "large.png")
			require.Equal(t, []string{"a.png", "b 100%.png", "large.png"}, h.library())
		})
	}
}

func TestNextcloudsDesktopClientSyncsBothWaysAndDeletesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	folder, photos := cameraRoll(t)
	sync := func() string {
		chunk := fmt.Sprint(1 << 20)
		environment := []string{"OWNCLOUD_CHUNK_SIZE=" + chunk, "OWNCLOUD_MIN_CHUNK_SIZE=" + chunk, "OWNCLOUD_MAX_CHUNK_SIZE=" + chunk}
		return run(t, environment, "nextcloudcmd", "--non-interactive", "-u", h.phone.Username, "-p", h.phone.Password, folder, h.URL)
	}
	onPhone := filesIn(t, folder)
	require.Contains(t, sync(), "/.file", "it sends the large file in chunks")
	require.Equal(t, photos, h.library())

	h.deleteForGood("c.png")
	h.user.Must("POST", "/media/trash", JSON{"ids": []string{h.named("a.png").ID}})
	h.phone.Put("note.txt", []byte("makes the client list everything again"))
	before := h.version()
	sync()
	require.Equal(t, before, h.version(), "the second run sends nothing")
	require.Subset(t, filesIn(t, folder), onPhone)
	require.FileExists(t, filepath.Join(folder, "note.txt"))

	// A restored server lacks a file, and says that it was restored.
	h.Exec("DELETE FROM device_entries WHERE name = 'large.png'")
	h.Exec("UPDATE devices SET version = 'restored'")
	h.Exec("UPDATE installation SET rewound_at = 1")
	sync()
	require.Subset(t, filesIn(t, folder), onPhone)
	require.Contains(t, h.paths(""), "large.png")
}

func TestLitmus(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	output := run(t, []string{"TESTS=basic copymove http"}, "litmus", h.URL+"/dav/", h.phone.Username, h.phone.Password)
	require.Equal(t, 3, strings.Count(output, "0 failed. 100.0%"), output)
	t.Log(output)
}

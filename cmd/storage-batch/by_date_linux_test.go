package main

import (
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/store/blob/disk"
	"albumen/internal/testkit/apptest"
)

// namesUnder lists the files that a file manager shows.
func namesUnder(folder string) (names []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, path)
		}
		return nil
	})
	return names
}

func awaitNames(t *testing.T, folder string, names ...string) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.ElementsMatch(c, names, namesUnder(folder))
	}, apptest.Patience, 10*time.Millisecond)
}

func isOneFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func addOn(t *testing.T, u *apptest.User, day, name string, content []byte) client.Medium {
	m := u.Add(name, content, "")
	require.NoError(t, u.Edit(t.Context(), client.Edit{TakenLocal: day + "T12:00:00"}, m.ID))
	return m
}

func TestOriginalsHaveTheirNamesAndDatesInTheDataFolderAndInABackup(t *testing.T) {
	t.Parallel()
	environment, files := onDisk(t)
	s, place := apptest.Join(t, environment), t.TempDir()
	u := s.SignUp()
	live, saved := filepath.Join(files, disk.ByDate, u.Account().Email), filepath.Join(place, "by-date", u.Account().Email)
	const beach, namesake, moved = "2019/2019-07-14/beach_.png", "2019/2019-07-14/BEACH_ (2).png", "1985/1985-01-02/beach_.png"

	first := addOn(t, u, "2019-07-14", "beach?.png", apptest.Noise())
	awaitNames(t, live, beach)
	second := addOn(t, u, "2019-07-14", "BEACH*.png", apptest.Noise())
	awaitNames(t, live, beach, namesake)
	batch(t, 0, environment, "backup", place)
	require.Len(t, namesUnder(saved), 2)
	require.True(t, isOneFile(filepath.Join(live, beach), filepath.Join(files, keysOf(first).Original())))
	require.True(t, isOneFile(filepath.Join(live, namesake), filepath.Join(files, keysOf(second).Original())))
	named, err := os.Stat(filepath.Join(live, beach))
	require.NoError(t, err)
	require.Equal(t, fs.FileMode(0o400), named.Mode())
	requireSound(t, environment)

	require.NoError(t, u.Edit(t.Context(), client.Edit{TakenLocal: "1985-01-02T12:00:00"}, first.ID))
	awaitNames(t, live, moved, namesake)
	require.NoError(t, u.Trash(t.Context(), second.ID))
	require.NoError(t, u.EmptyTrash(t.Context()))
	s.Stop()
	batch(t, 0, environment)
	require.Equal(t, []string{moved}, namesUnder(live), "a name would keep the deleted bytes")
	require.NoDirExists(t, filepath.Join(live, "2019"))

	batch(t, 0, environment, "backup", place)
	require.Len(t, namesUnder(saved), 2, "the earlier backup still has the deleted photo")
	batch(t, 0, environment, "backup", "prune", place, "--keep", "1")
	require.Equal(t, []string{moved}, namesUnder(saved))
	require.True(t, isOneFile(filepath.Join(saved, moved), filepath.Join(place, "objects", keysOf(first).Original())))
}

func TestAStartMendsTheNamesAndKeepsWhatMayBeTheLastCopy(t *testing.T) {
	t.Parallel()
	environment, files := onDisk(t)
	s := apptest.Join(t, environment)
	u, content := s.SignUp(), apptest.Noise()
	day := filepath.Join(files, disk.ByDate, u.Account().Email, "2019/2019-07-14")
	require.NoError(t, os.MkdirAll(day, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(day, "taken.png"), []byte("someone's own"), 0o600))
	rotted := addOn(t, u, "2019-07-14", "rotted.png", content)
	copied := addOn(t, u, "2019-07-14", "copied.png", apptest.Noise())
	addOn(t, u, "2019-07-14", "taken.png", apptest.Noise())
	all := []string{"rotted.png", "copied.png", "taken.png", "taken (2).png"}
	awaitNames(t, day, all...)
	s.Stop()

	replace := func(path string, content []byte) {
		require.NoError(t, os.Remove(path))
		require.NoError(t, os.WriteFile(path, content, 0o600))
	}
	replace(filepath.Join(day, "copied.png"), []byte("no longer a link"))
	replace(filepath.Join(files, keysOf(rotted).Original()), make([]byte, len(content)))
	require.NoError(t, os.Remove(filepath.Join(day, "taken (2).png")))

	apptest.Join(t, environment)
	joined := func() bool {
		return isOneFile(filepath.Join(day, "copied.png"), filepath.Join(files, keysOf(copied).Original()))
	}
	require.Eventually(t, joined, apptest.Patience, 10*time.Millisecond)
	awaitNames(t, day, all...)
	for name, want := range map[string][]byte{"rotted.png": content, "taken.png": []byte("someone's own")} {
		kept, err := os.ReadFile(filepath.Join(day, name))
		require.NoError(t, err)
		require.Equal(t, want, kept, name)
	}
}

func TestWhereNoLinkCanBeMadeAPageLeadsToTheOriginal(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	environment, _ := onDisk(t)
	s, place := apptest.Join(t, environment), t.TempDir()
	mountDrive(t, filepath.Join(place, "by-date"), "10m") // no link crosses to it
	u, content := s.SignUp(), apptest.Noise()
	addOn(t, u, "2019-07-14", "<b>.png", content)
	for range 2 {
		batch(t, 0, environment, "backup", place)
	}

	day := filepath.Join(place, "by-date", u.Account().Email, "2019/2019-07-14")
	require.Equal(t, []string{"_b_.png.html"}, namesUnder(day))
	page, err := os.ReadFile(filepath.Join(day, "_b_.png.html"))
	require.NoError(t, err)
	require.NotContains(t, string(page), "<b>")
	way := regexp.MustCompile(`<img src="(.*?)"`).FindStringSubmatch(string(page))
	found, err := os.ReadFile(filepath.Join(day, html.UnescapeString(way[1])))
	require.NoError(t, err)
	require.Equal(t, content, found)
}

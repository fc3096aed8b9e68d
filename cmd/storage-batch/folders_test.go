package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/doctor"
	"albumen/internal/ops/verify"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestOriginalsInFoldersAreCheckedBackedUpAndRestored(t *testing.T) {
	t.Parallel()
	root, place := t.TempDir(), filepath.Join(t.TempDir(), "backup")
	s := apptest.Start(t, apptest.FolderSettings(root)...)
	u := s.SignUp()
	picture := func(seed int, caption string) []byte {
		return fixture.JPEG(t, fixture.Options{Seed: seed, Taken: "2024-06-01T12:34:56", Caption: caption})
	}
	photos := u.NewFolder(filepath.Join(root, "Photos"))
	for seed, name := range []string{"a.jpg", "b.jpg", "c.jpg"} {
		photos.Write(name, picture(seed, "One"))
	}
	photos.Connect(u)
	s.Drain()
	back := func(code int, flags ...string) backup.Made {
		return batchJSON[backup.Made](t, code, s.Environment, append([]string{"backup", place}, flags...)...)
	}
	require.Equal(t, backup.InPlace{Skipped: 3}, back(0, "--skip-folders").InPlace)
	first := back(0)
	require.Equal(t, backup.InPlace{Included: 3}, first.InPlace)

	// A file with other bytes of the same size is copied again, and the earlier backup keeps what it had.
	photos.Write("a.jpg", picture(0, "Two"))
	photos.Remove("b.jpg")
	require.EqualValues(t, 2, batchJSON[verify.Report](t, 0, s.Environment, "verify").Unchecked)
	photos.Write("d.jpg", picture(3, "One"))
	photos.Scan()
	s.Drain()
	require.EqualValues(t, 2, back(0, "--keep", "2").Copied)
	named, err := filepath.Glob(filepath.Join(place, "by-date/*/2024/2024-06-01/*.jpg"))
	require.NoError(t, err)
	require.Len(t, named, 5, "both versions of one, and the one that has gone")

	photos.Write("e.jpg", picture(4, "One"))
	photos.Scan()
	s.Drain()
	require.NoError(t, os.Rename(photos.Path, photos.Path+" away"))
	require.Equal(t, backup.InPlace{Included: 4, Away: 1}, back(1).InPlace)
	var examined bytes.Buffer
	require.Error(t, doctor.Examine(t.Context(), s.Config, &examined))
	require.Contains(t, examined.String(), "FAIL  The connected folder "+photos.Path)
	require.NoError(t, os.Rename(photos.Path+" away", photos.Path))

	// The folder has c, has changed a, and has lost b.
	target := slices.Concat(embedded(t.TempDir()), apptest.FolderSettings(root))
	restored := batchJSON[backup.Made](t, 0, target, "restore", place, "--backup", first.ID)
	require.Equal(t, backup.InPlace{Left: 2, Rescued: 1}, restored.InPlace)
	requireSound(t, target)
	again := apptest.Join(t, append(target, "ALBUMEN_LISTEN=127.0.0.1:0")).Visitor()
	require.NoError(t, again.LogIn(t.Context(), u.Email, apptest.Password))
	media, err := client.List[client.Medium](t.Context(), again.Client, "/media")
	require.NoError(t, err)
	b := media[slices.IndexFunc(media, func(m client.Medium) bool { return m.Name == "b.jpg" })]
	require.Equal(t, picture(1, "One"), again.Raw("GET", again.Get(b.ID).OriginalURL, nil).Body)
}

func TestAFileThatRotsInItsFolderIsMendedFromABackup(t *testing.T) {
	t.Parallel()
	root, place := t.TempDir(), filepath.Join(t.TempDir(), "backup")
	s := apptest.Start(t, apptest.FolderSettings(root)...)
	u, content := s.SignUp(), apptest.Noise()
	photos := u.NewFolder(root)
	photos.Write("a.png", content)
	photos.Connect(u)
	s.Drain()
	batch(t, 0, s.Environment, "backup", place)

	// Rot changes none of a file's times, so the row is given those that writing has left.
	photos.Write("a.png", flipped(content))
	tree, err := s.Config.Roots().Open(root)
	require.NoError(t, err)
	defer tree.Close()
	rotten, err := tree.Stat("a.png")
	require.NoError(t, err)
	s.Exec("UPDATE folder_files SET modified = ?, changed = ?", rotten.Modified, rotten.Changed)
	media, err := client.List[client.Medium](t.Context(), u.Client, "/media")
	require.NoError(t, err)
	damaged := "damaged_original " + keysOf(media[0]).Original()
	require.Equal(t, []string{damaged}, findings(t, 1, s.Environment))

	require.Equal(t, []string{damaged + " repaired"}, findings(t, 0, s.Environment, "--repair", "--from", place))
	require.Equal(t, content, u.Raw("GET", u.Get(media[0].ID).OriginalURL, nil).Body)
	left, err := os.ReadFile(photos.At("a.png"))
	require.NoError(t, err)
	require.Equal(t, flipped(content), left, "nothing is written there")
	requireSound(t, s.Environment)
}

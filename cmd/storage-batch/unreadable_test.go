package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/kit/id"
	"albumen/internal/ops/backup"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

func TestAnOriginalThatCannotBeReadIsUploadedAgain(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, embedded(t.TempDir()))
	u, picture := s.SignUp(), apptest.Noise()
	m := u.Add("a.png", picture, "")
	path := filepath.Join(s.Config.DataDir, app.FilesFolder, keysOf(m).Original())
	require.NoError(t, errors.Join(os.Remove(path), os.Symlink(path, path)))

	require.Equal(t, m.ID, u.Add("a.png", picture, "").ID)
	s.Drain()
	requireSound(t, s.Environment)
}

func TestAFileThatCannotBeReadStopsNoCheckAndNoCopy(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, embedded(t.TempDir()))
	u := s.SignUp()
	bad, fine := keysOf(u.Add("bad.png", apptest.Noise(), "")), keysOf(u.Add("fine.png", apptest.Noise(), ""))
	unknown := blob.Keys{UserID: u.ID, MediaID: id.New()}
	// A link to itself fails both stat and open, as a broken inode does.
	for _, key := range []string{bad.Original(), fine.Tile(), unknown.Original(), unknown.Tile()} {
		path := filepath.Join(s.Config.DataDir, app.FilesFolder, key)
		require.NoError(t, errors.Join(os.RemoveAll(path), os.Symlink(path, path)))
	}

	want := []string{"damaged_original " + bad.Original(), "missing_rendition " + fine.Tile(), "unknown_original " + unknown.Original()}
	require.ElementsMatch(t, want, findings(t, 1, s.Environment))
	require.ElementsMatch(t, want, findings(t, 1, s.Environment, "--quick"))
	for range 2 {
		_, err := s.Verifier().Step(t.Context(), true)
		require.NoError(t, err)
	}
	made := batchJSON[backup.Made](t, 1, s.Environment, "backup", t.TempDir())
	require.Equal(t, []any{int64(1), 1}, []any{made.Copied, len(made.Lost)})

	path := snapshotOf(t, s)
	s.Stop()
	require.Len(t, batchJSON[backup.Result](t, 1, s.Environment, "restore", path, "--overwrite", "--quick").Lost, 1)
}

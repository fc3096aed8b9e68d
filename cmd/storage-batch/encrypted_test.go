package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"filippo.io/age"
	"github.com/stretchr/testify/require"

	"albumen/internal/ops/backup"
	"albumen/internal/testkit/apptest"
)

const herons = "seven herons at dusk"

func withPassphrase(environment []string, text string) []string {
	return append(slices.Clone(environment), "ALBUMEN_BACKUP_PASSPHRASE="+text)
}

// decrypted opens a file as age's own tool does.
func decrypted(t *testing.T, path string, identity age.Identity) []byte {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	plain, err := age.Decrypt(file, identity)
	require.NoError(t, err, path)
	content, err := io.ReadAll(plain)
	require.NoError(t, err, path)
	return content
}

// findEncrypted follows the manual's steps to a photo in an encrypted backup.
func findEncrypted(t *testing.T, place, backupID, name string) (path string, content []byte) {
	opener, err := age.NewScryptIdentity(herons)
	require.NoError(t, err)
	keys, err := age.ParseIdentities(bytes.NewReader(decrypted(t, filepath.Join(place, "key.age"), opener)))
	require.NoError(t, err)
	packed := decrypted(t, filepath.Join(place, "backups", backupID, "contents.jsonl.gz.age"), keys[0])
	contents, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	for lines := json.NewDecoder(contents); ; {
		var line struct{ Key, Name string }
		require.NoError(t, lines.Decode(&line))
		if line.Name == name {
			path = filepath.Join(place, line.Key)
			return path, decrypted(t, path, keys[0])
		}
	}
}

func rewrite(t *testing.T, path string, change func([]byte) []byte) (undo func()) {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	replace := func(with []byte) {
		require.NoError(t, os.Remove(path))
		require.NoError(t, os.WriteFile(path, with, 0o600))
	}
	replace(change(content))
	return func() { replace(content) }
}

func TestAPassphraseEncryptsAllThatIsBackedUpFromThenOn(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, place, picture := s.SignUp(), filepath.Join(t.TempDir(), "backups"), apptest.Noise()
	first := u.Add("heron.png", picture, "")
	earlier := batchJSON[backup.Made](t, 0, s.Environment, "backup", place)
	second := u.Add("egret.png", apptest.Noise(), "")
	locked := withPassphrase(s.Environment, herons)
	later := batchJSON[backup.Made](t, 0, locked, "backup", place)
	require.EqualValues(t, 2, later.Copied)

	refused(t, "set ALBUMEN_BACKUP_PASSPHRASE", s.Environment, "backup", place)
	refused(t, "set ALBUMEN_BACKUP_PASSPHRASE", embedded(t.TempDir()), "restore", place)
	refused(t, "this passphrase doesn't open them", withPassphrase(s.Environment, "eight herons at dusk"), "backup", place)
	old := withPassphrase(embedded(t.TempDir()), herons)
	require.EqualValues(t, 1, batchJSON[backup.Made](t, 0, old, "restore", place, "--backup", earlier.ID).Media)

	// The spare key stands in for one that has rotted, and the next backup mends that one.
	rewrite(t, filepath.Join(place, "key.age"), flipped)
	last := batchJSON[backup.Made](t, 0, locked, "backup", place, "--keep", "1")
	require.Zero(t, last.Copied)
	path, content := findEncrypted(t, place, last.ID, "heron.png")
	require.Equal(t, picture, content)
	require.NoError(t, filepath.WalkDir(place, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		for _, secret := range []string{u.ID, u.Email, first.ID, second.ID, "heron"} {
			require.NotContains(t, strings.TrimPrefix(path, place), secret)
		}
		content, err := os.ReadFile(path)
		require.True(t, bytes.HasPrefix(content, []byte("age-encryption.org/v1\n")), "%s is not encrypted", path)
		return err
	}))
	require.NoDirExists(t, filepath.Join(place, "by-date", u.Email))
	require.NoDirExists(t, filepath.Join(place, "objects", "originals", u.ID))

	restored := withPassphrase(apptest.Environment(t), herons)
	undo := rewrite(t, filepath.Join(place, "backups", last.ID, "database.sqlite.gz.age"), flipped)
	refused(t, "it was changed", restored, "restore", place)
	undo()
	undo = rewrite(t, path, flipped)
	require.Len(t, batchJSON[backup.Made](t, 1, restored, "restore", place).Lost, 1)
	undo()
	drop(t, s.Store, keysOf(first).Original())
	batch(t, 0, locked, "verify", "--from", place)
	batch(t, 0, restored, "restore", place, "--overwrite")
	requireSound(t, restored)

	require.NoError(t, os.Remove(filepath.Join(place, "key.age")))
	require.NoError(t, os.Remove(filepath.Join(place, "key-spare.age")))
	refused(t, "key.age is gone", locked, "backup", place)
}

package encrypted_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"filippo.io/age"
	"github.com/stretchr/testify/require"

	"albumen/internal/kit/keyring"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/disk"
	"albumen/internal/store/blob/encrypted"
)

func TestEverySizeComesBackAndEveryChangeIsDamage(t *testing.T) {
	const chunk, key = 64 << 10, "objects/a.age"
	folder := t.TempDir()
	identity, err := age.GenerateX25519Identity()
	require.NoError(t, err)
	store, err := encrypted.New(disk.New(folder, keyring.Ring{}), identity)
	require.NoError(t, err)
	random := rand.NewChaCha8([32]byte{1})

	for _, size := range []int{0, 1, chunk - 1, chunk, chunk + 1, 2 * chunk, 3*chunk + 77} {
		plain := make([]byte, size)
		_, _ = random.Read(plain)
		require.NoError(t, store.Put(t.Context(), key, bytes.NewReader(plain), int64(size)))
		measured, err := store.Size(t.Context(), key)
		require.NoError(t, err)
		require.EqualValues(t, size, measured)
		for info, err := range store.List(t.Context(), "objects/") {
			require.NoError(t, err)
			require.EqualValues(t, size, info.Size)
		}
		object, err := store.Open(t.Context(), key)
		require.NoError(t, err)
		read, err := io.ReadAll(object)
		require.NoError(t, err)
		require.NoError(t, object.Close())
		require.Equal(t, plain, read)

		path := filepath.Join(folder, key)
		stored, err := os.ReadFile(path)
		require.NoError(t, err)
		lastChunk := (size-1)%chunk + 1 + 16
		changes := [][]byte{{}, stored[:len(stored)-1], stored[:len(stored)-lastChunk], append(slices.Clone(stored), 0)}
		for _, at := range []int{0, 60, 150, len(stored) / 2, len(stored) - 1} {
			changed := slices.Clone(stored)
			changed[at] ^= 1
			changes = append(changes, changed)
		}
		for i, changed := range changes {
			require.NoError(t, os.Remove(path))
			require.NoError(t, os.WriteFile(path, changed, 0o600))
			damage := blob.Check(t.Context(), store, key, blob.Content{}, false)
			require.ErrorIs(t, damage, blob.ErrDamaged, "change %d of %d bytes", i, size)
		}
	}

	require.Error(t, store.Put(t.Context(), "objects/short.age", bytes.NewReader([]byte("four")), 5))
	_, err = store.Size(t.Context(), "objects/short.age")
	require.ErrorIs(t, err, blob.ErrNotFound)
}

package disk_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/keyring"
	"albumen/internal/store/blob/disk"
)

func TestAListingGoesOnPastFilesThatCannotBeMeasured(t *testing.T) {
	root := t.TempDir()
	if os.Geteuid() == 0 {
		// Root may stat any file, so this thread acts as nobody.
		const nobody = 65534
		require.NoError(t, errors.Join(os.Chown(root, nobody, nobody), os.Chmod(filepath.Dir(root), 0o711)))
		runtime.LockOSThread()
		require.NoError(t, syscall.Setfsuid(nobody))
		defer func() { require.NoError(t, syscall.Setfsuid(0)) }()
	}
	store := disk.New(root, keyring.New(strings.Repeat("k", 32)))
	for _, key := range []string{"originals/a/fine", "originals/b/bad"} {
		require.NoError(t, store.Put(t.Context(), key, strings.NewReader("abc"), 3))
	}
	// Such a folder gives its names, and refuses stat.
	folder := filepath.Join(root, "originals/b")
	require.NoError(t, os.Chmod(folder, 0o400))
	t.Cleanup(func() { require.NoError(t, os.Chmod(folder, 0o700)) })

	sizes := map[string]int64{}
	for info, err := range store.List(t.Context(), "originals/") {
		require.NoError(t, err)
		sizes[filepath.Base(info.Key)] = info.Size
	}
	require.Equal(t, map[string]int64{"fine": 3, "bad": 0}, sizes)
}

package app_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/library/quota"
	"albumen/internal/testkit/apptest"
)

func TestAFullDiskIsAClearErrorAndDamagesNothing(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	disk := t.TempDir()
	require.NoError(t, syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=24m"))
	t.Cleanup(func() { require.NoError(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
	s := apptest.Join(t, []string{"ALBUMEN_DATA_DIR=" + disk})
	u, first := s.SignUp(), apptest.PaddedNoise(8<<20)
	kept := u.Add("kept.png", first, "")

	// A file stops short of the end, so that the database has room to record a deletion.
	tooMuch := apptest.PaddedNoise(15 << 20)
	_, err := u.Upload(t.Context(), "too much.png", tooMuch, "")
	require.Equal(t, []any{507, "storage_full"}, []any{client.StatusOf(err), client.CodeOf(err)})

	// Another program takes the rest.
	filler := filepath.Join(disk, "filler")
	require.ErrorIs(t, os.WriteFile(filler, make([]byte, 24<<20), 0o600), syscall.ENOSPC)
	for try := 0; err == nil || try == 0; try++ {
		require.Less(t, try, 5000, "the database never ran out of room")
		_, err = u.CreateAlbum(t.Context(), client.NewAlbum{Title: "One more"})
	}
	require.Equal(t, "storage_full", client.CodeOf(err))
	require.Equal(t, first, u.Raw("GET", u.Get(kept.ID).OriginalURL, nil).Body)

	require.NoError(t, os.Remove(filler))
	u.Must("POST", "/media/trash", apptest.JSON{"ids": []string{kept.ID}})
	u.Must("DELETE", "/trash", nil)
	s.Purge()
	require.Equal(t, "ready", u.Add("fits now.png", tooMuch, "").State)
	require.Equal(t, client.Storage{LimitBytes: quota.NoLimit, UsedBytes: int64(len(tooMuch)), Unlimited: true}, u.Account().Storage)
	require.Less(t, u.Account().Room(), int64(24<<20-len(tooMuch)))
	require.EqualValues(t, 1, s.Number("SELECT integrity_check = 'ok' FROM pragma_integrity_check"))
}

package cli_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/ops/verify"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

func TestUploadingALostOriginalAgainIsNotHeldBackByTheLedger(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	d, picture := newDesk(t, s), photo(t, 1)
	dir := write(t, t.TempDir(), files{"a.jpg": picture})
	d.upload(cli.ExitOK, dir)
	m := d.named("a.jpg")
	for _, args := range [][]string{{dir}, {dir, "--keep-deleted=false"}} {
		require.Empty(t, s.Store.Delete(t.Context(), []string{blob.Keys{UserID: m.OwnerID, MediaID: m.ID}.Original()}))
		_, err := s.Verifier().Run(t.Context(), verify.Options{})
		require.NoError(t, err)

		require.Equal(t, [4]int{1, 0, 0, 0}, counts(d.upload(cli.ExitOK, args...)), args)
		require.Len(t, d.media(), 1)
		require.Equal(t, picture, d.Raw("GET", d.Get(m.ID).OriginalURL, nil).Body)
		s.Drain()
	}
}

func TestAFileThatIsNewToTheLedgerMendsALossThatNothingHasFound(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	d, picture := newDesk(t, s), photo(t, 1)
	m := d.Add("a.jpg", picture, "")
	require.Empty(t, s.Store.Delete(t.Context(), []string{blob.Keys{UserID: m.OwnerID, MediaID: m.ID}.Original()}))
	dir := write(t, t.TempDir(), files{"a.jpg": picture, "copy.jpg": picture})

	s.Exec("UPDATE quotas SET limit_bytes = used_bytes")
	require.Equal(t, [4]int{0, 0, 0, 2}, counts(d.upload(cli.ExitFailed, dir)), "no copy is safe to delete")
	s.Exec("UPDATE quotas SET limit_bytes = 10 * used_bytes")
	s.Exec("DELETE FROM findings")
	require.Equal(t, [4]int{1, 1, 0, 0}, counts(d.upload(cli.ExitOK, dir)))
	require.Len(t, d.media(), 1)
	require.Equal(t, picture, d.Raw("GET", d.Get(m.ID).OriginalURL, nil).Body)
}

func TestExportNamesAMissingOriginal(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	d := newDesk(t, s)
	m := d.Add("a.jpg", photo(t, 1), "")
	require.Empty(t, s.Store.Delete(t.Context(), []string{blob.Keys{UserID: m.OwnerID, MediaID: m.ID}.Original()}))
	require.Contains(t, d.export(cli.ExitFailed, t.TempDir()).Failed[0].Reason, "storage-batch verify")
}

func TestUploadingAgainMendsAFlippedBitThatNothingHasFound(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	d, picture := newDesk(t, s), photo(t, 1)
	dir := write(t, t.TempDir(), files{"a.jpg": picture})
	d.upload(cli.ExitOK, dir)
	m := d.named("a.jpg")
	flipBit := func() {
		s.Drain()
		damaged, key := slices.Clone(picture), blob.Keys{UserID: m.OwnerID, MediaID: m.ID}.Original()
		damaged[len(damaged)/2] ^= 1
		require.NoError(t, s.Store.Put(t.Context(), key, bytes.NewReader(damaged), int64(len(damaged))))
	}
	flipBit()
	require.Equal(t, [4]int{1, 0, 0, 0}, counts(d.upload(cli.ExitOK, dir)))
	require.Equal(t, picture, d.Raw("GET", d.Get(m.ID).OriginalURL, nil).Body)

	// A large upload has to ask for it. The large file is over the quota, so it isn't sent.
	write(t, dir, files{"large.jpg": picture})
	require.NoError(t, os.Truncate(filepath.Join(dir, "large.jpg"), 256<<20))
	s.Exec("UPDATE quotas SET limit_bytes = 10 * used_bytes")
	flipBit()
	require.Equal(t, [4]int{0, 1, 0, 1}, counts(d.upload(cli.ExitFailed, dir)))
	require.Equal(t, [4]int{1, 0, 0, 1}, counts(d.upload(cli.ExitFailed, "--verify", dir)))
	require.Equal(t, picture, d.Raw("GET", d.Get(m.ID).OriginalURL, nil).Body)
}

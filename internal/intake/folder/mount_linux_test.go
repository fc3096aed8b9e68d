package folder_test

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/library"
	"albumen/internal/testkit/apptest"
)

func TestReadOnlyAndUnmountedDisks(t *testing.T) {
	t.Parallel()
	if !apptest.InOwnMounts(t) {
		return
	}
	h := newHome(t)
	mount := func(dir string) {
		require.NoError(t, os.MkdirAll(h.At(dir), 0o755))
		require.NoError(t, syscall.Mount("tmpfs", h.At(dir), "tmpfs", 0, ""))
	}
	mount(".")
	mount("second")
	h.Write(".elsewhere/c.jpg", photo(t, 4))
	require.NoError(t, os.Mkdir(h.At("same disk"), 0o755))
	require.NoError(t, syscall.Mount(h.At(".elsewhere"), h.At("same disk"), "", syscall.MS_BIND, ""))
	h.Write("a.jpg", photo(t, 1))
	h.Write("second/b.jpg", photo(t, 2))
	require.NoError(t, syscall.Mount("", h.Path, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	require.Empty(t, problemsOf(h.connect()))
	h.requireOriginal(h.named("a.jpg").ID, photo(t, 1))

	require.NoError(t, syscall.Unmount(h.At("second"), syscall.MNT_DETACH))
	require.NoError(t, syscall.Unmount(h.At("same disk"), syscall.MNT_DETACH))
	partly := h.scan()
	require.Equal(t, library.Online, partly.State)
	require.Equal(t, map[string]string{"second": "not_mounted", "same disk": "not_mounted"}, problemsOf(partly))

	require.NoError(t, syscall.Unmount(h.Path, syscall.MNT_DETACH))
	h.Write("strayed.jpg", photo(t, 3)) // a program that didn't notice
	require.Equal(t, library.Offline, h.scan().State)
	require.Equal(t, []string{"a.jpg", "b.jpg", "c.jpg"}, h.library())
}

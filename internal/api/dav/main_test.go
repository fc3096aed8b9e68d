package dav_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

type JSON = apptest.JSON

func TestMain(m *testing.M) { apptest.Main(m) }

// home is a server with one user, who has one phone.
type home struct {
	*apptest.Server
	t     *testing.T
	user  *apptest.User
	phone *apptest.Phone
}

func newHome(t *testing.T, settings ...string) home {
	server := apptest.Start(t, settings...)
	user := server.SignUp()
	return home{Server: server, t: t, user: user, phone: user.NewPhone(nil)}
}

// library names the user's media, in the order of their names.
func (h home) library() []string { return slices.Sorted(slices.Values(h.user.Names("/media"))) }

func (h home) named(name string) client.Medium {
	h.t.Helper()
	h.Drain()
	media, err := client.List[client.Medium](h.t.Context(), h.user.Client, "/media")
	require.NoError(h.t, err)
	i := slices.IndexFunc(media, func(m client.Medium) bool { return m.Name == name })
	require.GreaterOrEqual(h.t, i, 0, "the library has no %s", name)
	return h.user.Get(media[i].ID)
}

func (h home) paths(subfolder string) []string {
	return slices.Sorted(maps.Keys(h.phone.List(subfolder)))
}

// device is what the user is told of their first device.
func (h home) device() JSON { return h.user.Must("GET", "/me/devices", nil)["items"].([]any)[0].(JSON) }

func (h home) deleteForGood(name string) {
	chosen := JSON{"ids": []string{h.named(name).ID}}
	h.user.Must("POST", "/media/trash", chosen)
	h.user.Must("DELETE", "/trash", nil)
}

func (h home) chunksInStore() int {
	count := 0
	for _, err := range h.Store.List(h.t.Context(), blob.ChunksPrefix) {
		require.NoError(h.t, err)
		count++
	}
	return count
}

// requireNothingKept checks the folder, the library, the quota and the store.
func (h home) requireNothingKept() {
	h.t.Helper()
	require.Empty(h.t, h.paths(""))
	require.Empty(h.t, h.library())
	storage := h.user.Account().Storage
	require.Zero(h.t, storage.UsedBytes+storage.ReservedBytes)
	require.Empty(h.t, h.Objects())
}

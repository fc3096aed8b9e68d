package api_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/recognition/content"
	"albumen/internal/media/recognition/faces"
	"albumen/internal/media/recognition/text"
	"albumen/internal/ops/admin"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/modeltest"
)

func TestTheAdminInstallsAModelWithOneRequest(t *testing.T) {
	t.Parallel()
	folder, published := t.TempDir(), modeltest.Published(t)
	modeltest.Link(t, folder, text.Model, content.Model) // so that only the stand-in for the hub is asked for anything
	var open atomic.Bool
	var served atomic.Int32
	proceed := make(chan struct{})
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !open.Load() {
			http.Error(w, "", http.StatusForbidden)
			return
		}
		served.Add(1)
		select {
		case <-proceed:
			http.ServeFile(w, r, filepath.Join(published, path.Base(r.URL.Path)))
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(hub.Close)
	settings := []string{"ALBUMEN_MODELS_DIR=" + folder, "HF_ENDPOINT=" + hub.URL}
	// The second server shares only the folder, which is all that a cluster's servers go by.
	u, elsewhere := apptest.Start(t, settings...).SignUp(), apptest.Start(t, settings...).SignUp()

	await := func(u *apptest.User, state string, installing bool) (model admin.ModelStatus) {
		t.Helper()
		require.Eventually(t, func() bool {
			var status admin.RecognitionStatus
			answer, _ := json.Marshal(u.Must("GET", "/admin/recognition", nil))
			require.NoError(t, json.Unmarshal(answer, &status))
			for _, m := range status.Models {
				if m.Task == "faces" {
					model = m
				}
			}
			return model.State == state && status.Installing == installing
		}, apptest.Patience, 20*time.Millisecond, state)
		return model
	}
	offered := await(u, "missing", false)
	require.Equal(t, faces.Model.Size(), offered.Bytes)
	require.Equal(t, hub.Listener.Addr().String(), offered.Source)
	require.Contains(t, offered.Licence, "Apache-2.0")

	u.Must("POST", "/admin/recognition/install", nil)
	require.Equal(t, "unreachable", await(u, "failed", false).FailureCode)
	require.Contains(t, await(elsewhere, "failed", false).Failure, "403")

	open.Store(true)
	for i, canceller := range []*apptest.User{u, elsewhere} {
		u.Must("POST", "/admin/recognition/install", nil)
		require.Eventually(t, func() bool { return int(served.Load()) > i }, apptest.Patience, 20*time.Millisecond)
		canceller.Must("DELETE", "/admin/recognition/install", nil)
		await(u, "missing", false)
		require.NoDirExists(t, filepath.Join(folder, ".downloads"))
		canceller.Must("DELETE", "/admin/recognition/install", nil)
	}
	served.Store(0)

	require.Equal(t, true, u.Must("POST", "/admin/recognition/install", nil)["installing"])
	u.Must("POST", "/admin/recognition/install", nil)
	await(elsewhere, "downloading", true)
	elsewhere.Must("POST", "/admin/recognition/install", nil)
	close(proceed)
	require.Empty(t, await(u, "installed", false).Failure)
	await(elsewhere, "installed", false)
	require.EqualValues(t, len(faces.Model.Files), served.Load())
}

// Package modeltest gives tests the real models of recognition. They are installed once, in the user's cache folder.
package modeltest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/models"
	"albumen/internal/media/onnx"
)

// Folder returns a folder with every model, as ALBUMEN_MODELS_DIR names one. Tests share it, and must not change it.
// The test fails if a model can't be had.
func Folder(t testing.TB) string {
	t.Helper()
	folder, err := installed()
	require.NoError(t, err)
	return folder
}

// Published returns a folder with the models' files as they are published, for `storage-api models install --from`.
func Published(t testing.TB) string {
	t.Helper()
	return filepath.Join(Folder(t), "..", "published")
}

// Open loads a model in the test's own process.
func Open(t testing.TB, model *models.Model) models.Network {
	t.Helper()
	folder := models.Folder(Folder(t))
	loading.Lock()
	defer loading.Unlock()
	require.NoError(t, onnx.Load(folder.Runtime()))
	network, err := model.Open(folder.Of(model))
	require.NoError(t, err)
	return network
}

var loading sync.Mutex

// installed runs a program, so that the models' own packages can import this one.
var installed = sync.OnceValues(func() (string, error) {
	if folder := os.Getenv("ALBUMEN_TEST_MODELS"); folder != "" {
		return folder, nil
	}
	var said bytes.Buffer
	fetch := exec.Command("go", "run", "albumen/internal/testkit/modeltest/fetch")
	fetch.Stderr = &said
	folder, err := fetch.Output()
	if err != nil {
		return "", fmt.Errorf("install the models for tests: %w\n%s", err, &said)
	}
	return strings.TrimSpace(string(folder)), nil
})

// Link makes a folder hold some of the models, and ONNX Runtime, at no cost.
func Link(t testing.TB, folder string, some ...*models.Model) {
	t.Helper()
	require.NoError(t, os.MkdirAll(folder, 0o755))
	for _, model := range models.WithRuntime(some) {
		if err := os.Symlink(models.Folder(Folder(t)).Of(model), models.Folder(folder).Of(model)); !os.IsExist(err) {
			require.NoError(t, err)
		}
	}
}

package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/models"
	"albumen/internal/media/recognition/content"
	"albumen/internal/media/recognition/faces"
	"albumen/internal/media/recognition/text"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/modeltest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func TestModelsAreInstalledFromAFolderAndTheDoctorTriesThem(t *testing.T) {
	hub := httptest.NewServer(http.NotFoundHandler())
	defer hub.Close()
	folder, from := filepath.Join(t.TempDir(), "models"), t.TempDir()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("ALBUMEN_DATA_DIR", t.TempDir())
	t.Setenv("ALBUMEN_MODELS_DIR", folder)
	run := func(args ...string) (string, error) {
		var printed bytes.Buffer
		root.SetOut(&printed)
		defer root.SetOut(nil)
		root.SetArgs(args)
		err := root.ExecuteContext(t.Context())
		return printed.String(), err
	}
	give := func(model *models.Model) {
		for _, file := range model.Files {
			require.NoError(t, os.Symlink(filepath.Join(modeltest.Published(t), file.Name), filepath.Join(from, file.Name)))
		}
	}
	printed, err := run("doctor")
	require.NoError(t, err)
	require.Contains(t, printed, "Recognition is off")
	_, err = run("models", "install", "--from", filepath.Join(from, "mistyped"))
	require.ErrorContains(t, err, "must name a folder")

	give(models.Runtime)
	give(text.Model)
	printed, err = run("models", "install", "--from", from)
	require.NoError(t, err, "a closed hub stops nothing")
	require.Contains(t, printed, "\nInstalled: "+text.Model.Title)
	require.Contains(t, printed, "NOT installed: "+faces.Model.Title)
	require.Contains(t, printed, "NOT installed: "+content.Model.Title)

	require.NoError(t, os.WriteFile(filepath.Join(from, faces.Model.Files[0].Name), []byte("another file"), 0o600))
	printed, err = run("models", "install", "--from", from)
	require.Error(t, err)
	require.Contains(t, printed, faces.Model.Files[0].Name+": it isn't the published file")

	printed, err = run("doctor")
	require.NoError(t, err)
	require.Contains(t, printed, "ok    "+text.Model.Title)
	require.Contains(t, printed, "note  "+faces.Model.Title)
	require.NoError(t, os.Mkdir(models.Folder(folder).Of(faces.Model), 0o755))
	printed, err = run("doctor")
	require.Error(t, err)
	require.Contains(t, printed, "FAIL  "+faces.Model.Title)
}

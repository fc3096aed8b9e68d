package install_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/media/models"
	"albumen/internal/media/models/install"
	"albumen/internal/media/recognition"
)

const fileSize = 100_000

// hub stands in for Hugging Face, and has an installer that uses it.
type hub struct {
	install.Installer
	t     *testing.T
	files map[string][]byte
	// meddle may answer a request in the hub's place. The first has the number 1.
	meddle func(w http.ResponseWriter, number int, data []byte) (answered bool)

	mu     sync.Mutex
	ranges []string // of each request
}

func newHub(t *testing.T) *hub {
	h := &hub{t: t, files: map[string][]byte{}}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	h.Folder, h.Mirror = models.Folder(t.TempDir()), server.URL+"/"
	h.Prepare = func(_ context.Context, model *models.Model, published map[string]string, into string) error {
		return model.Prepare(published, into)
	}
	require.NoError(t, os.Mkdir(h.Folder.Of(models.Runtime), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(h.Folder.Of(models.Runtime), models.LibraryName()), nil, 0o644))
	return h
}

func (h *hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	h.ranges = append(h.ranges, r.Header.Get("Range"))
	number := len(h.ranges)
	h.mu.Unlock()
	data, ok := h.files[path.Base(r.URL.Path)]
	switch {
	case !ok || path.Dir(r.URL.Path) != "/maker/model/resolve/pinned":
		http.Error(w, "", http.StatusForbidden)
	case h.meddle == nil || !h.meddle(w, number, data):
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}

// publish makes a model of one file, which has the model's ID for its name.
func (h *hub) publish(id string, task recognition.Task) *models.Model {
	data := make([]byte, fileSize)
	_, _ = rand.Read(data)
	h.files[id] = data
	url, hash := models.OnHuggingFace("maker/model", "pinned", id), fmt.Sprintf("%x", sha256.Sum256(data))
	return &models.Model{
		ID: id, Task: task, Files: []models.File{{Name: id, URL: url, Size: fileSize, SHA256: hash}},
		Prepare: func(published map[string]string, folder string) error {
			from, name := filepath.Split(published[id])
			return models.Copy(os.DirFS(from), name, filepath.Join(folder, "prepared"))
		},
	}
}

func (h *hub) install(wanted ...*models.Model) map[string]install.Failure {
	failures, err := h.Install(h.t.Context(), wanted)
	require.NoError(h.t, err)
	return failures
}

func (h *hub) requireInstalled(model *models.Model) {
	h.t.Helper()
	require.True(h.t, h.Folder.Has(model))
	prepared, err := os.ReadFile(filepath.Join(h.Folder.Of(model), "prepared"))
	require.NoError(h.t, err)
	require.True(h.t, bytes.Equal(h.files[model.ID], prepared))
}

func (h *hub) part(model *models.Model) string {
	require.NoError(h.t, os.MkdirAll(filepath.Join(string(h.Folder), ".downloads"), 0o755))
	return filepath.Join(string(h.Folder), ".downloads", model.Files[0].SHA256+".part")
}

// sendHalf promises a whole file and sends half of it.
func sendHalf(w http.ResponseWriter, data []byte) {
	w.Header().Set("Content-Length", fmt.Sprint(len(data)))
	_, _ = w.Write(data[:len(data)/2])
	w.(http.Flusher).Flush()
}

func TestAModelThatCannotBeHadIsNamedAndTheOthersWork(t *testing.T) {
	h := newHub(t)
	refused, good := h.publish("refused", recognition.Faces), h.publish("good", recognition.Text)
	withheld := h.files["refused"]
	delete(h.files, "refused")
	failures := h.install(refused, good)
	require.Len(t, failures, 1)
	require.Equal(t, install.Unreachable, failures["refused"].Cause)
	require.Contains(t, failures["refused"].Detail, "403")
	require.False(t, h.Folder.Has(refused))
	h.requireInstalled(good)
	require.Equal(t, install.Progress{Failures: failures}, install.Watch(h.Folder))

	h.files["refused"] = withheld
	require.Empty(t, h.install(refused, good))
	h.requireInstalled(refused)
	require.Empty(t, h.install(refused, good))
	require.Len(t, h.ranges, 3, "nothing is downloaded twice")
	require.Empty(t, install.Watch(h.Folder).Failures)
	require.NoDirExists(t, filepath.Join(string(h.Folder), ".downloads"))
}

func TestADownloadGoesOnWhereItWasCut(t *testing.T) {
	h := newHub(t)
	model := h.publish("model", recognition.Faces)
	h.meddle = func(w http.ResponseWriter, number int, data []byte) bool {
		switch number {
		case 1:
			sendHalf(w, data)
		case 2:
			w.WriteHeader(http.StatusBadGateway)
		}
		return number <= 2
	}
	require.Empty(t, h.install(model))
	h.requireInstalled(model)
	require.Equal(t, []string{"", "bytes=50000-", "bytes=50000-"}, h.ranges)
}

func TestAnInterruptedInstallationIsResumed(t *testing.T) {
	h := newHub(t)
	model := h.publish("model", recognition.Faces)
	ctx, interrupt := context.WithCancel(t.Context())
	h.meddle = func(w http.ResponseWriter, number int, data []byte) bool {
		if number > 1 {
			return false
		}
		sendHalf(w, data)
		assert.Eventually(t, func() bool {
			info, err := os.Stat(h.part(model))
			return err == nil && info.Size() == fileSize/2
		}, time.Minute, time.Millisecond)
		assert.Equal(t, install.Downloading, install.Watch(h.Folder).Step)
		interrupt()
		return true
	}
	_, err := h.Install(ctx, []*models.Model{model})
	require.ErrorIs(t, err, context.Canceled)
	require.False(t, h.Folder.Has(model))
	require.Empty(t, install.Watch(h.Folder).Step)

	require.Empty(t, h.install(model))
	h.requireInstalled(model)
	require.Equal(t, []string{"", "bytes=50000-"}, h.ranges)
}

func TestABadBeginningIsDownloadedAgain(t *testing.T) {
	for name, meddle := range map[string]func(http.ResponseWriter, int, []byte) bool{
		"from a hub that sends ranges": nil,
		"from one that doesn't": func(w http.ResponseWriter, _ int, data []byte) bool {
			_, _ = w.Write(data)
			return true
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHub(t)
			model := h.publish("model", recognition.Faces)
			h.meddle = meddle
			require.NoError(t, os.WriteFile(h.part(model), make([]byte, 1000), 0o644))
			require.Empty(t, h.install(model))
			h.requireInstalled(model)
		})
	}
}

func TestOnlyThePublishedFileIsTaken(t *testing.T) {
	h := newHub(t)
	downloaded, given := h.publish("downloaded", recognition.Faces), h.publish("given", recognition.Text)
	h.files["downloaded"][7]++
	h.From = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(h.From, "given"), h.files["given"][1:], 0o644))
	failures := h.install(downloaded, given)
	for _, model := range []*models.Model{downloaded, given} {
		require.Equal(t, install.Altered, failures[model.ID].Cause)
		require.False(t, h.Folder.Has(model))
	}
	require.FileExists(t, filepath.Join(h.From, "given"))
	require.NoFileExists(t, h.part(downloaded))
}

func TestAFolderGivesWhatItHasAndTheRestIsDownloaded(t *testing.T) {
	h := newHub(t)
	downloaded, given := h.publish("downloaded", recognition.Faces), h.publish("given", recognition.Text)
	h.From = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(h.From, "given"), h.files["given"], 0o644))
	require.Empty(t, h.install(downloaded, given))
	h.requireInstalled(downloaded)
	h.requireInstalled(given)
	require.Len(t, h.ranges, 1)
	require.FileExists(t, filepath.Join(h.From, "given"))
}

func TestTwoInstallationsTakeTurns(t *testing.T) {
	h := newHub(t)
	model := h.publish("model", recognition.Faces)
	waiting := make(chan struct{})
	h.Report = func(progress install.Progress) {
		if progress.Step == install.Waiting {
			close(waiting)
		}
	}
	h.meddle = func(http.ResponseWriter, int, []byte) bool {
		<-waiting
		return false
	}
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			failures, err := h.Install(t.Context(), []*models.Model{model})
			assert.NoError(t, err)
			assert.Empty(t, failures)
		})
	}
	both.Wait()
	h.requireInstalled(model)
	require.Len(t, h.ranges, 1)
}

func TestAFullDiskIsNamed(t *testing.T) {
	h := newHub(t)
	huge := h.publish("huge", recognition.Faces)
	huge.Files[0].Size = 1 << 60
	require.Equal(t, install.NoRoom, h.install(huge)["huge"].Cause)
	require.Empty(t, h.ranges, "it is refused before any download")

	if runtime.GOOS == "linux" {
		filling := h.publish("filling", recognition.Faces)
		require.NoError(t, os.Symlink("/dev/full", h.part(filling)))
		require.Equal(t, install.NoRoom, h.install(filling)["filling"].Cause)
	}
}

func TestANewModelReplacesOnlyItsPredecessorAndOnlyOnceItIsWhole(t *testing.T) {
	h := newHub(t)
	old, other, next := h.publish("old", recognition.Faces), h.publish("other", recognition.Text), h.publish("next", recognition.Faces)
	require.Empty(t, h.install(old, other))
	strangers := filepath.Join(string(h.Folder), "not ours")
	require.NoError(t, os.Mkdir(strangers, 0o755))

	broken := *next
	broken.Prepare = func(published map[string]string, folder string) error {
		return errors.Join(next.Prepare(published, folder), errors.New("it stopped halfway"))
	}
	require.Contains(t, h.install(&broken)["next"].Detail, "it stopped halfway")
	require.False(t, h.Folder.Has(next))
	h.requireInstalled(old)

	require.Empty(t, h.install(next))
	require.Len(t, h.ranges, 3, "the download outlives a failure to prepare it")
	h.requireInstalled(next)
	h.requireInstalled(other)
	require.False(t, h.Folder.Has(old))
	require.DirExists(t, strangers)
}

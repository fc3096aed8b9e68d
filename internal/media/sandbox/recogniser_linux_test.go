package sandbox_test

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/confine"
	"albumen/internal/media/meta"
	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/catalogue"
	"albumen/internal/media/sandbox"
	"albumen/internal/testkit/fixture"
	"albumen/internal/testkit/modeltest"
)

func TestAModelIsUsedAsSoonAsItIsThere(t *testing.T) {
	recogniser := poolOfOwn(t).Recogniser(filepath.Join(t.TempDir(), "models"))
	preview := fixture.JPEG(t, fixture.Options{})
	require.Empty(t, recogniser.Installed())
	_, err := recogniser.Describe(t.Context(), "dog")
	require.ErrorIs(t, err, models.ErrNotInstalled)

	for _, task := range []recognition.Task{recognition.Faces, recognition.Text} {
		_, err = recogniser.Look(t.Context(), preview, task)
		require.ErrorIs(t, err, models.ErrNotInstalled)
		modeltest.Link(t, string(recogniser.Folder()), catalogue.For(task))
		require.Equal(t, catalogue.For(task).ID, recogniser.Installed()[task])
		_, err = recogniser.Look(t.Context(), preview, task)
		require.NoError(t, err, "although a child that may not read it is still there")
	}
}

func poolOfOwn(t *testing.T) *sandbox.Pool {
	own := sandbox.NewPool(sandbox.Options{Budget: 4 << 30})
	t.Cleanup(own.Close)
	return own
}

func TestASearchNeverWaitsForAnalysisWhichOutlivesItsChild(t *testing.T) {
	recogniser := poolOfOwn(t).Recogniser(modeltest.Folder(t))
	preview := fixture.JPEG(t, fixture.Options{})
	first, err := recogniser.Look(t.Context(), preview, recognition.Content)
	require.NoError(t, err)
	looking := children(os.Getpid(), sandbox.LookingMemory)
	require.Len(t, looking, 1)
	priority, err := syscall.Getpriority(syscall.PRIO_PROCESS, looking[0])
	require.NoError(t, err)
	require.Equal(t, 19, 20-priority, "its niceness")
	if len(confine.Lacking()) == 0 {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", looking[0]))
		require.NoError(t, err)
		require.Regexp(t, `NoNewPrivs:\s+1\nSeccomp:\s+2`, string(status))
	}

	require.NoError(t, syscall.Kill(looking[0], syscall.SIGSTOP))
	require.Eventually(t, func() bool { return !anyThreadRuns(sandbox.LookingMemory) }, time.Minute, time.Millisecond)
	var again recognition.Result
	looked := make(chan error, 1)
	go func() {
		var err error
		again, err = recogniser.Look(t.Context(), preview, recognition.Content)
		looked <- err
	}()
	vector, err := recogniser.Describe(t.Context(), "a dog")
	require.NoError(t, err)
	require.Len(t, vector, recognition.ContentDimensions)
	require.Empty(t, looked)

	require.NoError(t, syscall.Kill(looking[0], syscall.SIGKILL))
	require.NoError(t, <-looked)
	require.Equal(t, first, again)
}

func TestRecognitionSaysWhoseFaultAFailureIs(t *testing.T) {
	var failure *meta.Failure
	_, err := poolOfOwn(t).Recogniser(modeltest.Folder(t)).Look(t.Context(), []byte("no picture"), recognition.Content)
	require.ErrorAs(t, err, &failure)
	require.Equal(t, meta.Damaged, failure.Code)

	cramped := sandbox.NewPool(sandbox.Options{MemoryLimit: 64 << 20})
	defer cramped.Close()
	_, err = cramped.Recogniser(modeltest.Folder(t)).Look(t.Context(), fixture.JPEG(t, fixture.Options{}), recognition.Content)
	require.ErrorAs(t, err, &failure)
	require.Equal(t, meta.OutOfMemory, failure.Code)
}

package sandbox_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/media/sandbox"
	"albumen/internal/testkit/fixture"
)

func TestBadFilesFailWithTheirCause(t *testing.T) {
	t.Parallel()
	o := fixture.Options{Width: 640, Height: 480, Model: "Camera"}
	photo, drawing := fixture.JPEG(t, o), fixture.PNG(t, o)
	half := func(data []byte) []byte { return data[:len(data)/2] }
	most := func(data []byte) []byte { return data[:len(data)*9/10] }
	hugeHeader := append(binary.BigEndian.AppendUint64(nil, 60000<<32|60000), drawing[24:29]...)
	for name, c := range map[string]struct {
		file  []byte
		cause string
	}{
		"empty":                  {nil, "empty"},
		"page":                   {[]byte("<!DOCTYPE html><html>Not found</html>"), "web page"},
		"SVG":                    {[]byte(`<?xml version="1.0"?><svg/>`), "SVG"},
		"zeros":                  {make([]byte, 5000), "not a photo or a video"},
		"JPEG cut in its header": {photo[:100], "is truncated"},
		"JPEG cut":               {half(photo), "is truncated"},
		"progressive JPEG cut":   {half(fixture.Vips(t, photo, ".jpg[interlace]")), "is truncated"},
		"PNG cut":                {half(drawing), "is truncated"},
		"WebP cut":               {half(fixture.Vips(t, photo, ".webp")), "is truncated"},
		"GIF cut":                {half(fixture.Vips(t, photo, ".gif")), "truncated"},
		"TIFF cut":               {half(fixture.Vips(t, photo, ".tif")), "truncated"},
		"HEIC cut":               {half(fixture.HEIC(t, o, nil)), "is truncated"},
		"DNG cut":                {half(fixture.DNG(o, nil)), "is truncated"},
		"MP4 cut":                {most(fixture.MP4(t, o)), "is truncated"},
		"MP4 with no index":      {half(fixture.Video(t, o, "mp4")), "is truncated"},
		"sound":                  {fixture.FFmpeg(t, nil, "-f", "lavfi", "-i", "sine=d=0.1", "-f", "mp4", "OUT"), "no picture"},
		"huge PNG":               {slices.Concat(drawing[:8], fixture.PNGChunk("IHDR", hugeHeader), drawing[33:]), "60000 × 60000"},
	} {
		t.Run(name, func(t *testing.T) {
			result := attempt(t, pool, c.file)
			require.ErrorContains(t, result.Failure, c.cause)
			require.False(t, result.Failure.Code.OfMachine())
			require.Empty(t, result.Preview)
		})
	}
	require.Equal(t, "Camera", attempt(t, pool, half(photo)).Metadata.Model, "what was learned is kept")
}

func needLinux(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("this needs Linux's limits and its /proc")
	}
}

func TestTheMemoryLimitFailsOnlyTheFile(t *testing.T) {
	needLinux(t)
	t.Parallel()
	small := sandbox.NewPool(sandbox.Options{MemoryLimit: 400 << 20})
	defer small.Close()
	// A progressive JPEG is held whole, and this one claims 400 megapixels.
	greedy := fixture.Vips(t, fixture.PNG(t, fixture.Options{}), ".jpg[interlace,strip]")
	binary.BigEndian.PutUint32(greedy[bytes.Index(greedy, []byte{0xFF, 0xC2})+5:], 20000<<16|20000)
	require.Equal(t, meta.OutOfMemory, attempt(t, small, greedy).Failure.Code)
	require.Empty(t, attempt(t, small, fixture.JPEG(t, fixture.Options{})).Failure)
}

// hooked is a remote file that runs a function while the child waits for each read.
type hooked struct {
	io.ReaderAt
	hook func() error
}

func (h hooked) ReadAt(p []byte, offset int64) (int, error) {
	if err := h.hook(); err != nil {
		return 0, err
	}
	return h.ReaderAt.ReadAt(p, offset)
}

func renderHooked(ctx context.Context, pool *sandbox.Pool, data []byte, hook func() error) (sandbox.Result, error) {
	return pool.Render(ctx, "", hooked{bytes.NewReader(data), hook}, int64(len(data)), edits.Edits{})
}

// ample is a budget with which every child gets the most that one may have.
const ample = 1 << 40

// children returns the render processes of a parent. A limit on memory that no other pool has tells one pool's apart.
func children(parent int, memoryLimit int64) (ids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range paths {
		command, _ := os.ReadFile(path + "/cmdline")
		status, _ := os.ReadFile(path + "/status")
		if strings.HasSuffix(string(command), "--render-child\x00"+strconv.FormatInt(memoryLimit, 10)+"\x00") &&
			strings.Contains(string(status), "PPid:\t"+strconv.Itoa(parent)+"\n") {
			id, _ := strconv.Atoi(filepath.Base(path))
			ids = append(ids, id)
		}
	}
	return ids
}

func signalChildren(memoryLimit int64, signal syscall.Signal) (err error) {
	for _, id := range children(os.Getpid(), memoryLimit) {
		err = errors.Join(err, syscall.Kill(id, signal))
	}
	return err
}

// anyThreadRuns is needed because a stop reaches one thread first. Until that one is scheduled, the others work on.
func anyThreadRuns(memoryLimit int64) bool {
	for _, id := range children(os.Getpid(), memoryLimit) {
		threads, _ := filepath.Glob("/proc/" + strconv.Itoa(id) + "/task/*/status")
		for _, path := range threads {
			status, _ := os.ReadFile(path)
			if !strings.Contains(string(status), "State:\tT") {
				return true
			}
		}
	}
	return false
}

func TestAStalledChildHitsTheTimeLimit(t *testing.T) {
	needLinux(t)
	t.Parallel()
	const mark = 1<<30 + 1
	hasty := sandbox.NewPool(sandbox.Options{Budget: ample, MemoryLimit: mark, Timeout: 500 * time.Millisecond})
	defer hasty.Close()
	stall := func() error {
		err := signalChildren(mark, syscall.SIGSTOP)
		require.Eventually(t, func() bool { return !anyThreadRuns(mark) }, time.Minute, time.Millisecond)
		return err
	}
	result, err := renderHooked(t.Context(), hasty, fixture.JPEG(t, fixture.Options{}), stall)
	require.NoError(t, err)
	require.NotNil(t, result.Failure)
	require.Equal(t, meta.TooSlow, result.Failure.Code)
	require.Empty(t, children(os.Getpid(), mark))
}

func TestOnlyASecondDeathFailsTheFile(t *testing.T) {
	needLinux(t)
	t.Parallel()
	const mark = 1<<30 + 2
	own := sandbox.NewPool(sandbox.Options{Budget: ample, MemoryLimit: mark})
	defer own.Close()
	for _, c := range []struct {
		deaths int
		signal syscall.Signal
		want   meta.FailureCode
	}{{1, syscall.SIGABRT, ""}, {2, syscall.SIGABRT, meta.Crashed}, {1, syscall.SIGKILL, ""}, {2, syscall.SIGKILL, meta.Killed}} {
		result, err := renderHooked(t.Context(), own, fixture.JPEG(t, fixture.Options{}), func() error {
			if c.deaths == 0 {
				return nil
			}
			c.deaths--
			err := signalChildren(mark, c.signal)
			require.Eventually(t, func() bool { return len(children(os.Getpid(), mark)) == 0 }, time.Minute, 10*time.Millisecond)
			return err
		})
		require.NoError(t, err)
		require.Equal(t, c.want, cmp.Or(result.Failure, &meta.Failure{}).Code)
	}
}

func TestChildrenAreReusedAndExitWhenIdle(t *testing.T) {
	needLinux(t)
	t.Parallel()
	const mark = 1<<30 + 3
	own := sandbox.NewPool(sandbox.Options{Budget: ample, MemoryLimit: mark})
	defer own.Close()
	require.Empty(t, children(os.Getpid(), mark))
	photo := fixture.JPEG(t, fixture.Options{})
	var seen []int
	for range 3 {
		_, err := renderHooked(t.Context(), own, photo, func() error {
			seen = append(seen, children(os.Getpid(), mark)...)
			return nil
		})
		require.NoError(t, err)
	}
	require.Len(t, slices.Compact(seen), 1)
	require.Eventually(t, func() bool { return len(children(os.Getpid(), mark)) == 0 }, time.Minute, 200*time.Millisecond)
}

func TestChildrenDieWithTheirParent(t *testing.T) {
	needLinux(t)
	t.Parallel()
	const mark = 1<<30 + 4
	if os.Getenv("BE_THE_PARENT") != "" {
		own := sandbox.NewPool(sandbox.Options{Budget: ample, MemoryLimit: mark})
		_, err := renderHooked(t.Context(), own, []byte("file"), func() error {
			_, _ = os.Stdout.WriteString("!")
			_, err := io.ReadAll(os.Stdin)
			return err
		})
		require.NoError(t, err)
		return
	}
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), "BE_THE_PARENT=1")
	_, err := parent.StdinPipe()
	require.NoError(t, err)
	busy, err := parent.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, parent.Start())
	_, err = busy.Read(make([]byte, 1))
	require.NoError(t, err)
	ids := children(parent.Process.Pid, mark)
	require.Len(t, ids, 1)

	require.NoError(t, parent.Process.Kill())
	require.Error(t, parent.Wait())
	require.Eventually(t, func() bool {
		command, _ := os.ReadFile("/proc/" + strconv.Itoa(ids[0]) + "/cmdline")
		return len(command) == 0
	}, time.Minute, 20*time.Millisecond)
}

func TestFaultsOfTheMachineAreErrors(t *testing.T) {
	t.Parallel()
	photo := fixture.JPEG(t, fixture.Options{})
	own := sandbox.NewPool(sandbox.Options{})
	down := errors.New("the store is down")
	_, err := renderHooked(t.Context(), own, photo, func() error { return down })
	require.ErrorIs(t, err, down)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = renderHooked(ctx, own, photo, func() error { cancel(); return nil })
	require.ErrorIs(t, err, context.Canceled)

	own.Close()
	_, err = renderHooked(t.Context(), own, photo, func() error { return nil })
	require.ErrorIs(t, err, sandbox.ErrClosed)
}

func TestALargeFileDoesNotHoldUpPhotos(t *testing.T) {
	t.Parallel()
	single := sandbox.NewPool(sandbox.Options{Workers: 1})
	defer single.Close()
	photo := fixture.JPEG(t, fixture.Options{})
	done := errors.New("the photo got through")
	_, err := single.Render(t.Context(), "", hooked{hook: func() error {
		require.Empty(t, attempt(t, single, photo).Failure)
		return done
	}}, 1<<30, edits.Edits{})
	require.ErrorIs(t, err, done)
}

func TestPlaybackLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	abandoned := filepath.Join(folder, "albumen-scratch-1")
	require.NoError(t, os.Mkdir(abandoned, 0o700))
	require.NoError(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-time.Hour)))
	own := sandbox.NewPool(sandbox.Options{TempDir: folder})
	defer own.Close()
	film := fixture.MP4(t, fixture.Options{})
	mp4, _, err := own.Playback(t.Context(), fileOf(t, film), int64(len(film)), sandbox.Conversion{})
	require.NoError(t, err)
	defer mp4.Close()
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	require.Empty(t, left)
}

// Cameras put positions among the frames, where x264 puts its name.
func TestACopiedStreamLosesWhatRidesAmongItsFrames(t *testing.T) {
	t.Parallel()
	film := fixture.Video(t, fixture.Options{}, "matroska")
	require.Contains(t, string(film), "x264 - core")
	own := sandbox.NewPool(sandbox.Options{})
	defer own.Close()
	mp4, _, err := own.Playback(t.Context(), fileOf(t, film), int64(len(film)), sandbox.Conversion{})
	require.NoError(t, err)
	defer mp4.Close()
	copied, err := io.ReadAll(mp4)
	require.NoError(t, err)
	require.Contains(t, string(copied), "avcC")
	require.NotContains(t, string(copied), "x264 - core")
}

package redact

import (
	"bytes"
	"context"
	"io"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/fixture"
)

// ErrPanicked lets the other tests tell a recovered panic from a refusal.
var ErrPanicked = errPanicked

// watched is an original that calls a function whenever planning reads it.
type watched struct {
	*bytes.Reader
	onRead func()
	closed bool
}

func (w *watched) ReadAt(into []byte, at int64) (int, error) {
	w.onRead()
	return w.Reader.ReadAt(into, at)
}

func (w *watched) Close() error {
	w.closed = true
	return nil
}

func (b *blanker) openWatched(ctx context.Context, file []byte, onRead func()) (io.ReadSeekCloser, error) {
	return b.open(ctx, &watched{Reader: bytes.NewReader(file), onRead: onRead}, int64(len(file)), "image/tiff")
}

func (b *blanker) try(file []byte) error {
	blanked, err := b.openWatched(context.Background(), file, func() {})
	if err != nil {
		return err
	}
	return blanked.Close()
}

func limitedBy(change func(*limits)) *blanker {
	l := serverLimits
	change(&l)
	return newBlanker(l)
}

// longJPEG has pixels of that many bytes, all of which planning reads.
func longJPEG(size int) []byte {
	return slices.Concat([]byte("\xFF\xD8\xFF\xDA\x00\x02"), make([]byte, size), []byte("\xFF\xD9"))
}

// commentedGIF has a comment whose replacement takes that many MiB of memory.
func commentedGIF(mebibytes int) []byte {
	return slices.Concat([]byte("GIF89a\x01\x00\x01\x00\x00\x00\x00!\xFE"), bytes.Repeat([]byte{0xFF}, mebibytes<<20), []byte("\x00;"))
}

// film has one track of H.264 with a number of frames of one size, which lie wherever the file starts.
func film(frames, frameSize uint32) []byte {
	box := fixture.Box
	table := box("stbl",
		box("stsd", []uint32{0, 1}, box("avc1", make([]byte, 78), box("avcC", []byte{1, 0, 0, 0, 0xFF}))),
		box("stsc", []uint32{0, 1, 1, frames, 1}), box("stsz", []uint32{0, frameSize, frames}), box("stco", []uint32{0, 1, 0}))
	track := box("trak", box("mdia", box("hdlr", []uint32{0, 0}, "vide"), box("minf", table)))
	return slices.Concat(box("ftyp", "isom"), box("moov", track), box("mdat", make([]byte, frames*frameSize)))
}

func TestAFileOverALimitIsRefused(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file   []byte
		change func(*limits)
		want   error
	}{
		"bytes read":      {longJPEG(1 << 20), func(l *limits) { l.read = 1 << 19 }, errTooMuchRead},
		"steps":           {film(1000, 1), func(l *limits) { l.steps = 1000 }, errTooManyParts},
		"edits":           {film(1000, 1), func(l *limits) { l.edits = 1000 }, errTooManyEdits},
		"memory of edits": {film(1000, 1), func(l *limits) { l.littleMemory, l.muchMemory = 10_000, 20_000 }, errTooMuchMemory},
		"memory of frame": {film(1, 30_000), func(l *limits) { l.littleMemory, l.muchMemory = 10_000, 20_000 }, errTooMuchMemory},
		"memory of block": {commentedGIF(1), func(l *limits) { l.littleMemory, l.muchMemory = 10_000, 20_000 }, errTooMuchMemory},
	} {
		require.NoError(t, newBlanker(serverLimits).try(c.file), name)
		err := limitedBy(c.change).try(c.file)
		require.ErrorIs(t, err, c.want, name)
		require.ErrorIs(t, err, ErrUnsupported, name)
	}
}

func TestTheServersOwnLimits(t *testing.T) {
	t.Parallel()
	b := newBlanker(serverLimits)
	require.NoError(t, b.try(film(3*3600*60, 1)), "three hours at 60 frames a second")
	require.ErrorIs(t, b.try(film(1<<21, 1)), ErrUnsupported)
	require.ErrorIs(t, b.try(film(1, maxBlock+1)), errTooLargeBlock)
	require.ErrorIs(t, b.try(commentedGIF(17)), errTooLargeBlock)
	require.ErrorIs(t, b.try(append(film(1, 1), bytes.Repeat(fixture.Box("free"), 1<<16)...)), errTooManyParts)
}

func TestFilesNestedTooDeepAreBlank(t *testing.T) {
	t.Parallel()
	wrap := func(thumbnail []byte, name string) []byte {
		exif := fixture.TIFF(fixture.Tags{0x10F: name, 0x201: fixture.Data(thumbnail), 0x202: len(thumbnail)})
		return fixture.WithSegment(longJPEG(1), 0xE1, append([]byte("Exif\x00\x00"), exif...))
	}
	file := wrap(longJPEG(1), "innermost")
	for range 20 {
		file = wrap(file, "outer")
	}
	blanked, err := server.openWatched(t.Context(), file, func() {})
	require.NoError(t, err)
	cleaned, err := io.ReadAll(blanked)
	require.NoError(t, err)
	require.Contains(t, string(cleaned), "outer")
	require.NotContains(t, string(cleaned), "innermost")
}

func TestASlowFileIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		_, err := newBlanker(serverLimits).openWatched(t.Context(), longJPEG(8<<20), func() { time.Sleep(50 * time.Second) })
		require.ErrorIs(t, err, errTooSlow)
		require.Equal(t, 150*time.Second, time.Since(start), "it stops after the read that passes the limit")
	})
}

func TestPlanningStopsWhenTheVisitorLeaves(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	reads := 0
	_, err := server.openWatched(ctx, longJPEG(8<<20), func() {
		reads++
		leave()
	})
	require.ErrorIs(t, err, context.Canceled)
	require.NotErrorIs(t, err, ErrUnsupported)
	require.Equal(t, 1, reads)
}

func TestAPanicCostsOnlyItsFile(t *testing.T) {
	b := limitedBy(func(l *limits) { l.littleAtOnce = 1 })
	_, err := b.openWatched(t.Context(), longJPEG(1), func() { panic("a fault in a walker") })
	require.ErrorIs(t, err, ErrUnsupported)
	require.NoError(t, b.try(longJPEG(1)))
}

func TestOnlySoManyArePlannedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBlanker(serverLimits)
		var reading atomic.Int64
		proceed, results := make(chan struct{}), make(chan error)
		for range b.littleAtOnce + 1 {
			go func() {
				_, err := b.openWatched(t.Context(), longJPEG(1), func() {
					reading.Add(1)
					<-proceed
				})
				results <- err
			}()
		}
		require.ErrorIs(t, <-results, ErrBusy)
		require.Equal(t, b.littleAtOnce, reading.Load())
		close(proceed)
		for range b.littleAtOnce {
			require.NoError(t, <-results)
		}
	})
}

func TestLargePlansShareMemoryUntilTheyAreClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := limitedBy(func(l *limits) { l.littleMemory, l.muchMemory, l.sharedMemory = 1<<19, 2<<20, 7<<19 })
		large := commentedGIF(1)
		original := &watched{Reader: bytes.NewReader(large), onRead: func() {}}
		first, err := b.open(t.Context(), original, original.Size(), "")
		require.NoError(t, err)
		require.ErrorIs(t, b.try(commentedGIF(3)), errTooMuchMemory, "a refused file gives its share back")
		_, err = b.openWatched(t.Context(), large, func() {})
		require.NoError(t, err)

		require.ErrorIs(t, b.try(large), ErrBusy)
		require.NoError(t, b.try(longJPEG(1)), "an ordinary photo doesn't wait for them")

		require.NoError(t, first.Close())
		require.NoError(t, first.Close(), "closing twice gives nothing back twice")
		require.True(t, original.closed)
		_, err = b.openWatched(t.Context(), large, func() {})
		require.NoError(t, err)
		require.ErrorIs(t, b.try(large), ErrBusy)
	})
}

package sandbox_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/media/edits"
	"albumen/internal/media/sandbox"
	"albumen/internal/testkit/fixture"
)

// blackTIFF writes a TIFF in 16-bit RGB without compression. Its pixels are a hole in the file, so it takes no disk.
func blackTIFF(t *testing.T, width, height uint32) (file *os.File, size int64) {
	const headerSize, long = 256, 4
	pixelBytes := width * height * 6
	tags := [][2]uint32{{256, width}, {257, height}, {258, 16}, {259, 1}, {262, 2}, {273, headerSize}, {277, 3}, {279, pixelBytes}}
	header := binary.LittleEndian.AppendUint16([]byte("II*\x00\x08\x00\x00\x00"), uint16(len(tags)))
	for _, tag := range tags {
		for _, word := range []uint32{tag[0] | long<<16, 1, tag[1]} {
			header = binary.LittleEndian.AppendUint32(header, word)
		}
	}
	file, size = fileOf(t, header), headerSize+int64(pixelBytes)
	require.NoError(t, os.Truncate(file.Name(), size))
	return file, size
}

func TestATIFFRendersInLessMemoryThanItsSize(t *testing.T) {
	t.Parallel()
	small := sandbox.NewPool(sandbox.Options{Budget: 128 << 20})
	defer small.Close()
	file, size := blackTIFF(t, 8000, 5000)
	result, err := small.Render(t.Context(), "", file, size, edits.Edits{})
	require.NoError(t, err)
	require.Nil(t, result.Failure)
	require.Equal(t, 8000, result.Metadata.Width)
}

func TestAFileThatOutgrowsItsShareGetsMore(t *testing.T) {
	t.Parallel()
	// Read through the parent, the file is held whole.
	file, size := blackTIFF(t, 6000, 4000)
	for budget, fits := range map[int64]bool{128 << 20: false, 384 << 20: true} {
		own := sandbox.NewPool(sandbox.Options{Budget: budget})
		result, err := own.Render(t.Context(), "", hooked{file, func() error { return nil }}, size, edits.Edits{})
		own.Close()
		require.NoError(t, err)
		require.Equal(t, fits, result.Failure == nil, result.Failure)
	}
}

func TestChildrenTogetherStayWithinTheBudget(t *testing.T) {
	t.Parallel()
	const share = 128<<20 - 6
	own := sandbox.NewPool(sandbox.Options{Workers: 6, Budget: 2 * share, MemoryLimit: share})
	defer own.Close()
	photo := fixture.JPEG(t, fixture.Options{})
	var working, crowded atomic.Int32
	var renders errgroup.Group
	for owner := range 6 {
		renders.Go(func() error {
			_, err := own.Render(t.Context(), strconv.Itoa(owner), hooked{bytes.NewReader(photo), func() error {
				if working.Add(1) > 2 {
					crowded.Add(1)
				}
				time.Sleep(100 * time.Millisecond)
				working.Add(-1)
				return nil
			}}, int64(len(photo)), edits.Edits{})
			return err
		})
	}
	require.NoError(t, renders.Wait())
	require.Zero(t, crowded.Load())
	require.LessOrEqual(t, len(children(os.Getpid(), share)), 2, "idle children count too")
}

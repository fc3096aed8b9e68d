package sandbox_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/edits"
	"albumen/internal/media/sandbox"
	"albumen/internal/testkit/fixture"
)

var pool *sandbox.Pool

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	pool = sandbox.NewPool(sandbox.Options{})
	code := m.Run()
	pool.Close()
	os.Exit(code)
}

func fileOf(t *testing.T, data []byte) *os.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "original")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	file, err := os.Open(path)
	require.NoError(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func attempt(t *testing.T, pool *sandbox.Pool, data []byte) sandbox.Result {
	t.Helper()
	result, err := pool.Render(t.Context(), "", fileOf(t, data), int64(len(data)), edits.Edits{})
	require.NoError(t, err)
	return result
}

func rendered(t *testing.T, data []byte) sandbox.Result {
	t.Helper()
	result := attempt(t, pool, data)
	require.Empty(t, result.Failure)
	return result
}

func decode(t *testing.T, data []byte) image.Image {
	t.Helper()
	picture, err := jpeg.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return picture
}

// colourAt takes a place in sixteenths of the width and the height.
func colourAt(picture image.Image, x, y int) color.NRGBA {
	size := picture.Bounds().Size()
	return color.NRGBAModel.Convert(picture.At(size.X*x/16, size.Y*y/16)).(color.NRGBA)
}

func requireColour(t *testing.T, want, got color.NRGBA, tolerance float64) {
	t.Helper()
	require.InDeltaSlice(t, []uint8{want.R, want.G, want.B}, []uint8{got.R, got.G, got.B}, tolerance, "want %v, got %v", want, got)
}

func requireCorners(t *testing.T, picture image.Image, tolerance float64) {
	t.Helper()
	for i, want := range fixture.Corners {
		requireColour(t, want, colourAt(picture, 2+i%2*12, 2+i/2*12), tolerance)
	}
}

// requireUpright checks that a medium shows the fixtures' picture, at that size and in its own colours.
func requireUpright(t *testing.T, result sandbox.Result, width, height int, tolerance float64) {
	t.Helper()
	require.Equal(t, image.Pt(width, height), image.Pt(result.Metadata.Width, result.Metadata.Height))
	for _, data := range [][]byte{result.Tile, result.Preview} {
		picture := decode(t, data)
		require.InEpsilon(t, float64(width)/float64(height), float64(picture.Bounds().Dx())/float64(picture.Bounds().Dy()), 0.02)
		requireCorners(t, picture, tolerance)
	}
}

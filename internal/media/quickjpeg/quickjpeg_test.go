package quickjpeg_test

import (
	"bytes"
	"image"
	"image/color"
	stdjpeg "image/jpeg"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/picture"
	"albumen/internal/media/quickjpeg"
	"albumen/internal/testkit/fixture"
)

// waves is smooth on the left and noisy on the right, so that it has both short blocks and full ones.
func waves(t testing.TB, width, height, noise int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	source := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			wave := func(period float64) uint8 {
				waves := 128 + 60*math.Sin(float64(x)/period) + 30*math.Cos(float64(y)/period)
				return uint8(waves + float64(random.IntN(1+noise*(2*x/width))))
			}
			source.SetNRGBA(x, y, color.NRGBA{wave(19), wave(23), wave(29), 255})
		}
	}
	return fixture.EncodePNG(t, source)
}

func difference(a, b picture.Plane) (most int) {
	for y := range min(a.Height, b.Height) {
		for x := range min(a.Width, b.Width) {
			d := int(a.Row(y)[x]) - int(b.Row(y)[x])
			most = max(most, d, -d)
		}
	}
	return most
}

func TestAgreesWithTurboJPEGAtFullSize(t *testing.T) {
	source := waves(t, 301, 77, 36)
	files := map[string][]byte{
		"by ffmpeg": fixture.FFmpeg(t, source, "-i", "IN", "-pix_fmt", "yuvj420p", "-q:v", "1", "-f", "mjpeg", "OUT"),
	}
	for _, options := range []string{
		"Q=100,subsample-mode=off", "Q=98,subsample-mode=on,optimize-coding", "Q=20", "Q=85,restart-interval=3",
	} {
		files[options] = fixture.Vips(t, source, ".jpg["+options+"]")
	}
	for name, data := range files {
		header := jpeg.ReadHeader(data)
		full := picture.Size{Width: header.Width, Height: header.Height}
		got, ok := quickjpeg.Decode(data, header, full)
		require.True(t, ok, name)
		want, _, err := picture.DecodeJPEG(data, full)
		require.NoError(t, err)
		require.Equal(t, full, got.Size())
		for i := range want.Planes {
			if got.Planes[i].Width == want.Planes[i].Width { // the chroma of 4:4:4 comes halved
				require.LessOrEqual(t, difference(want.Planes[i], got.Planes[i]), 1, "%s, plane %d", name, i)
			}
		}
	}
}

func TestEveryScaleAgreesWithResampling(t *testing.T) {
	for _, options := range []string{"subsample-mode=off", "subsample-mode=on"} {
		data := fixture.Vips(t, waves(t, 336, 96, 0), ".jpg[Q=98,"+options+"]")
		header := jpeg.ReadHeader(data)
		full, _, err := picture.DecodeJPEG(data, picture.Size{Width: 336, Height: 96})
		require.NoError(t, err)
		for eighths := 1; eighths <= 8; eighths++ {
			size := picture.Size{Width: 42 * eighths, Height: 12 * eighths}
			got, ok := quickjpeg.Decode(data, header, size)
			require.True(t, ok)
			require.Equal(t, size, got.Size())
			for i, plane := range full.Fitted(size, picture.Turn{}).Planes {
				fitted := got.Fitted(size, picture.Turn{})
				require.LessOrEqual(t, difference(plane, fitted.Planes[i]), 5, "%s at %d/8, plane %d", options, eighths, i)
			}
		}
	}
}

func TestDeclinesWhatItCannotVouchFor(t *testing.T) {
	source := waves(t, 64, 64, 36)
	whole := fixture.Vips(t, source, ".jpg[restart-interval=2,strip]")
	for name, data := range map[string][]byte{
		"progressive":    fixture.Vips(t, source, ".jpg[interlace]"),
		"cut":            whole[:len(whole)-20],
		"a lost restart": bytes.Replace(whole, []byte{0xFF, 0xD2}, nil, 1),
		"a longer run":   bytes.Replace(whole, []byte{0xFF, 0xD2}, []byte{1, 2, 0xFF, 0xD2}, 1),
	} {
		_, ok := quickjpeg.Decode(data, jpeg.ReadHeader(data), picture.Size{Width: 64, Height: 64})
		require.False(t, ok, name)
	}
}

func FuzzDecode(f *testing.F) {
	var grey bytes.Buffer
	require.NoError(f, stdjpeg.Encode(&grey, image.NewGray(image.Rect(0, 0, 9, 9)), nil))
	f.Add(grey.Bytes(), uint8(8))
	f.Add(fixture.Vips(f, waves(f, 40, 24, 36), ".jpg[restart-interval=2,optimize-coding,strip]"), uint8(5))
	f.Add(fixture.Vips(f, waves(f, 17, 9, 36), ".jpg[Q=100,strip]"), uint8(3))
	f.Fuzz(func(t *testing.T, data []byte, eighths uint8) {
		header := jpeg.ReadHeader(data)
		if header.Width*header.Height > 1<<20 {
			return
		}
		wanted := picture.Size{Width: header.Width * int(eighths%9) / 8, Height: header.Height * int(eighths%9) / 8}
		if got, ok := quickjpeg.Decode(data, header, wanted); ok {
			require.GreaterOrEqual(t, got.Size().Width, wanted.Width)
			require.GreaterOrEqual(t, got.Size().Height, wanted.Height)
		}
	})
}

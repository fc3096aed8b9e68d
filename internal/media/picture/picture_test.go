package picture_test

import (
	"encoding/hex"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/require"

	"albumen/internal/media/picture"
)

func noise(random *rand.Rand, width, height int) (picture.Picture, *image.Gray) {
	plane := picture.NewPlane(width, height)
	for i := range plane.Pix {
		plane.Pix[i] = byte(64 + random.IntN(128))
	}
	same := &image.Gray{Pix: plane.Pix, Stride: plane.Stride, Rect: image.Rect(0, 0, width, height)}
	return picture.Picture{Planes: []picture.Plane{plane}}, same
}

func requireSame(t *testing.T, want *image.NRGBA, got picture.Picture, tolerance int) {
	t.Helper()
	require.Equal(t, picture.Size{Width: want.Rect.Dx(), Height: want.Rect.Dy()}, got.Size())
	most := 0
	for y := range want.Rect.Dy() {
		for x, value := range got.Planes[0].Row(y) {
			difference := int(want.NRGBAAt(x, y).R) - int(value)
			most = max(most, difference, -difference)
		}
	}
	require.LessOrEqual(t, most, tolerance)
}

func TestResizingAndTurningAgreeWithAnotherLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	turns := []func(image.Image) *image.NRGBA{
		imaging.Clone, imaging.FlipH, imaging.Rotate180, imaging.FlipV,
		imaging.Transpose, imaging.Rotate270, imaging.Transverse, imaging.Rotate90,
	}
	for range 200 {
		width, height, first, second := 1+random.IntN(140), 1+random.IntN(140), random.IntN(8), random.IntN(8)
		ours, theirs := noise(random, width, height)
		turn := picture.Orientation(first + 1).Then(picture.Orientation(second + 1))
		requireSame(t, turns[second](turns[first](theirs)), ours.Fitted(ours.Size(), turn), 0)

		to := picture.Size{Width: width/3 + 1 + random.IntN(width), Height: height/3 + 1 + random.IntN(height)}
		requireSame(t, turns[second](turns[first](imaging.Resize(theirs, to.Width, to.Height, imaging.Lanczos))), ours.Fitted(to, turn), 2)
	}
}

func TestThePlaceholderIsAThumbHash(t *testing.T) {
	var pixels []byte
	for y := range 64 {
		for x := range 96 {
			blue := byte(60)
			if x > 30 && y > 40 {
				blue = 220
			}
			pixels = append(pixels, byte(40+2*x), byte(30+3*y), blue)
		}
	}
	want, err := hex.DecodeString("de180e1d947287889088777977787787c50e00f787") // from the JavaScript package thumbhash 0.1.1
	require.NoError(t, err)
	got := picture.FromRGB(pixels, 96, 64, 96*3, 3).Placeholder()
	require.Len(t, got, len(want))
	require.Equal(t, want[:5], got[:5])
	for i := 5; i < len(want); i++ { // it works from fewer pixels, so an amplitude may round the other way
		require.InDelta(t, want[i]&15, got[i]&15, 1)
		require.InDelta(t, want[i]>>4, got[i]>>4, 1)
	}
}

func TestNothingOfOnePictureShowsInTheNext(t *testing.T) {
	for range 2 {
		giveBack := picture.Borrow()
		buffer := picture.Buffer(3)
		require.Equal(t, []byte{0, 0, 0}, buffer)
		copy(buffer, "old")
		giveBack()
	}
}

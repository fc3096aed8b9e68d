package pixels_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/media/decode"
	"albumen/internal/media/picture"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/pixels"
	"albumen/internal/testkit/fixture"
)

var eight = picture.Size{Width: 8, Height: 8}

func pyramid(t *testing.T) *pixels.Pyramid {
	preview, err := decode.OpenPreview(fixture.JPEG(t, fixture.Options{Width: 403, Height: 301}))
	require.NoError(t, err)
	p, err := pixels.OfPreview(preview)
	require.NoError(t, err)
	return p
}

func assertColour(t *testing.T, want color.NRGBA, planes []float32, at int) {
	t.Helper()
	area := len(planes) / 3
	assert.InDeltaSlice(t, []byte{want.R, want.G, want.B}, []float32{planes[at], planes[area+at], planes[2*area+at]}, 6)
}

func TestAPartIsScaledIntoTheCornerOfItsPlanes(t *testing.T) {
	topRight := image.Rect(331, 0, 403, 61)
	planes := pyramid(t).Part(topRight, picture.Size{Width: 5, Height: 3}, eight, pixels.Format{High: 255})
	assertColour(t, fixture.Corners[1], planes, 2*8+4)
	assertColour(t, color.NRGBA{}, planes, 2*8+5)
	assertColour(t, color.NRGBA{}, planes, 3*8)

	planes = pyramid(t).Part(image.Rect(0, 0, 50, 50), eight, eight, pixels.Format{Low: -1, High: 1, BlueFirst: true})
	assert.InDelta(t, float32(fixture.Corners[0].R)/127.5-1, planes[2*64], 0.05)
}

func TestAWindowMayBeTurnedAndStickOut(t *testing.T) {
	// Its rows run down the picture, and follow each other from the right.
	turned := pixels.Window{Corner: 520 - 170i, Step: 80i, Size: eight}
	planes := pyramid(t).Colours(turned, pixels.Format{High: 255})
	for at, corner := range map[int]int{0: 1, 7: 3, 56: 0, 63: 2} {
		assertColour(t, fixture.Corners[corner], planes, at)
	}
}

func TestABoxStaysWithinThePicture(t *testing.T) {
	assert.Equal(t, recognition.Box{Y: 0.5, Width: 0.5, Height: 0.5}, pyramid(t).BoxAround(-20+900i, 201.5+150.5i))
}

package sandbox_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/require"

	"albumen/internal/media/edits"
	"albumen/internal/testkit/fixture"
)

func TestACropKeepsAllOfItsPixelsWhicheverDecoderRuns(t *testing.T) {
	options := fixture.Options{Width: 3200, Height: 2400}
	photo := fixture.JPEG(t, options)
	// After a quarter turn, the top left corner is what was the bottom left one.
	corner := edits.Edits{Rotation: 90, Framing: edits.Framing{Crop: edits.Crop{Width: 0.2, Height: 0.1}}}
	for format, file := range map[string][]byte{"JPEG": photo, "TIFF": fixture.Vips(t, photo, ".tif[compression=jpeg]")} {
		for _, inFull := range []bool{false, true} {
			result, err := pool.Picture(t.Context(), "", fileOf(t, file), int64(len(file)), corner, inFull)
			require.NoError(t, err)
			require.Nil(t, result.Failure, format)
			decoded, err := imaging.Decode(bytes.NewReader(result.Preview))
			require.NoError(t, err)
			require.Equal(t, image.Pt(480, 320), decoded.Bounds().Size(), format)
			got, want := imaging.Clone(decoded).NRGBAAt(479, 319), fixture.Corners[2]
			require.InDeltaSlice(t, []byte{want.R, want.G, want.B}, []byte{got.R, got.G, got.B}, 10, format)
		}
	}
}

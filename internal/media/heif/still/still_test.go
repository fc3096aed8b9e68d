package still_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/heif/still"
	"albumen/internal/testkit/fixture"
)

func FuzzOpen(f *testing.F) {
	f.Add(fixture.HEIC(f, fixture.Options{Width: 16, Height: 16, Orientation: 5}, nil,
		fixture.Box("clap", []int32{8, 1, 8, 1, 0, 1, 0, 1}), fixture.Box("colr", "nclx", []uint16{12, 13, 6}, byte(0))))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := still.Open(data)
		if err != nil {
			return
		}
		file.EXIF()
		file.XMP()
		file.Alpha()
		primary, err := file.Primary()
		if err != nil {
			return
		}
		require.Zero(t, len(primary.Tiles)%primary.Columns)
		require.True(t, primary.Crop.In(image.Rect(0, 0, primary.Size.Width, primary.Size.Height)))
		for _, tile := range primary.Tiles {
			require.NotEmpty(t, tile.Data)
		}
	})
}

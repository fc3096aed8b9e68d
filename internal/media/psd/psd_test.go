package psd_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/psd"
	"albumen/internal/testkit/fixture"
)

func TestColourModes(t *testing.T) {
	for name, c := range map[string]struct {
		mode, channels, depth uint16
		stored                any // two pixels, a channel at a time
		want                  []byte
	}{
		"bitmap":        {0, 1, 1, []byte{0x80}, []byte{0, 0, 0, 255, 255, 255}},
		"16 bits":       {1, 1, 16, []uint16{0x1234, 0xFFFF}, []byte{0x12, 0x12, 0x12, 255, 255, 255}},
		"linear floats": {1, 1, 32, []float32{0.2159, 7}, []byte{128, 128, 128, 255, 255, 255}},
		"Lab":           {9, 3, 8, []byte{255, 138, 128, 209, 128, 198}, []byte{255, 255, 255, 255, 0, 0}},
	} {
		const version, height, width, empty, plain = uint16(1), uint32(1), uint32(2), uint32(0), uint16(0)
		box := fixture.Box("8BPS", version, make([]byte, 6), c.channels, height, width, c.depth, c.mode,
			empty, empty, empty, plain, c.stored)
		file, err := psd.Open(box[4:])
		require.NoError(t, err, name)
		pixels, _, _, err := file.RGB(1)
		require.NoError(t, err, name)
		require.InDeltaSlice(t, c.want, pixels, 2, name)
	}
}

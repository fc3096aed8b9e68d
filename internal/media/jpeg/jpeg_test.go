package jpeg_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/span"
)

const (
	start = "\xFF\xD8"
	frame = "\xFF\xC0\x00\x08\x08\x00\x02\x00\x03\x03"
	scan  = "\xFF\xDA\x00\x02"
)

func TestSegmentsStepOverStrayBytesAndThroughPixels(t *testing.T) {
	const pixels = "a\xFF\x00b\xFF\xD3c" // with an escaped byte and a restart
	var found []string
	for s := range jpeg.Segments(span.Of([]byte(start + "\xFF\xFE\x00\x04hi" + "stray\xFF" + scan + pixels + "\xFF\xD9"))) {
		found = append(found, fmt.Sprintf("%X %s", s.Marker, s.Contents.Bytes()))
	}
	require.Equal(t, []string{"FE hi", "FF ", "DA ", "100 " + pixels, "D9 "}, found)
}

func TestAHeaderForgivesStrayBytesButASearchDoesNot(t *testing.T) {
	tidy, untidy := []byte(start+frame+scan), []byte(start+frame+"stray"+scan)
	header := jpeg.ReadHeader(untidy)
	require.Equal(t, []int{3, 2, len(untidy)}, []int{header.Width, header.Height, header.Scan})
	found, _ := jpeg.Largest(append(untidy, tidy...))
	require.Equal(t, tidy, found)
}

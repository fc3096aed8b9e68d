package library

import (
	"slices"

	"albumen/internal/media/meta"
)

// clockwise lists EXIF's orientations so that each is a quarter turn on from the one before: the plain ones, and the mirrored.
var clockwise = []int{1, 6, 3, 8, 2, 7, 4, 5}

// rotationTo returns the turn that leads from the file's own orientation to a sidecar's, or 0 if either is unknown.
// A photo that only one of the two mirrors is set upright, and not mirrored.
func (m *Medium) rotationTo(orientation int) int {
	from, to := slices.Index(clockwise, m.Orientation), slices.Index(clockwise, orientation)
	// The decoders of these formats turn the pixels, so a program that writes "upright" may mean what it was shown.
	turnsItself := slices.Contains([]string{"image/heic", "image/heif", "image/avif", "image/jxl"}, m.MIME)
	if from < 0 || to < 0 || turnsItself && orientation == 1 {
		return 0
	}
	return (to - from + len(clockwise)) % 4 * 90
}

// ShownOrientation is the orientation of a photo with the user's turn on top, or 0 if it is unknown.
func (m *Medium) ShownOrientation() int {
	own := slices.Index(clockwise, m.Orientation)
	if own < 0 || m.Kind != meta.Photo {
		return 0
	}
	return clockwise[own/4*4+(own+m.Rotation/90)%4]
}

package library

import (
	"slices"

	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
)

// clockwise lists EXIF's orientations so that each is a quarter turn on from the one before: the plain ones, and the mirrored.
var clockwise = []int{1, 6, 3, 8, 2, 7, 4, 5}

// mirrored takes and returns an index of clockwise.
func mirrored(at int) int { return (1-at/4)*4 + (4-at%4)%4 }

// editsOf returns the edits that a sidecar gives a photo. One that only turns or mirrors it takes its crop along.
func (d Description) editsOf(m *Medium) edits.Edits {
	stated := m.TurnedTo(d.Rotation)
	if d.Framing != nil {
		stated = edits.Edits{Rotation: d.Rotation, Framing: *d.Framing}
	}
	turn, known := m.turnTo(d.Orientation)
	if !known || turn == (edits.Edits{}) && (d.Framing != nil || d.Rotation != 0) {
		return stated.Tidy()
	}
	if turn.Flipped != stated.Flipped {
		stated = stated.Mirrored()
	}
	return stated.TurnedTo(turn.Rotation)
}

// turnTo returns the rotation and the flip that lead from the file's own orientation to a sidecar's, if both are known.
func (m *Medium) turnTo(orientation int) (turn edits.Edits, known bool) {
	from, to := slices.Index(clockwise, m.Orientation), slices.Index(clockwise, orientation)
	// The decoders of these formats turn the pixels, so a program that writes "upright" may mean what it was shown.
	turnsItself := slices.Contains([]string{"image/heic", "image/heif", "image/avif", "image/jxl"}, m.MIME)
	if from < 0 || to < 0 || turnsItself && orientation == 1 {
		return turn, false
	}
	if from/4 != to/4 {
		turn.Flipped, to = true, mirrored(to)
	}
	turn.Rotation = (to - from + len(clockwise)) % 4 * 90
	return turn, true
}

// ShownOrientation is the orientation of a photo with the user's turn and flip on top, or 0 if it is unknown.
func (m *Medium) ShownOrientation() int {
	own := slices.Index(clockwise, m.Orientation)
	if own < 0 || m.Kind != meta.Photo {
		return 0
	}
	shown := own/4*4 + (own+m.Rotation/90)%4
	if m.Flipped {
		shown = mirrored(shown)
	}
	return clockwise[shown]
}

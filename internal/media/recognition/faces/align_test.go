package faces

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestATiltedFaceIsNotTakenForOneSeenFromTheSide(t *testing.T) {
	var s sighting
	const tiltAndScale = 2 + 1i
	for i, point := range template {
		s.landmarks[i] = 100 + point*tiltAndScale
	}
	assert.InDelta(t, 0, s.turn(), 0.01)

	s.landmarks[2] += 30 * tiltAndScale // the nose is beyond an eye
	assert.Greater(t, s.turn(), telling.turn)
}

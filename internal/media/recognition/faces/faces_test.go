package faces_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/faces"
	"albumen/internal/testkit/fixture"
	"albumen/internal/testkit/modeltest"
)

// finder is opened by the first test that needs it.
var finder models.Network

func facesIn(t *testing.T, width, height int, portraits ...fixture.Portrait) []recognition.Face {
	t.Helper()
	if finder == nil {
		finder = modeltest.Open(t, faces.Model)
	}
	return modeltest.Look(t, finder, fixture.Scene{Width: width, Height: height, Portraits: portraits}.JPEG(t)).Faces
}

func cosine(a, b recognition.Face) (sum float32) {
	for i := range a.Vector {
		sum += a.Vector[i] * b.Vector[i]
	}
	return sum
}

func TestTwoPeopleAreFoundAndToldApart(t *testing.T) {
	found := facesIn(t, 640, 480, fixture.Portrait{Of: fixture.Hopper, Size: 320}, fixture.Portrait{Of: fixture.Collins, X: 384, Y: 224})
	require.Len(t, found, 2)
	for i, middle := range [][2]float32{{0.25, 0.33}, {0.8, 0.73}} {
		box := found[i].Box
		assert.InDeltaSlice(t, middle[:], []float32{box.X + box.Width/2, box.Y + box.Height/2}, 0.04)
		assert.InDelta(t, 0.17, box.Width, 0.05)
		assert.True(t, found[i].Clear)
		assert.Len(t, found[i].Vector, recognition.FaceDimensions)
		assert.InDelta(t, 1, cosine(found[i], found[i]), 0.001)
	}
	assert.Less(t, cosine(found[0], found[1]), float32(0.3))
}

func TestAPersonIsTheSameHoweverTheyAreShown(t *testing.T) {
	plain := facesIn(t, 256, 256, fixture.Portrait{Of: fixture.Hopper})
	require.Len(t, plain, 1)
	for name, shown := range map[string]struct {
		width, height int
		fixture.Portrait
	}{
		"tilted":        {640, 480, fixture.Portrait{Tilt: 30}},
		"far away":      {1920, 1440, fixture.Portrait{X: 1500, Y: 900, Size: 120}},
		"in a close-up": {720, 960, fixture.Portrait{X: -440, Y: -320, Size: 1600}},
		"in a panorama": {4000, 500, fixture.Portrait{X: 3700, Y: 100}},
	} {
		t.Run(name, func(t *testing.T) {
			shown.Of = fixture.Hopper
			found := facesIn(t, shown.width, shown.height, shown.Portrait)
			require.Len(t, found, 1)
			assert.True(t, found[0].Clear)
			assert.Greater(t, cosine(plain[0], found[0]), float32(0.8))
		})
	}
}

func TestEveryoneInALargeGroupIsFound(t *testing.T) {
	var group []fixture.Portrait
	for i := range 30 {
		group = append(group, fixture.Portrait{Of: fixture.Hopper, X: i % 15 * 190, Y: 500 + i/15*200, Size: 90, Tilt: float64(i%5*4 - 8)})
	}
	assert.Len(t, facesIn(t, 2880, 1440, group...), 30)
}

func TestPoorFacesMakeNoPeople(t *testing.T) {
	clearOnes := func(portraits ...fixture.Portrait) (clearness []bool) {
		for _, face := range facesIn(t, 800, 600, portraits...) {
			clearness = append(clearness, face.Clear)
		}
		return clearness
	}
	small := fixture.Portrait{Of: fixture.Collins, X: 640, Size: 130}
	assert.Equal(t, []bool{true}, clearOnes(small))
	assert.Equal(t, []bool{true, false}, clearOnes(small, fixture.Portrait{Of: fixture.Hopper, Size: 520}), "in the background")
	assert.Equal(t, []bool{false}, clearOnes(fixture.Portrait{Of: fixture.Collins, Size: 88}), "small")
	assert.Empty(t, clearOnes(fixture.Portrait{Of: fixture.Collins, Size: 50}), "tiny")
	assert.Equal(t, []bool{false}, clearOnes(fixture.Portrait{Of: fixture.Collins, Blur: 1.5}), "soft")
	assert.Empty(t, clearOnes(fixture.Portrait{Of: fixture.Collins, Blur: 5}), "blurred")
}

func TestPicturesOfAnyShapeMayHaveNoFace(t *testing.T) {
	for _, size := range [][2]int{{640, 480}, {1, 1}, {3, 2000}, {2000, 3}} {
		assert.Empty(t, facesIn(t, size[0], size[1]))
	}
}

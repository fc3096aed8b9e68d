package edits_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"albumen/internal/media/edits"
)

var anyEdits = rapid.Custom(func(t *rapid.T) edits.Edits {
	share := func(name string) float64 { return float64(rapid.IntRange(1, 50).Draw(t, name)) / 100 }
	return edits.Edits{Rotation: 90 * rapid.IntRange(0, 3).Draw(t, "turns"), Framing: edits.Framing{
		Flipped: rapid.Bool().Draw(t, "flipped"),
		Angle:   float64(rapid.IntRange(-45, 45).Draw(t, "angle")),
		Crop:    edits.Crop{X: share("x"), Y: share("y"), Width: share("width"), Height: share("height")},
	}}
})

func TestEditsKeepWithinThePictureAndCanBeReversed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := anyEdits.Draw(t, "edits")
		width, height := rapid.IntRange(1, 9000).Draw(t, "width"), rapid.IntRange(1, 9000).Draw(t, "height")
		require.True(t, e.Valid())
		require.Equal(t, e, e.Turned(90).Turned(270))
		require.Equal(t, e.Turned(270), e.Mirrored().Turned(90).Mirrored())
		require.Equal(t, 180, e.TurnedTo(180).Rotation)

		uncropped := edits.Framing{Angle: e.Angle}
		for _, corner := range []edits.Crop{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
			at := uncropped.Unframed(corner, width, height)
			require.InDeltaSlice(t, []float64{0.5, 0.5}, []float64{at.X, at.Y}, 0.500001)
		}

		face := edits.Crop{X: 0.2, Y: 0.3, Width: 0.1, Height: 0.2}
		back := e.Unframed(e.Shown(face, width, height), width, height)
		require.InDeltaSlice(t, []float64{0.2, 0.3, 0.1, 0.2}, []float64{back.X, back.Y, back.Width, back.Height}, 1e-6)
	})
}

func TestEditsThatCannotBeAppliedAreNotValid(t *testing.T) {
	assert.False(t, edits.Edits{Rotation: 45}.Valid())
	for _, framing := range []edits.Framing{
		{Angle: 46}, {Angle: math.NaN()},
		{Crop: edits.Crop{X: 0.6, Width: 0.5, Height: 1}}, {Crop: edits.Crop{Width: 1}}, {Crop: edits.Crop{Y: -0.1, Width: 1, Height: 0.5}},
	} {
		assert.False(t, edits.Edits{Framing: framing}.Valid(), "%v", framing)
	}
	assert.Zero(t, edits.Edits{Framing: edits.Framing{Crop: edits.Crop{Width: 0.9999999, Height: 1}}}.Tidy())
}

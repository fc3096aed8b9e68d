package search

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/recognition"
)

// lopsided has what makes a model's vectors hard to round: all have much in common, and that in a few components.
func lopsided(random *rand.Rand) recognition.Vector {
	vector := make(recognition.Vector, dimensions)
	vector[3], vector[500] = 25, -18
	var squares float64
	for i := range vector {
		vector[i] += float32(random.NormFloat64())
		squares += float64(vector[i] * vector[i])
	}
	for i := range vector {
		vector[i] /= float32(math.Sqrt(squares))
	}
	return vector
}

func TestCosinesSurviveTurningRoundingAndSketching(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	query := lopsided(random)
	direction := DirectionOf(query)
	var vectors []rounded
	var cosines []float32
	for range slotsPerSheet {
		vector := lopsided(random)
		var cosine float32
		for i := range vector {
			cosine += vector[i] * query[i]
		}
		vectors, cosines = append(vectors, *roundedOf(DirectionOf(vector))), append(cosines, cosine)
	}
	mean := meanOf(vectors)
	stored := mean[:]
	for i := range vectors {
		stored = sketchOf(&vectors[i], mean, uint8(i)).appendTo(stored)
	}
	var read sheet
	require.NoError(t, read.Scan(stored))

	var squaredErrors float64
	for i := range vectors {
		require.InDelta(t, cosines[i], direction.cosine(&vectors[i]), 0.002)
		estimate := direction.cosine(&read.mean) + probeOf(direction).beyondMean(&read.sketches[i])
		squaredErrors += math.Pow(float64(estimate-cosines[i]), 2)
	}
	require.Less(t, math.Sqrt(squaredErrors/slotsPerSheet), 0.012, "by the mean alone, the error would be 0.024")
	require.Error(t, read.Scan(stored[:len(stored)-1]))
}

func TestStoredVectorsKeepTheirRotation(t *testing.T) {
	stored := roundedOf(DirectionOf(recognition.Vector{0.6, 0, 0.8}))
	require.Equal(t, []byte{0x07, 0x22, 0xef, 0xfc, 0xef, 0x04, 0x03, 0x0a}, stored[:8], "raise ContentVersion")
}

func TestAThingThatIsNotThereGetsAtMostTwoGuesses(t *testing.T) {
	ranks := func(cosines ...float32) (ranks []Rank) {
		for i, cosine := range cosines {
			ranks = append(ranks, rankByCosine(cosine, slotID(i)))
		}
		return ranks
	}
	for _, c := range []struct {
		ranks       []Rank
		among, want int
	}{
		{ranks(0.17, 0.09, 0.055, 0.04), 100, 3},
		{ranks(0.08, 0.08, 0.08, 0.08), 100, 2},
		{ranks(0.055, 0.04), 100, 0},
		{ranks(0.14, 0.13, 0.12, 0.11), 100, 4},
		{ranks(0.14, 0.13, 0.12, 0.11), 100_000, 2},
		{ranks(0.2, 0.13, 0.11, 0.08), 100_000, 3},
		{nil, 0, 0},
	} {
		hits, _ := LikeWords(c.ranks, Field{Size: c.among})
		require.Len(t, hits, c.want, "%v among %d", c.ranks, c.among)
	}
	vague := ranks(0.13, 0.11, 0.09, 0.08, 0.07)
	for field, want := range map[Field]int{{100, 0.045}: 3, {100, 0.09}: 2, {5, 0.096}: 5} {
		hits, _ := LikeWords(vague, field)
		require.Len(t, hits, want, "%v", field)
	}
}

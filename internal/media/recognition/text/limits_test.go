package text

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheLargestLinesAreKeptWithinTheLimits(t *testing.T) {
	headline := outline{length: 400, height: 80}
	words := append(slices.Repeat([]outline{{length: 40, height: 20}}, 2*maxLines), headline)
	kept := withinLimits(words)
	assert.Len(t, kept, maxLines)
	assert.Equal(t, headline, kept[0])

	assert.Len(t, withinLimits(slices.Repeat([]outline{{length: 2000, height: 20}}, maxLines)), maxLength/100)
	assert.Empty(t, withinLimits([]outline{{length: 100, height: leastHeight - 1}}))
}

func TestTilesCoverEveryLength(t *testing.T) {
	for length := detectorStep; length < 9000; length += detectorStep {
		covered := tileOverlap
		for _, tile := range spans(length, tileEdge) {
			require.Equal(t, covered-tileOverlap, tile.from)
			require.Zero(t, tile.length()%detectorStep)
			require.LessOrEqual(t, tile.length(), tileEdge)
			covered = tile.to
		}
		require.Equal(t, length, covered)
	}
}

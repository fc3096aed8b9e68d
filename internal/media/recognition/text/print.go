package text

import (
	"image"
	"slices"

	"albumen/internal/media/picture"
)

// Small print is lost in a small copy of a picture. But it is easily told from most else at the full size: thin strokes
// on an even ground. This finds the spot that is most like that, for the detector to examine.

const (
	cell                  = 32
	spotColumns, spotRows = 4, 3
	rowStep               = 4 // only one row in so many is examined
)

// A spot is worth the detector's time from these means of its cells. Photos have twigs and railings, which screenshots don't.
const photoLikeness, screenshotLikeness = 6.0, 1.0

// likeliestPrint returns the spot that is most like small print, unless none is like it at all.
func likeliestPrint(luma picture.Plane) (spot image.Rectangle, found bool) {
	columns, rows := luma.Width/cell, luma.Height/cell
	likeness := make([]float64, columns*rows)
	for at := range likeness {
		likeness[at] = likenessToPrint(luma, at%columns*cell, at/columns*cell)
	}
	best := photoLikeness * spotColumns * spotRows
	if isEven(luma) {
		best = screenshotLikeness * spotColumns * spotRows
	}
	for top := range rows - spotRows + 1 {
		for left := range columns - spotColumns + 1 {
			sum := 0.0
			for n := range spotColumns * spotRows {
				sum += likeness[(top+n/spotColumns)*columns+left+n%spotColumns]
			}
			if sum > best {
				best, spot = sum, image.Rect(left*cell, top*cell, (left+spotColumns)*cell, (top+spotRows)*cell)
			}
		}
	}
	return spot, !spot.Empty()
}

// likenessToPrint counts the strokes that a cell's rows cross, and weighs them by how much of the cell is plain ground.
func likenessToPrint(luma picture.Plane, left, top int) float64 {
	const leastContrast, enoughStrokes = 40, 12
	var samples [cell * cell / rowStep]byte
	for row := range cell / rowStep {
		copy(samples[row*cell:], luma.Row(top + row*rowStep)[left:left+cell])
	}
	darkest, lightest := int(slices.Min(samples[:])), int(slices.Max(samples[:]))
	contrast := lightest - darkest
	if contrast < leastContrast {
		return 0
	}
	// The shades from the darkest to the lightest, in four bands.
	var bands [4]int
	var crossings, previous int
	perShade := len(bands) << 16 / (contrast + 1)
	for at, value := range samples {
		band := (int(value) - darkest) * perShade >> 16
		bands[band]++
		crossings += (band/2 ^ previous) * min(at%cell, 1)
		previous = band / 2
	}
	ground := float64(max(bands[0], bands[3])) / float64(len(samples))
	return float64(min(crossings/2, enoughStrokes)) * min(max(4*(ground-0.45), 0), 1)
}

// isEven reports whether most of a picture is perfectly plain, as a screenshot is and a camera's picture isn't.
func isEven(luma picture.Plane) bool {
	const run = 16
	lead := 0
	for y := 0; y < luma.Height; y += run {
		for part := range slices.Chunk(luma.Row(y), run) {
			if slices.Max(part) == slices.Min(part) {
				lead++
			} else {
				lead--
			}
		}
	}
	return lead > 0
}

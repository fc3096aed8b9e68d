package text

import (
	"fmt"
	"image"
	"math"

	"albumen/internal/media/onnx"
	"albumen/internal/media/picture"
	"albumen/internal/media/recognition/pixels"
)

var networkFormat = pixels.Format{Low: -1, High: 1, BlueFirst: true}

const (
	// The edges of the detector's input are multiples of this.
	detectorStep = 32
	// The detector's memory grows with its input, so a larger one is cut into tiles that overlap.
	tileEdge, tileOverlap = 768, 64
	tileArea              = 768 * 448

	inkChance  = 0.3 // from which a pixel belongs to a line
	lineChance = 0.6 // that a line's pixels must have on average
)

// heatMap has the chance of each pixel of a scaled part of the picture to be in the core of a line.
type heatMap struct {
	chances []float32
	size    picture.Size
	part    image.Rectangle
}

// detect finds the lines in a part of the picture, which it sees at about the given scale.
func (s *scanner) detect(p *pixels.Pyramid, part image.Rectangle, scale float64) ([]outline, error) {
	steps := func(length int) int {
		return max(int(math.Round(float64(length)*scale/detectorStep)), 1) * detectorStep
	}
	size := picture.Size{Width: steps(part.Dx()), Height: steps(part.Dy())}
	heat := heatMap{chances: make([]float32, size.Width*size.Height), size: size, part: part}
	for _, columns := range spans(size.Width, tileEdge) {
		for _, rows := range spans(size.Height, tileArea/columns.length()) {
			if err := s.detectTile(p, heat, columns, rows); err != nil {
				return nil, err
			}
		}
	}
	return heat.outlines(), nil
}

// span is the pixels from one up to another.
type span struct{ from, to int }

func (s span) length() int { return s.to - s.from }

// spans covers a length with overlapping pieces of about equal size, in the detector's steps.
func spans(length, most int) (all []span) {
	count := max((length-tileOverlap+most-tileOverlap-1)/(most-tileOverlap), 1)
	start := func(i int) int { return (length - tileOverlap) * i / count / detectorStep * detectorStep }
	for i := range count {
		all = append(all, span{start(i), start(i+1) + tileOverlap})
	}
	return all
}

// detectTile fills a tile of the map. Of what it shares with the tiles before it, it leaves them their half.
func (s *scanner) detectTile(p *pixels.Pyramid, heat heatMap, columns, rows span) error {
	size := picture.Size{Width: columns.length(), Height: rows.length()}
	inPicture := func(x, y int) image.Point {
		return heat.part.Min.Add(image.Pt(x*heat.part.Dx()/heat.size.Width, y*heat.part.Dy()/heat.size.Height))
	}
	part := image.Rectangle{Min: inPicture(columns.from, rows.from), Max: inPicture(columns.to, rows.to)}
	outputs, err := s.detector.Run(onnx.Tensor{Shape: pixels.Shape(size), Data: p.Part(part, size, size, networkFormat)})
	if err != nil {
		return fmt.Errorf("find lines of text: %w", err)
	}
	left, top := min(columns.from, tileOverlap/2), min(rows.from, tileOverlap/2)
	for y := top; y < size.Height; y++ {
		copy(heat.chances[(rows.from+y)*heat.size.Width+columns.from+left:], outputs[0].Data[y*size.Width:][left:size.Width])
	}
	return nil
}

// outlines returns one for each patch of likely pixels. It wipes the map.
func (h heatMap) outlines() (found []outline) {
	across, down := float64(h.part.Dx())/float64(h.size.Width), float64(h.part.Dy())/float64(h.size.Height)
	for start, chance := range h.chances {
		if chance < inkChance {
			continue
		}
		patch, chance := h.takePatch(start)
		if chance < lineChance || len(patch) < 8 {
			continue
		}
		points := make([]pixels.Point, len(patch))
		for i, at := range patch {
			x, y := float64(at%h.size.Width)+0.5, float64(at/h.size.Width)+0.5
			points[i] = complex(float64(h.part.Min.X)+x*across, float64(h.part.Min.Y)+y*down)
		}
		found = append(found, outlineOf(points, down))
	}
	return found
}

// takePatch wipes the likely pixels that are connected to one, and returns them and their mean chance.
func (h heatMap) takePatch(start int) (patch []int, chance float32) {
	take := func(at int) {
		if at >= 0 && at < len(h.chances) && h.chances[at] >= inkChance {
			chance += h.chances[at]
			h.chances[at] = 0
			patch = append(patch, at)
		}
	}
	take(start)
	for next := 0; next < len(patch); next++ {
		at := patch[next]
		take(at - h.size.Width)
		take(at + h.size.Width)
		if at%h.size.Width > 0 {
			take(at - 1)
		}
		if (at+1)%h.size.Width > 0 {
			take(at + 1)
		}
	}
	return patch, chance / float32(len(patch))
}

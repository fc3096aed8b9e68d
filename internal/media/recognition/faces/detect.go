package faces

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"albumen/internal/media/onnx"
	"albumen/internal/media/picture"
	"albumen/internal/media/recognition/pixels"
)

// YuNet answers for the cells of three grids. Its input's edges are multiples of the coarsest.
var strides = []int{8, 16, coarsestStride}

const coarsestStride = 32

var detectorFormat = pixels.Format{High: 255, BlueFirst: true}

// faintScore is the least at which a face is worth a closer look.
const faintScore = 0.6

// sighting is a face as YuNet sees it, in the picture's pixels.
type sighting struct {
	centre        pixels.Point
	width, height float64
	landmarks     [5]pixels.Point // the eyes, the nose and the mouth's corners, each pair from the picture's left
	score         float64
}

// size is the edge of a square of the face's area.
func (s sighting) size() float64 { return math.Sqrt(s.width * s.height) }

// overlaps reports whether two sightings are of one face: they share half of the smaller one.
func (s sighting) overlaps(other sighting) bool {
	apart := s.centre - other.centre
	across := min((s.width+other.width)/2-math.Abs(real(apart)), s.width, other.width)
	down := min((s.height+other.height)/2-math.Abs(imag(apart)), s.height, other.height)
	return across > 0 && down > 0 && 2*across*down > min(s.width*s.height, other.width*other.height)
}

// distinct keeps the best sighting of each face, the best first.
func distinct(all []sighting) (kept []sighting) {
	slices.SortStableFunc(all, func(a, b sighting) int { return cmp.Compare(b.score, a.score) })
	for _, s := range all {
		if !slices.ContainsFunc(kept, s.overlaps) {
			kept = append(kept, s)
		}
	}
	return kept
}

// detectorOutputs names four outputs for each stride.
func detectorOutputs() (names []string) {
	for _, stride := range strides {
		for _, kind := range []string{"cls", "obj", "bbox", "kps"} {
			names = append(names, fmt.Sprintf("%s_%d", kind, stride))
		}
	}
	return names
}

// scan looks at the whole picture, reduced to at most so many pixels.
func (f *finder) scan(p *pixels.Pyramid, area int) ([]sighting, error) {
	scale := scaleFor(p.Size(), area)
	size := p.Size().Scaled(scale)
	padded := pixels.RoundedUp(size, coarsestStride)
	return f.detect(p.Padded(size, padded, detectorFormat), pixels.Window{Step: complex(1/scale, 0), Size: padded})
}

// largestScale still shows the smallest face that is of any use.
const largestScale = 0.5

func scaleFor(size picture.Size, area int) float64 {
	return min(largestScale, math.Sqrt(float64(area)/float64(size.Width*size.Height)))
}

// detect runs YuNet on the planes of a window.
func (f *finder) detect(planes []float32, w pixels.Window) ([]sighting, error) {
	outputs, err := f.detector.Run(onnx.Tensor{Shape: pixels.Shape(w.Size), Data: planes})
	if err != nil {
		return nil, fmt.Errorf("find faces: %w", err)
	}
	var found []sighting
	for i, stride := range strides {
		classes, objects, boxes, landmarks := outputs[4*i].Data, outputs[4*i+1].Data, outputs[4*i+2].Data, outputs[4*i+3].Data
		columns, cellSize := w.Size.Width/stride, w.Scale()*float64(stride)
		for cell := range classes {
			score := math.Sqrt(float64(classes[cell] * objects[cell]))
			if score < faintScore {
				continue
			}
			place := func(offset []float32) pixels.Point {
				inCells := complex(float64(cell%columns)+float64(offset[0]), float64(cell/columns)+float64(offset[1]))
				return w.InPicture(inCells * complex(float64(stride), 0))
			}
			box := boxes[4*cell:]
			s := sighting{centre: place(box), score: score}
			s.width, s.height = cellSize*math.Exp(float64(box[2])), cellSize*math.Exp(float64(box[3]))
			for n := range s.landmarks {
				s.landmarks[n] = place(landmarks[10*cell+2*n:])
			}
			found = append(found, s)
		}
	}
	return distinct(found), nil
}

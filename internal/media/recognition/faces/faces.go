package faces

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"albumen/internal/media/decode"
	"albumen/internal/media/onnx"
	"albumen/internal/media/picture"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/pixels"
)

// YuNet sees faces of about 10 to 300 pixels, so a picture is scanned at up to three sizes.
const (
	usualArea   = 640 * 480
	closeUpArea = 160 * 120
	crowdArea   = 1280 * 960

	// A picture is scanned as a crowd once the usual scan has seen a face of fewer of its own pixels than this.
	crowdFace = 16
)

const slightTilt = 5 * math.Pi / 180

// maxFaces is how many faces of one picture are kept, the largest first.
const maxFaces = 100

// standard is what a face must reach.
type standard struct {
	score     float64
	pixels    float64 // its size
	share     float64 // its size, against that of the picture's largest face
	turn      float64
	sharpness float64
}

var (
	// Below this, SFace's vector says too little of who it is, and the face is left out.
	usable = standard{score: 0.84, pixels: 32, share: 0.15, turn: 1.5, sharpness: 0.2}
	// From this on, a face is Clear.
	telling = standard{score: 0.88, pixels: 40, share: 0.33, turn: 0.65, sharpness: 0.27}
)

type finder struct{ detector, describer *onnx.Session }

// Look finds the faces that can be told apart, the largest first.
func (f *finder) Look(preview *decode.Preview, into *recognition.Result) error {
	p, err := pixels.OfPreview(preview)
	if err != nil {
		return err
	}
	seen, err := f.sightings(p)
	if err != nil {
		return err
	}
	for _, s := range seen {
		if !usable.metBy(p, s, seen[0]) {
			continue
		}
		face, err := f.describe(p, s, seen[0])
		if err != nil {
			return err
		}
		into.Faces = append(into.Faces, face)
	}
	return nil
}

func (st standard) metBy(p *pixels.Pyramid, s, largest sighting) bool {
	large := s.size() >= max(st.pixels, st.share*largest.size())
	return large && s.score >= st.score && s.turn() <= st.turn && sharpness(p.Grey(s.aligned())) >= st.sharpness
}

// sightings returns the faces that hold up to a closer look, the largest first.
func (f *finder) sightings(p *pixels.Pyramid) ([]sighting, error) {
	candidates, err := f.candidates(p)
	if err != nil {
		return nil, err
	}
	var seen []sighting
	for _, candidate := range candidates[:min(len(candidates), 2*maxFaces)] {
		if candidate.size() < 0.8*usable.pixels {
			continue
		}
		s, err := f.closer(p, candidate)
		// YuNet underrates a tilt, so a face that wasn't upright after all gets another look.
		if err == nil && s.score > 0 && math.Abs(cmplx.Phase(s.aligned().Step/candidate.aligned().Step)) > slightTilt {
			s, err = f.closer(p, s)
		}
		if err != nil {
			return nil, err
		}
		if s.score >= usable.score {
			seen = append(seen, s)
		}
	}
	seen = distinct(seen)
	slices.SortStableFunc(seen, func(a, b sighting) int { return cmp.Compare(b.size(), a.size()) })
	return seen[:min(len(seen), maxFaces)], nil
}

// candidates returns what may be faces, the likeliest first.
func (f *finder) candidates(p *pixels.Pyramid) ([]sighting, error) {
	found, err := f.scan(p, usualArea)
	if err != nil {
		return nil, err
	}
	areas := []int{closeUpArea}
	scale := scaleFor(p.Size(), usualArea)
	if scale < largestScale && slices.ContainsFunc(found, func(s sighting) bool { return s.size()*scale < crowdFace }) {
		areas = append(areas, crowdArea)
	}
	for _, area := range areas {
		more, err := f.scan(p, area)
		if err != nil {
			return nil, err
		}
		found = append(found, more...)
	}
	return distinct(found), nil
}

// closer looks again at one face, upright and at the size that YuNet sees best. That makes the landmarks exact, and
// the scores of large and small faces comparable. The score is 0 if there is no face after all.
func (f *finder) closer(p *pixels.Pyramid, candidate sighting) (sighting, error) {
	const edge, faceSize = 128, 64
	step := cmplx.Rect(candidate.size()/faceSize, cmplx.Phase(candidate.aligned().Step))
	w := pixels.Window{Corner: candidate.centre - step*(edge+edge*1i)/2, Step: step, Size: picture.Size{Width: edge, Height: edge}}
	found, err := f.detect(p.Colours(w, detectorFormat), w)
	if at := slices.IndexFunc(found, candidate.overlaps); at >= 0 {
		return found[at], nil
	}
	return sighting{}, err
}

func (f *finder) describe(p *pixels.Pyramid, s, largest sighting) (recognition.Face, error) {
	w := s.aligned()
	outputs, err := f.describer.Run(onnx.Tensor{Shape: pixels.Shape(w.Size), Data: p.Colours(w, pixels.Format{High: 255})})
	if err != nil {
		return recognition.Face{}, fmt.Errorf("describe a face: %w", err)
	}
	vector := recognition.Unit(outputs[0].Data)
	half := complex(s.width, s.height) / 2
	return recognition.Face{Box: p.BoxAround(s.centre-half, s.centre+half), Vector: vector, Clear: telling.metBy(p, s, largest)}, nil
}

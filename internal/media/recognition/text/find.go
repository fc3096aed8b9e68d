package text

import (
	"image"
	"math"
	"slices"

	"albumen/internal/media/recognition/pixels"
)

// Most photos have no text, so the detector first glances at a small copy. The sizes are in the pixels that it sees.
const (
	glanceArea      = 256 * 192.0
	glanceShortEdge = 160.0 // at least, or a tall screenshot would shrink to nothing

	// Lines lower than smallPrint in the glance are at the limit of what it shows. If their lengths add up to muchText
	// times their height, there may be more that it missed, and the whole picture is searched.
	smallPrint = 10.0
	muchText   = 12.0

	searchShortEdge = 736.0
	largestSearch   = 6_000_000.0
	// The detector outlines lines best at about goodHeight, and begins to miss or join them below poorHeight.
	goodHeight = 20.0
	poorHeight = 14.0
)

// find returns the outlines of a picture's lines, and looks no closer than their number and size call for.
func (s *scanner) find(p *pixels.Pyramid) ([]outline, error) {
	hasPrint, err := s.probe(p)
	if err != nil {
		return nil, err
	}
	if hasPrint {
		return s.search(p)
	}
	size := p.Size()
	scale := min(1, max(math.Sqrt(glanceArea/float64(size.Width*size.Height)), glanceShortEdge/float64(size.Short())))
	glimpsed, err := s.detect(p, p.Bounds(), scale)
	if err != nil {
		return nil, err
	}
	glimpsed = slices.DeleteFunc(glimpsed, func(o outline) bool { return o.aspect() < 1.2 })
	var length float64
	for _, o := range glimpsed {
		if o.height*scale < smallPrint {
			length += o.aspect()
		}
	}
	if length >= muchText {
		return s.search(p)
	}
	return s.searchAround(p, glimpsed)
}

// probe reports whether there is a line in the one spot that is most like small print.
func (s *scanner) probe(p *pixels.Pyramid) (bool, error) {
	spot, found := likeliestPrint(p.Luma())
	if !found {
		return false, nil
	}
	lines, err := s.detect(p, spot, 1)
	return slices.ContainsFunc(lines, func(o outline) bool { return o.aspect() >= 1.5 }), err
}

// search looks at the whole picture, and again at its full size if the print is small.
func (s *scanner) search(p *pixels.Pyramid) ([]outline, error) {
	size := p.Size()
	closest := min(1, math.Sqrt(largestSearch/float64(size.Width*size.Height)))
	scale := min(closest, searchShortEdge/float64(size.Short()))
	found, err := s.detect(p, p.Bounds(), scale)
	if len(found) == 0 || closest < 1.25*scale {
		return found, err
	}
	heights := make([]float64, len(found))
	for i, o := range found {
		heights[i] = o.height
	}
	slices.Sort(heights)
	low := heights[len(heights)/4]
	if low*scale >= poorHeight {
		return found, nil
	}
	return s.detect(p, p.Bounds(), min(closest, goodHeight/low))
}

// searchAround looks closely at the surroundings of a few lines, such as those of a sign.
func (s *scanner) searchAround(p *pixels.Pyramid, glimpsed []outline) (found []outline, err error) {
	for _, r := range regionsOf(glimpsed) {
		part := r.bounds.Intersect(p.Bounds())
		closest := min(1.5, searchShortEdge/float64(min(part.Dx(), part.Dy())))
		more, err := s.detect(p, part, min(closest, goodHeight/r.lowestLine))
		if err != nil {
			return nil, err
		}
		found = append(found, more...)
	}
	return found, nil
}

type region struct {
	bounds     image.Rectangle
	lowestLine float64
}

// regionsOf joins the surroundings of lines until none overlap, so that no line is found twice.
func regionsOf(lines []outline) (regions []region) {
	for _, o := range lines {
		joined := region{o.surroundings(), o.height}
		for {
			at := slices.IndexFunc(regions, func(r region) bool { return r.bounds.Overlaps(joined.bounds) })
			if at < 0 {
				break
			}
			joined = region{joined.bounds.Union(regions[at].bounds), min(joined.lowestLine, regions[at].lowestLine)}
			regions = slices.Delete(regions, at, at+1)
		}
		regions = append(regions, joined)
	}
	return regions
}

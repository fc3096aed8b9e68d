// Package pixels turns a picture, or a part of it, into the numbers that a network takes.
package pixels

import (
	"image"
	"image/color"

	"albumen/internal/media/decode"
	"albumen/internal/media/picture"
)

// Format is how a network wants its three planes.
type Format struct {
	Low, High float32 // what black and white become
	BlueFirst bool
}

// Pyramid is a picture and its halvings, which are made when first needed and shared by all the networks.
type Pyramid struct{ levels []picture.Picture }

// OfPreview decodes a preview at its full size. Previews are grey or 4:2:0, in JPEG's colours.
func OfPreview(preview *decode.Preview) (*Pyramid, error) {
	decoded, err := preview.Decoded(preview.Size())
	if err != nil {
		return nil, err
	}
	return &Pyramid{levels: []picture.Picture{decoded}}, nil
}

// Size is that of the picture itself.
func (p *Pyramid) Size() picture.Size { return p.levels[0].Size() }

// Bounds is the whole picture as a part.
func (p *Pyramid) Bounds() image.Rectangle { return image.Rect(0, 0, p.Size().Width, p.Size().Height) }

// Luma is the picture's brightness at its full size.
func (p *Pyramid) Luma() picture.Plane { return p.levels[0].Planes[0] }

// level returns the smallest halving that is reduced by no more than the given factor, and by how much it is reduced.
func (p *Pyramid) level(most float64) (level picture.Picture, reduction int) {
	at := 0
	for float64(int(2)<<at) <= most && p.levels[at].Size().Short() >= 4 {
		at++
		if at == len(p.levels) {
			p.levels = append(p.levels, p.levels[at-1].Halved())
		}
	}
	return p.levels[at], 1 << at
}

// Padded returns the three planes of the whole picture at a size, in the top left corner of planes that are zero elsewhere.
func (p *Pyramid) Padded(size, padded picture.Size, format Format) []float32 {
	return p.Part(p.Bounds(), size, padded, format)
}

// Part is Padded for a part that lies within the picture.
func (p *Pyramid) Part(part image.Rectangle, size, padded picture.Size, format Format) []float32 {
	level, reduction := p.level(min(float64(part.Dx())/float64(size.Width), float64(part.Dy())/float64(size.Height)))
	reduced := picture.Size{Width: (part.Dx() + reduction - 1) / reduction, Height: (part.Dy() + reduction - 1) / reduction}
	fitted := level.Cropped(part.Min.X/reduction, part.Min.Y/reduction, reduced).Fitted(size, picture.Turn{})

	out := newPlanes(padded, format)
	for y := range size.Height {
		at := y * padded.Width
		if len(fitted.Planes) == 1 {
			for x, luma := range fitted.Planes[0].Row(y) {
				out.set(at+x, luma, luma, luma)
			}
			continue
		}
		cb, cr := fitted.Planes[1].Row(y/2), fitted.Planes[2].Row(y/2)
		for x, luma := range fitted.Planes[0].Row(y) {
			red, green, blue := color.YCbCrToRGB(luma, cb[x/2], cr[x/2])
			out.set(at+x, red, green, blue)
		}
	}
	return out.all
}

// planes are a network's input while it is being filled.
type planes struct {
	all, red, green, blue []float32
	values                [256]float32
}

func newPlanes(size picture.Size, format Format) *planes {
	area := size.Width * size.Height
	all := make([]float32, 3*area)
	p := &planes{all: all, red: all[:area], green: all[area : 2*area], blue: all[2*area:]}
	if format.BlueFirst {
		p.red, p.blue = p.blue, p.red
	}
	for level := range p.values {
		p.values[level] = format.Low + (format.High-format.Low)*float32(level)/255
	}
	return p
}

func (p *planes) set(at int, red, green, blue byte) {
	p.red[at], p.green[at], p.blue[at] = p.values[red], p.values[green], p.values[blue]
}

// RoundedUp returns the least size that holds another, and whose edges are multiples of a network's coarsest step.
func RoundedUp(size picture.Size, step int) picture.Size {
	return picture.Size{Width: (size.Width + step - 1) / step * step, Height: (size.Height + step - 1) / step * step}
}

// Shape is that of one picture's three planes, as a network's input.
func Shape(size picture.Size) []int64 { return []int64{1, 3, int64(size.Height), int64(size.Width)} }

package pixels

import (
	"image"
	"image/color"
	"math/cmplx"

	"albumen/internal/media/picture"
	"albumen/internal/media/recognition"
)

// Point is a place or a step in a picture: pixels to the right, and as the imaginary part pixels down.
// Multiplying by one turns and scales, which is all that faces and lines need.
type Point = complex128

// Window is a rectangle of a picture that may be turned, and may stick out. The picture's edge is repeated there.
type Window struct {
	Corner Point        // the window's top left corner
	Step   Point        // from one of its pixels to the next on the right
	Size   picture.Size // in its own pixels
}

// InPicture returns where a point of the window is.
func (w Window) InPicture(point Point) Point { return w.Corner + point*w.Step }

// Scale is how many of the picture's pixels one of the window's spans.
func (w Window) Scale() float64 { return cmplx.Abs(w.Step) }

// BoxAround returns the least box that holds some points, as far as they are in the picture.
func (p *Pyramid) BoxAround(points ...Point) recognition.Box {
	var left, top, right, bottom float32 = 1, 1, 0, 0
	for _, point := range points {
		x := float32(min(max(real(point)/float64(p.Size().Width), 0), 1))
		y := float32(min(max(imag(point)/float64(p.Size().Height), 0), 1))
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	return recognition.Box{X: left, Y: top, Width: right - left, Height: bottom - top}
}

// Colours returns the three planes of a window.
func (p *Pyramid) Colours(w Window, format Format) []float32 {
	level, reduction := p.level(w.Scale())
	luma := sample(level.Planes[0], reduction, w)
	out := newPlanes(w.Size, format)
	if len(level.Planes) == 1 {
		for at, grey := range luma {
			out.set(at, grey, grey, grey)
		}
		return out.all
	}
	cb, cr := sample(level.Planes[1], 2*reduction, w), sample(level.Planes[2], 2*reduction, w)
	for at := range luma {
		red, green, blue := color.YCbCrToRGB(luma[at], cb[at], cr[at])
		out.set(at, red, green, blue)
	}
	return out.all
}

// Grey returns the brightness in a window.
func (p *Pyramid) Grey(w Window) *image.Gray {
	level, reduction := p.level(w.Scale())
	bounds := image.Rect(0, 0, w.Size.Width, w.Size.Height)
	return &image.Gray{Pix: sample(level.Planes[0], reduction, w), Stride: w.Size.Width, Rect: bounds}
}

// sample reads a window from a plane that is smaller than the picture by the given factor.
func sample(plane picture.Plane, reduction int, w Window) []byte {
	shrink := complex(1/float64(reduction), 0)
	out := picture.Plane{Pix: make([]byte, w.Size.Width*w.Size.Height), Stride: w.Size.Width, Width: w.Size.Width, Height: w.Size.Height}
	plane.Sample(out, w.Corner*shrink, w.Step*shrink)
	return out.Pix
}

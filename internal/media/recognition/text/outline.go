package text

import (
	"cmp"
	"image"
	"math"
	"math/cmplx"
	"slices"

	"albumen/internal/media/picture"
	"albumen/internal/media/recognition/pixels"
)

// outline is a rectangle around a line of text, with a margin, in the picture's pixels.
type outline struct {
	centre         pixels.Point
	along          pixels.Point // the direction of reading, of length 1
	length, height float64
}

// outlineOf takes the core of a line, which the detector has marked in pixels of the given size.
func outlineOf(core []pixels.Point, pixel float64) outline {
	var mean, moment pixels.Point
	var spread float64
	for _, point := range core {
		mean += point / complex(float64(len(core)), 0)
	}
	for _, point := range core {
		moment += (point - mean) * (point - mean)
		spread += real((point - mean) * cmplx.Conj(point-mean))
	}
	// A core that is hardly longer than it is high, as that of one letter is, tells nothing of its direction.
	along := 1 + 0i
	if cmplx.Abs(moment) > 0.6*spread {
		along = cmplx.Rect(1, cmplx.Phase(moment)/2)
	}

	var left, top, right, bottom float64
	for _, point := range core {
		level := (point - mean) * cmplx.Conj(along)
		left, top, right, bottom = min(left, real(level)), min(top, imag(level)), max(right, real(level)), max(bottom, imag(level))
	}
	length, height := right-left+pixel, bottom-top+pixel
	// The detector was taught to mark lines shrunk in proportion to their area over their perimeter.
	margins := 1.6 * length * height / (length + height)
	centre := mean + complex(left+right, top+bottom)/2*along
	return outline{centre: centre, along: along, length: length + margins, height: height + margins}
}

func (o outline) aspect() float64 { return o.length / o.height }

// steep reports whether the line runs up or down, in which case only reading it tells which.
func (o outline) steep() bool { return math.Abs(imag(o.along)) > math.Abs(real(o.along)) }

func (o outline) reversed() outline {
	o.along = -o.along
	return o
}

func (o outline) corners() []pixels.Point {
	falling, rising := complex(o.length, o.height)/2*o.along, complex(o.length, -o.height)/2*o.along
	return []pixels.Point{o.centre - falling, o.centre + rising, o.centre + falling, o.centre - rising}
}

// surroundings is the upright rectangle that holds the line, and the words and lines next to it.
func (o outline) surroundings() (around image.Rectangle) {
	o.length, o.height = o.length+3*o.height, 3*o.height
	for _, corner := range o.corners() {
		x, y := int(real(corner)), int(imag(corner))
		around = around.Union(image.Rect(x, y, x+1, y+1))
	}
	return around
}

// window shows the line level and stripHeight high, or lower if it is very long.
func (o outline) window() pixels.Window {
	scale := max(o.height/stripHeight, o.length/longestStrip)
	size := picture.Size{Width: max(int(o.length/scale), stripHeight), Height: stripHeight}
	step := o.along * complex(scale, 0)
	return pixels.Window{Corner: o.centre - step*complex(float64(size.Width), stripHeight)/2, Step: step, Size: size}
}

// tightened returns the outline with the usual margins, if its letters take up less than half of the rows of its window.
func (o outline) tightened(letters span) outline {
	const usualShare = 0.65
	if letters.length() >= stripHeight/2 || letters.length() < stripHeight/5 {
		return o
	}
	w := o.window()
	o.centre += complex(0, float64(letters.from+letters.to-stripHeight)/2) * w.Step
	height := float64(letters.length()) * w.Scale() / usualShare
	o.length, o.height = o.length-max(o.height-height, 0)/2, height
	return o
}

// inReadingOrder sorts lines into rows, and each row from its start, as if the sheet were held straight.
func inReadingOrder(lines []line) {
	var direction pixels.Point
	for _, l := range lines {
		direction += l.along * complex(l.length, 0)
	}
	straighten := cmplx.Rect(1, -cmplx.Phase(direction))
	place := func(l line) pixels.Point { return l.centre * straighten }
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(imag(place(a)), imag(place(b))) })
	for len(lines) > 0 {
		row := 1
		for row < len(lines) && imag(place(lines[row])-place(lines[0])) < min(lines[0].height, lines[row].height)/2 {
			row++
		}
		slices.SortStableFunc(lines[:row], func(a, b line) int { return cmp.Compare(real(place(a)), real(place(b))) })
		lines = lines[row:]
	}
}

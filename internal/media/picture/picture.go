// Package picture holds pixels as Y'CbCr planes, and resizes, turns, colours and encodes them, whichever decoder ran.
package picture

// Picture is a plane of luma, and unless it's grey two of chroma, which may be smaller.
// Methods may share planes with their result.
type Picture struct {
	Planes []Plane
	Colour Colour
	ICC    []byte // the profile of the RGB or grey that the planes stand for; none means sRGB
}

// Size is a width and a height in pixels.
type Size struct{ Width, Height int }

// Size returns that of the luma.
func (p Picture) Size() Size { return Size{p.Planes[0].Width, p.Planes[0].Height} }

// Short returns the shorter edge.
func (s Size) Short() int { return min(s.Width, s.Height) }

// Long returns the longer edge.
func (s Size) Long() int { return max(s.Width, s.Height) }

// Scaled multiplies both edges, keeping at least a pixel.
func (s Size) Scaled(by float64) Size {
	return Size{max(int(float64(s.Width)*by+0.5), 1), max(int(float64(s.Height)*by+0.5), 1)}
}

// Within returns the size scaled down, if need be, until its edges are at most short and long.
func (s Size) Within(short, long int) Size {
	return s.Scaled(min(1, float64(short)/float64(s.Short()), float64(long)/float64(s.Long())))
}

// Turned returns the size after a turn.
func (s Size) Turned(t Turn) Size {
	if t.Transpose {
		return Size{s.Height, s.Width}
	}
	return s
}

func (p Picture) each(change func(i int, plane Plane) Plane) Picture {
	planes := make([]Plane, len(p.Planes))
	for i, plane := range p.Planes {
		planes[i] = change(i, plane)
	}
	p.Planes = planes
	return p
}

// Fitted returns the picture resized and then turned, with chroma at half the size (4:2:0).
func (p Picture) Fitted(to Size, turn Turn) Picture {
	return p.each(func(i int, plane Plane) Plane {
		if i > 0 {
			width, height := half(to.Width), half(to.Height)
			return plane.halved(width, height).fitted(width, height, turn)
		}
		// Averaging pairs is far cheaper, and can't be seen if the filter still has as much again to do.
		return plane.halved(2*to.Width, 2*to.Height).fitted(to.Width, to.Height, turn)
	})
}

// Halved averages squares of four pixels. Unlike Fitted, it leaves no seams between the tiles of a larger picture.
func (p Picture) Halved() Picture {
	return p.each(func(_ int, plane Plane) Plane { return plane.halved(1, 1) })
}

// Blank returns an empty picture of another size, in the same colours and with the same subsampling.
func (p Picture) Blank(size Size) Picture {
	return p.each(func(i int, _ Plane) Plane {
		across, down := p.subsampling(i)
		return NewPlane((size.Width+across-1)/across, (size.Height+down-1)/down)
	})
}

func (p Picture) subsampling(i int) (across, down int) {
	luma, plane := p.Planes[0], p.Planes[i]
	return max((luma.Width+plane.Width/2)/plane.Width, 1), max((luma.Height+plane.Height/2)/plane.Height, 1)
}

// Paste copies another picture of the same layout onto this one, with its corner at x, y. What sticks out is cut off.
func (p Picture) Paste(other Picture, x, y int) {
	for i := range min(len(p.Planes), len(other.Planes)) {
		to, from := p.Planes[i], other.Planes[i]
		across, down := other.subsampling(i)
		left, top := x/across, y/down
		if left >= to.Width || -left >= from.Width {
			continue
		}
		for row := max(top, 0); row < min(top+from.Height, to.Height); row++ {
			copy(to.Row(row)[max(left, 0):], from.Row(row - top)[max(-left, 0):])
		}
	}
}

// Cropped returns the part of the given size whose corner is at x, y.
func (p Picture) Cropped(x, y int, size Size) Picture {
	if size == p.Size() {
		return p
	}
	part := p.Blank(size)
	part.Paste(p, -x, -y)
	return part
}

// Turn is one of the eight ways to lay a picture down: first transposed, then flipped. The zero value leaves it be.
type Turn struct{ Transpose, Across, Down bool }

// Orientation returns the turn that an EXIF orientation asks for. An invalid one asks for none.
func Orientation(value int) Turn {
	return Turn{
		Transpose: value >= 5 && value <= 8,
		Across:    value == 2 || value == 3 || value == 6 || value == 7,
		Down:      value == 3 || value == 4 || value == 7 || value == 8,
	}
}

// Clockwise returns the turn by a multiple of 90 degrees.
func Clockwise(degrees int) Turn {
	return Orientation([]int{1, 6, 3, 8}[(degrees/90%4+4)%4])
}

// Then returns the turn that does t and then next.
func (t Turn) Then(next Turn) Turn {
	if next.Transpose {
		t = Turn{!t.Transpose, t.Down, t.Across}
	}
	return Turn{t.Transpose, t.Across != next.Across, t.Down != next.Down}
}

// Orientation returns the number by which EXIF names the turn.
func (t Turn) Orientation() int {
	value := 1
	for Orientation(value) != t {
		value++
	}
	return value
}

package picture

// Sample fills another plane from a rectangle of this one that may be tilted, by interpolating between the four nearest pixels.
// Points are x + iy: the rectangle's top left corner, and the step from one of its pixels to the next on the right.
// Where it sticks out, this plane's edge is repeated.
func (p Plane) Sample(into Plane, corner, step complex128) {
	const centre = 0.5 + 0.5i
	for y := range into.Height {
		at := corner + (complex(0, float64(y))+centre)*step - centre
		row := into.Row(y)
		for x := range row {
			left, across := between(real(at), p.Width-1)
			top, down := between(imag(at), p.Height-1)
			upper, lower := p.Pix[top*p.Stride:], p.Pix[min(top+1, p.Height-1)*p.Stride:]
			right := min(left+1, p.Width-1)
			above := int(upper[left])*(256-across) + int(upper[right])*across
			below := int(lower[left])*(256-across) + int(lower[right])*across
			row[x] = byte((above*(256-down) + below*down + 1<<15) >> 16)
			at += step
		}
	}
}

// between returns the pixel at or before a position, and the way to the next in 256ths.
func between(position float64, last int) (pixel, way int) {
	fixed := min(max(int(position*256), 0), last*256)
	return fixed >> 8, fixed & 255
}

// Cut returns a rectangle of a grey or 4:2:0 picture, given as for Sample.
func (p Picture) Cut(corner, step complex128, size Size) Picture {
	return p.each(func(i int, plane Plane) Plane {
		if i > 0 {
			chroma := NewPlane(half(size.Width), half(size.Height))
			plane.Sample(chroma, corner/2, step)
			return chroma
		}
		luma := NewPlane(size.Width, size.Height)
		plane.Sample(luma, corner, step)
		return luma
	})
}

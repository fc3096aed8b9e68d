// Package edits says how a user has turned, flipped, straightened and cropped a photo, and where that puts each of its points.
package edits

import (
	"math"
	"math/cmplx"
)

// Edits are applied to the upright original in the order of their fields. The zero value leaves it as it is.
type Edits struct {
	Rotation int `json:"rotation,omitempty" enum:"0,90,180,270" doc:"Clockwise, from the upright original"`
	Framing
}

// Framing is all of Edits but the quarter turns.
type Framing struct {
	Flipped bool    `json:"flipped,omitempty" doc:"Left and right are swapped, after the rotation"`
	Angle   float64 `json:"angle,omitempty" minimum:"-45" maximum:"45" doc:"Then it is tilted clockwise, and enlarged to fill its frame"`
	Crop    Crop    `json:"crop,omitzero" doc:"The part of that frame that is kept"`
}

// Crop is a part of a picture, in fractions of its width and height from the top left corner.
type Crop struct {
	X      float64 `json:"x" minimum:"0" maximum:"1"`
	Y      float64 `json:"y" minimum:"0" maximum:"1"`
	Width  float64 `json:"width" minimum:"0.01" maximum:"1"`
	Height float64 `json:"height" minimum:"0.01" maximum:"1"`
}

const (
	steepest  = 45
	leastCrop = 0.01
	precision = 1e6
)

var whole = Crop{Width: 1, Height: 1}

// kept is the crop, or the whole frame if there is none.
func (f Framing) kept() Crop {
	if f.Crop == (Crop{}) {
		return whole
	}
	return f.Crop
}

// Valid reports whether the edits can be applied.
func (e Edits) Valid() bool {
	const rounding = 2 / precision
	c := e.kept()
	inside := c.X >= 0 && c.Y >= 0 && c.X+c.Width <= 1+rounding && c.Y+c.Height <= 1+rounding
	turned := e.Rotation >= 0 && e.Rotation < 360 && e.Rotation%90 == 0
	return turned && math.Abs(e.Angle) <= steepest && inside && c.Width >= leastCrop && c.Height >= leastCrop
}

// Tidy rounds the numbers and drops a crop that keeps everything, so that edits which look the same are equal.
func (e Edits) Tidy() Edits {
	for _, number := range []*float64{&e.Angle, &e.Crop.X, &e.Crop.Y, &e.Crop.Width, &e.Crop.Height} {
		*number = math.Round(*number*precision)/precision + 0 // adding turns -0 into 0
	}
	if e.Crop == whole {
		e.Crop = Crop{}
	}
	return e
}

// Conceals reports whether a part of the original is cut away.
func (f Framing) Conceals() bool { return f.Angle != 0 || f.Crop != Crop{} }

// Turned returns the edits that show the same picture, turned clockwise by a multiple of 90 degrees.
func (e Edits) Turned(degrees int) Edits {
	for range degrees / 90 % 4 {
		step := 90
		if e.Flipped {
			step = 270 // a mirror reverses the sense of a turn that comes before it
		}
		e.Rotation = (e.Rotation + step) % 360
		c := e.kept()
		e.Crop = Crop{X: max(1-c.Y-c.Height, 0), Y: c.X, Width: c.Height, Height: c.Width}
	}
	return e.Tidy()
}

// Mirrored returns the edits that show the same picture with left and right swapped.
func (e Edits) Mirrored() Edits {
	e.Crop = Framing{Flipped: true}.flip(e.kept())
	e.Flipped, e.Angle = !e.Flipped, 0-e.Angle
	return e.Tidy()
}

// TurnedTo is Turned by as much as leads to a rotation.
func (e Edits) TurnedTo(rotation int) Edits {
	degrees := (rotation - e.Rotation + 360) % 360
	if e.Flipped {
		degrees = 360 - degrees
	}
	return e.Turned(degrees)
}

// Window is the part of a turned and flipped picture that is shown. Points are x + iy, in pixels from the top left corner.
type Window struct {
	Corner        complex128 // its own top left one
	Along         complex128 // the direction of its rows, of length 1
	Width, Height float64
}

// Window takes the size of the turned picture.
func (f Framing) Window(width, height int) Window {
	w, h, c := float64(width), float64(height), f.kept()
	along := cmplx.Rect(1, -f.Angle*math.Pi/180)
	zoom := real(along) + math.Abs(imag(along))*max(w/h, h/w)
	fromCentre := complex((c.X-0.5)*w/zoom, (c.Y-0.5)*h/zoom)
	return Window{Corner: complex(w/2, h/2) + fromCentre*along, Along: along, Width: c.Width * w / zoom, Height: c.Height * h / zoom}
}

// Size is the window's in whole pixels.
func (w Window) Size() (width, height int) {
	return max(int(math.Round(w.Width)), 1), max(int(math.Round(w.Height)), 1)
}

// Shown moves a part of the turned picture, which has the given size, to the edited one. It stays upright, and may end up outside.
func (f Framing) Shown(part Crop, width, height int) Crop {
	if !f.Conceals() {
		return f.flip(part)
	}
	window := f.Window(width, height)
	part = f.flip(part).scaled(float64(width), float64(height))
	return part.centredAt((part.centre()-window.Corner)/window.Along).scaled(1/window.Width, 1/window.Height)
}

// Unframed is the reverse of Shown.
func (f Framing) Unframed(part Crop, width, height int) Crop {
	if !f.Conceals() {
		return f.flip(part)
	}
	window := f.Window(width, height)
	part = part.scaled(window.Width, window.Height)
	return f.flip(part.centredAt(window.Corner+part.centre()*window.Along).scaled(1/float64(width), 1/float64(height)))
}

func (f Framing) flip(c Crop) Crop {
	if f.Flipped {
		c.X = 1 - c.X - c.Width
	}
	return c
}

func (c Crop) scaled(across, down float64) Crop {
	return Crop{X: c.X * across, Y: c.Y * down, Width: c.Width * across, Height: c.Height * down}
}

func (c Crop) centre() complex128 { return complex(c.X+c.Width/2, c.Y+c.Height/2) }

func (c Crop) centredAt(centre complex128) Crop {
	c.X, c.Y = real(centre)-c.Width/2, imag(centre)-c.Height/2
	return c
}

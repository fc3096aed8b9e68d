package picture

import "math"

// Colour says what the numbers in the planes mean, in the codes of ITU-T H.273. The zero value is JPEG's meaning.
type Colour struct {
	Primaries, Transfer, Matrix int
	Limited                     bool // black is 16 and white 235
}

// Codes of H.273.
const (
	Unspecified = 2

	MatrixNone   = 0 // the source was RGB, and the planes are JPEG's
	MatrixBT709  = 1
	MatrixBT601  = 6
	MatrixBT2020 = 9
	MatrixIPT    = 15 // leads to the responses of the eye's cones, and not to red, green and blue

	primariesBT709  = 1
	primariesBT2020 = 9
	primariesDCIP3  = 11
	primariesP3     = 12

	transferPQ  = 16
	transferHLG = 18
)

// DolbyVision5 is the colour of Dolby Vision's profile 5, before the changes that its metadata asks for in each frame.
var DolbyVision5 = Colour{Primaries: primariesBT2020, Transfer: transferPQ, Matrix: MatrixIPT}

// HDR reports whether the colours need tone mapping.
func (c Colour) HDR() bool { return c.Transfer == transferPQ || c.Transfer == transferHLG }

// weights returns how much red and blue count towards luma.
func (c Colour) weights() (red, blue float64) {
	switch c.Matrix {
	case MatrixBT709:
		return 0.2126, 0.0722
	case MatrixBT2020, MatrixBT2020 + 1, MatrixIPT:
		return 0.2627, 0.0593
	}
	return 0.299, 0.114
}

// levels returns the code of black, and what stretches luma and chroma to the full range.
func (c Colour) levels() (black int, luma, chroma float64) {
	if c.Limited {
		return 16, 255.0 / 219, 255.0 / 224
	}
	return 0, 1, 1
}

// toRGB converts luma from 0 to 1, and chroma around 0.
func (c Colour) toRGB(y, cb, cr float64) (r, g, b float64) {
	if c.Matrix == MatrixIPT {
		return y + 0.0976*cb + 0.2052*cr, y - 0.1139*cb + 0.1332*cr, y + 0.0326*cb - 0.6769*cr
	}
	red, blue := c.weights()
	r, b = y+2*(1-red)*cr, y+2*(1-blue)*cb
	return r, (y - red*r - blue*b) / (1 - red - blue), b
}

func toJPEG(r, g, b float64) (y, cb, cr float64) {
	y = 0.299*r + 0.587*g + 0.114*b
	return y, (b - y) / 1.772, (r - y) / 1.402
}

// ForJPEG converts a picture that is grey or 4:2:0 to the colours of JPEG, in place. Wide colours stay wide, with a
// profile that says so, and HDR is tone-mapped to sRGB.
func (p Picture) ForJPEG() Picture {
	colour := p.Colour
	p.Colour = Colour{}
	if len(p.Planes) == 1 {
		colour.stretch(p.Planes[0])
		p.ICC = usableProfile(p.ICC, "GRAY")
		return p
	}
	if colour.HDR() {
		colour.toneMap(p.Planes)
		p.ICC = nil
		return p
	}
	if len(p.ICC) == 0 {
		p.ICC = colour.profile()
	}
	p.ICC = usableProfile(p.ICC, "RGB ")
	if red, _ := colour.weights(); red == 0.299 && !colour.Limited {
		return p
	}
	black, luma, chroma := colour.levels()
	yBlue, cbBlue, crBlue := toJPEG(colour.toRGB(0, chroma, 0))
	yRed, cbRed, crRed := toJPEG(colour.toRGB(0, 0, chroma))
	var matrix [7]int32
	for i, factor := range []float64{luma, yBlue, yRed, cbBlue, cbRed, crBlue, crRed} {
		matrix[i] = int32(math.Round(factor * unitWeight))
	}
	remix(p.Planes, black, &matrix)
	return p
}

// stretch brings a lone plane to the full range.
func (c Colour) stretch(plane Plane) {
	if !c.Limited {
		return
	}
	black, luma, _ := c.levels()
	var table [256]byte
	for code := range table {
		table[code] = toByte(float32(float64(code-black) * luma))
	}
	for i, code := range plane.Pix {
		plane.Pix[i] = table[code]
	}
}

func toByte(value float32) byte { return byte(min(max(int32(value+0.5), 0), 255)) }

// Overridden returns the colour that a decoder reported, with what the container says put in its place.
func (c Colour) Overridden(by Colour) Colour {
	if by.Primaries != Unspecified {
		c.Primaries = by.Primaries
	}
	if by.Transfer != Unspecified {
		c.Transfer = by.Transfer
	}
	if c.Matrix != MatrixNone {
		c.Limited = by.Limited
		if by.Matrix != Unspecified {
			c.Matrix = by.Matrix
		}
	}
	return c
}

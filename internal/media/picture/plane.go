package picture

// #cgo CFLAGS: -O3
// #include "kernels.h"
import "C"

import (
	"math"
	"unsafe"
)

// Plane is one channel of a picture, at 8 bits.
type Plane struct {
	Pix                   []byte
	Stride, Width, Height int
}

// NewPlane returns a black plane with the padding that the kernels count on.
func NewPlane(width, height int) Plane {
	stride := (width + 63) &^ 63
	if stride%256 == 0 {
		stride += 64 // or a column's pixels would compete for a few sets of the cache
	}
	return Plane{Buffer(stride * ((height + 15) &^ 15)), stride, width, height}
}

func (p Plane) c() C.plane {
	return C.plane{pix: cBytes(p.Pix), stride: C.long(p.Stride), width: C.int(p.Width), height: C.int(p.Height)}
}

func cBytes(data []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(data)) }

// Row returns the pixels of one row.
func (p Plane) Row(y int) []byte { return p.Pix[y*p.Stride:][:p.Width] }

// Fill copies in a decoder's samples: bytes at a depth of 8 bits, and otherwise native 16-bit words.
func (p Plane) Fill(samples unsafe.Pointer, stride, depth int) {
	C.narrow((*C.uint8_t)(samples), C.long(stride), C.int(depth), p.c())
}

// repeatOddEdges fills the padding that work on pairs of pixels reads.
func (p Plane) repeatOddEdges() {
	if p.Width%2 == 1 {
		for at := p.Width; at < p.Height*p.Stride; at += p.Stride {
			p.Pix[at] = p.Pix[at-1]
		}
	}
	if p.Height%2 == 1 {
		copy(p.Pix[p.Height*p.Stride:][:p.Stride], p.Pix[(p.Height-1)*p.Stride:])
	}
}

func half(length int) int { return (length + 1) / 2 }

// halved averages pairs of pixels in each direction in which the plane is at least about twice the given size.
func (p Plane) halved(width, height int) Plane {
	toWidth, toHeight := p.Width, p.Height
	if half(p.Width) >= width {
		toWidth = half(p.Width)
	}
	if half(p.Height) >= height {
		toHeight = half(p.Height)
	}
	if toWidth == p.Width && toHeight == p.Height {
		return p
	}
	p.repeatOddEdges()
	to := NewPlane(toWidth, toHeight)
	C.halve(p.c(), to.c())
	return to
}

// fitted resamples with a Lanczos filter, and turns. Every step works on whole rows: columns are filtered and flipped
// as the rows of the transposed plane.
func (p Plane) fitted(width, height int, turn Turn) Plane {
	flipRows, flipColumns := turn.Down, turn.Across
	if turn.Transpose {
		flipRows, flipColumns = turn.Across, turn.Down
	}
	rows := p.rows(flipRows).withHeight(height)
	if p.Width == width && !flipColumns && !turn.Transpose {
		return rows.upright()
	}
	columns := rows.transposed().rows(flipColumns).withHeight(width)
	if turn.Transpose {
		return columns.upright()
	}
	return columns.transposed()
}

// rows is a plane to be read from the top, or from the bottom.
type rows struct {
	Plane
	flipped bool
}

func (p Plane) rows(flipped bool) rows { return rows{p, flipped} }

func (r rows) c() C.plane {
	plane := r.Plane.c()
	if r.flipped {
		plane.pix, plane.stride = cBytes(r.Pix[(r.Height-1)*r.Stride:]), -plane.stride
	}
	return plane
}

func (r rows) withHeight(height int) rows {
	if r.Height == height {
		return r
	}
	first, weights, taps := lanczosWeights(r.Height, height)
	to := NewPlane(r.Width, height)
	C.filter_rows(r.c(), to.c(), (*C.int32_t)(&first[0]), (*C.int16_t)(&weights[0]), C.int(taps))
	return to.rows(false)
}

func (r rows) transposed() Plane {
	to := NewPlane(r.Height, r.Width)
	C.transpose(r.c(), to.c())
	return to
}

// upright returns a plane that holds the rows in the order in which they are read.
func (r rows) upright() Plane {
	if !r.flipped {
		return r.Plane
	}
	to := NewPlane(r.Width, r.Height)
	for y := range to.Height {
		copy(to.Row(y), r.Row(r.Height-1-y))
	}
	return to
}

const (
	lobes       = 3
	kernelSteps = 512
	unitWeight  = 1 << 14
)

// kernel samples the Lanczos function: a sine for each weight would cost more than the filtering.
var kernel = func() (samples [lobes*kernelSteps + 1]float64) {
	samples[0] = 1
	for i := 1; i < lobes*kernelSteps; i++ {
		x := math.Pi * float64(i) / kernelSteps
		samples[i] = lobes * math.Sin(x) * math.Sin(x/lobes) / (x * x)
	}
	return samples
}()

// lanczosWeights returns, for each of the new rows, the first old row that it draws on and the weights of taps rows.
func lanczosWeights(from, to int) (first []int32, weights []int16, taps int) {
	ratio := float64(from) / float64(to)
	spread := max(ratio, 1)
	taps = min(int(math.Ceil(2*lobes*spread)), from)
	first, weights = make([]int32, to), make([]int16, to*taps)
	exact := make([]float64, taps)
	for row := range to {
		centre := (float64(row)+0.5)*ratio - 0.5
		start := min(max(int(math.Ceil(centre-lobes*spread)), 0), from-taps)
		first[row] = int32(start)
		total := 0.0
		for tap := range exact {
			step := int(math.Abs(float64(start+tap)-centre)/spread*kernelSteps + 0.5)
			exact[tap] = kernel[min(step, len(kernel)-1)]
			total += exact[tap]
		}
		// Rounding the running sum makes the weights add up to exactly one.
		sum, given := 0.0, 0
		for tap, weight := range exact {
			sum += weight
			due := int(math.Floor(sum/total*unitWeight + 0.5))
			weights[row*taps+tap] = int16(due - given)
			given = due
		}
	}
	return first, weights, taps
}

// FromRGB converts rows of 3 bands, or of 4 with straight alpha, which is laid over a plain background.
func FromRGB(pixels []byte, width, height, stride, bands int) Picture {
	_ = pixels[(height-1)*stride+width*bands-1]
	background := white
	if bands == 4 {
		var seen backdrop
		for y := 0; y < height; y += 2 {
			for row := pixels[y*stride:][:width*4]; len(row) > 0; row = row[4:] {
				seen.add(min(row[0], row[1], row[2]), row[3])
			}
		}
		background = seen.shade()
	}
	y, cb, cr := NewPlane(width, height), NewPlane(width, height), NewPlane(width, height)
	C.split_rgb(cBytes(pixels), C.long(stride), C.int(bands), C.int(background), y.c(), cb.c(), cr.c())
	return Picture{Planes: []Plane{y, cb, cr}}
}

func remix(planes []Plane, black int, matrix *[7]int32) {
	C.remix(planes[0].c(), planes[1].c(), planes[2].c(), C.int(black), (*C.int32_t)(&matrix[0]))
}

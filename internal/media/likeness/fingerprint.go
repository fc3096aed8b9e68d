// Package likeness finds the same picture in another size, quality or format. It works on pixels, and needs no model.
package likeness

import (
	"encoding/binary"
	"image"
	"iter"
	"slices"
)

const (
	edge       = 32 // of the grid of brightness
	colourEdge = 8  // of the two grids of colour
)

// Fingerprint is a picture's mean brightness and colour in the cells of a grid. Resizing and recompressing hardly change those means.
type Fingerprint struct {
	Light         [edge * edge]byte
	Blue, Red     [colourEdge * colourEdge]byte
	Width, Height uint16 // of the pixels that it was taken from
	Background    byte   // how many of a hundred pixels are of one even shade, as the paper behind a text is
	Writing       byte   // how many small patches the largest area has that looks like writing
}

// TooSmall reports whether a picture has fewer pixels along an edge than the grid has cells.
func TooSmall(width, height int) bool { return min(width, height) < edge }

// Take reads a picture that is grey or 4:2:0, as tiles are. It returns nil for any other, and for one that is too small.
func Take(picture image.Image) *Fingerprint {
	size := picture.Bounds().Size()
	if TooSmall(size.X, size.Y) {
		return nil
	}
	f := &Fingerprint{Width: uint16(size.X), Height: uint16(size.Y)}
	var light plane
	switch p := picture.(type) {
	case *image.Gray:
		light = plane{p.Pix, p.Stride, size.X, size.Y}
		for i := range f.Blue {
			f.Blue[i], f.Red[i] = 128, 128
		}
	case *image.YCbCr:
		if p.SubsampleRatio != image.YCbCrSubsampleRatio420 {
			return nil
		}
		light = plane{p.Y, p.YStride, size.X, size.Y}
		plane{p.Cb, p.CStride, size.X / 2, size.Y / 2}.average(f.Blue[:], colourEdge)
		plane{p.Cr, p.CStride, size.X / 2, size.Y / 2}.average(f.Red[:], colourEdge)
	default:
		return nil
	}
	light.average(f.Light[:], edge)
	f.Background, f.Writing = light.background(), light.writing()
	return f
}

// Bytes is the form in which a fingerprint is sent and stored. It is empty for nil.
func (f *Fingerprint) Bytes() []byte {
	if f == nil {
		return nil
	}
	data := slices.Concat(f.Light[:], f.Blue[:], f.Red[:], []byte{f.Background, f.Writing})
	return binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(data, f.Width), f.Height)
}

// Parse is the reverse of Bytes. It returns nil for anything else.
func Parse(data []byte) *Fingerprint {
	f := &Fingerprint{}
	if len(data) != binary.Size(f) {
		return nil
	}
	for _, grid := range [][]byte{f.Light[:], f.Blue[:], f.Red[:]} {
		data = data[copy(grid, data):]
	}
	f.Background, f.Writing = data[0], data[1]
	f.Width, f.Height = binary.BigEndian.Uint16(data[2:]), binary.BigEndian.Uint16(data[4:])
	return f
}

// plane is one channel of a picture.
type plane struct {
	pix                   []byte
	stride, width, height int
}

func (p plane) row(y int) []byte { return p.pix[y*p.stride:][:p.width] }

// average fills a square grid with the mean of each cell. A pixel on a border counts for both cells by its share in each,
// so that the cells cover the same parts of the scene at any size.
func (p plane) average(grid []byte, cells int) {
	columns := make([]int32, p.width)
	area := p.width * p.height
	for down := range cells {
		clear(columns)
		for y, share := range shares(down, cells, p.height) {
			for x, value := range p.row(y)[:len(columns)] {
				columns[x] += int32(share) * int32(value)
			}
		}
		for across := range cells {
			sum := 0
			for x, share := range shares(across, cells, p.width) {
				sum += share * int(columns[x])
			}
			grid[down*cells+across] = byte((sum + area/2) / area)
		}
	}
}

// shares yields the pixels that a cell covers along one edge, each with its share. The shares add up to the edge's length.
func shares(cell, cells, length int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		from, to := cell*length, (cell+1)*length
		for pixel := from / cells; pixel*cells < to; pixel++ {
			if !yield(pixel, min(to, (pixel+1)*cells)-max(from, pixel*cells)) {
				return
			}
		}
	}
}

// background is the larger of two shares of the pixels: those close to the commonest shade, and those as bright as their neighbour.
// The second finds paper that is lit unevenly.
func (p plane) background() byte {
	const step, band = 3, 16
	var shades [256]int
	even, all := 0, 0
	for y := 0; y+step < p.height; y += step {
		row, below := p.row(y), p.row(y+step)
		for x := 0; x+step < len(row); x += step {
			shades[row[x]]++
			if abs(int(row[x])-int(row[x+step])) <= 1 && abs(int(row[x])-int(below[x])) <= 1 {
				even++
			}
			all++
		}
	}
	most, inBand := even, 0
	for shade, count := range shades {
		inBand += count
		if shade >= band {
			inBand -= shades[shade-band]
		}
		most = max(most, inBand)
	}
	return byte(100 * most / all)
}

func abs(n int) int { return max(n, -n) }

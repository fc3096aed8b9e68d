// Package psd reads the merged picture that Photoshop saves after a document's layers, in a PSD or its large form, PSB.
package psd

import (
	"errors"
	"io"
	"slices"

	"albumen/internal/media/span"
)

// The colour modes that can be read.
const (
	modeBitmap  = 0
	modeGrey    = 1
	modeIndexed = 2
	modeRGB     = 3
	modeCMYK    = 4
	modeInks    = 7 // its first ink is shown as grey
	modeDuotone = 8 // its picture is stored as grey
	modeLab     = 9
)

var channelsByMode = map[int]int{
	modeBitmap: 1, modeGrey: 1, modeIndexed: 1, modeRGB: 3, modeCMYK: 4, modeInks: 1, modeDuotone: 1, modeLab: 3,
}

var depths = []int{1, 8, 16, 32}

const paletteSize = 3 * 256

// File is an open document.
type File struct {
	Width, Height int
	Resources     []byte // its metadata

	channels, depth, mode int
	countSize             int // of the length of a packed row
	palette, merged       []byte
}

// Open reads a document's header. For one that is cut short it returns what it has read, and io.ErrUnexpectedEOF.
func Open(data []byte) (File, error) {
	fields := span.Fields{Rest: data}
	fields.Take(4)
	f, layersSize := File{countSize: 2}, 4
	if isLarge := fields.Int(2) == 2; isLarge {
		f.countSize, layersSize = 4, 8
	}
	fields.Take(6)
	f.channels, f.Height, f.Width, f.depth, f.mode = fields.Int(2), fields.Int(4), fields.Int(4), fields.Int(2), fields.Int(2)
	f.palette = fields.Take(fields.Int(4))
	f.Resources = fields.Take(fields.Int(4))
	fields.Take(fields.Int(layersSize))
	f.merged = fields.Rest
	if fields.Short {
		return f, io.ErrUnexpectedEOF
	}
	return f, nil
}

// RGB returns the picture with three bytes for each pixel. It averages squares of shrink × shrink pixels, which bounds the memory.
func (f File) RGB(shrink int) (pixels []byte, width, height int, err error) {
	used := channelsByMode[f.mode]
	if used == 0 || used > f.channels || !slices.Contains(depths, f.depth) || f.mode == modeIndexed && len(f.palette) < paletteSize {
		return nil, 0, 0, errors.New("its colour mode is unknown")
	}
	width, height = f.Width/shrink, f.Height/shrink
	pixels = make([]byte, 3*width*height)
	for colour := range 3 {
		ink, err := f.rows(min(colour, used-1))
		black, _ := f.rows(used - 1)
		if err != nil {
			return nil, 0, 0, err
		}
		sums := make([]int, width)
		for y := range height * shrink {
			row, err := f.colourRow(colour, ink, black)
			if err != nil {
				return nil, 0, 0, err
			}
			for x, value := range row[:width*shrink] {
				sums[x/shrink] += int(value)
			}
			if (y+1)%shrink != 0 {
				continue
			}
			for x, sum := range sums {
				pixels[3*(y/shrink*width+x)+colour] = byte(sum / (shrink * shrink))
			}
			clear(sums)
		}
	}
	if f.mode == modeLab {
		labToRGB(pixels)
	}
	return pixels, width, height, nil
}

// colourRow returns the next row of red, green or blue.
func (f File) colourRow(colour int, ink, black *rows) ([]byte, error) {
	row, err := ink.next()
	switch {
	case err != nil:
	case f.mode == modeIndexed:
		for x, index := range row {
			row[x] = f.palette[256*colour+int(index)]
		}
	case f.mode == modeCMYK: // each channel says how much light its ink lets through
		shade, err := black.next()
		for x := range shade {
			row[x] = byte(int(row[x]) * int(shade[x]) / 255)
		}
		return row, err
	}
	return row, err
}

// rows reads one channel from top to bottom.
type rows struct {
	lengths, stored span.Fields
	countSize       int // 0 if the rows aren't packed
	depth           int
	row, samples    []byte // as stored, and with one byte for each pixel
}

func (f File) rows(channel int) (*rows, error) {
	const plain, packed = 0, 1
	r := &rows{stored: span.Fields{Rest: f.merged}, depth: f.depth}
	r.row, r.samples = make([]byte, (f.Width*f.depth+7)/8), make([]byte, f.Width)
	switch r.stored.Int(2) {
	case plain:
		r.stored.Take(channel * f.Height * len(r.row))
	case packed:
		r.countSize, r.lengths.Rest = f.countSize, r.stored.Take(f.channels*f.Height*f.countSize)
		for range channel * f.Height {
			r.stored.Take(r.lengths.Int(r.countSize))
		}
	default:
		return nil, errors.New("its compression is unknown")
	}
	return r, nil
}

// next returns a row with one byte for each pixel. It is valid until the next call.
func (r *rows) next() ([]byte, error) {
	if r.countSize == 0 {
		copy(r.row, r.stored.Take(len(r.row)))
	} else {
		unpack(r.row, span.Fields{Rest: r.stored.Take(r.lengths.Int(r.countSize))})
	}
	if r.stored.Short {
		return nil, io.ErrUnexpectedEOF
	}
	for x := range r.samples {
		r.samples[x] = sample(r.row, x, r.depth)
	}
	return r.samples, nil
}

// unpack undoes PackBits, in which a signed byte announces either so many bytes, or one that is repeated.
func unpack(row []byte, packed span.Fields) {
	for len(row) > 0 && len(packed.Rest) > 0 {
		switch count := int(int8(packed.Int(1))); {
		case count >= 0:
			row = row[copy(row, packed.Take(count+1)):]
		case count > -128:
			value, run := byte(packed.Int(1)), row[:min(1-count, len(row))]
			for i := range run {
				run[i] = value
			}
			row = row[len(run):]
		}
	}
}

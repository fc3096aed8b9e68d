// Package quickjpeg decodes the JPEGs that cameras write (baseline, Y'CbCr or grey, in one scan) straight to the size
// of a preview, in well under half the time that libjpeg-turbo takes. It declines anything unusual or damaged.
package quickjpeg

// #cgo CFLAGS: -O3
// #include "scan.h"
import "C"

import (
	"bytes"
	"math"
	"sync"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/picture"
)

// decoder keeps its large tables and buffers from one photo to the next.
type decoder struct {
	plan   *C.scan_plan
	codes  [4][]byte // what each of the plan's tables was built from
	stream []byte
}

var decoders = sync.Pool{New: func() any {
	d := &decoder{plan: new(C.scan_plan)}
	for size := 1; size <= 8; size++ {
		for pixel := range size {
			d.plan.cosines[size][pixel][0] = C.float(math.Sqrt(0.125))
			for frequency := 1; frequency < size; frequency++ {
				d.plan.cosines[size][pixel][frequency] = C.float(math.Cos(float64((2*pixel+1)*frequency)*math.Pi/float64(2*size)) / 2)
			}
		}
	}
	return d
}}

// Decode decodes at the least number of eighths of the full size that gives at least the wanted size, or declines.
// The caller has checked that the full size is within its limits.
func Decode(data []byte, header jpeg.Header, wanted picture.Size) (p picture.Picture, ok bool) {
	f, ok := readFrame(header)
	if !ok {
		return p, false
	}
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	plan := d.plan
	unitWidth, unitHeight := 8*f.components[0].across, 8*f.components[0].down
	across, down := ceilDiv(header.Width, unitWidth), ceilDiv(header.Height, unitHeight)
	plan.units_across, plan.units_down, plan.restart_interval = C.int(across), C.int(down), C.int(f.restartInterval)

	ends := d.unstuff(data[header.Scan:])
	if f.restartInterval > 0 && len(ends) < ceilDiv(across*down, f.restartInterval) || !d.buildTables(f) {
		return p, false
	}
	eighths := 1
	for eighths < 8 && (ceilDiv(header.Width*eighths, 8) < wanted.Width || ceilDiv(header.Height*eighths, 8) < wanted.Height) {
		eighths++
	}

	var planes [3]*C.uint8_t
	plan.block_count = 0
	for i, c := range f.components {
		width, height := eighths, eighths
		if i > 0 { // as near to 4:2:0 as whole pixels allow
			width, height = ceilDiv(eighths*unitWidth, 16), ceilDiv(eighths*unitHeight, 16)
		}
		plane := picture.NewPlane(across*c.across*width, down*c.down*height)
		plane.Width, plane.Height = ceilDiv(header.Width*c.across*width, unitWidth), ceilDiv(header.Height*c.down*height, unitHeight)
		p.Planes, planes[i] = append(p.Planes, plane), (*C.uint8_t)(&plane.Pix[0])
		for n := range c.across * c.down {
			block := &plan.blocks[plan.block_count]
			plan.block_count++
			*block = C.block_plan{
				component: C.int(i), dc_table: C.int(c.dcTable), ac_table: C.int(c.acTable), width: C.int(width), height: C.int(height),
				offset: C.long(n/c.across*height*plane.Stride + n%c.across*width), stride: C.long(plane.Stride),
				unit_width: C.long(c.across * width), unit_height: C.long(c.down * height),
			}
			for k, quantiser := range c.quantisers {
				block.quantisers[k] = C.float(quantiser)
			}
		}
	}
	return p, C.decode_scan(plan, (*C.uint8_t)(&d.stream[0]), &ends[0], planes[0], planes[1], planes[2]) != 0
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// unstuff copies the scan without its escapes and restart markers, so that reading bits needs no branch, and returns
// where each run between restarts ends.
func (d *decoder) unstuff(scan []byte) (ends []C.int64_t) {
	stream := d.stream[:0]
	for {
		at := bytes.IndexByte(scan, 0xFF)
		if at < 0 || at == len(scan)-1 {
			stream = append(stream, scan...)
			break
		}
		marker := scan[at+1]
		if marker == 0 {
			stream, scan = append(stream, scan[:at+1]...), scan[at+2:]
			continue
		}
		stream = append(stream, scan[:at]...)
		if marker != 0xD0+byte(len(ends)%8) {
			break
		}
		ends, scan = append(ends, C.int64_t(len(stream))), scan[at+2:]
	}
	d.stream = append(stream, make([]byte, C.STREAM_PADDING)...)
	return append(ends, C.int64_t(len(stream)))
}

package quickjpeg

import (
	"bytes"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/span"
)

const firstACTable = 2

// frame is what the header says about the scan.
type frame struct {
	components      []component
	codes           [4][]byte // two tables of DC, then two of AC
	restartInterval int
}

type component struct {
	id, across, down int // its blocks in a unit
	dcTable, acTable int
	quantiserTable   int
	quantisers       []byte
}

// readFrame reports false for anything but the ordinary layouts, with every table that they use.
func readFrame(header jpeg.Header) (f frame, ok bool) {
	var quantisers [256][]byte
	for _, segment := range header.Segments {
		fields := segment.Contents.Fields()
		switch marker := segment.Marker; {
		case marker == jpeg.Baseline && f.components == nil:
			fields.Take(5)
			for range fields.Int(1) {
				id, sampling := fields.Int(1), fields.Int(1)
				next := component{id: id, across: sampling >> 4, down: sampling & 15, quantiserTable: fields.Int(1)}
				f.components = append(f.components, next)
			}
		case marker == jpeg.Codes:
			if !f.readCodes(fields) {
				return f, false
			}
		case marker < jpeg.FirstRestart: // another kind of frame
			return f, false
		case marker == jpeg.Quantisers:
			for len(fields.Rest) > 0 {
				id := fields.Int(1)
				quantisers[id] = fields.Take(64)
				if id > 3 { // of 16 bits
					return f, false
				}
			}
		case marker == jpeg.RestartInterval:
			f.restartInterval = fields.Int(2)
		case marker == jpeg.APP14 && bytes.HasPrefix(fields.Rest, []byte("Adobe")) && len(fields.Rest) >= 12 && fields.Rest[11] != 1:
			return f, false // RGB, not Y'CbCr
		case marker == jpeg.Scan:
			ok = f.readScan(fields, &quantisers)
		}
		if fields.Short {
			return f, false
		}
	}
	return f, ok && header.Ordinary && header.Width > 0 && header.Height > 0 && f.ordinaryLayout()
}

func (f *frame) readCodes(fields *span.Fields) bool {
	for len(fields.Rest) > 0 {
		id := fields.Int(1)
		start, total := fields.Rest, 0
		for _, count := range fields.Take(16) {
			total += int(count)
		}
		fields.Take(total)
		if fields.Short || id&^0x11 != 0 {
			return false
		}
		f.codes[id>>4*firstACTable+id&1] = start[:16+total]
	}
	return true
}

func (f *frame) readScan(fields *span.Fields, quantisers *[256][]byte) bool {
	if fields.Int(1) != len(f.components) {
		return false
	}
	for i := range f.components {
		c := &f.components[i]
		id, tables := fields.Int(1), fields.Int(1)
		c.dcTable, c.acTable, c.quantisers = tables>>4&1, firstACTable+tables&1, quantisers[c.quantiserTable]
		if id != c.id || tables&^0x11 != 0 || f.codes[c.dcTable] == nil || f.codes[c.acTable] == nil || c.quantisers == nil {
			return false
		}
	}
	return true
}

// ordinaryLayout accepts grey, 4:4:4, 4:2:2, 4:4:0 and 4:2:0.
func (f *frame) ordinaryLayout() bool {
	if len(f.components) == 1 {
		f.components[0].across, f.components[0].down = 1, 1 // a lone component has no units of several blocks
		return true
	}
	if len(f.components) != 3 || f.components[0].id == 'R' {
		return false
	}
	y, cb, cr := f.components[0], f.components[1], f.components[2]
	return min(y.across, y.down) >= 1 && max(y.across, y.down) <= 2 && cb.across*cb.down == 1 && cr.across*cr.down == 1
}

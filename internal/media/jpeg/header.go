package jpeg

import (
	"bytes"
	"encoding/binary"

	"albumen/internal/media/span"
)

const (
	maxSegments   = 1 << 16
	maxCandidates = 1 << 16
)

// Header is what comes before the pixels.
type Header struct {
	Width, Height, Components int
	Ordinary                  bool // 8 bits, and not the lossless kind that holds sensor data
	Progressive               bool
	Scan                      int       // where the pixels begin; 0 if the header never gets there
	Segments                  []Segment // those with contents, up to and with the header of the scan
}

// ReadHeader reads as much of the header as is whole.
func ReadHeader(file []byte) Header { return readHeader(file, false) }

// readHeader, if it is strict, returns nothing for a header with stray bytes or markers in it.
func readHeader(file []byte, strict bool) (h Header) {
	h.Segments = make([]Segment, 0, 16)
	expected := int64(2)
	for s := range Segments(span.Of(file)) {
		stray := s.Whole.Start != expected || !s.Marker.HasLength() && s.Marker != Fill
		if strict && stray {
			return Header{}
		}
		expected = s.Whole.End
		if s.Whole.Cut || len(h.Segments) == maxSegments {
			break
		}
		if s.Marker.HasLength() {
			h.Segments = append(h.Segments, s)
		}
		if s.Marker == Scan {
			h.Scan = int(s.Whole.End)
			break
		}
		if s.Marker.startsFrame() && s.Contents.Size() >= 6 {
			frame := s.Contents.Bytes()
			h.Height, h.Width = int(binary.BigEndian.Uint16(frame[1:])), int(binary.BigEndian.Uint16(frame[3:]))
			h.Components, h.Ordinary = int(frame[5]), s.Marker <= Progressive && frame[0] == 8
			h.Progressive = s.Marker&3 == Progressive&3
		}
	}
	return h
}

func (m Marker) startsFrame() bool {
	const reserved, arithmeticCodes = 0xC8, 0xCC
	return m >= Baseline && m < FirstRestart && m != Codes && m != reserved && m != arithmeticCodes
}

// Largest finds the largest colour JPEG inside another file, and returns the file from there on, or nil.
// Each maker hides a RAW file's preview in a place of its own, and looking for the JPEG itself finds them all.
func Largest(file []byte) (data []byte, header Header) {
	for range maxCandidates {
		at := bytes.Index(file, []byte(Signature))
		if at < 0 {
			break
		}
		h := readHeader(file[at:], true)
		if h.Scan > 0 && h.Ordinary && h.Components == 3 && h.Width*h.Height > header.Width*header.Height {
			data, header = file[at:], h
		}
		file = file[at+max(h.Scan, len(Signature)):]
	}
	return data, header
}

// ReachesLastScan reports whether a file has begun every scan that its picture needs. A progressive JPEG then lacks at most
// the last bit of some of its detail.
func ReachesLastScan(file []byte, header Header) bool {
	const coefficients = 64
	finished := map[[2]int]bool{} // by component and coefficient
	for s := range Segments(span.Of(file)) {
		if s.Marker != Scan || s.Whole.Cut {
			continue
		}
		fields := s.Contents.Fields()
		components := fields.Take(2 * fields.Int(1))
		first, last, droppedBits := fields.Int(1), fields.Int(1), fields.Int(1)&0xF
		if !header.Progressive { // some writers leave these at zero
			first, last, droppedBits = 0, coefficients-1, 0
		}
		for i := 0; i < len(components) && droppedBits == 0; i += 2 {
			for coefficient := first; coefficient <= min(last, coefficients-1); coefficient++ {
				finished[[2]int{int(components[i]), coefficient}] = true
			}
		}
	}
	return len(finished) >= header.Components*coefficients
}

// WithoutStrayMarkers returns a copy in which the few markers that damage has put among the pixels of a single scan are pixels again.
// A decoder gives up at such a marker, but finds its way again after wrong pixels. It is nil if there are none, or too many.
func WithoutStrayMarkers(file []byte, header Header) []byte {
	const most = 32 // what some bad sectors hold
	if header.Progressive {
		return nil
	}
	mended, strays := bytes.Clone(file), 0
	for at := header.Scan; strays <= most; strays++ {
		at += int(lengthOfPixels(span.Of(mended[at:])))
		if at+1 >= len(mended) || Marker(mended[at+1]) == End {
			break
		}
		mended[at+1] = 0
	}
	if strays == 0 || strays > most {
		return nil
	}
	return mended
}

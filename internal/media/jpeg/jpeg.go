// Package jpeg walks the segments of a JPEG. It decodes no pixels.
package jpeg

import (
	"bytes"
	"encoding/binary"
	"iter"

	"albumen/internal/media/span"
)

// Signature is how every JPEG starts.
const Signature = "\xFF\xD8\xFF"

// XMPLabel comes before the packet in a segment of XMP.
const XMPLabel = "http://ns.adobe.com/xap/1.0/\x00"

// Marker says what a segment is.
type Marker int

// The markers.
const (
	Baseline        Marker = 0xC0
	Progressive     Marker = 0xC2
	Codes           Marker = 0xC4
	FirstRestart    Marker = 0xD0
	End             Marker = 0xD9
	Scan            Marker = 0xDA
	Quantisers      Marker = 0xDB
	RestartInterval Marker = 0xDD
	APP0            Marker = 0xE0
	APP1            Marker = 0xE1
	APP2            Marker = 0xE2
	APP13           Marker = 0xED
	APP14           Marker = 0xEE
	APP15           Marker = 0xEF
	Comment         Marker = 0xFE
	Fill            Marker = 0xFF  // one byte of padding before a marker
	Pixels          Marker = 0x100 // not in the file: it stands for the coded data that follows a Scan
)

// HasLength reports whether a length and contents follow the marker.
func (m Marker) HasLength() bool { return m >= Baseline && m < FirstRestart || m > End && m < Fill }

// Segment is a marker and what follows it.
type Segment struct {
	Marker          Marker
	Whole, Contents span.Span
}

// Segments yields the parts of a file in order. Like decoders, it steps over stray bytes between them.
// Nothing says how long the pixels are, so a caller that goes on past a Scan makes it read through them.
func Segments(file span.Span) iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		for rest := file.From(2); ; {
			segment, ok := first(rest)
			if !ok || !yield(segment) {
				return
			}
			rest = rest.After(segment.Whole)
			if segment.Marker != Scan {
				continue
			}
			pixels := rest.Part(0, lengthOfPixels(rest))
			if !yield(Segment{Pixels, pixels, pixels}) {
				return
			}
			rest = rest.After(pixels)
		}
	}
}

func first(rest span.Span) (Segment, bool) {
	head := rest.Head(4)
	if len(head) > 0 && head[0] != 0xFF {
		rest = rest.From(strayBytes(rest))
		head = rest.Head(4)
	}
	if len(head) < 2 {
		return Segment{}, false
	}
	switch marker := Marker(head[1]); {
	case len(head) < 4 && marker != End:
		return Segment{}, false
	case marker == Fill:
		return Segment{Marker: marker, Whole: rest.Part(0, 1)}, true
	case !marker.HasLength():
		return Segment{Marker: marker, Whole: rest.Part(0, 2)}, true
	default:
		length := max(int64(binary.BigEndian.Uint16(head[2:])), 2) // it counts its own two bytes
		whole := rest.Part(0, 2+length)
		return Segment{marker, whole, whole.From(4)}, true
	}
}

// strayBytes counts the bytes before the next marker.
func strayBytes(rest span.Span) int64 {
	for offset, window := range rest.Windows(0) {
		if i := bytes.IndexByte(window, 0xFF); i >= 0 {
			return offset + int64(i)
		}
	}
	return rest.Size()
}

// lengthOfPixels counts the bytes before the next marker that is not an escaped byte, padding or a restart.
func lengthOfPixels(rest span.Span) int64 {
	for offset, window := range rest.Windows(1) {
		for i := 0; ; i++ {
			skipped := bytes.IndexByte(window[i:len(window)-1], 0xFF)
			if skipped < 0 {
				break
			}
			i += skipped
			if marker := Marker(window[i+1]); marker != 0 && marker != Fill && marker&^7 != FirstRestart {
				return offset + int64(i)
			}
		}
	}
	return rest.Size()
}

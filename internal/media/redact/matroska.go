package redact

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"albumen/internal/media/span"
)

const (
	elementSegment   = 0x18538067
	elementCluster   = 0x1F43B675
	elementTracks    = 0x1654AE6B
	elementTrack     = 0xAE
	elementTrackType = 0x83
	elementCodec     = 0x86
	elementVoid      = 0xEC
	elementChecksum  = 0xBF
)

// harmlessElements are the header, the indexes, the general information, a cluster, and what a cluster of unknown size holds.
var harmlessElements = []uint64{0x1A45DFA3, 0x114D9B74, 0x1C53BB6B, 0x1549A966, elementCluster, 0xE7, 0xA7, 0xAB, 0xA3, 0xA0}

type element struct {
	id              uint64
	whole, contents span.Span
	unsized         bool // as in a recording that was streamed
}

func firstElement(r span.Span) (e element, ok bool) {
	rest := r.Head(12)
	length := len(rest)
	number := func() (value uint64, width int) {
		if len(rest) == 0 || rest[0] == 0 || bits.LeadingZeros8(rest[0]) >= len(rest) {
			return 0, 0
		}
		width = bits.LeadingZeros8(rest[0]) + 1
		for _, digit := range rest[:width] {
			value = value<<8 | uint64(digit)
		}
		rest = rest[width:]
		return value, width
	}
	id, idWidth := number()
	size, sizeWidth := number()
	all := uint64(1)<<(7*sizeWidth) - 1
	e = element{id: id, contents: r.Part(int64(length-len(rest)), int64(size&all)), unsized: size&all == all}
	e.whole = r.Part(0, e.contents.End-r.Start)
	return e, idWidth > 0 && sizeWidth > 0
}

// matroska empties the tags, chapters and attachments of a Matroska or WebM file.
func (p *plan) matroska(r span.Span) error {
	hasTracks := false
	for {
		e, ok := firstElement(r)
		switch {
		case !ok && hasTracks && r.Size() < 12:
			return nil
		case !ok:
			return unsupported("it has an element that can't be read")
		case e.id == elementSegment, e.id == elementCluster && e.unsized:
			p.keep(r.Before(e.contents))
			r.Start = e.contents.Start
			continue
		case e.unsized:
			return unsupported("it has an element of unknown size")
		case e.id == elementTracks:
			if !onlySoundAndPicture(e.contents) {
				return unsupported("it has a track of text or data, or frames that may carry some")
			}
			hasTracks = true
			p.keep(e.whole)
		case slices.Contains(harmlessElements, e.id):
			p.keep(e.whole)
		default:
			p.keep(r.Before(e.contents))
			if e.id != elementVoid && e.id != elementChecksum {
				p.void(e.contents)
			}
		}
		r.Start = e.whole.End
	}
}

// plainCodecs are how the names of codecs start: those of all sound, and of video whose frames have no room for other data.
var plainCodecs = []string{"A_", "V_VP8", "V_VP9"}

func onlySoundAndPicture(r span.Span) bool {
	for r.Size() > 0 {
		e, ok := firstElement(r)
		if !ok || (e.id == elementTrackType && !e.contents.Begins("\x01") && !e.contents.Begins("\x02")) {
			return false
		}
		// Unlike an MP4, Matroska has no index of its frames, so they can't be sifted.
		if e.id == elementCodec && !slices.ContainsFunc(plainCodecs, e.contents.Begins) {
			return false
		}
		r.Start = e.whole.End
		if e.id == elementTrack {
			r.Start = e.contents.Start
		}
	}
	return true
}

// void fills a region with one element of padding.
func (p *plan) void(r span.Span) {
	switch {
	case r.Size() >= 9:
		p.write(r.Start, binary.BigEndian.AppendUint64([]byte{elementVoid}, 1<<56|uint64(r.Size()-9)))
	case r.Size() >= 2:
		p.write(r.Start, []byte{elementVoid, 0x80 | byte(r.Size()-2)})
	}
}

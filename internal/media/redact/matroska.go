package redact

import (
	"encoding/binary"
	"math/bits"
	"slices"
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
	whole, contents region
	unsized         bool // as in a recording that was streamed
}

func (p *plan) element(r region) (e element, ok bool) {
	rest := p.head(r, 12)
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
	e = element{id: id, contents: r.part(int64(length-len(rest)), int64(size&all)), unsized: size&all == all}
	e.whole = region{r.start, e.contents.end}
	return e, idWidth > 0 && sizeWidth > 0
}

// matroska empties the tags, chapters and attachments of a Matroska or WebM file.
func (p *plan) matroska(r region) error {
	hasTracks := false
	for {
		e, ok := p.element(r)
		switch {
		case !ok && hasTracks && r.size() < 12:
			return nil
		case !ok:
			return unsupported("it has an element that can't be read")
		case e.id == elementSegment, e.id == elementCluster && e.unsized:
			p.keep(region{r.start, e.contents.start})
			r.start = e.contents.start
			continue
		case e.unsized:
			return unsupported("it has an element of unknown size")
		case e.id == elementTracks:
			if !p.onlySoundAndPicture(e.contents) {
				return unsupported("it has a track of text or data, or frames that may carry some")
			}
			hasTracks = true
			p.keep(e.whole)
		case slices.Contains(harmlessElements, e.id):
			p.keep(e.whole)
		default:
			p.keep(region{r.start, e.contents.start})
			if e.id != elementVoid && e.id != elementChecksum {
				p.void(e.contents)
			}
		}
		r.start = e.whole.end
	}
}

// plainCodecs begin the names of all sound, and of the video whose frames have no room for other data.
var plainCodecs = []string{"A_", "V_VP8", "V_VP9"}

func (p *plan) onlySoundAndPicture(r region) bool {
	for r.size() > 0 {
		e, ok := p.element(r)
		if !ok || (e.id == elementTrackType && !p.begins(e.contents, "\x01") && !p.begins(e.contents, "\x02")) {
			return false
		}
		// Unlike an MP4, it has no index of its frames by which to sift them.
		if e.id == elementCodec && !slices.ContainsFunc(plainCodecs, func(name string) bool { return p.begins(e.contents, name) }) {
			return false
		}
		if r.start = e.whole.end; e.id == elementTrack {
			r.start = e.contents.start
		}
	}
	return true
}

// void fills a region with one element of padding.
func (p *plan) void(r region) {
	switch {
	case r.size() >= 9:
		p.write(r.start, binary.BigEndian.AppendUint64([]byte{elementVoid}, 1<<56|uint64(r.size()-9)))
	case r.size() >= 2:
		p.write(r.start, []byte{elementVoid, 0x80 | byte(r.size()-2)})
	}
}

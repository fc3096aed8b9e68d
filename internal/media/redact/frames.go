package redact

import (
	"bytes"
	"slices"

	"albumen/internal/media/bmff"
	"albumen/internal/media/span"
)

// Camcorders, dashcams and drones write their route into the frames, each maker in a form of its own.
// So each frame is sifted as it is read. A codec whose frames can't be sifted is refused.

// coding says what a track's frames are made of.
type coding byte

const (
	onlyContent coding = iota // the codec has no room for other data
	h264Units
	hevcUnits
)

type frame struct {
	region
	coding
}

var errFrames = unsupported("its frames may carry data of their own")

// codingOf reads the descriptions of a video track's samples.
func codingOf(table bmff.Box) (coding, error) {
	var codings []coding
	for description := range table.Find("stsd").Skip(8).Children() {
		switch {
		case among("vp08 vp09", description.Type):
			codings = append(codings, onlyContent)
		case among("avc1 avc3 dva1 dvav", description.Type) && hasLongLengths(description, "avcC", 4):
			codings = append(codings, h264Units)
		case among("hvc1 hev1 dvh1 dvhe", description.Type) && hasLongLengths(description, "hvcC", 21):
			codings = append(codings, hevcUnits)
		default:
			return 0, errFrames
		}
	}
	if len(slices.Compact(codings)) != 1 {
		return 0, errFrames
	}
	return codings[0], nil
}

// hasLongLengths reports whether four bytes give the length of each unit. With fewer, stray text could pass for units.
func hasLongLengths(description bmff.Box, settings string, at int64) bool {
	const fixedPart = 78
	field := description.Skip(fixedPart).Find(settings).From(at).Head(1)
	return len(field) == 1 && field[0]&3 == 3
}

// keepSample keeps a piece of sound or a frame.
func (p *plan) keepSample(sample span.Span, c coding) {
	p.keep(sample)
	if c == onlyContent || sample.Size() == 0 {
		return
	}
	if sample.Size() > maxBlock {
		p.fail(errTooLargeBlock)
	}
	// The reader holds one frame at a time, so it needs room for the largest.
	growth := max(sample.Size()-p.largestFrame, 0)
	p.largestFrame += growth
	if p.mayAllocate(growth) && p.mayEdit(frameSize) {
		p.frames = append(p.frames, frame{region{sample.Start, sample.End}, c})
	}
}

// sift overwrites the units of a frame that a player doesn't need, and whatever is no unit.
func (c coding) sift(frame []byte) {
	for len(frame) > 0 {
		fields := span.Fields{Rest: frame}
		unit := fields.Take(fields.Int(4))
		if fields.Short {
			clear(frame)
			return
		}
		// Some phones give several units one length, with start codes between them.
		for part := range bytes.SplitSeq(unit, []byte{0, 0, 1}) {
			c.siftUnit(bytes.TrimRight(part, "\x00"))
		}
		frame = fields.Rest
	}
}

func (c coding) siftUnit(unit []byte) {
	if len(unit) < 3 {
		return
	}
	var body []byte
	var needed, sideData bool
	if c == h264Units {
		kind := unit[0] & 0x1F
		body, sideData = unit[1:], kind == 6
		needed = kind >= 1 && kind <= 11 || kind >= 13 && kind <= 15 || kind >= 19 && kind <= 21
	} else {
		kind := unit[0] >> 1 & 0x3F
		body, sideData = unit[2:], kind == 39 || kind == 40
		needed = kind <= 37 || kind >= 62 // the last two are Dolby Vision's
	}
	switch {
	case sideData && !onlyHarmlessMessages(body):
		fillWithMessages(body)
	case !sideData && !needed:
		fill(body)
	}
}

// harmlessMessages are the kinds of side data that tell of timing, grain, depth, transparency, orientation and HDR.
var harmlessMessages = []int{0, 1, 2, 6, 19, 45, 47, 129, 132, 136, 137, 144, 147, 148, 165, 176}

func onlyHarmlessMessages(body []byte) bool {
	const registered, hdr10Plus = 4, "\xB5\x00\x3C"
	fields := span.Fields{Rest: bytes.ReplaceAll(body, []byte{0, 0, 3}, []byte{0, 0})}
	number := func() (sum int) {
		for digit := 255; digit == 255; sum += digit {
			digit = fields.Int(1)
		}
		return sum
	}
	for len(fields.Rest) > 1 {
		kind := number()
		payload := fields.Take(number())
		isHDR := kind == registered && bytes.HasPrefix(payload, []byte(hdr10Plus))
		if !isHDR && !slices.Contains(harmlessMessages, kind) {
			return false
		}
	}
	return !fields.Short
}

// fill makes a unit's body padding. Zeros there would read as the start of another unit.
func fill(body []byte) {
	for i := range body {
		body[i] = 0xFF
	}
	body[len(body)-1] = 0x80
}

// fillWithMessages is fill for a unit of side data. Decoders parse those, so the padding must be valid messages.
func fillWithMessages(body []byte) {
	const padding, header, longest = 3, 2, 256
	fill(body)
	for rest := body[:len(body)-1]; len(rest) >= header; {
		length := min(len(rest), longest)
		if len(rest) == longest+1 {
			length-- // a full message would leave one byte, and a message takes two at least
		}
		rest[0], rest[1] = padding, byte(length-header)
		rest = rest[length:]
	}
}

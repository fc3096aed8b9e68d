package redact

import (
	"bytes"
	"encoding/binary"

	"albumen/internal/media/bmff"
	"albumen/internal/media/span"
)

// movie plans a film's index and the samples that it points to. It notes the tracks that stay, for any fragments.
func (p *plan) movie(moov bmff.Box, file span.Span, tracks map[int]track) error {
	fragmented := moov.Find("mvex").Size() > 0
	for b := range p.open(moov).Children() {
		if b.Type != "trak" {
			p.siftChild(moov.Type, b)
			continue
		}
		handler := string(b.Find("mdia", "hdlr").From(8).Head(4))
		table := b.Find("mdia", "minf", "stbl")
		if !among("vide soun pict auxv tmcd", handler) && !marksTheStill(table) {
			if fragmented {
				return unsupported("its fragments hold a track of data")
			}
			// Telemetry, timed metadata, or subtitles, in which drones write where they are.
			p.free(b)
			_ = p.samples(table, handler, file, p.blank) // a sample that isn't found stays zeros anyway
			continue
		}
		// Only a film's frames must be sifted. Sound and an animated picture may stay as they are, like the pixels of a still.
		coding, err := codingOf(table)
		if err != nil && handler == "vide" {
			return err
		}
		p.sift(b)
		if err := p.samples(table, handler, file, func(sample span.Span) { p.keepSample(sample, coding) }); err != nil {
			return err
		}
		id := trackID(b)
		if _, taken := tracks[id]; taken && fragmented {
			return unsupported("two of its tracks have one number")
		}
		tracks[id] = track{coding, defaultSize(moov, id)}
	}
	if len(tracks) == 0 {
		return unsupported("it has no track that can be read")
	}
	return nil
}

// marksTheStill recognises the track that says where in a Live Photo's clip the still was taken.
func marksTheStill(table bmff.Box) bool {
	keys := table.Find("stsd").Head(pageSize)
	return bytes.Contains(keys, []byte("com.apple.quicktime.still-image-time")) && !bytes.Contains(keys, []byte("location"))
}

// samples visits each sample of a track. If they are sound and all of one size, it visits a whole chunk of them at a time.
func (p *plan) samples(table bmff.Box, handler string, file span.Span, visit func(span.Span)) error {
	offsets, width := table.Find("stco"), 4
	if offsets.Size() == 0 {
		offsets, width = table.Find("co64"), 8
	}
	starts, runs, sizes := offsets.From(4).Fields(), table.Find("stsc").From(4).Fields(), table.Find("stsz").From(4).Fields()
	count, runsLeft, fixedSize, samplesLeft := starts.Int(4), runs.Int(4), int64(sizes.Int(4)), int64(sizes.Int(4))
	samplesPerPacket := int64(1)
	if fixedSize == 1 && handler == "soun" {
		fixedSize, samplesPerPacket = soundPacket(table.Find("stsd").From(8))
	}
	samples, nextRun := int64(0), 0
	if runsLeft > 0 {
		nextRun = runs.Int(4)
	}
	for number := 1; number <= count && !starts.Short && p.step(); number++ {
		for runsLeft > 0 && number >= nextRun && !runs.Short {
			samples = int64(runs.Int(4))
			runs.Take(4) // which description
			runsLeft--
			if runsLeft > 0 {
				nextRun = runs.Int(4)
			}
		}
		at := int64(starts.Int(width))
		if fixedSize > 0 && handler == "soun" {
			visit(file.Part(at, (samples+samplesPerPacket-1)/samplesPerPacket*fixedSize))
			continue
		}
		for left := samples; left > 0 && samplesLeft > 0 && !sizes.Short && p.step(); left, samplesLeft = left-1, samplesLeft-1 {
			size := fixedSize
			if size == 0 {
				size = int64(sizes.Int(4))
			}
			visit(file.Part(at, size))
			at += size
		}
	}
	if starts.Short || runs.Short || sizes.Short {
		return unsupported("a track's tables can't be read")
	}
	return nil
}

// soundPacket reads the true size of the samples that QuickTime's uncompressed sound counts as one byte each.
func soundPacket(description span.Span) (size, samples int64) {
	d := append(description.Head(72), make([]byte, 72)...)
	short := func(at int) int64 { return int64(binary.BigEndian.Uint16(d[at:])) }
	long := func(at int) int64 { return int64(binary.BigEndian.Uint32(d[at:])) }
	switch short(16) {
	case 1:
		size, samples = long(44), long(36)
	case 2:
		size, samples = long(64), long(68)
	default:
		size = short(24) * short(26) / 8
	}
	return max(size, 1), max(samples, 1)
}

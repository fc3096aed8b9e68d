package redact

import (
	"bytes"
	"encoding/binary"
)

// movie plans a film's index and the samples that it points to. It notes the tracks that stay, for any fragments.
func (p *plan) movie(moov box, file region, tracks map[int]track) error {
	fragmented := p.inside(moov.contents, "mvex").size() > 0
	for b := range p.boxes(p.open(moov)) {
		if b.kind != "trak" {
			p.siftChild(moov.kind, b)
			continue
		}
		handler := string(p.head(p.inside(b.contents, "mdia", "hdlr").from(8), 4))
		table := p.inside(b.contents, "mdia", "minf", "stbl")
		if !among("vide soun pict auxv tmcd", handler) && !p.marksTheStill(table) {
			if fragmented {
				return unsupported("its fragments hold a track of data")
			}
			// Telemetry, timed metadata, or subtitles, in which drones write where they are.
			p.free(b)
			_ = p.samples(table, handler, file, p.blank) // what isn't found isn't kept either
			continue
		}
		// The track of an animated picture is taken as it is, like the pixels of a still.
		coding, err := p.codingOf(table)
		if err != nil && handler == "vide" {
			return err
		}
		p.sift(b)
		if err := p.samples(table, handler, file, func(sample region) { p.keepSample(sample, coding) }); err != nil {
			return err
		}
		id := p.trackID(b)
		if _, taken := tracks[id]; taken && fragmented {
			return unsupported("two of its tracks have one number")
		}
		tracks[id] = track{coding, p.defaultSize(moov, id)}
	}
	if len(tracks) == 0 {
		return unsupported("it has no track that can be read")
	}
	return nil
}

// marksTheStill recognises the track that says where in a Live Photo's clip the still was taken.
func (p *plan) marksTheStill(table region) bool {
	keys := p.head(p.inside(table, "stsd"), pageSize)
	return bytes.Contains(keys, []byte("com.apple.quicktime.still-image-time")) && !bytes.Contains(keys, []byte("location"))
}

// samples visits each sample of a track. Of sound whose samples have one size, it visits each run instead.
func (p *plan) samples(table region, handler string, file region, visit func(region)) error {
	offsets, width := p.inside(table, "stco"), 4
	if offsets.size() == 0 {
		offsets, width = p.inside(table, "co64"), 8
	}
	starts, runs, sizes := p.fields(offsets.from(4)), p.fields(p.inside(table, "stsc").from(4)), p.fields(p.inside(table, "stsz").from(4))
	count, runsLeft, fixedSize, samplesLeft := starts.Int(4), runs.Int(4), int64(sizes.Int(4)), int64(sizes.Int(4))
	samplesPerPacket := int64(1)
	if fixedSize == 1 && handler == "soun" {
		fixedSize, samplesPerPacket = p.soundPacket(p.inside(table, "stsd").from(8))
	}
	samples, nextRun := int64(0), 0
	if runsLeft > 0 {
		nextRun = runs.Int(4)
	}
	for number := 1; number <= count && !starts.Short && p.step(); number++ {
		for runsLeft > 0 && number >= nextRun && !runs.Short {
			samples = int64(runs.Int(4))
			runs.Take(4) // which description
			if runsLeft--; runsLeft > 0 {
				nextRun = runs.Int(4)
			}
		}
		at := int64(starts.Int(width))
		if fixedSize > 0 && handler == "soun" {
			visit(file.part(at, (samples+samplesPerPacket-1)/samplesPerPacket*fixedSize))
			continue
		}
		for left := samples; left > 0 && samplesLeft > 0 && !sizes.Short && p.step(); left, samplesLeft = left-1, samplesLeft-1 {
			size := fixedSize
			if size == 0 {
				size = int64(sizes.Int(4))
			}
			visit(file.part(at, size))
			at += size
		}
	}
	if starts.Short || runs.Short || sizes.Short {
		return unsupported("a track's tables can't be read")
	}
	return nil
}

// soundPacket reads the true size of the samples that QuickTime's uncompressed sound counts as one byte each.
func (p *plan) soundPacket(description region) (size, samples int64) {
	d := append(p.head(description, 72), make([]byte, 72)...)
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

package redact

import (
	"math/bits"

	"albumen/internal/media/bmff"
)

// track is what the fragments of a film need to know from its index.
type track struct {
	coding
	sampleSize int // unless a fragment says otherwise
}

// trackID reads a track's number, which follows two times whose width depends on the version.
func (p *plan) trackID(trak box) int {
	header := p.fields(p.inside(trak.contents, "tkhd"))
	timeWidth := 4 + 4*header.Int(1)
	header.Take(3 + 2*timeWidth)
	return header.Int(4)
}

// defaultSize reads the size of a track's samples where a fragment gives none.
func (p *plan) defaultSize(moov box, trackID int) int {
	for b := range p.boxes(p.inside(moov.contents, "mvex")) {
		defaults := p.fields(b.contents.part(4, 16))
		if b.kind == "trex" && defaults.Int(4) == trackID {
			defaults.Take(8)
			return defaults.Int(4)
		}
	}
	return 0
}

// fragment keeps the samples that one fragment points to.
func (p *plan) fragment(moof box, file region, tracks map[int]track) error {
	const hasBase, hasDescription, hasDuration, hasSize, countsFromFragment = 0x1, 0x2, 0x8, 0x10, 0x20000
	p.sift(moof)
	start := moof.whole.start - file.start
	at := start
	for traf := range p.boxes(moof.contents) {
		if traf.kind != "traf" {
			continue
		}
		header := p.fields(p.inside(traf.contents, "tfhd"))
		flags := header.Int(4)
		t, known := tracks[header.Int(4)]
		if flags&hasBase != 0 {
			at = int64(header.Int(8))
		} else if flags&countsFromFragment != 0 {
			at = start
		}
		skipFields(header, flags&(hasDescription|hasDuration))
		if flags&hasSize != 0 {
			t.sampleSize = header.Int(4)
		}
		if !known || header.Short {
			return unsupported("a fragment belongs to no track")
		}
		base := at
		for run := range p.boxes(traf.contents) {
			if run.kind == "trun" {
				at = p.run(p.fields(run.contents), t, file, base, at)
			}
		}
	}
	return nil
}

// run keeps some samples, which start at an offset from base or else at the end of those before. It returns where they end.
func (p *plan) run(run *bmff.Fields, t track, file region, base, at int64) int64 {
	const hasOffset, hasFirstFlags, hasDurations, hasSizes, hasFlags, hasDelays = 0x1, 0x4, 0x100, 0x200, 0x400, 0x800
	flags, count := run.Int(4), run.Int(4)
	if flags&hasOffset != 0 {
		at = base + int64(int32(run.Int(4)))
	}
	skipFields(run, flags&hasFirstFlags)
	for ; count > 0 && !run.Short && p.step(); count-- {
		skipFields(run, flags&hasDurations)
		size := t.sampleSize
		if flags&hasSizes != 0 {
			size = run.Int(4)
		}
		skipFields(run, flags&(hasFlags|hasDelays))
		p.keepSample(file.part(at, int64(size)), t.coding)
		at += int64(size)
	}
	return at
}

// skipFields passes four bytes for each flag that is set.
func skipFields(fields *bmff.Fields, flags int) { fields.Take(4 * bits.OnesCount(uint(flags))) }

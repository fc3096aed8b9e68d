package redact

import (
	"math/bits"

	"albumen/internal/media/bmff"
	"albumen/internal/media/span"
)

// track is what the fragments of a film need to know from its index.
type track struct {
	coding
	sampleSize int // unless a fragment says otherwise
}

// trackID reads a track's number, which follows two times whose width depends on the version.
func trackID(trak bmff.Box) int {
	header := trak.Find("tkhd").Fields()
	timeWidth := 4 + 4*header.Int(1)
	header.Take(3 + 2*timeWidth)
	return header.Int(4)
}

// defaultSize reads the size of a track's samples where a fragment gives none.
func defaultSize(moov bmff.Box, id int) int {
	for b := range moov.Find("mvex").Children() {
		defaults := b.Part(4, 16).Fields()
		if b.Type == "trex" && defaults.Int(4) == id {
			defaults.Take(8)
			return defaults.Int(4)
		}
	}
	return 0
}

// fragment keeps the samples that one fragment points to.
func (p *plan) fragment(moof bmff.Box, file span.Span, tracks map[int]track) error {
	const hasBase, hasDescription, hasDuration, hasSize, countsFromFragment = 0x1, 0x2, 0x8, 0x10, 0x20000
	p.sift(moof)
	start := moof.Whole.Start - file.Start
	at := start
	for traf := range moof.Children() {
		if traf.Type != "traf" {
			continue
		}
		header := traf.Find("tfhd").Fields()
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
		for run := range traf.Children() {
			if run.Type == "trun" {
				at = p.run(run.Fields(), t, file, base, at)
			}
		}
	}
	return nil
}

// run keeps some samples, which start at an offset from base or else at the end of those before. It returns where they end.
func (p *plan) run(run *span.Fields, t track, file span.Span, base, at int64) int64 {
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
		p.keepSample(file.Part(at, int64(size)), t.coding)
		at += int64(size)
	}
	return at
}

// skipFields skips four bytes for each flag that is set.
func skipFields(fields *span.Fields, flags int) { fields.Take(4 * bits.OnesCount(uint(flags))) }

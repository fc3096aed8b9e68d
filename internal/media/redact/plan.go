package redact

import (
	"cmp"
	"slices"
	"sort"
)

const (
	maxPieces  = 1 << 20
	maxNesting = 6 // a thumbnail in the EXIF of a preview in a RAW file is 3 deep
)

// edits turn the original into the result: zeros, then what is kept, less what is blanked, then what is written.
type edits struct {
	kept, blanked []region
	written       []patch
	frames        []frame // sifted before all that
}

type patch struct {
	region
	bytes []byte
}

// plan collects the edits of one file.
type plan struct {
	*source
	edits
	depth int
}

func (p *plan) keep(r region)  { p.kept = p.extend(p.kept, r) }
func (p *plan) blank(r region) { p.blanked = p.extend(p.blanked, r) }

func (p *plan) extend(regions []region, r region) []region {
	switch n := len(regions); {
	case r.size() <= 0 || !p.step():
	case n > 0 && regions[n-1].end == r.start:
		regions[n-1].end = r.end
	case n == maxPieces:
		p.giveUp()
	default:
		regions = append(regions, r)
	}
	return regions
}

func (p *plan) write(at int64, bytes []byte) {
	if p.steps += 16; len(bytes) > 0 && p.step() {
		p.written = append(p.written, patch{region{at, at + int64(len(bytes))}, bytes})
	}
}

// nested plans a file inside the file.
func (p *plan) nested(inner func() error) error {
	if p.depth == maxNesting {
		return unsupported("files are nested too deep in it")
	}
	p.depth++
	defer func() { p.depth-- }()
	return inner()
}

// attempt plans a part that the file can do without. If that fails, its edits are forgotten.
func (p *plan) attempt(inner func(*plan) error) bool {
	trial := &plan{source: p.source, depth: p.depth}
	if trial.nested(func() error { return inner(trial) }) != nil {
		return false
	}
	p.kept = append(p.kept, trial.kept...)
	p.blanked = append(p.blanked, trial.blanked...)
	p.written = append(p.written, trial.written...)
	p.frames = append(p.frames, trial.frames...)
	return true
}

// finish puts the edits in the order that apply needs.
func (e *edits) finish() error {
	e.kept, e.blanked = merged(e.kept), merged(e.blanked)
	slices.SortStableFunc(e.written, func(a, b patch) int { return cmp.Compare(a.start, b.start) })
	e.written = slices.CompactFunc(e.written, func(a, b patch) bool { return a.region == b.region }) // two pointers to one block
	for i := 1; i < len(e.written); i++ {
		if e.written[i].start < e.written[i-1].end {
			return unsupported("its blocks overlap")
		}
	}
	slices.SortFunc(e.frames, func(a, b frame) int { return cmp.Compare(a.start, b.start) })
	e.frames = slices.Compact(e.frames)
	for i := 1; i < len(e.frames); i++ {
		if e.frames[i].start < e.frames[i-1].end {
			return unsupported("its frames overlap")
		}
	}
	return nil
}

func merged(regions []region) []region {
	slices.SortFunc(regions, func(a, b region) int { return cmp.Compare(a.start, b.start) })
	joined := regions[:0]
	for _, r := range regions {
		if n := len(joined); n > 0 && r.start <= joined[n-1].end {
			joined[n-1].end = max(joined[n-1].end, r.end)
		} else {
			joined = append(joined, r)
		}
	}
	return slices.Clone(joined)
}

// apply edits bytes that were read at an offset.
func (e *edits) apply(bytes []byte, at int64) {
	end := at + int64(len(bytes))
	local := func(offset int64) int64 { return min(max(offset, at), end) - at }
	within := func(regions []region) []region {
		regions = regions[sort.Search(len(regions), func(i int) bool { return regions[i].end > at }):]
		return regions[:sort.Search(len(regions), func(i int) bool { return regions[i].start >= end })]
	}
	gap := at
	for _, r := range within(e.kept) {
		clear(bytes[local(gap):local(r.start)])
		gap = r.end
	}
	clear(bytes[local(gap):])
	for _, r := range within(e.blanked) {
		clear(bytes[local(r.start):local(r.end)])
	}
	for _, w := range e.written[sort.Search(len(e.written), func(i int) bool { return e.written[i].end > at }):] {
		if w.start >= end {
			break
		}
		copy(bytes[local(w.start):], w.bytes[max(at-w.start, 0):])
	}
}

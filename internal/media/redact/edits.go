package redact

import (
	"cmp"
	"slices"
	"sort"
)

// edits turn the original into the result. Frames are sifted first. Then all that isn't kept becomes zeros,
// then what is blanked does, and last the patches are written.
type edits struct {
	kept, blanked []region
	written       []patch
	frames        []frame
}

// region is a part of the file, without its end. It is smaller than a span, and a long film has a million.
type region struct{ start, end int64 }

func (r region) size() int64 { return r.end - r.start }

type patch struct {
	region
	bytes []byte
}

// The bytes of memory that one edit takes.
const (
	regionSize = 16
	frameSize  = 24
	patchSize  = 40
)

// memory returns the bytes that a reader holds: the edits, and room for the largest frame.
func (e *edits) memory() int64 {
	total := int64((cap(e.kept)+cap(e.blanked))*regionSize + cap(e.frames)*frameSize + cap(e.written)*patchSize)
	for _, w := range e.written {
		total += w.size()
	}
	var largest int64
	for _, f := range e.frames {
		largest = max(largest, f.size())
	}
	return total + largest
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

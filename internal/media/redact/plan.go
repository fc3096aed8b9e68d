package redact

import "albumen/internal/media/span"

// plan collects the edits of one file. Its methods that are named after a format walk that format.
type plan struct {
	*budget
	edits
	depth        int
	largestFrame int64
}

// keep lets bytes through. Whatever is not kept is zeros.
func (p *plan) keep(s span.Span) { p.kept = p.extend(p.kept, s) }

// blank makes bytes zeros, even if something else keeps them.
func (p *plan) blank(s span.Span) { p.blanked = p.extend(p.blanked, s) }

func (p *plan) extend(regions []region, s span.Span) []region {
	last := len(regions) - 1
	switch {
	case s.Size() == 0:
	case last >= 0 && regions[last].end == s.Start:
		regions[last].end = s.End
	case p.mayEdit(regionSize):
		regions = append(regions, region{s.Start, s.End})
	}
	return regions
}

// write replaces bytes. More than a few must come from the budget: from buffer, or from reading.
func (p *plan) write(at int64, bytes []byte) {
	if len(bytes) > 0 && p.mayEdit(patchSize) {
		p.written = append(p.written, patch{region{at, at + int64(len(bytes))}, bytes})
	}
}

// nested plans a file inside the file.
func (p *plan) nested(inner func() error) error {
	if p.depth == maxNesting {
		return errTooDeep
	}
	p.depth++
	defer func() { p.depth-- }()
	return inner()
}

// attempt plans a part that the file can do without, and reports whether it could. If not, that part's edits are forgotten.
func (p *plan) attempt(inner func(*plan) error) bool {
	trial := &plan{budget: p.budget, depth: p.depth}
	if trial.nested(func() error { return inner(trial) }) != nil {
		return false
	}
	p.kept = append(p.kept, trial.kept...)
	p.blanked = append(p.blanked, trial.blanked...)
	p.written = append(p.written, trial.written...)
	p.frames = append(p.frames, trial.frames...)
	return true
}

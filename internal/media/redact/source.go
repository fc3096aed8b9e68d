package redact

import (
	"cmp"
	"fmt"
	"io"
	"slices"
)

const (
	pageSize    = 64 << 10
	largestPage = 16 * pageSize
)

// source is the span.Source of an original. It reads through a few cached pages, within a budget.
// After a failure it reads as empty, which ends every walk.
type source struct {
	budget
	file  io.ReaderAt
	size  int64
	pages [4]page // the last used first
}

type page struct {
	start int64
	bytes []byte
}

func (p page) end() int64          { return p.start + int64(len(p.bytes)) }
func (p page) holds(at int64) bool { return at >= p.start && at < p.end() }

// Window returns no more than a small page, so that one step is never much work.
func (s *source) Window(start int64) []byte {
	if !s.step() {
		return nil
	}
	slot := 0
	for slot < len(s.pages)-1 && !s.pages[slot].holds(start) {
		slot++
	}
	found := s.pages[slot]
	if !found.holds(start) && !s.fetch(&found, start) {
		return nil
	}
	copy(s.pages[1:slot+1], s.pages[:slot])
	s.pages[0] = found
	window := found.bytes[start-found.start:]
	return window[:min(len(window), pageSize)]
}

// fetch reads into a page that is no longer needed. Reading straight on takes ever larger pages, and so few requests.
func (s *source) fetch(into *page, start int64) bool {
	length := int64(pageSize)
	if last := s.pages[0]; start == last.end() {
		length = min(max(length, 2*int64(len(last.bytes))), largestPage)
	}
	if !s.mayRead(length) {
		return false
	}
	length = min(length, s.size-start)
	*into = page{start, slices.Grow(into.bytes[:0], int(length))[:length]}
	if n, err := s.file.ReadAt(into.bytes, start); n < len(into.bytes) {
		s.fail(fmt.Errorf("read the original: %w", cmp.Or(err, io.ErrUnexpectedEOF)))
	}
	return s.failure == nil
}

// Bytes returns a copy, which the caller may change.
func (s *source) Bytes(start, end int64) []byte {
	data := s.buffer(end - start)
	for n := 0; n < len(data); {
		window := s.Window(start + int64(n))
		if len(window) == 0 {
			return nil
		}
		n += copy(data[n:], window)
	}
	return data
}

// TooManyParts refuses the file, since a position could lie in the parts that were not seen.
func (s *source) TooManyParts() { s.fail(errTooManyParts) }

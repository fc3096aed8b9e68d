package redact

import (
	"bytes"
	"cmp"
	"io"
)

const (
	pageSize = 64 << 10
	// maxBlock is the most that is read into memory at once: a table of samples, or a block of metadata.
	maxBlock = 16 << 20
	// maxSteps bounds the reads and the pieces of one file.
	maxSteps = 4 << 20
)

// region is a part of the file, without its end.
type region struct{ start, end int64 }

func (r region) size() int64 { return r.end - r.start }

// part counts from the region's start, and stays inside it.
func (r region) part(offset, length int64) region {
	start := r.start + min(max(offset, 0), r.size())
	return region{start, start + min(max(length, 0), r.end-start)}
}

func (r region) from(offset int64) region { return r.part(offset, r.size()) }

// source reads the original through a few cached pages. After a failure it reads as empty.
type source struct {
	file    io.ReaderAt
	size    int64
	pages   [4]page // the last used first
	steps   int
	failure error
}

type page struct {
	start int64
	bytes []byte
}

func (s *source) step() bool {
	if s.steps++; s.steps > maxSteps && s.failure == nil {
		s.failure = unsupported("it has too many parts")
	}
	return s.failure == nil
}

// giveUp fails a file that would take too much time or memory.
func (s *source) giveUp() {
	s.steps = maxSteps
	s.step()
}

// window returns the bytes from an offset to the end of their page. They are valid until the next read.
func (s *source) window(at int64) []byte {
	if !s.step() || at < 0 || at >= s.size {
		return nil
	}
	slot := 0
	holds := func(p page) bool { return at >= p.start && at < p.start+int64(len(p.bytes)) }
	for slot < len(s.pages)-1 && !holds(s.pages[slot]) {
		slot++
	}
	found := s.pages[slot]
	if !holds(found) {
		// Reading straight on takes ever larger pages, and so few requests.
		length := int64(pageSize)
		if last := s.pages[0]; at == last.start+int64(len(last.bytes)) {
			length = min(max(length, 2*int64(len(last.bytes))), 16*pageSize)
		}
		length = min(length, s.size-at)
		found = page{at, append(found.bytes[:0], make([]byte, length)...)}
		if s.steps += pageSize >> 9; !s.fill(found) {
			return nil
		}
	}
	copy(s.pages[1:slot+1], s.pages[:slot])
	s.pages[0] = found
	return found.bytes[at-found.start:]
}

func (s *source) fill(p page) bool {
	if n, err := s.file.ReadAt(p.bytes, p.start); n < len(p.bytes) {
		s.failure = cmp.Or(err, io.ErrUnexpectedEOF)
	}
	return s.failure == nil
}

// ReadAt implements io.ReaderAt.
func (s *source) ReadAt(into []byte, at int64) (n int, err error) {
	for n < len(into) {
		window := s.window(at + int64(n))
		if len(window) == 0 {
			return n, io.EOF
		}
		n += copy(into[n:], window)
	}
	return n, nil
}

// head returns a copy of a region's first bytes.
func (s *source) head(r region, limit int64) []byte {
	data := make([]byte, min(r.size(), limit))
	s.steps += len(data) >> 6
	n, _ := s.ReadAt(data, r.start) // failure has the reason
	return data[:n]
}

// bytes returns a copy of a whole region.
func (s *source) bytes(r region) []byte {
	if r.size() > maxBlock {
		s.failure = cmp.Or(s.failure, unsupported("a block of it is too large"))
		return nil
	}
	return s.head(r, r.size())
}

func (s *source) begins(r region, label string) bool {
	return string(s.head(r, int64(len(label)))) == label
}

// find returns the offset of the first such byte in a region, or its end.
func (s *source) find(r region, wanted byte) int64 {
	for r.size() > 0 {
		window := s.window(r.start)
		if len(window) == 0 {
			break
		}
		if i := bytes.IndexByte(window, wanted); i >= 0 {
			return min(r.start+int64(i), r.end)
		}
		r = r.from(int64(len(window)))
	}
	return r.end
}

// Package span is how the walkers of file formats see a file, whether it is in memory, on a disk or in a remote store.
//
// A walker says where each part of a file lies and whether it is whole, and its caller judges that. Reading metadata
// skips what is damaged, and blanking positions refuses it.
package span

import (
	"io"
	"iter"
)

// Source has the bytes of a file. One that fails returns fewer than were asked for.
type Source interface {
	// Bytes returns the bytes between two offsets. They stay valid, and may be shared with the source.
	Bytes(start, end int64) []byte
	// Window returns as many bytes from an offset on as are at hand. They are valid until the next call.
	Window(start int64) []byte
	// TooManyParts tells the source that a walker has stopped at its limit, and left the rest unseen.
	TooManyParts()
}

// Span is a stretch of a file. Nothing that is derived from it reaches outside it. The zero value is empty.
type Span struct {
	source     Source
	Start, End int64 // counted from the start of the file
	Cut        bool  // it should be longer, but the file or the span around it ends first
}

// New returns the whole of a source.
func New(source Source, size int64) Span { return Span{source: source, End: size} }

// Of returns the whole of a file in memory. Reading from it copies nothing.
func Of(file []byte) Span { return New(memory(file), int64(len(file))) }

// OfReader returns the whole of a file that is read as it is needed.
func OfReader(file *io.SectionReader) Span { return New(reader{file}, file.Size()) }

// Size returns the number of bytes.
func (s Span) Size() int64 { return s.End - s.Start }

// From returns the span without its first bytes.
func (s Span) From(offset int64) Span {
	s.Start += min(max(offset, 0), s.Size())
	return s
}

// Part returns a length of bytes at an offset from the span's start, or as many as there are.
func (s Span) Part(offset, length int64) Span {
	s = s.From(offset)
	s.Cut = length > s.Size()
	s.End = s.Start + min(max(length, 0), s.Size())
	return s
}

// Before returns what comes before a part of the span.
func (s Span) Before(part Span) Span { return s.Part(0, part.Start-s.Start) }

// After returns what comes after a part of the span.
func (s Span) After(part Span) Span { return s.From(part.End - s.Start) }

// Bytes returns all the bytes.
func (s Span) Bytes() []byte { return s.Head(s.Size()) }

// Head returns the first bytes, up to a limit.
func (s Span) Head(limit int64) []byte {
	if s.Size() == 0 {
		return nil
	}
	return s.source.Bytes(s.Start, s.Start+min(limit, s.Size()))
}

// Begins reports whether the span starts with a label.
func (s Span) Begins(label string) bool { return string(s.Head(int64(len(label)))) == label }

// Fields returns all the bytes, to be read as one number after another.
func (s Span) Fields() *Fields { return &Fields{Rest: s.Bytes()} }

// Window returns as many of the first bytes as are at hand, without copying them. They are valid until the next read.
func (s Span) Window() []byte {
	if s.Size() == 0 {
		return nil
	}
	window := s.source.Window(s.Start)
	return window[:min(int64(len(window)), s.Size())]
}

// Windows yields the span piece by piece for a search, each piece with its offset in the span.
// The pieces overlap, so that any run of overlap+1 bytes lies whole in one of them.
func (s Span) Windows(overlap int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		for rest := s; rest.Size() > overlap; {
			window := rest.Window()
			if int64(len(window)) <= overlap {
				window = rest.Head(2*overlap + 1)
			}
			if int64(len(window)) <= overlap || !yield(rest.Start-s.Start, window) {
				return
			}
			rest = rest.From(int64(len(window)) - overlap)
		}
	}
}

// TooManyParts tells the source that a walker has stopped at its limit.
func (s Span) TooManyParts() { s.source.TooManyParts() }

type memory []byte

func (m memory) Bytes(start, end int64) []byte { return m[start:end:end] }
func (m memory) Window(start int64) []byte     { return m[start:] }
func (memory) TooManyParts()                   {}

type reader struct{ file io.ReaderAt }

func (r reader) Bytes(start, end int64) []byte {
	data := make([]byte, end-start)
	n, _ := r.file.ReadAt(data, start) // what can't be read counts as missing
	return data[:n]
}

func (r reader) Window(start int64) []byte { return r.Bytes(start, start+4096) }
func (reader) TooManyParts()               {}

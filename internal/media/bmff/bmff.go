// Package bmff walks the boxes that MP4, QuickTime, HEIF and CR3 files are made of.
package bmff

import (
	"encoding/binary"
	"io"
	"iter"

	"albumen/internal/media/span"
)

// maxBoxes bounds one level of a walk. Only a film in tens of thousands of fragments has more.
const maxBoxes = 1 << 16

// Box is a box, or a whole file. The span is its contents.
type Box struct {
	span.Span
	Type  string
	Whole span.Span // the header and the contents
}

// Root returns the box whose children are the top level of a file.
func Root(file span.Span) Box { return Box{Span: file, Whole: file} }

// File is Root for a file that is read as it is needed.
func File(file *io.SectionReader) Box { return Root(span.OfReader(file)) }

// Bytes is Root for a file in memory.
func Bytes(file []byte) Box { return Root(span.Of(file)) }

// Children yields the boxes inside, until one makes no sense. The last may be cut short.
func (b Box) Children() iter.Seq[Box] {
	return func(yield func(Box) bool) {
		rest := b.Span
		for range maxBoxes {
			child, ok := first(rest)
			if !ok || !yield(child) {
				return
			}
			rest = rest.After(child.Whole)
		}
		b.TooManyParts()
	}
}

func first(boxes span.Span) (Box, bool) {
	const toTheEnd, sizeFollows = 0, 1
	head := boxes.Head(16)
	if len(head) < 8 {
		return Box{}, false
	}
	size, headerSize := int64(binary.BigEndian.Uint32(head)), int64(8)
	switch {
	case size == toTheEnd:
		size = boxes.Size()
	case size == sizeFollows && len(head) == 16:
		size, headerSize = int64(binary.BigEndian.Uint64(head[8:])), 16
	}
	if size < headerSize || size > 1<<60 {
		return Box{}, false
	}
	whole := boxes.Part(0, size)
	return Box{Span: whole.From(headerSize), Type: string(head[4:8]), Whole: whole}, true
}

// Find follows a path of types. If there is no such box, the result is empty and has no Type.
func (b Box) Find(path ...string) Box {
	if len(path) == 0 {
		return b
	}
	for child := range b.Children() {
		if child.Type == path[0] {
			return child.Find(path[1:]...)
		}
	}
	return Box{}
}

// Skip returns the box without its first bytes, such as the version and flags that some have before their children.
func (b Box) Skip(n int64) Box {
	b.Span = b.From(n)
	return b
}

// Lacks returns how many of its bytes a box that is cut short doesn't have.
func (b Box) Lacks() int64 {
	if !b.Cut {
		return 0
	}
	header := b.Whole.Before(b.Span).Fields()
	size := header.Int(4)
	header.Take(4) // its type
	if len(header.Rest) > 0 {
		size = header.Int(8)
	}
	return int64(size) - b.Whole.Size()
}

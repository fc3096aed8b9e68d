// Package riff walks the chunks that a WebP is made of.
package riff

import (
	"encoding/binary"
	"iter"

	"albumen/internal/media/span"
)

// HeaderSize is the number of bytes before the first chunk.
const HeaderSize = 12

const chunkHeaderSize = 8

// Chunk is one part of a file.
type Chunk struct {
	Type             string
	Header, Contents span.Span
}

// Declared returns as much of a file as its header says that there is.
func Declared(file span.Span) span.Span {
	head := file.Head(chunkHeaderSize)
	if len(head) < chunkHeaderSize {
		return span.Span{}
	}
	return file.Part(0, chunkHeaderSize+int64(binary.LittleEndian.Uint32(head[4:])))
}

// Chunks yields the chunks of a file. The last may be cut short.
func Chunks(file span.Span) iter.Seq[Chunk] {
	return func(yield func(Chunk) bool) {
		for rest := file.From(HeaderSize); ; {
			head := rest.Head(chunkHeaderSize)
			if len(head) < chunkHeaderSize {
				return
			}
			length := int64(binary.LittleEndian.Uint32(head[4:]))
			if !yield(Chunk{string(head[:4]), rest.Part(0, chunkHeaderSize), rest.Part(chunkHeaderSize, length)}) {
				return
			}
			padding := length % 2
			rest = rest.From(chunkHeaderSize + length + padding)
		}
	}
}

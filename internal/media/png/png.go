// Package png walks the chunks of a PNG. It decodes no pixels.
package png

import (
	"encoding/binary"
	"iter"

	"albumen/internal/media/span"
)

// SignatureSize is the number of bytes before the first chunk.
const SignatureSize = 8

// Chunk is one part of a PNG.
type Chunk struct {
	Type     string
	Whole    span.Span // the length, the type, the contents and the checksum
	Contents span.Span
}

// Chunks yields the chunks of a file, up to the one that ends the picture. The last may be cut short.
func Chunks(file span.Span) iter.Seq[Chunk] {
	const headerSize, checksumSize = 8, 4
	return func(yield func(Chunk) bool) {
		for rest := file.From(SignatureSize); ; {
			head := rest.Head(headerSize)
			if len(head) < headerSize {
				return
			}
			length := int64(binary.BigEndian.Uint32(head))
			chunk := Chunk{string(head[4:]), rest.Part(0, headerSize+length+checksumSize), rest.Part(headerSize, length)}
			if !yield(chunk) || chunk.Type == "IEND" {
				return
			}
			rest = rest.After(chunk.Whole)
		}
	}
}

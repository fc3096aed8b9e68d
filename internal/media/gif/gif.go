// Package gif walks the blocks of a GIF.
package gif

import (
	"iter"

	"albumen/internal/media/span"
)

// Kind says what a block is. The values are the bytes that begin them.
type Kind byte

// The kinds. Any other means damage.
const (
	Screen    Kind = 'G' // the header of the file, with its palette
	Picture   Kind = ','
	Extension Kind = '!'
	End       Kind = ';'
)

const screenSize, descriptorSize = 13, 10

// Block is one part of a file.
type Block struct {
	Kind     Kind
	Whole    span.Span
	Contents span.Span // the sub-blocks, which each start with their length
	Ended    bool      // the file has all of it
}

// Blocks yields the blocks of a file, up to its end or to one of no known kind. The last may be cut short.
func Blocks(file span.Span) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		screen := file.Head(screenSize)
		if len(screen) < screenSize {
			return
		}
		header := file.Part(0, screenSize+paletteSize(screen[10]))
		if !yield(Block{Kind: Screen, Whole: header, Ended: !header.Cut}) {
			return
		}
		for rest := file.After(header); rest.Size() > 0; {
			block := first(rest)
			if !yield(block) || block.Kind != Picture && block.Kind != Extension {
				return
			}
			rest = rest.After(block.Whole)
		}
	}
}

func first(rest span.Span) Block {
	start := rest.Head(descriptorSize)
	var contents span.Span
	switch {
	case len(start) == descriptorSize && Kind(start[0]) == Picture:
		contents = rest.From(descriptorSize + paletteSize(start[9]) + 1) // the last byte is the size of its codes
	case len(start) > 0 && Kind(start[0]) == Extension:
		contents = rest.From(2)
	case len(start) > 0 && Kind(start[0]) == End:
		return Block{Kind: End, Whole: rest.Part(0, 1), Ended: true}
	default:
		return Block{Whole: rest}
	}
	after := contents
	window := after.Window()
	for len(window) > 0 && window[0] != 0 {
		after = after.From(1 + int64(window[0]))
		window = after.Window()
	}
	after = after.From(1)
	return Block{Kind: Kind(start[0]), Whole: rest.Before(after), Contents: contents.Before(after), Ended: len(window) > 0}
}

func paletteSize(flags byte) int64 { return int64(flags>>7) * 3 << (flags&7 + 1) }

package redact

import (
	"slices"
	"strings"

	"albumen/internal/media/span"
)

func (p *plan) gif(file span.Span) error {
	const screenSize, descriptorSize = 13, 10
	const end, picture, extension = ";", ",", "!"
	screen := file.Head(screenSize)
	if len(screen) < screenSize {
		return unsupported("the GIF is cut short")
	}
	rest := file.From(screenSize + paletteSize(screen[10]))
	p.keep(file.Before(rest))
	for rest.Size() > 0 {
		block, start := rest, string(rest.Head(14))
		switch {
		case strings.HasPrefix(start, end):
			p.keep(block.Part(0, 1))
			return nil
		case strings.HasPrefix(start, picture) && len(start) >= descriptorSize:
			rest = afterSubBlocks(block.From(descriptorSize + paletteSize(start[9]) + 1))
			p.keep(block.Before(rest))
		case strings.HasPrefix(start, extension):
			rest = afterSubBlocks(block.From(2))
			p.gifExtension(block.Before(rest), start)
		default:
			return unsupported("the GIF has a block that can't be read")
		}
	}
	return nil
}

func paletteSize(flags byte) int64 { return int64(flags>>7) * 3 << (flags&7 + 1) }

// afterSubBlocks skips pieces that each start with their length, up to and with an empty one.
func afterSubBlocks(rest span.Span) span.Span {
	for {
		window := rest.Window()
		if len(window) == 0 || window[0] == 0 {
			return rest.From(1)
		}
		rest = rest.From(1 + int64(window[0]))
	}
}

// gifExtension keeps timing, looping and colour. Anything else becomes a comment of zeros.
func (p *plan) gifExtension(block span.Span, start string) {
	if strings.HasPrefix(start, "!\xF9") || slices.Contains([]string{"!\xFF\x0BNETSCAPE2.0", "!\xFF\x0BICCRGBG1012"}, start) {
		p.keep(block)
		return
	}
	comment := p.buffer(block.Size())
	if len(comment) < 3 {
		return
	}
	copy(comment, "!\xFE")
	for rest := comment[2 : len(comment)-1]; len(rest) > 1; rest = rest[1+int(rest[0]):] {
		rest[0] = byte(min(len(rest)-1, 255))
		if len(rest) == 257 {
			rest[0]-- // a full sub-block would leave one byte, and a sub-block takes two at least
		}
	}
	p.write(block.Start, comment)
}

package redact

import (
	"slices"
	"strings"

	"albumen/internal/media/gif"
	"albumen/internal/media/span"
)

func (p *plan) gif(file span.Span) error {
	err := unsupported("the GIF is cut short")
	for block := range gif.Blocks(file) {
		switch block.Kind {
		case gif.Screen, gif.Picture, gif.End:
			p.keep(block.Whole)
		case gif.Extension:
			p.gifExtension(block.Whole, string(block.Whole.Head(14)))
		default:
			return unsupported("the GIF has a block that can't be read")
		}
		err = nil
	}
	return err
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

package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"albumen/internal/media/onnx"
	"albumen/internal/media/recognition/pixels"
)

// The reader takes a line as a strip of these many pixels.
const (
	stripHeight  = 48
	longestStrip = 2400
)

// letter is one that the reader saw.
type letter struct {
	char      rune
	x         int // about its middle, in the strip
	certainty float32
}

// letters are in the order of their line.
type letters []letter

// read returns what PP-OCR makes of a line. For each slice of the strip it tells the chance of every letter, or of none.
func (s *scanner) read(p *pixels.Pyramid, w pixels.Window) (read letters, err error) {
	outputs, err := s.reader.Run(onnx.Tensor{Shape: pixels.Shape(w.Size), Data: p.Colours(w, networkFormat)})
	if err != nil {
		return nil, fmt.Errorf("read a line of text: %w", err)
	}
	const sliceWidth = 8
	x, previous := sliceWidth/2, 0
	for chances := range slices.Chunk(outputs[0].Data, len(s.alphabet)) {
		best := likeliest(chances)
		if best != 0 && best != previous {
			read = append(read, letter{char: s.alphabet[best], x: x})
		}
		if best != 0 {
			last := &read[len(read)-1]
			last.certainty = max(last.certainty, chances[best])
		}
		x, previous = x+sliceWidth, best
	}
	return read, nil
}

func likeliest(chances []float32) (best int) {
	for class, chance := range chances {
		if chance > 0.5 {
			return class
		}
		if chance > chances[best] {
			best = class
		}
	}
	return best
}

func (l letters) String() string {
	chars := make([]rune, len(l))
	for i := range l {
		chars[i] = l[i].char
	}
	return strings.Join(strings.Fields(string(chars)), " ")
}

// weight returns how many letters and digits there are, and their mean certainty.
func (l letters) weight() (count int, certainty float32) {
	for _, one := range l {
		if unicode.IsLetter(one.char) || unicode.IsDigit(one.char) {
			count++
			certainty += one.certainty
		}
	}
	return count, certainty / float32(max(count, 1))
}

// believable tells text from what the reader makes of windows, fences and leaves. The shorter it is, the surer it must be.
func (l letters) believable() bool {
	count, certainty := l.weight()
	return count >= 4 && certainty >= 0.85 || count >= 2 && certainty >= 0.95
}

package text

import (
	"image"
	"slices"
)

// ink is a line's strip as dark letters on white, whatever its colours were.
type ink struct {
	*image.Gray
	columns []bool  // whether each has a part of a letter
	blur    float64 // the share of the pixels that are neither ink nor ground
	clutter float64 // the mean darkness of the top and bottom margins
}

func inkOf(strip *image.Gray) ink {
	// Most of a strip is ground. The letters are at the further extreme from it.
	ground := quantile(strip.Pix, 0.5)
	full, lightest := quantile(strip.Pix, 0.02), quantile(strip.Pix, 0.98)
	if lightest-ground > ground-full {
		full = lightest
	}
	k := ink{Gray: strip, columns: make([]bool, strip.Stride)}
	if full == ground {
		return k
	}
	for at, value := range strip.Pix {
		strip.Pix[at] = byte(min(max(255*(int(value)-full)/(ground-full), 0), 255))
		// Near the edges may be parts of the neighbouring lines.
		if y := at / strip.Stride; strip.Pix[at] < 128 && y >= stripHeight/5 && y < stripHeight*4/5 {
			k.columns[at%strip.Stride] = true
		}
		if strip.Pix[at] >= 64 && strip.Pix[at] < 192 {
			k.blur += 1 / float64(len(strip.Pix))
		}
	}
	margin := 3 * strip.Stride
	for _, value := range slices.Concat(strip.Pix[:margin], strip.Pix[len(strip.Pix)-margin:]) {
		k.clutter += float64(255-value) / float64(255*2*margin)
	}
	return k
}

// quantile returns the value that a share of the values stay within.
func quantile(values []byte, share float64) (value int) {
	var counts [256]int
	for _, v := range values {
		counts[v]++
	}
	for left := int(share * float64(len(values))); left >= counts[value]; value++ {
		left -= counts[value]
	}
	return value
}

// trimmed returns a span without the blank columns at its ends.
func (k ink) trimmed(s span) span {
	for s.from < s.to && !k.columns[s.from] {
		s.from++
	}
	for s.from < s.to && !k.columns[s.to-1] {
		s.to--
	}
	return s
}

// runs returns the spans of columns with ink.
func (k ink) runs() (runs []span) {
	for x, inked := range k.columns {
		switch {
		case !inked:
		case x > 0 && k.columns[x-1]:
			runs[len(runs)-1].to++
		default:
			runs = append(runs, span{x, x + 1})
		}
	}
	return runs
}

// words returns the spans between the line's spaces. A narrow letter, such as a 1 or a comma, has more room beside it than others.
func (k ink) words() (words []span) {
	const narrow, roomOfNarrow = 12, 16
	var previous span
	for i, run := range k.runs() {
		space := spaceWidth
		if min(run.length(), previous.length()) <= narrow {
			space = roomOfNarrow
		}
		if i > 0 && run.from-previous.to < space {
			words[len(words)-1].to = run.to
		} else {
			words = append(words, run)
		}
		previous = run
	}
	return words
}

// gapNear returns the blank column that is nearest to one, so that a cut there goes through no letter.
func (k ink) gapNear(x int) int {
	x = min(max(x, 0), len(k.columns))
	for distance := range stripHeight / 4 {
		for _, at := range []int{x - distance, x + distance} {
			if at >= 0 && at < len(k.columns) && !k.columns[at] {
				return at
			}
		}
	}
	return x
}

// rows returns those that the letters take up: from the middle to the first blank ones above and below.
func (k ink) rows() span {
	const gap = 3 // narrower ones lie between the strokes of a syllable
	edge := func(direction int) int {
		last := stripHeight / 2
		for y := last; y >= 0 && y < stripHeight && (y-last)*direction <= gap; y += direction {
			if slices.Min(k.Pix[y*k.Stride:][k.Stride/10:k.Stride*9/10]) < 128 {
				last = y
			}
		}
		return last
	}
	return span{edge(-1), edge(1) + 1}
}

// cut returns some columns on a white page of their own.
func (k ink) cut(s span) *image.Gray {
	const beside, above = 8, 4
	s = span{max(s.from-1, 0), min(s.to+1, len(k.columns))}
	page := image.NewGray(image.Rect(0, 0, s.length()+2*beside, stripHeight+2*above))
	for at := range page.Pix {
		page.Pix[at] = 255
	}
	for y := range stripHeight {
		copy(page.Pix[page.PixOffset(beside, above+y):], k.Pix[y*k.Stride:][s.from:s.to])
	}
	return page
}

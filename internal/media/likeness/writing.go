package likeness

import "image"

// Two receipts that differ in a digit have one grid, so a picture with writing in it must be known as such.

const (
	patchEdge = 16
	// How far a pixel may be from the paper's shade, and how far ink must be.
	paperBand, leastInk = 8, 20
)

// writing measures the largest area of neighbouring patches that look like writing on one paper, up to 255 patches.
// Branches and railings have such patches too, but scattered.
func (p plane) writing() byte {
	papers := map[image.Point]int{}
	for top := 0; top+patchEdge <= p.height; top += patchEdge {
		for left := 0; left+patchEdge <= p.width; left += patchEdge {
			everySecondRow := plane{p.pix[top*p.stride+left:], 2 * p.stride, patchEdge, patchEdge / 2}
			if shade, written := everySecondRow.paperShade(); written {
				papers[image.Pt(left/patchEdge, top/patchEdge)] = shade
			}
		}
	}
	largest := 0
	for start := range papers {
		largest = max(largest, takeArea(papers, start))
	}
	return byte(min(largest, 255))
}

// takeArea removes a patch and those of about its shade that adjoin it, and counts them.
func takeArea(papers map[image.Point]int, at image.Point) int {
	shade, count := papers[at], 1
	delete(papers, at)
	for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if other, written := papers[at.Add(step)]; written && abs(other-shade) <= paperBand {
			count += takeArea(papers, at.Add(step))
		}
	}
	return count
}

// paperShade reports whether a patch is mostly of one shade, with several strokes side by side that are all darker or all lighter.
func (p plane) paperShade() (shade int, written bool) {
	shade, onPaper := p.commonestShade()
	if all := p.width * p.height; 2*onPaper < all || onPaper == all {
		return shade, false
	}
	var darker, lighter, furtherStrokes int
	for y := range p.height {
		strokes, inInk := 0, false
		for _, value := range p.row(y) {
			off := int(value) - shade
			switch {
			case off < -leastInk:
				darker++
			case off > leastInk:
				lighter++
			default:
				inInk = false
				continue
			}
			if !inInk {
				strokes++
			}
			inInk = true
		}
		furtherStrokes += max(strokes-1, 0)
	}
	return shade, furtherStrokes >= 3 && 4*min(darker, lighter) <= max(darker, lighter)
}

// commonestShade finds the band of shades that holds the most pixels, and returns its middle and their number.
func (p plane) commonestShade() (shade, count int) {
	const step = paperBand / 2
	var bins [256 / step]int
	for y := range p.height {
		for _, value := range p.row(y) {
			bins[value/step]++
		}
	}
	for last := 3; last < len(bins); last++ {
		if inBand := bins[last-3] + bins[last-2] + bins[last-1] + bins[last]; inBand > count {
			shade, count = (last-1)*step, inBand
		}
	}
	return shade, count
}

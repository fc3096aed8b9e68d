package text

import (
	"cmp"
	"slices"
	"unicode"

	"albumen/internal/media/recognition/pixels"
)

// withUpsideDown adds the other way to read each level line, if the sheet is on its head.
// A phone that points straight down at a receipt can't tell which way is up.
func (s *scanner) withUpsideDown(p *pixels.Pyramid, lines []line) ([]line, error) {
	inverted, err := s.isUpsideDown(p, lines)
	if err != nil || !inverted {
		return lines, err
	}
	var ways []line
	for _, l := range lines {
		if l.steep() {
			ways = append(ways, l)
			continue
		}
		backwards, err := s.readLine(p, l.reversed())
		if err != nil {
			return nil, err
		}
		// A number such as 9.60 reads as well either way, and the first of two equals is kept.
		ways = append(ways, backwards, l)
	}
	return ways, nil
}

// isUpsideDown turns over the two longest lines that couldn't be read, where several couldn't.
func (s *scanner) isUpsideDown(p *pixels.Pyramid, lines []line) (bool, error) {
	const leastLines, leastAspect, tries, leastLetters = 2, 3.0, 2, 5
	unread := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.text != "" || l.steep() || l.aspect() < leastAspect })
	if len(unread) < leastLines {
		return false, nil
	}
	slices.SortStableFunc(unread, func(a, b line) int { return cmp.Compare(b.aspect(), a.aspect()) })
	for _, l := range unread[:tries] {
		read, err := s.read(p, l.reversed().window())
		if err != nil {
			return false, err
		}
		words := slices.DeleteFunc(slices.Clone(read), func(one letter) bool { return !unicode.IsLetter(one.char) })
		if read.believable() && len(words) >= leastLetters {
			return true, nil
		}
	}
	return false, nil
}

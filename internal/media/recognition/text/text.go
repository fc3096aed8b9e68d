package text

import (
	"cmp"
	"slices"

	"albumen/internal/media/decode"
	"albumen/internal/media/onnx"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/pixels"
)

// Limits for one picture, which bound its time. The largest lines are kept.
const (
	maxLines = 400
	// maxLength is that of all lines together, in their own heights. It holds about 8,000 letters.
	maxLength = 3000
	// Lines of fewer pixels than this, with their margins, can't be read.
	leastHeight = 9
	leastKorean = 14
)

type scanner struct {
	detector, reader *onnx.Session
	alphabet         []rune // the letter of each of the reader's classes
	korean           string // Tesseract's folder of languages, if it can read Korean
}

// line is one way to read an outline.
type line struct {
	outline
	text   string
	worth  float32 // the sum of the letters' certainties
	ink    ink
	unread float64  // how many syllables would fit the ink that PP-OCR didn't read
	pieces []*piece // if it may have Korean
}

// Look reads the text of a picture.
func (s *scanner) Look(preview *decode.Preview, into *recognition.Result) error {
	p, err := pixels.OfPreview(preview)
	if err != nil {
		return err
	}
	outlines, err := s.find(p)
	if err != nil {
		return err
	}
	var lines []line
	for _, o := range withinLimits(outlines) {
		ways, err := s.readEitherWay(p, o.tightened(inkOf(p.Grey(o.window())).rows()))
		if err != nil {
			return err
		}
		lines = append(lines, ways...)
	}
	lines, err = s.withUpsideDown(p, lines)
	if err != nil {
		return err
	}
	if err := s.readKorean(p, lines); err != nil {
		return err
	}
	lines = bestWays(lines)
	inReadingOrder(lines)
	for _, l := range lines {
		into.Lines = append(into.Lines, recognition.Line{Box: p.BoxAround(l.corners()...), Text: l.text})
	}
	return nil
}

func withinLimits(outlines []outline) (kept []outline) {
	slices.SortStableFunc(outlines, func(a, b outline) int { return cmp.Compare(b.height, a.height) })
	length := 0.0
	for _, o := range outlines {
		length += o.aspect()
		if len(kept) == maxLines || length > maxLength || o.height < leastHeight {
			break
		}
		kept = append(kept, o)
	}
	return kept
}

// readEitherWay returns one line, or both ways of a steep one that PP-OCR can read in neither, for Tesseract to try.
func (s *scanner) readEitherWay(p *pixels.Pyramid, o outline) ([]line, error) {
	forwards, err := s.readLine(p, o)
	if err != nil || !o.steep() {
		return []line{forwards}, err
	}
	backwards, err := s.readLine(p, o.reversed())
	both := []line{forwards, backwards}
	if best := bestWays(both); len(best) == 1 && best[0].unread < 1 {
		return best, err
	}
	return both, err
}

func (s *scanner) readLine(p *pixels.Pyramid, o outline) (line, error) {
	l := line{outline: o}
	read, err := s.read(p, o.window())
	if err != nil {
		return l, err
	}
	if read.believable() {
		count, certainty := read.weight()
		l.text, l.worth = read.String(), float32(count)*certainty
	}
	if s.korean == "" || o.height < leastKorean {
		return l, nil
	}
	l.ink = inkOf(p.Grey(o.window()))
	l.unread = read.unreadSyllables(l.ink)
	return l, nil
}

// bestWays keeps the lines that say something, and of two ways to read one the better.
func bestWays(lines []line) (kept []line) {
	for _, l := range lines {
		last := len(kept) - 1
		switch {
		case l.text == "":
		case last < 0 || kept[last].centre != l.centre:
			kept = append(kept, l)
		case l.worth > kept[last].worth:
			kept[last] = l
		}
	}
	return kept
}

package text

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"albumen/internal/media/recognition/pixels"
)

// PP-OCR passes over Hangul, or takes it for Chinese that it is unsure of. Tesseract's Korean is as poor at Latin
// letters. So a line is cut into the words that PP-OCR is sure of, and the stretches between, which Tesseract reads.

const (
	sure = 0.9
	// A syllable is about this many pixels of a strip wide, a Latin letter half as many, and a space at least spaceWidth.
	syllableWidth = 30
	spaceWidth    = 9
)

// piece is a stretch of a line, and what it says.
type piece struct {
	span
	text   string
	unread bool // it is for Tesseract
	known  bool // PP-OCR is sure of it
	korean reading
}

func isWide(char rune) bool { return unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana) }

func isSyllable(char rune) bool { return char >= '가' && char <= '힣' }

// unreadSyllables returns how many syllables would fit the ink in which PP-OCR saw no letter that it is sure of.
func (l letters) unreadSyllables(k ink) float64 {
	unread := slices.Clone(k.columns)
	for _, word := range l.sureWords() {
		if word.mayBeHangul() && strings.ContainsFunc(word.String(), unicode.IsLetter) {
			l = slices.DeleteFunc(slices.Clone(l), func(one letter) bool { return slices.Contains(word, one) })
		}
	}
	for _, one := range l {
		reach := syllableWidth / 2
		if isWide(one.char) {
			reach = syllableWidth * 3 / 4
		}
		if one.char != ' ' && (one.certainty >= sure || !isWide(one.char) && one.certainty >= 0.6) {
			clear(unread[min(max(one.x-reach, 0), len(unread)):min(one.x+reach, len(unread))])
		}
	}
	inked := slices.DeleteFunc(unread, func(isInk bool) bool { return !isInk })
	return float64(len(inked)) / syllableWidth
}

// readWords reads a line word by word, since PP-OCR passes over Latin words too in a line that is mostly Hangul.
func (s *scanner) readWords(p *pixels.Pyramid, l line) (all letters, err error) {
	whole := l.window()
	for _, word := range l.ink.words() {
		w, from := whole, word.from-spaceWidth
		w.Corner = whole.InPicture(complex(float64(from), 0))
		w.Size.Width = word.length() + 2*spaceWidth
		read, err := s.read(p, w)
		if err != nil {
			return nil, err
		}
		for _, one := range read {
			one.x = min(max(one.x+from, word.from), word.to-1)
			all = append(all, one)
		}
		all = append(all, letter{char: ' ', x: word.to})
	}
	return all, nil
}

// suggestsKorean reports whether a line alone is worth starting Tesseract for: it is print, of which much is unread.
func (l line) suggestsKorean() bool {
	crisp, clean := l.ink.blur < 0.1, l.ink.blur < 0.22 && l.ink.clutter < 0.1
	return l.unread >= 1.2 && crisp || l.unread >= 3 && clean
}

// sureWords returns the runs of Latin letters, digits and signs that can't be misread Hangul.
func (l letters) sureWords() (words []letters) {
	start := 0
	for end := 0; end <= len(l); end++ {
		belongs := end < len(l) && l[end].char != ' ' && !isWide(l[end].char) && l[end].certainty >= 0.5
		if belongs && (end == start || l[end].x-l[end-1].x <= syllableWidth*4/3) {
			continue
		}
		if word := l[start:end].withoutDoubtfulEnding(); word.isSureWord() {
			words = append(words, word)
		}
		start = end + 1
		if belongs {
			start = end
		}
	}
	return words
}

// withoutDoubtfulEnding drops what may be a Korean ending: 15일 is read as 15g.
func (l letters) withoutDoubtfulEnding() letters {
	last := len(l) - 1
	if last >= 1 && l[last].certainty < 0.8 && unicode.IsLetter(l[last].char) != unicode.IsLetter(l[last-1].char) {
		return l[:last]
	}
	return l
}

// width guesses that of a letter from the mean of its word's.
func (l letter) width(mean int) int {
	if strings.ContainsRune("MWmw", l.char) {
		return syllableWidth
	}
	return mean
}

// mayBeHangul reports whether all letters look like parts of syllables. PP-OCR reads 대 as CH, and 안내 as OFLH.
func (l letters) mayBeHangul() bool { return strings.Trim(l.String(), "CEFHILOlo017|") == "" }

// isSureWord leaves a short word that may be Hangul to its neighbours, which help Tesseract to read it.
func (l letters) isSureWord() bool {
	count, certainty := l.weight()
	if count <= 3 && l.mayBeHangul() {
		return false
	}
	return count >= 2 && certainty >= sure || count >= 3 && certainty >= 0.8
}

// pieces cuts a line into PP-OCR's sure words and the stretches of ink between them.
func (l letters) pieces(k ink) (pieces []*piece) {
	done := 0
	addUnread := func(to int) {
		stretch := k.trimmed(span{done, to})
		if stretch.length() <= 0 {
			return
		}
		within := slices.DeleteFunc(slices.Clone(l), func(one letter) bool { return one.x < done || one.x >= to })
		p := &piece{span: stretch, unread: stretch.length() >= syllableWidth/2}
		if count, certainty := within.weight(); within.believable() || count == 0 || certainty >= sure {
			p.text = within.String()
		}
		pieces = append(pieces, p)
	}
	for _, word := range l.sureWords() {
		first, last := word[0], word[len(word)-1]
		pitch := (last.x - first.x) / (len(word) - 1)
		from := max(k.gapNear(first.x-first.width(pitch)/2), done)
		addUnread(from)
		done = max(k.gapNear(last.x+last.width(pitch)/2), from)
		pieces = append(pieces, &piece{span: k.trimmed(span{from, done}), text: word.String(), unread: word.mayBeHangul(), known: true})
	}
	addUnread(len(k.columns))
	return pieces
}

// readKorean gives the lines in which Tesseract finds Korean their new text.
func (s *scanner) readKorean(p *pixels.Pyramid, lines []line) error {
	if !slices.ContainsFunc(lines, line.suggestsKorean) {
		return nil
	}
	const narrowestSyllable = 0.35
	var unread []*piece
	var strips []*image.Gray
	for i, l := range lines {
		if l.unread < narrowestSyllable {
			continue
		}
		read, err := s.readWords(p, l)
		if err != nil {
			return err
		}
		lines[i].pieces = read.pieces(l.ink)
		for _, part := range lines[i].pieces {
			if part.unread {
				unread, strips = append(unread, part), append(strips, l.ink.cut(part.span))
			}
		}
	}
	readings, err := runTesseract(s.korean, strips)
	if err != nil {
		return err
	}
	for i, part := range unread {
		part.korean = readings[i]
	}
	for i := range lines {
		lines[i].takeKorean()
	}
	return nil
}

// takeKorean makes the line's text from its pieces, if Tesseract is sure enough. One syllable alone may be any mark.
func (l *line) takeKorean() {
	var syllables, worth float32
	for _, part := range l.pieces {
		if count := part.korean.syllables(); count > 0 && part.yieldsToKorean() {
			part.text = part.korean.text
			syllables += count
			worth += count * part.korean.certainty
		}
	}
	if syllables >= 2 && worth >= 0.6*syllables || syllables == 1 && worth >= 0.75 && l.text != "" {
		l.text, l.worth = joined(l.pieces), l.worth+worth
	}
}

func (p *piece) yieldsToKorean() bool {
	if p.known {
		return p.korean.certainty >= 0.85 && strings.TrimFunc(p.korean.text, isSyllable) == ""
	}
	return p.korean.certainty >= 0.5
}

func (r reading) syllables() (count float32) {
	for _, char := range r.text {
		if isSyllable(char) {
			count++
		}
	}
	return count
}

// joined puts a space between pieces where the line has one.
func joined(pieces []*piece) string {
	var text strings.Builder
	for i, p := range pieces {
		if i > 0 && p.from-pieces[i-1].to >= spaceWidth {
			text.WriteByte(' ')
		}
		text.WriteString(p.text)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

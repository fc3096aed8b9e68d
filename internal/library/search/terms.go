// Package search is the index of each user's media: by word, kind, date and position, newest first.
//
// Media have slots in blocks of one user and month, and a row holds the slots of one block that have one term.
// So a write touches few pages, words are combined as bitmaps, and a search stops at the block that fills its page.
package search

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"albumen/internal/kit/text"
	"albumen/internal/library/places"
)

// Version is that of the terms. Raise it whenever the same medium would get other terms, and every index catches up.
const Version = 3

const (
	maxTermBytes = 31   // and one for a guard
	maxTerms     = 3000 // of one medium's texts
	// gramLength is how many characters of a script without spaces make a term.
	gramLength = 3
	// maxTails is how many changes between letters and digits start a term of their own. A hash has dozens.
	maxTails = 2
)

// Terms that aren't words begin with punctuation, which no word has.
const (
	albumMark = "#"
	labelMark = "!"
	areaMark  = "@"
	// Words in a picture have terms of their own, since only a search by relevance looks at them.
	writingMark = "~"
)

// areaShift makes the areas that narrow a search by position about 10 km wide.
const areaShift = 20

// Text is some words that describe a medium.
type Text struct {
	Words string
	Guard Guard
}

// Document is what the index knows of a medium.
type Document struct {
	Taken    int64 // microseconds
	Texts    []Text
	Labels   []string // matched whole, such as its kind
	AlbumIDs []string // titles are matched at each search, so renaming an album changes nothing here
	Writing  []string // the lines of text in its picture
	Seen     bool     // it may have a vector
	Placed   bool
	Point    places.Point

	PrivateAlbumIDs []string // in these, only the album's owner sees it
}

// privately turns the IDs of albums into those under which the index has what only their owners see in them.
func privately(albumIDs ...string) (private []string) {
	for _, albumID := range albumIDs {
		private = append(private, albumID+":p")
	}
	return private
}

func (d *Document) terms() map[string]bool {
	terms := map[string]bool{}
	if d == nil {
		return terms
	}
	add := func(mark string, t Text) {
		for _, term := range termsOf(t.Words) {
			if len(terms) < maxTerms {
				terms[marked(mark, term)+string(t.Guard)] = true
			}
		}
	}
	for _, t := range d.Texts {
		add("", t)
	}
	for _, line := range d.Writing {
		add(writingMark, Text{Words: line})
	}
	terms[labelMark] = true // for a search by date alone
	for _, label := range d.Labels {
		terms[labelMark+label] = true
	}
	for _, albumID := range slices.Concat(d.AlbumIDs, privately(d.PrivateAlbumIDs...)) {
		terms[albumMark+albumID] = true
	}
	if d.Placed {
		terms[areaTerm(d.Point)] = true
	}
	return terms
}

func marked(mark, term string) string { return text.Clip(mark+term, maxTermBytes) }

func areaTerm(p places.Point) string {
	return fmt.Sprintf("%s%03x%03x", areaMark, p.Y>>areaShift, p.X>>areaShift)
}

type class int

const (
	separator class = iota
	spaced          // of a script whose words stand apart
	unspaced        // of one whose words are found inside longer text
	symbol          // an emoji
)

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func classOf(r rune) class {
	switch {
	case r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r):
		return separator
	case r <= unicode.MaxASCII:
		return spaced
	case unicode.Is(unicode.So, r):
		return symbol
	case !unicode.In(r, unicode.L, unicode.N, unicode.Mn, unicode.Mc) || unicode.Is(unicode.Variation_Selector, r):
		return separator
	case r == 'ー' || unicode.In(r, unspacedScripts...):
		return unspaced
	}
	return spaced
}

type word struct {
	class class
	runes []rune
}

// GeoNames and Hawaiian write these inside words, where nobody types them.
var silentMarks = strings.NewReplacer("ʻ", "", "ʼ", "", "‘", "", "\u00ad", "")

func wordsOf(s string) []word {
	var words []word
	previous := separator
	for _, r := range silentMarks.Replace(text.Fold(s)) {
		class := classOf(r)
		if class != separator {
			if class != previous || class == symbol {
				words = append(words, word{class: class})
			}
			last := &words[len(words)-1]
			last.runes = append(last.runes, r)
		}
		previous = class
	}
	return words
}

func term(runes []rune) string {
	return text.Clip(string(runes[:min(len(runes), maxTermBytes)]), maxTermBytes)
}

// termsOf returns every piece of a text at whose start a match may begin.
func termsOf(s string) []string {
	var terms []string
	for _, w := range wordsOf(s) {
		tails := 0
		for i, r := range w.runes {
			switch {
			case w.class == unspaced:
				terms = append(terms, term(w.runes[i:min(i+gramLength, len(w.runes))]))
			case i == 0:
				terms = append(terms, term(w.runes))
			case tails < maxTails && unicode.IsDigit(r) != unicode.IsDigit(w.runes[i-1]):
				terms, tails = append(terms, term(w.runes[i:])), tails+1
			}
		}
	}
	return terms
}

// prefixesOf returns what a query asks for: each must begin a term. The longest, likely the rarest, comes first.
func prefixesOf(query string) []string {
	var prefixes []string
	for _, w := range wordsOf(query) {
		if w.class != unspaced {
			prefixes = append(prefixes, term(w.runes))
			continue
		}
		if n := len(w.runes); n > 1 && isJamo(w.runes[n-1]) && !isJamo(w.runes[n-2]) {
			w.runes = w.runes[:n-1] // a Korean syllable that is still being typed
		}
		for i := 0; i == 0 || i+gramLength <= len(w.runes); i++ {
			prefixes = append(prefixes, term(w.runes[i:min(i+gramLength, len(w.runes))]))
		}
	}
	slices.Sort(prefixes)
	slices.SortStableFunc(prefixes, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(prefixes)
}

func isJamo(r rune) bool { return r >= 0x1100 && r <= 0x11ff }

// Package text fits and compares what users write.
package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Clip returns valid UTF-8 of at most limit bytes.
func Clip(s string, limit int) string {
	return strings.ToValidUTF8(s[:min(len(s), limit)], "")
}

// ClipRunes returns valid UTF-8 of at most limit characters.
func ClipRunes(s string, limit int) string {
	characters := []rune(s)
	return string(characters[:min(len(characters), limit)])
}

// Only these combining marks count as accents. Those of other scripts, such as kana's, change the letter itself.
var accents = runes.In(&unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x0300, Hi: 0x036f, Stride: 1}}})

var strokedLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th")

// Fold removes the differences of case, accent and width.
func Fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(s) // the same, many times faster
	}
	folded, _, _ := transform.String(transform.Chain(norm.NFKD, runes.Remove(accents), cases.Fold(), norm.NFC), s) // these can't fail
	return strokedLetters.Replace(folded)
}

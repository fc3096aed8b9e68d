package text

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	lineEnds   = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n", "\t", " ")
	emptyLines = regexp.MustCompile(`\n(?: *\n){2,}`)
)

// Paragraphs makes what someone typed fit to show to others. It keeps line breaks, with at most one empty line in a row,
// and drops control characters. If nothing would be seen, it returns "".
func Paragraphs(typed string) string {
	kept := strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) || reorders(r) {
			return -1
		}
		return r
	}, lineEnds.Replace(typed))
	if !strings.ContainsFunc(kept, isVisible) {
		return ""
	}
	return emptyLines.ReplaceAllString(strings.TrimSpace(kept), "\n\n")
}

// Line is Paragraphs for one line, such as a name.
func Line(typed string) string { return strings.Join(strings.Fields(Paragraphs(typed)), " ") }

// reorders reports whether a character overrides, embeds or isolates a direction, by which text can be made to read as other text.
// Arabic and Hebrew need none of them. The plain marks of direction stay.
func reorders(r rune) bool { return r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069' }

func isVisible(r rune) bool {
	const brailleBlank = '\u2800'
	// The last class holds Hangul's fillers, which count as letters.
	return r != brailleBlank && !unicode.In(r, unicode.White_Space, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}

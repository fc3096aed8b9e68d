package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"albumen/internal/kit/text"
)

func TestParagraphsKeepWhatPeopleWriteAndDropWhatDeceives(t *testing.T) {
	for _, kept := range []string{
		"<b>bold</b> &amp; **stars**", "👨\u200d👩\u200d👧", "❤\ufe0f", "한글\n\n둘째 줄", "שלום\u200f!", "می\u200cخواهم", "e\u0301", "?",
	} {
		assert.Equal(t, kept, text.Paragraphs(kept))
	}
	for typed, want := range map[string]string{
		"  a\r\nb\rc\u2028d\te ":     "a\nb\nc\nd e",
		"a\n\n \n\n\nb":              "a\n\nb",
		"a\u202egpj.exe\u202c\u2066": "agpj.exe",
		"a\x00\x1b[2J\u0085":         "a[2J",

		" \n\t\u00a0\u3000": "", "\u200b\u200d\ufeff\u202e": "", "\u3164\u115f\u2800": "", "\u0301\ufe0f": "",
	} {
		assert.Equal(t, want, text.Paragraphs(typed), "%q", typed)
	}
	assert.Equal(t, "Aunt May", text.Line(" Aunt\n\n \u202eMay "))
}

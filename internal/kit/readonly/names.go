package readonly

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A name on disk is any bytes, but rows and JSON hold only UTF-8. So a byte that isn't UTF-8 is spelt as the character
// standIns + byte, from the end of Unicode's private range.
const standIns = 0x10FF00

func isStandIn(r rune) bool { return r >= standIns+utf8.RuneSelf }

// Spell turns a name on disk into valid UTF-8, in a way that can be undone.
func Spell(name string) string {
	if utf8.ValidString(name) && !strings.ContainsFunc(name, isStandIn) {
		return name
	}
	var spelt strings.Builder
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		if isStandIn(r) || (r == utf8.RuneError && size == 1) {
			r, size = standIns+rune(name[0]), 1
		}
		spelt.WriteRune(r)
		name = name[size:]
	}
	return spelt.String()
}

// onDisk undoes Spell.
func onDisk(spelt string) string {
	if !strings.ContainsFunc(spelt, isStandIn) {
		return spelt
	}
	var name []byte
	for _, r := range spelt {
		if isStandIn(r) {
			name = append(name, byte(r-standIns))
		} else {
			name = utf8.AppendRune(name, r)
		}
	}
	return string(name)
}

// Readable is a spelt name as a person should see it: composed, and with stray bytes read as Latin-1.
func Readable(spelt string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if isStandIn(r) {
			return r - standIns
		}
		return r
	}, spelt))
}

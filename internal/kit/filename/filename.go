// Package filename makes names that every file system takes out of what users called things, and knows the endings of media.
package filename

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/text"
)

// A name has 255 bytes at most. This leaves room for a number and for a sidecar's ending.
const (
	maxStem   = 200
	maxEnding = 16
)

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// Safe returns one path element, neither empty nor hidden, that means a plain file on Linux, macOS and Windows.
func Safe(name string) string {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return '_'
		}
		return r
	}, norm.NFC.String(strings.ToValidUTF8(name, "_")))
	stem, ending := split(trim(name))
	name = trim(text.Clip(stem, maxStem) + ending)
	if name == "" || name[0] == '.' || windowsDevice.MatchString(name) {
		return Safe("_" + name)
	}
	return name
}

// trim removes the spaces and trailing dots that Windows would silently drop.
func trim(name string) string { return strings.TrimLeft(strings.TrimRight(name, ". "), " ") }

func split(name string) (stem, ending string) {
	ending = path.Ext(name)
	if len(ending) > maxEnding {
		ending = ""
	}
	return strings.TrimSuffix(name, ending), ending
}

// Key is equal for two names that some file system takes for the same, by case or by Unicode normalisation.
func Key(name string) string {
	return norm.NFD.String(cases.Fold().String(strings.ToUpper(norm.NFD.String(name))))
}

// Folder hands out names that differ from one another on every file system. The zero value is an empty folder.
type Folder struct {
	taken map[string]int // by Key: the last number that was tried for that name
}

// Take returns the name made safe and, if it is taken, numbered: "IMG_1 (2).jpg".
func (f *Folder) Take(name string) string { return f.TakeTogether(name)[0] }

// TakeTogether is Take for files that belong together, such as a still and its clip. They get one number.
func (f *Folder) TakeTogether(names ...string) []string {
	if f.taken == nil {
		f.taken = map[string]int{}
	}
	safe := make([]string, len(names))
	for i, name := range names {
		safe[i] = Safe(name)
	}
	first := Key(safe[0])
	number := f.taken[first] + 1
	for f.anyTaken(safe, number) {
		number++
	}
	if f.taken[first] > 0 {
		f.taken[first] = number
	}
	for i, name := range safe {
		safe[i] = Numbered(name, number)
		if key := Key(safe[i]); f.taken[key] == 0 {
			f.taken[key] = 1
		} else {
			safe[i] = f.Take(name) // it clashes with its own companion
		}
	}
	return safe
}

func (f *Folder) anyTaken(names []string, number int) bool {
	for _, name := range names {
		if f.taken[Key(Numbered(name, number))] > 0 {
			return true
		}
	}
	return false
}

// Numbered returns the name of the second, third or later file of one name. The first keeps it.
func Numbered(name string, number int) string {
	if number == 1 {
		return name
	}
	stem, ending := split(name)
	return fmt.Sprintf("%s (%d)%s", stem, number, ending)
}

// Package phrase finds the people, places, dates and types that a search names, as people type it in English or Korean.
package phrase

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"albumen/internal/kit/text"
)

// Kind is what a part of a phrase names.
type Kind string

// The kinds.
const (
	Person Kind = "person"
	Place  Kind = "place"
	Date   Kind = "date"
	Type   Kind = "type"
)

// Meaning is what some words stand for.
type Meaning struct {
	Kind Kind
	// Values are the IDs of the people who have the name, the place's name in the index, or the type's label.
	Values []string
	Name   string // of the person, if only one is meant
	Period Period
	Trust  Trust
}

// Trust is how sure it is that words have a meaning, and don't describe a picture.
type Trust int

// The degrees of trust.
const (
	Doubtful Trust = iota // "spring", or "Lion" for Lyon
	Likely                // "Orange" the city, or the family name "Park"
	Certain
)

// Part is some words of a phrase, and their meaning.
type Part struct {
	Meaning
	Words   string // as they were typed
	Without string // the phrase without them
}

// Reading is what was understood of a phrase.
type Reading struct {
	Parts []Part
	Rest  string // the words that aren't in any part, and don't merely join them
}

// Names has the meanings of one user's names, by their Key.
type Names map[string]Meaning

// Add gives a name a meaning. People of one name share it; otherwise the earlier meaning stays, unless the later is more trusted.
func (n Names) Add(name string, meaning Meaning) {
	key := Key(name)
	earlier, taken := n[key]
	switch {
	case key == "":
	case taken && earlier.Kind == Person && meaning.Kind == Person:
		earlier.Values, earlier.Trust = slices.Concat(earlier.Values, meaning.Values), max(earlier.Trust, meaning.Trust)
		earlier.Name = ""
		n[key] = earlier
	case !taken, meaning.Trust > earlier.Trust:
		n[key] = meaning
	}
}

// Key is a name without the differences of case, accents, punctuation and a possessive.
func Key(name string) string {
	apart := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.So) }
	return strings.Join(strings.FieldsFunc(apostrophes.Replace(text.Fold(WithoutPossessives(name))), apart), " ")
}

var (
	apostrophes = strings.NewReplacer("'", "", "’", "", "‘", "", "ʼ", "", "ʻ", "")
	possessive  = regexp.MustCompile(`(?i)(\pL)['’ʼ]s\b`)
)

// WithoutPossessives turns "Grandma's" into "Grandma".
func WithoutPossessives(words string) string { return possessive.ReplaceAllString(words, "$1") }

const longestPart = 8 // words

// endings may follow some kinds of name without a space: the s of a possessive, and Korean particles.
var endings = []struct {
	forms string
	kinds []Kind
}{
	{"s", []Kind{Person}},
	{"에서의 에서 에 의", []Kind{Person, Place, Date}},
	// After a place, 이 would turn the cat, 고양이, into the city 고양.
	{"이랑 랑 하고 와 과 이 가 은 는 을 를 이가 이는 이를 이와 이의", []Kind{Person}},
}

// joiners say nothing of a picture when they stand beside a part: "photos of Mina in Seoul".
var joiners = strings.Fields(`a an the my of in at on from with and during taken & photo photos picture pictures
	사진 찍은 함께 같이 그리고`)

// isSettledBy reports whether the word before leaves no doubt, as in "in Orange" and "in March".
func (m Meaning) isSettledBy(before string) bool {
	mayBe := m.Kind == Date || m.Kind == Place && m.Trust == Likely
	return mayBe && slices.Contains([]string{"in", "at", "from", "during"}, Key(before))
}

// Read takes the longest parts that it can from a phrase, from left to right.
// A user's names come before dates and types, so a person may be called June.
func Read(typed string, names Names, calendar Calendar) Reading {
	return read(typed, func(key string) (Meaning, bool) {
		period, isDate := calendar.periodOf(key)
		name, isName := names[key]
		switch {
		case isName && (name.Kind == Person || !isDate):
			return name, true
		case isDate && ambiguousDate.MatchString(key):
			return Meaning{Kind: Date, Period: period, Trust: Doubtful}, true
		case isDate:
			return Meaning{Kind: Date, Period: period, Trust: Certain}, true
		default:
			label, isType := types[key]
			if plain, isPlain := plainTypes[key]; isPlain {
				return Meaning{Kind: Type, Values: []string{plain}, Trust: Certain}, true
			}
			return Meaning{Kind: Type, Values: []string{label}, Trust: Likely}, isType
		}
	})
}

func read(typed string, meaningOf func(key string) (Meaning, bool)) Reading {
	words := strings.Fields(typed)
	taken := make([]bool, len(words))
	var reading Reading
	earlierEnd := 0
	for first := 0; first < len(words); first++ {
		meaning, length := longestAt(words[first:], meaningOf)
		if length == 0 {
			continue
		}
		if first > 0 && meaning.isSettledBy(words[first-1]) {
			meaning.Trust = Certain
		}
		part := Part{Meaning: meaning, Words: strings.Join(words[first:first+length], " ")}
		from, to := first, first+length
		for from > earlierEnd && IsJoiner(words[from-1]) {
			from--
		}
		part.Without = strings.Join(slices.Concat(words[:from], words[to:]), " ")
		earlierEnd = to
		for to < len(words) && IsJoiner(words[to]) && !beginsPart(words[to:], meaningOf) {
			to++
		}
		for i := from; i < to; i++ {
			taken[i] = true
		}
		reading.Parts, first = append(reading.Parts, part), to-1
	}
	var rest []string
	for i, word := range words {
		if !taken[i] {
			rest = append(rest, word)
		}
	}
	reading.Rest = asking.ReplaceAllString(strings.Join(rest, " "), "")
	return reading
}

// asking matches what only asks for pictures, before or after what they are of. "Picture frame" has none of it.
var asking = regexp.MustCompile(`(?i)^((show me|find) )?((all|my|the) )*(photo|picture|pic|image)s? (of|with) ` +
	`| (photos|pictures|pics|사진들?)$`)

// IsCode reports whether each of some words has a digit, as a file's name or an order's number does.
func IsCode(words string) bool {
	return !slices.ContainsFunc(strings.Fields(words), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsDigit) })
}

// IsJoiner reports whether a word only joins others.
func IsJoiner(word string) bool { return Key(word) == "" || slices.Contains(joiners, Key(word)) }

func beginsPart(words []string, meaningOf func(string) (Meaning, bool)) bool {
	_, length := longestAt(words, meaningOf)
	return length > 0
}

func longestAt(words []string, meaningOf func(string) (Meaning, bool)) (Meaning, int) {
	for length := min(len(words), longestPart); length > 0; length-- {
		key := keyOf(words[:length])
		if meaning, known := withAnyEnding(key, meaningOf); known {
			return meaning, length
		}
	}
	return Meaning{}, 0
}

// keyOf is the Key of some words, once the dates that depend on their punctuation are spelled out.
func keyOf(words []string) string {
	spelled := make([]string, len(words))
	for i, word := range words {
		spelled[i] = spelledOut(word)
	}
	return Key(strings.Join(spelled, " "))
}

func withAnyEnding(key string, meaningOf func(string) (Meaning, bool)) (Meaning, bool) {
	if meaning, known := meaningOf(key); known {
		return meaning, true
	}
	for _, ending := range endings {
		for form := range strings.FieldsSeq(ending.forms) {
			stem, ends := strings.CutSuffix(key, form)
			if !ends {
				continue
			}
			meaning, known := meaningOf(stem)
			switch {
			case form == "s":
				meaning.Trust = Doubtful // "roses" are more likely flowers than Rose's
			case form == "에서" && meaning.Kind == Place:
				meaning.Trust = Certain
			}
			if known && slices.Contains(ending.kinds, meaning.Kind) {
				return meaning, true
			}
		}
	}
	return Meaning{}, false
}

// Trust is that of the least trusted part.
func (r Reading) Trust() Trust {
	least := Certain
	for _, part := range r.Parts {
		least = min(least, part.Trust)
	}
	return least
}

// OnlyCertain returns the reading that keeps the certain parts, and leaves the words of the others to describe a picture.
func (r Reading) OnlyCertain(typed string) Reading {
	return read(typed, func(key string) (Meaning, bool) {
		for _, part := range r.Parts {
			if part.Trust == Certain && keyOf(strings.Fields(part.Words)) == key {
				return part.Meaning, true
			}
		}
		return Meaning{}, false
	})
}

// Calendar is what dates in words depend on.
type Calendar struct {
	Today    time.Time // by the user's wall clock, held as if in UTC
	Southern bool      // summer is from December to February
}

// plainTypes are the words for the labels of the index that can hardly mean anything else.
var plainTypes = map[string]string{
	"videos": "video", "동영상": "video",
	"screenshot": "screenshot", "screenshots": "screenshot",
	"screen shot": "screenshot", "screen shots": "screenshot", "스크린샷": "screenshot",
	"panoramas": "panorama", "raws": "raw",
	"live photo": "live", "live photos": "live", "라이브 포토": "live", "라이브포토": "live",
	"favourites": "favourite", "favorites": "favourite", "즐겨찾기": "favourite",
}

// types are those that can, as in "video game" and "raw fish".
var types = map[string]string{
	"video": "video", "비디오": "video", "영상": "video", "캡처": "screenshot", "캡쳐": "screenshot",
	"panorama": "panorama", "파노라마": "panorama", "raw": "raw", "favourite": "favourite", "favorite": "favourite",
}

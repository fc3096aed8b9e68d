package phrase

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// titles stand before a given name.
var titles = strings.Fields(`baby little big old young uncle aunt auntie aunty cousin grandma grandpa granny mr mrs ms miss dr`)

// alsoThings are the common names that a picture may show too.
var alsoThings = strings.Fields(`rose lily daisy iris ivy violet holly poppy heather willow olive robin sky river summer autumn dawn
	park moon sun song 하늘 바다 노을 구름 단풍 장미 보라 새벽 가을 여름 겨울`)

// koreanName has no space after the one syllable of the family's.
var koreanName = regexp.MustCompile(`^\p{Hangul}(\p{Hangul}{2})$`)

// AddPerson adds a person's whole name and each of its words. The given name means them as surely as the whole does.
func (n Names) AddPerson(personID, name string) {
	meaning := Meaning{Kind: Person, Values: []string{personID}, Name: name, Trust: Certain}
	n.Add(name, meaning)
	words := strings.Fields(name)
	if len(words) == 1 {
		words = koreanName.FindStringSubmatch(name)
	}
	words = slices.DeleteFunc(words, func(word string) bool {
		return word == name || utf8.RuneCountInString(Key(word)) < 2 || IsJoiner(word)
	})
	given := slices.IndexFunc(words, func(word string) bool { return !slices.Contains(titles, Key(word)) })
	for i, word := range words {
		meaning.Trust = Likely
		if i == given && !slices.Contains(alsoThings, Key(word)) {
			meaning.Trust = Certain
		}
		n.Add(word, meaning)
	}
}

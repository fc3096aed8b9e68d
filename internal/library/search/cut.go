package search

import (
	"math/bits"
	"sort"
)

// Field is all the media that a ranking by content chose among.
type Field struct {
	Size int
	Mean float32 // of their cosines, as their sketches estimate them
}

// Cut keeps the likely hits of a ranking by content. It says whether they are convincing, or only guesses.
// The cosines in this file are the model's, so they change with ContentVersion.
type Cut func(ranks []Rank, field Field) (hits []Rank, convincing bool)

// Uncut keeps everything.
func Uncut(ranks []Rank, _ Field) (hits []Rank, convincing bool) { return ranks, true }

// LikePicture is the Cut of a search by another picture. Two unrelated photos have a cosine of about 0.55.
func LikePicture(ranks []Rank, _ Field) (hits []Rank, convincing bool) {
	hits = downTo(0.65, ranks)
	return hits, len(hits) > 0
}

// plainlyShown is a cosine with words that hardly any picture reaches by chance.
const plainlyShown = 0.145

// LikeWords is the Cut of a search by words. Once one picture surely shows them, those in which the thing is small are worth
// showing too. Otherwise the library probably has none, and there are at most two guesses.
func LikeWords(ranks []Rank, field Field) (hits []Rank, convincing bool) {
	const guesses = 2
	sure, likely := field.bars()
	if len(downTo(sure, ranks)) > 0 {
		return downTo(likely, ranks), true
	}
	return downTo(max(likely, 0.062), ranks[:min(len(ranks), guesses)]), false
}

// PlainlyLikeWords is the Cut for words that are probably a name or a number, which many pictures are a little like.
func PlainlyLikeWords(ranks []Rank, field Field) (hits []Rank, convincing bool) {
	sure, _ := field.bars()
	if len(downTo(max(sure, plainlyShown), ranks)) == 0 {
		return nil, false
	}
	return downTo(sure, ranks), true
}

// bars returns the cosines from which a picture surely shows some words, and likely does.
// The more pictures there are, the higher the best of the wrong ones reaches, so both rise with each doubling.
func (f Field) bars() (sure, likely float32) {
	const smallLibrary, enoughForAMean, aboveTheMean = 150, 50, 0.04
	doublings := float32(bits.Len(uint(max(f.Size-1, 0) / smallLibrary)))
	sure = min(0.105+0.011*doublings, 0.16)
	likely = min(0.05+0.007*doublings, 0.1)
	if f.Size >= enoughForAMean {
		// Every picture is somewhat like a vague word, such as "selfie".
		likely = min(max(likely, f.Mean+aboveTheMean), sure)
	}
	return sure, likely
}

func downTo(cosine float32, ranks []Rank) []Rank {
	return ranks[:sort.Search(len(ranks), func(i int) bool { return ranks[i].cosine() < cosine })]
}

package search

import (
	"math/bits"
	"sort"
)

// Cut keeps the likely hits of a ranking by content, which chose among so many media. It says whether they are convincing.
// The cosines in this file are the model's, so they change with ContentVersion.
type Cut func(ranks []Rank, among int) (hits []Rank, convincing bool)

// Uncut keeps everything.
func Uncut(ranks []Rank, _ int) (hits []Rank, convincing bool) { return ranks, false }

// LikePicture is the Cut of a search by another picture. Two unrelated photos have a cosine of about 0.55.
func LikePicture(ranks []Rank, _ int) (hits []Rank, convincing bool) {
	hits = downTo(0.65, ranks)
	return hits, len(hits) > 0
}

// plainlyShown is a cosine with words that hardly any picture reaches by chance.
const plainlyShown = 0.145

// LikeWords is the Cut of a search by words. Once one picture surely shows them, those in which the thing is small are worth
// showing too. Otherwise the library probably has none, and at most two guesses are shown.
// The more pictures there are, the higher the best of the wrong ones reaches, so both bars rise with each doubling.
func LikeWords(ranks []Rank, among int) (hits []Rank, convincing bool) {
	const smallLibrary, guesses = 150, 2
	doublings := float32(bits.Len(uint(max(among-1, 0) / smallLibrary)))
	sure := min(0.105+0.011*doublings, 0.16)
	likely := min(0.05+0.007*doublings, 0.1)
	if len(downTo(sure, ranks)) > 0 {
		return downTo(likely, ranks), true
	}
	return downTo(max(likely, 0.062), ranks[:min(len(ranks), guesses)]), false
}

func downTo(cosine float32, ranks []Rank) []Rank {
	return ranks[:sort.Search(len(ranks), func(i int) bool { return ranks[i].cosine() < cosine })]
}

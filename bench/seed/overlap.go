package main

import (
	"math/rand/v2"

	"albumen/internal/library"
)

// overlap makes some of a user's media copies of user0's, by living that life again beside theirs.
type overlap struct {
	share  float64
	first  *life
	random *rand.Rand
}

func (p *plan) overlapOf(n int) overlap {
	first := newLife(p.firstUser, 0, p.largest, p.oneDay)
	first.albumIDs = make([]string, albumCount(p.largest)) // picking one uses up random numbers
	return overlap{share: p.overlap, first: first, random: rand.New(rand.NewPCG(uint64(n), 2))}
}

// copyInto gives a medium the bytes of user0's next, or leaves it. One copy in ten keeps another name and date.
func (o overlap) copyInto(m *library.Medium) {
	original := o.first.next()
	if o.random.Float64() >= o.share {
		return
	}
	m.SHA256, m.Size = original.SHA256, original.Size
	if o.random.IntN(10) > 0 {
		m.Name, m.TakenLocal = original.Name, original.TakenLocal
	}
}

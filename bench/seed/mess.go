package main

import (
	"math/rand/v2"

	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/media/likeness"
)

// makeMess turns some media into what an import leaves behind, and returns the fingerprints of all.
// Of every twenty, two are a stack, one is a smaller copy of another, and one is a screenshot that is nearly blank.
func makeMess(random *rand.Rand, media []library.Medium) []*likeness.Fingerprint {
	fingerprints := make([]*likeness.Fingerprint, len(media))
	for i := range media {
		m := &media[i]
		fingerprints[i] = scene(random, 60)
		switch i % 20 {
		case 1:
			m.StackID = new(id.New())
			media[i-1].StackID = m.StackID
		case 5:
			m.Width, m.Height, m.Size = media[i-1].Width/2, media[i-1].Height/2, m.Size/10
			m.Make, m.Model = "", ""
			fingerprints[i] = withNoise(random, *fingerprints[i-1], 1)
		case 10:
			m.Name, m.Make, m.Model = "Screenshot "+m.Name, "", ""
			// All have one faint pattern, which gives them nearly one hash.
			fingerprints[i] = withNoise(random, *scene(rand.New(rand.NewPCG(1, 1)), 12), 2)
		}
	}
	return fingerprints
}

// scene is brighter at the top, and has more contrast between large areas than between small ones, as photos have.
func scene(random *rand.Rand, contrast int) *likeness.Fingerprint {
	const edge = 32
	var light [edge * edge]int
	for _, area := range []int{16, 8, 4, 2, 1} {
		shades := make([]int, edge*edge/area/area)
		for i := range shades {
			shades[i] = random.IntN(contrast*(area+6)/16+1) - contrast*(area+6)/32
		}
		for i := range light {
			light[i] += shades[i/edge/area*(edge/area)+i%edge/area]
		}
	}
	fingerprint := &likeness.Fingerprint{Width: 427, Height: 320}
	for i, value := range light {
		fingerprint.Light[i] = byte(min(max(150+value-contrast*(i/edge)/edge, 0), 255))
	}
	return fingerprint
}

func withNoise(random *rand.Rand, fingerprint likeness.Fingerprint, most int) *likeness.Fingerprint {
	for i, value := range fingerprint.Light {
		fingerprint.Light[i] = byte(min(int(value)+random.IntN(most+1), 255))
	}
	return &fingerprint
}

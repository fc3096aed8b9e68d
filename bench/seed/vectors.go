package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"albumen/internal/app"
	"albumen/internal/library"
	"albumen/internal/library/search"
	"albumen/internal/media/recognition"
)

// imagination makes up what pictures show. Its vectors are spread as the model's are: any two have a cosine of about 0.55,
// those of one outing more, and each has up to 0.22 with the model's own vector for its outing's topic.
type imagination struct {
	random         *rand.Rand
	topics         []recognition.Vector
	common, outing recognition.Vector
	topic          recognition.Vector
}

func newImagination(ctx context.Context, a *app.App) (*imagination, error) {
	i := &imagination{random: rand.New(rand.NewPCG(1, 2))}
	i.common = i.anything()
	for _, word := range words {
		topic, err := a.Recogniser.Describe(ctx, word)
		if err != nil {
			return nil, fmt.Errorf("make up vectors: %w", err)
		}
		i.topics = append(i.topics, topic)
	}
	return i, nil
}

// anything has a length of about 1.
func (i *imagination) anything() recognition.Vector {
	vector := make(recognition.Vector, recognition.ContentDimensions)
	for c := range vector {
		vector[c] = float32(i.random.NormFloat64() / math.Sqrt(recognition.ContentDimensions))
	}
	return vector
}

// see marks media as looked at, and returns their vectors.
func (i *imagination) see(media []library.Medium) map[string]recognition.Vector {
	vectors := map[string]recognition.Vector{}
	for m := range media {
		if m%meanOuting == 0 {
			i.outing, i.topic = i.anything(), pick(i.random, i.topics)
		}
		vector, clarity := i.anything(), 0.22*i.random.Float32()
		for c := range vector {
			vector[c] = 0.74*i.common[c] + 0.4*i.outing[c] + 0.53*vector[c] + clarity*i.topic[c]
		}
		media[m].SetStage(string(recognition.Content), library.StageRecord{Version: search.ContentVersion, State: library.Done})
		vectors[media[m].ID] = vector
	}
	return vectors
}

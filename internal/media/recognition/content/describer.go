package content

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"albumen/internal/media/onnx"
	"albumen/internal/media/recognition"
)

// phrasings tell what is there from what isn't better than the bare words do, in other languages than English too.
var phrasings = []string{"the %s", "there is a %s in this picture"}

// Some pictures are a little like any words at all. Taking most of what vague words mean from every query
// keeps those from passing for results.
var vagueWords = []string{"", "a photo", "a picture", "something", "object", "thing", "photo of something", "image"}

const vagueShare = 0.75

// describer is the text tower and what feeds it.
type describer struct {
	vocabulary vocabulary
	table      table
	tower      *onnx.Session
	vague      []byte // float32s
}

func openDescriber(folder string) (*describer, error) {
	vague, err := os.ReadFile(filepath.Join(folder, vagueFile))
	if err != nil {
		return nil, fmt.Errorf("open the text tower: %w", err)
	}
	d := &describer{table: table(filepath.Join(folder, tableFile)), vague: vague}
	d.vocabulary, err = readVocabulary(filepath.Join(folder, tokenizerFile))
	if err != nil {
		return nil, err
	}
	d.tower, err = openTower(filepath.Join(folder, textFile))
	return d, err
}

// plain returns the mean of the vectors that SigLIP gives some words in each phrasing. They run side by side, since a search waits.
func (d *describer) plain(words string) (recognition.Vector, error) {
	vectors := make([]recognition.Vector, len(phrasings))
	var group errgroup.Group
	for i, phrasing := range phrasings {
		group.Go(func() error {
			input, err := d.table.lookUp(d.vocabulary.tokens(fmt.Sprintf(phrasing, words)))
			if err == nil {
				vectors[i], err = run(d.tower, input)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return direction(vectors), nil
}

func (d *describer) describe(words string) (recognition.Vector, error) {
	vector, err := d.plain(words)
	if err != nil {
		return nil, err
	}
	for i := range vector {
		vector[i] -= vagueShare * floatAt(d.vague, i)
	}
	return recognition.Unit(vector), nil
}

// direction returns that of the sum of some vectors.
func direction(vectors []recognition.Vector) recognition.Vector {
	sum := make([]float32, width)
	for _, vector := range vectors {
		for i := range sum {
			sum[i] += vector[i]
		}
	}
	return recognition.Unit(sum)
}

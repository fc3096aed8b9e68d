package content

import (
	"fmt"
	"os"
	"path/filepath"

	"albumen/internal/media/onnx"
	"albumen/internal/media/recognition"
)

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

// plain returns the vector that SigLIP gives some words.
func (d *describer) plain(words string) (recognition.Vector, error) {
	input, err := d.table.lookUp(d.vocabulary.tokens(words))
	if err != nil {
		return nil, err
	}
	return run(d.tower, input)
}

func (d *describer) describe(words string) (recognition.Vector, error) {
	vector, err := d.plain(words)
	if err != nil {
		return nil, err
	}
	for i := range vector {
		vector[i] -= vagueShare * floatAt(d.vague, i)
	}
	normalise(vector)
	return vector, nil
}

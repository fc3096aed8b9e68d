package content

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"

	"albumen/internal/media/models"
	"albumen/internal/media/onnx"
	"albumen/internal/media/recognition"
)

// leastAgreement is the cosine that a rounded tower's vector must have with the exact one's.
// Rounding that goes well gives 0.99, and arithmetic that overflows 0.95.
const leastAgreement = 0.97

// prepare writes both towers with a byte for each weight, which makes them a quarter as large and three times as quick.
func prepare(published map[string]string, folder string) error {
	defer debug.SetGCPercent(debug.SetGCPercent(25)) // the exact towers need the memory
	w, err := openWeights(published[weightsFile])
	if err != nil {
		return err
	}
	defer w.file.Close()
	from, name := filepath.Split(published[tokenizerFile])
	if err := models.Copy(os.DirFS(from), name, filepath.Join(folder, tokenizerFile)); err != nil {
		return err
	}
	words := &describer{table: table(filepath.Join(folder, tableFile))}
	if err := words.table.write(w.section("text_model.embeddings.token_embedding.weight")); err != nil {
		return err
	}
	words.vocabulary, err = readVocabulary(filepath.Join(folder, tokenizerFile))
	if err != nil {
		return err
	}
	sampleText, err := words.table.lookUp(words.vocabulary.tokens("a dog on the beach"))
	if err != nil {
		return err
	}
	for _, t := range []tower{
		{w, filepath.Join(folder, pictureFile), pictureTower, samplePicture()},
		{w, filepath.Join(folder, textFile), textTower, sampleText},
	} {
		if err := settle(t.try); err != nil {
			return fmt.Errorf("make %s: %w", filepath.Base(t.path), err)
		}
	}
	return writeVague(words, folder)
}

// settle makes a tower twice, exact and then rounded, and fails unless the two agree on this processor.
func settle(try func(precision) (recognition.Vector, error)) error {
	wanted, err := try(exact)
	if err != nil {
		return err
	}
	got, err := try(sevenBits)
	if err != nil {
		return err
	}
	agreement := dot(got, wanted)
	if agreement >= leastAgreement {
		return nil
	}
	return fmt.Errorf("on this processor its results differ from those in float32: their cosine is %.3f", agreement)
}

// tower is one of the two networks, while it is being made.
type tower struct {
	weights *weights
	path    string
	network func(*builder, value) value
	sample  onnx.Tensor
}

// try writes the tower, and returns its vector of the sample.
func (t tower) try(p precision) (recognition.Vector, error) {
	if err := write(t.path, t.weights, p, t.sample.Shape, t.network); err != nil {
		return nil, err
	}
	session, err := openTower(t.path)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return run(session, t.sample)
}

// samplePicture is a sun over the sea.
func samplePicture() onnx.Tensor {
	const area = edge * edge
	pixels := make([]float32, 3*area)
	for at := range area {
		x, y := float64(at%edge)/edge, float64(at/edge)/edge
		colour := [3]float64{2*y - 0.6, y - 0.2, 0.9 - y}
		switch {
		case y > 0.6:
			wave := 0.2 * math.Sin(90*y*y+3*math.Sin(17*x))
			colour = [3]float64{wave - 0.8, wave - 0.3, wave + 0.2}
		case math.Hypot(x-0.65, y-0.35) < 0.13:
			colour = [3]float64{1, 0.8, -0.4}
		}
		for plane, level := range colour {
			pixels[plane*area+at] = float32(level)
		}
	}
	return onnx.Tensor{Shape: pictureShape, Data: pixels}
}

// writeVague writes what the vague words have in common.
func writeVague(d *describer, folder string) (err error) {
	d.tower, err = openTower(filepath.Join(folder, textFile))
	if err != nil {
		return err
	}
	defer d.tower.Close()
	var vectors []recognition.Vector
	for _, words := range vagueWords {
		vector, err := d.plain(words)
		if err != nil {
			return err
		}
		vectors = append(vectors, vector)
	}
	data, err := binary.Append(nil, binary.LittleEndian, []float32(direction(vectors)))
	if err := errors.Join(err, os.WriteFile(filepath.Join(folder, vagueFile), data, 0o644)); err != nil {
		return fmt.Errorf("write the vector of vague words: %w", err)
	}
	return nil
}

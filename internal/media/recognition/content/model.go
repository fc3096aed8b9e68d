// Package content tells what pictures show and what words mean, as vectors that can be compared, with SigLIP 2.
package content

import (
	"fmt"
	"path/filepath"

	"albumen/internal/media/decode"
	"albumen/internal/media/models"
	"albumen/internal/media/onnx"
	"albumen/internal/media/picture"
	"albumen/internal/media/recognition"
)

const (
	repository = "google/siglip2-base-patch16-224"
	revision   = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"

	// These two are published.
	weightsFile   = "model.safetensors"
	tokenizerFile = "tokenizer.model"

	// These are prepared.
	pictureFile = "picture.onnx"
	textFile    = "text.onnx"
	tableFile   = "tokens.int8"
	vagueFile   = "vague.float32"

	inputName  = "input"
	outputName = "vector"
)

// Model is the description of SigLIP 2.
var Model = &models.Model{
	Task:    recognition.Content,
	ID:      "siglip2-base-1",
	Title:   "SigLIP 2 base",
	Licence: "Apache-2.0",
	Files: []models.File{
		{
			Name:   tokenizerFile,
			URL:    models.OnHuggingFace(repository, revision, tokenizerFile),
			Size:   4_241_003,
			SHA256: "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2",
		},
		{
			Name:   weightsFile,
			URL:    models.OnHuggingFace(repository, revision, weightsFile),
			Size:   1_500_800_904,
			SHA256: "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b",
		},
	},
	Prepare: prepare,
	Open:    func(folder string) (models.Network, error) { return &network{folder: folder}, nil },
}

// network loads each tower when it is first needed, since a child needs only one of them.
type network struct {
	folder   string
	pictures *onnx.Session
	words    *describer
}

func (n *network) Look(preview *decode.Preview, into *recognition.Result) error {
	if n.pictures == nil {
		session, err := openTower(filepath.Join(n.folder, pictureFile))
		if err != nil {
			return err
		}
		n.pictures = session
	}
	// It was trained on pictures that were squashed to a square, with colours from -1 to 1.
	planes, err := preview.RGB(picture.Size{Width: edge, Height: edge})
	if err != nil {
		return fmt.Errorf("shrink the preview: %w", err)
	}
	pixels := make([]float32, 0, len(planes)*edge*edge)
	for _, plane := range planes {
		for y := range edge {
			for _, level := range plane.Row(y) {
				pixels = append(pixels, float32(level)/127.5-1)
			}
		}
	}
	into.Content, err = run(n.pictures, onnx.Tensor{Shape: pictureShape, Data: pixels})
	return err
}

func (n *network) Describe(words string) (recognition.Vector, error) {
	if n.words == nil {
		words, err := openDescriber(n.folder)
		if err != nil {
			return nil, err
		}
		n.words = words
	}
	return n.words.describe(words)
}

var (
	pictureShape = []int64{3, edge, edge}
	textShape    = []int64{1, textTokens, width}
)

func openTower(path string) (*onnx.Session, error) {
	return onnx.Open(path, []string{inputName}, []string{outputName})
}

func run(tower *onnx.Session, input onnx.Tensor) (recognition.Vector, error) {
	outputs, err := tower.Run(input)
	if err != nil {
		return nil, err
	}
	return outputs[0].Data, nil
}

func dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

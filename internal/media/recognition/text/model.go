// Package text finds lines of text and reads them with PP-OCR. That knows no Hangul, which Tesseract reads in its place.
package text

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"albumen/internal/media/models"
	"albumen/internal/media/onnx"
	"albumen/internal/media/onnx/graph"
	"albumen/internal/media/recognition"
)

const (
	source       = "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.10.0/onnx/PP-OCRv6/"
	detectorFile = "PP-OCRv6_det_small.onnx"
	readerFile   = "PP-OCRv6_rec_small.onnx"
	alphabetFile = "alphabet.txt"
)

// Model is the description of the two networks.
var Model = &models.Model{
	Task:    recognition.Text,
	ID:      "pp-ocr6-small-1",
	Title:   "PP-OCRv6 small",
	Licence: "Apache-2.0",
	Files: []models.File{
		{
			Name:   detectorFile,
			URL:    source + "det/" + detectorFile,
			Size:   9_929_594,
			SHA256: "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
		},
		{
			Name:   readerFile,
			URL:    source + "rec/" + readerFile,
			Size:   21_234_383,
			SHA256: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
		},
	},
	Prepare: prepare,
	Open:    open,
	Program: tesseract,
	Reads:   tesseractData,
}

// prepare keeps the networks as they are, and takes the reader's alphabet out of its metadata.
func prepare(published map[string]string, folder string) error {
	for _, name := range []string{detectorFile, readerFile} {
		network, err := graph.Read(published[name])
		if err != nil {
			return err
		}
		if err := graph.Write(filepath.Join(folder, name), network); err != nil {
			return err
		}
		for _, entry := range network.MetadataProps {
			if entry.Key != "character" {
				continue
			}
			if err := os.WriteFile(filepath.Join(folder, alphabetFile), []byte(entry.Value), 0o644); err != nil {
				return fmt.Errorf("write the alphabet: %w", err)
			}
		}
	}
	return nil
}

func open(folder string) (models.Network, error) {
	letters, err := os.ReadFile(filepath.Join(folder, alphabetFile))
	if err != nil {
		return nil, fmt.Errorf("read the alphabet: %w", err)
	}
	inputs, outputs := []string{"x"}, []string{"fetch_name_0"}
	detector, err := onnx.Open(filepath.Join(folder, detectorFile), inputs, outputs)
	if err != nil {
		return nil, err
	}
	reader, err := onnx.Open(filepath.Join(folder, readerFile), inputs, outputs)
	if err != nil {
		detector.Close()
		return nil, err
	}
	// The reader's first class means no letter, and its last a space.
	alphabet := slices.Concat([]rune{0}, []rune(strings.ReplaceAll(string(letters), "\n", "")), []rune{' '})
	return &scanner{detector: detector, reader: reader, alphabet: alphabet, korean: KoreanData()}, nil
}

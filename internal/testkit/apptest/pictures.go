package apptest

import (
	"bytes"
	"crypto/rand"
	"image"
	"image/png"
)

// Noise is a small PNG unlike any other. All have the same size.
func Noise() []byte {
	picture := image.NewGray(image.Rect(0, 0, 24, 16))
	rand.Read(picture.Pix)
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, picture) // a buffer takes everything
	return file.Bytes()
}

// PaddedNoise is Noise with that many random bytes after its end. Each blob.PartSize of them adds a part to its upload.
func PaddedNoise(extra int) []byte {
	padding := make([]byte, extra)
	rand.Read(padding)
	return append(Noise(), padding...)
}

// Package qrcode draws a text for a phone's camera.
package qrcode

import (
	"bytes"
	"fmt"
	"image/png"

	"github.com/boombuler/barcode"
	"github.com/boombuler/barcode/qr"
)

// PNG draws a text as a QR code with no margin.
func PNG(text string) ([]byte, error) {
	const pixelsPerDot = 8
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return nil, fmt.Errorf("make a QR code: %w", err)
	}
	side := code.Bounds().Dx() * pixelsPerDot
	picture, err := barcode.Scale(code, side, side)
	if err != nil {
		return nil, fmt.Errorf("enlarge a QR code: %w", err)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return nil, fmt.Errorf("write a QR code: %w", err)
	}
	return file.Bytes(), nil
}

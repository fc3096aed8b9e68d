package decode

import (
	"image/color"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
)

// Preview is a medium's preview, which is decoded no larger and no more often than its readers need.
type Preview struct {
	data    []byte
	header  jpeg.Header
	decoded picture.Picture // the largest so far
}

// OpenPreview reads the header of a preview.
func OpenPreview(data []byte) (*Preview, error) {
	header := jpeg.ReadHeader(data)
	if header.Scan == 0 || header.Width < 1 || header.Height < 1 {
		return nil, meta.Failuref(meta.Damaged, "The preview is damaged.")
	}
	return &Preview{data: data, header: header}, nil
}

// Size returns the full size.
func (p *Preview) Size() picture.Size {
	return picture.Size{Width: p.header.Width, Height: p.header.Height}
}

// Decoded returns the whole picture at the wanted size or a larger one, but never above its full size. Callers share its pixels.
func (p *Preview) Decoded(wanted picture.Size) (picture.Picture, error) {
	wanted = picture.Size{Width: min(wanted.Width, p.header.Width), Height: min(wanted.Height, p.header.Height)}
	if p.decoded.Planes != nil && p.decoded.Size().Width >= wanted.Width && p.decoded.Size().Height >= wanted.Height {
		return p.decoded, nil
	}
	decoded, err := new(file).jpegPixels(p.data, p.header, wanted)
	if err != nil {
		return picture.Picture{}, meta.Failuref(meta.Damaged, "The preview is damaged: %v.", err)
	}
	p.decoded = decoded
	return decoded, nil
}

// RGB returns the red, green and blue planes of the whole picture, stretched to exactly the given size.
func (p *Preview) RGB(size picture.Size) (planes [3]picture.Plane, err error) {
	decoded, err := p.Decoded(size)
	if err != nil {
		return planes, err
	}
	// Each plane is resized as if it were a grey picture, which keeps the colours at the full size.
	var resized []picture.Plane
	for _, plane := range decoded.Planes {
		resized = append(resized, picture.Picture{Planes: []picture.Plane{plane}}.Fitted(size, picture.Turn{}).Planes[0])
	}
	if len(resized) == 1 {
		return [3]picture.Plane{resized[0], resized[0], resized[0]}, nil
	}
	for i := range planes {
		planes[i] = picture.NewPlane(size.Width, size.Height)
	}
	for row := range size.Height {
		y, cb, cr := resized[0].Row(row), resized[1].Row(row), resized[2].Row(row)
		red, green, blue := planes[0].Row(row), planes[1].Row(row), planes[2].Row(row)
		for x := range y {
			red[x], green[x], blue[x] = color.YCbCrToRGB(y[x], cb[x], cr[x])
		}
	}
	return planes, nil
}

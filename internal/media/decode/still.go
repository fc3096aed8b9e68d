package decode

import (
	"encoding/binary"
	"errors"
	"slices"

	"albumen/internal/media/codec"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
	"albumen/internal/media/quickjpeg"
	"albumen/internal/media/span"
)

// decode reads the metadata, calls measured, and returns the picture at any size from the preview's up.
func (f *file) decode() (picture.Picture, error) {
	if f.format.Family == meta.FamilyVideo {
		return f.decodeVideo()
	}
	data, err := f.readStill()
	if err != nil {
		return picture.Picture{}, err
	}
	if f.format.Family == meta.FamilyTIFF {
		f.format = meta.RefineTIFF(span.Of(data))
	}
	switch f.format.Family {
	case meta.FamilyJPEG:
		return f.decodeJPEG(data)
	case meta.FamilyHEIF:
		return f.decodeHEIF(data)
	case meta.FamilyRAW:
		return f.decodeRAW(data)
	case meta.FamilyPNG:
		return f.decodePNG(data)
	case meta.FamilyWebP:
		return f.decodeWebP(data)
	case meta.FamilyBMP:
		return f.decodeBMP(data)
	case meta.FamilyGIF:
		return f.decodeWithVips("gif", data)
	case meta.FamilyJXL:
		return f.decodeWithVips("jxl", data)
	default:
		f.AddEXIF(data)
		return f.decodeWithVips("tiff", data)
	}
}

// measuredStill is measured for the formats whose turn is in their EXIF.
func (f *file) measuredStill(width, height int) error {
	return f.measured(picture.Size{Width: width, Height: height}, picture.Orientation(f.Orientation))
}

func (f *file) decodeJPEG(data []byte) (picture.Picture, error) {
	header := jpeg.ReadHeader(data)
	f.AddJPEG(header)
	if header.Scan == 0 {
		return picture.Picture{}, f.cutShort()
	}
	if meta.MotionClip(data[header.Scan:]) != nil {
		f.Playback = meta.PlayCopy
	}
	if err := f.measuredStill(header.Width, header.Height); err != nil {
		return picture.Picture{}, err
	}
	return jpegPixels(data, header, previewSize(f.size))
}

func jpegPixels(data []byte, header jpeg.Header, wanted picture.Size) (picture.Picture, error) {
	if decoded, ok := quickjpeg.Decode(data, header, wanted); ok {
		return decoded, nil
	}
	decoded, err := picture.DecodeJPEG(data, header.Scan, wanted)
	if !errors.Is(err, picture.ErrNotPlanar) {
		return decoded, err
	}
	if !picture.JPEGIsWhole(data, header.Scan) {
		return picture.Picture{}, picture.ErrTruncated
	}
	ended := slices.Concat(data, []byte{0xFF, 0xD9}) // libvips takes a missing end marker for truncation
	return codec.DecodeStill("jpeg", ended, func(picture.Size, int) (picture.Size, error) { return wanted, nil })
}

func (f *file) decodePNG(data []byte) (picture.Picture, error) {
	bare := f.AddPNG(data)
	if bare == nil {
		return picture.Picture{}, f.cutShort()
	}
	if err := f.measuredStill(f.Width, f.Height); err != nil {
		return picture.Picture{}, err
	}
	decoded, err := f.decodeWithVips("png", bare)
	decoded.Colour = picture.Colour{Primaries: f.Primaries, Transfer: f.Transfer}
	return decoded, err
}

func (f *file) decodeWebP(data []byte) (picture.Picture, error) {
	if int(binary.LittleEndian.Uint32(data[4:])) > len(data) {
		return picture.Picture{}, f.cutShort()
	}
	if vp8 := f.AddWebP(data); vp8 != nil {
		return f.decodeFrame(codec.VP8, vp8) // stays in planes, as a JPEG does
	}
	return f.decodeWithVips("webp", data)
}

func (f *file) decodeBMP(data []byte) (picture.Picture, error) {
	const oldHeaderSize = 12
	if len(data) >= 26 && data[14] > oldHeaderSize {
		width, height := int(int32(binary.LittleEndian.Uint32(data[18:]))), int(int32(binary.LittleEndian.Uint32(data[22:])))
		if err := f.measuredStill(width, max(height, -height)); err != nil {
			return picture.Picture{}, err
		}
	}
	return f.decodeFrame(codec.BMP, data)
}

func (f *file) decodeFrame(compression codec.Compression, data []byte) (decoded picture.Picture, err error) {
	err = codec.DecodeFrames(compression, nil, [][]byte{data}, func(frame picture.Picture) error {
		decoded = frame
		return f.measured(frame.Size(), picture.Orientation(f.Orientation))
	})
	return decoded, err
}

func (f *file) decodeWithVips(loader string, data []byte) (picture.Picture, error) {
	return codec.DecodeStill(loader, data, func(full picture.Size, frames int) (picture.Size, error) {
		if frames > 1 && f.format.Family == meta.FamilyGIF {
			f.Playback = meta.PlayOriginal
		}
		return previewSize(full), f.measuredStill(full.Width, full.Height)
	})
}

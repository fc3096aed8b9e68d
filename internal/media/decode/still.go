package decode

import (
	"encoding/binary"
	"errors"

	"albumen/internal/media/bmff"
	"albumen/internal/media/codec"
	"albumen/internal/media/gif"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
	"albumen/internal/media/png"
	"albumen/internal/media/psd"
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
	decoded, err := f.decodeStill(data)
	if err != nil && f.extent == Everything {
		return f.decodePadded(data, err)
	}
	return decoded, err
}

func (f *file) decodeStill(data []byte) (picture.Picture, error) {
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
		return f.decodeGIF(data)
	case meta.FamilyJXL:
		return f.decodeBoxed("jxl", data)
	case meta.FamilyJPEG2000:
		return f.decodeBoxed("jp2k", data)
	case meta.FamilyPSD:
		return f.decodePSD(data)
	default:
		f.AddEXIF(data)
		return f.decodeWithVips("tiff", data)
	}
}

// measuredStill is measured for the formats whose turn is in their EXIF.
func (f *file) measuredStill(width, height int) error {
	turn := picture.Orientation(f.Orientation)
	if f.format.Family == meta.FamilyJXL { // its decoder has made the turn that the code stream asks for, which EXIF only repeats
		turn = picture.Turn{}
	}
	return f.measured(picture.Size{Width: width, Height: height}, turn)
}

func (f *file) decodeJPEG(data []byte) (picture.Picture, error) {
	header := jpeg.ReadHeader(data)
	f.AddJPEG(header)
	if header.Scan == 0 {
		return picture.Picture{}, f.cutShort()
	}
	f.findClip(data[header.Scan:])
	if err := f.measuredStill(header.Width, header.Height); err != nil {
		return picture.Picture{}, err
	}
	return f.jpegPixels(data, header, f.wanted(f.size))
}

func (f *file) findClip(data []byte) {
	if f.extent == OnlyMetadata {
		return
	}
	if clip := meta.MotionClip(data); clip != nil {
		f.Playback = meta.PlayCopy
		f.NoteClip(bmff.Bytes(clip))
	}
}

func (f *file) jpegPixels(data []byte, header jpeg.Header, wanted picture.Size) (picture.Picture, error) {
	if decoded, ok := quickjpeg.Decode(data, header, wanted); ok {
		return decoded, nil
	}
	decoded, flawed, err := picture.DecodeJPEG(data, wanted)
	if err == nil && !flawed {
		return decoded, nil
	}
	if err != nil && !errors.Is(err, picture.ErrNotPlanar) && !forLackOfMemory(err) {
		if mended := jpeg.WithoutStrayMarkers(data, header); mended != nil {
			return f.jpegPixels(mended, header, wanted)
		}
	}
	ended, cut := f.endedJPEG(data, header)
	switch {
	case cut != nil:
		return picture.Picture{}, cut
	case errors.Is(err, picture.ErrNotPlanar):
		return codec.DecodeStill("jpeg", ended, func(picture.Size, int) (picture.Size, error) { return wanted, nil })
	}
	return decoded, err
}

func (f *file) decodePNG(data []byte) (picture.Picture, error) {
	f.AddPNG(data)
	if f.Width == 0 {
		return picture.Picture{}, f.cutShort()
	}
	if err := f.measuredStill(f.Width, f.Height); err != nil {
		return picture.Picture{}, err
	}
	decoded, err := picture.Picture{}, picture.ErrTruncated
	if bare := png.Bare(data); bare != nil {
		decoded, err = f.decodeWithVips("png", bare)
	}
	if err != nil {
		decoded, err = f.decodeMendedPNG(data, err)
	}
	decoded.Colour = picture.Colour{Primaries: f.Primaries, Transfer: f.Transfer}
	return decoded, err
}

func (f *file) decodeWebP(data []byte) (picture.Picture, error) {
	vp8 := f.AddWebP(data)
	if err := f.stopIfDescribed(); err != nil {
		return picture.Picture{}, err
	}
	switch {
	case vp8 != nil:
		return f.decodeFrame(codec.VP8, vp8) // stays in planes, as a JPEG does
	case int(binary.LittleEndian.Uint32(data[4:]))+8 > len(data):
		return picture.Picture{}, f.cutShort()
	}
	return f.decodeWithVips("webp", data)
}

func (f *file) decodeGIF(data []byte) (picture.Picture, error) {
	f.AddGIF(data)
	var last gif.Block
	for block := range gif.Blocks(span.Of(data)) {
		last = block
	}
	if last.Kind == gif.End {
		return f.decodeWithVips("gif", data)
	}
	mended, missing := gif.Mended(data)
	return f.decodeMended("gif", mended, missing, picture.ErrTruncated)
}

// decodeBoxed takes a JPEG XL or a JPEG 2000, with or without the boxes around its code stream.
func (f *file) decodeBoxed(loader string, data []byte) (picture.Picture, error) {
	if hasBoxes := data[0] == 0; hasBoxes {
		file := bmff.Bytes(data)
		f.AddImageBoxes(file)
		if file.Find("jxlc").Cut || file.Find("jp2c").Cut {
			return picture.Picture{}, f.cutShort()
		}
	}
	return f.decodeWithVips(loader, data)
}

func (f *file) decodePSD(data []byte) (picture.Picture, error) {
	document, err := psd.Open(data)
	f.AddPhotoshop(document.Resources)
	if err != nil {
		return picture.Picture{}, err
	}
	if err := f.measuredStill(document.Width, document.Height); err != nil {
		return picture.Picture{}, err
	}
	wanted := f.wanted(f.size)
	shrink := max(min(f.size.Width*2/(wanted.Width*3), f.size.Height*2/(wanted.Height*3)), 1)
	pixels, width, height, err := document.RGB(shrink)
	if err != nil {
		return picture.Picture{}, err
	}
	return picture.FromRGB(pixels, width, height, 3*width, 3), nil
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
		err := f.measuredStill(full.Width, full.Height)
		return f.wanted(full), err
	})
}

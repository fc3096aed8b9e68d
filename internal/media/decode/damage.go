package decode

import (
	"bytes"
	"errors"
	"slices"

	"albumen/internal/media/bmff"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
	"albumen/internal/media/png"
	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

// A file that lacks up to this share of its picture is shown with a warning. One that lacks more is truncated.
const forgivenShare = 0.03

// endedJPEG returns a JPEG with its end marker, unless too much of the picture went with that.
func (f *file) endedJPEG(data []byte, header jpeg.Header) ([]byte, error) {
	const fewBlocks = 8 // a few bytes hold so many, however small the picture is
	endMarker := []byte{0xFF, byte(jpeg.End)}
	if bytes.Contains(data[header.Scan:], endMarker) {
		return data, nil
	}
	ended := slices.Concat(data, endMarker)
	short, blank, blocks := picture.JPEGShortfall(ended)
	switch {
	case !jpeg.ReachesLastScan(ended, header):
		return nil, picture.ErrTruncated
	case !short:
		return ended, nil
	case !header.Progressive && float64(blank) > max(forgivenShare*float64(blocks), fewBlocks):
		return nil, picture.ErrTruncated
	}
	f.Warning = meta.EndsEarly
	return ended, nil
}

// isOfTheData reports whether a decoder failed for what the file holds or lacks, and not for its size or the machine.
func (f *file) isOfTheData(cause error) bool {
	failure, _ := errors.AsType[*meta.Failure](f.blame(cause))
	return failure.Code == meta.Truncated || failure.Code == meta.Damaged
}

func (f *file) decodeMendedPNG(data []byte, cause error) (picture.Picture, error) {
	if !f.isOfTheData(cause) {
		return picture.Picture{}, cause
	}
	mended, missing := png.Mended(data)
	return f.decodeMended("png", mended, missing, cause)
}

// decodeMended decodes what has been put in place of a damaged file. If that is too little, the failure is the cause.
func (f *file) decodeMended(loader string, mended []byte, missing float64, cause error) (picture.Picture, error) {
	if missing > forgivenShare {
		return picture.Picture{}, cause
	}
	if missing > 0 {
		f.Warning = meta.EndsEarly
	}
	return f.decodeWithVips(loader, mended)
}

// paddedFamilies state the length of their parts, so a decoder refuses them still if zeros don't make up for all that they lack.
var paddedFamilies = []meta.Family{meta.FamilyWebP, meta.FamilyHEIF, meta.FamilyBMP, meta.FamilyTIFF, meta.FamilyJPEG2000, meta.FamilyPSD}

// decodePadded tries a file that has failed once more, with zeros in place of the last bytes that it may lack.
func (f *file) decodePadded(data []byte, cause error) (picture.Picture, error) {
	const largest, fewBytes = 128 << 20, 16
	if !slices.Contains(paddedFamilies, f.format.Family) || len(data) > largest || !f.isOfTheData(cause) {
		return picture.Picture{}, cause
	}
	lacksIndex := f.format.Family == meta.FamilyTIFF && !tiff.Open(span.Of(data)).LocatesPixels() ||
		f.format.Family == meta.FamilyHEIF && bmff.Bytes(data).Find("meta").Cut
	if lacksIndex { // zeros would point to the wrong bytes
		return picture.Picture{}, cause
	}
	padded := slices.Concat(data, make([]byte, max(int(forgivenShare*float64(len(data))), fewBytes)))
	if f.format.Family == meta.FamilyJPEG2000 {
		stream := bmff.Bytes(padded).Find("jp2c")
		if stream.Cut || stream.Size() < 2 {
			return picture.Picture{}, cause
		}
		padded = append(padded[:stream.End-2], 0xFF, byte(jpeg.End)) // its decoder insists on the marker
	}
	decoded, err := f.decodeStill(padded)
	if err != nil {
		return picture.Picture{}, cause
	}
	f.Warning = meta.EndsEarly
	return decoded, nil
}

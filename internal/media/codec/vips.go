package codec

// #include "vips.h"
import "C"

import (
	"errors"
	"runtime"
	"unsafe"

	"albumen/internal/media/picture"
)

var needVips = onFirstNeed("libvips", func() bool { return C.load_vips() != 0 })

// DecodeStill decodes the first frame of a "png", "webp", "gif", "tiff", "jxl", "jp2k" or "jpeg" with libvips, converting CMYK
// to sRGB. It first asks plan, which may refuse, for the size that is wanted, and returns that or a larger one.
func DecodeStill(loader string, data []byte, plan func(full picture.Size, frames int) (picture.Size, error)) (picture.Picture, error) {
	if err := needLoader(loader); err != nil {
		return picture.Picture{}, err
	}
	var pinner runtime.Pinner
	pinner.Pin(&data[0])
	defer pinner.Unpin()
	var still C.still
	var pixels unsafe.Pointer
	defer func() { C.close_still(&still, pixels) }()

	if C.open_still(&still, cString("vips_"+loader+"load_buffer"), pointer(data), C.size_t(len(data))) == 0 {
		return picture.Picture{}, errors.New(C.GoString(C.last_vips_error()))
	}
	full := picture.Size{Width: int(still.width), Height: int(still.height)}
	wanted, err := plan(full, int(still.pages))
	if err != nil {
		return picture.Picture{}, err
	}
	// Averaging squares as the rows stream past bounds the memory, and leaves the Lanczos filter enough to work on.
	shrink := min(full.Width*2/(wanted.Width*3), full.Height*2/(wanted.Height*3))
	pixels = C.still_pixels(&still, C.int(shrink))
	if pixels == nil {
		return picture.Picture{}, errors.New(C.GoString(C.last_vips_error()))
	}
	width, height, bands := int(still.width), int(still.height), int(still.bands)
	if bands < 3 {
		return picture.Picture{}, errors.New("its colours can't be converted")
	}
	return picture.FromRGB(unsafe.Slice((*byte)(pixels), width*height*bands), width, height, width*bands, bands), nil
}

package codec

// #include "raw.h"
import "C"

import (
	"errors"
	"runtime"
	"time"
	"unsafe"

	"albumen/internal/media/picture"
)

var needLibRaw = onFirstNeed("LibRaw", func() bool { return C.load_libraw() != 0 })

// Raw is an open RAW file.
type Raw struct {
	Size        picture.Size // of the sensor's picture
	Orientation int          // as EXIF counts
	Make, Model string
	Taken       time.Time // the camera's clock, in the local zone; zero if unknown
	KnownColour bool      // LibRaw knows this sensor's colours, which it doesn't for cameras newer than itself

	raw    *C.libraw_data_t
	pinner runtime.Pinner
}

func rawError(status C.int) error {
	if status == C.LIBRAW_IO_ERROR { // in memory, that can only be a read past the end
		return picture.ErrTruncated
	}
	return errors.New(C.GoString(C.describe_raw_error(status)))
}

// OpenRaw reads the header of a RAW file.
func OpenRaw(data []byte) (*Raw, error) {
	if err := needLibRaw(); err != nil {
		return nil, err
	}
	r := &Raw{}
	r.pinner.Pin(&data[0])
	var status C.int
	r.raw = C.open_raw(pointer(data), C.size_t(len(data)), &status)
	if status != 0 {
		r.Close()
		return nil, rawError(status)
	}
	r.Size = picture.Size{Width: int(r.raw.sizes.width), Height: int(r.raw.sizes.height)}
	r.Orientation = []int{1, 2, 4, 3, 5, 8, 6, 7}[r.raw.sizes.flip&7]
	r.Make, r.Model = C.GoString(&r.raw.idata.make[0]), C.GoString(&r.raw.idata.model[0])
	if r.raw.other.timestamp > 0 {
		r.Taken = time.Unix(int64(r.raw.other.timestamp), 0)
	}
	r.KnownColour = r.raw.idata.dng_version != 0 || r.raw.idata.colors == 1 || r.raw.color.rgb_cam[0][1] != 0
	return r, nil
}

// Close frees the file.
func (r *Raw) Close() {
	C.close_raw(r.raw)
	r.pinner.Unpin()
}

// Develop turns the sensor's data into sRGB, at half the size if that is at least what is wanted.
func (r *Raw) Develop(wanted picture.Size) (picture.Picture, error) {
	var halve, status C.int
	if r.Size.Short()/2 >= wanted.Short() {
		halve = 1
	}
	image := C.develop_raw(r.raw, halve, &status)
	if image == nil {
		return picture.Picture{}, rawError(status)
	}
	defer C.free_developed(image)
	width, height := int(image.width), int(image.height)
	if image.colors == 1 {
		grey := picture.NewPlane(width, height)
		grey.Fill(unsafe.Pointer(&image.data[0]), width, 8)
		return picture.Picture{Planes: []picture.Plane{grey}}, nil
	}
	bands := int(image.colors)
	return picture.FromRGB(unsafe.Slice((*byte)(&image.data[0]), image.data_size), width, height, width*bands, bands), nil
}

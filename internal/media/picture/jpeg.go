package picture

/*
#cgo pkg-config: libturbojpeg
#include <turbojpeg.h>
#include "kernels.h"

// Go may not pass an array of its own pointers, so these two build the arrays.
static int decode(tjhandle handle, const uint8_t *jpeg, unsigned long size, int width, int height, plane y, plane cb, plane cr) {
	unsigned char *planes[] = {y.pix, cb.pix, cr.pix};
	int strides[] = {y.stride, cb.stride, cr.stride};
	return tjDecompressToYUVPlanes(handle, jpeg, size, planes, width, strides, height, TJFLAG_LIMITSCANS);
}

static long encode(tjhandle handle, plane y, plane cb, plane cr, int sampling, int quality, uint8_t *out, unsigned long size) {
	const unsigned char *planes[] = {y.pix, cb.pix, cr.pix};
	int strides[] = {y.stride, cb.stride, cr.stride};
	int flags = TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT;
	if (tjCompressFromYUVPlanes(handle, planes, y.width, strides, y.height, sampling, &out, &size, quality, flags)) return -1;
	return size;
}
*/
import "C"

import (
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

var (
	// ErrNotPlanar means a JPEG that doesn't hold ordinary Y'CbCr or grey planes, or that TurboJPEG can't open.
	ErrNotPlanar = errors.New("not a planar JPEG")
	// ErrTruncated means a file that stops before its picture does.
	ErrTruncated = errors.New("the file is cut short")
)

// warnings begin the messages of libjpeg after which the picture is still there. TurboJPEG's error code won't do:
// it calls a fatal error a warning if a warning came first.
var warnings = []string{"Corrupt JPEG data", "Premature end", "Invalid SOS", "Inconsistent progression", "Warning", "Unknown Adobe"}

// DecodeJPEG decodes at the least number of eighths of the full size that gives at least the wanted size.
// Flawed says that the decoder passed over damage, which may be that the file ends early.
func DecodeJPEG(data []byte, wanted Size) (p Picture, flawed bool, err error) {
	p, warning, err := decodeJPEG(data, wanted)
	return p, warning != "", err
}

// JPEGShortfall decodes a JPEG that has had its end marker put back, and reports whether any of the picture went with it.
// It also counts the blocks of 8 × 8 pixels that have nothing in them, of how many.
func JPEGShortfall(data []byte) (short bool, blank, blocks int) {
	handle := C.tjInitDecompress()
	defer hold(handle)()
	width, height, _, space := jpegHeader(handle, data)
	width, height = (width+7)/8, (height+7)/8
	format, channels := C.int(C.TJPF_GRAY), 1
	if space == C.TJCS_CMYK || space == C.TJCS_YCCK {
		format, channels = C.TJPF_CMYK, 4
	}
	blocks = int(width) * int(height)
	pixels := make([]byte, channels*blocks)
	from, into := (*C.uchar)(&data[0]), (*C.uchar)(unsafe.SliceData(pixels))
	if C.tjDecompress2(handle, from, C.ulong(len(data)), into, width, 0, height, format, C.TJFLAG_LIMITSCANS) == 0 {
		return false, 0, blocks
	}
	switch said := C.GoString(C.tjGetErrorStr2(handle)); {
	case !isWarning(said):
		return true, blocks, blocks
	case strings.Contains(said, "premature end"), strings.Contains(said, "found marker 0xd9"):
		short = true
	}
	// The decoder paints what it lacks in middle grey, which ends each of the last rows.
	for end, stride := len(pixels), channels*int(width); end > 0; end -= stride {
		grey := 0
		for grey < stride && (pixels[end-1-grey] == 127 || pixels[end-1-grey] == 128) {
			grey++
		}
		if grey < channels {
			break
		}
		blank += grey / channels
	}
	return short, blank, blocks
}

// hold keeps the goroutine on its thread until release destroys the handle: TurboJPEG leaves its messages with the thread.
func hold(handle C.tjhandle) (release func()) {
	runtime.LockOSThread()
	return func() {
		C.tjDestroy(handle)
		runtime.UnlockOSThread()
	}
}

func isWarning(said string) bool {
	return slices.ContainsFunc(warnings, func(start string) bool { return strings.HasPrefix(said, start) })
}

// jpegHeader returns zeros and negative codes for what it can't tell.
func jpegHeader(handle C.tjhandle, data []byte) (width, height, sampling, space C.int) {
	sampling, space = -1, -1
	C.tjDecompressHeader3(handle, (*C.uchar)(unsafe.SliceData(data)), C.ulong(len(data)), &width, &height, &sampling, &space)
	return width, height, sampling, space
}

func decodeJPEG(data []byte, wanted Size) (p Picture, warning string, err error) {
	handle := C.tjInitDecompress()
	defer hold(handle)()
	width, height, sampling, space := jpegHeader(handle, data)
	if width < 1 || height < 1 || sampling < 0 || space != C.TJCS_YCbCr && space != C.TJCS_GRAY {
		return p, "", ErrNotPlanar
	}
	eighths := func(n C.int) (C.int, C.int) { return (width*n + 7) / 8, (height*n + 7) / 8 }
	for n := C.int(1); n < 8; n++ {
		if w, h := eighths(n); int(w) >= wanted.Width && int(h) >= wanted.Height {
			width, height = w, h
			break
		}
	}

	p.Planes = []Plane{NewPlane(int(width), int(height))}
	if sampling != C.TJSAMP_GRAY {
		w, h := int(C.tjPlaneWidth(1, width, sampling)), int(C.tjPlaneHeight(1, height, sampling))
		p.Planes = append(p.Planes, NewPlane(w, h), NewPlane(w, h))
	}
	y, cb, cr := p.cPlanes()
	if C.decode(handle, cBytes(data), C.ulong(len(data)), width, height, y, cb, cr) == 0 {
		return p, "", nil
	}
	said := C.GoString(C.tjGetErrorStr2(handle))
	if isWarning(said) {
		return p, said, nil
	}
	return Picture{}, "", errors.New(said)
}

func (p Picture) cPlanes() (y, cb, cr C.plane) {
	if len(p.Planes) == 3 {
		cb, cr = p.Planes[1].c(), p.Planes[2].c()
	}
	return p.Planes[0].c(), cb, cr
}

// Encoder makes JPEGs. It keeps its buffer, which must fit the worst case, from one to the next.
type Encoder struct{ buffer []byte }

// Encode returns a picture that is grey or 4:2:0, in JPEG's colours, as a JPEG with its profile and no other metadata.
func (e *Encoder) Encode(p Picture, quality int) ([]byte, error) {
	handle := C.tjInitCompress()
	defer hold(handle)()
	sampling := C.int(C.TJSAMP_420)
	if len(p.Planes) == 1 {
		sampling = C.TJSAMP_GRAY
	}
	p.Planes[0].repeatOddEdges()
	y, cb, cr := p.cPlanes()
	if need := int(C.tjBufSize(y.width, y.height, sampling)); len(e.buffer) < need {
		e.buffer = make([]byte, need)
	}
	size := C.encode(handle, y, cb, cr, sampling, C.int(quality), cBytes(e.buffer), C.ulong(len(e.buffer)))
	if size < 0 {
		return nil, errors.New(C.GoString(C.tjGetErrorStr2(handle)))
	}
	afterJFIF := 4 + int(binary.BigEndian.Uint16(e.buffer[4:]))
	return slices.Concat(e.buffer[:afterJFIF], profileSegments(p.ICC), e.buffer[afterJFIF:size]), nil
}

func profileSegments(icc []byte) (segments []byte) {
	const label = "ICC_PROFILE\x00"
	chunks := slices.Collect(slices.Chunk(icc, 0xFFFF-4-len(label)))
	for i, chunk := range chunks {
		segments = binary.BigEndian.AppendUint16(append(segments, 0xFF, 0xE2), uint16(4+len(label)+len(chunk)))
		segments = append(append(append(segments, label...), byte(i+1), byte(len(chunks))), chunk...)
	}
	return segments
}

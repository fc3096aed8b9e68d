package codec

// #include "ffmpeg.h"
import "C"

import (
	"errors"
	"unsafe"

	"albumen/internal/media/picture"
)

// Compression is a way of coding a still that FFmpeg decodes.
type Compression uint32

// The compressions.
const (
	HEVC Compression = C.AV_CODEC_ID_HEVC
	AVC  Compression = C.AV_CODEC_ID_H264
	AV1  Compression = C.AV_CODEC_ID_AV1
	VP8  Compression = C.AV_CODEC_ID_VP8
	JPEG Compression = C.AV_CODEC_ID_MJPEG
	BMP  Compression = C.AV_CODEC_ID_BMP
)

// maxFramePixels is about the most that FFmpeg can address in one frame.
const maxFramePixels = 260_000_000

var needDecoders = onFirstNeed("FFmpeg's libavcodec", func() bool { return C.load_decoders() != 0 })

func ffmpegError(code C.int) error {
	switch {
	case code >= 0:
		return nil
	case code == C.NO_DECODER:
		return errors.New("there is no decoder for its codec")
	case code == C.ENDED:
		return errors.New("it ends before any picture")
	}
	var text [C.AV_ERROR_MAX_STRING_SIZE]C.char
	C.describe_error(code, &text[0], C.size_t(len(text)))
	return errors.New(C.GoString(&text[0]))
}

// DecodeFrames decodes stills that share a setup, such as the tiles of a HEIC, and passes each on in order.
// A picture is only valid until the next.
func DecodeFrames(compression Compression, setup []byte, frames [][]byte, each func(picture.Picture) error) error {
	if err := needCodec(compression); err != nil {
		return err
	}
	s := C.new_session()
	defer C.free_session(s)
	threads := Threads
	if compression != AV1 { // the only one that shares out the work on a single frame
		threads = min(threads, len(frames))
	}
	if code := C.open_decoder(s, uint32(compression), pointer(setup), C.int(len(setup)), C.int(threads), maxFramePixels); code < 0 {
		return ffmpegError(code)
	}
	var decoded picture.Picture
	for sent, received := 0, 0; received < len(frames); {
		code := C.receive_frame(s)
		switch {
		case code >= 0:
			var err error
			decoded, err = framePicture(s, decoded)
			if err != nil {
				return err
			}
			if err := each(decoded); err != nil {
				return err
			}
			received++
		case code == C.NEEDS_INPUT && sent < len(frames):
			code = C.send_data(s, pointer(frames[sent]), C.int(len(frames[sent])))
			sent++
		case code == C.NEEDS_INPUT:
			code = C.send_data(s, nil, 0)
		}
		if code < 0 {
			return ffmpegError(code)
		}
	}
	return nil
}

// framePicture copies the session's frame, into the planes of spare where they fit.
func framePicture(s *C.session, spare picture.Picture) (picture.Picture, error) {
	frame, layout := s.frame, C.frame_layout(s)
	width, height := int(frame.width), int(frame.height)
	colour := picture.Colour{Primaries: int(frame.color_primaries), Transfer: int(frame.color_trc)}
	if !isPlanar(layout) {
		stride := (4*width + 63) &^ 63
		rgba := make([]byte, stride*(height+1))
		if code := C.frame_to_rgba(s, (*C.uint8_t)(&rgba[0]), C.int(stride)); code < 0 {
			return picture.Picture{}, ffmpegError(code)
		}
		p := picture.FromRGB(rgba, width, height, stride, 4)
		p.Colour = colour
		return p, nil
	}

	colour.Matrix, colour.Limited = int(frame.colorspace), frame.color_range != C.AVCOL_RANGE_JPEG
	if colour.Matrix == picture.MatrixNone {
		colour.Matrix = picture.Unspecified
	}
	p := picture.Picture{Colour: colour, Planes: make([]picture.Plane, layout.nb_components)}
	// Moving things look combed in a frame woven of two fields, so only one is taken.
	fields := 1
	if C.frame_interlaced(s) != 0 && height >= 16 {
		fields = 2
	}
	for i := range p.Planes {
		w, h := width, height
		if i > 0 {
			w, h = -(-width >> layout.log2_chroma_w), -(-height >> layout.log2_chroma_h)
		}
		h /= fields
		if i < len(spare.Planes) && spare.Planes[i].Width == w && spare.Planes[i].Height == h {
			p.Planes[i] = spare.Planes[i]
		} else {
			p.Planes[i] = picture.NewPlane(w, h)
		}
		p.Planes[i].Fill(unsafe.Pointer(frame.data[i]), int(frame.linesize[i])*fields, int(layout.comp[i].depth))
	}
	return p, nil
}

// isPlanar reports whether a frame is grey or Y'CbCr, with each channel in a plane of bytes or native words.
func isPlanar(layout *C.AVPixFmtDescriptor) bool {
	if layout.flags&^C.AV_PIX_FMT_FLAG_PLANAR != 0 || layout.nb_components != 1 && layout.nb_components != 3 {
		return false
	}
	for i, channel := range layout.comp[:layout.nb_components] {
		if int(channel.plane) != i || channel.shift != 0 || channel.depth < 8 || channel.depth > 16 || channel.step != (channel.depth+7)/8 {
			return false
		}
	}
	return true
}

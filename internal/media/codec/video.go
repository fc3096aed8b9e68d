package codec

// #include "ffmpeg.h"
import "C"

import (
	"errors"
	"io"
	"maps"
	"math"
	"runtime/cgo"
	"strings"
	"time"
	"unsafe"

	"albumen/internal/media/picture"
)

const (
	// maxVideoPixels is a 16K frame.
	maxVideoPixels = 15360 * 8640
	// maxTimedBytes is the largest file that is read through to learn a length that it doesn't state.
	maxTimedBytes = 512 << 20
	maxDuration   = 1000 * time.Hour
)

// ErrNoPicture means a container with no video in it.
var ErrNoPicture = errors.New("it holds no picture")

var needContainers = onFirstNeed("FFmpeg's libavformat", func() bool { return C.load_containers() != 0 })

// Video is an open video with one frame decoded.
type Video struct {
	Picture, Sound Track
	Size           picture.Size // in square pixels, before the turn
	Turn           picture.Turn
	Colour         picture.Colour
	Plain          bool // 8 bits, 4:2:0 and not interlaced, which is all that every browser decodes
	Interlaced     bool
	Tags           map[string]string // of the container, by names in lower case

	session *C.session
	source  *io.SectionReader
	handle  cgo.Handle
	start   C.int64_t
	err     error
}

// Track is a stream of a container. It has no Codec if there is none.
type Track struct {
	Index int
	Codec string // FFmpeg's name
}

//export albumenRead
func albumenRead(source C.uintptr_t, buffer *C.uint8_t, size C.int) C.int {
	n, _ := cgo.Handle(source).Value().(*io.SectionReader).Read(unsafe.Slice((*byte)(buffer), size))
	return C.int(n)
}

//export albumenSeek
func albumenSeek(source C.uintptr_t, offset C.int64_t, whence C.int) C.int64_t {
	reader := cgo.Handle(source).Value().(*io.SectionReader)
	if whence == C.AVSEEK_SIZE {
		return C.int64_t(reader.Size())
	}
	position, err := reader.Seek(int64(offset), int(whence))
	if err != nil {
		return -1
	}
	return C.int64_t(position)
}

// OpenVideo reads a video with the named demuxer, and decodes its first frame. FFmpeg can open nothing else.
func OpenVideo(source *io.SectionReader, demuxer string) (*Video, error) {
	if err := errors.Join(needDecoders(), needContainers()); err != nil {
		return nil, err
	}
	v := &Video{session: C.new_session(), source: io.NewSectionReader(source, 0, source.Size())}
	v.handle = cgo.NewHandle(v.source)
	probe := C.int(1)
	if demuxer == "mov" { // its header says all, and probing would decode the first frame twice
		probe = 0
	}
	code := C.open_container(v.session, C.uintptr_t(v.handle), cString(demuxer), probe)
	if code >= 0 {
		if err := needCodec(Compression(v.session.video.codecpar.codec_id)); err != nil {
			v.Close()
			return nil, err
		}
		code = C.open_decoder(v.session, v.session.video.codecpar.codec_id, nil, 0, C.int(Threads), maxVideoPixels)
	}
	if code >= 0 {
		code = C.next_frame(v.session)
	}
	if code < 0 {
		v.Close()
		if code == C.NO_PICTURE {
			return nil, ErrNoPicture
		}
		return nil, ffmpegError(code)
	}
	v.describe()
	return v, nil
}

// Close frees the decoder.
func (v *Video) Close() {
	C.free_session(v.session)
	v.handle.Delete()
}

func (v *Video) describe() {
	s, frame := v.session, v.session.frame
	if frame.best_effort_timestamp != math.MinInt64 {
		v.start = frame.best_effort_timestamp
	}
	v.Picture = Track{int(s.video.index), C.GoString(C.codec_name(s.video))}
	if s.audio != nil {
		v.Sound = Track{int(s.audio.index), C.GoString(C.codec_name(s.audio))}
	}
	v.Size = picture.Size{Width: int(frame.width), Height: int(frame.height)}
	if shape := ratio(C.pixel_shape(s)); shape >= 0.25 && shape <= 4 {
		v.Size.Width = max(int(math.Round(float64(frame.width)*shape)), 1)
	}
	if matrix := C.display_matrix(s); matrix != nil {
		m := unsafe.Slice(matrix, 9)
		v.Turn = picture.Turn{Across: m[0] < 0, Down: m[4] < 0}
		if math.Abs(float64(m[1])) > math.Abs(float64(m[0])) {
			v.Turn = picture.Turn{Transpose: true, Across: m[3] < 0, Down: m[1] < 0}
		}
	}
	v.Colour = picture.Colour{Primaries: int(frame.color_primaries), Transfer: int(frame.color_trc), Matrix: int(frame.colorspace)}
	if v.Colour.Matrix == picture.Unspecified || v.Colour.Matrix == picture.MatrixNone {
		v.Colour.Matrix = picture.MatrixBT601
		if v.Size.Short() > 576 { // as players guess
			v.Colour.Matrix = picture.MatrixBT709
		}
	}
	if C.needs_dolby_vision(s) != 0 {
		v.Colour = picture.DolbyVision5
	}
	v.Interlaced = C.frame_interlaced(s) != 0
	v.Plain = !v.Interlaced && (frame.format == C.AV_PIX_FMT_YUV420P || frame.format == C.AV_PIX_FMT_YUVJ420P)
	v.Tags = map[string]string{}
	// Of the picture's own tags only a few count: its title, for one, names the track and not the film.
	for name, value := range tagsOf(s.video.metadata) {
		if name == "timecode" || name == "handler_name" || name == "encoder" || name == "creation_time" {
			v.Tags[name] = value
		}
	}
	v.Tags["compressor"] = v.Tags["encoder"] // the container has an encoder of its own
	maps.Copy(v.Tags, tagsOf(s.container.metadata))
}

func tagsOf(dictionary *C.AVDictionary) map[string]string {
	tags := map[string]string{}
	for tag := C.next_tag(dictionary, nil); tag != nil; tag = C.next_tag(dictionary, tag) {
		tags[strings.ToLower(C.GoString(tag.key))] = C.GoString(tag.value)
	}
	return tags
}

func ratio(r C.AVRational) float64 { return float64(r.num) / float64(max(r.den, 1)) }

func length(ticks C.int64_t, tick float64) time.Duration {
	seconds := min(max(float64(ticks)*tick, 0), maxDuration.Seconds())
	return time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)
}

// Duration returns the length, or zero if it is unknown. Call Seek before Next afterwards.
func (v *Video) Duration() time.Duration {
	s := v.session
	duration := length(s.container.duration, 1.0/C.AV_TIME_BASE)
	for _, stream := range []*C.AVStream{s.video, s.audio} {
		if stream != nil && s.container.duration <= 0 {
			duration = max(duration, length(stream.duration, ratio(stream.time_base)))
		}
	}
	if duration == 0 && v.source.Size() <= maxTimedBytes { // as a browser's or a screen recorder's stream
		duration = length(C.last_timestamp(s)-v.start, ratio(s.video.time_base))
	}
	return duration
}

// Frame returns a copy of the current frame.
func (v *Video) Frame() (picture.Picture, error) {
	p, err := framePicture(v.session, picture.Picture{})
	if p.Colour.Matrix == picture.Unspecified {
		p.Colour.Matrix = v.Colour.Matrix
	}
	if v.Colour == picture.DolbyVision5 {
		p.Colour = v.Colour
	}
	return p, err
}

// Time returns when the current frame shows.
func (v *Video) Time() time.Duration {
	return length(v.session.frame.best_effort_timestamp-v.start, ratio(v.session.video.time_base))
}

// Next decodes the next frame, and reports whether there is one. If not, there is no current frame either.
func (v *Video) Next() bool {
	code := C.next_frame(v.session)
	if code == C.NO_MEMORY {
		v.err = ffmpegError(code)
	}
	return code >= 0
}

// Err returns an error if Next or Seek ever found no frame for lack of memory.
func (v *Video) Err() error { return v.err }

// Seek decodes a key frame near a time, or the next frame if the file can't seek. It reports as Next does.
func (v *Video) Seek(to time.Duration) bool {
	C.seek_frame(v.session, v.start+C.int64_t(to.Seconds()/ratio(v.session.video.time_base)))
	return v.Next()
}

package codec

// #include "ffmpeg.h"
import "C"

import (
	"fmt"
	"math"
	"time"
)

// Starts returns when the first picture shows, and when the first of picture and sound begins, by the file's own clock.
func (v *Video) Starts() (picture, first time.Duration) {
	picture = moment(v.start, v.session.video)
	sound := v.session.audio
	if sound == nil || sound.start_time == math.MinInt64 {
		return picture, picture
	}
	return picture, min(picture, moment(sound.start_time, sound))
}

func moment(ticks C.int64_t, stream *C.AVStream) time.Duration {
	return time.Duration(float64(ticks) * ratio(stream.time_base) * float64(time.Second))
}

// FrameRate returns the mean number of frames in a second, or zero if it is unknown.
func (v *Video) FrameRate() float64 { return ratio(v.session.video.avg_frame_rate) }

// WebName names the picture's codec as browsers do (RFC 6381). It is empty for a codec that no browser knows.
func (v *Video) WebName() string {
	stream := v.session.video.codecpar
	profile, level, bits := max(int(stream.profile), 0), int(stream.level), int(C.frame_layout(v.session).comp[0].depth)
	// A container that isn't probed may leave these to the decoder.
	if level < 0 {
		profile, level = max(int(v.session.decoder.profile), 0), max(int(v.session.decoder.level), 0)
	}
	switch v.Picture.Codec {
	case "h264":
		return fmt.Sprintf("avc1.%02x00%02x", profile&0xff, level)
	case "hevc":
		return fmt.Sprintf("hvc1.%d.%x.L%d.B0", profile, 1<<profile, level)
	case "vp9":
		return fmt.Sprintf("vp09.%02d.%02d.%02d", profile, max(level, 10), bits)
	case "av1":
		return fmt.Sprintf("av01.%d.%02dM.%02d", profile, level, bits)
	}
	return ""
}

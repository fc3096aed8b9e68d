package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"albumen/internal/media/codec"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
)

// PlaybackName is the file that Playback writes.
const PlaybackName = "playback.mp4"

const (
	cubeName = "tone.cube"
	// A transcoded copy is at most full HD, which a small server can make and a phone's connection can carry.
	playbackEdge    = 1080
	playbackStretch = 3
)

// Playback writes a fast-start MP4 with H.264, AAC and no metadata into an empty folder, from a video or the clip of a
// motion photo. The source reads the original. Streams that browsers play are copied. It may fail with a *meta.Failure.
func Playback(source *io.SectionReader, original *os.File, folder string) error {
	f, err := open(source)
	if err != nil {
		return err
	}
	if f.Kind == meta.Photo {
		if original, err = f.extractClip(folder); err != nil {
			return err
		}
		defer original.Close()
	}
	video, err := codec.OpenVideo(f.source, f.format.Demuxer)
	if err != nil {
		return f.blame(err)
	}
	video.Close()

	// AVI has no times to put copied frames in order by, and a camcorder's stream may hold its position.
	if browsersShow(video) && f.format.Name != "AVI" && f.format.Name != "MTS" {
		var failure *meta.Failure
		// Only the units of the picture pass. Dashboard cameras and drones keep their track in others.
		err := f.ffmpeg(original, folder, video, "-c:v", "copy", "-bsf:v", "filter_units=pass_types=1-5|7-11")
		if !errors.As(err, &failure) || failure.Code.OfMachine() {
			return err
		}
	}
	if video.Colour.HDR() {
		var cube bytes.Buffer
		if err := errors.Join(video.Colour.WriteCube(&cube), os.WriteFile(filepath.Join(folder, cubeName), cube.Bytes(), 0o600)); err != nil {
			return err
		}
	}
	return f.ffmpeg(original, folder, video, "-vf", filters(video), "-fpsmax", "60",
		"-c:v", "libx264", "-preset", "veryfast", "-crf", "23", "-maxrate", "12M", "-bufsize", "24M", "-force_key_frames", "expr:gte(t,n_forced*3)",
		"-a53cc", "0", // closed captions, in which a position can travel too
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv")
}

// extractClip makes f stand for the clip in a motion photo, and returns that as a file.
func (f *file) extractClip(folder string) (*os.File, error) {
	data, err := f.readStill()
	if err != nil {
		return nil, err
	}
	clip := meta.MotionClip(data)
	if clip == nil {
		return nil, meta.Failuref(meta.NoClip, "This photo holds no clip to play.")
	}
	f.format, f.source = meta.MP4, io.NewSectionReader(bytes.NewReader(clip), 0, int64(len(clip)))
	path := filepath.Join(folder, "clip")
	if err := os.WriteFile(path, clip, 0o600); err != nil {
		return nil, err
	}
	return os.Open(path)
}

// filters lead from frames that ffmpeg has set upright to square pixels in the colours of HD television.
func filters(video *codec.Video) string {
	var chain []string
	if video.Interlaced {
		chain = append(chain, "yadif")
	}
	matrix := "bt601"
	switch video.Colour.Matrix {
	case picture.MatrixBT709:
		matrix = "bt709"
	case picture.MatrixBT2020:
		matrix = "bt2020"
	}
	size := video.Size.Turned(video.Turn).Within(playbackEdge, playbackEdge*playbackStretch)
	scale := fmt.Sprintf("scale=%d:%d:in_color_matrix=%s", max(size.Width&^1, 2), max(size.Height&^1, 2), matrix)
	if video.Colour.HDR() {
		chain = append(chain, scale, "format=gbrp10le", "lut3d="+cubeName)
		scale = "scale=iw:ih"
	}
	return strings.Join(append(chain, scale+":out_color_matrix=bt709:out_range=tv", "format=yuv420p", "setsar=1",
		"setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709"), ",")
}

// ffmpeg converts the original with the given options for its picture. The input is a descriptor and its format is
// named, so that no playlist or reference in it can lead to another file or to the network.
func (f *file) ffmpeg(original *os.File, folder string, video *codec.Video, pictureOptions ...string) error {
	var sound []string
	if video.Sound.Codec != "" {
		sound = []string{"-map", "0:" + strconv.Itoa(video.Sound.Index), "-c:a", "aac", "-b:a", "160k", "-ac", "2", "-ar", "48000"}
		if browsersSound(video) {
			sound = append(sound[:3], "copy")
		}
	}
	threads := strconv.Itoa(codec.Threads)
	command := exec.Command("ffmpeg", slices.Concat(
		[]string{"-nostdin", "-v", "error", "-y", "-filter_threads", threads, "-threads", threads},
		[]string{"-protocol_whitelist", "file", "-f", f.format.Demuxer, "-i", "file:/dev/fd/3"},
		[]string{"-map", "0:" + strconv.Itoa(video.Picture.Index)}, pictureOptions, sound,
		[]string{"-map_metadata", "-1", "-map_chapters", "-1", "-threads", threads, "-max_muxing_queue_size", "4096"},
		[]string{"-movflags", "+faststart", "-f", "mp4", PlaybackName})...)
	var said Log
	command.Dir, command.ExtraFiles, command.Stderr = folder, []*os.File{original}, &said
	if _, err := original.Seek(0, io.SeekStart); err != nil { // on macOS, /dev/fd shares the position
		return err
	}
	err := command.Run()
	var exit *exec.ExitError
	const interrupted = 255
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return f.blame(codec.MissingError("ffmpeg"))
	case strings.Contains(said.String(), "No space left"): // it may exit with 0 all the same
		return fmt.Errorf("write the playback copy: %w", syscall.ENOSPC)
	case !errors.As(err, &exit) || exit.ExitCode() == interrupted:
		return err
	case exit.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL:
		return meta.Failuref(meta.Killed, "ffmpeg was killed, perhaps because the server ran out of memory.")
	}
	return f.undecodable(errors.New(strings.TrimSpace(said.String() + "\nffmpeg ended with " + exit.String())))
}

package decode

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"albumen/internal/media/codec"
	"albumen/internal/media/meta"
)

// The files in the folder of a Playback.
const (
	PlaybackName = "playback.mp4" // the whole copy
	PieceName    = "piece.ts"     // the picture of one piece
	PiecesName   = "pieces.ts"    // all pieces, one after another, which the caller provides for joining
)

// PlaybackStep is what one call of Playback does. The zero value makes the whole copy.
type PlaybackStep struct {
	Piece  *Piece // make only this piece
	Join   bool   // make the whole copy of the pieces and the original's sound
	Frugal bool   // use little memory, at some cost in speed and size
}

// Piece is the frames from one time up to another, counted from the first frame. The last piece has no To.
type Piece struct{ From, To time.Duration }

// conversion is a video on its way to a playback copy.
type conversion struct {
	*file
	PlaybackStep
	original *os.File
	folder   string
	video    *codec.Video // closed, so that ffmpeg has the memory

	pictureStart, start time.Duration // by the original's clock
	frameRate           float64
	seekTo              time.Duration // counted as a Piece is
}

// Playback writes a fast-start MP4 with H.264, AAC and no metadata into a folder, from a video or the clip of a motion photo.
// The source reads the original. Streams that browsers play are copied. A fault of the file is a Failure.
//
// Asked for the first piece, it writes the whole copy instead if the picture can be copied, or can't be cut by time.
func Playback(source *io.SectionReader, original *os.File, folder string, step PlaybackStep) error {
	f, err := open(source)
	if err != nil {
		return err
	}
	if f.Kind == meta.Photo {
		original, err = f.extractClip(folder)
		if err != nil {
			return err
		}
		defer original.Close()
	}
	c := &conversion{file: f, PlaybackStep: step, original: original, folder: folder}
	if err := c.inspect(); err != nil {
		return f.blame(err)
	}
	switch {
	case step.Join:
		return c.join()
	case step.Piece != nil && step.Piece.From > 0:
		return c.transcodePiece()
	}
	return c.begin()
}

func (c *conversion) inspect() (err error) {
	c.video, err = codec.OpenVideo(c.source, c.format.Demuxer)
	if err != nil {
		return err
	}
	defer c.video.Close()
	c.pictureStart, c.start = c.video.Starts()
	c.frameRate = c.video.FrameRate()
	if c.Piece != nil {
		c.seekTo = leadIn(c.video, c.Piece.From)
	}
	return nil
}

func (c *conversion) begin() error {
	if canCopyPicture(c.format, c.video) {
		err := c.remux()
		failure, failed := errors.AsType[*meta.Failure](err)
		if !failed || failure.Code.OfMachine() {
			return err
		}
		_ = os.Remove(filepath.Join(c.folder, PlaybackName)) // ffmpeg may not have come so far
	}
	if c.Piece == nil {
		return c.transcode()
	}
	steady, err := c.hasSteadyClock()
	switch {
	case err != nil:
		return err
	case steady:
		return c.transcodePiece()
	}
	return c.transcode()
}

// AVI has no times to put copied frames in order by, and a camcorder's stream may hold its position.
func canCopyPicture(format meta.Format, video *codec.Video) bool {
	return browsersShow(video) && format.Name != "AVI" && format.Name != "MTS"
}

func (c *conversion) remux() error {
	// Only the units of the picture pass. Dashboard cameras and drones keep their track in others.
	picture := []string{"-c:v", "copy", "-bsf:v", "filter_units=pass_types=1-5|7-11"}
	return c.ffmpeg(nil, c.input(), c.pictureTrack(), picture, c.sound(), asMP4)
}

func (c *conversion) transcode() error {
	picture, err := c.encoding()
	if err != nil {
		return err
	}
	return c.ffmpeg(nil, c.input(), c.pictureTrack(), picture, []string{"-fpsmax", strconv.Itoa(maxFrameRate)}, c.sound(), asMP4)
}

var asMP4 = []string{"-movflags", "+faststart", "-f", "mp4", PlaybackName}

func (c *conversion) pictureTrack() []string {
	return []string{"-map", "0:" + strconv.Itoa(c.video.Picture.Index)}
}

func (c *conversion) sound() []string {
	if c.video.Sound.Codec == "" {
		return nil
	}
	track := []string{"-map", "0:" + strconv.Itoa(c.video.Sound.Index)}
	if browsersSound(c.video) {
		return append(track, "-c:a", "copy")
	}
	// Silence fills the gaps in the sound, which would otherwise run ahead of the picture.
	return slices.Concat(track, []string{"-af", "aresample=48000:async=1", "-c:a", "aac", "-b:a", "160k", "-ac", "2"})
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

package decode

import (
	"bytes"
	"fmt"
	"strconv"
	"time"

	"albumen/internal/media/codec"
)

// A piece is a transport stream with no sound, in which each frame keeps the time that it has in the original.
// So pieces are joined by putting their bytes together, no rounding adds up, and the sound is never cut.

const (
	// pieceZero is when the first frame shows in the pieces. A transport stream has no negative times, and decoding comes before showing.
	pieceZero = 10 * time.Minute
	ticks     = 90_000 // in a second of a transport stream
)

// leadIn finds where decoding must begin so as to have every frame from a time on, and the one before, which filters look at.
// It tries it out, since in some containers a seek ends after the time that it aims at.
func leadIn(video *codec.Video, from time.Duration) time.Duration {
	for lead := 100 * time.Millisecond; lead < from; lead *= 2 {
		if video.Seek(from-lead) && video.Time() < from-time.Millisecond {
			return from - lead
		}
	}
	return 0
}

func (c *conversion) transcodePiece() error {
	picture, err := c.encoding(c.framesOfPiece()...)
	if err != nil {
		return err
	}
	// A damaged stretch may fill a whole piece, and is no reason to give up the rest.
	reading := []string{"-max_error_rate", "1", "-copyts"}
	if c.seekTo > 0 {
		reading = append(reading, "-noaccurate_seek", "-seek_timestamp", "1", "-ss", seconds(c.pictureStart+c.seekTo))
	}
	return c.ffmpeg(nil, reading, c.input(), c.pictureTrack(), picture, []string{
		"-fps_mode", "vfr", "-enc_time_base", fmt.Sprintf("1:%d", ticks), "-avoid_negative_ts", "disabled",
		"-mpegts_copyts", "1", "-mpegts_flags", "initial_discontinuity", "-f", "mpegts", PieceName,
	})
}

// framesOfPiece lists filters that decide on each frame by its time alone, so that every frame is in one piece at most.
func (c *conversion) framesOfPiece() []string {
	chain := []string{fmt.Sprintf("settb=1/%d", ticks), fmt.Sprintf("setpts=PTS+round(%s/TB)", seconds(pieceZero-c.pictureStart))}
	if c.frameRate > maxFrameRate+1 {
		// This keeps the first frame in each sixtieth of a second. The tenth keeps rounding from moving a frame across the border.
		chain = append(chain, fmt.Sprintf("select='not(eq(floor(t*%[1]d+0.1),floor(prev_t*%[1]d+0.1)))'", maxFrameRate))
	}
	// Frames tend to fall on whole seconds, and a container without an index gives them slightly different times after a seek.
	const aside = 3 * time.Millisecond
	if c.Piece.From > 0 {
		chain = append(chain, "trim=start="+seconds(pieceZero+c.Piece.From+aside))
	}
	if c.Piece.To > 0 {
		chain = append(chain, "trim=end="+seconds(pieceZero+c.Piece.To+aside))
	}
	return chain
}

func (c *conversion) join() error {
	pieces := []string{"-itsoffset", seconds(c.pictureStart - pieceZero), "-protocol_whitelist", "file", "-f", "mpegts", "-i", PiecesName}
	// A transport stream doesn't say how long its last frame lasts, and an MP4 leaves out a frame of no length.
	lastFrame := fmt.Sprintf("setts=pts=PTS:dts=DTS:duration=%d", ticks/c.nominalFrameRate())
	picture := []string{"-map", "1:0", "-c:v", "copy", "-bsf:v", lastFrame}
	fromZero := []string{"-output_ts_offset", seconds(-c.start)}
	return c.ffmpeg(nil, []string{"-copyts"}, c.input(), pieces, picture, c.sound(), fromZero, asMP4)
}

// hasSteadyClock reports whether a time names one place in the video. MPEG's streams may be recordings strung together,
// each with a clock of its own, which ffmpeg puts right only when it reads from the start.
func (c *conversion) hasSteadyClock() (bool, error) {
	if c.format.Demuxer != "mpegts" && c.format.Demuxer != "mpeg" {
		return true, nil
	}
	var clock clockWatch
	err := c.ffmpeg(&clock, []string{"-copyts"}, c.input(), c.pictureTrack(), []string{"-c:v", "copy", "-f", "framecrc", "pipe:1"})
	return !clock.jumped, err
}

// clockWatch reads ffmpeg's list of packets, in which each line begins with the number of a stream and a time of decoding.
type clockWatch struct {
	jumped bool

	unread          []byte
	packets, stalls int
	last            int64
}

func (w *clockWatch) Write(text []byte) (int, error) {
	w.unread = append(w.unread, text...)
	for {
		line, rest, whole := bytes.Cut(w.unread, []byte("\n"))
		if !whole {
			return len(text), nil
		}
		w.unread = rest
		var stream, at int64
		if _, err := fmt.Sscanf(string(line), "%d, %d,", &stream, &at); err == nil {
			w.see(at)
		}
	}
}

// In ffmpeg's list, a clock that was set back stands still until it has caught up.
func (w *clockWatch) see(at int64) {
	const longestGap, longestStall = 10 * ticks, 2
	w.stalls++
	if at > w.last {
		w.stalls = 0
	}
	if w.stalls > longestStall || w.packets > 0 && at-w.last > longestGap {
		w.jumped = true
	}
	w.packets++
	w.last = at
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', 6, 64) }

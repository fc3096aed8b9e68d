package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"albumen/internal/kit/scratch"
	"albumen/internal/media/decode"
	"albumen/internal/media/meta"
)

const (
	// A playback copy gets this much more time for each MiB: enough for a small machine that is busy.
	playbackTimePerMiB = time.Minute
	// Two short clips and a remux run beside one long conversion.
	urgentAtOnce = 3
)

// Piece is a stretch of a video.
type Piece = decode.Piece

// Conversion is work on a playback copy. The zero value makes the whole copy, at the lowest priority.
type Conversion struct {
	Piece  *Piece                // if set, only this piece is made
	Pieces func(io.Writer) error // if set, it writes all the pieces in order, and they are joined
	Urgent bool                  // it is short, and goes before other conversions
	Remux  bool                  // its picture is expected to be copied
	Pixels int                   // of one frame; zero if unknown
}

// Converted is a file that vanishes when it is closed.
type Converted struct {
	*os.File
	IsPiece bool // a video that needs no pieces, or can't be cut, is converted whole when its first piece is asked for
}

// Playback makes the MP4 that browsers play in place of a video or a motion photo, or a piece of it, or says why there can be none.
func (p *Pool) Playback(ctx context.Context, original *os.File, size int64, c Conversion) (Converted, *meta.Failure, error) {
	folder, err := scratch.New(p.options.TempDir) // ffmpeg needs files with names
	if err != nil {
		return Converted{}, nil, err
	}
	defer folder.Close()
	if c.Pieces != nil {
		if err := writeFile(folder.Path(decode.PiecesName), c.Pieces); err != nil {
			return Converted{}, nil, fmt.Errorf("gather the pieces: %w", err)
		}
	}

	j := job{Size: size, PlaybackFolder: folder.Path(""), Urgent: c.Urgent}
	j.Playback = decode.PlaybackStep{Piece: c.Piece, Join: c.Pieces != nil}
	j.Memory, j.Playback.Frugal = p.shareFor(c)
	lane := p.playback
	if c.Urgent {
		lane = p.urgentPlayback
	}
	timeout := 5*p.options.Timeout + time.Duration(size>>20)*playbackTimePerMiB
	result, err := p.run(ctx, lane, timeout, j, original)
	if err != nil || result.Failure != nil {
		return Converted{}, result.Failure, err
	}
	converted, err := openConverted(j.PlaybackFolder)
	return converted, nil, err
}

// shareFor returns the memory for a conversion. It is frugal unless two hasty ones would leave room for a photo.
func (p *Pool) shareFor(c Conversion) (share int64, frugal bool) {
	// As measured with 10-bit HEVC. Beyond full HD only the decoder's frames grow, since the copy doesn't.
	const base, perPixel, perPixelBeyond, fullHD = 100 << 20, 78, 36, 1920 * 1080
	pixels := int64(cmp.Or(c.Pixels, fullHD))
	share = max(base+perPixel*min(pixels, fullHD)+perPixelBeyond*max(pixels-fullHD, 0), leastShare)
	hasty := 2 * share
	frugal = hasty > p.Memory() || 2*hasty+leastShare > p.options.Budget
	switch {
	case c.Remux || c.Pieces != nil:
		return leastShare, frugal
	case frugal:
		return share, true
	}
	return hasty, false
}

func writeFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// openConverted follows no link out of the folder, which a child has written.
func openConverted(folder string) (Converted, error) {
	file, err := os.OpenInRoot(folder, decode.PlaybackName)
	isPiece := errors.Is(err, fs.ErrNotExist)
	if isPiece {
		file, err = os.OpenInRoot(folder, decode.PieceName)
	}
	if err != nil {
		return Converted{}, fmt.Errorf("open what ffmpeg wrote: %w", err)
	}
	return Converted{File: file, IsPiece: isPiece}, nil
}

package sandbox

import (
	"context"
	"os"
	"time"

	"albumen/internal/kit/scratch"
	"albumen/internal/media/decode"
	"albumen/internal/media/meta"
)

// A playback copy gets this much more time for each MiB: enough for a small machine that is busy.
const playbackTimePerMiB = time.Minute

// Playback makes the MP4 that browsers play in place of a video or a motion photo, at low priority.
// It returns a file that vanishes when closed, or why there can be none.
func (p *Pool) Playback(ctx context.Context, original *os.File, size int64) (mp4 *os.File, failure *meta.Failure, err error) {
	folder, err := scratch.New(p.options.TempDir) // ffmpeg needs files with names
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	timeout := 5*p.options.Timeout + time.Duration(size>>20)*playbackTimePerMiB
	result, err := p.run(ctx, p.playback, timeout, job{Size: size, PlaybackFolder: folder.Path("")}, original)
	if err != nil || result.Failure != nil {
		return nil, result.Failure, err
	}
	mp4, err = os.Open(folder.Path(decode.PlaybackName))
	return mp4, nil, err
}

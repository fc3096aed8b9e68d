package decode

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"albumen/internal/media/codec"
	"albumen/internal/media/picture"
)

const (
	cubeName = "tone.cube"
	// A transcoded copy is at most full HD, which a small server can make and a phone's connection can carry.
	playbackEdge    = 1080
	playbackStretch = 3
	maxFrameRate    = 60
	usualFrameRate  = 30
)

// encoding returns ffmpeg's options for coding the picture in H.264, after any filters that choose its frames.
func (c *conversion) encoding(choosing ...string) ([]string, error) {
	var chain []string
	if c.video.Interlaced {
		chain = append(chain, "yadif")
	}
	chain = append(chain, choosing...)
	chain = append(chain, toHD(c.video)...)
	if c.video.Colour.HDR() {
		if err := c.writeCube(); err != nil {
			return nil, fmt.Errorf("write the table for tone mapping: %w", err)
		}
	}
	// Pieces can be joined only if their headers agree, so being frugal changes nothing that shows in one.
	tuning := fmt.Sprintf("stitchable=1:bframes=2:fps=%d", c.nominalFrameRate())
	if c.Frugal {
		tuning += ":rc-lookahead=2:sync-lookahead=0"
	}
	return []string{
		"-vf", strings.Join(chain, ","), "-threads", c.threads(),
		"-c:v", "libx264", "-preset", "veryfast", "-x264-params", tuning, "-crf", "23", "-maxrate", "12M", "-bufsize", "24M",
		"-force_key_frames", "expr:isnan(prev_forced_t)+gte(t,prev_forced_t+3)",
		"-a53cc", "0", // closed captions, in which a position can travel too
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv",
	}, nil
}

// nominalFrameRate is roughly the copy's number of frames in a second.
func (c *conversion) nominalFrameRate() int {
	return min(cmp.Or(int(math.Ceil(max(c.frameRate, 0))), usualFrameRate), maxFrameRate)
}

func (c *conversion) writeCube() error {
	var cube bytes.Buffer
	if err := c.video.Colour.WriteCube(&cube); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.folder, cubeName), cube.Bytes(), 0o600)
}

// toHD lists the filters that lead from frames that ffmpeg has set upright to square pixels in the colours of HD television.
func toHD(video *codec.Video) (chain []string) {
	matrix := "bt601"
	switch video.Colour.Matrix {
	case picture.MatrixBT709:
		matrix = "bt709"
	case picture.MatrixBT2020:
		matrix = "bt2020"
	case picture.MatrixIPT:
		matrix = "bt2020:in_range=pc" // the table for tone mapping makes up for the difference
	}
	size := video.Size.Turned(video.Turn).Within(playbackEdge, playbackEdge*playbackStretch)
	scale := fmt.Sprintf("scale=%d:%d:in_color_matrix=%s", max(size.Width&^1, 2), max(size.Height&^1, 2), matrix)
	if video.Colour.HDR() {
		chain = append(chain, scale, "format=gbrp10le", "lut3d="+cubeName)
		scale = "scale=iw:ih"
	}
	return append(chain, scale+":out_color_matrix=bt709:out_range=tv", "format=yuv420p", "setsar=1",
		"setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709")
}

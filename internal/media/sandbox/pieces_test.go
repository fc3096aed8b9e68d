package sandbox_test

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/sandbox"
	"albumen/internal/testkit/fixture"
)

func converted(t *testing.T, original []byte, c sandbox.Conversion) (data []byte, isPiece bool) {
	t.Helper()
	made, failure, err := pool.Playback(t.Context(), fileOf(t, original), int64(len(original)), c)
	require.NoError(t, err)
	require.Nil(t, failure)
	defer made.Close()
	data, err = io.ReadAll(made)
	require.NoError(t, err)
	return data, made.IsPiece
}

var threePieces = []sandbox.Piece{{To: 2 * time.Second}, {From: 2 * time.Second, To: 4 * time.Second}, {From: 4 * time.Second}}

func convertedInPieces(t *testing.T, original []byte) []byte {
	t.Helper()
	var pieces bytes.Buffer
	for _, piece := range threePieces {
		data, isPiece := converted(t, original, sandbox.Conversion{Piece: &piece})
		require.True(t, isPiece)
		pieces.Write(data)
	}
	joined, isPiece := converted(t, original, sandbox.Conversion{Pieces: func(to io.Writer) error {
		_, err := pieces.WriteTo(to)
		return err
	}})
	require.False(t, isPiece)
	return joined
}

// watched is a video as a player shows it.
type watched struct {
	times  []float64 // of the frames, in seconds
	greys  []byte    // one for each frame
	sound  []byte    // 8,000 samples a second, from the time zero
	beepAt float64
}

func watch(t *testing.T, film []byte) (w watched) {
	t.Helper()
	// One run of ffmpeg writes all three, parted by a line that none of them holds.
	outputs := bytes.SplitN(fixture.Convert(t, film, "sh", "-ec", `ffmpeg -v error -nostdin -i IN \
		-map 0:v -fps_mode passthrough -enc_time_base 1:90000 -f framecrc times \
		-map 0:v -fps_mode passthrough -vf scale=1:1:flags=area,format=gray -enc_time_base 1:90000 -f rawvideo greys \
		-map 0:a -af aresample=8000:async=1:min_hard_comp=0.01:first_pts=0 -ac 1 -f u8 sound
		(cat times; echo ====; cat greys; echo ====; cat sound) >OUT`), []byte("====\n"), 3)
	for line := range strings.Lines(string(outputs[0])) {
		if line[0] != '#' {
			ticks, err := strconv.ParseFloat(strings.TrimSpace(strings.Split(line, ",")[2]), 64)
			require.NoError(t, err)
			w.times = append(w.times, ticks/90000)
		}
	}
	w.greys, w.sound = outputs[1], outputs[2]
	w.beepAt = float64(slices.IndexFunc(w.sound, func(sample byte) bool { return sample > 200 })) / 8000
	return w
}

// flicker is six seconds in which neighbouring frames differ widely in brightness, with a quiet hum and a beep at the fifth second.
func flicker(t *testing.T, rate, filters string, coding ...string) []byte {
	t.Helper()
	return fixture.FFmpeg(t, nil, slices.Concat([]string{
		"-f", "lavfi", "-i", "nullsrc=s=64x48:d=6:r=" + rate + ",format=yuv420p,geq=lum='40+mod(N*37,160)':cb=128:cr=128" + filters,
		"-f", "lavfi", "-i", "aevalsrc='sin(2*PI*400*t)*if(gt(t,5),0.9,0.2)':s=48000:d=6", "-threads", "1",
	}, coding, []string{"OUT"})...)
}

func hevc(more ...string) []string {
	parameters := "log-level=error:pools=none:frame-threads=1:keyint=25:open-gop=1:scenecut=0"
	return append([]string{"-c:v", "libx265", "-preset", "ultrafast", "-x265-params", parameters}, more...)
}

func TestPiecesJoinWithoutASeam(t *testing.T) {
	const uneven = ",settb=1/600,setpts='PTS+mod(N*N,7)',select='lt(t,1.9)+gt(t,4.2)*mod(n,3)'" // with no frame in the second piece
	for name, c := range map[string]struct {
		rate, filters string
		coding        []string
	}{
		"HEVC":                {"30000/1001", "", hevc("-f", "mp4")},
		"variable frame rate": {"30", uneven, hevc("-fps_mode", "vfr", "-enc_time_base", "1:600", "-f", "mov")},
		"late picture":        {"25", ",setpts=PTS+0.4/TB", hevc("-fps_mode", "vfr", "-c:a", "libopus", "-f", "matroska")},
		"camcorder":           {"25", "", []string{"-c:v", "libx264", "-g", "40", "-flags", "+ildct", "-c:a", "ac3", "-f", "mpegts"}},
		"MPEG":                {"25", ",noise=alls=40:allf=t", []string{"-c:v", "mpeg2video", "-bf", "2", "-q:v", "1", "-f", "vob"}},
		"AVI":                 {"15", "", []string{"-c:v", "mpeg4", "-bf", "2", "-q:v", "2", "-c:a", "pcm_s16le", "-f", "avi"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			film := flicker(t, c.rate, c.filters, c.coding...)
			want, got := watch(t, film), watch(t, convertedInPieces(t, film))

			require.Len(t, got.times, len(want.times), "no frame is lost or doubled")
			require.InDeltaSlice(t, want.greys, got.greys, 8)
			for i := range want.times {
				require.InDelta(t, want.times[i]-want.beepAt, got.times[i]-got.beepAt, 0.003, "frame %d against the sound", i)
			}
			require.InDelta(t, want.times[0], got.times[0], 0.05)
			for at := 4000; at < 5*8000; at += 20 {
				require.Greater(t, slices.Max(got.sound[at:at+20]), byte(140), "each wave of the hum is there, also at sample %d", at)
			}
		})
	}
}

func TestPiecesOfAFastVideoHaveSixtyFramesASecond(t *testing.T) {
	t.Parallel()
	got := watch(t, convertedInPieces(t, flicker(t, "120", "", hevc("-f", "mp4")...)))
	require.Len(t, got.times, 6*60)
	for i, at := range got.times {
		require.InDelta(t, float64(i)/60, at, 0.001)
	}
}

func TestPiecesOfHDRLookLikeTheWhole(t *testing.T) {
	t.Parallel()
	film := flicker(t, "10", "", hevc("-pix_fmt", "yuv420p10le",
		"-colorspace", "bt2020nc", "-color_primaries", "bt2020", "-color_trc", "arib-std-b67", "-f", "mp4")...)
	whole, _ := converted(t, film, sandbox.Conversion{})
	got := watch(t, convertedInPieces(t, film))
	require.InDeltaSlice(t, watch(t, whole).greys, got.greys, 4)
	require.Greater(t, int(watch(t, film).greys[2])-int(got.greys[2]), 4, "tone mapping darkens the middle greys")
}

func TestPiecesPastTheEndOfATruncatedVideoAreEmpty(t *testing.T) {
	t.Parallel()
	film := flicker(t, "25", "", hevc("-c:a", "pcm_s16le", "-f", "matroska")...)
	joined := convertedInPieces(t, film[:len(film)/2])
	require.InDelta(t, 3, rendered(t, joined).Metadata.Duration.Seconds(), 0.3)
}

// A container of 512 MB leaves the children 384, and a photo is to pass the video.
func TestFullHDConvertsIn256MB(t *testing.T) {
	t.Parallel()
	frame := fixture.FFmpeg(t, nil, slices.Concat([]string{"-f", "lavfi", "-i", "color=gray:size=1920x1080:duration=0.04"},
		hevc("-pix_fmt", "yuv420p10le", "-colorspace", "bt2020nc", "-color_primaries", "bt2020", "-color_trc", "arib-std-b67"),
		[]string{"-f", "mp4", "OUT"})...)
	film := fixture.FFmpeg(t, frame, "-stream_loop", "14", "-i", "IN", "-c", "copy", "-f", "mp4", "OUT")
	small := sandbox.NewPool(sandbox.Options{Budget: 256 << 20})
	defer small.Close()
	made, failure, err := small.Playback(t.Context(), fileOf(t, film), int64(len(film)), sandbox.Conversion{Pixels: 1920 * 1080})
	require.NoError(t, err)
	require.Nil(t, failure)
	require.NoError(t, made.Close())
}

func TestSomeVideosAreNotCut(t *testing.T) {
	recording := flicker(t, "25", "", "-c:v", "mpeg2video", "-f", "mpegts")
	for name, c := range map[string]struct {
		film    []byte
		seconds float64
	}{
		"one that needs only a remux":    {flicker(t, "25", "", "-c:v", "libx264", "-f", "matroska"), 6},
		"two recordings strung together": {slices.Concat(recording, recording), 12},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			whole, isPiece := converted(t, c.film, sandbox.Conversion{Piece: &threePieces[0]})
			require.False(t, isPiece)
			require.InDelta(t, c.seconds, rendered(t, whole).Metadata.Duration.Seconds(), 0.2)
		})
	}
}

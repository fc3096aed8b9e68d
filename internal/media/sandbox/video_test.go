package sandbox_test

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/meta"
	"albumen/internal/media/sandbox"
	"albumen/internal/testkit/fixture"
)

// playable returns the playback copy of a medium, and what that renders as. Browsers must be able to play it.
func playable(t *testing.T, original []byte) ([]byte, sandbox.Result) {
	t.Helper()
	mp4, failure, err := pool.Playback(t.Context(), fileOf(t, original), int64(len(original)), sandbox.Conversion{})
	require.NoError(t, err)
	require.Empty(t, failure)
	defer mp4.Close()
	data, err := io.ReadAll(mp4)
	require.NoError(t, err)
	result := rendered(t, data)
	require.Equal(t, meta.PlayOriginal, result.Metadata.Playback)
	require.Nil(t, result.Metadata.Position)
	return data, result
}

func TestEveryVideoFormatShowsAndPlays(t *testing.T) {
	sound := func(codec string) []string { return []string{"-f", "lavfi", "-i", "sine=r=48000", "-c:a", codec} }
	camcorder := []string{"-mpegts_m2ts_mode", "1", "-flags", "+ildct"}
	fast := []string{"-movflags", "+faststart"}
	for _, c := range []struct {
		name, format, codec, mime string
		playback                  meta.Playback
		more                      []string
	}{
		{"MP4", "mp4", "h264", "video/mp4", meta.PlayOriginal, append(sound("aac"), fast...)},
		{"MP4 with its index last", "mp4", "h264", "video/mp4", meta.PlayCopy, nil},
		{"MP4 in fragments", "mp4", "h264", "video/mp4", meta.PlayOriginal, []string{"-movflags", "frag_keyframe+empty_moov", "-g", "3"}},
		{"MP4 in 4:4:4", "mp4", "h264", "video/mp4", meta.PlayCopy, append(fast, "-pix_fmt", "yuv444p")},
		{"HEVC", "mp4", "hevc", "video/mp4", meta.PlayCopy, fast},
		{"MOV with raw sound", "mov", "h264", "video/quicktime", meta.PlayCopy, append(sound("pcm_s16le"), fast...)},
		{"WebM", "webm", "vp9", "video/webm", meta.PlayOriginal, sound("libopus")},
		{"WebM with no length", "webm", "vp9", "video/webm", meta.PlayOriginal, []string{"-live", "1"}},
		{"MKV", "matroska", "h264", "video/x-matroska", meta.PlayCopy, nil},
		{"AVI", "avi", "mjpeg", "video/x-msvideo", meta.PlayCopy, append(sound("pcm_u8"), "-pix_fmt", "yuvj422p")},
		{"interlaced MTS", "mpegts", "h264", "video/m2ts", meta.PlayCopy, append(sound("ac3"), camcorder...)},
		{"3GP", "3gp", "h263", "video/3gpp", meta.PlayCopy, nil},
		{"MPEG", "vob", "mpeg2video", "video/mpeg", meta.PlayCopy, []string{"-r", "25", "-packetsize", "200"}},
		{"WMV", "asf", "wmv2", "video/x-ms-wmv", meta.PlayCopy, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			width := 176
			if c.codec == "h263" { // its pixels are wider than they are high
				width = 192
			}
			film := fixture.Video(t, fixture.Options{Width: 176, Height: 144, Codec: c.codec, Seconds: 1}, c.format, c.more...)
			result := rendered(t, film)
			require.Equal(t, meta.Video, result.Metadata.Kind)
			require.Equal(t, c.mime, result.Metadata.MIME)
			require.Equal(t, c.playback, result.Metadata.Playback)
			require.InDelta(t, 1, result.Metadata.Duration.Seconds(), 0.25)
			requireUpright(t, result, width, 144, 8)
			if c.playback == meta.PlayCopy {
				data, copied := playable(t, film)
				requireUpright(t, copied, width, 144, 10)
				require.InDelta(t, 1, copied.Metadata.Duration.Seconds(), 0.25)
				require.Equal(t, slices.Contains(c.more, "-c:a"), bytes.Contains(data, []byte("mp4a")), "sound")
			}
		})
	}
}

func TestAPhonesVideo(t *testing.T) {
	for _, codec := range []string{"h264", "hevc"} {
		t.Run(codec, func(t *testing.T) {
			t.Parallel()
			film := fixture.Video(t, fixture.Options{
				Width: 96, Height: 160, Orientation: 6, Codec: codec, Seconds: 0.1, Lat: 51.5, Lon: -0.125,
				Model: "iPhone 14", ContentID: "A1",
				Taken: "2024-06-01T23:04:05", Offset: "+02:00", UTC: "2024-06-03T10:00:00Z",
			}, "mov", "-movflags", "use_metadata_tags")
			const matrixInHeader = 44
			clockwise := fixture.Box("", []int32{0, 1 << 16, 0, -1 << 16, 0, 0})[4:]
			copy(film[bytes.LastIndex(film, []byte("tkhd"))+matrixInHeader:], clockwise)

			result := rendered(t, film)
			requireUpright(t, result, 96, 160, 8)
			require.Equal(t, &meta.Moment{Clock: time.Date(2024, 6, 1, 23, 4, 5, 0, time.UTC), Offset: new(120)}, result.Metadata.Taken)
			require.Equal(t, &meta.Position{Lat: 51.5, Lon: -0.125}, result.Metadata.Position)
			require.Equal(t, "A1", result.Metadata.ContentID)
			require.Equal(t, "iPhone 14", result.Metadata.Model)

			data, copied := playable(t, film)
			requireUpright(t, copied, 96, 160, 10)
			require.NotContains(t, string(data), "+51.5")
			if codec == "h264" {
				frames := film[bytes.Index(film, []byte("mdat"))+4 : bytes.LastIndex(film, []byte("moov"))-4]
				// Side data comes first, behind its length, and is left out.
				require.EqualValues(t, 6, frames[4])
				frames = frames[4+binary.BigEndian.Uint32(frames):]
				require.True(t, bytes.Contains(data, frames), "the picture is copied, not coded again")
			}
		})
	}
}

func TestThePosterSkipsABlackLeadIn(t *testing.T) {
	for name, more := range map[string][]string{
		"with one key frame": {"-g", "1000", "-sc_threshold", "0"},
		"with many":          {"-g", "5"},
	} {
		for _, format := range []string{"mp4", "mpegts"} {
			t.Run(format+" "+name, func(t *testing.T) {
				t.Parallel()
				black := []string{"-vf", "drawbox=c=black:t=fill:enable='lt(t,3.5)'"}
				requireUpright(t, rendered(t, fixture.Video(t, fixture.Options{Seconds: 6}, format, append(black, more...)...)), 64, 48, 12)
			})
		}
	}
	t.Run("all black", func(t *testing.T) {
		result := rendered(t, fixture.Video(t, fixture.Options{}, "mp4", "-vf", "drawbox=c=black:t=fill"))
		requireColour(t, color.NRGBA{}, colourAt(decode(t, result.Preview), 8, 8), 2)
	})
}

func TestHDRIsToneMapped(t *testing.T) {
	// An orange that is well inside sRGB and under the knee. In light it is (0.40, 0.20, 0.08) of white in BT.2020.
	for transfer, signal := range map[string]string{"smpte2084": "0x83725C", "arib-std-b67": "0xA57F50"} {
		t.Run(transfer, func(t *testing.T) {
			t.Parallel()
			film := fixture.FFmpeg(t, nil, "-f", "lavfi", "-i", "color="+signal+":size=64x64:duration=0.2,format=rgb24",
				"-vf", "scale=out_color_matrix=bt2020", "-pix_fmt", "yuv420p10le", "-c:v", "libx264", "-preset", "ultrafast",
				"-colorspace", "bt2020nc", "-color_primaries", "bt2020", "-color_trc", transfer, "-f", "mp4", "OUT")
			orange := color.NRGBA{R: 194, G: 116, B: 71}
			requireColour(t, orange, colourAt(decode(t, rendered(t, film).Preview), 8, 8), 8)
			_, copied := playable(t, film)
			requireColour(t, orange, colourAt(decode(t, copied.Preview), 8, 8), 8)
		})
	}
}

func TestMotionPhotos(t *testing.T) {
	o := fixture.Options{Width: 96, Height: 64, Lat: 1, Lon: 2}
	clip := fixture.MP4(t, o)
	for name, photo := range map[string][]byte{
		"Google":       slices.Concat(fixture.JPEG(t, o), fixture.JPEG(t, fixture.Options{}), clip),
		"Samsung":      slices.Concat(fixture.JPEG(t, o), []byte("MotionPhoto_Data"), clip, []byte("SEFH and more SEFT")),
		"Samsung HEIC": slices.Concat(fixture.HEIC(t, o, nil), fixture.Box("mpvd", clip)),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := rendered(t, photo)
			require.Equal(t, meta.Photo, result.Metadata.Kind)
			require.Equal(t, meta.PlayCopy, result.Metadata.Playback)
			_, copied := playable(t, photo)
			requireUpright(t, copied, 96, 64, 8)
		})
	}
	cut := slices.Concat(fixture.JPEG(t, o), clip[:len(clip)-10])
	require.Equal(t, meta.PlayNothing, rendered(t, cut).Metadata.Playback)
}

func TestAPlaylistOpensNothing(t *testing.T) {
	t.Parallel()
	private := fileOf(t, fixture.Video(t, fixture.Options{}, "mpegts")).Name()
	for _, playlist := range []string{
		"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + private + "\n#EXT-X-ENDLIST\n",
		"ffconcat version 1.0\nfile '" + private + "'\n",
		"RIFF\x00\x00\x00\x00AVI \n#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + private + "\n",
	} {
		require.NotEmpty(t, attempt(t, pool, []byte(playlist)).Failure)
		mp4, failure, err := pool.Playback(t.Context(), fileOf(t, []byte(playlist)), int64(len(playlist)), sandbox.Conversion{})
		require.NoError(t, err)
		require.Nil(t, mp4.File)
		require.NotEmpty(t, failure)
	}
}

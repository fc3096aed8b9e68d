package redact_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/redact"
	"albumen/internal/testkit/fixture"
)

const nef = "image/x-nikon-nef"

// stored is a file in memory.
type stored struct{ *io.SectionReader }

func (stored) Close() error { return nil }

func open(file io.ReaderAt, size int, mime string) (io.ReadSeekCloser, error) {
	return redact.Open(context.Background(), stored{io.NewSectionReader(file, 0, int64(size))}, int64(size), mime)
}

func clean(file []byte, mime string) ([]byte, error) {
	reader, err := open(bytes.NewReader(file), len(file), mime)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(reader)
}

func telling(file []byte) bool {
	return slices.ContainsFunc(signs, func(sign []byte) bool { return bytes.Contains(file, sign) })
}

// decoded is the checksum of every frame and sound, as FFmpeg shows them: turned upright and in their colours.
func decoded(t *testing.T, file []byte) string {
	return string(fixture.FFmpeg(t, file, "-i", "IN", "-sn", "-f", "framemd5", "OUT"))
}

type sample struct {
	make    func(testing.TB) []byte
	mime    string
	stays   []string
	strict  bool // Go's decoder, which checks every checksum and block, reads it
	pretend bool // its pixels are not real
}

func video(format, subtitles string, more ...string) func(testing.TB) []byte {
	return func(t testing.TB) []byte { return busyVideo(t, format, subtitles, more...) }
}

func dashcam(codec string, container ...string) func(testing.TB) []byte {
	return func(t testing.TB) []byte { return fixture.Dashcam(t, codec, secret, container...) }
}

var samples = map[string]sample{
	"JPEG": {make: busyJPEG, strict: true, stays: []string{"hdrgm:Version='1.0'", "Ours &amp; theirs", "2024:06:01 23:04:05", "pair-1"}},
	"PNG":  {make: busyPNG, strict: true, stays: []string{"eXIf", "Maker"}},
	"GIF":  {make: busyGIF, strict: true, stays: []string{"NETSCAPE"}},
	"WebP": {make: busyWebP, stays: []string{"Maker", "hdrgm"}},
	"TIFF": {make: func(t testing.TB) []byte { return busyTIFF(t, nil) }, mime: "image/tiff", stays: []string{"01234567", "Maker"}},
	"NEF":  {make: busyNEF, mime: nef, stays: []string{"the tone curve"}},
	"HEIF": {make: busyHEIF, pretend: true, stays: []string{"the coded picture", "irot\x01", "Maker", "hdrgm", "avcC"}},
	"MP4":  {make: video("mp4", "mov_text", "-movflags", "+faststart+use_metadata_tags"), stays: []string{"Maker", "pair-1"}},

	"QuickTime":      {make: video("mov", "mov_text", "-c:a", "pcm_s16le")},
	"3GP":            {make: video("3gp", "", "-c:a", "aac")},
	"fragmented MP4": {make: video("mp4", "", "-movflags", "frag_every_frame+empty_moov")},
	"long fragments": {make: video("mp4", "", "-movflags", "frag_keyframe+default_base_moof", "-g", "2")},
	"Matroska":       {make: video("matroska", "", "-c:a", "flac", "-c:v", "libvpx-vp9")},
	"streamed":       {make: video("matroska", "", "-c:a", "flac", "-c:v", "libvpx", "-live", "1")},

	"data in H.264 frames":   {make: dashcam("h264", "-f", "mp4")},
	"data in HEVC frames":    {make: dashcam("hevc", "-f", "mov")},
	"data behind the pixels": {make: joinedUnits},
	"data in fragments":      {make: dashcam("h264", "-movflags", "frag_keyframe+empty_moov+omit_tfhd_offset", "-f", "mp4")},
}

func TestPositionsGoAndThePictureStays(t *testing.T) {
	for name, s := range samples {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := s.make(t)
			require.True(t, telling(file))
			cleaned, err := clean(file, s.mime)
			require.NoError(t, err)
			require.Len(t, cleaned, len(file))
			require.False(t, telling(cleaned))
			require.NotContains(t, string(cleaned), "loci")
			for _, text := range s.stays {
				require.True(t, bytes.Contains(cleaned, []byte(text)), text)
			}
			if !s.pretend {
				require.Equal(t, decoded(t, file), decoded(t, cleaned))
			}
			if s.strict {
				_, _, err = image.Decode(bytes.NewReader(cleaned))
				require.NoError(t, err)
			}
			reader, err := open(bytes.NewReader(file), len(file), s.mime)
			require.NoError(t, err)
			require.NoError(t, iotest.TestReader(reader, cleaned), "any range gives the same bytes")

			// However it is cut short, it fails closed.
			random := rand.New(rand.NewPCG(1, 2))
			for range 100 {
				cleaned, err := clean(file[:random.IntN(len(file))], s.mime)
				require.NotErrorIs(t, err, redact.ErrPanicked)
				require.True(t, errors.Is(err, redact.ErrUnsupported) || (err == nil && !telling(cleaned)), err)
			}
			for range 300 {
				damaged := bytes.Clone(file)
				for range 1 + random.IntN(8) {
					damaged[random.IntN(len(file))] = []byte{0, 1, 0xFF, byte(random.Uint32())}[random.IntN(4)]
				}
				cleaned, err := clean(damaged, s.mime)
				require.NotErrorIs(t, err, redact.ErrPanicked)
				require.True(t, errors.Is(err, redact.ErrUnsupported) || len(cleaned) == len(file), err)
			}
		})
	}
}

func TestWhatFollowsAJPEGIsCleanedToo(t *testing.T) {
	t.Parallel()
	still, clip := fixture.JPEG(t, placed), fixture.MP4(t, placed)
	cleanStill, err := clean(still, "")
	require.NoError(t, err)
	cleanClip, err := clean(clip, "")
	require.NoError(t, err)
	gap := []byte("\xFF\xD8\xFF\x01" + secret)
	cleaned, err := clean(slices.Concat(still, still, gap, clip, gap), "")
	require.NoError(t, err)
	require.Equal(t, slices.Concat(cleanStill, cleanStill, make([]byte, len(gap)), cleanClip, make([]byte, len(gap))), cleaned)
}

func TestSiftedFramesKeepTheirHDRAndUpsetNoDecoder(t *testing.T) {
	t.Parallel()
	const light = "\x90\x04\x03\xE8\x01\x90" // at most 1,000 nits, and 400 on average
	file := fixture.Video(t, fixture.Options{Codec: "hevc"}, "mp4", "-x265-params", "log-level=error:repeat-headers=1:max-cll=1000,400")
	cleaned, err := clean(file, "")
	require.NoError(t, err)
	frames := func(file []byte) string { return string(file[:bytes.Index(file, []byte("moov"))]) }
	require.Contains(t, frames(file), "x265 (build")
	require.NotContains(t, frames(cleaned), "x265 (build")
	require.Contains(t, frames(cleaned), light)
	// This filter parses every unit by the standard.
	fixture.FFmpeg(t, cleaned, "-xerror", "-i", "IN", "-c", "copy", "-bsf:v", "hevc_metadata", "-f", "mp4", "OUT")
}

func TestWhatCannotBeVouchedForIsRefused(t *testing.T) {
	t.Parallel()
	for name, file := range map[string][]byte{
		"nothing": nil, "text": []byte(secret), "BigTIFF": []byte("II+\x00\x08\x00\x00\x00"), "an unknown RAW": busyNEF(t),
		"Motion JPEG":            fixture.Video(t, fixture.Options{Codec: "mjpeg"}, "mov"),
		"H.264 in Matroska":      fixture.Dashcam(t, "h264", secret, "-f", "matroska"),
		"Matroska with text":     busyVideo(t, "matroska", "srt", "-c:a", "flac", "-c:v", "libvpx-vp9"),
		"fragments with text":    busyVideo(t, "mp4", "mov_text", "-movflags", "frag_keyframe+empty_moov"),
		"a film with no index":   box("ftyp", []byte("isom")),
		"AVCHD's kind of stream": fixture.Video(t, placed, "mpegts"),
	} {
		_, err := clean(file, "image/x-dcraw")
		require.ErrorIs(t, err, redact.ErrUnsupported, name)
	}
}

// padded is a file that goes on with zeros, and counts what is read.
type padded struct {
	start []byte
	read  int
}

func (p *padded) ReadAt(into []byte, at int64) (int, error) {
	clear(into)
	copy(into, p.start[min(at, int64(len(p.start))):])
	p.read += len(into)
	return len(into), nil
}

func TestAFilmIsOpenedFromItsIndexAlone(t *testing.T) {
	t.Parallel()
	clip := fixture.MP4(t, placed)
	clear(clip[bytes.Index(clip, []byte("mdat"))-4:][:4]) // the data runs to the end of the file
	film := &padded{start: clip}
	_, err := open(film, 1<<40, "video/mp4")
	require.NoError(t, err)
	require.Less(t, film.read, 1<<20)
}

func TestAFailingStoreIsNotAnUnsupportedFile(t *testing.T) {
	file := fixture.JPEG(t, placed)
	_, err := open(bytes.NewReader(file), len(file)+1, "image/jpeg")
	require.Error(t, err)
	require.NotErrorIs(t, err, redact.ErrUnsupported)
}

// Reading makes the best of a damaged index. Blanking can't tell what else lies in the file, and refuses it.
func TestAHEIFWithADoubtfulIndexIsRefused(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(iloc []byte){
		"an unknown version":     func(iloc []byte) { iloc[0] = 3 },
		"more items than listed": func(iloc []byte) { iloc[7]++ },
		"an item in other files": func(iloc []byte) { iloc[11] = 1 },
		"an item with no length": func(iloc []byte) { clear(iloc[18:22]) },
	} {
		file := busyHEIF(t)
		change(file[bytes.Index(file, []byte("iloc"))+4:])
		_, err := clean(file, "")
		require.ErrorIs(t, err, redact.ErrUnsupported, name)
	}
}

func FuzzOpen(f *testing.F) {
	for _, s := range samples {
		f.Add(s.make(f), s.mime)
	}
	f.Fuzz(func(t *testing.T, file []byte, mime string) {
		if cleaned, err := clean(file, mime); err == nil {
			require.Len(t, cleaned, len(file))
		} else {
			require.ErrorIs(t, err, redact.ErrUnsupported)
			require.NotErrorIs(t, err, redact.ErrPanicked)
		}
	})
}

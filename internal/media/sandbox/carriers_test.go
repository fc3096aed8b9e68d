package sandbox_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/stretchr/testify/require"

	decoder "albumen/internal/media/decode"
	"albumen/internal/media/meta"
	"albumen/internal/media/redact"
	"albumen/internal/testkit/fixture"
)

const packetWithAPosition = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
	<rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:DateTimeOriginal="2021-06-05T14:30:00"
	exif:GPSLatitude="33,30S" exif:GPSLongitude="70,15W"/></rdf:RDF>`

type readable struct{ *bytes.Reader }

func (readable) Close() error { return nil }

func TestEachCarrierOfMetadataIsReadAndKeptFromVisitors(t *testing.T) {
	t.Parallel()
	box, o := fixture.Box, fixture.Options{Taken: "2021-06-05T14:30:00", Lat: -33.5, Lon: -70.25}
	exif, drawing := fixture.EXIF(o), fixture.PNG(t, fixture.Options{})
	var compressed bytes.Buffer
	compressor := brotli.NewWriter(&compressed)
	_, err := compressor.Write(append(make([]byte, 4), exif...))
	require.NoError(t, err)
	require.NoError(t, compressor.Close())
	stream := fixture.Vips(t, drawing, ".jxl[effort=1]")
	if stream[0] != 0 { // libvips writes the boxes itself from some version on
		stream = slices.Concat(box("JXL ", "\r\n\x87\n"), box("ftyp", "jxl \x00\x00\x00\x00jxl "), box("jxlc", stream))
	}
	jpeg2000, gif := fixture.Vips(t, drawing, ".jp2"), fixture.Vips(t, drawing, ".gif")
	inGIF := []byte("!\xFF\x0BXMP DataXMP" + packetWithAPosition + "\x01")
	for length := 255; length >= 0; length-- {
		inGIF = append(inGIF, byte(length))
	}
	const half = len(packetWithAPosition) / 2
	extension := func(offset int, piece string) []byte {
		return box("http", "://ns.adobe.com/xmp/extension/\x00", make([]byte, 36), uint32(offset), piece)[4:]
	}
	photo := fixture.JPEG(t, fixture.Options{})
	described := fixture.WithSegment(photo, 0xE1, []byte("http://ns.adobe.com/xap/1.0/\x00"+packetWithAPosition))
	extended := fixture.WithSegment(photo, 0xE1, extension(0, packetWithAPosition[:half]))
	inPNG := func(name string, contents []byte) []byte {
		text := fmt.Appendf(nil, "Raw profile type %s\x00\n%[1]s profile\n%8d\n%x\n", name, len(contents), contents)
		return slices.Concat(drawing[:33], fixture.PNGChunk("tEXt", text), drawing[33:])
	}
	for name, file := range map[string][]byte{
		"JPEG XL with EXIF":            slices.Concat(stream, box("Exif", uint32(0), exif)),
		"JPEG XL with compressed EXIF": slices.Concat(stream, box("brob", "Exif", compressed.Bytes())),
		"JPEG XL with XMP":             slices.Concat(stream, box("xml ", packetWithAPosition)),
		"JPEG 2000 with EXIF":          slices.Concat(jpeg2000, box("uuid", "JpgTiffExif->JP2", exif)),
		"PSD":                          fixture.PSD(t, o),
		"BigTIFF":                      fixture.Vips(t, described, ".tif[bigtiff]"),
		"GIF with XMP":                 slices.Concat(gif[:len(gif)-1], inGIF, []byte("\x00;")),
		"JPEG with extended XMP":       fixture.WithSegment(extended, 0xE1, extension(half, packetWithAPosition[half:])),
		"PNG with EXIF as text":        inPNG("APP1", append([]byte("Exif\x00\x00"), exif...)),
		"PNG with Photoshop's":         inPNG("8bim", box("8BIM", uint16(0x422), uint16(0), uint32(len(exif)), exif)[4:]),
	} {
		result := rendered(t, file)
		requireUpright(t, result, 64, 48, 12)
		require.Equal(t, &meta.Position{Lat: -33.5, Lon: -70.25}, result.Metadata.Position, name)
		require.Equal(t, o.Taken, result.Metadata.Taken.Clock.Format("2006-01-02T15:04:05"), name)

		again, err := pool.Describe(t.Context(), "", bytes.NewReader(file), int64(len(file)), decoder.OnlyMetadata)
		require.NoError(t, err)
		require.Equal(t, result.Metadata, again.Metadata, name)
		require.Empty(t, again.Preview)

		blanked, err := redact.Open(t.Context(), readable{bytes.NewReader(file)}, int64(len(file)), result.Metadata.MIME)
		if err != nil {
			require.ErrorIs(t, err, redact.ErrUnsupported, name) // the visitor gets the preview
			continue
		}
		shown, err := io.ReadAll(blanked)
		require.NoError(t, err)
		require.NoError(t, blanked.Close())
		require.Nil(t, rendered(t, shown).Metadata.Position, name)
	}
}

func TestAFileThatLacksItsLastBytesShowsWithAWarning(t *testing.T) {
	t.Parallel()
	const noise = "testsrc2=320x240,noise=alls=20:allf=t"
	source := fixture.FFmpeg(t, nil, "-f", "lavfi", "-i", noise, "-frames:v", "1", "-c:v", "png", "-f", "image2", "OUT")
	files := map[string][]byte{
		"BMP":  fixture.FFmpeg(t, source, "-i", "IN", "-c:v", "bmp", "-f", "image2", "OUT"),
		"WebP": fixture.FFmpeg(t, source, "-i", "IN", "-f", "webp", "OUT"),
		"MP4": fixture.FFmpeg(t, nil, "-f", "lavfi", "-i", noise, "-t", "0.2", "-preset", "ultrafast", "-pix_fmt", "yuv420p",
			"-movflags", "+faststart", "-f", "mp4", "OUT"),
		"PSD": fixture.PSD(t, fixture.Options{Width: 320, Height: 240}),
	}
	for _, suffix := range []string{
		".jpg", ".jpg[interlace]", ".png", ".png[interlace]", ".gif", ".webp[lossless,strip]", ".jp2",
	} {
		files[suffix] = fixture.Vips(t, source, suffix)
	}
	for name, file := range files {
		t.Run(name, func(t *testing.T) {
			if name == "PSD" {
				file = file[:len(file)-240*6] // its fourth channel isn't part of the picture
			}
			require.Empty(t, rendered(t, file).Metadata.Warning)
			result := rendered(t, file[:len(file)-40])
			require.Equal(t, meta.EndsEarly, result.Metadata.Warning)
			require.Equal(t, image.Pt(320, 240), decode(t, result.Preview).Bounds().Size())
			require.NotEqual(t, meta.PlayOriginal, result.Metadata.Playback)

			kept := len(file) * 9 / 10
			if name == ".jpg[interlace]" {
				kept = len(file) / 3 // its last scan only adds a bit of detail
			}
			require.ErrorContains(t, attempt(t, pool, file[:kept]).Failure, "truncated")
		})
	}
}

func TestDamageThatCostsNoPixelNeedsNoWarning(t *testing.T) {
	t.Parallel()
	drawing := fixture.PNG(t, fixture.Options{})
	gif, badChecksums := fixture.Vips(t, drawing, ".gif"), slices.Clone(drawing)
	badChecksums[29]++
	badChecksums[len(drawing)-13]++
	for name, file := range map[string][]byte{
		"GIF with no end": gif[:len(gif)-1], "PNG cut in a checksum": drawing[:len(drawing)-18], "PNG with bad checksums": badChecksums,
	} {
		result := rendered(t, file)
		requireUpright(t, result, 64, 48, 6)
		require.Empty(t, result.Metadata.Warning, name)
	}
}

func TestDolbyVision5IsNamedAndNotPurple(t *testing.T) {
	t.Parallel()
	const red = "format=yuv420p10le,lutyuv=y=396:u=710:v=658" // as the profile's usual matrices code sRGB's 0.7, 0.03, 0.03
	film := fixture.FFmpeg(t, nil, "-f", "lavfi", "-i", "color=s=64x48:d=0.2,"+red,
		"-c:v", "libx265", "-preset", "ultrafast", "-x265-params", "log-level=error:pools=none", "-f", "mp4", "OUT")
	const profile, level, hasMetadataAndPicture = 5 << 9, 1 << 3, 5
	setup := fixture.Box("dvcC", []byte{1, 0}, uint16(profile|level|hasMetadataAndPicture), make([]byte, 20))
	at := bytes.LastIndex(film, []byte("moov"))
	for _, parent := range []string{"moov", "trak", "mdia", "minf", "stbl", "stsd", "hev1"} {
		at += bytes.Index(film[at:], []byte(parent))
		binary.BigEndian.PutUint32(film[at-4:], binary.BigEndian.Uint32(film[at-4:])+uint32(len(setup)))
	}
	film = slices.Insert(film, bytes.LastIndex(film, []byte("hvcC"))-4, setup...)

	result := rendered(t, film)
	require.Equal(t, meta.DolbyVision5, result.Metadata.Warning)
	require.Empty(t, result.Metadata.Codecs, "no browser is offered the original")
	want := color.NRGBA{R: 192, G: 42, B: 42}
	requireColour(t, want, colourAt(decode(t, result.Preview), 8, 8), 25)
	_, played := playable(t, film)
	requireColour(t, want, colourAt(decode(t, played.Preview), 8, 8), 25)
}

func TestAJPEGShowsThoughDamageHasPutAMarkerAmongItsPixels(t *testing.T) {
	t.Parallel()
	sound := fixture.FFmpeg(t, nil, "-f", "lavfi", "-i", "testsrc2=320x240,noise=alls=20", "-frames:v", "1", "-f", "mjpeg", "OUT")
	for _, marker := range []string{"\xFF\xC4", "\xFF\x8E", "\xFF\xD8"} {
		damaged := slices.Clone(sound)
		copy(damaged[len(damaged)/2:], marker)
		require.Equal(t, image.Pt(320, 240), decode(t, rendered(t, damaged).Preview).Bounds().Size(), "%x", marker)
	}
}

package sandbox_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/edits"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
	"albumen/internal/media/sandbox"
	"albumen/internal/testkit/fixture"
)

func TestEveryStillFormatShows(t *testing.T) {
	o := fixture.Options{Width: 202, Height: 150}
	source, photo := fixture.PNG(t, o), fixture.JPEG(t, o)
	vips := func(suffix string) func(*testing.T) []byte {
		return func(t *testing.T) []byte { return fixture.Vips(t, source, suffix) }
	}
	ffmpeg := func(arguments ...string) func(*testing.T) []byte {
		return func(t *testing.T) []byte {
			return fixture.FFmpeg(t, source, slices.Concat([]string{"-i", "IN"}, arguments, []string{"OUT"})...)
		}
	}
	avif := func(more ...string) func(*testing.T) []byte {
		return ffmpeg(append(more, "-c:v", "libaom-av1", "-cpu-used", "8", "-crf", "10", "-f", "avif")...)
	}
	given := func(data []byte) func(*testing.T) []byte { return func(*testing.T) []byte { return data } }
	for _, c := range []struct {
		name, mime string
		make       func(*testing.T) []byte
	}{
		{"JPEG", "image/jpeg", given(photo)},
		{"JPEG with no end marker", "image/jpeg", given(photo[:len(photo)-2])},
		{"JPEG with another after its end", "image/jpeg", given(slices.Concat(photo, fixture.JPEG(t, fixture.Options{Orientation: 3})))},
		{"JPEG with stray bytes in its header", "image/jpeg",
			given(bytes.Replace(photo, []byte{0xFF, 0xDB}, []byte{1, 2, 3, 0xFF, 0xDB}, 1))},
		{"JPEG with nonsense for EXIF", "image/jpeg",
			given(fixture.WithSegment(photo, 0xE1, []byte("Exif\x00\x00II*\x00\xFF\xFF\xFF\x7F")))},
		{"JPEG with nonsense for a profile", "image/jpeg",
			given(fixture.WithSegment(photo, 0xE2, []byte("ICC_PROFILE\x00\x01\x01nonsense")))},
		{"JPEG whose EXIF gives another size", "image/jpeg",
			given(withEXIF(photo, fixture.Tags{0x100: 9, 0x112: []int{77}, 0x8769: fixture.Tags{0xA002: 9}}))},
		{"progressive JPEG", "image/jpeg", vips(".jpg[interlace,Q=90]")},
		{"progressive JPEG with no end marker", "image/jpeg", func(t *testing.T) []byte {
			return bytes.TrimSuffix(vips(".jpg[interlace,Q=90]")(t), []byte{0xFF, 0xD9})
		}},
		{"PNG", "image/png", given(source)},
		{"PNG with a damaged profile and no end", "image/png",
			given(slices.Concat(source[:33], []byte("\x00\x00\x00\x04iCCPa\x00\x00a1234"), source[33:len(source)-12]))},
		{"PNG of 16 bits", "image/png", ffmpeg("-pix_fmt", "rgba64be", "-c:v", "png", "-f", "image2")},
		{"interlaced PNG with a palette", "image/png", vips(".png[interlace,palette]")},
		{"GIF", "image/gif", vips(".gif")},
		{"TIFF", "image/tiff", vips(".tif[compression=lzw]")},
		{"BigTIFF in tiles", "image/tiff", vips(".tif[bigtiff,tile]")},
		{"BMP", "image/bmp", ffmpeg("-c:v", "bmp", "-f", "image2")},
		{"lossy WebP", "image/webp", vips(".webp[Q=90]")},
		{"lossless WebP", "image/webp", vips(".webp[lossless]")},
		{"AVIF", "image/avif", avif("-pix_fmt", "yuv420p")},
		{"AVIF of 10 bits in BT.709", "image/avif",
			avif("-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv444p10le")},
		{"AVIF in RGB", "image/avif", avif("-pix_fmt", "gbrp", "-colorspace", "rgb")},
		{"HEIC of 10 bits", "image/heic", func(t *testing.T) []byte { return fixture.HEIC(t, o, []string{"-pix_fmt", "yuv420p10le"}) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			result := rendered(t, c.make(t))
			require.Equal(t, c.mime, result.Metadata.MIME)
			require.Equal(t, meta.Photo, result.Metadata.Kind)
			require.Equal(t, meta.PlayNothing, result.Metadata.Playback)
			requireUpright(t, result, o.Width, o.Height, 6)
		})
	}
}

func withEXIF(photo []byte, tags fixture.Tags) []byte {
	return fixture.WithSegment(photo, 0xE1, append([]byte("Exif\x00\x00"), fixture.TIFF(tags)...))
}

func TestEachOrientationIsAppliedOnce(t *testing.T) {
	for orientation := 1; orientation <= 8; orientation++ {
		t.Run(fmt.Sprint(orientation), func(t *testing.T) {
			t.Parallel()
			odd := fixture.Options{Width: 501, Height: 333, Orientation: orientation}
			even := fixture.Options{Width: 200, Height: 120, Orientation: orientation}
			requireUpright(t, rendered(t, fixture.JPEG(t, odd)), 501, 333, 4)
			requireUpright(t, rendered(t, fixture.PNG(t, odd)), 501, 333, 4)
			requireUpright(t, rendered(t, fixture.HEIC(t, even, nil)), 200, 120, 6)
		})
	}
}

func TestTheUsersTurnComesOnTop(t *testing.T) {
	photo := fixture.JPEG(t, fixture.Options{Width: 80, Height: 48, Orientation: 7})
	result, err := pool.Render(t.Context(), "", fileOf(t, photo), int64(len(photo)), edits.Edits{Rotation: 90})
	require.NoError(t, err)
	require.Equal(t, image.Pt(48, 80), image.Pt(result.Metadata.Width, result.Metadata.Height))
	requireColour(t, fixture.Corners[0], colourAt(decode(t, result.Preview), 14, 2), 4)
	requireColour(t, fixture.Corners[1], colourAt(decode(t, result.Preview), 14, 14), 4)
}

func TestSizesOfRenditions(t *testing.T) {
	for _, c := range []struct{ full, preview, tile image.Point }{
		{image.Pt(1, 1), image.Pt(1, 1), image.Pt(1, 1)},
		{image.Pt(800, 600), image.Pt(800, 600), image.Pt(427, 320)},
		{image.Pt(2448, 3264), image.Pt(1530, 2040), image.Pt(320, 427)},
		{image.Pt(3648, 2736), image.Pt(1920, 1440), image.Pt(427, 320)},
		{image.Pt(30000, 1000), image.Pt(8640, 288), image.Pt(1280, 43)},
		{image.Pt(1, 9000), image.Pt(1, 9000), image.Pt(1, 1280)},
	} {
		t.Run(c.full.String(), func(t *testing.T) {
			t.Parallel()
			result := rendered(t, fixture.JPEG(t, fixture.Options{Width: c.full.X, Height: c.full.Y}))
			require.Equal(t, c.preview, decode(t, result.Preview).Bounds().Size())
			require.Equal(t, c.tile, decode(t, result.Tile).Bounds().Size())
			require.LessOrEqual(t, len(result.Placeholder), 40)
			if c.full.X > 1 {
				requireUpright(t, result, c.full.X, c.full.Y, 4)
			}
		})
	}
}

func TestTwoHundredMegapixelsFitInLittleMemory(t *testing.T) {
	t.Parallel()
	seed := fixture.PNG(t, fixture.Options{Width: 64, Height: 48})
	photo := fixture.Convert(t, seed, "sh", "-c", "vips zoom IN big.jpg 255 255 && mv big.jpg OUT")
	small := sandbox.NewPool(sandbox.Options{MemoryLimit: 400 << 20})
	defer small.Close()
	result := attempt(t, small, photo)
	require.Empty(t, result.Failure)
	requireUpright(t, result, 16320, 12240, 4)
}

func TestLargePicturesAreShrunkAsTheyDecode(t *testing.T) {
	t.Parallel()
	o := fixture.Options{Width: 26200, Height: 204} // over three times the longest preview
	for _, file := range [][]byte{fixture.PNG(t, o), fixture.HEIC(t, o, nil)} {
		preview := decode(t, rendered(t, file).Preview)
		require.InEpsilon(t, 8640, preview.Bounds().Dx(), 0.02)
		requireCorners(t, preview, 6)
	}
}

func TestGreyAndCMYK(t *testing.T) {
	t.Parallel()
	source := fixture.PNG(t, fixture.Options{})
	convert := func(space string) []byte {
		return fixture.Convert(t, source, "sh", "-c", `vips colourspace IN "out.jpg[Q=95]" $0 && mv out.jpg OUT`, space)
	}
	grey := convert("b-w")
	requireColour(t, colourAt(decode(t, grey), 2, 2), colourAt(decode(t, rendered(t, grey).Preview), 2, 2), 2)

	cmyk := convert("cmyk")
	result := rendered(t, cmyk[:len(cmyk)-2])
	printed, shown := asBrowsersShow(t, cmyk), asBrowsersShow(t, result.Preview)
	for _, x := range []int{2, 14} {
		requireColour(t, colourAt(printed, x, x), colourAt(shown, x, x), 4)
	}
	require.Less(t, len(result.Tile), 10_000, "the profile of the ink stays behind")
	require.ErrorContains(t, attempt(t, pool, cmyk[:len(cmyk)-200]).Failure, "truncated")
}

func asBrowsersShow(t *testing.T, photo []byte) image.Image {
	t.Helper()
	shown, err := png.Decode(bytes.NewReader(fixture.Convert(t, photo, "sh", "-c",
		"vips icc_transform IN out.png srgb --embedded --input-profile srgb && mv out.png OUT")))
	require.NoError(t, err)
	return shown
}

func TestWideColoursAreNotWashedOut(t *testing.T) {
	o := fixture.Options{}
	photo, drawing := fixture.JPEG(t, o), fixture.PNG(t, o)
	// The green corner in sRGB, by the matrices of each space.
	fromP3, fromAdobe := color.NRGBA{R: 0, G: 183, B: 48}, color.NRGBA{R: 0, G: 181, B: 58}
	for name, c := range map[string]struct {
		file []byte
		want color.NRGBA
	}{
		"JPEG with a profile": {
			fixture.WithSegment(photo, 0xE2, append([]byte("ICC_PROFILE\x00\x01\x01"), picture.DisplayP3()...)), fromP3,
		},
		"JPEG with only EXIF": {
			withEXIF(photo, fixture.Tags{0x8769: fixture.Tags{0xA001: []int{0xFFFF}, 0xA005: fixture.Tags{1: "R03"}}}), fromAdobe,
		},
		"PNG with only codes":  {slices.Concat(drawing[:33], fixture.PNGChunk("cICP", []byte{12, 13, 0, 1}), drawing[33:]), fromP3},
		"JPEG in sRGB":         {withEXIF(photo, fixture.Tags{0x8769: fixture.Tags{0xA001: []int{1}}}), fixture.Corners[1]},
		"HEIC with only codes": {fixture.HEIC(t, o, nil, fixture.Box("colr", "nclx", []uint16{12, 13, 6}, byte(0))), fromP3},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := rendered(t, c.file)
			requireColour(t, c.want, colourAt(asBrowsersShow(t, result.Tile), 14, 2), 7)
			requireColour(t, c.want, colourAt(asBrowsersShow(t, result.Preview), 14, 2), 7)
		})
	}
}

func TestInkOnTransparencyStaysVisible(t *testing.T) {
	t.Parallel()
	for _, ink := range []color.Gray{{0}, {255}} {
		drawing := image.NewNRGBA(image.Rect(0, 0, 64, 64))
		draw.Draw(drawing, image.Rect(0, 28, 64, 36), image.NewUniform(ink), image.Point{}, draw.Src)
		source := fixture.EncodePNG(t, drawing)
		avif := fixture.Vips(t, source, ".avif[effort=0,Q=90]")
		for _, file := range [][]byte{source, fixture.Vips(t, source, ".webp"), fixture.Vips(t, source, ".gif"), avif} {
			tile := decode(t, rendered(t, file).Tile)
			require.InDelta(t, ink.Y, colourAt(tile, 8, 8).G, 10)
			contrast := int(colourAt(tile, 8, 8).G) - int(colourAt(tile, 8, 2).G)
			require.Greater(t, max(contrast, -contrast), 150)
		}
	}
}

func TestAnimationsPlayAsTheyAre(t *testing.T) {
	for _, format := range []string{"gif", "apng", "webp"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			result := rendered(t, fixture.FFmpeg(t, nil, "-f", "lavfi", "-i", "testsrc=size=64x48:rate=2:duration=2", "-f", format, "OUT"))
			require.Equal(t, meta.Photo, result.Metadata.Kind)
			require.Equal(t, meta.PlayOriginal, result.Metadata.Playback)
			require.Equal(t, 48, result.Metadata.Height)
		})
	}
}

func TestHEICIsCroppedToItsAperture(t *testing.T) {
	t.Parallel()
	topRight := fixture.Box("clap", []int32{40, 1, 20, 1, 80, 1, -50, 1})
	result := rendered(t, fixture.HEIC(t, fixture.Options{Width: 200, Height: 120}, nil, topRight))
	require.Equal(t, image.Pt(40, 20), decode(t, result.Preview).Bounds().Size())
	requireColour(t, fixture.Corners[1], colourAt(decode(t, result.Preview), 2, 14), 6)
}

func TestRenditionsCarryNoPosition(t *testing.T) {
	result := rendered(t, fixture.JPEG(t, fixture.Options{Lat: -33.85, Lon: 151.2, Keywords: []string{"home"}}))
	require.Equal(t, &meta.Position{Lat: -33.85, Lon: 151.2}, result.Metadata.Position)
	for _, data := range [][]byte{result.Tile, result.Preview} {
		require.False(t, bytes.Contains(data, []byte{0xFF, 0xE1}), "it has a segment of EXIF or XMP")
	}
}

func TestRAW(t *testing.T) {
	o := fixture.Options{Width: 600, Height: 900, Orientation: 6, Taken: "2024-06-01T23:04:05", Model: "R5"}
	sideways := fixture.JPEG(t, o)
	thumbnail := fixture.JPEG(t, fixture.Options{Width: 160, Height: 120})
	box := fixture.Box
	for name, c := range map[string]struct {
		file      []byte
		mime      string
		tolerance float64
	}{
		"developed, having only a thumbnail": {fixture.DNG(o, thumbnail), "image/x-adobe-dng", 35}, // it is brightened
		"with a preview":                     {fixture.DNG(o, slices.Concat(thumbnail, sideways)), "image/x-adobe-dng", 4},
		"with a preview already upright": {
			fixture.DNG(o, fixture.JPEG(t, fixture.Options{Width: 600, Height: 900})), "image/x-adobe-dng", 4,
		},
		"RAF that LibRaw doesn't know": {append([]byte("FUJIFILMCCD-RAW 0201"), sideways...), "image/x-fuji-raf", 4},
		"CR3 that LibRaw doesn't know": {slices.Concat(box("ftyp", "crx "), box("moov", box("uuid", "\x85\xC0\xB6\x87 twelve more",
			box("CMT1", fixture.TIFF(fixture.Tags{0x110: "R5", 0x112: []int{6}})),
			box("CMT2", fixture.TIFF(fixture.Tags{0x9003: "2024:06:01 23:04:05"})))),
			box("mdat", bytes.Replace(sideways, []byte("Exif"), []byte("none"), 1))), "image/x-canon-cr3", 4},
	} {
		t.Run(name, func(t *testing.T) {
			result := rendered(t, c.file)
			require.Equal(t, c.mime, result.Metadata.MIME)
			require.Equal(t, "R5", result.Metadata.Model)
			require.Equal(t, o.Taken, result.Metadata.Taken.Clock.Format("2006-01-02T15:04:05"))
			require.Equal(t, image.Pt(600, 900), decode(t, result.Preview).Bounds().Size())
			requireUpright(t, result, 600, 900, c.tolerance)
		})
	}
}

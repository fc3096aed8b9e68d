package likeness_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/require"

	"albumen/internal/media/likeness"
	"albumen/internal/testkit/fixture"
)

func asTile(t testing.TB, picture image.Image, quality int) image.Image {
	var file bytes.Buffer
	require.NoError(t, imaging.Encode(&file, picture, imaging.JPEG, imaging.JPEGQuality(quality)))
	tile, err := jpeg.Decode(&file)
	require.NoError(t, err)
	return tile
}

func take(t testing.TB, picture image.Image, quality int) *likeness.Fingerprint {
	return likeness.Parse(likeness.Take(asTile(t, picture, quality)).Bytes())
}

func TestCopiesAreFoundAndOtherPicturesAreNot(t *testing.T) {
	var originals []*likeness.Fingerprint
	var hashes []likeness.Hashes
	for seed := range 8 {
		originals = append(originals, take(t, fixture.Landscape(seed, 427, 320), 90))
		hashes = append(hashes, originals[seed].Hashes())
	}
	index := likeness.NewIndex(hashes)
	for seed, original := range originals {
		smaller := imaging.Resize(fixture.Landscape(seed, 427, 320), 300, 0, imaging.Lanczos)
		for degrees := 0; degrees < 360; degrees += 90 {
			turned := take(t, imaging.Rotate(smaller, float64(degrees), color.Black), 60)
			require.Equal(t, likeness.Same, likeness.Compare(original, turned))
			require.Equal(t, degrees, likeness.Turn(original, turned))
			near := index.Near(turned.Hashes(), 4)
			require.Len(t, near, 1)
			require.Equal(t, seed, near[0].Position)
		}
		require.Equal(t, likeness.Different, likeness.Compare(original, originals[(seed+1)%len(originals)]))
		require.Equal(t, likeness.Different, likeness.Compare(original, take(t, imaging.Grayscale(smaller), 90)))
	}
}

// receipt draws rows of strokes on paper that covers a part of a photo. The total changes one stroke.
func receipt(paper image.Rectangle, total int) image.Image {
	picture := fixture.Landscape(1, 427, 320)
	draw.Draw(picture, paper, image.White, image.Point{}, draw.Src)
	for y := paper.Min.Y + 6; y < paper.Max.Y-10; y += 12 {
		for x := paper.Min.X + 6; x < paper.Max.X-6; x += 4 {
			draw.Draw(picture, image.Rect(x, y, x+1, y+6), image.Black, image.Point{}, draw.Src)
		}
	}
	picture.Set(paper.Min.X+8, paper.Min.Y+6+total, color.Black)
	return picture
}

func TestWhatTheGridCannotTellApartIsNeverTheSame(t *testing.T) {
	photo := fixture.Landscape(1, 427, 320)
	dark := imaging.AdjustFunc(photo, func(c color.NRGBA) color.NRGBA { return color.NRGBA{c.R / 4, c.G / 4, c.B / 4, 255} })
	for name, pictures := range map[string][2]image.Image{
		"a page":               {receipt(photo.Rect, 1), receipt(photo.Rect, 2)},
		"a receipt on a table": {receipt(image.Rect(100, 50, 190, 200), 1), receipt(image.Rect(100, 50, 190, 200), 2)},
		"the dark":             {dark, dark},
		"the next frame":       {imaging.Crop(photo, image.Rect(0, 0, 425, 320)), imaging.Crop(photo, image.Rect(2, 0, 427, 320))},
	} {
		require.Equal(t, likeness.Alike, likeness.Compare(take(t, pictures[0], 90), take(t, pictures[1], 90)), name)
	}
	require.True(t, take(t, imaging.New(400, 300, color.White), 90).IsBlank())
	require.Nil(t, take(t, fixture.Landscape(1, 400, 31), 90))
	require.Nil(t, likeness.Parse([]byte("short")))
}

func TestTheIndexFindsEveryHashWithinSevenBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	hashes := make([]likeness.Hashes, 2000)
	for i := range hashes {
		hashes[i] = likeness.Hashes{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
	}
	index := likeness.NewIndex(hashes)
	for i := range hashes {
		var flips uint64
		for bits.OnesCount64(flips) < i%8 {
			flips |= 1 << random.IntN(64)
		}
		require.Equal(t, []likeness.Match{{Position: i, Distance: i % 8}}, index.Near(likeness.Hashes{hashes[i][i%4] ^ flips}, 4))
	}
}

// BenchmarkFingerprint is all that a photo's fingerprint costs besides its two rows.
func BenchmarkFingerprint(b *testing.B) {
	tile := asTile(b, receipt(image.Rect(100, 50, 190, 200), 1), 90)
	for b.Loop() {
		taken := likeness.Parse(likeness.Take(tile).Bytes())
		if !taken.IsBlank() {
			taken.Hashes()
		}
	}
}

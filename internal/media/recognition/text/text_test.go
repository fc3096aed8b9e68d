package text_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/text"
	"albumen/internal/testkit/fixture"
	"albumen/internal/testkit/modeltest"
)

// scanner is opened by the first test that needs it.
var scanner models.Network

func linesOf(t *testing.T, photo []byte) []recognition.Line {
	t.Helper()
	if scanner == nil {
		scanner = modeltest.Open(t, text.Model)
	}
	return modeltest.Look(t, scanner, photo).Lines
}

func textOf(t *testing.T, photo []byte) string {
	t.Helper()
	var lines []string
	for _, line := range linesOf(t, photo) {
		lines = append(lines, line.Text)
	}
	return strings.Join(lines, "\n")
}

func TestTextIsReadInItsOrder(t *testing.T) {
	const receipt = "Harbour Bakery\nRye bread 4.20\nCrème brûlée 6.50\nTotal 10.70"
	for name, c := range map[string]struct {
		width, height int
		fixture.Writing
	}{
		"a sign of one word":       {1920, 1440, fixture.Writing{Text: "Pharmacy", X: 900, Y: 300, Size: 70, Tilt: -12, Dark: true}},
		"a small tilted receipt":   {1920, 1440, fixture.Writing{Text: receipt, X: 1200, Y: 800, Size: 18, Tilt: 14}},
		"a page on its left side":  {640, 480, fixture.Writing{Text: receipt, X: 200, Y: 50, Tilt: 90}},
		"a page on its right side": {640, 480, fixture.Writing{Text: receipt, X: 200, Y: 50, Tilt: -88}},
		"a page on its head":       {640, 480, fixture.Writing{Text: receipt, X: 200, Y: 150, Tilt: 176}},
		"Korean":                   {640, 480, fixture.Writing{Text: "주차장 이용 안내\n예약이 완료되었습니다", X: 40, Y: 90, Tilt: 6}},
		"a Korean sign":            {640, 480, fixture.Writing{Text: "화장실", X: 200, Y: 90, Size: 48, Dark: true}},
		"English like Hangul":      {640, 480, fixture.Writing{Text: "HELLO COFFEE\n1001 OFFICE"}},
		"Korean with English":      {640, 480, fixture.Writing{Text: "내일 Harbour 앞에서 만나요\nPassword를 입력하세요\n합계 12,500원"}},
	} {
		t.Run(name, func(t *testing.T) {
			scene := fixture.Scene{Width: c.width, Height: c.height, Writings: []fixture.Writing{c.Writing}}
			assert.Equal(t, c.Text, textOf(t, scene.JPEG(t)))
		})
	}
}

func TestATallDarkScreenshotIsReadOnceAndWhole(t *testing.T) {
	var lines []string
	for n := range 24 {
		lines = append(lines, fmt.Sprint("Message ", 100+n))
	}
	writing := fixture.Writing{Text: strings.Join(lines, "\n\n\n"), Size: 22, Dark: true}
	scene := fixture.Scene{Width: 180, Height: 2330, Writings: []fixture.Writing{writing}}
	assert.Equal(t, strings.Join(lines, "\n"), textOf(t, scene.JPEG(t)))
}

func TestALineHasItsBoxAndARowIsReadFromTheLeft(t *testing.T) {
	scene := fixture.Scene{Writings: []fixture.Writing{{Text: "Departures", X: 380, Y: 236}, {Text: "Arrivals", X: 32, Y: 240}}}
	lines := linesOf(t, scene.JPEG(t))
	require.Len(t, lines, 2)
	assert.Equal(t, "Arrivals", lines[0].Text)
	box := lines[0].Box
	assert.InDeltaSlice(t, []float32{0.09, 0.53, 0.2, 0.1}, []float32{box.X, box.Y, box.Width, box.Height}, 0.03)
}

func TestPatternsAreNoText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, isDark := range map[string]func(x, y int) bool{
		"railings": func(x, y int) bool { return x%9 < 2 && y%40 < 24 },
		"windows":  func(x, y int) bool { return x%22 < 12 && y%36 < 16 },
		"bricks":   func(x, y int) bool { return y%20 < 2 || (x+y/20*22)%44 < 2 },
		"gravel":   func(int, int) bool { return random.IntN(5) == 0 },
	} {
		pattern := image.NewGray(image.Rect(0, 0, 320, 200))
		for at := range pattern.Pix {
			if !isDark(at%320, at/320) {
				pattern.Pix[at] = 210
			}
		}
		var photo bytes.Buffer
		require.NoError(t, imaging.Encode(&photo, pattern, imaging.JPEG))
		assert.Empty(t, textOf(t, photo.Bytes()), name)
	}
}

func TestPicturesOfAnyShapeMayHaveNoText(t *testing.T) {
	for _, size := range [][2]int{{640, 480}, {1, 1}, {3, 2000}, {2000, 3}} {
		assert.Empty(t, textOf(t, fixture.Scene{Width: size[0], Height: size[1]}.JPEG(t)))
	}
}

func TestWithoutTesseractTheRestIsRead(t *testing.T) {
	modeltest.Folder(t)
	t.Setenv("PATH", "")
	scene := fixture.Scene{Writings: []fixture.Writing{{Text: "주차장 이용 안내\nParking rules"}}}
	lines := modeltest.Look(t, modeltest.Open(t, text.Model), scene.JPEG(t)).Lines
	require.Len(t, lines, 1)
	assert.Equal(t, "Parking rules", lines[0].Text)
}

package content

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/media/decode"
	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
	"albumen/internal/testkit/modeltest"
)

func TestWordsBecomeTheTokensThatSentencePieceGives(t *testing.T) {
	pieces, err := readVocabulary(filepath.Join(modeltest.Published(t), tokenizerFile))
	require.NoError(t, err)
	dog, korean := []int32{12240, 611, 573, 8318}, []int32{237138, 239042, 236137, 84608, 236655, 236183}
	for words, want := range map[string][]int32{
		"":                        {},
		"dog on the beach":        dog,
		" Dog  ON the\nBeach ":    dog,
		"해변의 강아지":                 korean,
		"\u1112\u1162변의 강아지":      korean, // its first syllable is in two letters, as macOS writes it
		"Straße überm Fluß":       {30539, 5149, 235262, 5052, 235494},
		"猫が寝ている":                  {236985, 235425, 238190, 47140},
		"beach 2019":              {54901, 235248, 235284, 235276, 235274, 235315},
		"🎂 party 👨\u200d👩\u200d👧": {241811, 4591, 235248, 241568, 235879, 241355, 235879, 244355},
		"𐍈 뷁":                     {457, 361, 358, 353, 235248, 452, 400, 346}, // these letters have no tokens, so their bytes do
	} {
		want = slices.Concat(want, []int32{endOfText}, make([]int32, textTokens))[:textTokens]
		assert.Equal(t, want, pieces.tokens(words), words)
	}
	long := pieces.tokens(strings.Repeat("dog \xff", 100_000))
	require.Len(t, long, textTokens)
	require.EqualValues(t, endOfText, long[textTokens-1])
}

func TestATowerThatDisagreesWithFloat32IsRefused(t *testing.T) {
	settleWith := func(rounded ...float32) error {
		results := map[precision]recognition.Vector{exact: {1, 0}, sevenBits: rounded}
		return settle(func(p precision) (recognition.Vector, error) { return results[p], nil })
	}
	require.NoError(t, settleWith(0.99, 0.14))
	require.ErrorContains(t, settleWith(0.95, 0.31), "differ from those in float32")
	require.ErrorContains(t, settleWith(float32(math.NaN()), 0), "differ from those in float32")
}

// drawing is a shape on white. Inside is given places from -1 to 1.
func drawing(t *testing.T, colour color.RGBA, inside func(x, y float64) bool) *decode.Preview {
	const size = 400
	canvas := image.NewRGBA(image.Rect(0, 0, size, size))
	for at := range size * size {
		x, y := at%size, at/size
		canvas.Set(x, y, color.White)
		if inside(2*float64(x)/size-1, 2*float64(y)/size-1) {
			canvas.Set(x, y, colour)
		}
	}
	var data bytes.Buffer
	require.NoError(t, jpeg.Encode(&data, canvas, nil))
	preview, err := decode.OpenPreview(data.Bytes())
	require.NoError(t, err)
	return preview
}

func TestWordsInAnyLanguageFindTheirPicture(t *testing.T) {
	network := modeltest.Open(t, Model)
	red, blue := color.RGBA{220, 0, 0, 255}, color.RGBA{0, 0, 220, 255}
	circle := func(x, y float64) bool { return math.Hypot(x, y) < 0.7 }
	triangle := func(x, y float64) bool { return y < 0.6 && 2*math.Abs(x) < y+0.7 }
	var pictures []recognition.Vector
	for _, preview := range []*decode.Preview{drawing(t, red, circle), drawing(t, blue, circle), drawing(t, red, triangle)} {
		var found recognition.Result
		require.NoError(t, network.Look(preview, &found))
		require.InDelta(t, 1, dot(found.Content, found.Content), 0.001)
		pictures = append(pictures, found.Content)
	}
	for words, want := range map[string]int{"Red circle": 0, "파란색 원": 1, "rotes Dreieck": 2} {
		vector, err := network.(models.Describer).Describe(words)
		require.NoError(t, err)
		require.InDelta(t, 1, dot(vector, vector), 0.001)
		scores := []float32{dot(vector, pictures[0]), dot(vector, pictures[1]), dot(vector, pictures[2])}
		assert.Equal(t, want, slices.Index(scores, slices.Max(scores)), "%s: %v", words, scores)
	}
}

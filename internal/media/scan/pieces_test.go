package scan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFileIsInOnePieceWithItsSidecars(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("Long name ", 6)
	for _, family := range [][]string{
		{"IMG_1.JPG", "img_1.xmp", "IMG_1.JPG.xmp", "IMG_1.MOV"},
		{"Caf\u00e9.v2.jpg", "Cafe\u0301.v2.xmp"},
		{"a-1.jpg", "a-1(1).jpg", "a-1-edited.jpg", "a-1-수정됨(1).jpg", "a-1.json", "a-1.jpg.supplemental-metadata(1).json"},
		{long + ".jpg", long[:47] + "(1).jpg", long[:44] + "-ed.jpg", long[:46] + ".json"},
	} {
		var others []string
		for i := range 10 * pieceNames {
			others = append(others, fmt.Sprintf("IMG-2019-%d.jpg", i))
		}
		pieces := inPieces([]listing{{dir: "one", names: family}, {dir: "other", names: others}})
		var count int
		for _, piece := range pieces {
			if len(piece[0].names) > 0 {
				require.Equal(t, family, piece[0].names)
			}
			require.Less(t, len(piece[1].names), 2*pieceNames)
			count += len(piece[0].names) + len(piece[1].names)
		}
		require.Equal(t, len(family)+len(others), count)
		require.Len(t, inPieces([]listing{{names: append(others, "Photo Details-1.csv")}}), 1)
	}
}

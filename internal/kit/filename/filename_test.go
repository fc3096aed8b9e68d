package filename_test

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"albumen/internal/kit/filename"
)

func TestSafe(t *testing.T) {
	for name, want := range map[string]string{
		"제주 바다.jpg": "제주 바다.jpg", "../../etc/passwd": "_.._.._etc_passwd", `C:\a.jpg`: "C__a.jpg", "..": "_", "": "_",
		"con.jpg": "_con.jpg", "LPT1": "_LPT1", "NUL .tar.gz": "_NUL .tar.gz", "console.jpg": "console.jpg", "a.jpg. ": "a.jpg",
		"._a.jpg": "_._a.jpg", "a\nb\x00\u202e.jpg": "a_b__.jpg", "e\u0301.jpg": "é.jpg",
		strings.Repeat("한", 300) + ".heic": strings.Repeat("한", 66) + ".heic",
	} {
		require.Equal(t, want, filename.Safe(name))
	}
}

func TestClashesAreNumbered(t *testing.T) {
	var folder filename.Folder
	for _, step := range [][2]string{
		{"a.jpg", "a.jpg"}, {"A.JPG", "A (2).JPG"}, {"a (2).jpg", "a (2) (2).jpg"}, {"a.jpg", "a (3).jpg"},
		{"é.jpg", "é.jpg"}, {"E\u0301.jpg", "É (2).jpg"}, {"e.jpg", "e.jpg"}, {"b.mov", "b.mov"},
	} {
		require.Equal(t, step[1], folder.Take(step[0]))
	}
	require.Equal(t, []string{"b (2).heic", "b (2).mov"}, folder.TakeTogether("b.heic", "b.mov"))
	require.Equal(t, []string{"c", "C (2)"}, folder.TakeTogether("c", "C"))
}

func TestAnyNamesUnpackSideBySide(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	piece := rapid.SampledFrom([]string{"a", "A", ".", " ", "/", " (2)", "é", "e\u0301", "con", "\xff", strings.Repeat("x", 199)})
	rapid.Check(t, func(t *rapid.T) {
		var folder filename.Folder
		seen := map[string]bool{}
		for _, pieces := range rapid.SliceOf(rapid.SliceOfN(piece, 0, 4)).Draw(t, "names") {
			name := folder.Take(strings.Join(pieces, ""))
			require.True(t, filepath.IsLocal(name) && filepath.Base(name) == name && utf8.ValidString(name) && len(name) < 240, name)
			require.False(t, seen[strings.ToLower(name)], name)
			seen[strings.ToLower(name)] = true
		}
	})
}

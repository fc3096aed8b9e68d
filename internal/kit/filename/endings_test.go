package filename_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/filename"
)

func TestEndingsHintAtTheKind(t *testing.T) {
	type hints struct{ medium, video, clip bool }
	for name, want := range map[string]hints{
		"IMG_1.HEIC":        {medium: true},
		"holiday.mp4.jpg":   {medium: true},
		"IMG_1.MOV":         {medium: true, video: true, clip: true},
		"PXL_1.MP":          {medium: true, video: true, clip: true},
		"tape.mpeg":         {medium: true, video: true},
		"IMG_1.jpg.json":    {},
		"jpg":               {},
		"folder.jpg/README": {},
	} {
		require.Equal(t, want, hints{filename.IsMedium(name), filename.IsVideo(name), filename.MayBeClip(name)}, name)
	}
}

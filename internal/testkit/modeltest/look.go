package modeltest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/decode"
	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
)

// Look returns what a network finds in a JPEG.
func Look(t testing.TB, network models.Network, photo []byte) (found recognition.Result) {
	t.Helper()
	preview, err := decode.OpenPreview(photo)
	require.NoError(t, err)
	require.NoError(t, network.Look(preview, &found))
	return found
}

package doctor

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/sandbox"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

func TestAMissingDecoderFailsAndIsNamed(t *testing.T) {
	var printed strings.Builder
	e := &exam{ctx: t.Context(), out: &printed}
	e.decoders()
	require.Zero(t, e.failed, printed.String())

	// An empty file hides a library from the loader.
	hidden := t.TempDir()
	require.NoError(t, os.WriteFile(hidden+"/libvips.so.42", nil, 0o600))
	t.Setenv("LD_LIBRARY_PATH", hidden)
	t.Setenv("PATH", hidden)
	e.decoders()
	require.Equal(t, 1, e.failed)
	require.Contains(t, printed.String(), "this machine lacks libvips, ffmpeg")
}

package essence_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/essence"
	"albumen/internal/testkit/fixture"
)

func of(file []byte) string { return essence.Of(bytes.NewReader(file), int64(len(file))) }

func TestTagsChangeNothingAndPicturesDo(t *testing.T) {
	makers := map[string]func(fixture.Options) []byte{
		"a.jpg":  func(o fixture.Options) []byte { return fixture.JPEG(t, o) },
		"a.png":  func(o fixture.Options) []byte { return fixture.PNG(t, o) },
		"a.webp": func(o fixture.Options) []byte { return fixture.Vips(t, fixture.PNG(t, o), ".webp") },
		"a.tif":  func(o fixture.Options) []byte { return fixture.Vips(t, fixture.PNG(t, o), ".tif") },
		"a.heic": func(o fixture.Options) []byte { return fixture.HEIC(t, o, nil) },
		"a.dng":  func(o fixture.Options) []byte { return fixture.DNG(o, nil) },
		"a.mp4":  func(o fixture.Options) []byte { return fixture.MP4(t, o) },
	}
	dir, before := t.TempDir(), map[string][]byte{}
	for name, build := range makers {
		before[name] = build(fixture.Options{Seed: 1, Taken: "2020-01-02T03:04:05"})
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), before[name], 0o600))
	}
	retag := exec.CommandContext(t.Context(), "exiftool", "-m", "-Artist=Someone", "-XMP:Title=New", "-XMP:Rating=3", dir)
	out, err := retag.CombinedOutput()
	require.NoError(t, err, "%s", out)

	for name, build := range makers {
		after, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		require.NotEqual(t, before[name], after, name)
		require.NotEmpty(t, of(after), name)
		require.Equal(t, of(before[name]), of(after), name)
		require.NotEqual(t, of(after), of(build(fixture.Options{Seed: 2, Taken: "2020-01-02T03:04:05"})), name)
		for cut := 0; cut < len(after); cut += 1 + len(after)/200 {
			require.NotPanics(t, func() { of(after[:cut]) }, name)
		}
	}
	require.Empty(t, of([]byte("no picture")))
}

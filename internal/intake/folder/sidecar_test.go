package folder_test

import (
	"crypto/rand"
	"encoding/hex"
	"testing"

	"github.com/stretchr/testify/require"
)

func xmpWith(attributes string) []byte {
	return []byte(`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:exif="http://ns.adobe.com/exif/1.0/" ` + attributes +
		`/></rdf:RDF></x:xmpmeta>`)
}

func TestWhatLeavesASidecarLeavesItsMedium(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	const all = `xmp:Rating="3" xmp:Label="Red" exif:GPSLatitude="48,51.5N" exif:GPSLongitude="2,17.5E" ` +
		`exif:DateTimeOriginal="1999-01-02T03:04:05"`
	for i, name := range []string{"cleared", "mine", "broken", "twice", "edited"} {
		h.Write(name+".jpg", photo(t, i+1))
		h.Write(name+".xmp", xmpWith(all))
	}
	h.Write("caption.jpg", tagged(t, 6, "In the file"))
	h.Write("caption.xmp", xmp("First", "one"))
	h.connect()
	h.edit(h.named("mine.jpg").ID, JSON{"rating": 5})
	h.Write("caption.xmp", xmp("Second", "one"))
	h.scan()

	for _, name := range []string{"cleared", "mine", "caption", "edited", "copy/twice"} {
		h.Write(name+".xmp", xmpWith(`xmp:Rating="0"`))
	}
	h.Write("edited.jpg", edited(t, 5))
	h.Write("copy/twice.jpg", photo(t, 4))
	h.Write("broken.xmp", xmpWith(all)[:200])
	h.scan()
	for name, want := range map[string][]any{
		"cleared.jpg": {0, "", false, day(1)}, "mine.jpg": {5, "", false, day(2)}, "edited.jpg": {0, "", false, day(5)},
		"broken.jpg": {3, "Red", true, "1999-01-02T03:04:05"}, "twice.jpg": {3, "Red", true, "1999-01-02T03:04:05"},
	} {
		m := h.named(name)
		require.Equal(t, want, []any{m.Rating, m.Label, m.Lat != nil, m.TakenLocal}, name)
	}
	require.Equal(t, "In the file", h.named("caption.jpg").Caption)
	require.Empty(t, h.named("caption.jpg").Keywords)
	h.requireSound()
}

func TestASidecarThatWasNotKeptIsTriedAgain(t *testing.T) {
	t.Parallel()
	h := newHome(t, "ALBUMEN_DEFAULT_QUOTA=1")
	history := make([]byte, 100<<10)
	rand.Read(history)
	large := xmpWith(`xmp:History="` + hex.EncodeToString(history) + `"`)
	sidecars := map[string][]byte{"large.jpg": large, "small.jpg": xmp("Small", "one")}
	h.Write("large.jpg", photo(t, 1))
	h.Write("small.jpg", photo(t, 2))
	for name, content := range sidecars {
		h.Write(name+".xmp", content)
	}
	require.Equal(t, map[string]string{"large.jpg": "sidecar"}, problemsOf(h.connect()))

	h.Admin.Must("PATCH", "/admin/users/"+h.user.ID, JSON{"limitBytes": 1 << 20})
	require.Equal(t, 1, h.scan().Scan.ToRead)
	for name, content := range sidecars {
		kept, err := h.user.Sidecar(t.Context(), h.named(name).ID)
		require.NoError(t, err)
		require.Equal(t, content, kept)
	}
	require.Zero(t, h.scan().Scan.ToRead)
}

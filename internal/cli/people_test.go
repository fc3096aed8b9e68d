package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/cli/client"
	"albumen/internal/library/people"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func (d *desk) faces(name string) (faces []people.Face) {
	d.t.Helper()
	for face, err := range client.All[people.Face](d.t.Context(), d.Client, "/media/"+d.named(name).ID+"/faces") {
		require.NoError(d.t, err)
		faces = append(faces, face)
	}
	return faces
}

// whoIsWhere describes the faces in some media, and numbers their people as they first appear.
func (d *desk) whoIsWhere(names ...string) (lines []string) {
	numbers := map[string]int{"": 0}
	for _, name := range names {
		for _, face := range d.faces(name) {
			if _, seen := numbers[face.PersonID]; !seen {
				numbers[face.PersonID] = len(numbers)
			}
			line := fmt.Sprintf("%s: %d %q hidden=%v", name, numbers[face.PersonID], face.Name, face.Hidden)
			if face.Box != nil {
				line += fmt.Sprintf(" %.3f", *face.Box)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func TestAnExportGivesTheSamePeopleAgain(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, folder := newDesk(t, server), t.TempDir()
	const inImage = `xmlns:i="http://iptc.org/std/Iptc4xmpExt/2008-02-29/" i:PersonInImage="%s"`
	naming := func(seed int, name string) []byte {
		packet := append([]byte("http://ns.adobe.com/xap/1.0/\x00"), xmp(fmt.Sprintf(inImage, name))...)
		return fixture.WithSegment(photo(t, seed), 0xE1, packet)
	}
	d.upload(cli.ExitOK, write(t, t.TempDir(), files{
		"a.jpg": fixture.JPEG(t, fixture.Options{Seed: 1, Orientation: 6}),
		"b.jpg": naming(2, "Mina"), "c.jpg": naming(3, "Mina"),
		"d.jpg": photo(t, 4), "d.jpg.xmp": xmp(fmt.Sprintf(inImage, "Sora")),
		"e.jpg": photo(t, 5), "e.jpg.json": []byte(`{"title": "e.jpg", "photoTakenTime": {"timestamp": "1"}, "people": [{"name": "Jun"}]}`),
	}))
	mark := func(name string, x float64) string {
		box := people.Box{X: x, Y: 0.1, Width: 0.2, Height: 0.3}
		d.Must("POST", "/media/"+d.named("a.jpg").ID+"/faces", apptest.JSON{"name": name, "box": box})
		faces := d.faces("a.jpg")
		return faces[len(faces)-1].PersonID
	}
	d.Must("POST", "/media/edit", apptest.JSON{"ids": []string{d.named("a.jpg").ID}, "rotateBy": 90})
	server.Drain()
	mark("Sora", 0.1)
	d.Must("PATCH", "/people/"+mark("Another", 0.4), apptest.JSON{"name": "Sora"})
	d.Must("PATCH", "/people/"+mark("Stranger", 0.7), apptest.JSON{"name": "", "hidden": true})
	mina := d.faces("b.jpg")[0].PersonID
	d.Must("PATCH", "/people/"+mina, apptest.JSON{"name": "할머니 <&>"})
	d.Must("POST", "/people/"+mina+"/remove", apptest.JSON{"ids": []string{d.named("c.jpg").ID}})

	names := []string{"a.jpg", "b.jpg", "c.jpg", "d.jpg", "e.jpg"}
	want := []string{
		`a.jpg: 1 "Sora" hidden=false {0.100 0.100 0.200 0.300}`,
		`a.jpg: 2 "Sora" hidden=false {0.400 0.100 0.200 0.300}`,
		`a.jpg: 3 "" hidden=true {0.700 0.100 0.200 0.300}`,
		`b.jpg: 4 "할머니 <&>" hidden=false`,
		`d.jpg: 1 "Sora" hidden=false`,
		`e.jpg: 5 "Jun" hidden=false`,
	}
	require.Equal(t, want, d.whoIsWhere(names...))
	d.export(cli.ExitOK, folder)
	require.Equal(t, len(names), d.export(cli.ExitOK, folder).Unchanged)
	sidecars, err := filepath.Glob(filepath.Join(folder, "*", "*", "a.jpg.xmp"))
	require.NoError(t, err)
	require.Len(t, sidecars, 1)
	written, err := os.ReadFile(sidecars[0])
	require.NoError(t, err)
	// The file's orientation and the rotation make half a turn, and other programs get the region in the stored pixels.
	require.Contains(t, string(written), `<mwg-rs:Type>Face</mwg-rs:Type><mwg-rs:Area stArea:x="0.800000" stArea:y="0.750000"`)

	for _, into := range []*desk{newDesk(t, server), d} {
		into.upload(cli.ExitOK, folder)
		server.Drain()
		require.Equal(t, want, into.whoIsWhere(names...))
	}
}

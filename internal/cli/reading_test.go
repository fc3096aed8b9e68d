package cli_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestASidecarsOrientationIsAppliedOnce(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	turned := func(orientation int) []byte {
		return xmp(fmt.Sprintf(`xmlns:tiff="http://ns.adobe.com/tiff/1.0/" tiff:Orientation="%d"`, orientation))
	}
	stored := func(seed, orientation int) []byte {
		return fixture.JPEG(t, fixture.Options{Seed: seed, Orientation: orientation})
	}
	rotations := func(d *desk) (all []int) {
		for _, name := range []string{"turned.jpg", "repeated.jpg", "undone.jpg", "mirrored.jpg"} {
			all = append(all, d.named(name).Rotation)
		}
		return all
	}
	d := newDesk(t, server)
	dir := write(t, t.TempDir(), files{
		"turned.jpg": stored(1, 1), "turned.jpg.xmp": turned(6), "repeated.jpg": stored(2, 6), "repeated.xmp": turned(6),
		"undone.jpg": stored(3, 6), "undone.xmp": turned(1), "mirrored.jpg": stored(4, 2), "mirrored.xmp": turned(4),
	})
	d.upload(cli.ExitOK, dir)
	require.Equal(t, []int{90, 0, 270, 180}, rotations(d))

	// The program turns one back, and the user turns another on.
	d.upload(cli.ExitOK, write(t, dir, files{"turned.jpg.xmp": append(turned(1), ' ')}))
	d.Must("POST", "/media/edit", apptest.JSON{"ids": []string{d.named("undone.jpg").ID, d.named("repeated.jpg").ID}, "rotateBy": 90})
	want := []int{0, 90, 0, 180}
	require.Equal(t, want, rotations(d))

	exported, other := t.TempDir(), newDesk(t, server)
	d.export(cli.ExitOK, exported)
	for _, desk := range []*desk{d, other} {
		desk.upload(cli.ExitOK, exported)
		require.Equal(t, want, rotations(desk))
	}
}

func TestASidecarsDateCountsOnlyWhereItSaysMore(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	cases := []struct{ offset, said, want string }{
		{"", "2019-07-22T07:06:38Z", "2019-07-21T23:06:38-08:00"},
		{"-08:00", "2019-07-22T07:06:38Z", "2019-07-21T23:06:38-08:00"},
		{"-08:00", "2019-07-22T07:06:38+00:00", "2019-07-21T23:06:38-08:00"},
		{"-08:00", "2019-07-23T07:06:38Z", "2019-07-22T23:06:38-08:00"},
		{"-08:00", "2019-07-22T09:06:38+02:00", "2019-07-22T09:06:38+02:00"},
		{"", "2019-07-21T00:00:00", "2019-07-21T23:06:38"},
		{"", "2019-07-21T23:06", "2019-07-21T23:06:38"},
		{"", "1970-01-01T01:00:00", "2019-07-21T23:06:38"},
		{"", "2012-01-01T00:03:17", "2019-07-21T23:06:38"},
		{"", "2003-01-01T00:00:00", "2003-01-01T00:00:00"},
	}
	folder := files{}
	for i, c := range cases {
		folder[fmt.Sprint(i, ".jpg")] = fixture.JPEG(t, fixture.Options{Seed: i, Taken: "2019-07-21T23:06:38", Offset: c.offset})
		folder[fmt.Sprint(i, ".xmp")] = xmp(`exif:DateTimeOriginal="` + c.said + `"`)
	}
	d.upload(cli.ExitOK, write(t, t.TempDir(), folder))
	for i, c := range cases {
		m := d.named(fmt.Sprint(i, ".jpg"))
		require.Equal(t, c.want, m.TakenLocal+m.UTCOffset, c)
	}
}

func TestAMotionPhotosClipBesideItIsNoSecondTile(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	clip, another := fixture.MP4(t, fixture.Options{Seed: 1}), fixture.MP4(t, fixture.Options{Seed: 2})
	d.upload(cli.ExitOK, write(t, t.TempDir(), files{
		"PXL_1.MP.jpg": slices.Concat(photo(t, 1), clip), "PXL_1.MP~2": clip,
		"namesake.jpg": slices.Concat(photo(t, 2), fixture.MP4(t, fixture.Options{Seed: 3})), "namesake.mp4": another,
	}))
	require.ElementsMatch(t, []string{"PXL_1.MP.jpg", "namesake.jpg", "namesake.mp4"}, d.Names("/media"))
	require.Equal(t, "PXL_1.MP~2", d.Get(d.named("PXL_1.MP.jpg").ClipID).Name)
}

func TestAYearOrAGuessIsExportedAndReadBackAsSuch(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, other, exported := newDesk(t, server), newDesk(t, server), t.TempDir()
	d.upload(cli.ExitOK, write(t, filepath.Join(t.TempDir(), "1999", "Scans"), files{
		"1974 Wedding/guessed.jpg": photo(t, 1), "1974 Wedding/told.jpg": photo(t, 2), "undated.jpg": photo(t, 3),
		"1974 Wedding/told.xmp": xmp(`exif:DateTimeOriginal="1974-06"`),
	}))
	d.export(cli.ExitOK, exported)
	other.upload(cli.ExitOK, exported)
	for _, desk := range []*desk{d, other} {
		for name, want := range map[string][]any{
			"guessed.jpg": {"1974-01-01T00:00:00", "year", true},
			"told.jpg":    {"1974-06-01T00:00:00", "month", false},
			"undated.jpg": {d.named("undated.jpg").TakenLocal, "", true},
		} {
			m := desk.named(name)
			require.Equal(t, want, []any{m.TakenLocal, m.TakenPrecision, m.TakenGuessed}, name)
		}
	}
}

func TestAScanThatIsThereAlreadyIsDatedByTheFolderThatItComesFromAgain(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	folder := files{"scan.jpg": photo(t, 1), "dated.jpg": fixture.JPEG(t, fixture.Options{Seed: 2, Taken: "2019-07-21T23:06:38"})}
	for _, name := range []string{"Scans", "1974 Wedding", "1999 Copies"} {
		d.upload(cli.ExitOK, write(t, filepath.Join(t.TempDir(), name), folder))
	}
	m := d.named("scan.jpg")
	require.Equal(t, []any{"1974-01-01T00:00:00", "year", true}, []any{m.TakenLocal, m.TakenPrecision, m.TakenGuessed})
	require.Equal(t, "2019-07-21T23:06:38", d.named("dated.jpg").TakenLocal)
}

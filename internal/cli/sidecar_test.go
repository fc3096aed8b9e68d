package cli_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func (d *desk) caption(name, caption string) {
	d.t.Helper()
	require.NoError(d.t, d.Edit(d.t.Context(), client.Edit{Caption: &caption}, d.named(name).ID))
}

func TestOnlyWhatChangedInASidecarIsApplied(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	dir := write(t, t.TempDir(), files{"a.dng": fixture.DNG(fixture.Options{}, photo(t, 1))})
	upload := func(attributes string) []any {
		d.upload(cli.ExitOK, write(t, dir, files{"a.xmp": xmp(attributes)}))
		m := d.named("a.dng")
		return []any{m.Caption, m.Keywords, m.TakenLocal, *m.Lat}
	}
	const rest = ` dc:subject="raw" exif:DateTimeOriginal="2001-03-04T05:06:07" exif:GPSLatitude="1,0N" exif:GPSLongitude="2,0E"`
	require.Equal(t, []any{"First", []string{"raw"}, "2001-03-04T05:06:07", 1.0}, upload(`dc:description="First"`+rest))
	d.Must(http.MethodPost, "/media/edit", apptest.JSON{
		"ids": []string{d.named("a.dng").ID}, "caption": "Typed", "keywords": []string{"typed"},
		"takenLocal": "2002-02-02T00:00:00", "lat": 5, "lon": 6,
	})

	want := []any{"Typed", []string{"typed"}, "2002-02-02T00:00:00", 5.0}
	require.Equal(t, want, upload(`dc:description="First" exif:ExposureBiasValue="1/3"`+rest))
	require.Equal(t, want, upload(""), "a sidecar that stops saying something takes nothing back")
	require.Equal(t, want, upload(`dc:description="First"`+rest))
	want[0] = "Second"
	require.Equal(t, want, upload(`dc:description="Second"`+rest))
}

func TestAnOlderExportUndoesNoLaterEdit(t *testing.T) {
	t.Parallel()
	d, folder := newDesk(t, apptest.Start(t)), t.TempDir()
	d.Add("a.jpg", photo(t, 1), "")
	for _, caption := range []string{"First", "The second"} {
		d.caption("a.jpg", caption)
		d.export(cli.ExitOK, folder)
		d.caption("a.jpg", "Later")
		d.upload(cli.ExitOK, folder)
		require.Equal(t, "Later", d.named("a.jpg").Caption)
	}
}

func TestAnUploadTokenAppliesSidecarsToItsOwnUploads(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.Start(t))
	d.useToken("upload")
	d.Add("there.jpg", photo(t, 1), "")
	const trip = "Takeout/Google Photos/Trip/"
	google := func(caption string) []byte {
		return []byte(`{"photoTakenTime": {"timestamp": "1577934245"}, "archived": true, "description": "` + caption + `"}`)
	}
	dir := write(t, t.TempDir(), files{
		trip + "metadata.json": []byte(`{"title": "Trip", "access": "protected"}`),
		trip + "there.jpg":     photo(t, 1), trip + "there.jpg.json": google("First"),
		trip + "new.jpg": photo(t, 2), trip + "new.jpg.json": google("First"),
	})
	report := d.upload(cli.ExitOK, dir)
	require.Equal(t, []string{"Trip: new.jpg there.jpg"}, d.albums())
	require.Equal(t, []any{"First", true}, []any{d.named("new.jpg").Caption, d.named("new.jpg").Archived})
	require.Equal(t, []any{"", false}, []any{d.named("there.jpg").Caption, d.named("there.jpg").Archived})
	require.Contains(t, reasons(dir, report.Warnings)[trip+"there.jpg"], "upload-only token")

	d.upload(cli.ExitOK, write(t, dir, files{trip + "new.jpg.json": google("Second")}))
	require.Equal(t, "Second", d.named("new.jpg").Caption)

	d.useToken("full")
	require.Empty(t, d.upload(cli.ExitOK, dir).Warnings)
	require.Equal(t, "First", d.named("there.jpg").Caption)
}

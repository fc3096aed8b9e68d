package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestICloud(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	const one, two = "iCloud Fotos Teil 1 von 2", "iCloud Fotos Teil 2 von 2"
	const header = "imgName,fileChecksum,favorite,hidden,deleted,originalCreationDate,viewCount,importDate\n"
	const hiddenRow = `IMG_1.JPG,d,no,yes,no,"Saturday October 7,2023 9:00 PM GMT",1,`
	parts := map[string]files{one: {
		one + "/Photos/tower.jpg":  fixture.JPEG(t, fixture.Options{Seed: 1, Taken: "2023-10-06T08:39:47", Offset: "+02:00"}),
		one + "/Photos/IMG_1.JPG":  photo(t, 2),
		one + "/Photos/binned.jpg": photo(t, 3),
		one + "/Photos/Photo Details.csv": []byte(header + `tower.jpg,a,yes,no,no,"Friday October 6,2023 6:39 AM GMT",1,` + "\n" +
			`IMG_1.JPG,b,no,no,no,"Monday January 5,2015 1:02 PM GMT",1,`),
		one + "/Photos/Photo Details-1.csv": []byte(header + `binned.jpg,c,no,no,yes,"Friday October 6,2023 6:40 AM GMT",1,`),
		one + "/Albums/Paris.csv":           []byte("Images\ntower.jpg\nIMG_1.JPG\nbinned.jpg\n"),
		one + "/Albums/Favorites.csv":       []byte("imgName\ntower.jpg\n"),
		one + "/Memories/Autumn.csv":        []byte("imageName\ntower.jpg\n"),
	}, two: {
		two + "/Photos/IMG_1.JPG":                              photo(t, 4),
		two + "/Photos/Photo Details.csv":                      []byte(header + hiddenRow),
		two + "/Recently Deleted/old.jpg":                      photo(t, 5),
		two + "/iCloud Shared Albums/My Albums/Family/dog.jpg": photo(t, 6),
	}}
	zips, unpacked := t.TempDir(), t.TempDir()
	for name, part := range parts {
		write(t, zips, files{name + ".zip": zipped(t, part)})
		write(t, unpacked, part)
	}

	for _, source := range []string{zips, unpacked} {
		d := newDesk(t, server)
		report := d.upload(cli.ExitOK, "--folder-albums", source)
		require.Equal(t, [4]int{4, 0, 3, 0}, counts(report), report)
		require.Len(t, report.Warnings, 1)
		require.Contains(t, report.Warnings[0].Reason, "several files are called IMG_1.JPG")
		require.Equal(t, []string{"Family: dog.jpg", "Paris: IMG_1.JPG tower.jpg"}, d.albums())
		var got [][]any
		for _, m := range d.media() {
			if m.Name != "dog.jpg" {
				got = append(got, []any{m.Name, m.TakenLocal + m.UTCOffset, m.Favourite, m.Archived, len(m.AlbumIDs)})
			}
		}
		require.Equal(t, [][]any{
			{"tower.jpg", "2023-10-06T08:39:47+02:00", true, false, 1}, // its own seconds and offset agree with Apple's minute
			{"IMG_1.JPG", "2015-01-05T13:02:00+00:00", false, false, 0},
			{"IMG_1.JPG", "2023-10-07T21:00:00+00:00", false, true, 1},
		}, got)

		want := d.library()
		d.forgetLedger()
		require.Zero(t, d.upload(cli.ExitOK, source).Uploaded)
		require.Equal(t, want, d.library())
	}

	write(t, unpacked, files{one + "/Albums/Rome.csv": []byte("Images\nelsewhere.jpg\n")})
	report := newDesk(t, server).upload(cli.ExitOK, "--dry-run", filepath.Join(unpacked, one))
	require.Contains(t, reasons(unpacked, report.Warnings)[one+"/Albums/Rome.csv"], "1 of the album's files are in none of the parts")
}

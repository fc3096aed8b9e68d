package cli_test

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestAnExportKeepsWhatTheFamilySaid(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	d, folder, member, granny := newDesk(t, s), t.TempDir(), s.SignUp(), s.Guest()
	albumID := d.NewAlbum("../Summer")
	d.NewAlbum("Silent")
	d.Admit(albumID, member, "contributor")
	album, link := "/albums/"+albumID, d.NewLink(albumID, apptest.JSON{"allowReactions": true})
	mine := "/media/" + d.Add("beach.jpg", fixture.JPEG(t, fixture.Options{Seed: 1, Taken: "2024-06-01T12:00:00"}), albumID).ID
	theirs := "/media/" + member.Add("dunes.jpg", fixture.JPEG(t, fixture.Options{Seed: 2, Taken: "2024-06-02T12:00:00"}), albumID).ID
	granny.Must(http.MethodPut, link.Path+mine+"/heart", apptest.JSON{"name": "할머니"})
	granny.Must(http.MethodPost, link.Path+mine+"/comments", apptest.JSON{"name": "할머니", "text": "So tall!\nWhere is this?"})
	d.Must(http.MethodPost, album+mine+"/comments", apptest.JSON{"text": "Jeju", "linkId": link.ID})
	last := member.Must(http.MethodPost, album+theirs+"/comments", apptest.JSON{"text": "Mine"})["id"].(string)

	exported := func() (contents []string) {
		d.export(cli.ExitOK, "--prune", folder)
		files, err := os.ReadDir(filepath.Join(folder, "comments"))
		require.NoError(t, err)
		for _, file := range files {
			content, err := os.ReadFile(filepath.Join(folder, "comments", file.Name()))
			require.NoError(t, err)
			contents = append(contents, regexp.MustCompile(`\S+ \S+ UTC`).ReplaceAllString(string(content), "TIME"))
		}
		return contents
	}
	const onMine = `
2024/2024-06/beach.jpg
  ♥ 할머니 (visitor)
  TIME, 할머니 (visitor):
    So tall!
    Where is this?
  TIME, Test (owner, to visitors):
    Jeju
`
	const onTheirs = `
dunes.jpg, taken 2024-06-02T12:00:00 (not in this export)
  TIME, Test (member):
    Mine
`
	require.Equal(t, []string{"../Summer\n" + onMine + onTheirs}, exported())
	d.Must(http.MethodPatch, album, apptest.JSON{"title": "Jeju"})
	require.Equal(t, []string{"Jeju\n" + onMine + onTheirs}, exported())

	d.Must(http.MethodDelete, album+"/reactions/"+last, nil)
	both := []string{"Jeju\n" + onMine, "Jeju\n" + onMine + onTheirs}
	require.ElementsMatch(t, both, exported(), "a comment that has gone stays in a copy")
	d.Must(http.MethodDelete, album, nil)
	require.ElementsMatch(t, both, exported())
	require.Zero(t, d.upload(cli.ExitOK, folder).Uploaded)
}

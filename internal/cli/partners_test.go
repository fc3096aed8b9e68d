package cli_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli"
	"albumen/internal/testkit/apptest"
)

func TestAnExportLeavesOutAPartnersPhotosAndSaysSo(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, partner, folder := newDesk(t, server), newDesk(t, server), t.TempDir()
	albumID := d.NewAlbum("Ours")
	d.Add("mine.png", apptest.Noise(), albumID)
	lent := partner.Add("theirs.png", apptest.Noise(), "")
	partner.ShareLibrary(d.User, apptest.JSON{"canEdit": true})
	d.Must(http.MethodPost, "/albums/"+albumID+"/media", apptest.JSON{"ids": []string{lent.ID}})
	d.Must(http.MethodPatch, "/albums/"+albumID, apptest.JSON{"coverId": lent.ID, "sort": "manual"})

	// Each account also has the album that it began with.
	report := d.export(cli.ExitOK, folder)
	require.Equal(t, []int{1, 2, 1}, []int{report.Downloaded, report.Albums, len(report.Warnings)})
	require.Contains(t, report.Warnings[0].Reason, `"Ours" is listed without other people's photos (1)`)
	lenders := partner.export(cli.ExitOK, t.TempDir())
	require.Equal(t, []int{1, 1, 0}, []int{lenders.Downloaded, lenders.Albums, len(lenders.Warnings)})

	d.upload(cli.ExitOK, folder)
	require.ElementsMatch(t, []string{"mine.png", "theirs.png"}, d.Names("/media?albumId="+albumID), "uploading it again takes nothing out")
	elsewhere := newDesk(t, server)
	elsewhere.upload(cli.ExitOK, folder)
	require.Equal(t, []string{"mine.png"}, elsewhere.Names("/media"))
}

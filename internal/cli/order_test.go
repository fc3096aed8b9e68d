package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestAManualOrderSurvivesAnExportThatHoldsNoOtherMembersPhoto(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	d, friend, export := newDesk(t, server), server.SignUp(), t.TempDir()
	albumID := d.NewAlbum("Story")
	a, b, c := d.Add("a.jpg", photo(t, 1), albumID), d.Add("b.jpg", photo(t, 2), albumID), d.Add("c.jpg", photo(t, 3), albumID)
	d.Admit(albumID, friend, "contributor")
	theirs := friend.Add("theirs.jpg", photo(t, 4), albumID)
	d.Must("POST", "/albums/"+albumID+"/media/move", apptest.JSON{"ids": []string{b.ID, theirs.ID, c.ID, a.ID}})
	d.Must("POST", "/selection-links", apptest.JSON{"ids": []string{a.ID}, "title": "One photo"})

	require.Equal(t, 2, d.export(0, export).Albums, "beside the first album of every account; a link to a selection is none")
	exported, err := filepath.Glob(filepath.Join(export, "[0-9]*", "*", "*.jpg"))
	require.NoError(t, err)
	require.Len(t, exported, 3)

	other := newDesk(t, server)
	other.upload(0, export)
	albums, err := other.Albums(t.Context())
	require.NoError(t, err)
	require.Len(t, albums, 2)
	require.Equal(t, "manual", albums[1].Sort)
	require.Equal(t, []string{"b.jpg", "c.jpg", "a.jpg"}, other.Names("/media?albumId="+albums[1].ID))
}

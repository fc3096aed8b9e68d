package api_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func readTrash(t *testing.T, u *apptest.User) (mediaIDs []string) {
	for medium, err := range client.All[library.TrashedMedium](t.Context(), u.Client, "/trash") {
		require.NoError(t, err)
		mediaIDs = append(mediaIDs, medium.ID)
	}
	return mediaIDs
}

func TestOnlyWhatWasShownOfTheTrashIsDestroyed(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, other := s.SignUp(), s.SignUp()
	var all []string
	for i := range 6 {
		all = append(all, u.Add(fmt.Sprintf("2020-05-0%d.png", i+1), apptest.Noise(), "").ID)
	}
	theirs := other.Add("theirs.png", apptest.Noise(), "").ID
	other.Must("POST", "/media/trash", ids(theirs))
	u.Must("POST", "/media/trash", ids(all[:4]...))
	shown := readTrash(t, u)
	require.Equal(t, all[:4], shown)

	// While the question is open, another device trashes two, restores one and destroys one.
	u.Must("POST", "/media/trash", ids(all[4:]...))
	u.Must("POST", "/media/restore", ids(all[0]))
	u.Must("POST", "/media/delete", ids(all[1]))

	require.Equal(t, JSON{"deleted": 2.0}, u.Must("POST", "/trash/delete", ids(append(shown, theirs)...)))
	require.Equal(t, JSON{"deleted": 0.0}, u.Must("POST", "/trash/delete", ids(shown...)))
	require.Equal(t, all[4:], readTrash(t, u))
	require.Equal(t, []string{"2020-05-01.png"}, u.Names("/media"))
	require.Equal(t, []string{theirs}, readTrash(t, other))
	require.Equal(t, u.Get(all[0]).Size+u.Get(all[4]).Size+u.Get(all[5]).Size, u.Account().Storage.UsedBytes)
	u.Refused(422, "invalid_cursor", "GET", "/trash?cursor=nonsense", nil)
}

func TestTheTrashCountsALivePhotoOnceWithItsClip(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	pair := fixture.Options{ContentID: "8A3F0C52-5B1E-4D7A-9C11-2E6F4B7D9A01"}
	still, clip := u.Add("still.jpg", fixture.JPEG(t, pair), ""), u.Add("clip.mov", fixture.MP4(t, pair), "")
	s.Drain()
	u.Must("POST", "/media/trash", ids(still.ID))

	shown := JSON{"id": still.ID, "kind": "photo", "live": true, "size": float64(still.Size + clip.Size)}
	require.Equal(t, []any{shown}, u.Must("GET", "/trash", nil)["items"])
	require.Equal(t, JSON{"deleted": 1.0}, u.Must("POST", "/trash/delete", ids(still.ID)))
	require.Zero(t, u.Account().Storage.UsedBytes)
}

func TestATrashOfSeveralPagesIsEmptiedAsItWasShown(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	late := u.Add("late.png", apptest.Noise(), "").ID
	trashed := make([]library.Medium, 10_002)
	for i := range trashed {
		summary := library.Summary{ID: id.New(), UserID: u.ID, Name: "same.jpg", Kind: "photo", State: library.Failed}
		trashed[i] = library.Medium{Summary: summary, SHA256: id.Digest(fmt.Sprint(i)), TrashedAt: new(db.Now())}
	}
	require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error { return library.Insert(tx, trashed) }))
	require.Contains(t, u.Must("GET", "/trash", nil), "nextCursor")
	shown := readTrash(t, u)
	u.Must("POST", "/media/trash", ids(late))

	deleted := 0.0
	for batch := range slices.Chunk(shown, library.MaxBatch) {
		deleted += u.Must("POST", "/trash/delete", ids(batch...))["deleted"].(float64)
	}
	require.Equal(t, []any{len(trashed), len(trashed)}, []any{len(shown), int(deleted)})
	require.Equal(t, []string{late}, readTrash(t, u))
}

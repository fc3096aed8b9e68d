package main

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

func TestUploadingALostOriginalAgainMendsItsMedium(t *testing.T) {
	t.Parallel()
	for name, notice := range map[string]func(*testing.T, *apptest.Server){
		"found by verify":   func(t *testing.T, s *apptest.Server) { findings(t, 1, s.Environment) },
		"found by a backup": func(t *testing.T, s *apptest.Server) { batch(t, 1, s.Environment, "backup", t.TempDir()) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Start(t)
			u, first, second := s.SignUp(), apptest.Noise(), apptest.Noise()
			trip, later := u.NewAlbum("Trip"), u.NewAlbum("Later")
			rotted, gone := u.Add("rotted.png", first, trip), u.Add("gone.png", second, trip)
			require.NoError(t, u.Edit(t.Context(), client.Edit{Favourite: new(true), Caption: new("Low tide")}, rotted.ID))
			require.NoError(t, u.Trash(t.Context(), gone.ID))
			storage := u.Account().Storage
			put(t, s.Store, keysOf(rotted).Original(), flipped(first))
			drop(t, s.Store, keysOf(gone).All()...)
			notice(t, s)

			held, err := u.Check(t.Context(), rotted.SHA256, gone.SHA256)
			require.NoError(t, err)
			require.Equal(t, []string{"lost", "lost"}, []string{held[rotted.SHA256].State, held[gone.SHA256].State})
			require.Equal(t, rotted.ID, u.Add("copy.png", first, "").ID)
			require.Equal(t, gone.ID, u.Add("copy.png", second, later).ID)
			s.Drain()

			mended := u.Get(rotted.ID)
			require.Equal(t, []any{rotted.SHA256, true, "Low tide"},
				[]any{served(t, u, mended.OriginalURL), mended.Favourite, mended.Caption})
			require.ElementsMatch(t, []string{"rotted.png", "gone.png"}, u.Names("/media"))
			require.Len(t, u.Names("/media?albumId="+trip), 2)
			require.Equal(t, []string{"gone.png"}, u.Names("/media?albumId="+later))
			require.Equal(t, storage, u.Account().Storage)
			require.Zero(t, adminFindings(t, u).Total)
			s.Purge()
			require.Len(t, s.Objects(), 6)
			requireSound(t, s.Environment)
			again, err := u.Reserve(t.Context(), "", client.FileOf("copy.png", first))
			require.NoError(t, err)
			require.Equal(t, client.StatusDuplicate, again[0].Status)
		})
	}
}

func TestAFileIsNoDuplicateOfAnOriginalThatIsGoneOrCutShort(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, gone, cut, whole := s.SignUp(), apptest.Noise(), apptest.Noise(), apptest.Noise()
	media := []client.Medium{u.Add("gone.png", gone, ""), u.Add("cut.png", cut, ""), u.Add("whole.png", whole, "")}
	drop(t, s.Store, keysOf(media[0]).Original())
	put(t, s.Store, keysOf(media[1]).Original(), cut[:len(cut)-1])

	items, err := u.Reserve(t.Context(), "", client.FileOf("a.png", gone), client.FileOf("b.png", cut), client.FileOf("c.png", whole))
	require.NoError(t, err)
	require.Equal(t, []string{"upload", "upload", "duplicate"}, []string{items[0].Status, items[1].Status, items[2].Status})
	require.Equal(t, map[string]int{"missing_original": 1, "damaged_original": 1}, adminFindings(t, u).Counts)

	require.Equal(t, media[0].ID, u.Add("a.png", gone, "").ID)
	require.Equal(t, media[1].ID, u.Add("b.png", cut, "").ID)
	s.Drain()
	s.Purge()
	requireSound(t, s.Environment)
}

func TestWhatASnapshotBringsBackWithoutFilesCanBeUploadedAgain(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, embedded(t.TempDir()))
	u, picture := s.SignUp(), apptest.Noise()
	m := u.Add("a.png", picture, "")
	path := snapshotOf(t, s)
	require.NoError(t, u.Trash(t.Context(), m.ID))
	u.Must("DELETE", "/trash", nil)
	s.Purge()
	s.Stop()
	batch(t, 1, s.Environment, "restore", path, "--overwrite")

	s = apptest.Join(t, s.Environment)
	u = logInAgain(t, s, u)
	s.Purge()
	require.Equal(t, map[string]int{"missing_original": 1}, adminFindings(t, u).Counts)
	require.Equal(t, m.ID, u.Add("a.png", picture, "").ID)
	s.Drain()
	requireSound(t, s.Environment)
}

func TestAnUploadThatDoesNotMendLeavesWhatRemainsOfTheOriginal(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, picture := s.SignUp(), apptest.Noise()
	m, remains := u.Add("a.png", picture, ""), picture[:len(picture)-1]
	put(t, s.Store, keysOf(m).Original(), remains)
	findings(t, 1, s.Environment)

	require.NoError(t, u.CancelUpload(t.Context(), sendOnly(t, u, "cancelled.png", picture)))
	garbled := sendOnly(t, u, "garbled.png", picture)
	put(t, s.Store, blob.Keys{UserID: u.ID, MediaID: garbled}.Original(), flipped(picture))
	items, err := u.Complete(t.Context(), garbled)
	require.NoError(t, err)
	require.Equal(t, "damaged", items[0].Code)
	s.Purge()
	require.Equal(t, remains, u.Raw("GET", m.OriginalURL, nil).Body)
	require.Zero(t, u.Account().Storage.ReservedBytes)
	require.Equal(t, map[string]int{"damaged_original": 1}, adminFindings(t, u).Counts)

	outlived := sendOnly(t, u, "outlived.png", picture)
	require.NoError(t, u.Trash(t.Context(), m.ID))
	u.Must("DELETE", "/trash", nil)
	items, err = u.Complete(t.Context(), outlived)
	require.NoError(t, err)
	require.Equal(t, m.SHA256, served(t, u, u.Processed(items[0].MediaID).OriginalURL))
}

func TestALostOriginalOfSeveralPartsIsMended(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, film := s.SignUp(), bytes.Repeat([]byte("frame"), 2*blob.PartSize/5+1)
	m := u.Add("film.mp4", film, "")
	drop(t, s.Store, keysOf(m).Original())
	findings(t, 1, s.Environment)
	require.Equal(t, m.ID, u.Add("film.mp4", film, "").ID)
	requireSound(t, s.Environment)
}

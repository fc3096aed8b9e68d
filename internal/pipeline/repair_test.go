package pipeline_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// drifted names the indexes that differ from what their media give.
func drifted(t *testing.T, s *apptest.Server) (names []string) {
	saved, err := s.DB.SaveAs(t.Context(), filepath.Join(t.TempDir(), "copy.db"))
	require.NoError(t, err)
	defer saved.Close()
	for _, index := range library.Indexes {
		before, err := index.Digest(saved.Primary(t.Context()))
		require.NoError(t, err)
		require.NoError(t, saved.Tx(t.Context(), func(tx *db.Tx) error { return index.Rebuild(t.Context(), tx) }))
		after, err := index.Digest(saved.Primary(t.Context()))
		require.NoError(t, err)
		if before != after {
			names = append(names, index.Name)
		}
	}
	return names
}

func TestARepairMendsAnyDriftWhileTheLibraryIsEdited(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, random := s.SignUp(), rand.New(rand.NewPCG(1, 2))
	albumID, media := u.NewAlbum("All"), make([]library.Medium, 450)
	for i := range media {
		media[i] = library.Medium{
			Summary: library.Summary{
				ID: id.New(), UserID: u.ID, Name: fmt.Sprintf("IMG_%d.jpg", i), Kind: "photo", State: library.Ready,
				TakenLocal: time.Date(2020, time.January, i/3, 0, 0, 0, 0, time.UTC).UnixMicro(),
			},
			SHA256: id.Digest(fmt.Sprint(i)), AlbumIDs: []string{albumID}, Lat: new(37 + float64(i%9)/7), Lon: new(127 + float64(i%7)/900),
		}
	}
	require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error { return library.Insert(tx, media) }))
	require.Empty(t, drifted(t, s))
	for _, damage := range []string{
		"DELETE FROM entries WHERE sort_key LIKE '202002%'",
		"INSERT INTO entries (list_id, sort_key, media_id) VALUES ('nobody', '199901', 'nothing')",
		"UPDATE list_months SET total = total + 3 WHERE month = '202003'",
		"DELETE FROM list_months WHERE month = '202004'",
		"UPDATE search_terms SET term = 'stale' WHERE term = 'jpg'",
		"DELETE FROM search_blocks WHERE month = 202005",
		"DELETE FROM search_slots WHERE id % 7 = 0",
		"DELETE FROM map_pins WHERE x % 3 = 0",
		"INSERT INTO map_pins VALUES ('nobody', 1, 2, 3, 'nothing')",
		"UPDATE map_cells SET total = total + 2, cover_id = 'nothing' WHERE level = 17",
		"DELETE FROM map_cells WHERE level = 10",
		"UPDATE map_places SET place_id = place_id + 1",
	} {
		s.Exec(damage)
	}
	require.Len(t, drifted(t, s), len(library.Indexes))

	// The edits are of January, whose search block is still there.
	editing, stop := context.WithCancel(t.Context())
	var editor sync.WaitGroup
	editor.Go(func() {
		for round := 0; round < 2000 && editing.Err() == nil; round++ {
			edit := apptest.JSON{
				"ids": []string{media[3+random.IntN(90)].ID}, "favourite": round%2 == 0, "caption": fmt.Sprint("word", round),
				"lat": 37 + random.Float64(), "lon": 127.5,
			}
			assert.NoError(t, u.Do(t.Context(), "POST", "/media/edit", edit, nil))
			time.Sleep(5 * time.Millisecond)
		}
	})
	for _, index := range library.Indexes {
		assert.NoError(t, s.Library.Repair(t.Context(), index))
	}
	stop()
	editor.Wait()
	require.Empty(t, drifted(t, s))
	require.Empty(t, u.Names("/search?q=stale"))
}

func TestAnIndexThatIsCatchingUpIsNotCalledDrifted(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	s.SignUp().Add("a.png", apptest.Noise(), "")
	s.Exec(`UPDATE media SET stages = '{"search": {"version": 0}}'`)
	_, err := library.Indexes[1].Digest(s.DB.Primary(t.Context()))
	require.ErrorIs(t, err, library.ErrCatchingUp)
}

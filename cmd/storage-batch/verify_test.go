package main

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/ops/verify"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func adminFindings(t *testing.T, admin *apptest.User) (found verify.Findings) {
	require.NoError(t, admin.Do(t.Context(), "GET", "/admin/findings", nil, &found))
	return found
}

func TestAFlippedBitAndAMissingOriginalAreFoundAndMendedFromABackup(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), filepath.Join(t.TempDir(), "backups")
	u, picture := s.SignUp(), apptest.Noise()
	rotted, gone, cut := u.Add("secret.png", picture, ""), u.Add("b.png", apptest.Noise(), ""), u.Add("c.png", apptest.Noise(), "")
	u.Add("fine.png", apptest.Noise(), "")
	requireSound(t, s.Environment)
	batch(t, 0, s.Environment, "backup", place)

	put(t, s.Store, keysOf(rotted).Original(), flipped(picture))
	put(t, s.Store, keysOf(cut).Original(), picture[:10])
	drop(t, s.Store, keysOf(gone).Original())
	all := []string{
		"missing_original " + keysOf(gone).Original(), "damaged_original " + keysOf(cut).Original(),
		"damaged_original " + keysOf(rotted).Original(),
	}
	require.ElementsMatch(t, all, findings(t, 1, s.Environment, "--repair"))
	require.ElementsMatch(t, all[:2], findings(t, 1, s.Environment, "--quick"))

	require.Equal(t, map[string]int{"missing_original": 1, "damaged_original": 2}, adminFindings(t, u).Counts,
		"a look at sizes clears no flipped bit")
	reply := u.Raw("GET", "/api/v1/admin/findings", nil, "Authorization", "Bearer "+u.Token())
	require.Contains(t, string(reply.Body), rotted.ID)
	require.NotContains(t, string(reply.Body), "secret")
	require.Equal(t, 403, client.StatusOf(s.SignUp().Do(t.Context(), "GET", "/admin/findings", nil, nil)))

	require.Len(t, findings(t, 0, s.Environment, "--from", place), 3)
	require.Equal(t, picture, u.Raw("GET", u.Get(rotted.ID).OriginalURL, nil).Body)
	require.Zero(t, adminFindings(t, u).Total)
	requireSound(t, s.Environment)
}

func TestRepairRebuildsRenditionsCountersAndIndexes(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	h, owner := furnish(t, s)
	before := h.look(t, s)
	photo, video := keysOf(before.Owner.named(t, "바다 50%.jpg")), keysOf(before.Owner.named(t, "waves.mp4"))
	requireSound(t, s.Environment)

	for damage, index := range map[string]string{
		"DELETE FROM entries WHERE media_id = '" + photo.MediaID + "'": "lists",
		"UPDATE list_months SET total = total + 1":                     "lists",
		"DELETE FROM search_terms WHERE term LIKE '%tide%'":            "search and places",
		"UPDATE map_cells SET total = 7":                               "search and places",
	} {
		s.Exec(damage)
		require.Equal(t, []string{"index_drift " + index + " repaired"}, findings(t, 0, s.Environment, "--repair"), damage)
	}

	stray := blob.Keys{UserID: owner.ID, MediaID: id.New()}.Tile()
	put(t, s.Store, stray, []byte("left over"))
	put(t, s.Store, blob.OriginalsPrefix+owner.ID+"/.DS_Store", []byte("litter"))
	drop(t, s.Store, photo.Tile(), video.Playback())
	s.Exec("UPDATE quotas SET used_bytes = 1, reserved_bytes = 2 WHERE user_id = ?", owner.ID)
	s.Stop()
	require.ElementsMatch(t, []string{
		"missing_rendition " + photo.Tile(), "missing_rendition " + video.Playback(), "stray_rendition " + stray, "quota_drift " + owner.ID,
	}, findings(t, 1, s.Environment))
	printed, _ := batch(t, 0, s.Environment, "verify", "--repair")
	require.Contains(t, printed, "No server is running")

	s = apptest.Join(t, s.Environment)
	require.Equal(t, before, h.look(t, s))
	requireSound(t, s.Environment)
}

func TestDeletingAnAlbumLeavesNothingForVerifyToFind(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member := s.SignUp(), s.SignUp()
	deleted, kept := owner.NewAlbum("Trip"), owner.NewAlbum("Trip")
	owner.Admit(deleted, member, "contributor")
	owner.Add("2019-05-01 a.png", apptest.Noise(), deleted)
	owner.Add("2020-05-01 b.png", apptest.Noise(), deleted)
	owner.Add("2020-05-01 c.png", apptest.Noise(), kept)
	member.Add("d.png", apptest.Noise(), deleted)

	owner.Must("DELETE", "/albums/"+deleted, nil)
	s.Drain()
	requireSound(t, s.Environment)
	require.Equal(t, []string{"2020-05-01 c.png"}, owner.Names("/search?q=trip"))
}

func TestAnUnknownOriginalIsNeverDeletedAndCanBeAdopted(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, picture := s.SignUp(), apptest.Noise()
	newer, strangers := blob.Keys{UserID: u.ID, MediaID: id.New()}, blob.Keys{UserID: id.New(), MediaID: id.New()}
	put(t, s.Store, newer.Original(), picture)
	put(t, s.Store, strangers.Original(), picture)
	require.ElementsMatch(t, []string{"unknown_original " + newer.Original(), "unknown_original " + strangers.Original()},
		findings(t, 1, s.Environment, "--repair"))
	s.Purge()
	require.Len(t, s.Objects(), 2)

	findings(t, 1, s.Environment, "--adopt")
	adopted := u.Processed(newer.MediaID)
	require.Equal(t, []any{client.StateReady, ".png", int64(len(picture))},
		[]any{adopted.State, filepath.Ext(adopted.Name), u.Account().Storage.UsedBytes})
	require.Equal(t, []string{"unknown_original " + strangers.Original()}, findings(t, 1, s.Environment))
}

func TestTheRollingCheckFindsRotAndRestsBetweenRounds(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, picture := s.SignUp(), apptest.Noise()
	m := u.Add("a.png", picture, "")
	round := func(quick bool) (checked int64) {
		for range 2 {
			report, err := s.Verifier().Step(t.Context(), quick)
			require.NoError(t, err)
			checked += report.Media
		}
		return checked
	}
	aMonthPasses := func() { s.Exec("UPDATE installation SET check_began_at = ?", db.After(-31*24*time.Hour)) }

	put(t, s.Store, keysOf(m).Original(), flipped(picture))
	s.Exec("UPDATE quotas SET used_bytes = 0")
	require.Nil(t, adminFindings(t, u).CheckedAt)
	require.EqualValues(t, 1, round(true))
	require.Equal(t, map[string]int{"quota_drift": 1}, adminFindings(t, u).Counts)
	require.NotNil(t, adminFindings(t, u).CheckedAt)
	require.Zero(t, round(false))

	aMonthPasses()
	require.EqualValues(t, 1, round(false))
	worst := adminFindings(t, u).Items[0]
	require.Equal(t, []string{verify.DamagedOriginal, u.ID, m.ID}, []string{worst.Kind, *worst.UserID, *worst.MediaID})

	put(t, s.Store, keysOf(m).Original(), picture)
	aMonthPasses()
	round(false)
	require.Equal(t, map[string]int{"quota_drift": 1}, adminFindings(t, u).Counts)
}

func TestACheckThatCannotFinishReportsWhatItFound(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	gone := keysOf(s.SignUp().Add("a.png", apptest.Noise(), "")).Original()
	drop(t, s.Store, gone)
	noRoomForTheCopy := append(slices.Clone(s.Environment), "TMPDIR="+filepath.Join(t.TempDir(), "missing"))

	printed, complained := batch(t, 1, noRoomForTheCopy, "verify")
	require.Contains(t, complained, "working files")
	require.Contains(t, printed, gone)
	require.Contains(t, printed, "didn't finish")
}

func TestAdoptingAddsToTheQuotaWithoutCountingTheLibraryAgain(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, picture := s.SignUp(), apptest.Noise()
	u.Add("a.png", apptest.Noise(), "")
	s.Exec("UPDATE quotas SET used_bytes = 7")
	put(t, s.Store, blob.Keys{UserID: u.ID, MediaID: id.New()}.Original(), picture)
	require.Contains(t, findings(t, 1, s.Environment, "--adopt"), "quota_drift "+u.ID)
	require.EqualValues(t, 7+len(picture), u.Account().Storage.UsedBytes)
}

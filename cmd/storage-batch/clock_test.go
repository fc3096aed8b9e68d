package main

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/intake/upload"
	"albumen/internal/library"
	"albumen/internal/ops/snapshot"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
	"albumen/internal/testkit/apptest"
)

const (
	day  = 24 * time.Hour
	year = 365 * day
)

func moveClock(t *testing.T, database *db.DB, ahead time.Duration) {
	require.NoError(t, apptest.MoveClock(t.Context(), database, ahead))
}

func TestAClockThatIsAheadDestroysNothing(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	known, fresh := u.Add("known.png", apptest.Noise(), ""), u.Add("fresh.png", apptest.Noise(), "")
	require.NoError(t, u.Trash(t.Context(), known.ID))
	s.Purge()
	require.NoError(t, u.Trash(t.Context(), fresh.ID))
	underWay := sendOnly(t, u, "under way.png", apptest.Noise())
	u.Must("POST", "/admin/invitations", JSON{})
	files := s.Objects()

	for range 3 {
		moveClock(t, s.DB, year)
		batch(t, 0, s.Environment)
	}
	moveClock(t, s.DB, -3*year)
	_, logged := batch(t, 0, s.Environment)
	require.Contains(t, logged, "the clock has gone back")

	require.ElementsMatch(t, files, s.Objects())
	require.ElementsMatch(t, []string{"known.png", "fresh.png"}, u.Names("/media?shelf=trash"), "and the session still works")
	require.Len(t, u.Must("GET", "/admin/invitations", nil)["items"], 1)
	u.Must("POST", "/uploads/complete", JSON{"uploadIds": []string{underWay}})
	require.Equal(t, client.StateReady, u.Processed(underWay).State)
}

func TestTheTrashLastsThirtyDaysWhateverTheClockSaidThen(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	for name, wrongBy := range map[string]time.Duration{"behind.png": -year, "ahead.png": year} {
		medium := u.Add(name, apptest.Noise(), "")
		moveClock(t, s.DB, wrongBy)
		require.NoError(t, u.Trash(t.Context(), medium.ID))
		moveClock(t, s.DB, -wrongBy)
	}
	s.LetPass(library.TrashLifetime - time.Hour)
	require.Zero(t, s.Purge().OldTrash)

	// Unlike a jump, these steps are time that passes.
	destroyed := 0
	for range 7 {
		moveClock(t, s.DB, 10*time.Minute)
		destroyed += s.Purge().OldTrash
	}
	require.Equal(t, 2, destroyed)
}

func TestNothingWaitsForTheDatesOfAClockThatWasAhead(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	u.Add("a.png", apptest.Noise(), "")
	for range 2 {
		_, err := s.Verifier().Step(t.Context(), true)
		require.NoError(t, err)
	}
	u.Must("DELETE", "/uploads/"+sendOnly(t, u, "cancelled.png", apptest.Noise()), nil)
	sendOnly(t, u, "abandoned.png", apptest.Noise())
	pending := sendOnly(t, u, "pending.png", apptest.Noise())
	u.Must("POST", "/me/heartbeat", nil)
	s.Purge()
	s.Stop()
	quiet := apptest.Open(t, s.Environment)
	_, err := quiet.Uploads.Complete(t.Context(), library.Caller{Seen: db.Seen{UserID: u.ID}}, []string{pending})
	require.NoError(t, err)

	moveClock(t, quiet.DB, -year)
	ran, err := quiet.Leases.Try(t.Context(), quiet.Purger.Job())
	require.NoError(t, err)
	require.True(t, ran, "the clean-up is due")
	report, err := quiet.Verifier().Step(t.Context(), true)
	require.NoError(t, err)
	require.NotZero(t, report.Media, "the rolling check is due")
	require.NoError(t, quiet.Close())

	s = apptest.Join(t, s.Environment)
	require.Equal(t, client.StateReady, rejoin(s, u).Processed(pending).State)
	require.LessOrEqual(t, s.Number("SELECT expires_at FROM uploads"), db.After(upload.Lifetime))
	require.LessOrEqual(t, s.Number("SELECT due_at FROM deletions"), db.After(day))
}

func TestALeaseFromAClockThatWasAheadLapsesInItsOwnTime(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t, apptest.Environment(t))
	job := lease.Job{Name: "backup", AtMost: 3 * time.Second, Run: func(context.Context) error { return nil }}
	require.NoError(t, a.Leases.Now(t.Context(), job))
	_, err := a.DB.Exec(t.Context(), "UPDATE leases SET holder = 'killed', held_until = ?", db.After(year))
	require.NoError(t, err)

	ran, err := a.Leases.Try(t.Context(), job)
	require.NoError(t, err)
	require.False(t, ran, "its holder may be alive")
	patient, cancel := context.WithTimeout(t.Context(), apptest.Patience)
	defer cancel()
	require.NoError(t, a.Leases.Now(patient, job))
}

func TestSnapshotsOfAClockThatWasAheadPushOutNoRealOnes(t *testing.T) {
	t.Parallel()
	keeper := apptest.Open(t, embedded(t.TempDir())).Snapshots()
	var latest []string
	for _, first := range []time.Time{time.Now().Add(year), time.Now()} {
		latest = nil
		for days := range time.Duration(7) {
			path, err := keeper.Take(t.Context(), snapshot.Daily, first.Add(days*day))
			require.NoError(t, err)
			latest = append(latest, path)
		}
	}
	kept, err := os.ReadDir(keeper.Folder)
	require.NoError(t, err)
	require.Len(t, kept, len(latest))
	for _, path := range latest {
		require.FileExists(t, path)
	}
}

package api_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/account/presence"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

func presenceOf(t *testing.T, s *apptest.Server, userID string) presence.Status {
	statuses, err := s.Presence.Of(t.Context(), []string{userID})
	require.NoError(t, err)
	return statuses[userID]
}

// startQuietly waits for the first write-behind, after which there is none for ten minutes.
func startQuietly(t *testing.T, settings ...string) *apptest.Server {
	s := apptest.Start(t, settings...)
	require.Eventually(t, func() bool {
		return s.Number("SELECT COUNT(*) FROM leases WHERE name = ? AND held_until = 0 AND rests_until > 0", s.Presence.Job().Name) == 1
	}, apptest.Patience, 5*time.Millisecond)
	return s
}

func TestAHeartbeatReachesTheDatabaseOnlyLater(t *testing.T) {
	t.Parallel()
	s := startQuietly(t)
	u := s.SignUp()
	require.Zero(t, presenceOf(t, s, u.ID))
	u.Must("POST", "/me/heartbeat", nil)
	seen := presenceOf(t, s, u.ID)
	require.True(t, seen.Active)
	require.Zero(t, s.Number("SELECT last_seen_at FROM users"))

	require.Equal(t, true, u.Must("PATCH", "/me", JSON{"hidePresence": true})["hidePresence"])
	require.Zero(t, presenceOf(t, s, u.ID))
	require.Equal(t, JSON{"active": false}, rowsOf(u, "/admin/users")[0]["presence"])

	s.Stop()
	require.Equal(t, seen.LastSeenAt.UnixMilli(), apptest.Join(t, s.Environment).Number("SELECT last_seen_at FROM users"))
}

func TestWritingBehindDropsOnlyIdleKeys(t *testing.T) {
	t.Parallel()
	s := startQuietly(t)
	idle, lately := s.SignUp().ID, s.SignUp().ID
	longAgo := db.After(-6 * time.Minute)
	require.NoError(t, s.Presence.Cache.Raise(t.Context(), idle, longAgo))
	require.NoError(t, s.Presence.Cache.Raise(t.Context(), lately, db.After(-2*time.Minute)))
	require.NoError(t, s.Leases.Now(t.Context(), s.Presence.Job()))

	kept, err := s.Presence.Cache.All(t.Context())
	require.NoError(t, err)
	require.Len(t, kept, 1)
	require.Equal(t, kept[lately], s.Number("SELECT last_seen_at FROM users WHERE id = ?", lately))
	require.Equal(t, presence.Status{LastSeenAt: new(db.Time(longAgo))}, presenceOf(t, s, idle))
}

func TestInstancesShareHeartbeatsAndOutliveRedis(t *testing.T) {
	t.Parallel()
	redis := localcluster.Own(t, (*localcluster.Cluster).StartRedis).Redis
	s := startQuietly(t, "ALBUMEN_REDIS_URL="+redis.URL)
	other := apptest.Join(t, s.Environment)
	before, during := s.SignUp(), s.SignUp()
	before.Must("POST", "/me/heartbeat", nil)
	require.True(t, presenceOf(t, other, before.ID).Active)

	redis.Kill()
	during.Must("POST", "/me/heartbeat", nil)
	require.True(t, presenceOf(t, s, during.ID).Active)
	require.Len(t, rowsOf(before, "/admin/users"), 2)
	s.Stop()
	require.True(t, presenceOf(t, other, during.ID).Active)
}

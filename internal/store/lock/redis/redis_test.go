package redis

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/store/lock/locktest"
	"albumen/internal/testkit/localcluster"
)

const eventually, often = time.Minute, 10 * time.Millisecond

// No test outlasts this expiry, so a waiter that gets the lock must have been woken by its release.
const never = time.Hour

func pair(t *testing.T, url string, expiry time.Duration) (one, other *Locker) {
	namespace := id.New()
	start := func() *Locker {
		client, err := NewClient(url)
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, client.Close()) })
		locker := New(client, namespace)
		locker.Expiry = expiry
		go locker.Run(t.Context(), slog.New(slog.DiscardHandler))
		require.Eventually(t, locker.Connected, eventually, often)
		return locker
	}
	return start(), start()
}

func hold(t *testing.T, locker *Locker) (unlock func()) {
	ctx, cancel := context.WithTimeout(t.Context(), eventually)
	defer cancel()
	unlock, err := locker.Lock(ctx, "name")
	require.NoError(t, err)
	return unlock
}

func TestAcrossInstances(t *testing.T) {
	one, other := pair(t, localcluster.Shared(t, "ALBUMEN_REDIS_URL"), never)
	locktest.Run(t, one, other)
}

func TestADeadHoldersLockExpires(t *testing.T) {
	one, other := pair(t, localcluster.Shared(t, "ALBUMEN_REDIS_URL"), 300*time.Millisecond)
	hold(t, one)
	hold(t, other)()
}

func TestWaitersSendNothingAndGoOnWhenRedisDies(t *testing.T) {
	cluster := localcluster.Own(t, (*localcluster.Cluster).StartRedis)
	one, other := pair(t, cluster.Redis.URL, never)
	unlock := hold(t, one)
	entered := make(chan error)
	go func() {
		unlock, err := other.Lock(t.Context(), "name")
		if err == nil {
			unlock()
		}
		entered <- err
	}()
	tries := func() string {
		return one.client.InfoMap(t.Context(), "commandstats").Item("Commandstats", "cmdstat_set")
	}
	require.Eventually(t, func() bool { return strings.HasPrefix(tries(), "calls=2,") }, eventually, often)
	require.Never(t, func() bool { return !strings.HasPrefix(tries(), "calls=2,") }, time.Second, 100*time.Millisecond, "the waiter polls")

	cluster.Redis.Kill()
	require.NoError(t, <-entered)
	unlock()
	t.Run("without Redis", func(t *testing.T) { locktest.Run(t, one, one) })

	require.NoError(t, cluster.Redis.Start(t.Context()))
	require.Eventually(t, func() bool {
		return one.Connected() && other.Connected() &&
			one.client.Ping(t.Context()).Err() == nil && other.client.Ping(t.Context()).Err() == nil
	}, eventually, often)
	t.Run("after it is back", func(t *testing.T) { locktest.Run(t, one, other) })
}

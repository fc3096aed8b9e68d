package clustertest

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	lockredis "albumen/internal/store/lock/redis"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

func TestTwoInstancesGrantExactlyWhatFits(t *testing.T) {
	clusterTest(t)
	const racers, size, fits = 200, 1000, 137
	redis := localcluster.Own(t, (*localcluster.Cluster).StartRedis).Redis
	one := apptest.Start(t, "ALBUMEN_REDIS_URL="+redis.URL, fmt.Sprint("ALBUMEN_DEFAULT_QUOTA=", fits*size+size-1))
	other := apptest.Join(t, one.Environment)
	connected := func() bool {
		return one.Locker.(*lockredis.Locker).Connected() && other.Locker.(*lockredis.Locker).Connected()
	}

	race := func(t *testing.T, midway func()) {
		eventually(t, connected, "both use Redis")
		user := one.SignUp()
		clients := []*apptest.User{user, at(other, user)}
		var answered, granted atomic.Int64
		var requests errgroup.Group
		for i := range racers {
			requests.Go(func() error {
				items, err := clients[i%2].Reserve(t.Context(), "", client.File{Name: "a.jpg", Size: size, SHA256: id.Digest(id.New())})
				if answered.Add(1) == fits/3 {
					midway()
				}
				switch {
				case err != nil:
					return err
				case items[0].Status == client.StatusUpload:
					granted.Add(1)
				case items[0].Code != "quota_exceeded":
					return items[0].Err()
				}
				return nil
			})
		}
		require.NoError(t, requests.Wait())
		require.EqualValues(t, fits, granted.Load())
		require.EqualValues(t, fits*size, user.Account().Storage.ReservedBytes)
		require.EqualValues(t, fits, one.Number("SELECT COUNT(*) FROM uploads WHERE user_id = ?", user.ID))
	}

	t.Run("with Redis up", func(t *testing.T) {
		race(t, func() {})
		require.Contains(t, one.Redis.Info(t.Context(), "commandstats").Val(), "cmdstat_publish", "the locks were in Redis")
	})
	t.Run("with locks that vanish mid-work", func(t *testing.T) {
		vanishing, done := make(chan struct{}), make(chan struct{})
		go func() {
			defer close(done)
			for {
				select {
				case <-vanishing:
					return
				case <-time.After(time.Millisecond):
					for _, key := range one.Redis.Keys(t.Context(), "*:lock:*").Val() {
						one.Redis.Del(t.Context(), key)
						one.Redis.Publish(t.Context(), one.Config.Namespace+":released", strings.SplitN(key, ":lock:", 2)[1])
					}
				}
			}
		}()
		defer func() { close(vanishing); <-done }()
		race(t, func() {})
	})
	t.Run("with Redis killed midway", func(t *testing.T) {
		race(t, redis.Kill)
		require.False(t, connected())
	})
}

package cache_test

import (
	"fmt"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"albumen/internal/kit/id"
	"albumen/internal/store/cache"
	"albumen/internal/testkit/localcluster"
)

func TestMemory(t *testing.T) { contract(t, &cache.Memory{}) }

func TestRedis(t *testing.T) {
	options, err := redis.ParseURL(localcluster.Shared(t, "ALBUMEN_REDIS_URL"))
	require.NoError(t, err)
	client := redis.NewClient(options)
	defer client.Close()
	contract(t, cache.NewRedis(client, id.New()))
}

func contract(t *testing.T, c cache.Cache) {
	const now = 1_800_000_000_123
	ctx := t.Context()
	must := func(times cache.Times, err error) cache.Times {
		require.NoError(t, err)
		return times
	}
	require.Empty(t, must(c.All(ctx)))
	require.Empty(t, must(c.Get(ctx, nil)))

	for _, at := range []int64{now - 1, now, now - 2} {
		require.NoError(t, c.Raise(ctx, "a", at))
	}
	require.Equal(t, cache.Times{"a": now}, must(c.Get(ctx, []string{"unknown", "a"})), "the latest time stays")

	for i := range 600 {
		require.NoError(t, c.Raise(ctx, fmt.Sprint(i), now))
	}
	read := must(c.All(ctx))
	require.Len(t, read, 601)
	require.NoError(t, c.Raise(ctx, "a", now+1))
	require.NoError(t, c.Raise(ctx, "b", now))
	require.NoError(t, c.Drop(ctx, read))
	require.Equal(t, cache.Times{"a": now + 1, "b": now}, must(c.All(ctx)), "what arrived between reading and dropping stays")
	require.NoError(t, c.Drop(ctx, read), "keys may be gone already")
}

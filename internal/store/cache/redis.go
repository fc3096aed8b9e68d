package cache

import (
	"context"
	"maps"
	"slices"

	"github.com/redis/go-redis/v9"

	"albumen/internal/kit/coalesce"
)

// Redis is a cache that instances share, as one sorted set.
type Redis struct {
	client *redis.Client
	set    string
	raises *coalesce.Lookup[redis.Z, struct{}]
}

// NewRedis returns the cache that is kept under the name set.
func NewRedis(client *redis.Client, set string) Redis {
	return Redis{client: client, set: set, raises: coalesce.New(func(ctx context.Context, members []redis.Z) (map[redis.Z]struct{}, error) {
		return nil, client.ZAddGT(ctx, set, members...).Err()
	})}
}

// Raise implements Cache. Those that arrive together share a command.
func (r Redis) Raise(ctx context.Context, key string, at int64) error {
	_, _, err := r.raises.Get(ctx, redis.Z{Member: key, Score: float64(at)})
	return err
}

// Get implements Cache.
func (r Redis) Get(ctx context.Context, keys []string) (Times, error) {
	found := Times{}
	if len(keys) == 0 {
		return found, nil
	}
	scores, err := r.client.ZMScore(ctx, r.set, keys...).Result()
	for i, score := range scores {
		if score != 0 {
			found[keys[i]] = int64(score)
		}
	}
	return found, err
}

// All implements Cache.
func (r Redis) All(ctx context.Context) (Times, error) {
	members, err := r.client.ZRangeWithScores(ctx, r.set, 0, -1).Result()
	all := make(Times, len(members))
	for _, member := range members {
		all[member.Member.(string)] = int64(member.Score)
	}
	return all, err
}

var dropUnchanged = redis.NewScript(`
for i = 1, #ARGV, 2 do
	if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[i]) or 0) == tonumber(ARGV[i + 1]) then
		redis.call('ZREM', KEYS[1], ARGV[i])
	end
end
return 0`)

// Drop implements Cache.
func (r Redis) Drop(ctx context.Context, unchanged Times) error {
	const keysPerScript = 500 // Redis serves nobody else while a script runs
	for keys := range slices.Chunk(slices.Collect(maps.Keys(unchanged)), keysPerScript) {
		var pairs []any
		for _, key := range keys {
			pairs = append(pairs, key, unchanged[key])
		}
		if err := dropUnchanged.Run(ctx, r.client, []string{r.set}, pairs...).Err(); err != nil {
			return err
		}
	}
	return nil
}

package coalesce

import (
	"context"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThoseWhoWaitShareAQueryThatBeginsAfterThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var version, queries atomic.Int64
		proceed := make(chan struct{})
		lookup := New(func(ctx context.Context, keys []string) (map[string]int64, error) {
			queries.Add(1)
			values := map[string]int64{}
			for _, key := range keys {
				values[key] = version.Load()
			}
			<-proceed
			return values, ctx.Err()
		})
		var askers sync.WaitGroup
		ask := func(key string) {
			askedAt := version.Add(1)
			askers.Go(func() {
				value, found, err := lookup.Get(t.Context(), key)
				assert.True(t, found && err == nil && value >= askedAt, "%s: %d, asked at %d: %v", key, value, askedAt, err)
			})
			synctest.Wait()
		}
		for range atOnce + 1 {
			ask("the same")
		}
		for i := range mostKeys - 1 {
			ask(strconv.Itoa(i))
		}
		gone, leave := context.WithCancel(t.Context())
		leave()
		askers.Go(func() { _, _, _ = lookup.Get(gone, "leads the next batch, and leaves") })
		synctest.Wait()
		ask("follows")

		close(proceed)
		askers.Wait()
		require.EqualValues(t, atOnce+2, queries.Load())
	})
}

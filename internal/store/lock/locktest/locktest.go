// Package locktest is the one suite that every lock.Locker passes.
package locktest

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/store/lock"
)

// Run tests two lockers that guard the same names, such as those of two instances.
func Run(t *testing.T, one, other lock.Locker) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	hold := func(t *testing.T, locker lock.Locker, name string) func() {
		unlock, err := locker.Lock(ctx, name)
		require.NoError(t, err)
		return unlock
	}

	t.Run("one holder at a time", func(t *testing.T) {
		var inside, overlaps atomic.Int32
		var callers errgroup.Group
		for i := range 60 {
			callers.Go(func() error {
				unlock, err := []lock.Locker{one, other}[i%2].Lock(ctx, "busy")
				if err != nil {
					return err
				}
				defer unlock()
				if inside.Add(1) > 1 {
					overlaps.Add(1)
				}
				time.Sleep(time.Millisecond)
				inside.Add(-1)
				return nil
			})
		}
		require.NoError(t, callers.Wait())
		require.Zero(t, overlaps.Load())
	})

	t.Run("a queue for one name delays no other", func(t *testing.T) {
		unlock := hold(t, one, "crowded")
		var crowd errgroup.Group
		for range 100 {
			crowd.Go(func() error {
				unlock, err := other.Lock(ctx, "crowded")
				if err == nil {
					unlock()
				}
				return err
			})
		}
		hold(t, other, "quiet")()
		unlock()
		require.NoError(t, crowd.Wait())
	})

	t.Run("a waiter who gives up leaves the lock usable", func(t *testing.T) {
		unlock := hold(t, one, "abandoned")
		brief, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
		defer cancel()
		_, err := other.Lock(brief, "abandoned")
		require.ErrorIs(t, err, context.DeadlineExceeded)
		unlock()
		hold(t, other, "abandoned")()
	})
}

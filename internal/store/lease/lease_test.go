package lease_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/store/db"
	"albumen/internal/store/lease"
	"albumen/internal/testkit/apptest"
)

func keepers(t *testing.T, count int) []lease.Keeper {
	t.Parallel()
	environment, all := apptest.Environment(t), make([]lease.Keeper, count)
	for i := range all {
		all[i] = apptest.Open(t, environment).Leases
	}
	return all
}

func change(t *testing.T, keeper lease.Keeper, assignments string) {
	_, err := keeper.DB.Exec(t.Context(), "UPDATE leases SET "+assignments)
	require.NoError(t, err)
}

func runs(t *testing.T, keeper lease.Keeper, job lease.Job) bool {
	ran, err := keeper.Try(t.Context(), job)
	require.NoError(t, err)
	return ran
}

func nothing(context.Context) error { return nil }

func TestThreeInstancesRunEachTickOnce(t *testing.T) {
	all := keepers(t, 3)
	for range 20 {
		ran := make(chan struct{}, len(all))
		job := lease.Job{Name: "tick", AtLeast: time.Hour, Run: func(context.Context) error { ran <- struct{}{}; return nil }}
		var instances sync.WaitGroup
		for _, keeper := range all {
			instances.Go(func() { runs(t, keeper, job) })
		}
		instances.Wait()
		require.False(t, runs(t, all[0], job), "it rests for at least its interval")
		require.Len(t, ran, 1)
		change(t, all[0], "rests_until = rests_until - 3600000")
	}
}

func TestADeadHoldersLeaseLapses(t *testing.T) {
	keeper, job := keepers(t, 1)[0], lease.Job{Name: "job", Run: nothing}
	require.True(t, runs(t, keeper, job))
	change(t, keeper, "holder = 'dead', held_until = "+keeper.DB.Clock()+" + 3600000")
	require.False(t, runs(t, keeper, job))
	change(t, keeper, "held_until = "+keeper.DB.Clock()+" + 300")
	require.Eventually(t, func() bool { return runs(t, keeper, job) }, apptest.Patience, 20*time.Millisecond)
}

func TestALivingHolderRenewsAndStopsOnceItHasLostTheLease(t *testing.T) {
	all := keepers(t, 2)
	heldUntil := func() int64 {
		until, err := db.Value[int64](all[1].DB.Primary(t.Context()), "SELECT held_until FROM leases")
		require.NoError(t, err)
		return until
	}
	require.True(t, runs(t, all[0], lease.Job{Name: "job", AtMost: 6 * time.Second, Run: func(ctx context.Context) error {
		first := heldUntil()
		require.Eventually(t, func() bool { return heldUntil() > first }, apptest.Patience, 20*time.Millisecond)
		require.False(t, runs(t, all[1], lease.Job{Name: "job", Run: nothing}))
		change(t, all[1], "holder = 'successor'")
		require.Eventually(t, func() bool { return ctx.Err() != nil }, apptest.Patience, 20*time.Millisecond)
		return nil
	}}))
	require.Positive(t, heldUntil(), "it doesn't release what is no longer its own")
}

package clock

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	minute = int64(time.Minute / time.Millisecond)
	day    = 24 * 60 * minute
	year   = 365 * day
	start  = 50 * year
)

func TestNoJumpMakesTimePass(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	r := Reading{Believed: start, Shown: start}
	var truth, offset int64
	for range 10_000 {
		truth += random.Int64N(20 * minute)
		if random.IntN(20) == 0 {
			offset = []int64{0, year, -year, 2 * day}[random.IntN(4)]
		}
		before := r
		r, _ = r.next(start + truth + offset)
		require.LessOrEqual(t, r.Elapsed, truth)
		require.GreaterOrEqual(t, r.Elapsed, before.Elapsed)
		require.LessOrEqual(t, r.Believed, r.Shown)
	}
	require.Greater(t, r.Elapsed, truth*9/10, "only the steps with a jump are left out")
}

func TestADateIsBelievedADayAfterTheJumpToIt(t *testing.T) {
	r, jump := Reading{Believed: start, Shown: start}.next(start + year)
	require.Equal(t, 365*24*time.Hour, jump)
	for passed := 10 * minute; passed < day; passed += 10 * minute {
		r, jump = r.next(start + year + passed)
		require.Zero(t, jump)
		require.Equal(t, start+passed, r.Believed)
	}
	r, _ = r.next(start + year + day)
	require.Equal(t, start+year+day, r.Believed)
}

func TestAMachineThatSleepsEveryNightKeepsUp(t *testing.T) {
	r := Reading{Believed: start, Shown: start}
	for now := start; now < start+year; now += 10 * minute {
		if now%day < day/3 {
			r, _ = r.next(now)
			require.Less(t, now-r.Believed, 4*day)
		}
	}
}

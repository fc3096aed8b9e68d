package nightly

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/config"
	"albumen/internal/kit/id"
	"albumen/internal/ops/backup"
)

func TestDailyWeeklyAndMonthlyBackupsAreKept(t *testing.T) {
	var all []backup.Manifest
	night := func(at, passed time.Time) (ids []string) {
		all = append(all, backup.Manifest{ID: at.Format(time.DateOnly), TakenAt: at, Nightly: true})
		old := outdated(all, config.Periods{Days: 4, Weeks: 2, Months: 3}, passed)
		all = slices.DeleteFunc(all, func(m backup.Manifest) bool { return slices.Contains(old, m.ID) })
		for _, m := range all {
			ids = append(ids, m.ID)
		}
		return ids
	}
	at := time.Date(2026, 1, 1, 3, 15, 0, 0, time.UTC)
	all = append(all, backup.Manifest{ID: "by hand", TakenAt: at})
	var kept []string
	for range 150 {
		at = at.AddDate(0, 0, 1)
		kept = night(at, at)
	}
	require.Equal(t, []string{
		"by hand", "2026-03-01", "2026-04-01", "2026-05-01", "2026-05-18", "2026-05-25",
		"2026-05-28", "2026-05-29", "2026-05-30", "2026-05-31",
	}, kept)

	require.Subset(t, night(at.AddDate(10, 0, 0), at), kept, "the clock jumped ahead")
	longAgo := at.AddDate(-20, 0, 0)
	require.Subset(t, night(longAgo, longAgo), kept, "the clock went back")
}

func TestTheNightFollowsTheWallClock(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	require.NoError(t, err)
	last := func(day, hour int) string {
		return lastTime(config.TimeOfDay{Hour: 3, Minute: 15}, time.Date(2026, 3, day, hour, 0, 0, 0, berlin)).Format(time.RFC3339)
	}
	require.Equal(t, "2026-02-28T03:15:00+01:00", last(1, 3))
	require.Equal(t, "2026-03-29T03:15:00+02:00", last(29, 4))
}

func TestEachOriginalIsReadOnceInARoundOfTests(t *testing.T) {
	for range 100 {
		mediaID, reads := id.New(), 0
		for test := range int64(shares) {
			if inShare(mediaID, 40+test) {
				reads++
			}
		}
		require.Equal(t, 1, reads)
	}
}

package nightly

import (
	"context"
	"fmt"
	"slices"
	"time"

	"albumen/internal/config"
	"albumen/internal/ops/backup"
	"albumen/internal/store/clock"
	"albumen/internal/store/db"
)

// alwaysKept is how many of the newest nightly backups stay, whatever their dates.
const alwaysKept = 3

func (n *Nightly) prune(ctx context.Context, archive backup.Archive, zone *time.Location) error {
	// A jump of the clock must be noticed now, not at the next clean-up.
	now, _, err := clock.Tick(ctx, n.DB)
	if err != nil {
		return err
	}
	ids, err := archive.IDs(ctx)
	if err != nil {
		return err
	}
	manifests := make([]backup.Manifest, len(ids))
	for i, id := range ids {
		manifests[i], err = archive.Manifest(ctx, id)
		if err != nil {
			return err
		}
	}
	old := outdated(manifests, n.Config.BackupKeep, db.Time(now.Passed()).In(zone))
	if len(old) == 0 {
		return nil
	}
	pruned, err := n.Installation.PruneChosen(ctx, archive, func(current []string) ([]string, error) {
		if !slices.Equal(current, ids) {
			return nil, nil // a command has been at the place meanwhile, so the choice waits for the next night
		}
		return old, nil
	})
	if err == nil {
		n.Log.Info("pruned old backups", "backups", pruned.Backups, "bytes", pruned.Bytes)
	}
	return err
}

// outdated picks the backups to remove from all, which are oldest first. Passed is the latest time that has surely come.
//
// It counts only periods that have a backup, so neither a pause nor a jump of the clock ages any out. Of each period it keeps
// the first, so a backup of a damaged or restored library never pushes out that day's good one.
func outdated(all []backup.Manifest, keep config.Periods, passed time.Time) (old []string) {
	// A backup that the command made is the operator's. One with a date that isn't believed takes nobody's place.
	own := slices.DeleteFunc(slices.Clone(all), func(m backup.Manifest) bool { return !m.Nightly || m.TakenAt.After(passed) })
	kept := map[string]bool{}
	keepFirsts := func(count int, periodOf func(time.Time) string) {
		var firsts []string
		seen := map[string]bool{}
		for _, m := range own {
			if period := periodOf(m.TakenAt.In(passed.Location())); !seen[period] {
				seen[period] = true
				firsts = append(firsts, m.ID)
			}
		}
		for _, id := range firsts[max(0, len(firsts)-count):] {
			kept[id] = true
		}
	}
	keepFirsts(keep.Days, func(at time.Time) string { return at.Format(time.DateOnly) })
	keepFirsts(keep.Weeks, func(at time.Time) string { return fmt.Sprint(at.ISOWeek()) })
	keepFirsts(keep.Months, func(at time.Time) string { return at.Format("2006-01") })

	for _, m := range own[:max(0, len(own)-alwaysKept)] {
		if !kept[m.ID] {
			old = append(old, m.ID)
		}
	}
	return old
}

package nightly

import (
	"context"
	"errors"
	"hash/crc32"
	"time"

	"albumen/internal/account"
	"albumen/internal/config"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/ops/backup"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

const (
	runLease   = "nightly-backup"
	retryAfter = time.Hour

	// A little under a week, so that the test keeps its weekday although backups differ in length.
	testEvery = 6*24*time.Hour + 12*time.Hour
	// Each test reads one of this many shares of the originals, or all if they are this small.
	shares     = 13
	smallBytes = 1 << 30
)

// night is what one run needs to know.
type night struct {
	plan  plan
	place Place
	last  record
	zone  *time.Location
}

// BackUpIfDue makes the backup that is due or was asked for, unless another instance is at it.
func (n *Nightly) BackUpIfDue(ctx context.Context) error {
	n.backups.Lock()
	defer n.backups.Unlock()
	if _, due, err := n.due(ctx); !due || err != nil {
		return err
	}
	_, err := n.Leases.Try(ctx, lease.Job{Name: runLease, Run: func(ctx context.Context) error {
		// Another instance may have finished since the first look.
		tonight, due, err := n.due(ctx)
		if !due || err != nil {
			return err
		}
		wanted, stop := context.WithCancel(ctx)
		defer stop()
		go n.stopIfGivenUp(wanted, stop, tonight.place)
		cause := n.run(wanted, tonight)
		if wanted.Err() != nil {
			return ctx.Err() // a run that was cut short hasn't failed, and is still due
		}
		var failed error
		if cause != nil {
			failed = cause
			n.noteFailure(ctx, tonight.place, cause)
		}
		_, err = n.DB.Exec(ctx, "UPDATE backup_plan SET requested_at = 0, start_over = 0 WHERE requested_at = ?", tonight.plan.requestedAt)
		return errors.Join(failed, err)
	}})
	return err
}

// stopIfGivenUp ends a run when an admin chooses another place or passphrase, or none: a first backup may go on for days.
func (n *Nightly) stopIfGivenUp(ctx context.Context, stop func(), place Place) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(2 * time.Second):
		}
		p, err := readPlan(n.DB.Primary(ctx))
		if err != nil {
			continue
		}
		if current, _ := n.scheduled(p); current != place {
			stop()
		}
	}
}

func (n *Nightly) due(ctx context.Context) (tonight night, due bool, err error) {
	conn := n.DB.Primary(ctx)
	tonight.plan, err = readPlan(conn)
	if err != nil {
		return tonight, false, err
	}
	if n.placeName(tonight.plan) == "" {
		return tonight, false, n.Leases.Forget(ctx, runLease)
	}
	tonight.place, err = n.scheduled(tonight.plan)
	if err != nil {
		return tonight, false, nil // the status says why
	}
	tonight.zone, err = account.HomeZone(conn)
	if db.IsNoRows(err) {
		return tonight, false, nil // there is nothing to back up yet
	}
	if err != nil {
		return tonight, false, err
	}
	all, err := readRecords(conn)
	last := all.of(tonight.place)
	tonight.last = last

	missed := last.madeAt < lastTime(n.Config.BackupAt, time.Now().In(tonight.zone)).UnixMilli() || isFuture(last.madeAt)
	// A restart may have mended the cause, so it ends the rest.
	resting := within(last.failedAt, retryAfter) && last.failedAt >= n.started
	return tonight, tonight.plan.requestedAt > 0 || (missed && !resting), err
}

// lastTime is when a wall clock last showed that time of day.
func lastTime(at config.TimeOfDay, now time.Time) time.Time {
	onDay := func(day int) time.Time {
		return time.Date(now.Year(), now.Month(), day, at.Hour, at.Minute, 0, 0, now.Location())
	}
	if today := onDay(now.Day()); !today.After(now) {
		return today
	}
	return onDay(now.Day() - 1)
}

// run backs up, tests and prunes. Each step needs the one before, so old backups go only while the new ones are good.
func (n *Nightly) run(ctx context.Context, tonight night) *fault.Error {
	archive, err := n.Places.Open(ctx, tonight.place)
	if err != nil {
		return explain(err)
	}
	archive.StartOver = tonight.plan.startOver
	installation := n.Installation
	installation.Nightly = true
	pace := &pacer{inUse: n.InUse}
	installation.Pace = pace.wait

	made, err := installation.Backup(ctx, archive, false)
	if err != nil {
		return explain(err)
	}
	n.NoteBackup(ctx, tonight.place, made)
	n.Log.Info("backed up", "backup", made.ID, "media", made.Media, "copied", made.Copied, "copiedBytes", made.CopiedBytes)

	if tonight.plan.requestedAt > 0 || !within(tonight.last.testedAt, testEvery) {
		if err := n.test(ctx, installation, archive, tonight); err != nil {
			n.update(ctx, tonight.place, "tested_at = 0")
			return failedTest(err)
		}
	}
	if err := n.prune(ctx, archive, tonight.zone); err != nil {
		return failedPruning(err)
	}
	return nil
}

func (n *Nightly) test(ctx context.Context, installation backup.Installation, archive backup.Archive, tonight night) error {
	proof, err := installation.Prove(ctx, archive, func(newest backup.Manifest, m *library.Medium) bool {
		return newest.Bytes <= smallBytes || inShare(m.ID, tonight.last.tests)
	})
	if err != nil {
		return err
	}
	n.Log.Info("tested the backup", "read", proof.Read, "replaced", proof.Replaced, "lost", proof.Lost)
	n.update(ctx, tonight.place, "tested_at = ?, tests = tests + 1, lacking = CASE WHEN lacking > ? THEN lacking ELSE ? END",
		db.Now(), proof.Lost, proof.Lost)
	return nil
}

// inShare goes by the ID alone, so that each original has its turn however the library grows.
func inShare(mediaID string, test int64) bool {
	return int64(crc32.ChecksumIEEE([]byte(mediaID))%shares) == test%shares
}

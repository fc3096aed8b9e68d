package verify

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

// The rolling check takes small steps: at most 72,000 media or 36 GiB a day, and each medium once a month.
const (
	stepInterval   = 10 * time.Minute
	stepBytes      = 256 << 20
	bytesPerSecond = 16 << 20
	roundInterval  = 30 * 24 * time.Hour
	warmUp         = 5 * time.Minute // so that the check doesn't compete with a server's start
)

// Rolling is the check as scheduled work. With quick it reads no original, which S3 would bill for.
func (v *Verifier) Rolling(quick bool) lease.Job {
	started := time.Now()
	return lease.Job{Name: "rolling-check", AtLeast: stepInterval, Run: func(ctx context.Context) error {
		if time.Since(started) < warmUp {
			return nil
		}
		report, err := v.Step(ctx, quick)
		if len(report.Findings) > 0 {
			v.Log.Error("the rolling check found faults; run `storage-batch verify`",
				"findings", len(report.Findings), "first", report.Findings[0].Kind)
		}
		return err
	}}
}

// Step checks the next few media. After the last it checks the store and the quotas, and rests until the next round.
func (v *Verifier) Step(ctx context.Context, quick bool) (Report, error) {
	var after string
	var beganAt int64
	if err := v.DB.Primary(ctx).Row("SELECT check_after, check_began_at FROM installation").Scan(&after, &beganAt); err != nil {
		return Report{}, err
	}
	// A round that began in the future was dated by a clock that was ahead.
	if after == "" && beganAt > db.After(-roundInterval) && beganAt <= db.After(stepInterval) {
		return Report{}, nil
	}
	if after == "" {
		beganAt = db.Now()
	}
	r := &run{Verifier: v, Options: Options{Quick: quick}, workers: 1, pace: rate.NewLimiter(bytesPerSecond, 1<<20).WaitN}
	err := r.step(ctx, after, beganAt)
	return r.report, err
}

func (r *run) step(ctx context.Context, after string, beganAt int64) error {
	for page, err := range library.Stored(r.DB.Primary(ctx), after) {
		if err != nil {
			return err
		}
		if !r.Quick {
			page = withinBudget(page)
		}
		if err := r.checkMedia(ctx, page); err != nil {
			return err
		}
		_, err = r.DB.Exec(ctx, "UPDATE installation SET check_after = ?, check_began_at = ?", page[len(page)-1].ID, beganAt)
		return err
	}
	if after == "" {
		return nil // an empty library starts no round, so that the first photos don't wait a month
	}
	if err := r.checkStore(ctx); err != nil {
		return err
	}
	if err := r.checkQuotas(ctx); err != nil {
		return err
	}
	_, err := r.DB.Exec(ctx, "UPDATE installation SET check_after = '', check_ended_at = ?", db.Now())
	return err
}

// withinBudget ends with the medium that uses the budget up, however large that is.
func withinBudget(page []library.Medium) []library.Medium {
	var bytes int64
	for i := range page {
		bytes += page[i].Size
		if bytes >= stepBytes {
			return page[:i+1]
		}
	}
	return page
}

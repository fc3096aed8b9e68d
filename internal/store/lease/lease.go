// Package lease runs scheduled work once, however many instances there are, by the database's clock.
package lease

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

const defaultAtMost = 30 * time.Second

// Job is work that one instance does at a time.
type Job struct {
	Name    string
	AtLeast time.Duration // between the start of one run and the next
	AtMost  time.Duration // that a holder keeps the lease without renewing it; zero means 30 s
	Run     func(ctx context.Context) error
}

// Keeper takes leases for this instance.
type Keeper struct {
	DB  *db.DB
	Log *slog.Logger
}

// Repeat runs the job whenever it is due and no other instance has it, until the context ends.
func (k Keeper) Repeat(ctx context.Context, job Job) {
	look := min(max(job.AtLeast/10, 200*time.Millisecond), time.Minute)
	for {
		if _, err := k.Try(ctx, job); err != nil && ctx.Err() == nil {
			k.Log.Error("scheduled job failed", "job", job.Name, "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(look):
		}
	}
}

// Try runs the job if it is due and free.
func (k Keeper) Try(ctx context.Context, job Job) (ran bool, err error) {
	// A job is also due if its rest would outlast its interval, which means that the clock was ahead at its last run.
	return k.try(ctx, job, fmt.Sprintf(" AND rests_until - %s NOT BETWEEN 1 AND %d", k.DB.Clock(), job.AtLeast.Milliseconds()))
}

// Now runs the job though it may not be due, after waiting for any run that is under way.
func (k Keeper) Now(ctx context.Context, job Job) error {
	for {
		if ran, err := k.try(ctx, job, ""); ran || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// Held reports whether an instance has the job now. One that was killed still has it until its lease lapses.
func (k Keeper) Held(ctx context.Context, job Job) (bool, error) {
	clock, atMost := k.DB.Clock(), cmp.Or(job.AtMost, defaultAtMost).Milliseconds()
	left, err := db.Value[int64](k.DB.Primary(ctx), "SELECT held_until - "+clock+" FROM leases WHERE name = ?", job.Name)
	if db.IsNoRows(err) {
		return false, nil
	}
	if err != nil || left <= atMost {
		return left > 0, err
	}
	// A lease that ends too late was taken while the clock was ahead. Its holder may be alive, so it is shortened, not freed.
	_, err = k.DB.Exec(ctx, "UPDATE leases SET held_until = "+clock+" + ? WHERE name = ? AND held_until > "+clock+" + ?",
		atMost, job.Name, atMost)
	return true, err
}

func (k Keeper) try(ctx context.Context, job Job, andDue string) (ran bool, err error) {
	if held, err := k.Held(ctx, job); held || err != nil {
		return false, err
	}
	job.AtMost = cmp.Or(job.AtMost, defaultAtMost)
	clock, holder := k.DB.Clock(), id.New()
	free := "held_until <= " + clock + andDue
	// Looking first keeps an idle server from writing.
	isFree, err := db.Value[bool](k.DB.Primary(ctx), "SELECT "+free+" FROM leases WHERE name = ?", job.Name)
	if db.IsNoRows(err) {
		isFree = true
		_, err = k.DB.Exec(ctx, "INSERT INTO leases (name, holder, held_until, rests_until) VALUES (?, '', 0, 0)"+k.DB.KeepExisting("name"),
			job.Name)
	}
	if err != nil || !isFree {
		return false, err
	}
	won, err := k.DB.Exec(ctx,
		"UPDATE leases SET holder = ?, held_until = "+clock+" + ?, rests_until = "+clock+" + ? WHERE name = ? AND "+free,
		holder, job.AtMost.Milliseconds(), job.AtLeast.Milliseconds(), job.Name)
	if err != nil || won == 0 {
		return false, err
	}

	holding, stop := context.WithCancel(ctx)
	go k.renew(holding, stop, job, holder)
	err = job.Run(holding)
	stop()

	outcome := ", failed_at = 0, succeeded_at = " + clock
	switch {
	case ctx.Err() != nil:
		outcome = "" // a run that a shutdown cut short is neither a success nor a failure
	case err != nil:
		outcome = ", failed_at = " + clock
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_, releaseErr := k.DB.Exec(ctx, "UPDATE leases SET holder = '', held_until = 0"+outcome+" WHERE name = ? AND holder = ?",
		job.Name, holder)
	return true, errors.Join(err, releaseErr)
}

// Run says when a job last succeeded, and when it has failed since then. A time of 0 means never.
type Run struct {
	Name                  string
	SucceededAt, FailedAt int64
}

// LastRuns describes every job that has been tried.
func LastRuns(conn db.Conn) ([]Run, error) {
	return db.All(conn, func(r *Run) []any { return []any{&r.Name, &r.SucceededAt, &r.FailedAt} },
		"SELECT name, succeeded_at, failed_at FROM leases")
}

// renew extends the lease while the job runs, and stops the job once another instance could have it.
func (k Keeper) renew(ctx context.Context, stop func(), job Job, holder string) {
	lapse := time.AfterFunc(job.AtMost, stop)
	defer lapse.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(job.AtMost / 3):
		}
		asked := time.Now()
		held, err := k.DB.Exec(ctx, "UPDATE leases SET held_until = "+k.DB.Clock()+" + ? WHERE name = ? AND holder = ?",
			job.AtMost.Milliseconds(), job.Name, holder)
		switch {
		case err != nil:
		case held == 0:
			stop()
		default:
			lapse.Reset(job.AtMost - time.Since(asked))
		}
	}
}

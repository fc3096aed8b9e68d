package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"

	"albumen/internal/config"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/snapshot"
	"albumen/internal/ops/verify"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

// SnapshotsFolder is where the data folder keeps the copies of its database.
const SnapshotsFolder = "snapshots"

// With MySQL there is no data folder to lock. Instead one of the running servers holds this lease, which shows that there are any.
var serving = lease.Job{Name: "serving", AtLeast: 10 * time.Second, Run: func(ctx context.Context) error {
	<-ctx.Done()
	return nil
}}

func (a *App) operatorJobs() []lease.Job {
	jobs := []lease.Job{serving}
	if a.DB.Dialect == db.SQLite {
		jobs = []lease.Job{a.Snapshots().Job()}
	}
	if depth := a.Config.RollingCheck; depth != config.CheckOff {
		jobs = append(jobs, a.Verifier().Rolling(depth == config.CheckSizes || (depth == config.CheckAuto && a.disk == nil)))
	}
	return jobs
}

// Snapshots returns the keeper of the embedded database's snapshots.
func (a *App) Snapshots() snapshot.Keeper {
	return snapshot.Keeper{DB: a.DB, Folder: a.dataPath(SnapshotsFolder)}
}

func (a *App) snapshotBefore(ctx context.Context, occasion snapshot.Occasion) error {
	path, err := a.Snapshots().Take(ctx, occasion, time.Now())
	if err == nil {
		a.Log.Info("kept the database as it was", "snapshot", path)
	}
	return err
}

// checkAge runs before the first request. If an older database was put back by hand, it repeats the revocations that this lacks.
func (a *App) checkAge(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	_ = a.Purger.Guard().Protect(ctx) // KeepRevocations tries again, and reports the cause
}

// countStop records the stop in the store, so that any earlier copy of the database is recognised as old.
func (a *App) countStop() {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if err := a.Purger.Guard().Check(ctx); err != nil {
		a.Log.Warn("can't count the stop in the store", "error", err)
	}
}

// Verifier checks this installation.
func (a *App) Verifier() *verify.Verifier {
	return &verify.Verifier{DB: a.DB, Store: a.Store, Roots: a.Config.Roots(), Library: a.Library, Log: a.Log, Scratch: a.scratch()}
}

// scratch returns the folder for working files. It prefers the data folder, because /tmp is often in memory.
func (a *App) scratch() string {
	if a.DB.Dialect == db.SQLite && os.Getenv("TMPDIR") == "" {
		return a.Config.DataDir
	}
	return os.TempDir()
}

// Installation describes this installation as the source or target of a backup, a restore or a move.
func (a *App) Installation() backup.Installation {
	i := backup.Installation{
		DB: a.DB, Store: a.Store, Mark: a.Mark, Log: a.Log, Scratch: a.scratch(),
		Roots: a.Config.Roots(), Idle: a.keepIdle, DefaultQuota: int64(a.Config.DefaultQuota),
	}
	if a.DB.Dialect == db.SQLite {
		i.Preserve = func(ctx context.Context) error { return a.snapshotBefore(ctx, snapshot.BeforeRestore) }
	}
	return i
}

// Served reports whether a server runs on this installation. One on MySQL that was killed counts for 30 seconds more.
func (a *App) Served(ctx context.Context) (bool, error) {
	if a.DB.Dialect != db.SQLite {
		return a.Leases.Held(ctx, serving)
	}
	probe := flock.New(a.dataPath(serverLock))
	free, err := probe.TryLock()
	return !free, errors.Join(err, probe.Close(), a.handOverDataFolder())
}

// keepIdle fails while a server runs. It holds a data folder until Close, so that none starts there.
func (a *App) keepIdle(ctx context.Context) error {
	if a.DB.Dialect != db.SQLite {
		served, err := a.Served(ctx)
		if err == nil && served {
			return errors.New("a server is running on the MySQL database: stop all of them first")
		}
		return err
	}
	if a.idle == nil {
		a.idle = flock.New(a.dataPath(serverLock))
		a.onClose(a.idle.Close)
	}
	held, err := a.idle.TryLock()
	if err == nil && !held {
		return fmt.Errorf("a server is running on %s: stop it first", a.Config.DataDir)
	}
	return errors.Join(err, a.handOverDataFolder())
}

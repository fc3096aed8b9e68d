// Package nightly looks after the backups without an operator: it makes one each night, tests and prunes them,
// mends lost originals from them, and tells the admins what goes wrong.
package nightly

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"albumen/internal/account"
	"albumen/internal/config"
	"albumen/internal/kit/keyring"
	"albumen/internal/ops/backup"
	"albumen/internal/ops/verify"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

// Places reaches the places of backups. It is the part that depends on the installation's back ends.
type Places struct {
	// Open refuses a place that would be lost together with the installation, with ErrOwnPlace.
	Open func(context.Context, Place) (backup.Archive, error)
	// Exposure says what would take both the library and the backups in a place, if anything.
	Exposure func(Place) Exposure
	// Library is the folders of this machine that hold the database and the files.
	Library []string
}

// Nightly is one instance's part in that work. All of its state is in the database.
type Nightly struct {
	DB           *db.DB
	Config       config.Config
	Keys         keyring.Ring
	Log          *slog.Logger
	Leases       lease.Keeper
	Accounts     *account.Accounts
	Installation backup.Installation
	Verifier     *verify.Verifier
	Places       Places
	InUse        func(context.Context) bool // whether somebody has the app open
	Every        time.Duration              // how often Run looks for work

	backups, mending, notices chore
	started                   int64
	wake                      chan struct{}
}

// Ready finishes a Nightly whose exported fields are set.
func (n *Nightly) Ready() *Nightly {
	n.started, n.wake = db.Now(), make(chan struct{}, 1)
	return n
}

// Run does the work until the context ends. A backup may take days, so the rest doesn't wait for it.
func (n *Nightly) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() {
		n.attempt(ctx, "back up", n.BackUpIfDue)
		n.repeat(ctx, n.Every, n.wake, "back up", n.BackUpIfDue)
	})
	loops.Go(func() { n.repeat(ctx, 4*n.Every, nil, "mend originals from the backup", n.Mend) })
	loops.Go(func() {
		n.attempt(ctx, "seal the secrets of backups with the new key", n.reseal)
		// By the first look, a night that was missed is being caught up, and so isn't reported as late.
		n.repeat(ctx, 4*n.Every, nil, "send a notification", n.Notify)
	})
	loops.Wait()
}

func (n *Nightly) repeat(ctx context.Context, every time.Duration, wake <-chan struct{}, what string, work func(context.Context) error) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-wake:
		case <-time.After(every):
		}
		n.attempt(ctx, what, work)
	}
}

func (n *Nightly) attempt(ctx context.Context, what string, work func(context.Context) error) {
	if err := work(ctx); err != nil && ctx.Err() == nil {
		n.Log.Error("can't "+what, "error", err)
	}
}

// alone runs work unless another instance is at it. The lease isn't told of a failure: it would report that until the work
// next runs, which may be never.
func (n *Nightly) alone(ctx context.Context, name string, work func(context.Context) error) error {
	var failure error
	_, err := n.Leases.Try(ctx, lease.Job{Name: name, Run: func(ctx context.Context) error {
		failure = work(ctx)
		return nil
	}})
	return errors.Join(failure, err)
}

// chore is work that runs once at a time in a process, and may rest before it tries the same thing again.
type chore struct {
	sync.Mutex
	tried   map[string]bool
	triedAt time.Time
}

// fresh reports whether a thing hasn't been tried for about that long.
func (c *chore) fresh(thing string, rest time.Duration) bool {
	if time.Since(c.triedAt) > rest {
		c.tried = nil
	}
	return !c.tried[thing]
}

func (c *chore) noteTried(thing string) {
	if c.tried == nil {
		c.tried, c.triedAt = map[string]bool{}, time.Now()
	}
	c.tried[thing] = true
}

// within reports whether a time lies in the last span. One in the future was noted while the clock was ahead, and doesn't count.
func within(at int64, span time.Duration) bool { return at > db.After(-span) && !isFuture(at) }

func isFuture(at int64) bool { return at > db.After(time.Hour) }

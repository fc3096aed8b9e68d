// Package cleanup is the clean-up pass: it ends what has expired and removes what was marked.
package cleanup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"albumen/internal/account"
	"albumen/internal/intake/device"
	"albumen/internal/intake/upload"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/library/deletion"
	"albumen/internal/ops/rollback"
	"albumen/internal/store/blob"
	"albumen/internal/store/clock"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
	"albumen/internal/store/outbox"
)

// Interval is the time between a server's passes.
const Interval = 10 * time.Minute

// Lease names the lease that a pass holds.
const Lease = "purge"

// Purger cleans up an installation.
type Purger struct {
	DB       *db.DB
	Store    blob.Store
	Outbox   *outbox.Outbox
	Accounts *account.Accounts
	Library  *library.Library
	Uploads  *upload.Uploads
	Devices  *device.Devices
	Log      *slog.Logger
}

// Result counts what a pass did.
type Result struct {
	ExpiredUploads, OldTrash, Accounts, StrayUploads int
	RemovedMedia, FailedMedia                        int
}

// Job is the pass as scheduled work.
func (p *Purger) Job() lease.Job {
	return lease.Job{Name: Lease, AtLeast: Interval, Run: func(ctx context.Context) error {
		result, err := p.Pass(ctx)
		if result != (Result{}) {
			p.Log.Info("cleaned up", "expiredUploads", result.ExpiredUploads, "oldTrash", result.OldTrash, "accounts", result.Accounts,
				"strayUploads", result.StrayUploads, "removedMedia", result.RemovedMedia, "failedMedia", result.FailedMedia)
		}
		return err
	}}
}

// Guard keeps a pass from acting on a database that is older than its files.
func (p *Purger) Guard() rollback.Guard {
	return rollback.Guard{DB: p.DB, Store: p.Store, Uploads: p.Uploads, Log: p.Log}
}

// Pass runs every step, even if one fails. It is safe beside requests and beside another pass.
func (p *Purger) Pass(ctx context.Context) (result Result, failures error) {
	if err := p.Guard().Check(ctx); err != nil {
		return result, err
	}
	note := func(step string, err error) {
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", step, err))
		}
	}
	now, err := p.readClock(ctx)
	if err != nil {
		return result, err
	}
	note("release stranded events", p.Outbox.ReleaseStranded(ctx))
	result.ExpiredUploads, err = p.Uploads.Expire(ctx, now)
	note("expire uploads", err)
	note("age the trash", p.Library.AgeTrash(ctx, now))
	result.OldTrash, err = p.Library.DestroyOldTrash(ctx, now)
	note("destroy old trash", err)
	result.Accounts, err = p.eraseAccounts(ctx)
	note("erase deleted accounts", err)

	swept, err := deletion.Sweep(ctx, p.DB, p.Store, now)
	result.RemovedMedia, result.FailedMedia = swept.Removed, swept.Failed
	note("remove files", err)
	note(fmt.Sprintf("the files of %d media are left for the next pass", swept.Failed), swept.FirstFailure)
	note("discard the pieces of playback copies", p.discardPieces(ctx))

	result.StrayUploads, err = p.Uploads.AbortStrays(ctx, now)
	note("abort stray uploads", err)
	note("end abandoned uploads in chunks", p.Devices.ExpireTransfers(ctx, now))
	note("forget expired sessions", p.Accounts.ForgetExpired(ctx, now))
	return result, failures
}

func (p *Purger) readClock(ctx context.Context) (clock.Reading, error) {
	now, jump, err := clock.Tick(ctx, p.DB)
	switch {
	case errors.Is(err, fault.ErrStorageFull):
		return clock.Last(p.DB.Primary(ctx)) // on a full disk the pass must go on, because it is what makes room
	case jump < -time.Minute:
		p.Log.Warn("the clock has gone back since the last clean-up", "by", (-jump).Round(time.Second).String())
	case jump > 0:
		p.Log.Warn("the clock has jumped ahead, or Albumen wasn't running; the trash doesn't age by that time",
			"by", jump.Round(time.Second).String())
	}
	return now, err
}

func (p *Purger) eraseAccounts(ctx context.Context) (erased int, failures error) {
	userIDs, failures := p.Accounts.Deleted(ctx)
	for _, userID := range userIDs {
		err := errors.Join(p.Uploads.EraseUser(ctx, userID), p.Library.EraseUser(ctx, userID))
		if err == nil {
			err = p.Accounts.Erase(ctx, userID)
		}
		if err == nil {
			erased++
		}
		failures = errors.Join(failures, err)
	}
	return erased, failures
}

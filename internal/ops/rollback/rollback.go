// Package rollback notices a database that is older than its files, and keeps it from undoing what happened since.
//
// Such a database takes a finished upload for an abandoned one, a photo that its owner brought back for old trash,
// and a revoked link for a good one.
// It is recognised by a count of clean-up passes that is kept both in the database and in the store.
package rollback

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/account"
	"albumen/internal/account/revocation"
	"albumen/internal/intake/upload"
	"albumen/internal/library"
	"albumen/internal/library/deletion"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

const countKey = "state/clean-ups"

// Guard watches one installation.
type Guard struct {
	DB      *db.DB
	Store   blob.Store
	Uploads *upload.Uploads
	Log     *slog.Logger
}

// Check must succeed before anything is deleted for its age. It counts as a pass.
func (g Guard) Check(ctx context.Context) error {
	count, err := g.compare(ctx)
	if err != nil {
		return err
	}
	// On a full disk the pass must go on: it is what makes room.
	if err := g.count(ctx, count+1); err != nil && ctx.Err() == nil {
		g.Log.Warn("can't count the clean-up pass", "error", err)
	}
	return nil
}

// Protect is Check for a copy of the database: counting in the store would make the real one look old.
func (g Guard) Protect(ctx context.Context) error {
	_, err := g.compare(ctx)
	return err
}

func (g Guard) compare(ctx context.Context) (count int64, err error) {
	// The store's count is read first and written last. So it is higher only if the database is an older copy.
	stored, err := g.storedCount(ctx)
	if err != nil {
		return 0, fmt.Errorf("read %s: %w", countKey, err)
	}
	counted, err := db.Value[int64](g.DB.Primary(ctx), "SELECT clean_ups FROM installation")
	if err != nil || counted >= stored {
		return counted, err
	}
	g.Log.Warn("an older database was put back: everyone is logged out, and the trash stays until it is emptied; " +
		"run `storage-batch verify`")
	return stored, g.disarm(ctx, stored)
}

func (g Guard) storedCount(ctx context.Context) (int64, error) {
	object, err := g.Store.Open(ctx, countKey)
	if errors.Is(err, blob.ErrNotFound) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	defer object.Close()
	written, err := io.ReadAll(io.LimitReader(object, 32))
	count, _ := strconv.ParseUint(string(written), 10, 62) // a damaged count says no more than a missing one
	return int64(count), err
}

func (g Guard) count(ctx context.Context, count int64) error {
	if _, err := g.DB.Exec(ctx, "UPDATE installation SET clean_ups = ? WHERE clean_ups < ?", count, count); err != nil {
		return err
	}
	written := strconv.FormatInt(count, 10)
	if err := g.Store.Put(ctx, countKey, strings.NewReader(written), int64(len(written))); err != nil {
		return err
	}
	// Revocations are copied after the count is raised, so a database that lacks one of them is recognised as older.
	return revocation.Copy(ctx, g.DB, g.Store)
}

// disarm completes the uploads whose bytes are all there, revokes again what was revoked since, holds the trash,
// and forgets what was to be removed.
func (g Guard) disarm(ctx context.Context, count int64) error {
	if err := g.Uploads.CompleteArrived(ctx); err != nil {
		return err
	}
	revoked, err := revocation.InStore(ctx, g.Store)
	if err != nil {
		return err
	}
	if err := Revoke(ctx, g.DB, revoked); err != nil {
		return err
	}
	return g.DB.Tx(ctx, func(tx *db.Tx) error {
		if err := account.StartAfresh(tx); err != nil {
			return err
		}
		if err := tx.Exec("DELETE FROM downloads"); err != nil {
			return err
		}
		// The store may be a new one.
		if err := revocation.CopyAgain(tx); err != nil {
			return err
		}
		if err := deletion.ForgetAll(tx); err != nil {
			return err
		}
		if err := library.HoldTrash(tx); err != nil {
			return err
		}
		// What the checks knew is out of date too.
		if err := library.ClearFindings(tx, library.FindingFilter{}); err != nil {
			return err
		}
		return tx.Exec("UPDATE installation SET rewound_at = ?, clean_ups = ?, check_after = '', check_began_at = 0", db.Now(), count)
	})
}

// Mark makes a copy of the database count as older than any store, however it is put back.
func Mark(ctx context.Context, saved *db.DB) error {
	tables, err := saved.Tables(ctx)
	if err != nil || !slices.Contains(tables, "installation") {
		return err // a schema from before the count starts it at 0, behind any store that has one
	}
	return saved.Tx(ctx, func(tx *db.Tx) error {
		// With no lease to wait for, the first pass runs as the server starts.
		if err := tx.Exec("DELETE FROM leases"); err != nil {
			return err
		}
		return tx.Exec("UPDATE installation SET clean_ups = -1")
	})
}

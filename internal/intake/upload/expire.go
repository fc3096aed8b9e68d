package upload

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/clock"
	"albumen/internal/store/db"
)

// Expire refunds the reservations that were abandoned, and returns how many.
func (u *Uploads) Expire(ctx context.Context, reading clock.Reading) (expired int, err error) {
	latest := reading.Beyond(Lifetime)
	if _, err := u.DB.Exec(ctx, "UPDATE uploads SET expires_at = ? WHERE expires_at > ?", latest, latest); err != nil {
		return 0, fmt.Errorf("shorten the reservations of a clock that was ahead: %w", err)
	}
	now := reading.Passed()
	for {
		due, err := db.Grouped(u.DB.Primary(ctx), `SELECT u.user_id, u.id FROM uploads u
			WHERE u.expires_at <= ? AND EXISTS (SELECT 1 FROM revisions r WHERE r.user_id = u.user_id) LIMIT ?`, now, library.MaxBatch)
		if err != nil {
			return expired, fmt.Errorf("find abandoned uploads: %w", err)
		}
		if len(due) == 0 {
			return expired, nil
		}
		for userID, ids := range due {
			var abandoned []reservation
			err := u.locked(ctx, userID, func(tx *db.Tx) (err error) {
				// The client may have come back meanwhile.
				abandoned, err = reservations(tx.Conn, "id IN (?) AND expires_at <= ?", ids, now)
				if err != nil {
					return err
				}
				return discard(tx, abandoned)
			})
			if err != nil && !errors.Is(err, db.ErrUserGone) {
				return expired, fmt.Errorf("discard the abandoned uploads of user %s: %w", userID, err)
			}
			expired += len(abandoned)
		}
	}
}

// EraseUser discards the reservations of a deleted account.
func (u *Uploads) EraseUser(ctx context.Context, userID string) error {
	for more := true; more; {
		err := u.DB.Tx(ctx, func(tx *db.Tx) error {
			batch, err := reservations(tx.Conn, "user_id = ? LIMIT ?", userID, library.MaxBatch)
			if err != nil {
				return err
			}
			more = len(batch) == library.MaxBatch
			return discard(tx, batch)
		})
		if err != nil {
			return fmt.Errorf("discard the uploads of user %s: %w", userID, err)
		}
	}
	return nil
}

// AbortStrays discards old uploads in parts that no reservation knows, and returns how many. One failure doesn't stop the rest.
func (u *Uploads) AbortStrays(ctx context.Context, now clock.Reading) (aborted int, failures error) {
	for stray, err := range u.Store.Unfinished(ctx, db.Time(now.Passed()).Add(-Lifetime)) {
		if err != nil {
			return aborted, errors.Join(failures, fmt.Errorf("list the store's unfinished uploads: %w", err))
		}
		_, uploadID, _ := blob.ParseKey(stray.Key)
		reserved, err := u.DB.Primary(ctx).Exists("SELECT 1 FROM uploads WHERE id = ? AND parts_id = ?", uploadID, stray.PartsID)
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("look for the reservation of %s: %w", stray.Key, err))
			continue
		}
		if reserved {
			continue
		}
		if err := u.Store.AbortParts(ctx, stray.Key, stray.PartsID); err != nil {
			failures = errors.Join(failures, fmt.Errorf("discard the parts of %s: %w", stray.Key, err))
			continue
		}
		aborted++
	}
	return aborted, failures
}

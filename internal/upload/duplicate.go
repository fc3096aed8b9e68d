package upload

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"albumen/internal/blob"
	"albumen/internal/db"
	"albumen/internal/library"
)

// duplicate is a medium that has the bytes of a declared file.
type duplicate struct {
	blob.Keys
	size int64
}

// recordLosses looks for the duplicates' originals in the store, because a user who hears "duplicate" may delete their copy.
// It reports whether any is gone or has another size.
func (u *Uploads) recordLosses(ctx context.Context, duplicates []duplicate) (found bool, err error) {
	losses := make([]string, len(duplicates))
	var checks errgroup.Group
	checks.SetLimit(storeRequestsAtOnce)
	for i, d := range duplicates {
		checks.Go(func() error {
			switch size, err := u.Store.Size(ctx, d.Original()); {
			case errors.Is(err, blob.ErrNotFound):
				losses[i] = library.MissingOriginal
			case err != nil:
				return err
			case size != d.size:
				losses[i] = library.DamagedOriginal
			}
			return nil
		})
	}
	if err := checks.Wait(); err != nil {
		return false, err
	}
	for i, kind := range losses {
		if kind == "" {
			continue
		}
		if err := u.DB.Tx(ctx, func(tx *db.Tx) error { return library.RecordLoss(tx, duplicates[i].Keys, kind) }); err != nil {
			return false, err
		}
		found = true
	}
	return found, nil
}

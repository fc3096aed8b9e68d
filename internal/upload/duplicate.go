package upload

import (
	"context"

	"golang.org/x/sync/errgroup"

	"albumen/internal/blob"
	"albumen/internal/db"
	"albumen/internal/library"
)

// recordLosses looks for the duplicates' originals in the store, because a user who hears "duplicate" may delete their copy.
// It returns the places of the items whose originals are gone, unreadable or of another size.
func (u *Uploads) recordLosses(ctx context.Context, userID string, files []File, items []Item) (lost []int, err error) {
	keysOf := func(i int) blob.Keys { return blob.Keys{UserID: userID, MediaID: items[i].MediaID} }
	losses := make([]error, len(items))
	var checks errgroup.Group
	checks.SetLimit(storeRequestsAtOnce)
	for i, item := range items {
		if item.Status != statusDuplicate {
			continue
		}
		checks.Go(func() error {
			if losses[i] = blob.Check(ctx, u.Store, keysOf(i).Original(), blob.Content{Size: files[i].Size}, true); blob.IsLost(losses[i]) {
				return nil
			}
			return losses[i]
		})
	}
	if err := checks.Wait(); err != nil {
		return nil, err
	}
	for i, loss := range losses {
		if loss == nil {
			continue
		}
		if err := u.DB.Tx(ctx, func(tx *db.Tx) error { return library.RecordLoss(tx, keysOf(i), library.KindOfLoss(loss)) }); err != nil {
			return nil, err
		}
		lost = append(lost, i)
	}
	return lost, nil
}

package upload

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"albumen/internal/library"
	"albumen/internal/store/blob"
)

// recordLosses rehashes the duplicates' originals, because a user who hears "duplicate" may delete their copy.
// That costs less than the upload that it saves. It returns the places of the items whose originals are lost.
func (u *Uploads) recordLosses(ctx context.Context, userID string, items []Item) (lost []int, err error) {
	const rehashedAtOnce = 4
	var mediaIDs []string
	for _, item := range items {
		if item.Status == statusDuplicate && !slices.Contains(mediaIDs, item.MediaID) {
			mediaIDs = append(mediaIDs, item.MediaID)
		}
	}
	if len(mediaIDs) == 0 {
		return nil, nil
	}
	originals := library.Originals{DB: u.DB, Store: u.Store}
	checks, checking := errgroup.WithContext(ctx)
	checks.SetLimit(rehashedAtOnce)
	for _, mediaID := range mediaIDs {
		checks.Go(func() error {
			return u.rehashing.check(checking, originals, blob.Keys{UserID: userID, MediaID: mediaID})
		})
	}
	if err := checks.Wait(); err != nil {
		return nil, err
	}
	u.rehashing.forget(mediaIDs)

	lostIDs, err := library.LostAmong(u.DB.Primary(ctx), mediaIDs)
	for i, item := range items {
		if item.Status == statusDuplicate && slices.Contains(lostIDs, item.MediaID) {
			lost = append(lost, i)
		}
	}
	return lost, err
}

// rehashing outlasts a request. Reading films may take longer than a proxy waits, and the client's next try must get further.
type rehashing struct {
	running singleflight.Group
	soundAt sync.Map // by medium, until a request has been answered by it
}

// check succeeds once the original is known to be sound, or its loss is on record.
func (r *rehashing) check(ctx context.Context, originals library.Originals, keys blob.Keys) error {
	const remembered, longestRead = time.Hour, time.Hour
	if at, ok := r.soundAt.Load(keys.MediaID); ok && time.Since(at.(time.Time)) < remembered {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	outcome := r.running.DoChan(keys.MediaID, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestRead)
		defer cancel()
		err := originals.Check(ctx, keys)
		if err == nil {
			r.soundAt.Store(keys.MediaID, time.Now())
		}
		return nil, err
	})
	select {
	case <-ctx.Done():
		return ctx.Err()
	case done := <-outcome:
		if blob.IsLost(done.Err) {
			return nil // or it is a new upload's, which the worker will refuse
		}
		return done.Err
	}
}

func (r *rehashing) forget(mediaIDs []string) {
	for _, mediaID := range mediaIDs {
		r.soundAt.Delete(mediaID)
	}
}

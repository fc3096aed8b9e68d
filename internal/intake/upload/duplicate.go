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

// recordLosses hashes the duplicates' originals again, because a user who is told "duplicate" may delete their own copy.
// Reading a file costs less than the upload that it saves. It returns the indexes of the items whose originals are lost.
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
	if err != nil {
		return nil, err
	}
	for i, item := range items {
		if item.Status == statusDuplicate && slices.Contains(lostIDs, item.MediaID) {
			lost = append(lost, i)
		}
	}
	return lost, nil
}

// rehashing holds the checks of originals, which go on when their request ends. Reading long videos may take longer than
// a proxy waits, and the client's next try must not begin from zero.
type rehashing struct {
	running singleflight.Group
	soundAt sync.Map // when each medium was found sound; forgotten once a request has used the result
}

// check succeeds once the original is known to be sound, or its loss is on record.
func (r *rehashing) check(ctx context.Context, originals library.Originals, keys blob.Keys) error {
	const (
		remembered  = time.Hour
		longestRead = time.Hour
	)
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
			return nil // Check has recorded the loss, unless the medium is so new that a worker has yet to look at it
		}
		return done.Err
	}
}

func (r *rehashing) forget(mediaIDs []string) {
	for _, mediaID := range mediaIDs {
		r.soundAt.Delete(mediaID)
	}
}

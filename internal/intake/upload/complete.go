package upload

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

const (
	storeRequestsAtOnce = 16
	longestJoin         = time.Hour // well within the deletion record of an upload that is cancelled meanwhile
)

var errIncomplete = fault.New(fault.Conflict, "incomplete", "Not all of the file has arrived. Ask for the upload's missing parts and send them.")

// Complete turns the uploads whose bytes are all in the store into media. It is safe to repeat.
func (u *Uploads) Complete(ctx context.Context, caller library.Caller, uploadIDs []string) ([]Item, error) {
	arrived, answered, err := u.finishAll(ctx, caller, uploadIDs)
	if err != nil {
		return nil, err
	}
	if len(arrived) > 0 {
		err := u.locked(ctx, payer(caller), func(tx *db.Tx) error { return u.settle(tx, caller, arrived) })
		if err != nil {
			return nil, err
		}
	}
	// An earlier request, or one that runs beside this, may have completed any of them.
	done, err := completed(u.DB.Primary(ctx), caller, uploadIDs)
	if err != nil {
		return nil, err
	}
	items := make([]Item, len(uploadIDs))
	for i, uploadID := range uploadIDs {
		answer, ok := answered[uploadID]
		switch {
		case done[uploadID]:
			items[i] = Item{Status: statusDone, MediaID: uploadID}
		case ok:
			items[i] = answer
		default:
			items[i] = refused(errNoUpload)
		}
	}
	return items, u.noteAlbums(ctx, caller, items)
}

// finishAll returns the uploads that are whole and wait to be admitted, and answers for those that were refused or mended a medium.
func (u *Uploads) finishAll(ctx context.Context, caller library.Caller, ids []string) (arrived []string, answered map[string]Item, err error) {
	pending, err := withLosses(u.DB.Primary(ctx), madeBy(caller, "id IN (?)", ids))
	if err != nil {
		return nil, nil, err
	}
	// Bytes that are found count only if the right store is in place, before and after.
	if err := blob.Confirm(ctx, u.Store); err != nil {
		return nil, nil, err
	}
	answers := make([]Item, len(pending))
	var checks errgroup.Group
	checks.SetLimit(storeRequestsAtOnce)
	for i := range pending {
		checks.Go(func() error {
			mendedID, err := u.finish(ctx, caller, &pending[i])
			if why := fault.From(err); why != nil && why.Kind != fault.Unavailable {
				answers[i] = refused(why)
				return nil
			}
			if mendedID != "" {
				answers[i] = Item{Status: statusDone, MediaID: mendedID}
			}
			return err
		})
	}
	if err := checks.Wait(); err != nil {
		return nil, nil, err
	}
	if err := blob.Confirm(ctx, u.Store); err != nil {
		return nil, nil, err
	}
	answered = map[string]Item{}
	for i, r := range pending {
		if answers[i].Status == "" {
			arrived = append(arrived, r.ID)
		} else {
			answered[r.ID] = answers[i]
		}
	}
	return arrived, answered, nil
}

// noteAlbums says where the media are, which may not be where they were meant to go.
func (u *Uploads) noteAlbums(ctx context.Context, caller library.Caller, items []Item) error {
	mediaIDs := make([]string, len(items))
	for i, item := range items {
		mediaIDs[i] = item.MediaID
	}
	receipts, err := u.Library.Receipts(ctx, caller, mediaIDs)
	for i, receipt := range receipts {
		items[i].AlbumIDs = receipt.AlbumIDs
	}
	return err
}

// finishObject succeeds once the whole original is in the store.
func (u *Uploads) finishObject(ctx context.Context, r *reservation) error {
	if r.partsID != "" {
		// While some S3 servers join the parts, they show neither those nor the object.
		unlock, err := u.Locker.Lock(ctx, "join:"+r.ID)
		if err != nil {
			return err
		}
		defer unlock()
		// Joining a film may outlast the client's patience. It goes on, so that asking again finds it done.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), longestJoin)
		defer cancel()
	}
	state, err := u.progressOf(ctx, r)
	switch {
	case err != nil || state.whole:
		return err
	case len(state.stored) < blob.PartCount(r.Size):
		return errIncomplete
	}
	if err = u.Store.JoinParts(ctx, r.object()); errors.Is(err, blob.ErrNotFound) {
		return errIncomplete
	}
	return err
}

// settle reads the reservations again: another request or the clean-up may have taken some.
func (u *Uploads) settle(tx *db.Tx, caller library.Caller, uploadIDs []string) error {
	settled, err := reservations(tx.Conn, "id IN (?)", uploadIDs)
	if err != nil {
		return err
	}
	albums, err := destinations(tx.Conn, caller, uploadIDs)
	if err != nil {
		return err
	}
	var bytes int64
	arrivals, mediaIDs := make([]library.Arrival, len(settled)), make([]string, len(settled))
	for i, r := range settled {
		arrivals[i], bytes = r.Arrival, bytes+r.Size
		arrivals[i].AlbumIDs, mediaIDs[i] = albums[r.ID], r.ID
	}
	if err := tx.Exec("DELETE FROM uploads WHERE id IN (?)", uploadIDs); err != nil {
		return err
	}
	if err := quota.Settle(tx, payer(caller), bytes); err != nil {
		return err
	}
	if err := u.Library.Admit(tx, payer(caller), arrivals); err != nil {
		return err
	}
	if err := library.NoteSender(tx, caller, arrivals); err != nil {
		return err
	}
	return noteGuest(tx, caller, "guest_media", "media_id", mediaIDs)
}

// destinations returns each upload's albums, without those that the caller has lost since reserving.
func destinations(conn db.Conn, caller library.Caller, uploadIDs []string) (map[string][]string, error) {
	byAlbum, err := db.Grouped(conn, "SELECT album_id, upload_id FROM upload_albums WHERE upload_id IN (?)", uploadIDs)
	if err != nil {
		return nil, err
	}
	byUpload := map[string][]string{}
	for albumID, ids := range byAlbum {
		err := library.Require(conn, caller, library.Contributor, library.AnAlbum, albumID)
		if fault.From(err) != nil {
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, uploadID := range ids {
			byUpload[uploadID] = append(byUpload[uploadID], albumID)
		}
	}
	return byUpload, nil
}

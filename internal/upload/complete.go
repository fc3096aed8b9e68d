package upload

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"albumen/internal/blob"
	"albumen/internal/db"
	"albumen/internal/fault"
	"albumen/internal/library"
	"albumen/internal/quota"
)

const storeRequestsAtOnce = 16

var errIncomplete = fault.New(fault.Conflict, "incomplete", "Not all of the file has arrived. Ask for the upload's missing parts and send them.")

// Complete turns the uploads whose bytes are all in the store into media. It is safe to repeat.
func (u *Uploads) Complete(ctx context.Context, caller library.Caller, uploadIDs []string) ([]Item, error) {
	pending, err := withLosses(u.DB.Primary(ctx), madeBy(caller, "id IN (?)", uploadIDs))
	if err != nil {
		return nil, err
	}
	problems, mendedIDs := make([]error, len(pending)), make([]string, len(pending))
	var checks errgroup.Group
	checks.SetLimit(storeRequestsAtOnce)
	for i := range pending {
		checks.Go(func() error {
			if mendedIDs[i], problems[i] = u.finish(ctx, caller, &pending[i]); fault.From(problems[i]) != nil {
				return nil
			}
			return problems[i]
		})
	}
	if err := checks.Wait(); err != nil {
		return nil, err
	}
	var arrived []string
	refusals, mended := map[string]*fault.Error{}, map[string]string{}
	for i, r := range pending {
		if refusals[r.ID], mended[r.ID] = fault.From(problems[i]), mendedIDs[i]; problems[i] == nil && mendedIDs[i] == "" {
			arrived = append(arrived, r.ID)
		}
	}
	settled := 0
	if len(arrived) > 0 {
		err := u.locked(ctx, payer(caller), func(tx *db.Tx) (err error) {
			settled, err = u.settle(tx, caller, arrived)
			return err
		})
		if err != nil {
			return nil, err
		}
	}

	var done map[string]bool
	if settled < len(uploadIDs) {
		done, err = completed(u.DB.Primary(ctx), caller, uploadIDs)
	}
	items := make([]Item, len(uploadIDs))
	for i, uploadID := range uploadIDs {
		switch {
		case settled == len(uploadIDs) || done[uploadID]:
			items[i] = Item{Status: statusDone, MediaID: uploadID}
		case refusals[uploadID] != nil:
			items[i] = refused(refusals[uploadID])
		case mended[uploadID] != "":
			items[i] = Item{Status: statusDone, MediaID: mended[uploadID]}
		default:
			items[i] = refused(errNoUpload)
		}
	}
	return items, err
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

// settle reads the reservations again: another request or the clean-up may have taken some. It returns how many were left.
func (u *Uploads) settle(tx *db.Tx, caller library.Caller, uploadIDs []string) (int, error) {
	settled, err := reservations(tx.Conn, "id IN (?)", uploadIDs)
	if err != nil {
		return 0, err
	}
	albums, err := destinations(tx, caller, uploadIDs)
	if err != nil {
		return 0, err
	}
	var bytes int64
	arrivals, mediaIDs := make([]library.Arrival, len(settled)), make([]string, len(settled))
	for i, r := range settled {
		arrivals[i], bytes = r.Arrival, bytes+r.Size
		arrivals[i].AlbumIDs, mediaIDs[i] = albums[r.ID], r.ID
	}
	if err := tx.Exec("DELETE FROM uploads WHERE id IN (?)", uploadIDs); err != nil {
		return 0, err
	}
	if err := quota.Settle(tx, payer(caller), bytes); err != nil {
		return 0, err
	}
	if err := u.Library.Admit(tx, payer(caller), arrivals); err != nil {
		return 0, err
	}
	return len(settled), noteGuest(tx, caller, "guest_media", "media_id", mediaIDs)
}

// destinations returns each upload's albums, without those that the caller has lost since reserving.
func destinations(tx *db.Tx, caller library.Caller, uploadIDs []string) (map[string][]string, error) {
	byAlbum, err := db.Grouped(tx.Conn, "SELECT album_id, upload_id FROM upload_albums WHERE upload_id IN (?)", uploadIDs)
	if err != nil {
		return nil, err
	}
	byUpload := map[string][]string{}
	for albumID, ids := range byAlbum {
		err := library.Require(tx.Conn, caller, library.Contributor, library.AnAlbum, albumID)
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

package upload

import (
	"context"
	"errors"
	"fmt"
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
	// longestJoin is much shorter than a deletion record lasts. If an upload is cancelled while its parts are joined,
	// the clean-up still removes the result.
	longestJoin = time.Hour
)

var errIncomplete = fault.New(fault.Conflict, "incomplete",
	"Not all of the file has arrived. Ask for the upload's missing parts and send them.")

// Complete turns the uploads whose bytes are all in the store into media. It is safe to repeat.
func (u *Uploads) Complete(ctx context.Context, caller library.Caller, uploadIDs []string) ([]Item, error) {
	arrived, answered, err := u.finishAll(ctx, caller, uploadIDs)
	if err != nil {
		return nil, fmt.Errorf("check that uploads have arrived: %w", err)
	}
	if len(arrived) > 0 {
		err := u.locked(ctx, payer(caller), func(tx *db.Tx) error { return u.settle(tx, caller, arrived) })
		if err != nil {
			return nil, fmt.Errorf("turn uploads into media: %w", err)
		}
	}
	// An earlier request, or one that runs beside this, may have completed any of them.
	done, err := completed(u.DB.Primary(ctx), caller, uploadIDs)
	if err != nil {
		return nil, fmt.Errorf("read which uploads are completed: %w", err)
	}
	items := make([]Item, len(uploadIDs))
	for i, uploadID := range uploadIDs {
		answer, isAnswered := answered[uploadID]
		switch {
		case done[uploadID]:
			items[i] = Item{Status: statusDone, MediaID: uploadID}
		case isAnswered:
			items[i] = answer
		default:
			items[i] = refused(errNoUpload)
		}
	}
	if err := u.noteAlbums(ctx, caller, items); err != nil {
		return nil, fmt.Errorf("read the albums of completed uploads: %w", err)
	}
	return items, nil
}

// finishAll sorts uploads into two groups. The arrived ones are whole and wait to become media.
// The answered ones need nothing more, because they were refused or have mended a medium.
func (u *Uploads) finishAll(
	ctx context.Context, caller library.Caller, uploadIDs []string,
) (arrived []string, answered map[string]Item, err error) {
	pending, err := withLosses(u.DB.Primary(ctx), madeBy(caller, "id IN (?)", uploadIDs))
	if err != nil {
		return nil, nil, err
	}
	// A file that is found on the wrong disk or in the wrong bucket doesn't count, so the store is confirmed before and after.
	if err := blob.Confirm(ctx, u.Store); err != nil {
		return nil, nil, err
	}
	answers := make([]Item, len(pending))
	var checks errgroup.Group
	checks.SetLimit(storeRequestsAtOnce)
	for i := range pending {
		checks.Go(func() error {
			mendedID, err := u.finish(ctx, caller, &pending[i])
			if why := refusalIn(err); why != nil {
				answers[i] = refused(why)
				return nil
			}
			if err != nil {
				return fmt.Errorf("upload %s: %w", pending[i].ID, err)
			}
			if mendedID != "" {
				answers[i] = Item{Status: statusDone, MediaID: mendedID}
			}
			return nil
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

// noteAlbums fills in the albums that the items' media are in. An album that they were meant for may be gone by now.
func (u *Uploads) noteAlbums(ctx context.Context, caller library.Caller, items []Item) error {
	mediaIDs := make([]string, len(items))
	for i, item := range items {
		mediaIDs[i] = item.MediaID
	}
	receipts, err := u.Library.Receipts(ctx, caller, mediaIDs)
	if err != nil {
		return err
	}
	for i, receipt := range receipts {
		items[i].AlbumIDs = receipt.AlbumIDs
	}
	return nil
}

// finishObject succeeds once the whole original is in the store. It joins the parts of a file that was sent in several.
func (u *Uploads) finishObject(ctx context.Context, r *reservation) error {
	if r.partsID != "" {
		// While some S3 servers join the parts, they show neither those nor the object. So a second request waits for the first.
		unlock, err := u.Locker.Lock(ctx, "join:"+r.ID)
		if err != nil {
			return fmt.Errorf("wait for another request to join the parts: %w", err)
		}
		defer unlock()
		// Joining a long video may take longer than the client waits. It goes on, so that the next request finds it done.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), longestJoin)
		defer cancel()
	}
	state, err := u.progressOf(ctx, r)
	if err != nil {
		return err
	}
	if state.whole {
		return nil
	}
	if len(state.stored) < blob.PartCount(r.Size) {
		return errIncomplete
	}
	err = u.Store.JoinParts(ctx, r.object())
	if errors.Is(err, blob.ErrNotFound) {
		return errIncomplete
	}
	if err != nil {
		return fmt.Errorf("join the parts: %w", err)
	}
	return nil
}

// settle replaces reservations with media. It reads them again, because another request or the clean-up may have taken some.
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
	arrivals := make([]library.Arrival, len(settled))
	for i, r := range settled {
		arrivals[i] = r.Arrival
		arrivals[i].AlbumIDs = albums[r.ID]
		arrivals[i].FromGuest = caller.Link != nil
		bytes += r.Size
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
	return library.NoteSender(tx, caller, arrivals)
}

// destinations returns each upload's albums, without those that the caller may no longer add to.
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

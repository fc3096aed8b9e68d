package upload

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// Uploading a file again mends a medium whose original is lost or damaged. The file is sent like any other, to a key of its own,
// and is then copied. So no URL ever writes to an existing medium, and a cancelled or garbled upload can't harm what is left of it.
// A medium whose only file is in a connected folder gets a stored original in the same way.

var errDamaged = fault.New(fault.Conflict, "damaged", "The stored bytes don't have the declared SHA-256. Upload the file again.")

// withLosses reads reservations, and for each the medium that it can mend.
func withLosses(conn db.Conn, which db.Match) ([]reservation, error) {
	return db.All(conn, func(r *reservation) []any { return append(r.fields(), &r.lostID) },
		"SELECT "+reservationColumns+", "+library.LostMediumOfUpload(conn)+" FROM uploads WHERE "+which.SQL, which.Args...)
}

// finish succeeds once an upload is whole. If it has then mended a medium, and so is over, it returns that medium's ID.
func (u *Uploads) finish(ctx context.Context, caller library.Caller, r *reservation) (mendedID string, err error) {
	if err := u.finishObject(ctx, r); err != nil {
		return "", err
	}
	// A guest's upload mends nothing: the guest must not learn what the owner has, nor bring it into the album.
	if r.lostID == "" || caller.Link != nil {
		return "", nil
	}
	unlock, err := u.Locker.Lock(ctx, "mend:"+r.ID)
	if err != nil {
		return "", fmt.Errorf("wait for another request to mend medium %s: %w", r.lostID, err)
	}
	defer unlock()
	// Copying a long video may take longer than a proxy waits, so it goes on without the request. It ends before a deletion
	// record would, so that the clean-up still removes the copy if the upload or the medium is deleted meanwhile.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), urlLifetime)
	defer cancel()
	mendedID, err = u.mend(ctx, caller, r.ID)
	if err != nil {
		return "", fmt.Errorf("mend medium %s: %w", r.lostID, err)
	}
	return mendedID, nil
}

// mend copies an upload over the lost original. It reads the reservation again, because another request may have done so first.
func (u *Uploads) mend(ctx context.Context, caller library.Caller, uploadID string) (mendedID string, err error) {
	found, err := withLosses(u.DB.Primary(ctx), madeBy(caller, "id = ?", uploadID))
	if err != nil {
		return "", err
	}
	if len(found) == 0 || found[0].lostID == "" {
		return "", nil
	}
	r := found[0]
	lost := blob.Keys{UserID: r.userID, MediaID: r.lostID}
	_, err = blob.Copy(ctx, u.Store, r.keys().Original(), u.Store, lost.Original(), blob.Content{Size: r.Size, SHA256: r.SHA256})
	if blob.IsLost(err) {
		if err := u.Cancel(ctx, caller, r.ID); err != nil && !errors.Is(err, errNoUpload) {
			return "", err
		}
		return "", errDamaged
	}
	if err != nil {
		return "", err
	}
	err = u.locked(ctx, r.userID, func(tx *db.Tx) error {
		mendedID = "" // the transaction may be tried again
		exists, err := library.NowStored(tx, r.lostID, r.SHA256)
		if err != nil {
			return err
		}
		if !exists {
			return nil // the medium was deleted or its file has changed meanwhile, so the upload becomes a new one
		}
		albums, err := destinations(tx.Conn, caller, []string{r.ID})
		if err != nil {
			return err
		}
		if err := discard(tx, found); err != nil {
			return err
		}
		mendedID = r.lostID
		return u.Library.Mended(tx, caller, r.lostID, albums[r.ID])
	})
	return mendedID, err
}

package upload

import (
	"context"
	"errors"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// A file whose medium has lost its original is sent like any other, to a key of its own. So no URL ever writes an
// original's key, and a cancelled or garbled upload can't take away what remains there.

var errDamaged = fault.New(fault.Conflict, "damaged", "The stored bytes don't have the declared SHA-256. Upload the file again.")

// withLosses reads reservations, and for each the medium that it can mend.
func withLosses(conn db.Conn, which db.Match) ([]reservation, error) {
	return db.All(conn, func(r *reservation) []any { return append(r.fields(), &r.lostID) },
		"SELECT "+reservationColumns+", "+library.LostMediumOfUpload(conn)+" FROM uploads WHERE "+which.SQL, which.Args...)
}

// finish succeeds once an upload is whole. If it has then mended a medium, and so is over, it returns that medium's ID.
func (u *Uploads) finish(ctx context.Context, caller library.Caller, r *reservation) (mendedID string, err error) {
	// A guest must not learn what the owner has, nor bring it into the album.
	if err := u.finishObject(ctx, r); err != nil || r.lostID == "" || caller.Link != nil {
		return "", err
	}
	unlock, err := u.Locker.Lock(ctx, "mend:"+r.ID)
	if err != nil {
		return "", err
	}
	defer unlock()
	// Copying a film may outlast a proxy's patience. It goes on, but not beyond a deletion record of either key.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), urlLifetime)
	defer cancel()
	return u.mend(ctx, caller, r.ID)
}

func (u *Uploads) mend(ctx context.Context, caller library.Caller, uploadID string) (mendedID string, err error) {
	found, err := withLosses(u.DB.Primary(ctx), madeBy(caller, "id = ?", uploadID))
	if err != nil || len(found) == 0 || found[0].lostID == "" {
		return "", err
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
		mendedID = ""
		// If the medium was deleted meanwhile, the upload becomes one of its own.
		if there, err := tx.Exists("SELECT 1 FROM media WHERE id = ? AND state <> ?", r.lostID, library.Corrupt); err != nil || !there {
			return err
		}
		albums, err := destinations(tx.Conn, caller, []string{r.ID})
		if err != nil {
			return err
		}
		if err := discard(tx, found); err != nil {
			return err
		}
		mendedID = r.lostID
		return u.Library.Mended(tx, r.lostID, albums[r.ID])
	})
	return mendedID, err
}

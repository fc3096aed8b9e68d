// Package upload takes a file from a reservation of quota, through the store, to a medium.
package upload

import (
	"context"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/library/deletion"
	"albumen/internal/library/quota"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/lock"
)

const (
	// MaxSize is the largest file.
	MaxSize = 100 << 30
	// A URL dies well before its reservation, and before the deletion record of a cancelled one.
	urlLifetime = deletion.Afterlife / 2
	// Lifetime is how long a reservation is kept after its URLs were last asked for.
	Lifetime = 24 * time.Hour
)

// The statuses of an item.
const (
	statusUpload    = "upload"
	statusDuplicate = "duplicate"
	statusDone      = "done"
	statusRefused   = "refused"
)

var errNoUpload = fault.Missing("upload")

// Uploads is the uploads under way.
type Uploads struct {
	DB      *db.DB
	Store   blob.Store
	Locker  lock.Locker
	Library *library.Library

	rehashing rehashing
}

// Item is the answer for one file.
type Item struct {
	Status   string `json:"status" enum:"upload,duplicate,done,refused"`
	UploadID string `json:"uploadId,omitempty"`
	Parts    []Part `json:"parts,omitzero" required:"false" doc:"Those still to send"`
	MediaID  string `json:"mediaId,omitempty"`
	Code     string `json:"code,omitempty"`
	Detail   string `json:"detail,omitempty"`

	AlbumIDs     []string `json:"albumIds,omitempty" doc:"If done, the albums that it is in. One that the caller has lost is not among them"`
	Restored     bool     `json:"restored,omitempty" doc:"The duplicate was in the trash, and has left it"`
	Archived     bool     `json:"archived,omitempty" doc:"The duplicate is archived, and stays so"`
	AddedToAlbum bool     `json:"addedToAlbum,omitempty" doc:"The duplicate was not in the album, and has joined it"`
}

func refused(why *fault.Error) Item {
	return Item{Status: statusRefused, Code: why.Code, Detail: why.Detail}
}

// reservation is a row of uploads. Its ID becomes the medium's, which makes completing safe to repeat.
type reservation struct {
	library.Arrival
	userID, partsID string
	lostID          string // a medium that has lost these bytes; only withLosses reads it
}

const reservationColumns = "id, user_id, name, size, sha256, modified_at, parts_id"

func (r *reservation) fields() []any {
	return []any{&r.ID, &r.userID, &r.Name, &r.Size, &r.SHA256, &r.ModifiedAt, &r.partsID}
}

func (r *reservation) keys() blob.Keys { return blob.Keys{UserID: r.userID, MediaID: r.ID} }

func (r *reservation) bytes() library.Bytes { return library.Bytes{SHA256: r.SHA256, Size: r.Size} }

func (r *reservation) object() blob.Upload {
	return blob.Upload{Key: r.keys().Original(), Size: r.Size, SHA256: r.SHA256, PartsID: r.partsID}
}

func reservations(conn db.Conn, where string, args ...any) ([]reservation, error) {
	return db.All(conn, (*reservation).fields, "SELECT "+reservationColumns+" FROM uploads WHERE "+where, args...)
}

// locked runs a transaction under the user's lock, so that a burst waits outside the database.
func (u *Uploads) locked(ctx context.Context, userID string, work func(*db.Tx) error) error {
	unlock, err := u.Locker.Lock(ctx, "quota:"+userID)
	if err != nil {
		return err
	}
	defer unlock()
	return u.DB.TxFor(ctx, userID, work)
}

// Cancel releases a reservation.
func (u *Uploads) Cancel(ctx context.Context, caller library.Caller, uploadID string) error {
	return u.locked(ctx, payer(caller), func(tx *db.Tx) error {
		found, err := reservationsOf(tx.Conn, caller, "id = ?", uploadID)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return errNoUpload
		}
		return discard(tx, found)
	})
}

// discard refunds reservations, and leaves whatever was sent for them to the clean-up.
func discard(tx *db.Tx, discarded []reservation) error {
	for _, r := range discarded {
		if err := refundGuest(tx, r); err != nil {
			return err
		}
		removed, err := tx.Count("DELETE FROM uploads WHERE id = ?", r.ID)
		if err != nil {
			return err
		}
		if removed == 0 {
			continue
		}
		if err := quota.Release(tx, r.userID, r.Size); err != nil {
			return err
		}
		if err := deletion.Mark(tx, deletion.Files{Keys: r.keys(), PartsID: r.partsID}); err != nil {
			return err
		}
	}
	return nil
}

// Reserved reports whether a key belongs to an upload under way.
func (u *Uploads) Reserved(ctx context.Context, key string) (bool, error) {
	_, uploadID, _ := blob.ParseKey(key)
	return u.DB.Primary(ctx).Exists("SELECT 1 FROM uploads WHERE id = ?", uploadID)
}

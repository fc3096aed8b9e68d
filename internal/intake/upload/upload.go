// Package upload takes a file from a reservation of quota, through the store, to a medium.
package upload

import (
	"context"
	"fmt"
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
	// A URL expires well before its reservation does. It also expires before the deletion record of a cancelled upload,
	// so the clean-up still removes bytes that are sent late.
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
	// NewSpool makes the place for a file that is sent to the server itself. The expected size may be 0.
	NewSpool func(expected int64) (blob.Spool, error)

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

	AlbumIDs []string `json:"albumIds,omitempty" doc:"If done, the albums that it is in. One that the caller has lost is not among them"`

	Restored     bool `json:"restored,omitempty" doc:"The duplicate was in the trash, and has left it"`
	Archived     bool `json:"archived,omitempty" doc:"The duplicate is archived, and stays so"`
	AddedToAlbum bool `json:"addedToAlbum,omitempty" doc:"The duplicate was not in the album, and has joined it"`
}

func refused(why *fault.Error) Item {
	return Item{Status: statusRefused, Code: why.Code, Detail: why.Detail}
}

// refusalIn returns the fault in err if it refuses only one file. Any other error, such as an outage, fails the whole request.
func refusalIn(err error) *fault.Error {
	if fault.Is(err, fault.Unavailable) {
		return nil
	}
	return fault.From(err)
}

// reservation is a row of uploads. Its ID becomes the medium's, which makes completing safe to repeat.
type reservation struct {
	library.Arrival
	userID, partsID string
	lostID          string // a medium that has lost these bytes; only withLosses reads it
}

const reservationColumns = "id, user_id, name, size, sha256, modified_at, folder_date, parts_id"

func (r *reservation) fields() []any {
	return []any{&r.ID, &r.userID, &r.Name, &r.Size, &r.SHA256, &r.ModifiedAt, &r.FolderDate, &r.partsID}
}

func (r *reservation) keys() blob.Keys { return blob.Keys{UserID: r.userID, MediaID: r.ID} }

func (r *reservation) bytes() library.Bytes { return library.Bytes{SHA256: r.SHA256, Size: r.Size} }

func (r *reservation) object() blob.Upload {
	return blob.Upload{Key: r.keys().Original(), Size: r.Size, SHA256: r.SHA256, PartsID: r.partsID}
}

func reservations(conn db.Conn, where string, args ...any) ([]reservation, error) {
	return db.All(conn, (*reservation).fields, "SELECT "+reservationColumns+" FROM uploads WHERE "+where, args...)
}

// ownReservation reads one of the caller's reservations, or fails with errNoUpload.
func ownReservation(conn db.Conn, caller library.Caller, uploadID string) (reservation, error) {
	found, err := reservationsOf(conn, caller, "id = ?", uploadID)
	if err != nil {
		return reservation{}, err
	}
	if len(found) == 0 {
		return reservation{}, errNoUpload
	}
	return found[0], nil
}

// locked runs a transaction under the user's lock, so that a burst of their requests waits without holding database connections.
func (u *Uploads) locked(ctx context.Context, userID string, work func(*db.Tx) error) error {
	unlock, err := u.Locker.Lock(ctx, "quota:"+userID)
	if err != nil {
		return fmt.Errorf("lock the quota: %w", err)
	}
	defer unlock()
	return u.DB.TxFor(ctx, userID, work)
}

// Cancel releases a reservation.
func (u *Uploads) Cancel(ctx context.Context, caller library.Caller, uploadID string) error {
	err := u.locked(ctx, payer(caller), func(tx *db.Tx) error {
		r, err := ownReservation(tx.Conn, caller, uploadID)
		if err != nil {
			return err
		}
		return discard(tx, []reservation{r})
	})
	if err != nil {
		return fmt.Errorf("cancel upload %s: %w", uploadID, err)
	}
	return nil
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
	reserved, err := u.DB.Primary(ctx).Exists("SELECT 1 FROM uploads WHERE id = ?", uploadID)
	if err != nil {
		return false, fmt.Errorf("look for the reservation of %s: %w", key, err)
	}
	return reserved, nil
}

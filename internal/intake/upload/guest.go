package upload

import (
	"fmt"
	"math/bits"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/store/db"
)

// A guest uploads through a link into its album. The files become the album's owner's, and count against both
// the link's cap and the owner's quota. No answer to a guest tells what else the owner has.

const (
	// MaxGuestFiles keeps a cap in bytes from being filled with millions of tiny files.
	MaxGuestFiles = 20_000
	// A signed URL can't be withdrawn, so this is how long a guest can still send bytes after a link is revoked.
	guestURLLifetime = 15 * time.Minute
)

// errNoRoom gives no figure, and is the same whether the cap or the owner's quota is reached.
var errNoRoom = fault.New(fault.Conflict, "link_full", "This album has no room left for that file. Ask whoever sent you the link.")

// payer is the user whose library and quota take a caller's uploads.
func payer(caller library.Caller) string {
	if caller.Link != nil {
		return caller.Link.OwnerID
	}
	return caller.UserID
}

func urlLifetimeFor(caller library.Caller) time.Duration {
	if caller.Link != nil {
		return guestURLLifetime
	}
	return urlLifetime
}

// madeBy narrows a condition to the reservations that the caller made: the owner and each guest have their own.
func madeBy(caller library.Caller, where string, args ...any) db.Match {
	const byGuest = "EXISTS (SELECT 1 FROM guest_uploads g WHERE g.upload_id = uploads.id"
	wanted := db.Match{SQL: where, Args: args}.And("user_id = ?", payer(caller))
	if link := caller.Link; link != nil {
		return wanted.And(byGuest+" AND g.link_id = ? AND g.guest = ?)", link.ID, link.Guest)
	}
	return wanted.And("NOT " + byGuest + ")")
}

func reservationsOf(conn db.Conn, caller library.Caller, where string, args ...any) ([]reservation, error) {
	own := madeBy(caller, where, args...)
	return reservations(conn, own.SQL, own.Args...)
}

// anonymous reports whether the caller is a guest who sent no key. Such guests can't be told apart, so none may see or resume uploads.
func anonymous(caller library.Caller) bool {
	return caller.Link != nil && caller.Link.Guest == ""
}

// known finds the media and the reservations that already have some of these hashes, as far as the caller may learn of them.
func known(conn db.Conn, caller library.Caller, hashes []string) (held map[library.Bytes]string, pending []reservation, err error) {
	if caller.Link == nil {
		held, err = library.Holding(conn, caller.UserID, hashes)
	} else {
		held, err = library.HoldingForGuest(conn, caller.Link, hashes)
	}
	if err != nil || anonymous(caller) {
		return held, nil, err
	}
	pending, err = reservationsOf(conn, caller, "sha256 IN (?)", hashes)
	return held, pending, err
}

// chargeGuest holds bytes under both the link's cap and the owner's quota, or says why it holds none.
// Each UPDATE tests its own limit, so requests that run at once can't exceed it together.
func chargeGuest(tx *db.Tx, link *library.Link, bytes int64) (*fault.Error, error) {
	if room, err := roomForGuests(tx.Conn, link); err != nil || bytes > room {
		return errNoRoom, err
	}
	underCap, err := tx.Count(`UPDATE links SET uploaded_bytes = uploaded_bytes + ?, uploaded_files = uploaded_files + 1
		WHERE id = ? AND uploaded_bytes + ? <= upload_cap AND uploaded_files < ?`, bytes, link.ID, bytes, MaxGuestFiles)
	if err != nil || underCap == 0 {
		return errNoRoom, err
	}
	if fits, err := quota.Reserve(tx, link.OwnerID, bytes); err != nil || fits {
		return nil, err
	}
	return errNoRoom, refundLink(tx, link.ID, bytes)
}

// roomForGuests is the owner's free space, rounded down by up to a 32nd of their quota, because a guest can measure it by
// trying sizes. The link's own bytes are left out of the rounding. Otherwise a guest could reserve a few bytes at a time,
// see where the rounded figure jumps, and so learn the exact one.
func roomForGuests(conn db.Conn, link *library.Link) (int64, error) {
	storage, err := quota.Of(conn, link.OwnerID)
	if err != nil {
		return 0, err
	}
	taken, err := db.Value[int64](conn, "SELECT uploaded_bytes FROM links WHERE id = ?", link.ID)
	if err != nil {
		return 0, err
	}
	// The step is a power of two, so that it doesn't give the quota away.
	step := int64(1) << bits.Len64(uint64(storage.LimitBytes/64))
	return (storage.Free()+taken)/step*step - taken, nil
}

// refundGuest gives an upload's bytes back to the link that it came through, if any. Its row must still be there.
func refundGuest(tx *db.Tx, r reservation) error {
	linkID, err := db.Value[string](tx.Conn, "SELECT link_id FROM guest_uploads WHERE upload_id = ?"+tx.ForUpdate(), r.ID)
	if db.IsNoRows(err) {
		return nil
	}
	if err != nil {
		return err
	}
	return refundLink(tx, linkID, r.Size)
}

func refundLink(tx *db.Tx, linkID string, bytes int64) error {
	return tx.Exec("UPDATE links SET uploaded_bytes = uploaded_bytes - ?, uploaded_files = uploaded_files - 1 WHERE id = ?", bytes, linkID)
}

// noteGuest records who sent these uploads, unless it was the owner.
func noteGuest(tx *db.Tx, caller library.Caller, ids []string) error {
	if caller.Link == nil {
		return nil
	}
	rows := make([][]any, len(ids))
	for i, id := range ids {
		rows[i] = []any{id, caller.Link.ID, caller.Link.Guest}
	}
	return tx.Insert("guest_uploads (upload_id, link_id, guest)", rows, tx.KeepExisting("upload_id"))
}

// completed returns those of the uploads that have become the caller's media.
func completed(conn db.Conn, caller library.Caller, uploadIDs []string) (map[string]bool, error) {
	done := map[string]bool{}
	if link := caller.Link; link != nil {
		ids, err := library.SentByGuest(conn, link, uploadIDs)
		for _, id := range ids {
			done[id] = true
		}
		return done, err
	}
	roles, err := library.Roles(conn, caller, library.AMedium, uploadIDs)
	for id, role := range roles {
		done[id] = role == library.Owner
	}
	return done, err
}

// DiscardGuests releases what guests have reserved through these links. The transaction must be the owner's.
func DiscardGuests(tx *db.Tx, linkIDs []string) error {
	found, err := reservations(tx.Conn, "id IN (SELECT upload_id FROM guest_uploads WHERE link_id IN (?))", linkIDs)
	if err != nil {
		return fmt.Errorf("find the uploads of guests: %w", err)
	}
	if err := discard(tx, found); err != nil {
		return fmt.Errorf("discard the uploads of guests: %w", err)
	}
	return nil
}

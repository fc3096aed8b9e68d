package upload

import (
	"context"
	"fmt"
	"slices"
	"time"

	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/store/db"
)

// Nobody can ask a guest whether they will come back. So a guest's idle reservation can be resumed as long as any other,
// but gives way to a file that needs its room.

// guestPatience is how long after its last request a guest's reservation becomes idle. It covers the lifetime of the URLs,
// and as long again for a slow part that began just before they expired. A guest who is still sending has asked for new URLs by then.
const guestPatience = 2 * guestURLLifetime

// idleBound is the latest expiry of a reservation that is idle.
func idleBound() int64 { return db.After(Lifetime - guestPatience) }

// Pause makes a guest's reservations idle at once, as when their page is closed.
func (u *Uploads) Pause(ctx context.Context, guest library.Caller, uploadIDs []string) error {
	expiry := idleBound() - time.Minute.Milliseconds() // the extra minute is for instances whose clocks lag
	own := madeBy(guest, "id IN (?) AND expires_at > ?", uploadIDs, expiry)
	err := u.locked(ctx, payer(guest), func(tx *db.Tx) error {
		return tx.Exec("UPDATE uploads SET expires_at = ? WHERE "+own.SQL, append([]any{expiry}, own.Args...)...)
	})
	if err != nil {
		return fmt.Errorf("pause a guest's uploads: %w", err)
	}
	return nil
}

// GuestReservations counts a link's uploads that are under way, and the bytes of those that are idle.
func GuestReservations(conn db.Conn, linkID string) (underWay int, idleBytes int64, err error) {
	bound := idleBound()
	err = conn.Row(`SELECT COUNT(CASE WHEN u.expires_at > ? THEN 1 END), COALESCE(SUM(CASE WHEN u.expires_at <= ? THEN u.size END), 0)
		FROM guest_uploads g`+conn.ThenJoin()+"uploads u ON u.id = g.upload_id WHERE g.link_id = ?", bound, bound, linkID).
		Scan(&underWay, &idleBytes)
	if err != nil {
		return 0, 0, fmt.Errorf("count the uploads of link %s: %w", linkID, err)
	}
	return underWay, idleBytes, nil
}

// makeRoom discards the longest idle reservations if that lets a file in, and reports whether it did.
// A guest displaces only the guests of the same link.
func (b *batch) makeRoom(file File) (bool, error) {
	byGuests := db.Match{SQL: "SELECT 1 FROM guest_uploads g WHERE g.upload_id = uploads.id"}
	if link := b.caller.Link; link != nil {
		byGuests = db.Match{SQL: byGuests.SQL + " AND g.link_id = ?", Args: []any{link.ID}}
	}
	idle, err := reservations(b.tx.Conn, "user_id = ? AND expires_at <= ? AND EXISTS ("+byGuests.SQL+") ORDER BY expires_at, id",
		append([]any{payer(b.caller), idleBound()}, byGuests.Args...)...)
	if err != nil {
		return false, fmt.Errorf("find idle guests: %w", err)
	}
	idle = slices.DeleteFunc(idle, func(r reservation) bool {
		return slices.ContainsFunc(b.resumed, func(own reservation) bool { return own.ID == r.ID })
	})
	room, err := b.room()
	if err != nil {
		return false, fmt.Errorf("measure the room that is left: %w", err)
	}
	for i, r := range idle {
		room += r.Size
		if room >= file.Size {
			return true, discard(b.tx, idle[:i+1])
		}
	}
	return false, nil
}

// room is the size of the largest file that the caller could reserve.
func (b *batch) room() (int64, error) {
	link := b.caller.Link
	if link == nil {
		storage, err := quota.Of(b.tx.Conn, b.caller.UserID)
		return storage.Free(), err
	}
	underCap, err := db.Value[int64](b.tx.Conn, "SELECT upload_cap - uploaded_bytes FROM links WHERE id = ?", link.ID)
	if err != nil {
		return 0, err
	}
	underQuota, err := roomForGuests(b.tx.Conn, link)
	return min(underCap, underQuota), err
}

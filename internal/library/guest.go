package library

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// HoldingForGuest is Holding for a link's visitor, who learns only of what came through that link and is still in sight.
// Another guest's upload counts only once its bytes have been checked against its hash.
func HoldingForGuest(conn db.Conn, link *Link, hashes []string) (_ map[Bytes]string, err error) {
	defer fault.While(&err, "looking for a guest's duplicates")
	held, err := holding(conn, link.OwnerID, hashes, `EXISTS (SELECT 1 FROM guest_media g
		WHERE g.media_id = media.id AND g.link_id = ? AND (media.state <> ? OR (g.guest = ? AND g.guest <> '')))`,
		link.ID, Processing, link.Guest)
	if err != nil {
		return nil, err
	}
	roles, err := Roles(conn, Caller{Link: link}, AMedium, slices.Collect(maps.Values(held)))
	maps.DeleteFunc(held, func(_ Bytes, id string) bool { return roles[id] == Stranger })
	return held, err
}

func noteGuest(tx *db.Tx, link *Link, arrivals []Arrival) error {
	rows := make([][]any, len(arrivals))
	for i, arrival := range arrivals {
		rows[i] = []any{arrival.ID, link.ID, link.Guest}
	}
	if err := tx.Insert("guest_media (media_id, link_id, guest)", rows, tx.KeepExisting("media_id")); err != nil {
		return fmt.Errorf("recording which guest sent media: %w", err)
	}
	return nil
}

// SentByGuest returns those of the media that this very guest uploaded through the link.
func SentByGuest(conn db.Conn, link *Link, ids []string) ([]string, error) {
	sent, err := db.Column[string](conn, "SELECT media_id FROM guest_media WHERE media_id IN (?) AND link_id = ? AND guest = ?",
		ids, link.ID, link.Guest)
	if err != nil {
		return nil, fmt.Errorf("reading what a guest has sent: %w", err)
	}
	return sent, nil
}

// GuestOf names the link and the guest that a medium came from, or returns "" if its owner uploaded it.
func (l *Library) GuestOf(ctx context.Context, mediaID string) (string, error) {
	var link, guest string
	err := l.db.Primary(ctx).Row("SELECT link_id, guest FROM guest_media WHERE media_id = ?", mediaID).Scan(&link, &guest)
	if db.IsNoRows(err) {
		return "", nil
	}
	if err != nil {
		return "", fmt.Errorf("reading which guest sent a medium: %w", err)
	}
	return link + "/" + guest, nil
}

// sameSource is an SQL condition that takes a medium's ID. It keeps the media that came as that one did: from the owner,
// or through the same link. Otherwise a guest's half of a Live Photo would bring the owner's half into the album.
const sameSource = `COALESCE((SELECT link_id FROM guest_media WHERE media_id = media.id), '') =
	COALESCE((SELECT link_id FROM guest_media WHERE media_id = ?), '')`

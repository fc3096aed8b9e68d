package library

import (
	"fmt"

	"albumen/internal/store/db"
	"albumen/internal/store/hint"
)

// Head is what sharing and uploading need to know of an album. Reading it checks no access.
type Head struct {
	ID, OwnerID, Title string
	Version            int64 // of its membership
	Positions          bool  // its members see the owner's
}

// Heads reads the albums that exist among ids.
func Heads(conn db.Conn, ids []string) (map[string]Head, error) {
	heads := map[string]Head{}
	if len(ids) == 0 {
		return heads, nil
	}
	err := conn.Each(func(row db.Scanner) error {
		var head Head
		err := row.Scan(&head.ID, &head.OwnerID, &head.Title, &head.Version, &head.Positions)
		heads[head.ID] = head
		return err
	}, "SELECT id, user_id, title, version, positions FROM albums WHERE id IN (?)", ids)
	if err != nil {
		return nil, fmt.Errorf("reading the titles and owners of albums: %w", err)
	}
	return heads, nil
}

// HeadOf reads one album. If there is none, the error is ErrNoAlbum.
func HeadOf(conn db.Conn, albumID string) (Head, error) {
	heads, err := Heads(conn, []string{albumID})
	if err != nil {
		return Head{}, err
	}
	head, found := heads[albumID]
	if !found {
		return Head{}, ErrNoAlbum
	}
	return head, nil
}

// RaiseVersion raises an album's version if that is still the one given, and reports whether it was.
func RaiseVersion(tx *db.Tx, albumID string, from int64) (bool, error) {
	raised, err := tx.Count("UPDATE albums SET version = version + 1 WHERE id = ? AND version = ?", albumID, from)
	if err != nil {
		return false, fmt.Errorf("raising the version of album %s: %w", albumID, err)
	}
	tx.Announce(hint.Members(albumID))
	return raised == 1, nil
}

// ForceVersion raises an album's version whatever it is, so that every change of its members that is under way fails.
func ForceVersion(tx *db.Tx, albumID string) error {
	if err := tx.Exec("UPDATE albums SET version = version + 1 WHERE id = ?", albumID); err != nil {
		return fmt.Errorf("raising the version of album %s: %w", albumID, err)
	}
	tx.Announce(hint.Members(albumID))
	return nil
}

// OwnerOfAlbum is an SQL expression for the owner of the album that a column names.
// With it, a link or an invitation and its album's owner are read at one instant.
func OwnerOfAlbum(column string) string {
	return "(SELECT albums.user_id FROM albums WHERE albums.id = " + column + ")"
}

// AlbumsOfUser is an SQL subquery for the IDs of the albums that a user owns. It takes the user's ID.
const AlbumsOfUser = "(SELECT albums.id FROM albums WHERE albums.user_id = ?)"

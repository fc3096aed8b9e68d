package library

import (
	"fmt"
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Hearts and comments are the share package's. The library says which media they may be shown on,
// and hands them on when one medium takes another's place.

// InSight is an SQL condition on two columns: the medium is in the album, and out of the trash.
func InSight(albumColumn, mediaColumn string) string {
	return `EXISTS (SELECT 1 FROM album_media sight JOIN media seen ON seen.id = sight.media_id
		WHERE sight.album_id = ` + albumColumn + " AND sight.media_id = " + mediaColumn + " AND seen.trashed_at IS NULL)"
}

// AlbumsShowing returns, for each medium, the albums in which the caller sees it. One that none shows them has no entry.
func AlbumsShowing(conn db.Conn, caller Caller, mediaIDs []string) (_ map[string][]string, err error) {
	defer fault.While(&err, "finding the albums that show media")
	byAlbum, err := db.Grouped(conn, "SELECT am.album_id, m.id FROM media m"+conn.ThenJoin()+
		"album_media am ON am.media_id = m.id WHERE m.id IN (?) AND m.trashed_at IS NULL", mediaIDs)
	if err != nil {
		return nil, err
	}
	albumIDs := slices.Sorted(maps.Keys(byAlbum))
	albumRoles, err := Roles(conn, caller, AnAlbum, albumIDs)
	if err != nil {
		return nil, err
	}
	mediaRoles, err := Roles(conn, caller, AMedium, mediaIDs)
	showing := map[string][]string{}
	for _, albumID := range albumIDs {
		for _, mediaID := range byAlbum[albumID] {
			if albumRoles[albumID] != Stranger && mediaRoles[mediaID] != Stranger {
				showing[mediaID] = append(showing[mediaID], albumID)
			}
		}
	}
	return showing, err
}

// HoldAlbum makes other transactions that hold an album, change its members or delete it wait until this one ends.
func HoldAlbum(tx *db.Tx, albumID string) error {
	if _, err := db.Column[string](tx.Conn, "SELECT id FROM albums WHERE id = ?"+tx.ForUpdate(), albumID); err != nil {
		return fmt.Errorf("holding album %s: %w", albumID, err)
	}
	return nil
}

// handOnReactions moves one medium's hearts and comments to another, and returns the IDs of those that moved.
func handOnReactions(tx *db.Tx, fromID, toID string) ([]string, error) {
	ids, err := db.Column[string](tx.Conn, "SELECT id FROM reactions WHERE media_id = ?", fromID)
	if err != nil {
		return nil, fmt.Errorf("reading the reactions to medium %s: %w", fromID, err)
	}
	return moveReactions(tx, ids, toID)
}

// moveReactions leaves a heart behind if its author has given one to the other medium too.
func moveReactions(tx *db.Tx, ids []string, toID string) (moved []string, err error) {
	defer fault.While(&err, "moving reactions to medium %s", toID)
	for batch := range slices.Chunk(ids, MaxBatch) {
		moving, err := db.Column[string](tx.Conn, `SELECT r.id FROM reactions r WHERE r.id IN (?)
			AND NOT EXISTS (SELECT 1 FROM reactions twin WHERE twin.media_id = ? AND twin.album_id = r.album_id
				AND twin.kind = 'heart' AND r.kind = 'heart' AND twin.author = r.author)`,
			batch, toID)
		if err != nil {
			return nil, err
		}
		// The medium may be a merged copy that was deleted for good since.
		err = tx.Exec("UPDATE reactions SET media_id = ? WHERE id IN (?) AND EXISTS (SELECT 1 FROM media WHERE id = ?)", toID, moving, toID)
		if err != nil {
			return nil, err
		}
		moved = append(moved, moving...)
	}
	return moved, nil
}

func carryReactions(tx *db.Tx, plans []*plannedMerge, copyIDs []string) error {
	reactedTo, err := db.Column[string](tx.Conn, "SELECT DISTINCT media_id FROM reactions WHERE media_id IN (?)", copyIDs)
	if err != nil {
		return fmt.Errorf("finding the copies that have reactions: %w", err)
	}
	for _, plan := range plans {
		plan.Reactions = map[string][]string{}
		for _, copyID := range plan.CopyIDs {
			if !slices.Contains(reactedTo, copyID) {
				continue
			}
			plan.Reactions[copyID], err = handOnReactions(tx, copyID, plan.kept.ID)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func takeBackReactions(tx *db.Tx, record mergeRecord) error {
	for _, copyID := range record.CopyIDs {
		if _, err := moveReactions(tx, record.Reactions[copyID], copyID); err != nil {
			return err
		}
	}
	return nil
}

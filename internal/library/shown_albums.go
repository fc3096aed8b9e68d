package library

import (
	"context"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// A user can show a shared album in their own timeline and search. That gives no access: it counts only while they may see the album.

// MaxShownAlbums is how many albums one user can show. Each is one more list that a page of their timeline merges.
const MaxShownAlbums = 100

// shownAlbums returns the IDs of the albums that the caller shows, and may see. Conn must be the primary.
func shownAlbums(conn db.Conn, caller Caller) (_ []string, err error) {
	defer fault.While(&err, "reading which albums are shown in the timeline")
	ids, err := db.Column[string](conn, "SELECT album_id FROM shown_albums WHERE user_id = ? ORDER BY album_id", caller.UserID)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	roles, err := Roles(conn, caller, AnAlbum, ids)
	return slices.DeleteFunc(ids, func(id string) bool { return roles[id] == Stranger }), err
}

// ShowAlbum says whether other people's media in an album are in the caller's timeline and search.
func (l *Library) ShowAlbum(ctx context.Context, caller Caller, albumID string, show bool) (err error) {
	defer fault.While(&err, "showing or hiding album %s in the timeline", albumID)
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := Require(tx.Conn, caller, Viewer, AnAlbum, albumID); err != nil {
			return err
		}
		if !show {
			return StopShowing(tx, albumID, caller.UserID)
		}
		shown, err := shownAlbums(tx.Conn, caller)
		if err != nil || slices.Contains(shown, albumID) {
			return err
		}
		if len(shown) >= MaxShownAlbums {
			return fault.New(fault.Conflict, "shown_albums_limit",
				"A timeline shows at most %d shared albums. Take one out of it first.", MaxShownAlbums)
		}
		// Those that are out of sight go, or they could come back beyond the limit.
		err = tx.Exec("DELETE FROM shown_albums WHERE user_id = ? AND album_id NOT IN (?)", caller.UserID, append(shown, albumID))
		if err != nil {
			return err
		}
		return tx.Exec("INSERT INTO shown_albums (user_id, album_id) VALUES (?, ?)", caller.UserID, albumID)
	})
}

// StopShowing takes an album out of a user's timeline.
func StopShowing(tx *db.Tx, albumID, userID string) error {
	return tx.Exec("DELETE FROM shown_albums WHERE user_id = ? AND album_id = ?", userID, albumID)
}

// markShown tells the caller which of the albums they show.
func markShown(conn db.Conn, caller Caller, albums []Album) error {
	if caller.Link != nil || caller.Uploader != "" {
		return nil
	}
	shown, err := shownAlbums(conn, caller)
	for i := range albums {
		albums[i].InTimeline = slices.Contains(shown, albums[i].ID)
	}
	return err
}

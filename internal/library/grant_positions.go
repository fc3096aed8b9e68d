package library

import (
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Each of an album's people decides whether the others see where their media were taken.
// Whoever views an album through one around it gets what the owner has decided for that one, and nobody else's positions:
// the inner album's members never agreed to show theirs to those people.

// PositionsShownIn returns the users whose positions the caller sees in an album, the caller first. Conn must be the primary.
func PositionsShownIn(conn db.Conn, caller Caller, albumID string) (_ []string, err error) {
	defer fault.While(&err, "reading who shows their positions in album %s", albumID)
	showing, err := showingPositions(conn, caller, []string{albumID})
	return append([]string{caller.UserID}, showing[albumID]...), err
}

// showingPositions returns, by album, the users who show their positions to a user.
func showingPositions(conn db.Conn, caller Caller, albumIDs []string) (map[string][]string, error) {
	roles, err := directRoles(conn, caller, albumIDs)
	if err != nil {
		return nil, err
	}
	joined := slices.Collect(maps.Keys(roles))
	showing, err := db.Grouped(conn, `SELECT id, user_id FROM albums WHERE id IN (?) AND positions = 1
		UNION ALL SELECT album_id, user_id FROM album_members WHERE album_id IN (?) AND positions = 1`, joined, joined)
	if err != nil {
		return nil, err
	}
	through, err := viewedThrough(conn, caller, albumIDs)
	if err != nil || len(through) == 0 {
		return showing, err
	}
	outerIDs := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(through))...))))
	owners, err := db.Grouped(conn, "SELECT id, user_id FROM albums WHERE id IN (?) AND positions = 1", outerIDs)
	for albumID, outerIDs := range through {
		for _, outerID := range outerIDs {
			showing[albumID] = append(showing[albumID], owners[outerID]...)
		}
	}
	return showing, err
}

// shownToMember returns those of other people's media whose positions a user sees in some album.
func shownToMember(conn db.Conn, caller Caller, media []Medium) ([]string, error) {
	owners := map[string]string{}
	for i := range media {
		if media[i].UserID != caller.UserID {
			owners[media[i].ID] = media[i].UserID
		}
	}
	if len(owners) == 0 {
		return nil, nil
	}
	byAlbum, err := db.Grouped(conn, "SELECT am.album_id, m.id FROM media m"+conn.ThenJoin()+
		"album_media am ON am.media_id = "+listedID+" WHERE m.id IN (?)", slices.Collect(maps.Keys(owners)))
	if err != nil || len(byAlbum) == 0 {
		return nil, err
	}
	showing, err := showingPositions(conn, caller, slices.Collect(maps.Keys(byAlbum)))
	var shown []string
	for albumID, userIDs := range showing {
		for _, mediaID := range byAlbum[albumID] {
			if slices.Contains(userIDs, owners[mediaID]) {
				shown = append(shown, mediaID)
			}
		}
	}
	return shown, err
}

// positionRemoved reports whether the owner has removed the position, which the original still holds.
func (m *Medium) positionRemoved() bool { return m.Edited&editedPosition != 0 && m.Lat == nil }

// removedAmong returns those of the media whose position was removed.
// A Live Photo's clip also goes by its still, since that is the half which its owner edits.
func removedAmong(conn db.Conn, caller Caller, media []Medium) (removed []string, err error) {
	var clipIDs []string
	for i := range media {
		switch m := &media[i]; {
		case m.positionRemoved():
			removed = append(removed, m.ID)
		case m.StillID != "" && m.UserID != caller.UserID:
			clipIDs = append(clipIDs, m.ID)
		}
	}
	if clipIDs == nil {
		return removed, nil
	}
	withStills, err := db.Column[string](conn, "SELECT m.id FROM media m"+conn.ThenJoin()+
		"media still ON still.id = m.still_id WHERE m.id IN (?) AND (still.edited & ?) <> 0 AND still.lat IS NULL",
		clipIDs, int(editedPosition))
	return append(removed, withStills...), err
}

// SetOwnersPositions says whether an album's members see the positions of its owner, if that is this user.
func SetOwnersPositions(tx *db.Tx, albumID, userID string, shown bool) (err error) {
	defer fault.While(&err, "showing or hiding the owner's positions in album %s", albumID)
	return tx.Exec("UPDATE albums SET positions = ? WHERE id = ? AND user_id = ?", shown, albumID, userID)
}

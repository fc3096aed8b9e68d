package library

import (
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Shows is the SQL condition that `media m` is shown from the source at that index: it holds the medium, and no earlier one its bytes.
// It costs a look-up by hash for each earlier source.
func (all Sources) Shows(conn db.Conn, index int) (_ db.Match, err error) {
	defer fault.While(&err, "working out what a source shows")
	shown := all[index].Holds("m")
	var albumIDs []string
	for _, earlier := range all[:index] {
		if earlier.AlbumID != "" {
			albumIDs = append(albumIDs, earlier.AlbumID)
			continue
		}
		copied := earlier.Holds("o")
		shown = shown.And("NOT EXISTS (SELECT 1 FROM media o"+conn.UseIndex("media_bytes")+" WHERE o.sha256 = m.sha256 AND "+copied.SQL+")",
			copied.Args...)
	}
	album := all[index]
	if album.AlbumID == "" {
		return shown, nil
	}
	if all[0].Own { // a copy that was saved without its position has other bytes
		saved := all[0].Holds("o")
		shown = shown.And("NOT EXISTS (SELECT 1 FROM saved_copies c"+conn.ThenJoin()+
			"media o ON o.id = c.copy_id WHERE "+saved.SQL+" AND c.user_id = ? AND c.source_id = m.id)",
			append(saved.Args, album.callerID)...)
	}
	// Two members may have added the same file, even to one album. The index by hash needs to be told whose it may be.
	albumIDs = append(albumIDs, album.AlbumID)
	ownerIDs, err := db.Column[string](conn, `SELECT user_id FROM albums WHERE id IN (?)
		UNION SELECT user_id FROM album_members WHERE album_id IN (?)
		UNION SELECT p.owner_id FROM albums a JOIN partners p ON p.partner_id = a.user_id WHERE a.id IN (?)`, albumIDs, albumIDs, albumIDs)
	ownerIDs = without(ownerIDs, []string{album.callerID})
	if err != nil || len(ownerIDs) == 0 {
		return shown, err
	}
	return shown.And("NOT EXISTS (SELECT 1 FROM media o"+conn.UseIndex("media_bytes")+conn.ThenJoin()+`album_media oa ON oa.media_id = o.id
		WHERE o.user_id IN (?) AND o.sha256 = m.sha256 AND o.trashed_at IS NULL AND o.state <> 'corrupt'
		AND oa.album_id IN (?) AND (oa.album_id <> ? OR o.id < m.id))`, ownerIDs, albumIDs, album.AlbumID), nil
}

// ShownAmong returns those of the media that the source at that index shows, in no set order.
func (all Sources) ShownAmong(conn db.Conn, index int, ids []string) (_ []string, err error) {
	defer fault.While(&err, "picking what a source shows")
	shown, err := all.Shows(conn, index)
	if err != nil {
		return nil, err
	}
	return matching(conn, ids, shown)
}

// matching returns those of the media that meet a condition on `media m`.
func matching(conn db.Conn, ids []string, where db.Match) (found []string, err error) {
	// The join keeps the planner from reading the owner's whole library instead.
	query := "SELECT m.id FROM media asked" + conn.ThenJoin() + "media m ON m.id = asked.id WHERE asked.id IN (?) AND " + where.SQL
	for batch := range slices.Chunk(ids, MaxBatch) {
		some, err := db.Column[string](conn, query, slices.Concat([]any{batch}, where.Args)...)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	return found, nil
}

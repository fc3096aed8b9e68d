package library

import (
	"context"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// A client can't tell what the user removed from what the server lost, so the server remembers each removal.

// DeletedFile is a file that its owner deleted for good.
type DeletedFile struct {
	SHA256    string `json:"sha256"`
	DeletedAt int64  `json:"deletedAt" doc:"Unix milliseconds"`
}

// rememberDeleted notes the hashes of media that are about to be destroyed out of the trash.
// It leaves out media whose bytes are wrong or lost: deleting one of those doesn't mean that the good file is unwanted.
func rememberDeleted(tx *db.Tx, userID string, ids []string) error {
	var rows [][]any
	err := tx.Each(func(row db.Scanner) error {
		var hash string
		var uploadedAt int64
		if err := row.Scan(&hash, &uploadedAt); err != nil {
			return err
		}
		// An export takes a deletion that is older than the upload for an earlier one, and the clock may have gone back.
		rows = append(rows, []any{userID, hash, max(db.Now(), uploadedAt)})
		return nil
	}, "SELECT sha256, uploaded_at FROM media WHERE id IN (?) AND trashed_at IS NOT NULL AND state <> ?"+
		" AND NOT "+isLost+" AND "+isNotMissing+" AND "+isVouchedFor, ids, Corrupt)
	if err != nil {
		return err
	}
	return tx.Insert("deleted_files (user_id, sha256, deleted_at)", rows, tx.OnConflict()+"deleted_at = excluded.deleted_at")
}

func deletedAmong(conn db.Conn, userID string, hashes []string) ([]DeletedFile, error) {
	return db.All(conn, func(d *DeletedFile) []any { return []any{&d.SHA256, &d.DeletedAt} },
		"SELECT sha256, deleted_at FROM deleted_files WHERE user_id = ? AND sha256 IN (?)", userID, hashes)
}

// AlbumHistory is what became of an album while it was the user's.
type AlbumHistory struct {
	AlbumID      string `json:"albumId"`
	Source       string `json:"source,omitempty" doc:"As given when the album was created"`
	EditedAt     int64  `json:"editedAt,omitempty" doc:"Unix milliseconds"`
	DeletedTitle string `json:"deletedTitle,omitempty" doc:"Its last title, if it was deleted or handed over"`
}

// AlbumHistories lists the caller's albums that have a source, were edited or were deleted.
func (l *Library) AlbumHistories(ctx context.Context, caller Caller, paging Paging) (_ Page[AlbumHistory], err error) {
	defer fault.While(&err, "listing the histories of albums")
	after, err := paging.After()
	if err != nil {
		return Page[AlbumHistory]{}, err
	}
	histories, err := db.All(l.db.Primary(ctx),
		func(h *AlbumHistory) []any { return []any{&h.AlbumID, &h.Source, &h.EditedAt, &h.DeletedTitle} },
		`SELECT album_id, source, edited_at, deleted_title FROM album_histories
		WHERE user_id = ? AND album_id > ? ORDER BY album_id LIMIT ?`,
		caller.UserID, after, paging.Limit+1)
	return PageOf(histories, paging.Limit, func(h *AlbumHistory) string { return h.AlbumID }), err
}

// noteOfAlbum sets one column of an album's history.
func noteOfAlbum(tx *db.Tx, userID, albumID, column string, value any) error {
	return tx.Insert("album_histories (user_id, album_id, "+column+")", [][]any{{userID, albumID, value}},
		tx.OnConflict()+column+" = excluded."+column)
}

// rememberAlbumGone notes that its owner is about to delete an album, or to hand it over.
func rememberAlbumGone(tx *db.Tx, albumID string) error {
	var ownerID, title string
	if err := tx.Row("SELECT user_id, title FROM albums WHERE id = ?", albumID).Scan(&ownerID, &title); err != nil {
		return err
	}
	return noteOfAlbum(tx, ownerID, albumID, "deleted_title", title)
}

// rememberAlbumDeleted also notes which media were in it.
func rememberAlbumDeleted(tx *db.Tx, albumID string) error {
	if err := rememberAlbumGone(tx, albumID); err != nil {
		return err
	}
	return tx.Exec("INSERT INTO left_albums (media_id, album_id) SELECT media_id, album_id FROM album_media am WHERE album_id = ?"+
		" AND NOT EXISTS (SELECT 1 FROM loans l WHERE l.album_id = am.album_id AND l.media_id = am.media_id)"+
		tx.KeepExisting("left_albums.album_id"), albumID)
}

// rememberLeaving keeps left_albums in step with the media that leave albums, or come back.
// A loan leaves no record, since the medium's owner never put it there.
func rememberLeaving(tx *db.Tx, changes []change) error {
	var left [][]any
	back := map[string][]string{}
	for _, c := range changes {
		if c.before == nil || !c.after.Listed() {
			continue
		}
		for _, albumID := range without(c.before.AlbumIDs, c.after.AlbumIDs) {
			if _, lent := c.before.loans[albumID]; !lent {
				left = append(left, []any{c.after.ID, albumID})
			}
		}
		for _, albumID := range without(c.after.AlbumIDs, c.before.AlbumIDs) {
			back[albumID] = append(back[albumID], c.after.ID)
		}
	}
	for albumID, ids := range back {
		if err := tx.Exec("DELETE FROM left_albums WHERE media_id IN (?) AND album_id = ?", ids, albumID); err != nil {
			return err
		}
	}
	return tx.Insert("left_albums (media_id, album_id)", left, tx.KeepExisting("album_id"))
}

// WasRestored reports whether an older database was ever put back.
func (l *Library) WasRestored(ctx context.Context) (_ bool, err error) {
	defer fault.While(&err, "reading whether the database was restored")
	return l.db.Primary(ctx).Exists("SELECT 1 FROM installation WHERE rewound_at > 0 OR clean_ups < 0")
}

package library

import (
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// An upload-only token is kept on a phone or in a script, and may leak. So it changes and shows only what it uploaded itself,
// and undoes nothing that the user did. Knowing a hash or an ID proves nothing: an album's visitors learn both.

// These refuse one medium and not the token. None is Forbidden, because a client would then stop its whole run.
var (
	errNotItsUpload = fault.New(fault.NotFound, "insufficient_scope",
		"An upload-only token can describe or share only what it uploaded itself. Log in, or use a token with full access.")
	errTakenOut = fault.New(fault.Conflict, "insufficient_scope",
		"It was taken out of this album, and an upload-only token can't put it back. Log in, or use a token with full access.")
	errInTrash = fault.New(fault.Conflict, "insufficient_scope",
		"It is in the trash, and an upload-only token can't restore it. Log in, or use a token with full access.")
)

// NoteSender follows Admit, and records the guest or the upload-only token that brought the media.
// A user who uploads a file that they once deleted wants it again, so that deletion is forgotten. A guest's upload leaves it on record.
func NoteSender(tx *db.Tx, caller Caller, arrivals []Arrival) (err error) {
	defer fault.While(&err, "recording who sent media")
	if caller.Link != nil {
		return noteGuest(tx, caller.Link, arrivals)
	}
	var hashes []string
	var brought [][]any
	for _, arrival := range arrivals {
		hashes = append(hashes, arrival.SHA256)
		if caller.Uploader != "" {
			brought = append(brought, []any{arrival.ID, caller.Uploader})
		}
	}
	if err := tx.Exec("DELETE FROM deleted_files WHERE user_id = ? AND sha256 IN (?)", caller.UserID, hashes); err != nil {
		return err
	}
	return tx.Insert("token_media (media_id, token_id)", brought, "")
}

// notUploadedBy returns the media that an upload-only token didn't upload. For any other caller there are none.
func notUploadedBy(conn db.Conn, caller Caller, ids []string) ([]string, error) {
	if caller.Uploader == "" {
		return nil, nil
	}
	own, err := db.Column[string](conn, "SELECT media_id FROM token_media WHERE media_id IN (?) AND token_id = ?", ids, caller.Uploader)
	return without(ids, own), err
}

// RefusedAgain says, by ID, which media an upload-only token may not treat as uploaded again into these albums.
func RefusedAgain(conn db.Conn, caller Caller, ids, albumIDs []string) (_ map[string]*fault.Error, err error) {
	defer fault.While(&err, "deciding what a token may upload again")
	if caller.Uploader == "" {
		return nil, nil
	}
	refusals := map[string]*fault.Error{}
	for _, albumID := range albumIDs {
		refused, err := refusedToJoin(conn, caller, albumID, ids)
		if err != nil {
			return nil, err
		}
		maps.Copy(refusals, refused)
	}
	trashed, err := trashedAmong(conn, ids)
	for _, id := range trashed {
		refusals[id] = errInTrash
	}
	return refusals, err
}

// requireJoinable fails if an upload-only token may not put all these media into the album.
func requireJoinable(conn db.Conn, caller Caller, albumID string, ids []string) error {
	if caller.Uploader == "" {
		return nil
	}
	refusals, err := refusedToJoin(conn, caller, albumID, ids)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if refusals[id] != nil {
			return refusals[id]
		}
	}
	return nil
}

func refusedToJoin(conn db.Conn, caller Caller, albumID string, ids []string) (map[string]*fault.Error, error) {
	shared, err := conn.Exists(`SELECT 1 FROM album_members WHERE album_id = ?
		UNION ALL SELECT 1 FROM links WHERE album_id = ? AND (expires_at IS NULL OR expires_at > ?)`, albumID, albumID, db.Now())
	if err != nil {
		return nil, err
	}
	above, err := SharedAbove(conn, []string{albumID})
	if err != nil {
		return nil, err
	}
	shared = shared || slices.ContainsFunc(above[albumID], func(s OuterShare) bool { return s.UserID != "" || !s.Dormant })
	foreign, err := notUploadedBy(conn, caller, ids)
	if err != nil {
		return nil, err
	}
	inside, left, err := albumsOf(conn, ids)
	refusals := map[string]*fault.Error{}
	for _, id := range ids {
		switch {
		case slices.Contains(inside[id], albumID):
		case slices.Contains(left[id], albumID):
			refusals[id] = errTakenOut
		case shared && slices.Contains(foreign, id):
			refusals[id] = errNotItsUpload
		}
	}
	return refusals, err
}

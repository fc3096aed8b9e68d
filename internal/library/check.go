package library

import (
	"context"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Held is a medium that has the bytes which a client asked about.
type Held struct {
	SHA256       string    `json:"sha256"`
	MediaID      string    `json:"mediaId"`
	State        string    `json:"state" enum:"processing,ready,failed,lost"`
	Failure      string    `json:"failure,omitempty"`
	Trashed      bool      `json:"trashed,omitempty"`
	Whereabouts  string    `json:"whereabouts,omitempty" enum:"folder,missing" doc:"Only for those in inFolders"`
	AlbumIDs     []string  `json:"albumIds,omitempty" doc:"For a Live Photo's clip, those of its still"`
	LeftAlbumIDs []string  `json:"leftAlbumIds,omitempty" doc:"The albums that it was taken out of, or was in when they were deleted"`
	EditedAt     EditTimes `json:"editedAt,omitempty"`
	Foreign      bool      `json:"foreign,omitempty" doc:"This upload-only token didn't upload it, and so can't describe or share it"`
}

// FieldDocs describes fields in the OpenAPI document.
func (Held) FieldDocs() map[string]string {
	return map[string]string{
		"state":    "If ready or failed, the stored bytes are verified. If lost, they are missing or damaged: upload the file again",
		"editedAt": "When each detail was last set, in Unix milliseconds; 1 if by a sidecar, or at an unknown time",
	}
}

// Checked is what the library knows of some hashes. One that is in no list was never there, or has been lost.
type Checked struct {
	Items     []Held        `json:"items"`
	InFolders []Held        `json:"inFolders,omitempty" doc:"Only a connected folder has these, so uploading them isn't in vain"`
	Deleted   []DeletedFile `json:"deleted" doc:"What the user deleted for good, and hasn't uploaded since"`
	Restored  bool          `json:"restored,omitempty" doc:"An older database was once put back, so the server may have lost files"`
}

// Check looks for these hashes among the caller's own media. Unlike reserving, it changes nothing.
func (l *Library) Check(ctx context.Context, caller Caller, hashes []string) (_ Checked, err error) {
	defer fault.While(&err, "looking for media by their hashes")
	conn := l.db.Primary(ctx)
	held, err := db.All(conn, func(h *Held) []any {
		return []any{&h.SHA256, &h.MediaID, &h.State, &h.Failure, &h.Trashed, &h.Whereabouts}
	},
		"SELECT sha256, id, CASE WHEN "+isLost+" THEN '"+Lost+"' ELSE state END, failure, "+
			"trashed_at IS NOT NULL AND "+isNotMissing+", whereabouts FROM media"+
			conn.UseIndex("media_bytes")+"WHERE user_id = ? AND sha256 IN (?) AND state <> ?", caller.UserID, hashes, Corrupt)
	if err != nil {
		return Checked{}, err
	}
	held = withoutLostTwins(held)
	if err := addHistory(conn, caller, held); err != nil {
		return Checked{}, err
	}
	// Read last, so that a medium which is being deleted is in one list or the other.
	deleted, err := deletedAmong(conn, caller.UserID, hashes)
	if err != nil {
		return Checked{}, err
	}
	deleted = slices.DeleteFunc(deleted, func(d DeletedFile) bool {
		return slices.ContainsFunc(held, func(h Held) bool { return h.SHA256 == d.SHA256 })
	})
	restored, err := l.WasRestored(ctx)
	checked := Checked{Items: []Held{}, Deleted: append([]DeletedFile{}, deleted...), Restored: restored}
	for _, h := range held {
		if Whereabouts(h.Whereabouts) == InStore {
			checked.Items = append(checked.Items, h)
		} else {
			checked.InFolders = append(checked.InFolders, h)
		}
	}
	return checked, err
}

func addHistory(conn db.Conn, caller Caller, held []Held) error {
	if len(held) == 0 {
		return nil
	}
	ids := make([]string, len(held))
	for i := range held {
		ids[i] = held[i].MediaID
	}
	inside, left, err := albumsOf(conn, ids)
	if err != nil {
		return err
	}
	unseen, err := unseenBorrowers(conn, caller, ids)
	if err != nil {
		return err
	}
	times, err := editTimes(conn, ids)
	if err != nil {
		return err
	}
	foreign, err := notUploadedBy(conn, caller, ids)
	for i, id := range ids {
		h := &held[i]
		h.AlbumIDs, h.LeftAlbumIDs = without(inside[id], unseen[id]), left[id]
		h.EditedAt, h.Foreign = times[id], slices.Contains(foreign, id)
	}
	return err
}

// albumsOf reads, by medium, the albums that it is in and those that it has left. A Live Photo's clip has its still's.
func albumsOf(conn db.Conn, ids []string) (inside, left map[string][]string, err error) {
	from := func(table string) (map[string][]string, error) {
		return db.Grouped(conn, "SELECT m.id, am.album_id FROM media m"+conn.ThenJoin()+table+
			" am ON am.media_id = "+listedID+" WHERE m.id IN (?)", ids)
	}
	inside, err = from("album_media")
	if err != nil {
		return nil, nil, err
	}
	left, err = from("left_albums")
	return inside, left, err
}

// listedID is the ID under which `media m` is in lists: its still's, its successor's, or its own.
const listedID = "CASE WHEN m.still_id <> '' THEN m.still_id WHEN m.replaced_by <> '' THEN m.replaced_by ELSE m.id END"

// withoutLostTwins leaves out a lost medium if another has its bytes, since uploading those again is a duplicate.
func withoutLostTwins(held []Held) []Held {
	whole := map[string]bool{}
	for _, h := range held {
		whole[h.SHA256] = whole[h.SHA256] || h.State != Lost
	}
	return slices.DeleteFunc(held, func(h Held) bool { return h.State == Lost && whole[h.SHA256] })
}

package library

import (
	"context"
	"slices"

	"albumen/internal/db"
)

// Held is a medium that has the bytes which a client asked about.
type Held struct {
	SHA256   string   `json:"sha256"`
	MediaID  string   `json:"mediaId"`
	State    string   `json:"state" enum:"processing,ready,failed,lost" doc:"If ready or failed, the stored bytes are verified. If lost, they are missing or damaged: upload the file again"`
	Failure  string   `json:"failure,omitempty"`
	Trashed  bool     `json:"trashed,omitempty"`
	AlbumIDs []string `json:"albumIds,omitempty"`
}

// Check returns the caller's own media that have any of these hashes. Unlike reserving, it changes nothing.
func (l *Library) Check(ctx context.Context, caller Caller, hashes []string) ([]Held, error) {
	conn := l.db.Primary(ctx)
	held, err := db.All(conn, func(h *Held) []any { return []any{&h.SHA256, &h.MediaID, &h.State, &h.Failure, &h.Trashed} },
		"SELECT sha256, id, CASE WHEN "+isLost+" THEN '"+Lost+"' ELSE state END, failure, trashed_at IS NOT NULL FROM media"+conn.UseIndex("media_bytes")+
			"WHERE user_id = ? AND sha256 IN (?) AND state <> ?", caller.UserID, hashes, Corrupt)
	if err != nil || len(held) == 0 {
		return []Held{}, err
	}
	held = withoutLostTwins(held)
	ids := make([]string, len(held))
	for i := range held {
		ids[i] = held[i].MediaID
	}
	albums, err := db.Grouped(conn, "SELECT media_id, album_id FROM album_media WHERE media_id IN (?)", ids)
	for i := range held {
		held[i].AlbumIDs = albums[held[i].MediaID]
	}
	return held, err
}

// withoutLostTwins leaves out a lost medium if another has its bytes, since uploading those again is a duplicate.
func withoutLostTwins(held []Held) []Held {
	whole := map[string]bool{}
	for _, h := range held {
		whole[h.SHA256] = whole[h.SHA256] || h.State != Lost
	}
	return slices.DeleteFunc(held, func(h Held) bool { return h.State == Lost && whole[h.SHA256] })
}

package library

import (
	"context"
	"fmt"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// A person agrees to destroy what they were shown, and more may be trashed while they think.
// So the trash is read first, and then destroyed by its IDs.

// trashPage is far above other lists' limit, because the whole trash is read while the person waits.
const trashPage = 10_000

// TrashedMedium is what a person must know of a medium before it is destroyed.
type TrashedMedium struct {
	ID   string `json:"id"`
	Kind string `json:"kind" enum:"photo,video"`
	Live bool   `json:"live,omitempty" doc:"A clip goes with it"`
	Size int64  `json:"size" doc:"With its clip"`

	InPlace   bool `json:"inPlace,omitempty" doc:"Its only original is in a connected folder"`
	FileStays bool `json:"fileStays,omitempty" doc:"It has a file in a connected folder, which deleting only hides"`

	sortKey string
}

// Trashed reads a page of the caller's trash, from the primary.
func (l *Library) Trashed(ctx context.Context, caller Caller, cursor string) (Page[TrashedMedium], error) {
	after, err := Paging{Cursor: cursor}.After()
	if err != nil {
		return Page[TrashedMedium]{}, err
	}
	conn := l.db.Primary(ctx)
	query := `SELECT m.id, m.kind, m.clip_id <> '', m.size + COALESCE((SELECT size FROM media WHERE id = m.clip_id), 0), sort_key,
		NOT m.` + isInStore + `, EXISTS (SELECT 1 FROM folder_files f WHERE f.media_id = m.id)
		FROM entries` + conn.ThenJoin() + `media m ON m.id = media_id WHERE list_id = ? AND sort_key > ? ORDER BY sort_key LIMIT ?`
	fields := func(m *TrashedMedium) []any {
		return []any{&m.ID, &m.Kind, &m.Live, &m.Size, &m.sortKey, &m.InPlace, &m.FileStays}
	}
	media, err := db.All(conn, fields, query, Trash.ListID(caller.UserID), after, trashPage+1)
	if err != nil {
		return Page[TrashedMedium]{}, fmt.Errorf("reading the trash: %w", err)
	}
	return PageOf(media, trashPage, func(m *TrashedMedium) string { return m.sortKey }), nil
}

// DeleteTrashed destroys those of the media that are still in the caller's trash, and returns how many they were.
func (l *Library) DeleteTrashed(ctx context.Context, caller Caller, ids []string) (deleted int, err error) {
	defer fault.While(&err, "deleting media from the trash")
	err = l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		media, err := Load(tx.Conn, ids)
		if err != nil {
			return fmt.Errorf("finding what is still in the trash: %w", err)
		}
		var doomed []string
		for _, m := range media {
			if m.UserID == caller.UserID && m.Listed() && m.TrashedAt != nil {
				doomed = append(doomed, m.ID)
			}
		}
		deleted = len(doomed)
		return destroy(tx, caller.UserID, doomed)
	})
	return deleted, err
}

package library

import (
	"slices"

	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// A Live Photo is a still and a clip with one content identifier. Only the still is listed and joins albums.

// withOtherHalves adds the clips of the stills among ids, and the stills of the clips.
func withOtherHalves(conn db.Conn, ids []string) ([]string, error) {
	others, err := db.Column[string](conn,
		`SELECT CASE WHEN clip_id <> '' THEN clip_id ELSE still_id END FROM media
		WHERE id IN (?) AND (clip_id <> '' OR still_id <> '')`, ids)
	return slices.Concat(ids, others), err
}

// modifyStills is modify for what a clip doesn't have, such as albums. Given a clip's ID, it changes the still.
func modifyStills(tx *db.Tx, ids []string, edit func(*Medium)) error {
	whole, err := withAllFiles(tx.Conn, ids)
	if err != nil {
		return err
	}
	return modify(tx, whole, func(m *Medium) error {
		if m.StillID == "" && m.ReplacedBy == "" {
			edit(m)
		}
		return nil
	})
}

// pair joins a medium to its other half, if that has arrived and isn't paired yet.
func pair(tx *db.Tx, m *Medium) error {
	if m.ContentID == nil || m.State != Ready || m.ClipID != "" || m.StillID != "" || m.ReplacedBy != "" {
		return nil
	}
	otherID, err := db.Value[string](tx.Conn, "SELECT id FROM media"+tx.UseIndex("media_content")+
		"WHERE content_id = ? AND user_id = ? AND kind <> ? AND state = ? AND clip_id = '' AND still_id = '' AND replaced_by = '' AND "+
		sameSource+" ORDER BY trashed_at, id LIMIT 1",
		*m.ContentID, m.UserID, m.Kind, Ready, m.ID)
	if db.IsNoRows(err) {
		return nil
	}
	if err != nil {
		return err
	}
	halves, err := load(tx.Conn, []string{m.ID, otherID}, tx.ForUpdate())
	if err != nil {
		return err
	}
	if halves[0].Kind == meta.Video {
		slices.Reverse(halves)
	}
	still, clip := halves[0], halves[1]
	if err := deferToStill(tx.Conn, &clip, &still); err != nil {
		return err
	}
	still.ClipID, clip.StillID = clip.ID, still.ID
	still.join(clip.AlbumIDs...)
	clip.AlbumIDs = nil
	still.Favourite = still.Favourite || clip.Favourite
	// The two are trashed and restored together from now on. If only one is in the trash it comes out, so that pairing hides nothing.
	if still.TrashedAt == nil || clip.TrashedAt == nil {
		still.TrashedAt = nil
	}
	clip.TrashedAt = still.TrashedAt
	return save(tx, []change{{&halves[0], &still}, {&halves[1], &clip}})
}

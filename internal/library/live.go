package library

import (
	"cmp"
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

// pair joins a medium to the likeliest of the other halves that it could have. An edited Live Photo has two of each.
func pair(tx *db.Tx, m *Medium, others []Medium) error {
	if len(others) == 0 {
		return nil
	}
	other := slices.MinFunc(others, func(a, b Medium) int {
		return cmp.Or(
			trueFirst(a.TrashedAt == nil, b.TrashedAt == nil),
			trueFirst(stem(a.Name) == stem(m.Name), stem(b.Name) == stem(m.Name)),
			cmp.Compare(a.ID, b.ID),
		)
	})
	both, err := load(tx.Conn, []string{m.ID, other.ID}, tx.ForUpdate())
	if err != nil {
		return err
	}
	if both[0].Kind == meta.Video {
		slices.Reverse(both)
	}
	still, clip := both[0], both[1]
	if err := deferToStill(tx.Conn, &clip, &still); err != nil {
		return err
	}
	still.ClipID, clip.StillID = clip.ID, still.ID
	still.joinInsteadOf(&clip)
	clip.AlbumIDs, clip.StackID = nil, nil
	still.Favourite = still.Favourite || clip.Favourite
	// The two are trashed and restored together from now on. If only one is in the trash it comes out, so that pairing hides nothing.
	if still.TrashedAt == nil || clip.TrashedAt == nil {
		still.TrashedAt = nil
	}
	clip.TrashedAt = still.TrashedAt
	if _, err := handOnReactions(tx, clip.ID, still.ID); err != nil {
		return err
	}
	return save(tx, []change{{&both[0], &still}, {&both[1], &clip}})
}

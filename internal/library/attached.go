package library

import (
	"slices"

	"albumen/internal/store/db"
)

// A medium's attached_size is that of the files which no list shows, and which are trashed with it: its clip and its earlier files.
// It is no field of Medium, so that saving a medium that was read earlier can't put an old sum back.

// updateAttachedSizes sums them again wherever a change attaches or detaches a file. The rows of the media must be written already.
func updateAttachedSizes(tx *db.Tx, changes []change) error {
	var holders []string
	destroyed := map[string]bool{}
	for _, c := range changes {
		holders = append(holders, c.holdersAffected()...)
		if c.after == nil {
			destroyed[c.before.ID] = true
		}
	}
	holders = slices.DeleteFunc(holders, func(holderID string) bool { return destroyed[holderID] })
	if len(holders) == 0 {
		return nil
	}
	clips, err := db.Map[string, int64](tx.Conn, `SELECT holder.id, COALESCE(clip.size, 0) FROM media holder
		LEFT JOIN media clip ON clip.id = holder.clip_id WHERE holder.id IN (?)`, holders)
	if err != nil {
		return err
	}
	earlier, err := earlierFiles(tx.Conn, holders)
	if err != nil {
		return err
	}
	for holderID, size := range clips {
		for _, file := range earlier[holderID] {
			if !destroyed[file.ID] {
				size += file.Size
			}
		}
		if err := tx.Exec("UPDATE media SET attached_size = ? WHERE id = ?", size, holderID); err != nil {
			return err
		}
	}
	return nil
}

// holdersAffected names the media whose attached files the change may alter.
func (c change) holdersAffected() (ids []string) {
	var was, is Medium
	if c.before != nil {
		was = *c.before
	}
	if c.after != nil {
		is = *c.after
	}
	// A Live Photo from before there were such sums gets its own as it first comes onto the Clean up page.
	newlyCounted := is.ClipID != "" && was.clutter == 0 && is.clutter != 0
	if was.ClipID != is.ClipID || newlyCounted {
		ids = append(ids, is.ID)
	}
	if was.ReplacedBy != is.ReplacedBy {
		ids = append(ids, was.ReplacedBy, is.ReplacedBy)
	}
	return without(ids, []string{""})
}

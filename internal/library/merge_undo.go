package library

import (
	"context"
	"maps"
	"slices"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// Unmerge undoes the merges that trashed these copies. What the user has changed since stays as it is. It is safe to repeat.
func (l *Library) Unmerge(ctx context.Context, caller Caller, copyIDs []string) (err error) {
	defer fault.While(&err, "undoing merges")
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		// A copy that was deleted for good since is passed over, so that the other merges can still be undone.
		own, err := db.Column[string](tx.Conn, "SELECT id FROM media WHERE id IN (?) AND user_id = ?", copyIDs, caller.UserID)
		if err != nil {
			return err
		}
		records, err := db.Column[db.JSON[mergeRecord]](tx.Conn, "SELECT record FROM merges WHERE copy_id IN (?)", own)
		if err != nil {
			return err
		}
		var trashedIDs []string
		byKept := map[string][]mergeRecord{}
		for _, stored := range records {
			record := stored.V
			trashedIDs = append(trashedIDs, record.CopyIDs...)
			byKept[record.After.ID] = append(byKept[record.After.ID], record)
		}
		if err := l.revertKept(tx, caller, byKept); err != nil {
			return err
		}
		restored, err := trashings(tx, trashedIDs, nil)
		if err != nil {
			return err
		}
		if err := save(tx, restored); err != nil {
			return err
		}
		return tx.Exec("DELETE FROM merges WHERE copy_id IN (?)", own)
	})
}

func (l *Library) revertKept(tx *db.Tx, caller Caller, byKept map[string][]mergeRecord) error {
	kept, err := load(tx.Conn, slices.Collect(maps.Keys(byKept)), tx.ForUpdate())
	if err != nil {
		return err
	}
	changes := make([]change, len(kept))
	for i, after := range kept {
		for _, record := range byKept[after.ID] {
			if err := takeBackCarried(tx, &kept[i], record); err != nil {
				return err
			}
			changedSince := differingDetails(&record.After, &after)
			for _, detail := range without(differingDetails(&record.Before, &record.After), changedSince) {
				after.take(detail, &record.Before)
			}
			after.AlbumIDs = without(after.AlbumIDs, without(record.After.AlbumIDs, record.Before.AlbumIDs))
		}
		changes[i] = change{&kept[i], &after}
	}
	return l.saveMerged(tx, caller, changes, nil)
}

package library

import (
	"context"

	"albumen/internal/kit/fault"
	"albumen/internal/library/deletion"
	"albumen/internal/library/quota"
	"albumen/internal/store/db"
)

// Trash hides media. They keep their albums, and still count against the quota.
func (l *Library) Trash(ctx context.Context, caller Caller, ids []string) (err error) {
	defer fault.While(&err, "moving media to the trash")
	now := db.Now()
	return l.modifyOwn(ctx, caller, ids, func(m *Medium) error {
		if m.TrashedAt == nil {
			m.TrashedAt = &now
		}
		return nil
	})
}

// Restore brings media back from the trash.
func (l *Library) Restore(ctx context.Context, caller Caller, ids []string) (err error) {
	defer fault.While(&err, "restoring media from the trash")
	return l.modifyOwn(ctx, caller, ids, func(m *Medium) error {
		if m.State != Corrupt && m.Whereabouts != Missing {
			m.TrashedAt = nil
		}
		return nil
	})
}

// Delete destroys media that are in the trash, and refunds them.
func (l *Library) Delete(ctx context.Context, caller Caller, ids []string) (err error) {
	defer fault.While(&err, "deleting media")
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := Require(tx.Conn, caller, Owner, AMedium, ids...); err != nil {
			return err
		}
		kept, err := tx.Exists("SELECT 1 FROM media WHERE id IN (?) AND trashed_at IS NULL", ids)
		if err != nil {
			return err
		}
		if kept {
			return fault.New(fault.Conflict, "not_in_trash", "Only what is in the trash can be deleted for good. Move it there first.")
		}
		return destroy(tx, caller.UserID, ids)
	})
}

// EmptyTrash destroys everything in the caller's trash.
func (l *Library) EmptyTrash(ctx context.Context, caller Caller) (err error) {
	defer fault.While(&err, "emptying the trash")
	for more := true; more; {
		err := l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
			ids, err := db.Column[string](tx.Conn, "SELECT media_id FROM entries WHERE list_id = ? LIMIT ?",
				Trash.ListID(caller.UserID), MaxBatch)
			if err != nil {
				return err
			}
			more = len(ids) == MaxBatch
			return destroy(tx, caller.UserID, ids)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// EraseUser destroys the media and albums of a deleted account, a batch at a time.
func (l *Library) EraseUser(ctx context.Context, userID string) (err error) {
	defer fault.While(&err, "erasing the library of user %s", userID)
	if err := l.eraseSearch(ctx, userID); err != nil {
		return err
	}
	if err := l.erasePeople(ctx, userID); err != nil {
		return err
	}
	for more := true; more; {
		err := l.db.Tx(ctx, func(tx *db.Tx) error {
			ids, err := db.Column[string](tx.Conn, "SELECT id FROM media WHERE user_id = ? LIMIT ?", userID, MaxBatch)
			if err != nil {
				return err
			}
			more = len(ids) == MaxBatch
			return destroy(tx, userID, ids)
		})
		if err != nil {
			return err
		}
	}
	albumIDs, err := db.Column[string](l.db.Primary(ctx), "SELECT id FROM albums WHERE user_id = ?", userID)
	if err != nil {
		return err
	}
	for _, albumID := range albumIDs {
		if err := l.db.Tx(ctx, func(tx *db.Tx) error { return dropAlbum(tx, albumID) }); err != nil && !db.IsNoRows(err) {
			return err
		}
	}
	shelves := []string{Main.ListID(userID), Favourites.ListID(userID), Archive.ListID(userID), Trash.ListID(userID)}
	for _, table := range []string{"list_months", "twin_months"} {
		if _, err := l.db.Exec(ctx, "DELETE FROM "+table+" WHERE list_id IN (?)", shelves); err != nil {
			return err
		}
	}
	return nil
}

// destroy removes one user's media, refunds them, and leaves their files to the clean-up.
func destroy(tx *db.Tx, userID string, ids []string) error {
	whole, err := withAllFiles(tx.Conn, ids)
	if err != nil {
		return err
	}
	return destroyExactly(tx, userID, whole)
}

// destroyExactly is destroy without the files that go with the media.
func destroyExactly(tx *db.Tx, userID string, ids []string) error {
	media, err := load(tx.Conn, ids, tx.ForUpdate())
	if err != nil {
		return err
	}
	if err := rememberDeleted(tx, userID, ids); err != nil {
		return err
	}
	if err := forgetTrashAges(tx, ids); err != nil {
		return err
	}
	if err := releaseFiles(tx, media); err != nil {
		return err
	}
	var refund int64
	changes, files := make([]change, len(media)), make([]deletion.Files, len(media))
	for i := range media {
		changes[i].before, files[i].Keys = &media[i], media[i].Keys()
		if media[i].State != Corrupt && !media[i].InPlace() {
			refund += media[i].Size
		}
	}
	if err := save(tx, changes); err != nil {
		return err
	}
	if err := quota.Refund(tx, userID, refund); err != nil {
		return err
	}
	return deletion.Mark(tx, files...)
}

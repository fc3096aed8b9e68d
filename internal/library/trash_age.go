package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/store/clock"
	"albumen/internal/store/db"
)

// TrashLifetime is how long a medium can be restored.
const TrashLifetime = 30 * 24 * time.Hour

const stampTrash = "INSERT INTO trash_ages (media_id, trashed_at, since) SELECT id, trashed_at, ? FROM media " +
	"WHERE trashed_at IS NOT NULL AND " + isNotMissing

// AgeTrash starts counting for what is new in anyone's trash. The time at which it was trashed says nothing of its age:
// the clock may have been wrong then, or may be now.
func (l *Library) AgeTrash(ctx context.Context, now clock.Reading) error {
	conn := l.db.Primary(ctx)
	left, err := db.Column[string](conn, `SELECT a.media_id FROM trash_ages a
		WHERE NOT EXISTS (SELECT 1 FROM media m WHERE m.id = a.media_id AND m.trashed_at = a.trashed_at)`)
	if err != nil {
		return fmt.Errorf("find what has left the trash: %w", err)
	}
	for batch := range slices.Chunk(left, MaxBatch) {
		if _, err := l.db.Exec(ctx, "DELETE FROM trash_ages WHERE media_id IN (?)", batch); err != nil {
			return fmt.Errorf("forget what has left the trash: %w", err)
		}
	}
	arrived, err := db.Column[string](conn, "SELECT m.id FROM media m"+conn.UseIndex("media_trashed")+
		"WHERE m.trashed_at IS NOT NULL AND "+isNotMissing+" AND NOT EXISTS (SELECT 1 FROM trash_ages a WHERE a.media_id = m.id)")
	if err != nil {
		return fmt.Errorf("find what is new in the trash: %w", err)
	}
	for batch := range slices.Chunk(arrived, MaxBatch) {
		_, err := l.db.Exec(ctx, stampTrash+" AND id IN (?)"+l.db.KeepExisting("media_id"), now.Elapsed, batch)
		if err != nil {
			return fmt.Errorf("note what is new in the trash: %w", err)
		}
	}
	return nil
}

func forgetTrashAges(tx *db.Tx, ids []string) error {
	return tx.Exec("DELETE FROM trash_ages WHERE media_id IN (?)", ids)
}

// HoldTrash keeps what is in anyone's trash now until its owner empties it.
func HoldTrash(tx *db.Tx) error {
	if err := tx.Exec("DELETE FROM trash_ages"); err != nil {
		return fmt.Errorf("forget the trash's ages: %w", err)
	}
	if err := tx.Exec(stampTrash, nil); err != nil {
		return fmt.Errorf("hold the trash: %w", err)
	}
	return nil
}

// DestroyOldTrash destroys what has been in anyone's trash for its whole lifetime, and returns how many.
func (l *Library) DestroyOldTrash(ctx context.Context, now clock.Reading) (destroyed int, err error) {
	defer fault.While(&err, "deleting old trash")
	cutoff := now.Elapsed - TrashLifetime.Milliseconds()
	old := " FROM trash_ages a" + l.db.ThenJoin() + "media m ON m.id = a.media_id AND m.trashed_at = a.trashed_at WHERE a.since <= ?"
	for {
		due, err := db.Grouped(l.db.Primary(ctx),
			"SELECT m.user_id, m.id"+old+" AND EXISTS (SELECT 1 FROM revisions r WHERE r.user_id = m.user_id) LIMIT ?", cutoff, MaxBatch)
		if err != nil || len(due) == 0 {
			return destroyed, err
		}
		for userID, candidates := range due {
			var ids []string
			err := l.db.TxFor(ctx, userID, func(tx *db.Tx) (err error) {
				// The user may have restored some meanwhile.
				ids, err = db.Column[string](tx.Conn, "SELECT m.id"+old+" AND a.media_id IN (?)", cutoff, candidates)
				if err != nil {
					return err
				}
				return destroy(tx, userID, ids)
			})
			if err != nil && !errors.Is(err, db.ErrUserGone) {
				return destroyed, err
			}
			destroyed += len(ids)
		}
	}
}

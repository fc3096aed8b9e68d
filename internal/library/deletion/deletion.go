// Package deletion records which files are to go, and removes them. Requests only mark.
package deletion

import (
	"context"
	"errors"
	"fmt"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/store/blob"
	"albumen/internal/store/clock"
	"albumen/internal/store/db"
)

// Afterlife is how long a record is kept: longer than any URL or job that could still write its keys.
const Afterlife = 24 * time.Hour

// batchSize makes 1,000 keys, which is one request to S3.
const batchSize = 200

// Files is everything that the store may hold for one medium or upload.
type Files struct {
	blob.Keys
	PartsID string
}

// Mark records that the files are to go.
func Mark(tx *db.Tx, files ...Files) (err error) {
	defer fault.While(&err, "marking files for deletion")
	rows := make([][]any, len(files))
	for i, f := range files {
		rows[i] = []any{f.MediaID, f.UserID, f.PartsID, 0, db.After(Afterlife)}
	}
	return tx.Insert("deletions (media_id, user_id, parts_id, due_at, keep_until)", rows,
		tx.OnConflict()+"due_at = 0, keep_until = excluded.keep_until")
}

// Renew has files that were marked swept once more. It leaves any others alone.
func Renew(tx *db.Tx, mediaID string) (err error) {
	defer fault.While(&err, "marking the files of %s again", mediaID)
	return tx.Exec("UPDATE deletions SET due_at = 0, keep_until = ? WHERE media_id = ?", db.After(Afterlife), mediaID)
}

// Due counts the media whose files wait for a sweep.
func Due(conn db.Conn) (_ int64, err error) {
	defer fault.While(&err, "counting the files that wait for deletion")
	return db.Value[int64](conn, "SELECT COUNT(*) FROM deletions WHERE due_at < ?", db.Now())
}

// AnyOf reports whether any of a user's files are marked.
func AnyOf(conn db.Conn, userID string) (bool, error) {
	marked, err := conn.Exists("SELECT 1 FROM deletions WHERE user_id = ?", userID)
	if err != nil {
		return false, fmt.Errorf("looking for the deletions of user %s: %w", userID, err)
	}
	return marked, nil
}

// ForgetAll drops every record, so that a database that was put back deletes no file.
func ForgetAll(tx *db.Tx) error {
	if err := tx.Exec("DELETE FROM deletions"); err != nil {
		return fmt.Errorf("dropping the records of deletions: %w", err)
	}
	return nil
}

// MoveToNewStore has every record swept again, without the unfinished parts that stay behind in the old store.
func MoveToNewStore(tx *db.Tx) error {
	if err := tx.Exec("UPDATE deletions SET parts_id = '', due_at = 0"); err != nil {
		return fmt.Errorf("renewing the records of deletions: %w", err)
	}
	return nil
}

// Result counts the media whose files a sweep removed, and those left for the next sweep.
type Result struct {
	Removed, Failed int
	FirstFailure    error
}

// Sweep removes what is marked. Each record is swept at once, and again at the end of its afterlife.
func Sweep(ctx context.Context, database *db.DB, store blob.Store, now clock.Reading) (result Result, err error) {
	defer fault.While(&err, "sweeping deleted files")
	latest := now.Beyond(Afterlife + clock.LongestStep)
	_, err = database.Exec(ctx, "UPDATE deletions SET due_at = 0, keep_until = ? WHERE due_at > ?", now.Beyond(Afterlife), latest)
	if err != nil {
		return result, fmt.Errorf("shorten the records of a clock that was ahead: %w", err)
	}
	began := now.Passed()
	for {
		batch, err := db.All(database.Primary(ctx), func(f *Files) []any { return []any{&f.MediaID, &f.UserID, &f.PartsID} },
			"SELECT media_id, user_id, parts_id FROM deletions WHERE due_at < ? ORDER BY due_at LIMIT ?", began, batchSize)
		if err != nil || len(batch) == 0 {
			return result, err
		}
		removed, failed, failure := remove(ctx, store, batch)
		err = database.Tx(ctx, func(tx *db.Tx) error {
			// A record that failed is made due after this sweep began, so that only the next sweep tries it again.
			if err := tx.Exec("UPDATE deletions SET due_at = ? WHERE media_id IN (?)", began, failed); err != nil {
				return err
			}
			if err := tx.Exec("DELETE FROM deletions WHERE media_id IN (?) AND keep_until < ?", removed, began); err != nil {
				return err
			}
			return tx.Exec("UPDATE deletions SET due_at = keep_until WHERE media_id IN (?)", removed)
		})
		if err != nil {
			return result, err
		}
		result.Removed += len(removed)
		result.Failed += len(failed)
		if result.FirstFailure == nil {
			result.FirstFailure = failure
		}
	}
}

func remove(ctx context.Context, store blob.Store, batch []Files) (removed, failed []string, failure error) {
	var keys []string
	problems := make([]error, len(batch))
	for i, files := range batch {
		keys = append(keys, files.All()...)
		if files.PartsID != "" {
			problems[i] = store.AbortParts(ctx, files.Original(), files.PartsID)
		}
	}
	refused := store.Delete(ctx, keys)
	for i, files := range batch {
		for _, key := range files.All() {
			problems[i] = errors.Join(problems[i], refused[key])
		}
		if problems[i] == nil {
			removed = append(removed, files.MediaID)
		} else {
			failed = append(failed, files.MediaID)
			failure = fmt.Errorf("remove the files of %s: %w", files.MediaID, problems[i])
		}
	}
	return removed, failed, failure
}

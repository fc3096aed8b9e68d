package nightly

import (
	"context"
	"fmt"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/text"
	"albumen/internal/ops/backup"
	"albumen/internal/store/db"
)

// Exposure is what would take both the library and its backup.
type Exposure string

// The exposures.
const (
	SameDisk   Exposure = "disk"
	SameBucket Exposure = "bucket"
	Passing    Exposure = "passing" // the backup is in a container's own layer, or in memory
)

// record is how the backups to one place went. A time of 0 means never.
type record struct {
	digest               string
	madeAt, lacking      int64
	exposure             Exposure
	filling              bool
	failedAt             int64
	failureCode, failure string
	testedAt, tests      int64
}

type records []record

func readRecords(conn db.Conn) (records, error) {
	all, err := db.All(conn, func(r *record) []any {
		return []any{
			&r.digest, &r.madeAt, &r.lacking, (*string)(&r.exposure), &r.filling,
			&r.failedAt, &r.failureCode, &r.failure, &r.testedAt, &r.tests,
		}
	}, "SELECT digest, made_at, lacking, exposure, filling, failed_at, failure_code, failure, tested_at, tests FROM backup_records")
	if err != nil {
		return nil, fmt.Errorf("read the records of backups: %w", err)
	}
	return all, nil
}

func (all records) of(place Place) record {
	for _, r := range all {
		if place.Name != "" && r.digest == place.digest() {
			return r
		}
	}
	return record{}
}

// newest is the record of the last backup to any place.
func (all records) newest() (newest record) {
	for _, r := range all {
		if r.madeAt > newest.madeAt && !isFuture(r.madeAt) {
			newest = r
		}
	}
	return newest
}

// update changes a place's record. A failure is only logged, because the backup is what matters.
func (n *Nightly) update(ctx context.Context, place Place, assignments string, args ...any) {
	err := n.DB.Tx(ctx, func(tx *db.Tx) error {
		if err := tx.Insert("backup_records (digest)", [][]any{{place.digest()}}, tx.KeepExisting("digest")); err != nil {
			return err
		}
		return tx.Exec("UPDATE backup_records SET "+assignments+" WHERE digest = ?", append(args, place.digest())...)
	})
	if err != nil && ctx.Err() == nil {
		n.Log.Warn("can't record the backup for the admin", "error", err)
	}
}

// NoteBackup records a finished backup, whoever made it.
func (n *Nightly) NoteBackup(ctx context.Context, place Place, made backup.Made) {
	n.update(ctx, place, "made_at = ?, lacking = ?, exposure = ?, filling = ?, failed_at = 0, failure_code = '', failure = ''",
		db.Now(), int64(len(made.Lost))+made.InPlace.Away, string(n.Places.Exposure(place)), !place.IsBucket() && isFilling(place.Name))
}

// NoteCommandFailed records that `storage-batch backup` failed. A place that never had a backup may be a slip of the hand.
func (n *Nightly) NoteCommandFailed(ctx context.Context, place Place, cause error) {
	if all, err := readRecords(n.DB.Primary(ctx)); err == nil && all.of(place).madeAt > 0 {
		n.noteFailure(ctx, place, failedCommand(cause))
	}
}

// noteFailure records nothing once the context has ended: a run that a shutdown cut short hasn't failed.
func (n *Nightly) noteFailure(ctx context.Context, place Place, cause *fault.Error) {
	n.update(ctx, place, "failed_at = ?, failure_code = ?, failure = ?", db.Now(), cause.Code, text.Clip(cause.Detail, 2000))
}

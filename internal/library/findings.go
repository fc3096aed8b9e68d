package library

import (
	"fmt"
	"time"

	"albumen/internal/store/db"
)

// Finding is the record of something that a check or a reader found wrong. A lost original is one, and changes what a medium allows.
type Finding struct {
	Kind, Subject   string
	UserID, MediaID *string
	SeenAt          time.Time // set when it is read
}

// RecordFindings puts findings on record, as seen now.
func RecordFindings(tx *db.Tx, findings ...Finding) error {
	rows := make([][]any, len(findings))
	for i, f := range findings {
		rows[i] = []any{f.Kind, f.Subject, f.UserID, f.MediaID, db.Now()}
	}
	err := tx.Insert("findings (kind, subject, user_id, media_id, seen_at)", rows, tx.OnConflict()+"seen_at = excluded.seen_at")
	if err != nil {
		return fmt.Errorf("recording findings: %w", err)
	}
	return nil
}

// FindingFilter selects findings. A list that is nil selects all.
type FindingFilter struct{ Kinds, MediaIDs []string }

// ClearFindings takes findings off the record.
func ClearFindings(tx *db.Tx, which FindingFilter) error {
	where := db.Match{SQL: "TRUE"}
	if which.MediaIDs != nil {
		where = where.And("media_id IN (?)", which.MediaIDs)
	}
	if which.Kinds != nil {
		where = where.And("kind IN (?)", which.Kinds)
	}
	if err := tx.Exec("DELETE FROM findings WHERE "+where.SQL, where.Args...); err != nil {
		return fmt.Errorf("clearing findings: %w", err)
	}
	return nil
}

// FindingsOfKind counts the findings of a kind, and reads the first few of them.
func FindingsOfKind(conn db.Conn, kind string, limit int) (first []Finding, count int, err error) {
	count, err = db.Value[int](conn, "SELECT COUNT(*) FROM findings WHERE kind = ?", kind)
	if err != nil {
		return nil, 0, fmt.Errorf("counting findings: %w", err)
	}
	if count == 0 {
		return nil, 0, nil
	}
	first, err = db.All(conn, func(f *Finding) []any { return []any{&f.Kind, &f.Subject, &f.UserID, &f.MediaID, db.AsTime(&f.SeenAt)} },
		"SELECT kind, subject, user_id, media_id, seen_at FROM findings WHERE kind = ? ORDER BY subject LIMIT ?", kind, limit)
	if err != nil {
		return nil, 0, fmt.Errorf("reading findings: %w", err)
	}
	return first, count, nil
}

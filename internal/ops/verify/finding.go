package verify

import (
	"context"
	"time"

	"albumen/internal/library"
	"albumen/internal/store/db"
)

// The kinds of finding, worst first.
const (
	MissingOriginal  = library.MissingOriginal
	DamagedOriginal  = library.DamagedOriginal
	UnknownOriginal  = "unknown_original"
	MissingRendition = "missing_rendition"
	QuotaDrift       = "quota_drift"
	IndexDrift       = "index_drift"
	StrayRendition   = "stray_rendition"
)

var kinds = []string{MissingOriginal, DamagedOriginal, UnknownOriginal, MissingRendition, QuotaDrift, IndexDrift, StrayRendition}

// What became of a finding.
const (
	Repaired = "repaired"
	Queued   = "queued" // for a server's workers
)

// Finding is one thing that is wrong.
type Finding struct {
	Kind    string `json:"kind"`
	Subject string `json:"subject"`           // a key in the store, a user's ID or the name of an index
	UserID  string `json:"userId,omitempty"`  // if the database knows them
	MediaID string `json:"mediaId,omitempty"` // likewise
	Detail  string `json:"detail,omitempty"`
	Outcome string `json:"outcome,omitempty"`
}

// FindingNotice is what the admin sees of a finding: nothing of what the medium shows or is called.
type FindingNotice struct {
	Kind    string    `json:"kind" enum:"missing_original,damaged_original,unknown_original,missing_rendition,quota_drift,index_drift,stray_rendition"`
	UserID  *string   `json:"userId,omitempty"`
	MediaID *string   `json:"mediaId,omitempty"`
	SeenAt  time.Time `json:"seenAt"`
}

// Findings is what the checks have found and not yet seen mended.
type Findings struct {
	Items     []FindingNotice `json:"items" doc:"The worst 100"`
	Total     int             `json:"total"`
	Counts    map[string]int  `json:"counts" doc:"By kind"`
	CheckedAt *time.Time      `json:"checkedAt" doc:"When a check last came through the whole library"`
}

// Findings reads what is on record.
func (v *Verifier) Findings(ctx context.Context) (Findings, error) {
	const mostItems = 100
	conn, found := v.DB.Primary(ctx), Findings{Items: []FindingNotice{}, Counts: map[string]int{}}
	for _, kind := range kinds {
		count, err := db.Value[int](conn, "SELECT COUNT(*) FROM findings WHERE kind = ?", kind)
		if err != nil {
			return found, err
		}
		if count == 0 {
			continue
		}
		found.Counts[kind], found.Total = count, found.Total+count
		err = conn.Each(func(row db.Scanner) error {
			notice, seenAt := FindingNotice{Kind: kind}, int64(0)
			err := row.Scan(&notice.UserID, &notice.MediaID, &seenAt)
			notice.SeenAt = db.Time(seenAt)
			found.Items = append(found.Items, notice)
			return err
		}, "SELECT user_id, media_id, seen_at FROM findings WHERE kind = ? ORDER BY subject LIMIT ?", kind, mostItems-len(found.Items))
		if err != nil {
			return found, err
		}
	}
	endedAt, err := db.Value[int64](conn, "SELECT check_ended_at FROM installation")
	if endedAt > 0 {
		found.CheckedAt = new(db.Time(endedAt))
	}
	return found, err
}

// record replaces the findings that a condition selects with those that nothing was done about.
// A failure is only logged: a full disk must not keep the operator from the report.
func (r *run) record(ctx context.Context, findings []Finding, replaced string, args ...any) {
	r.report.Findings = append(r.report.Findings, findings...)
	var rows [][]any
	for _, f := range findings {
		if f.Outcome == "" {
			rows = append(rows, []any{f.Kind, f.Subject, orNull(f.UserID), orNull(f.MediaID), db.Now()})
		}
	}
	err := r.DB.Tx(ctx, func(tx *db.Tx) error {
		if err := tx.Exec("DELETE FROM findings WHERE "+replaced, args...); err != nil {
			return err
		}
		return tx.Insert("findings (kind, subject, user_id, media_id, seen_at)", rows, tx.OnConflict()+"seen_at = excluded.seen_at")
	})
	if err != nil && ctx.Err() == nil {
		r.Log.Warn("can't record findings for the admin", "error", err)
	}
}

func orNull(id string) any {
	if id == "" {
		return nil
	}
	return id
}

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
	MediaID string `json:"mediaId,omitempty"` // if the database knows it
	Detail  string `json:"detail,omitempty"`
	Outcome string `json:"outcome,omitempty"`
}

// FindingNotice is what the admin sees of a finding: nothing of what the medium shows or is called.
type FindingNotice struct {
	Kind    string    `json:"kind"`
	UserID  *string   `json:"userId,omitempty"`
	MediaID *string   `json:"mediaId,omitempty"`
	SeenAt  time.Time `json:"seenAt"`
}

// FieldValues lists the kinds in the OpenAPI document.
func (FindingNotice) FieldValues() map[string][]string { return map[string][]string{"kind": kinds} }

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
		first, count, err := library.FindingsOfKind(conn, kind, mostItems-len(found.Items))
		if err != nil {
			return found, err
		}
		if count > 0 {
			found.Counts[kind] = count
			found.Total += count
		}
		for _, f := range first {
			found.Items = append(found.Items, FindingNotice{Kind: kind, UserID: f.UserID, MediaID: f.MediaID, SeenAt: f.SeenAt})
		}
	}
	endedAt, err := db.Value[int64](conn, "SELECT check_ended_at FROM installation")
	if endedAt > 0 {
		found.CheckedAt = new(db.Time(endedAt))
	}
	return found, err
}

// record stores the findings that remain unmended, in place of the earlier ones that the filter selects.
// A failure is only logged: a full disk must not keep the operator from the report.
func (r *run) record(ctx context.Context, findings []Finding, replaced library.FindingFilter) {
	r.report.Findings = append(r.report.Findings, findings...)
	var open []library.Finding
	for _, f := range findings {
		if f.Outcome == "" {
			open = append(open, library.Finding{Kind: f.Kind, Subject: f.Subject, UserID: orNull(f.UserID), MediaID: orNull(f.MediaID)})
		}
	}
	err := r.DB.Tx(ctx, func(tx *db.Tx) error {
		if err := library.ClearFindings(tx, replaced); err != nil {
			return err
		}
		return library.RecordFindings(tx, open...)
	})
	if err != nil && ctx.Err() == nil {
		r.Log.Warn("can't record findings for the admin", "error", err)
	}
}

func orNull(id string) *string {
	if id == "" {
		return nil
	}
	return &id
}

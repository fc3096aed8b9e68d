// Package verify compares the database with the store and with itself, while both are in use.
package verify

import (
	"context"
	"log/slog"

	"albumen/internal/kit/readonly"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// Verifier checks an installation.
type Verifier struct {
	DB      *db.DB
	Store   blob.Store
	Roots   readonly.Roots
	Library *library.Library
	Log     *slog.Logger
	Scratch string // where a copy of the database may go
}

// Options say how far a check goes.
type Options struct {
	Quick  bool // look at the originals' sizes only
	Repair bool // rebuild what follows from the originals and the media's rows
	Adopt  bool // turn unknown originals into media
	// Mend, if set, stores a good copy of a lost original, or fails with an error that is blob.IsLost.
	Mend func(context.Context, *library.Medium) error
}

// Report is the result of a check.
type Report struct {
	Media    int64     `json:"media"`
	Bytes    int64     `json:"bytes"`
	Findings []Finding `json:"findings"`
	// Unchecked counts the originals in connected folders that were out of reach, or had changed since the last scan.
	Unchecked int64 `json:"unchecked,omitempty"`
}

// Count is the number of findings with an outcome. The empty one stands for those that remain.
func (r Report) Count(outcome string) (count int) {
	for _, finding := range r.Findings {
		if finding.Outcome == outcome {
			count++
		}
	}
	return count
}

// run is one check under way.
type run struct {
	*Verifier
	Options
	workers int
	pace    func(context.Context, int) error
	report  Report
}

// Run checks everything. It deletes no original, whatever the options.
func (v *Verifier) Run(ctx context.Context, options Options) (Report, error) {
	const filesAtOnce = 4
	r := &run{Verifier: v, Options: options, workers: filesAtOnce, report: Report{Findings: []Finding{}}}
	if err := blob.Confirm(ctx, v.Store); err != nil {
		return r.report, err
	}
	for page, err := range library.Stored(v.DB.Primary(ctx), "") {
		if err == nil {
			err = r.checkMedia(ctx, page)
		}
		if err != nil {
			return r.report, err
		}
	}
	for _, step := range []func(context.Context) error{r.checkStore, r.checkQuotas, r.checkIndexes} {
		if err := step(ctx); err != nil {
			return r.report, err
		}
	}
	if _, err := v.DB.Exec(ctx, "UPDATE installation SET check_ended_at = ?", db.Now()); err != nil {
		v.Log.Warn("can't record the check for the admin", "error", err)
	}
	return r.report, nil
}

package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// checkMedia looks for the files that a page of media should have.
func (r *run) checkMedia(ctx context.Context, page []library.Medium) error {
	found, ids := make([][]Finding, len(page)), make([]string, len(page))
	for i := range page {
		ids[i] = page[i].ID
	}
	wereLost, err := library.LostAmong(r.DB.Primary(ctx), ids)
	if err != nil {
		return err
	}
	checks, checking := errgroup.WithContext(ctx)
	checks.SetLimit(r.workers)
	for i := range page {
		r.report.Media++
		r.report.Bytes += page[i].Size
		checks.Go(func() (err error) {
			found[i], err = r.checkMedium(checking, &page[i])
			if err != nil {
				return fmt.Errorf("check %s: %w", page[i].Keys().Original(), err)
			}
			return nil
		})
	}
	if err := checks.Wait(); err != nil {
		return err
	}
	// An older copy of the store must not clear what is on record.
	if err := blob.Confirm(ctx, r.Store); err != nil {
		return err
	}
	replaced := []string{MissingOriginal, MissingRendition}
	if !r.Quick {
		replaced = append(replaced, DamagedOriginal) // only a rehash can show that damage is gone
	}
	r.record(ctx, slices.Concat(found...), library.FindingFilter{Kinds: replaced, MediaIDs: ids})
	return r.catchUp(ctx, page, found, wereLost)
}

// catchUp renders the media whose originals are back. While they were lost, the worker gave up on turning or converting them.
func (r *run) catchUp(ctx context.Context, page []library.Medium, found [][]Finding, wereLost []string) error {
	if len(wereLost) == 0 {
		return nil
	}
	stillLost, err := library.LostAmong(r.DB.Primary(ctx), wereLost)
	if err != nil {
		return err
	}
	var stale []library.Loss
	for i := range page {
		keys := page[i].Keys()
		queued := slices.ContainsFunc(found[i], func(f Finding) bool { return f.Outcome == Queued && f.Subject != keys.Playback() })
		if slices.Contains(wereLost, keys.MediaID) && !slices.Contains(stillLost, keys.MediaID) && !queued {
			stale = append(stale, library.Loss{Keys: keys, Key: keys.Tile()})
		}
	}
	return r.Library.Remake(ctx, stale)
}

func (r *run) checkMedium(ctx context.Context, m *library.Medium) ([]Finding, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	lost := r.checkOriginal(ctx, m)
	if library.IsOutOfReach(lost) {
		lost = nil
		if m.Whereabouts != library.Missing {
			atomic.AddInt64(&r.report.Unchecked, 1)
		}
	}
	if lost != nil && !blob.IsLost(lost) {
		return nil, lost
	}
	var absent []string
	for _, key := range m.Renditions() {
		if size, err := blob.Measure(ctx, r.Store, key); err != nil && !blob.IsLost(err) {
			return nil, err
		} else if size == 0 {
			absent = append(absent, key)
		}
	}
	if lost == nil && absent == nil {
		return nil, nil
	}

	// A medium's files are removed only after its row, so if the row is still there, the file is really lost.
	current, err := r.Library.ForWorker(ctx, m.ID)
	if err != nil || current == nil || current.State == library.Corrupt {
		return nil, err
	}
	var findings []Finding
	about := Finding{UserID: m.UserID, MediaID: m.ID}
	if lost != nil && library.IsLoss(current.State, lost) {
		finding, err := r.lostOriginal(ctx, m, about, lost)
		if err != nil {
			return nil, err
		}
		findings = append(findings, finding)
		if finding.Outcome == Repaired {
			lost = nil
		}
	}
	var losses []library.Loss
	for _, key := range absent {
		about.Kind, about.Subject = MissingRendition, key
		if r.Repair && lost == nil {
			losses, about.Outcome = append(losses, library.Loss{Keys: m.Keys(), Key: key}), Queued
		}
		findings = append(findings, about)
	}
	return findings, r.Library.Remake(ctx, losses)
}

func (r *run) checkOriginal(ctx context.Context, m *library.Medium) error {
	source := library.Originals{DB: r.DB, Store: r.Store, Roots: r.Roots}.SourceOf(m)
	if r.Quick {
		return blob.Check(ctx, source, m.Keys().Original(), m.Content(), true)
	}
	_, err := blob.Rehash(ctx, source, m.Keys().Original(), m.Content(), r.pace)
	return err
}

func (r *run) lostOriginal(ctx context.Context, m *library.Medium, finding Finding, lost error) (Finding, error) {
	finding.Kind, finding.Subject, finding.Detail = library.KindOfLoss(lost), m.Keys().Original(), lost.Error()
	if r.Mend == nil {
		return finding, nil
	}
	switch err := r.Mend(ctx, m); {
	case err == nil:
		finding.Outcome = Repaired
		mended := library.FindingFilter{Kinds: []string{DamagedOriginal}, MediaIDs: []string{m.ID}}
		return finding, r.DB.Tx(ctx, func(tx *db.Tx) error {
			_, err := library.NowStored(tx, m.ID, m.SHA256) // nothing is written to a connected folder
			return errors.Join(err, library.ClearFindings(tx, mended))
		})
	case blob.IsLost(err):
		finding.Detail += "; the backup has no good copy either"
		return finding, nil
	default:
		return finding, err
	}
}

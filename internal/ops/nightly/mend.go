package nightly

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"albumen/internal/library"
	"albumen/internal/library/deletion"
	"albumen/internal/ops/backup"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// mendAgainAfter is the rest of an original that couldn't be mended.
const mendAgainAfter = 6 * time.Hour

// Mend replaces the originals that are on record as lost with the backup's, where those have the right hash.
func (n *Nightly) Mend(ctx context.Context) error {
	n.mending.Lock()
	defer n.mending.Unlock()
	p, err := readPlan(n.DB.Primary(ctx))
	if err != nil {
		return err
	}
	if err := n.noteCheckedRewind(ctx, &p); err != nil {
		return err
	}
	place, err := n.scheduled(p)
	if err != nil || blob.Confirm(ctx, n.Installation.Store) != nil {
		return nil // both are reported elsewhere, and mending goes on when they end
	}
	for _, kind := range []string{library.DamagedOriginal, library.MissingOriginal} {
		if err := n.mendKind(ctx, p, place, kind); err != nil {
			return err
		}
	}
	return nil
}

func (n *Nightly) mendKind(ctx context.Context, p plan, place Place, kind string) error {
	const mediaAtOnce = 100
	for after := ""; ; {
		page, err := library.WantedLosses(n.DB.Primary(ctx), kind, after, mediaAtOnce)
		if err != nil || len(page) == 0 {
			return err
		}
		after = page[len(page)-1].Keys().Original()
		page = slices.DeleteFunc(page, func(m library.Medium) bool {
			return !n.mending.fresh(m.ID, mendAgainAfter) || (kind == library.MissingOriginal && p.mayBeDeleted(&m))
		})
		if len(page) == 0 {
			continue
		}
		if err := n.alone(ctx, "mend", func(ctx context.Context) error { return n.mendPage(ctx, place, page) }); err != nil {
			return err
		}
	}
}

func (n *Nightly) mendPage(ctx context.Context, place Place, page []library.Medium) error {
	for i := range page {
		n.mending.noteTried(page[i].ID)
	}
	archive, err := n.Places.Open(ctx, place)
	if err != nil {
		return err
	}
	pace := &pacer{inUse: n.InUse}
	var failures error
	for _, m := range page {
		if err := pace.wait(ctx, m.Size); err != nil {
			return err
		}
		if err := n.mendOne(ctx, archive, m); err != nil {
			failures = errors.Join(failures, fmt.Errorf("mend %s: %w", m.Keys().Original(), err))
		}
	}
	return failures
}

func (n *Nightly) mendOne(ctx context.Context, archive backup.Archive, m library.Medium) error {
	mended, err := n.Verifier.MendOne(ctx, m, func(ctx context.Context, m *library.Medium) error {
		return archive.Mend(ctx, n.Installation.Store, m)
	})
	if !mended {
		return err
	}
	delete(n.mending.tried, m.ID)
	n.Log.Warn("mended a lost original from the backup", "key", m.Keys().Original())
	return errors.Join(err, n.DB.Tx(ctx, func(tx *db.Tx) error {
		// If its owner deleted it for good during the copy, the file must go again.
		if err := deletion.Renew(tx, m.ID); err != nil {
			return err
		}
		return tx.Exec("UPDATE backup_plan SET mended_at = ?, mended = mended + 1", db.Now())
	}))
}

// mayBeDeleted is about a medium whose original is missing. An older database has rows for what was deleted for good since,
// and those look the same.
func (p plan) mayBeDeleted(m *library.Medium) bool {
	return p.checkedRewind != p.rewind && m.UploadedAt <= p.rewind
}

// noteCheckedRewind ends that doubt, once a whole check of the database that was put back has left no original missing.
func (n *Nightly) noteCheckedRewind(ctx context.Context, p *plan) error {
	if p.checkedRewind == p.rewind || p.checkEndedAt <= p.rewind {
		return nil
	}
	_, missing, err := library.FindingsOfKind(n.DB.Primary(ctx), library.MissingOriginal, 0)
	if err != nil || missing > 0 {
		return err
	}
	p.checkedRewind = p.rewind
	_, err = n.DB.Exec(ctx, "UPDATE backup_plan SET checked_rewind = ?", p.rewind)
	return err
}

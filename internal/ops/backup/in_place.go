package backup

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// InPlace says what a copy did with the originals in connected folders.
type InPlace struct {
	Included int64 `json:"included,omitempty"` // the backup has them
	Skipped  int64 `json:"skipped,omitempty"`  // it was told to leave them out
	Missing  int64 `json:"missing,omitempty"`  // they left their folders before any backup had them
	Changed  int64 `json:"changed,omitempty"`  // since the last scan, so only a later backup can have them
	Away     int64 `json:"away,omitempty"`     // they couldn't be read in their folders, and the backup doesn't have them
	Left     int64 `json:"left,omitempty"`     // a restore or a move left them to their folders
	Rescued  int64 `json:"rescued,omitempty"`  // a restore didn't find them in their folders, and put them into the store
}

func (w *work) count(counter *int64) { w.note(func() { *counter++ }) }

// copyInPlace backs up an original from its folder. A copy that the archive has already stays part of each backup,
// even when the folder no longer has the file: it is then the only one.
func (b *backingUp) copyInPlace(ctx context.Context, m *library.Medium) error {
	tally, to := &b.result.InPlace, b.archive.original(m)
	if b.source.SkipFolders {
		b.count(&tally.Skipped)
		return nil
	}
	held, err := b.holds(ctx, m)
	if err != nil {
		return err
	}
	if held {
		b.count(&tally.Included)
		return nil
	}
	if err := b.source.pace(ctx, m); err != nil {
		return err
	}
	originals := library.Originals{DB: b.saved, Roots: b.source.Roots}
	_, err = copyObject(ctx, originals.SourceOf(m), m.Keys().Original(), to, m.Content())
	switch {
	case err == nil:
		b.noteCopied(m)
		b.count(&tally.Included)
	case m.Whereabouts == library.Missing && library.IsOutOfReach(err):
		b.count(&tally.Missing)
	case errors.Is(err, library.ErrOriginalChanged):
		b.count(&tally.Changed)
	case errors.Is(err, library.ErrOriginalAway):
		b.count(&tally.Away)
	case blob.IsLost(err):
		_, err := b.noteLost(ctx, b.source.DB, m, err)
		return err
	default:
		return err
	}
	return nil
}

// placeInPlace leaves an original to its folder. If the folder doesn't have it, a backup's copy goes into the store instead,
// and the medium becomes like an uploaded one: a restore must give back the photos, and can't write to the folder.
func (n *installing) placeInPlace(ctx context.Context, m *library.Medium) error {
	tally := &n.result.InPlace
	if !n.from.hasFolders || n.LeaveFolders || m.Whereabouts == library.Missing {
		n.count(&tally.Left)
		return nil
	}
	originals := library.Originals{DB: n.saved, Roots: n.target.Roots}
	_, err := originals.SourceOf(m).Size(ctx, m.Keys().Original())
	if err == nil || errors.Is(err, library.ErrOriginalChanged) {
		n.count(&tally.Left)
		return nil
	}
	if !errors.Is(err, library.ErrOriginalAway) {
		return err
	}
	n.warnOfRescue.Do(func() {
		n.log.Warn("originals that aren't in their connected folders are copied into the store; " +
			"if a folder only isn't mounted or allowed yet, stop now and see to that, or use --leave-folders")
	})
	from, _ := n.from.originals(m)
	err = from.copyAndCheck(ctx, place{n.target.Store, m.Keys().Original()}, m.Content())
	if blob.IsLost(err) {
		n.count(&tally.Away)
		return nil
	}
	if err != nil {
		return err
	}
	n.noteCopied(m)
	n.count(&tally.Rescued)
	err = n.saved.Tx(ctx, func(tx *db.Tx) error {
		_, err := library.NowStored(tx, m.ID, m.SHA256)
		return err
	})
	if err != nil {
		return fmt.Errorf("record where the original is: %w", err)
	}
	return nil
}

package verify

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/kit/scratch"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

func (r *run) checkQuotas(ctx context.Context) error {
	userIDs, err := db.Column[string](r.DB.Primary(ctx), "SELECT id FROM users WHERE deleted_at IS NULL")
	if err != nil {
		return err
	}
	var findings []Finding
	for _, userID := range userIDs {
		t, err := library.TallyOf(r.DB.Primary(ctx), userID)
		if err != nil {
			return err
		}
		if t.Used == t.TrueUsed && t.Reserved == t.TrueReserved {
			continue
		}
		finding := Finding{Kind: QuotaDrift, Subject: userID, UserID: userID,
			Detail: fmt.Sprintf("%d bytes used and %d reserved on record, %d and %d in truth",
				t.Used, t.Reserved, t.TrueUsed, t.TrueReserved)}
		if r.Repair {
			err := r.DB.TxFor(ctx, userID, func(tx *db.Tx) error { return library.Recount(tx, userID) })
			if err != nil && !errors.Is(err, db.ErrUserGone) {
				return err
			}
			finding.Outcome = Repaired
		}
		findings = append(findings, finding)
	}
	r.record(ctx, findings, library.FindingFilter{Kinds: []string{QuotaDrift}})
	return nil
}

// checkIndexes rebuilds each index in a copy of the database, and looks whether that changed it.
func (r *run) checkIndexes(ctx context.Context) error {
	folder, err := scratch.New(r.Scratch)
	if err != nil {
		return err
	}
	defer folder.Close()
	saved, err := r.DB.SaveAs(ctx, folder.Path("verify.db"))
	if err != nil {
		return fmt.Errorf("copy the database: %w", err)
	}
	defer saved.Close()

	var findings []Finding
	for _, index := range library.Indexes {
		sound, err := isSound(ctx, saved, index)
		if errors.Is(err, library.ErrCatchingUp) {
			r.Log.Warn("left an index unchecked until a server has caught up", "index", index.Name)
			continue
		}
		if err != nil {
			return fmt.Errorf("check the index of %s: %w", index.Name, err)
		}
		if sound {
			continue
		}
		finding := Finding{Kind: IndexDrift, Subject: index.Name, Detail: "it doesn't match the media"}
		if r.Repair {
			if err := r.Library.Repair(ctx, index); err != nil {
				return err
			}
			finding.Outcome = Repaired
		}
		findings = append(findings, finding)
	}
	r.record(ctx, findings, library.FindingFilter{Kinds: []string{IndexDrift}})
	return nil
}

func isSound(ctx context.Context, saved *db.DB, index library.Index) (sound bool, err error) {
	err = saved.Tx(ctx, func(tx *db.Tx) error {
		before, err := index.Digest(tx.Conn)
		if err != nil {
			return err
		}
		if err := index.Rebuild(ctx, tx); err != nil {
			return err
		}
		after, err := index.Digest(tx.Conn)
		sound = before == after
		return err
	})
	return sound, err
}

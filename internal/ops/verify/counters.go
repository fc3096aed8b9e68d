package verify

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/kit/scratch"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// tally is a user's quota as recorded, and as it should be.
type tally struct {
	used, reserved         int64
	trueUsed, trueReserved int64
}

// tallyOf is one statement, and so sees one instant.
func tallyOf(conn db.Conn, userID string) (t tally, err error) {
	err = conn.Row(`SELECT used_bytes, reserved_bytes,
		(SELECT COALESCE(SUM(size), 0) FROM media m WHERE m.user_id = q.user_id AND m.state <> ?),
		(SELECT COALESCE(SUM(size), 0) FROM uploads u WHERE u.user_id = q.user_id)
		FROM quotas q WHERE q.user_id = ?`, library.Corrupt, userID).Scan(&t.used, &t.reserved, &t.trueUsed, &t.trueReserved)
	return t, err
}

// recount needs the user's transaction.
func recount(tx *db.Tx, userID string) error {
	t, err := tallyOf(tx.Conn, userID)
	if err != nil {
		return err
	}
	return tx.Exec("UPDATE quotas SET used_bytes = ?, reserved_bytes = ? WHERE user_id = ?", t.trueUsed, t.trueReserved, userID)
}

func (r *run) checkQuotas(ctx context.Context) error {
	userIDs, err := db.Column[string](r.DB.Primary(ctx), "SELECT id FROM users WHERE deleted_at IS NULL")
	if err != nil {
		return err
	}
	var findings []Finding
	for _, userID := range userIDs {
		t, err := tallyOf(r.DB.Primary(ctx), userID)
		if err != nil && !db.IsNoRows(err) {
			return err
		}
		if t.used == t.trueUsed && t.reserved == t.trueReserved {
			continue
		}
		finding := Finding{Kind: QuotaDrift, Subject: userID, UserID: userID,
			Detail: fmt.Sprintf("%d bytes used and %d reserved on record, %d and %d in truth", t.used, t.reserved, t.trueUsed, t.trueReserved)}
		if r.Repair {
			if err := r.DB.TxFor(ctx, userID, func(tx *db.Tx) error { return recount(tx, userID) }); err != nil && !errors.Is(err, db.ErrUserGone) {
				return err
			}
			finding.Outcome = Repaired
		}
		findings = append(findings, finding)
	}
	r.record(ctx, findings, "kind = ?", QuotaDrift)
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
		if err != nil {
			return fmt.Errorf("check the index of %s: %w", index.Name, err)
		}
		if sound {
			continue
		}
		finding := Finding{Kind: IndexDrift, Subject: index.Name, Detail: "it doesn't match the media"}
		if r.Repair {
			if err := r.DB.Tx(ctx, func(tx *db.Tx) error { return index.Rebuild(ctx, tx) }); err != nil {
				return fmt.Errorf("rebuild the index of %s: %w", index.Name, err)
			}
			finding.Outcome = Repaired
		}
		findings = append(findings, finding)
	}
	r.record(ctx, findings, "kind = ?", IndexDrift)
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

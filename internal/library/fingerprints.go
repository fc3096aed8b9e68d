package library

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/media/likeness"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// GroupingWanted says that its user has fingerprints that aren't grouped yet. One event stands for all of them.
var GroupingWanted = outbox.Topic{Name: "media.grouping_wanted", Lane: outbox.Background}

// SetFingerprint stores a photo's fingerprint and has it grouped, in its owner's transaction. A blank picture gets none, nor does nil.
func (l *Library) SetFingerprint(tx *db.Tx, m *Medium, fingerprint *likeness.Fingerprint) error {
	var err error
	if fingerprint == nil || fingerprint.IsBlank() {
		err = tx.Exec("DELETE FROM fingerprints WHERE media_id = ?", m.ID)
	} else {
		err = l.storeFingerprint(tx, m, fingerprint)
	}
	if err != nil {
		return fmt.Errorf("storing the fingerprint of medium %s: %w", m.ID, err)
	}
	return nil
}

func (l *Library) storeFingerprint(tx *db.Tx, m *Medium, fingerprint *likeness.Fingerprint) error {
	asked, err := anyUngrouped(tx.Conn, m.UserID)
	if err != nil {
		return err
	}
	row := []any{m.ID, m.UserID, fingerprint.Hashes().Bytes(), fingerprint.Bytes()}
	err = tx.Insert("fingerprints (media_id, user_id, hashes, grid)", [][]any{row},
		tx.OnConflict()+"hashes = excluded.hashes, grid = excluded.grid")
	if err != nil {
		return err
	}
	waiting := [][]any{{m.ID, m.UserID, id.New()}}
	err = tx.Insert("ungrouped (media_id, user_id, ticket)", waiting, tx.OnConflict()+"ticket = excluded.ticket")
	if err != nil || asked {
		return err
	}
	return l.wantGrouping(tx, m.UserID)
}

func anyUngrouped(conn db.Conn, userID string) (bool, error) {
	return conn.Exists("SELECT 1 FROM ungrouped WHERE user_id = ?", userID)
}

func (l *Library) wantGrouping(tx *db.Tx, userID string) error {
	return l.outbox.Add(tx, GroupingWanted, userID, struct{}{})
}

// countUngrouped counts the photos that wait for grouping. An empty user ID stands for all accounts that still exist.
func countUngrouped(conn db.Conn, userID string) (int64, error) {
	if userID == "" {
		return db.Value[int64](conn, "SELECT COUNT(*) FROM ungrouped WHERE user_id IN (SELECT user_id FROM revisions)")
	}
	return db.Value[int64](conn, "SELECT COUNT(*) FROM ungrouped WHERE user_id = ?", userID)
}

// RequeueGrouping asks again for the users whose photos wait for grouping though they have no event, as after one was dropped.
func (l *Library) RequeueGrouping(ctx context.Context) (err error) {
	defer fault.While(&err, "asking again for photos to be grouped")
	userIDs, err := db.Column[string](l.db.Primary(ctx), "SELECT DISTINCT user_id FROM ungrouped")
	if err != nil {
		return err
	}
	for _, userID := range userIDs {
		err := l.db.TxFor(ctx, userID, func(tx *db.Tx) error {
			held, err := outbox.Holds(tx.Conn, userID)
			if err != nil || held {
				return err
			}
			return l.wantGrouping(tx, userID)
		})
		if err != nil && !errors.Is(err, db.ErrUserGone) {
			return err
		}
	}
	return nil
}

// loadFingerprints reads those that the media have.
func loadFingerprints(conn db.Conn, ids []string) (map[string]*likeness.Fingerprint, error) {
	fingerprints := make(map[string]*likeness.Fingerprint, len(ids))
	err := conn.Each(func(row db.Scanner) error {
		var mediaID string
		var grid []byte
		err := row.Scan(&mediaID, &grid)
		if fingerprint := likeness.Parse(grid); fingerprint != nil {
			fingerprints[mediaID] = fingerprint
		}
		return err
	}, "SELECT media_id, grid FROM fingerprints WHERE media_id IN (?)", ids)
	return fingerprints, err
}

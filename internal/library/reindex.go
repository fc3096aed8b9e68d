package library

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"albumen/internal/library/places"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
)

// repairBatch is how many media or entries one transaction of a repair puts right.
const repairBatch = 200

// Repair puts an index right while it is in use. Each of its small transactions leaves the index no worse, so it may be cut off.
func (l *Library) Repair(ctx context.Context, index Index) error {
	if err := index.repair(l, ctx); err != nil {
		return fmt.Errorf("repair the index of %s: %w", index.Name, err)
	}
	// Open pages learn that something has changed.
	_, err := l.db.Exec(ctx, "UPDATE revisions SET revision = revision + 1")
	return err
}

// repairTx is one transaction of a repair, after which it leaves the database to others for as long as it took.
// It is the user's transaction if the user exists.
func (l *Library) repairTx(ctx context.Context, userID string, work func(*db.Tx) error) error {
	began := time.Now()
	err := l.db.Tx(ctx, func(tx *db.Tx) error {
		if err := tx.Touch(userID); err != nil && !errors.Is(err, db.ErrUserGone) {
			return err
		}
		return work(tx)
	})
	if err == nil {
		time.Sleep(time.Since(began))
	}
	return err
}

// repairEachMedium gives all media to work, locked, a few of one user at a time.
func (l *Library) repairEachMedium(ctx context.Context, work func(tx *db.Tx, userID string, media []Medium) error) error {
	for after := ""; ; {
		byUser, err := db.Grouped(l.db.Primary(ctx), "SELECT user_id, id FROM media WHERE id > ? ORDER BY id LIMIT ?", after, repairBatch)
		if err != nil || len(byUser) == 0 {
			return err
		}
		for userID, ids := range byUser {
			after = max(after, slices.Max(ids))
			err := l.repairTx(ctx, userID, func(tx *db.Tx) error {
				media, err := load(tx.Conn, ids, tx.ForUpdate())
				if err != nil {
					return err
				}
				return work(tx, userID, media)
			})
			if err != nil {
				return err
			}
		}
	}
}

func (l *Library) repairFinding(ctx context.Context) error {
	if err := l.rewriteSearchBlocks(ctx); err != nil {
		return err
	}
	err := l.repairEachMedium(ctx, func(tx *db.Tx, userID string, media []Medium) error {
		documents := documentsOf(userID, media)
		if err := search.AddMissing(tx, userID, documents); err != nil {
			return err
		}
		var pins []places.Pin
		for i := range media {
			pins = append(pins, media[i].pins()...)
		}
		return places.Repin(tx, userID, slices.Collect(maps.Keys(documents)), pins)
	})
	if err != nil {
		return err
	}
	return l.recountMaps(ctx)
}

func (l *Library) rewriteSearchBlocks(ctx context.Context) error {
	owners, err := search.Owners(l.db.Primary(ctx))
	if err != nil {
		return err
	}
	for blockID, userID := range owners {
		err := l.repairTx(ctx, userID, func(tx *db.Tx) error {
			return search.Rewrite(tx, userID, blockID, func(ids []string) (map[string]*search.Document, error) {
				media, err := load(tx.Conn, ids, tx.ForUpdate())
				return documentsOf(userID, media), err
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// documentsOf has an entry for each of the media that is the user's. It is nil for one that searches don't find.
func documentsOf(userID string, media []Medium) map[string]*search.Document {
	documents := map[string]*search.Document{}
	for i := range media {
		if media[i].UserID == userID {
			documents[media[i].ID] = media[i].document()
		}
	}
	return documents
}

func (l *Library) recountMaps(ctx context.Context) error {
	conn := l.db.Primary(ctx)
	strays, err := places.StrayPins(conn)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(strays, repairBatch) {
		if err := l.repairTx(ctx, "", func(tx *db.Tx) error { return places.Repin(tx, "", some, nil) }); err != nil {
			return err
		}
	}
	userIDs, err := places.Owners(conn)
	if err != nil {
		return err
	}
	for _, userID := range userIDs {
		inTx := func(work func(*db.Tx) error) error { return l.repairTx(ctx, userID, work) }
		if err := places.Recount(conn, userID, inTx); err != nil {
			return err
		}
	}
	return nil
}

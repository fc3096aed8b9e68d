package search

import (
	"fmt"
	"maps"
	"slices"

	"albumen/internal/store/db"
)

// Owners returns the user of every block that any table names. It is empty for a block that has lost its own row.
func Owners(conn db.Conn) (map[int64]string, error) {
	owners := map[int64]string{}
	for _, query := range []string{
		"SELECT DISTINCT block_id, '' FROM search_terms",
		"SELECT block_id, '' FROM search_marks",
		fmt.Sprintf("SELECT DISTINCT id >> %d, '' FROM search_slots", slotBits),
		fmt.Sprintf("SELECT DISTINCT id >> %d, '' FROM search_sketches", slotBits),
		"SELECT id, user_id FROM search_blocks",
	} {
		err := conn.Each(func(row db.Scanner) error {
			var blockID int64
			var userID string
			err := row.Scan(&blockID, &userID)
			owners[blockID] = userID
			return err
		}, query)
		if err != nil {
			return nil, fmt.Errorf("list the blocks of the search index: %w", err)
		}
	}
	return owners, nil
}

// Rewrite derives one block afresh from the documents of the media in its slots. Those that don't belong there lose their slots.
// The transaction must be that of the block's user.
func Rewrite(tx *db.Tx, userID string, blockID int64, documents func(mediaIDs []string) (map[string]*Document, error)) error {
	holders, err := holdersOf(tx.Conn, blockID)
	if err != nil {
		return err
	}
	byID, err := documents(slices.Collect(maps.Values(holders)))
	if err != nil {
		return err
	}
	b := &block{id: blockID}
	b.month, err = db.Value[int](tx.Conn, "SELECT month FROM search_blocks WHERE id = ?"+tx.ForUpdate(), blockID)
	if err != nil && !db.IsNoRows(err) {
		return err
	}
	var misplaced, seen []slotID
	for at, mediaID := range holders {
		document := byID[mediaID]
		if document == nil || monthOf(document.Taken) != b.month {
			misplaced = append(misplaced, at)
			continue
		}
		if b.used.empty() {
			b.oldest, b.newest = document.Taken, document.Taken
		}
		b.write(at.slot(), nil, document)
		if document.Seen {
			seen = append(seen, at)
		}
	}
	if err := deleteAmong(tx, "search_slots", "id", misplaced); err != nil {
		return err
	}
	if err := dropBlocks(tx, []int64{blockID}); err != nil {
		return err
	}
	u := update{tx: tx, userID: userID, byID: map[int64]*block{blockID: b}}
	if err := u.save(); err != nil {
		return err
	}
	return sketchAround(tx, seen)
}

// holdersOf returns the medium in each of a block's slots.
func holdersOf(conn db.Conn, blockID int64) (map[slotID]string, error) {
	holders := map[slotID]string{}
	return holders, conn.Each(func(row db.Scanner) error {
		var at slotID
		var mediaID string
		err := row.Scan(&at, &mediaID)
		holders[at] = mediaID
		return err
	}, "SELECT id, media_id FROM search_slots WHERE id BETWEEN ? AND ?", slotIn(blockID, 0), slotIn(blockID, slotsPerBlock-1))
}

// AddMissing gives a slot to each of a user's media that has a document and lacks one.
func AddMissing(tx *db.Tx, userID string, documents map[string]*Document) error {
	held, err := db.Column[string](tx.Conn, "SELECT media_id FROM search_slots WHERE media_id IN (?)", slices.Collect(maps.Keys(documents)))
	if err != nil {
		return err
	}
	var changes []Change
	for mediaID, document := range documents {
		if document != nil && !slices.Contains(held, mediaID) {
			changes = append(changes, Change{MediaID: mediaID, After: document})
		}
	}
	if changes == nil {
		return nil
	}
	return Update(tx, userID, changes)
}

package search

import (
	"slices"

	"albumen/internal/store/db"
)

// Tables holds the index.
var Tables = []string{"search_terms", "search_marks", "search_sketches", "search_slots", "search_blocks"}

// Describe adds what the index says of each medium, whichever slot that has.
func Describe(conn db.Conn, digest *db.Digest) error {
	blockIDs, err := db.Column[int64](conn, "SELECT id FROM search_blocks")
	if err != nil {
		return err
	}
	for _, blockID := range blockIDs {
		if err := describeBlock(conn, digest, blockID); err != nil {
			return err
		}
	}
	// A slot of no block would still take its medium's place.
	return digest.AddRows(conn, "SELECT media_id FROM search_slots")
}

func describeBlock(conn db.Conn, digest *db.Digest, blockID int64) error {
	var b block
	var userID string
	err := conn.Row("SELECT user_id, month, oldest, newest, used FROM search_blocks WHERE id = ?", blockID).
		Scan(&userID, &b.month, &b.oldest, &b.newest, &b.used)
	if err != nil {
		return err
	}
	holders, err := holdersOf(conn, blockID)
	if err != nil {
		return err
	}
	var marked marks
	if err := readMarks(conn, []int64{blockID}, func(_ int64, m marks) { marked = slices.Clone(m) }); err != nil {
		return err
	}
	for slot := range b.used.all() {
		digest.Add(holders[slotIn(blockID, slot)], userID, b.month)
		if marked.has(slot) {
			taken, point := marked.at(slot)
			digest.Add(holders[slotIn(blockID, slot)], taken, point, b.oldest <= taken && taken <= b.newest)
		}
	}
	sheets, err := sheetsOf(conn, blockID)
	if err != nil {
		return err
	}
	for _, sheet := range sheets {
		for i := range sheet.sketches {
			digest.Add(holders[sheet.first+slotID(sheet.sketches[i].offset)], ContentVersion)
		}
	}
	return conn.Each(func(row db.Scanner) error {
		var term string
		var slots slotSet
		err := row.Scan(&term, &slots)
		for slot := range slots.all() {
			digest.Add(holders[slotIn(blockID, slot)], term)
		}
		return err
	}, "SELECT term, slots FROM search_terms WHERE block_id = ?", blockID)
}

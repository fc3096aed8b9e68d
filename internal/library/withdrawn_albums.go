package library

import (
	"fmt"
	"maps"
	"slices"

	"albumen/internal/account/revocation"
	"albumen/internal/store/db"
)

// An album that leaves a shared one is withdrawn from it as a photo is, whether it is moved, handed over or deleted.

// reshape makes a change to the tree that may concern an album and those inside it, and records the shared albums that they leave.
func reshape(tx *db.Tx, albumID string, change func() error) error {
	albumIDs, err := withAlbumsInside(tx.Conn, albumID)
	if err != nil {
		return err
	}
	before, err := nestingsInShared(tx.Conn, albumIDs)
	if err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	after, err := nestingsInShared(tx.Conn, albumIDs)
	if err != nil {
		return err
	}
	if err := revocation.End(tx, revocation.Nesting, onlyIn(before, after)...); err != nil {
		return err
	}
	return revocation.Lift(tx, revocation.Nesting, onlyIn(after, before)...)
}

// nestingsInShared names each pair of one of the albums and a shared album around it.
// A share that leaves out the albums inside counts too, since it may have included them in an older database.
func nestingsInShared(conn db.Conn, albumIDs []string) (map[string]bool, error) {
	subjects := map[string]bool{}
	for ids := range slices.Chunk(albumIDs, MaxBatch) {
		outers, err := db.Grouped(conn, around(conn.Dialect)+`SELECT r.id, r.outer_id FROM around r
			WHERE EXISTS (SELECT 1 FROM links WHERE album_id = r.outer_id)
				OR EXISTS (SELECT 1 FROM album_members WHERE album_id = r.outer_id)`, ids)
		if err != nil {
			return nil, err
		}
		for albumID, outerIDs := range outers {
			for _, outerID := range outerIDs {
				subjects[revocation.InAlbum(outerID, albumID)] = true
			}
		}
	}
	return subjects, nil
}

func onlyIn(these, those map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(these)), func(subject string) bool { return those[subject] })
}

// OutermostFirst orders records so that an album is moved out before those inside it, which then stay in it.
func OutermostFirst(conn db.Conn, records []revocation.Record) ([]revocation.Record, error) {
	albumOf := func(r revocation.Record) string {
		_, albumID := revocation.SplitInAlbum(r.Subject)
		return albumID
	}
	var albumIDs []string
	for _, record := range records {
		if record.Kind == revocation.Nesting {
			albumIDs = append(albumIDs, albumOf(record))
		}
	}
	depths := map[string]int{}
	for ids := range slices.Chunk(albumIDs, MaxBatch) {
		some, err := db.Map[string, int](conn, around(conn.Dialect)+"SELECT id, COUNT(*) FROM around GROUP BY id", ids)
		if err != nil {
			return nil, fmt.Errorf("reading how deep albums lie: %w", err)
		}
		maps.Copy(depths, some)
	}
	byDepth := func(a, b revocation.Record) int { return depths[albumOf(a)] - depths[albumOf(b)] }
	return slices.SortedStableFunc(slices.Values(records), byDepth), nil
}

// EnforceNesting moves an album to the top if an older database still shares it through an album that it has left.
func EnforceNesting(tx *db.Tx, record revocation.Record) error {
	outerID, albumID := revocation.SplitInAlbum(record.Subject)
	shared, err := tx.Exists(around(tx.Dialect)+`SELECT 1 FROM around r WHERE r.outer_id = ?
		AND (EXISTS (SELECT 1 FROM links WHERE album_id = r.outer_id AND inside = 1)
			OR EXISTS (SELECT 1 FROM album_members WHERE album_id = r.outer_id AND inside = 1))`, []string{albumID}, outerID)
	if err != nil || !shared || !record.Limits.Ended {
		return err
	}
	return tx.Exec("UPDATE albums SET parent_id = NULL WHERE id = ?", albumID)
}

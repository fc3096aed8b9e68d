package library

import (
	"fmt"
	"slices"

	"albumen/internal/library/deletion"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/mark"
)

// The functions here say what the store should hold, for the code that checks, copies or recognises it. None checks access.

// Inventory is how a store that has no mark is compared with a database. It also reads the schemas of earlier releases.
var Inventory = mark.Inventory{Sample: sample, HasDeletions: deletion.AnyOf}

// sample takes the oldest media and the newest. A bare mount point may hold either: a copy from before the disk was added,
// or what was uploaded while it was away.
func sample(conn db.Conn, onlyRendered bool) ([]blob.Keys, error) {
	const fromEachEnd = 10
	condition := "state <> '" + Corrupt + "'"
	if onlyRendered {
		condition = "state = '" + Ready + "'"
	}
	var media []blob.Keys
	for _, order := range []string{"ASC", "DESC"} {
		some, err := db.All(conn, func(k *blob.Keys) []any { return []any{&k.UserID, &k.MediaID} },
			"SELECT user_id, id FROM media WHERE "+condition+" ORDER BY id "+order+" LIMIT ?", fromEachEnd)
		if err != nil {
			return nil, fmt.Errorf("reading the oldest and newest media: %w", err)
		}
		media = append(media, some...)
	}
	return media, nil
}

// CountStored counts the media that should have an original, and their bytes.
func CountStored(conn db.Conn) (media, bytes int64, err error) {
	err = conn.Row("SELECT COUNT(*), COALESCE(SUM(size), 0) FROM media WHERE state <> ?", Corrupt).Scan(&media, &bytes)
	if err != nil {
		return 0, 0, fmt.Errorf("counting the originals: %w", err)
	}
	return media, bytes, nil
}

// IsStored reports whether a medium exists and should have an original.
func IsStored(conn db.Conn, mediaID string) (bool, error) {
	stored, err := conn.Exists("SELECT 1 FROM media WHERE id = ? AND state <> ?", mediaID, Corrupt)
	if err != nil {
		return false, fmt.Errorf("looking for medium %s: %w", mediaID, err)
	}
	return stored, nil
}

// AccountedFor returns, sorted, those of the IDs that are a medium's, an upload's or a recorded deletion's.
// It is one statement, because an ID passes from one of these tables to the next within a transaction.
func AccountedFor(conn db.Conn, ids []string) ([]string, error) {
	found, err := db.Column[string](conn, `SELECT id FROM media WHERE id IN (?)
		UNION ALL SELECT id FROM uploads WHERE id IN (?) UNION ALL SELECT media_id FROM deletions WHERE media_id IN (?)`, ids, ids, ids)
	if err != nil {
		return nil, fmt.Errorf("looking for the rows of stored files: %w", err)
	}
	slices.Sort(found)
	return found, nil
}

// HasSameRenditions reports whether a medium still has the renditions that it had when it was read.
func HasSameRenditions(conn db.Conn, m *Medium) (bool, error) {
	same, err := conn.Exists("SELECT 1 FROM media WHERE id = ? AND version = ? AND rotation = ? AND framing = ?",
		m.ID, m.Version, m.Rotation, m.framingColumn())
	if err != nil {
		return false, fmt.Errorf("reading the version of medium %s: %w", m.ID, err)
	}
	return same, nil
}

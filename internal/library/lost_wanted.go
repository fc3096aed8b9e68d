package library

import (
	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// wantedLosses selects the findings of lost originals, but for media in the trash and accounts that are being erased.
func wantedLosses(conn db.Conn) string {
	return " FROM findings f" + conn.ThenJoin() + "media m ON m.id = f.media_id" + conn.ThenJoin() + `revisions r ON r.user_id = m.user_id
		WHERE f.kind = ? AND m.trashed_at IS NULL`
}

// HasWantedLoss reports whether an original is on record as lost, and its owner hasn't deleted it.
func HasWantedLoss(conn db.Conn) (lost bool, err error) {
	defer fault.While(&err, "looking for lost originals")
	for _, kind := range []string{DamagedOriginal, MissingOriginal} {
		lost, err = conn.Exists("SELECT 1"+wantedLosses(conn), kind)
		if lost || err != nil {
			break
		}
	}
	return lost, err
}

// WantedLosses returns a page of the media that have a kind of loss, and which their owners haven't deleted.
// It leaves out those in connected folders. The page begins after the key of an original.
func WantedLosses(conn db.Conn, kind, after string, limit int) (_ []Medium, err error) {
	defer fault.While(&err, "listing lost originals")
	return db.All(conn, (*Medium).fields,
		"SELECT "+mediumColumns+wantedLosses(conn)+" AND m."+isInStore+" AND f.subject > ? ORDER BY f.subject LIMIT ?", kind, after, limit)
}

package library

import (
	"errors"

	"albumen/internal/kit/fault"
	"albumen/internal/media/meta"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// The kinds of finding by which an original is known to be lost.
const (
	MissingOriginal = "missing_original"
	DamagedOriginal = "damaged_original"
)

// Lost is the state that Check gives a medium with such a finding. No row has it.
const Lost = "lost"

// isLost is an SQL condition: the medium has such a finding.
const isLost = "EXISTS (SELECT 1 FROM findings f WHERE f.media_id = media.id AND f.kind IN ('" +
	MissingOriginal + "', '" + DamagedOriginal + "'))"

// lacksStoredCopy is an SQL condition: uploading the file would give the medium an original in the store.
const lacksStoredCopy = "(NOT " + isInStore + " OR " + isLost + ")"

// KindOfLoss names the finding for an error that is blob.IsLost.
func KindOfLoss(lost error) string {
	if errors.Is(lost, blob.ErrNotFound) {
		return MissingOriginal
	}
	return DamagedOriginal
}

// IsLoss reports whether an error that is blob.IsLost is a finding, for a medium in that state.
// Wrong bytes in a new upload aren't one, because the worker will mark that medium corrupt.
func IsLoss(state string, lost error) bool {
	return state != Corrupt && (state != Processing || errors.Is(lost, blob.ErrNotFound))
}

// LostAmong returns those of the media whose originals are on record as lost.
func LostAmong(conn db.Conn, mediaIDs []string) (_ []string, err error) {
	defer fault.While(&err, "looking for lost originals")
	return db.Column[string](conn, "SELECT DISTINCT media_id FROM findings WHERE media_id IN (?) AND kind IN (?)",
		mediaIDs, []string{MissingOriginal, DamagedOriginal})
}

// RecordLoss puts a finding on record, unless the medium has gone meanwhile.
func RecordLoss(tx *db.Tx, keys blob.Keys, kind string) (err error) {
	defer fault.While(&err, "recording a lost original")
	there, err := tx.Exists("SELECT 1 FROM media WHERE id = ?"+tx.ForUpdate(), keys.MediaID)
	if err != nil || !there {
		return err
	}
	return RecordFindings(tx, Finding{Kind: kind, Subject: keys.Original(), UserID: &keys.UserID, MediaID: &keys.MediaID})
}

// LostMediumOfUpload is a column for a query on uploads: the ID of a medium that has lost those very bytes,
// or has them only in a folder, or nothing.
func LostMediumOfUpload(conn db.Conn) string {
	return "COALESCE((SELECT MIN(media.id) FROM media" + conn.UseIndex("media_bytes") + `WHERE media.user_id = uploads.user_id
		AND media.sha256 = uploads.sha256 AND media.size = uploads.size AND media.state <> '` + Corrupt + "' AND " +
		lacksStoredCopy + "), '')"
}

// Mended records that an upload has put a medium's original back. The transaction must be the owner's.
func (l *Library) Mended(tx *db.Tx, caller Caller, mediaID string, albumIDs []string) (err error) {
	defer fault.While(&err, "recording that medium %s is mended", mediaID)
	if err := ClearFindings(tx, FindingFilter{MediaIDs: []string{mediaID}}); err != nil {
		return err
	}
	// Renditions may have gone with the original, or been made from the damaged file.
	err = modify(tx, []string{mediaID}, func(m *Medium) error {
		if m.Playback == meta.PlayCopy {
			m.Playback = PlayPending
		}
		return l.outbox.Add(tx, RenderAgain, m.UserID, MediumEvent{MediaID: m.ID})
	})
	if err != nil {
		return err
	}
	if caller.Uploader != "" {
		_, err := SentAgain(tx, mediaID, albumIDs)
		return err
	}
	return UploadedAgain(tx, []string{mediaID}, albumIDs)
}

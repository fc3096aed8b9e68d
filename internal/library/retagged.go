package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// A file that is uploaded again after a program has changed its tags takes the place of the earlier one, with its albums and edits.
// The earlier medium keeps its ID and its original, appears in no list, and is trashed and deleted with its successor.

// backupEnding is what exiftool adds to the name of the file that it has rewritten.
const backupEnding = "_original"

// EarlierFile is a file that the same picture with newer tags has replaced.
type EarlierFile struct {
	ID         string `json:"id" doc:"Of a medium that is in no list"`
	Size       int64  `json:"size"`
	UploadedAt int64  `json:"uploadedAt" doc:"Unix milliseconds"`
}

// earlierFiles reads them by the medium that has replaced them.
func earlierFiles(conn db.Conn, ids []string) (map[string][]EarlierFile, error) {
	files := map[string][]EarlierFile{}
	if len(ids) == 0 {
		return files, nil
	}
	err := conn.Each(func(row db.Scanner) error {
		var successorID string
		var file EarlierFile
		err := row.Scan(&successorID, &file.ID, &file.Size, &file.UploadedAt)
		files[successorID] = append(files[successorID], file)
		return err
	}, "SELECT replaced_by, id, size, uploaded_at FROM media"+conn.UseIndex("media_replaced")+
		"WHERE replaced_by IN (?) ORDER BY uploaded_at, id", ids)
	return files, err
}

// DeleteEarlierFiles destroys the files that a medium of the caller's has replaced, and refunds them.
func (l *Library) DeleteEarlierFiles(ctx context.Context, caller Caller, mediaID string) (err error) {
	defer fault.While(&err, "deleting a medium's earlier files")
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := Require(tx.Conn, caller, Owner, AMedium, mediaID); err != nil {
			return err
		}
		ids, err := replacedBy(tx.Conn, []string{mediaID})
		if err != nil || len(ids) == 0 {
			return err
		}
		// Only what goes by way of the trash is remembered as deleted, so that no upload brings it back.
		err = modify(tx, ids, func(m *Medium) error {
			m.TrashedAt = new(db.Now())
			return nil
		})
		if err != nil {
			return err
		}
		return destroyExactly(tx, caller.UserID, ids)
	})
}

// replacedBy returns the media that these have replaced.
// It reads more than their IDs: nearly all rows share one value, so MySQL would scan the whole of an index that covered the query.
func replacedBy(conn db.Conn, ids []string) (earlier []string, err error) {
	bySuccessor, err := earlierFiles(conn, ids)
	for _, files := range bySuccessor {
		for _, file := range files {
			earlier = append(earlier, file.ID)
		}
	}
	return earlier, err
}

// withAllFiles adds to some media all that is trashed and deleted with them: successors, other halves and earlier files.
func withAllFiles(conn db.Conn, ids []string) ([]string, error) {
	successors, err := db.Column[string](conn, "SELECT replaced_by FROM media WHERE id IN (?) AND replaced_by <> ''", ids)
	if err != nil {
		return nil, err
	}
	whole, err := withOtherHalves(conn, slices.Concat(ids, successors))
	if err != nil {
		return nil, err
	}
	earlier, err := replacedBy(conn, whole)
	return slices.Concat(whole, earlier), err
}

// mayBeReplaced is a condition on media. A guest's file neither replaces one nor is replaced, and nor does one in a folder.
// Nor does a saved copy, which may be the user's own file without its position.
const mayBeReplaced = "state = '" + Ready + "' AND replaced_by = '' AND trashed_at IS NULL AND " + isInStore + " " +
	"AND NOT EXISTS (SELECT 1 FROM guest_media g WHERE g.media_id = media.id) " +
	"AND NOT EXISTS (SELECT 1 FROM saved_copies s WHERE s.copy_id = media.id)"

// retaggedTwin finds the listed medium that is the same file as a new one but for its tags, or returns "".
// The name must agree too: the same picture under two names was meant to be there twice.
func retaggedTwin(conn db.Conn, m *Medium) (string, error) {
	name := strings.TrimSuffix(m.Name, backupEnding)
	ids, err := db.Column[string](conn, "SELECT id FROM media"+conn.UseIndex("media_essence")+
		"WHERE essence = ? AND name IN (?) AND user_id = ? AND "+mayBeReplaced+" ORDER BY uploaded_at DESC, id",
		m.Essence, []string{name, name + backupEnding}, m.UserID)
	if err != nil || len(ids) < 2 || !slices.Contains(ids, m.ID) {
		return "", err
	}
	twinID := without(ids, []string{m.ID})[0]
	// An upload-only token changes only what it uploaded itself.
	tokens, err := db.Map[string, string](conn, "SELECT media_id, token_id FROM token_media WHERE media_id IN (?)", []string{m.ID, twinID})
	if err != nil || (tokens[m.ID] != "" && tokens[m.ID] != tokens[twinID]) {
		return "", err
	}
	return twinID, nil
}

// replaceRetagged leaves one tile, if a medium that has just been read is a listed one with other tags. It updates m.
func (l *Library) replaceRetagged(tx *db.Tx, m *Medium) error {
	if m.Essence == "" {
		return nil
	}
	twinID, err := retaggedTwin(tx.Conn, m)
	if err != nil || twinID == "" {
		return err
	}
	both, err := load(tx.Conn, []string{m.ID, twinID}, tx.ForUpdate())
	if err != nil {
		return err
	}
	slices.SortFunc(both, oldestTagsFirst)
	earlier, successor := both[0], both[1]
	if err := l.succeed(tx, &both[0], &both[1], &earlier, &successor); err != nil {
		return fmt.Errorf("replacing medium %s by its retagged file: %w", earlier.ID, err)
	}
	if m.ID == earlier.ID {
		*m = earlier
	} else {
		*m = successor
	}
	return nil
}

func oldestTagsFirst(a, b Medium) int {
	return cmp.Or(
		cmp.Compare(len(b.Name), len(a.Name)), // exiftool's backup has the longer name
		cmp.Compare(a.modifiedAt, b.modifiedAt),
		cmp.Compare(a.UploadedAt, b.UploadedAt),
		cmp.Compare(a.ID, b.ID),
	)
}

// succeed hands all that the user has done with one medium on to another, and saves both.
func (l *Library) succeed(tx *db.Tx, earlierWas, successorWas, earlier, successor *Medium) error {
	times, err := editTimes(tx.Conn, []string{earlier.ID, successor.ID})
	if err != nil {
		return err
	}
	inherited := EditTimes{}
	for detail, at := range times[earlier.ID] {
		if at > times[successor.ID][detail] {
			successor.take(detail, earlier)
			inherited[detail] = at
		}
	}
	// Retagging gives a file a new time, which is no better as its date than the old one.
	if earlier.TakenTrust > successor.TakenTrust || successor.TakenTrust <= fromModification {
		successor.take(takenDetail, earlier)
	}
	successor.joinInsteadOf(earlier)
	successor.place(earlier.Placement())
	earlier.ReplacedBy, earlier.AlbumIDs, earlier.StackID = successor.ID, nil, nil
	otherHalfID := ""
	if successor.ClipID == "" && successor.StillID == "" {
		otherHalfID = cmp.Or(earlier.ClipID, earlier.StillID)
		successor.ClipID, successor.StillID = earlier.ClipID, earlier.StillID
	}
	if successor.StillID != "" {
		successor.AlbumIDs = nil
	}
	earlier.ClipID, earlier.StillID = "", ""

	changes := []change{{earlierWas, earlier}, {successorWas, successor}}
	caller := Caller{Seen: db.Seen{UserID: successor.UserID}}
	if err := l.saveEdits(tx, caller, changes, map[string]EditTimes{successor.ID: inherited}); err != nil {
		return err
	}
	if err := inheritPeople(tx, earlier, successor); err != nil {
		return err
	}
	if err := inheritDistinctMarks(tx, earlier.ID, successor.ID); err != nil {
		return err
	}
	if err := inheritFavourites(tx, []string{earlier.ID}, successor.ID); err != nil {
		return err
	}
	if _, err := handOnReactions(tx, earlier.ID, cmp.Or(successor.StillID, successor.ID)); err != nil {
		return err
	}
	if inherited[sidecarDetail] != 0 {
		if err := copySidecar(tx, earlier.ID, successor.ID); err != nil {
			return err
		}
	}
	return redirect(tx, earlier.ID, successor.ID, otherHalfID)
}

// redirect makes what pointed at a replaced medium point at its successor.
func redirect(tx *db.Tx, earlierID, successorID, otherHalfID string) error {
	pointing, err := replacedBy(tx.Conn, []string{earlierID})
	if err != nil {
		return err
	}
	err = modify(tx, append(pointing, otherHalfID), func(m *Medium) error {
		for _, link := range []*string{&m.ReplacedBy, &m.ClipID, &m.StillID} {
			if *link == earlierID {
				*link = successorID
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	err = tx.Exec("UPDATE albums SET cover_id = ? WHERE cover_id = ? AND id IN (SELECT album_id FROM album_media WHERE media_id = ?)",
		successorID, earlierID, successorID)
	if err != nil {
		return err
	}
	left, err := db.Column[string](tx.Conn, "SELECT album_id FROM left_albums WHERE media_id = ?", earlierID)
	if err != nil {
		return err
	}
	rows := make([][]any, len(left))
	for i, albumID := range left {
		rows[i] = []any{successorID, albumID}
	}
	return tx.Insert("left_albums (media_id, album_id)", rows, tx.KeepExisting("album_id"))
}

// take copies one detail from another medium, as set by the user if it was there.
func (m *Medium) take(detail string, from *Medium) {
	m.Edited = m.Edited&^editedFlags[detail] | from.Edited&editedFlags[detail]
	switch detail {
	case captionDetail:
		m.Caption = from.Caption
	case titleDetail:
		m.Title = from.Title
	case labelDetail:
		m.Label = from.Label
	case ratingDetail:
		m.Rating = from.Rating
	case keywordsDetail:
		m.Keywords = from.Keywords
	case hierarchyDetail:
		m.Hierarchy = from.Hierarchy
	case positionDetail:
		m.Lat, m.Lon = from.Lat, from.Lon
	case takenDetail:
		m.TakenLocal, m.UTCOffset, m.TakenTrust, m.InAccountZone = from.TakenLocal, from.UTCOffset, from.TakenTrust, from.InAccountZone
		m.TakenPrecision = from.TakenPrecision
	case favouriteDetail:
		m.Favourite = from.Favourite
	case archivedDetail:
		m.Archived = from.Archived
	case rotationDetail:
		m.Edits = from.Edits
	}
}

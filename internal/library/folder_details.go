package library

import (
	"context"
	"fmt"
	"slices"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/media/sidecar"
	"albumen/internal/store/db"
)

// saidDetails is what the sidecars in a folder last said of a medium.
type saidDetails struct {
	details db.JSON[sidecar.Details]
	changed db.JSON[[]string] // since what they said before, and not applied yet
	waiting bool
}

// readSaid returns nil if no sidecar has said anything.
func readSaid(conn db.Conn, mediaID string) (*saidDetails, error) {
	var said saidDetails
	err := conn.Row("SELECT details, changed, waiting FROM folder_details WHERE media_id = ?", mediaID).
		Scan(&said.details, &said.changed, &said.waiting)
	if db.IsNoRows(err) {
		return nil, nil
	}
	return &said, err
}

// noteDetails applies what sidecars say, at once or as soon as the medium has been read. What has changed in them is newer
// than the user's edits, and the rest isn't.
func (l *Library) noteDetails(tx *db.Tx, userID, mediaID string, details sidecar.Details) error {
	before, err := readSaid(tx.Conn, mediaID)
	if err != nil {
		return err
	}
	said := saidDetails{details: db.JSON[sidecar.Details]{V: details}}
	if before != nil {
		said.changed.V = details.ChangedSince(before.details.V)
		said.changed.V = slices.Concat(said.changed.V, without(before.changed.V, said.changed.V))
	}
	err = tx.Insert("folder_details (media_id, details, changed, waiting)", [][]any{{mediaID, said.details, said.changed, true}},
		tx.OnConflict()+"details = excluded.details, changed = excluded.changed, waiting = 1")
	if err != nil {
		return err
	}
	unread, err := tx.Exists("SELECT 1 FROM media WHERE id = ? AND state = ?", mediaID, Processing)
	if err != nil || unread {
		return err
	}
	return l.applyDetails(tx, userID, mediaID)
}

// applyDetails applies the details that wait for a medium which has been read, if any do.
func (l *Library) applyDetails(tx *db.Tx, userID, mediaID string) error {
	said, err := readSaid(tx.Conn, mediaID)
	if err != nil || said == nil || !said.waiting {
		return err
	}
	description := DescriptionOf(mediaID, said.details.V)
	description.Changed = said.changed.V
	caller := Caller{Seen: db.Seen{UserID: userID}}
	changes, set, err := applyEditor(tx.Conn, caller, []string{mediaID}, tx.ForUpdate(),
		func(m *Medium, zone *time.Location, times EditTimes) (EditTimes, error) {
			return m.takeDescriptions(caller, []Description{description}, zone, times)
		})
	// A sidecar with an impossible date must not keep its photo from being shown.
	if err != nil && !fault.Is(err, fault.Invalid) {
		return err
	}
	if err := l.saveEdits(tx, caller, changes, set); err != nil {
		return err
	}
	return tx.Exec("UPDATE folder_details SET changed = '[]', waiting = 0 WHERE media_id = ?", mediaID)
}

// KeepSidecars keeps XMP files of a folder whole, by their media, so that an export has them too.
func (l *Library) KeepSidecars(ctx context.Context, folder Folder, files map[string][]byte) error {
	var descriptions []Description
	for mediaID, content := range files {
		descriptions = append(descriptions, Description{ID: mediaID, XMP: content})
	}
	if err := l.keepSidecars(ctx, Caller{Seen: db.Seen{UserID: folder.UserID}}, descriptions); err != nil {
		return fmt.Errorf("keeping sidecars: %w", err)
	}
	return nil
}

package library

import (
	"context"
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
func (l *Library) noteDetails(tx *db.Tx, file FoundFile) error {
	userID, mediaID, details := file.userID, file.MediaID, *file.Details
	before, err := readSaid(tx.Conn, mediaID)
	if err != nil {
		return err
	}
	said := saidDetails{details: db.JSON[sidecar.Details]{V: details}}
	if before != nil {
		said.changed.V = details.ChangedSince(before.details.V)
		said.changed.V = slices.Concat(said.changed.V, without(before.changed.V, said.changed.V))
		if err := l.takeBackRemoved(tx, file, before.details.V); err != nil {
			return err
		}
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

// takeBackRemoved gives up the details that a program has taken out of a file's sidecar, unless the user has set others since.
// The original is then read again for them.
func (l *Library) takeBackRemoved(tx *db.Tx, file FoundFile, earlier sidecar.Details) error {
	removed := without(earlier.ChangedSince(sidecar.Details{}), file.Details.ChangedSince(sidecar.Details{}))
	if !file.Sound || len(removed) == 0 {
		return nil
	}
	// The earlier details may be those of another copy's sidecar, which still has them.
	hasOther, err := tx.Exists("SELECT 1 FROM folder_files"+tx.UseIndex("folder_files_medium")+
		"WHERE media_id = ? AND sidecars <> '' AND NOT ("+atPlace+")", file.MediaID, file.folderID, file.Dir, file.Name)
	if err != nil || hasOther {
		return err
	}
	caller := Caller{Seen: db.Seen{UserID: file.userID}}
	changes, set, err := applyEditor(tx.Conn, caller, []string{file.MediaID}, tx.ForUpdate(),
		func(m *Medium, zone *time.Location, times EditTimes) (EditTimes, error) {
			set := EditTimes{}
			for _, detail := range removed {
				if m.isSet(detail) && (times[detail] <= longAgo || m.agreesWith(earlier, detail, zone)) {
					m.forget(detail)
					set[detail] = times.now(detail)
				}
			}
			return set, nil
		})
	if err != nil {
		return err
	}
	return l.saveEdits(tx, caller, changes, set)
}

// agreesWith reports whether a detail of the medium is what a sidecar says.
func (m *Medium) agreesWith(said sidecar.Details, detail string, zone *time.Location) bool {
	var only sidecar.Details
	only.Take(detail, said)
	description, trial := DescriptionOf(m.ID, only), *m
	description.Changed = []string{detail}
	differing, err := claim{Description: description}.applyTo(&trial, zone)
	return err == nil && len(differing) == 0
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
	if err := addDistinctMarks(tx, map[string][]string{mediaID: description.DistinctMarks}); err != nil {
		return err
	}
	return tx.Exec("UPDATE folder_details SET changed = '[]', waiting = 0 WHERE media_id = ?", mediaID)
}

// KeptSidecar is the XMP file beside a file in a folder.
type KeptSidecar struct {
	Of  FolderFile
	XMP []byte
}

// KeepSidecars keeps XMP files of a folder whole, so that an export has them too. Only then does it record their versions.
func (l *Library) KeepSidecars(ctx context.Context, folder Folder, sidecars []KeptSidecar) (err error) {
	defer fault.While(&err, "keeping sidecars")
	if len(sidecars) == 0 {
		return nil
	}
	var descriptions []Description
	for _, s := range sidecars {
		if s.Of.MediaID != "" {
			descriptions = append(descriptions, Description{ID: s.Of.MediaID, XMP: s.XMP})
		}
	}
	if err := l.keepSidecars(ctx, Caller{Seen: db.Seen{UserID: folder.UserID}}, descriptions); err != nil {
		return err
	}
	return l.inFolder(ctx, folder, func(tx *db.Tx) error {
		for _, s := range sidecars {
			err := tx.Exec("UPDATE folder_files SET sidecars = ? WHERE "+atPlace, s.Of.Sidecars, folder.ID, s.Of.Dir, s.Of.Name)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

package library

import (
	"context"
	"fmt"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/media/edits"
	"albumen/internal/store/db"
)

// A saved copy is an upload of someone else's medium, as far as the caller's Grant gives it, with what the caller could see of it.

var errGrantNarrowed = fault.New(fault.Conflict, "overtaken", "What is shared of this file has changed meanwhile. Save it again.")

// SavedCopy is the caller's medium that stands for someone else's.
type SavedCopy struct {
	ID     string
	Source *Medium // as the caller was granted it
	// Fresh says that this transaction has admitted it. Otherwise the caller had it already, and its details stay.
	Fresh bool
	// Rendered says that its pixels are turned and cropped already.
	Rendered bool
	// StillID is the caller's copy of the still, if this is a Live Photo's clip.
	StillID string
}

// CopyOf returns the ID of the copy that the caller has saved of a medium, or "" if there is none or its original is lost.
func (l *Library) CopyOf(ctx context.Context, caller Caller, sourceID string) (string, error) {
	conn := l.db.Primary(ctx)
	copyID, err := db.Value[string](conn, "SELECT media.id FROM saved_copies s"+conn.ThenJoin()+
		"media ON media.id = s.copy_id WHERE s.user_id = ? AND s.source_id = ? AND state <> ? AND NOT "+isLost,
		caller.UserID, sourceID, Corrupt)
	if err != nil && !db.IsNoRows(err) {
		return "", fmt.Errorf("looking for a saved copy of medium %s: %w", sourceID, err)
	}
	return copyID, nil
}

// KeepCopy finishes a saved copy, in the caller's transaction that takes its file.
func (l *Library) KeepCopy(tx *db.Tx, caller Caller, saved SavedCopy) (err error) {
	defer fault.While(&err, "keeping a copy of medium %s", saved.Source.ID)
	if err := requireStillGranted(tx.Conn, caller, saved.Source); err != nil {
		return err
	}
	// Saving is asked for by the user, so it brings back what they had deleted.
	if err := UploadedAgain(tx, []string{saved.ID}, nil); err != nil {
		return err
	}
	if saved.Fresh {
		err := tx.Insert("saved_copies (user_id, source_id, copy_id)", [][]any{{caller.UserID, saved.Source.ID, saved.ID}},
			tx.OnConflict()+"copy_id = excluded.copy_id")
		if err != nil {
			return err
		}
	}
	changes, set, err := applyEditor(tx.Conn, caller, []string{saved.ID}, tx.ForUpdate(), saved.describe)
	if err != nil {
		return err
	}
	if len(changes) == 0 {
		return errGrantNarrowed
	}
	if err := l.saveEdits(tx, caller, changes, set); err != nil || saved.StillID == "" {
		return err
	}
	return pairCopies(tx, saved.StillID, saved.ID)
}

// requireStillGranted is for the end of a copy, which may have taken minutes.
func requireStillGranted(conn db.Conn, caller Caller, was *Medium) error {
	found, err := loadGranted(conn, caller, []string{was.ID})
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return fault.Missing(string(AMedium))
	}
	if is := found[0]; is.Grant != was.Grant || is.Framing != was.Framing {
		return errGrantNarrowed
	}
	return nil
}

// describe gives a copy its source's details as the caller's own edits, since its file may say less, or something else.
func (c SavedCopy) describe(m *Medium, zone *time.Location, times EditTimes) (EditTimes, error) {
	from, edit := c.Source, Edit{}
	if from.Favourite && !m.Favourite {
		edit.Favourite = new(true)
	}
	if c.Fresh {
		c.addDetails(&edit)
		m.Kind = from.Kind
		m.TakenTrust = fromUpload
		if from.DateGuessed() {
			m.setTaken(from.moment(), fromName, zone)
		} else {
			m.setTaken(from.moment(), fromUser, zone)
		}
	}
	edit.describe(m)
	set := EditTimes{}
	for _, detail := range edit.details() {
		set[detail] = times.now(detail)
	}
	return set, edit.applyEdits(m)
}

// addDetails sets what the source has, and empties what its owner has emptied.
func (c SavedCopy) addDetails(edit *Edit) {
	from := c.Source
	if from.Caption != "" || from.Edited&editedCaption != 0 {
		edit.Caption = &from.Caption
	}
	if from.Title != "" || from.Edited&editedTitle != 0 {
		edit.Title = &from.Title
	}
	// Always, since the file may name people whom the grant has taken out of the keywords.
	edit.Keywords, edit.Hierarchy = &from.Keywords.V, &from.Hierarchy.V
	switch {
	case from.Lat != nil:
		edit.Lat, edit.Lon = from.Lat, from.Lon
	case from.Grant.Position && from.positionRemoved():
		edit.Lat, edit.Lon = new(0.0), new(0.0)
	}
	if !c.Rendered && from.Edits != (edits.Edits{}) {
		edit.Edits = &from.Edits
	}
}

// pairCopies makes a Live Photo of two copies, whose files may have lost what ties them along with their positions.
func pairCopies(tx *db.Tx, stillID, clipID string) error {
	both, err := load(tx.Conn, []string{stillID, clipID}, tx.ForUpdate())
	if err != nil || len(both) < 2 || both[0].Kind == both[1].Kind {
		return err
	}
	for i := range both {
		if !both[i].Listed() || both[i].ClipID != "" {
			return nil
		}
	}
	return pair(tx, &both[0], both[1:])
}

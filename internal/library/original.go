package library

import (
	"context"
	"fmt"
	"io"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/readonly"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// ErrOriginalLost goes with an error that is blob.IsLost, once that is on record.
var ErrOriginalLost = fault.New(fault.Conflict, "original_lost",
	"The server's copy of this file is missing or damaged. Its owner can mend that by uploading the file again.")

// Originals reads originals so that damage is noticed, put on record, and never passed on as the file.
type Originals struct {
	DB    *db.DB
	Store blob.Store
	Roots readonly.Roots // without them, every original in a folder is out of reach
}

// Open fails, at once or with the last read, unless the original is as it was uploaded or scanned. It checks no access.
func (o Originals) Open(ctx context.Context, keys blob.Keys) (_ *blob.Checked, err error) {
	defer fault.While(&err, "opening the original of medium %s", keys.MediaID)
	m := Medium{Summary: Summary{ID: keys.MediaID, UserID: keys.UserID}}
	var damaged bool
	err = o.DB.Primary(ctx).Row(`SELECT size, sha256, whereabouts,
		EXISTS (SELECT 1 FROM findings f WHERE f.media_id = media.id AND f.kind = ?) FROM media WHERE id = ?`,
		DamagedOriginal, keys.MediaID).Scan(&m.Size, &m.SHA256, (*string)(&m.Whereabouts), &damaged)
	switch {
	case db.IsNoRows(err):
		return nil, blob.ErrNotFound
	case err != nil:
		return nil, err
	case damaged:
		return nil, fmt.Errorf("%w (%w)", ErrOriginalLost, blob.ErrDamaged)
	}
	return o.OpenAs(ctx, &m)
}

// OpenAs is Open for the bytes that a medium had when it was read. A file in a folder may have others by now.
func (o Originals) OpenAs(ctx context.Context, m *Medium) (*blob.Checked, error) {
	keys := m.Keys()
	original, err := blob.OpenChecked(ctx, o.SourceOf(m), keys.Original(), m.Content())
	if err != nil {
		return nil, o.Note(ctx, keys, err)
	}
	original.OnLoss = func(lost error) error { return o.Note(ctx, keys, lost) }
	return original, nil
}

// Check reads a whole original, and fails as Open's reader would.
func (o Originals) Check(ctx context.Context, keys blob.Keys) error {
	original, err := o.Open(ctx, keys)
	if err != nil {
		return err
	}
	defer original.Close()
	return original.Drain(ctx, io.Discard)
}

// Note takes the outcome of reading an original. If that is a loss, it records it and adds ErrOriginalLost.
func (o Originals) Note(ctx context.Context, keys blob.Keys, outcome error) error {
	if !blob.IsLost(outcome) {
		return outcome
	}
	// The loss is recorded even if the request was cancelled.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	// A medium's row is deleted before its files. If the row is still there, the file was lost and not deleted.
	state, err := db.Value[string](o.DB.Primary(ctx), "SELECT state FROM media WHERE id = ?", keys.MediaID)
	if db.IsNoRows(err) || (err == nil && !IsLoss(state, outcome)) {
		return outcome
	}
	if err == nil {
		err = o.DB.Tx(ctx, func(tx *db.Tx) error { return RecordLoss(tx, keys, KindOfLoss(outcome)) })
	}
	if err != nil {
		return fmt.Errorf("record the loss of %s (%s): %w", keys.Original(), outcome.Error(), err)
	}
	return fmt.Errorf("%w (%w)", ErrOriginalLost, outcome)
}

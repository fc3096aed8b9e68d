package upload

import (
	"context"
	"errors"

	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// Part is a range of a file, and where to PUT it.
type Part struct {
	URL     string            `json:"url"`
	Headers map[string]string `json:"headers"`
	Offset  int64             `json:"offset"`
	Size    int64             `json:"size"`
}

// Resume renews a reservation and returns the parts that are still missing, with fresh URLs.
func (u *Uploads) Resume(ctx context.Context, caller library.Caller, uploadID string) ([]Part, error) {
	var found []reservation
	err := u.locked(ctx, payer(caller), func(tx *db.Tx) (err error) {
		if found, err = reservationsOf(tx.Conn, caller, "id = ?", uploadID); err != nil {
			return err
		}
		if len(found) == 0 {
			return errNoUpload
		}
		return tx.Exec("UPDATE uploads SET expires_at = ? WHERE id = ?", db.After(Lifetime), uploadID)
	})
	if err != nil {
		return nil, err
	}
	return u.missingParts(ctx, caller, &found[0], false)
}

func (u *Uploads) missingParts(ctx context.Context, caller library.Caller, r *reservation, fresh bool) ([]Part, error) {
	var state progress
	if !fresh {
		var err error
		if state, err = u.progressOf(ctx, r); err != nil || state.whole {
			return []Part{}, err
		}
	}
	count := blob.PartCount(r.Size)
	if count > 1 && (r.partsID == "" || state.partsLost) {
		if err := u.beginParts(ctx, r); err != nil {
			return nil, err
		}
	}
	parts := []Part{}
	for number := 1; number <= count; number++ {
		if state.stored[number] {
			continue
		}
		span := r.object().Span(number)
		target, err := u.Store.SignPart(ctx, r.object(), span, urlLifetimeFor(caller))
		if err != nil {
			return nil, err
		}
		parts = append(parts, Part{URL: target.URL, Headers: target.Headers, Offset: span.Offset, Size: span.Size})
	}
	return parts, nil
}

// progress is what the store has of an upload.
type progress struct {
	whole     bool
	stored    map[int]bool
	partsLost bool
}

func (u *Uploads) progressOf(ctx context.Context, r *reservation) (state progress, err error) {
	// Parts are asked for first: another request may join them between the two questions.
	if r.partsID != "" {
		if state.stored, err = u.Store.StoredParts(ctx, r.object()); err != nil && !errors.Is(err, blob.ErrNotFound) {
			return state, err
		}
		state.partsLost = err != nil
	}
	_, err = u.Store.Size(ctx, r.keys().Original())
	if state.whole = err == nil; errors.Is(err, blob.ErrNotFound) {
		err = nil
	}
	return state, err
}

// beginParts asks the store outside any transaction. Of two requests that race here, both go on with the first's upload.
func (u *Uploads) beginParts(ctx context.Context, r *reservation) error {
	key := r.keys().Original()
	begun, err := u.Store.BeginParts(ctx, key)
	if err != nil {
		return err
	}
	if _, err := u.DB.Exec(ctx, "UPDATE uploads SET parts_id = ? WHERE id = ? AND parts_id = ?", begun, r.ID, r.partsID); err != nil {
		return err
	}
	r.partsID, err = db.Value[string](u.DB.Primary(ctx), "SELECT parts_id FROM uploads WHERE id = ?", r.ID)
	if db.IsNoRows(err) {
		err = errNoUpload
	} else if err != nil {
		return err
	}
	if r.partsID != begun {
		_ = u.Store.AbortParts(ctx, key, begun) // the clean-up finds it otherwise
	}
	return err
}

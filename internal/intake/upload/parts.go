package upload

import (
	"context"
	"errors"
	"fmt"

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
	var r reservation
	err := u.locked(ctx, payer(caller), func(tx *db.Tx) (err error) {
		r, err = ownReservation(tx.Conn, caller, uploadID)
		if err != nil {
			return err
		}
		return tx.Exec("UPDATE uploads SET expires_at = ? WHERE id = ?", db.After(Lifetime), uploadID)
	})
	if err != nil {
		return nil, fmt.Errorf("renew upload %s: %w", uploadID, err)
	}
	parts, err := u.missingParts(ctx, caller, &r, false)
	if err != nil {
		return nil, fmt.Errorf("resume upload %s: %w", uploadID, err)
	}
	return parts, nil
}

// missingParts signs a URL for each part that the store lacks. Of a fresh reservation it has none, so it isn't asked.
func (u *Uploads) missingParts(ctx context.Context, caller library.Caller, r *reservation, fresh bool) ([]Part, error) {
	var state progress
	if !fresh {
		var err error
		state, err = u.progressOf(ctx, r)
		if err != nil {
			return nil, err
		}
	}
	parts := []Part{}
	if state.whole {
		return parts, nil
	}
	count := blob.PartCount(r.Size)
	if count > 1 && (r.partsID == "" || state.partsLost) {
		if err := u.beginParts(ctx, r); err != nil {
			return nil, fmt.Errorf("begin an upload in parts: %w", err)
		}
	}
	for number := 1; number <= count; number++ {
		if state.stored[number] {
			continue
		}
		span := r.object().Span(number)
		target, err := u.Store.SignPart(ctx, r.object(), span, urlLifetimeFor(caller))
		if err != nil {
			return nil, fmt.Errorf("sign the URL of part %d: %w", number, err)
		}
		parts = append(parts, Part{URL: target.URL, Headers: target.Headers, Offset: span.Offset, Size: span.Size})
	}
	return parts, nil
}

// progress is what the store has of an upload.
type progress struct {
	whole     bool
	stored    map[int]bool // by part number
	partsLost bool         // the store no longer knows the reservation's upload in parts
}

func (u *Uploads) progressOf(ctx context.Context, r *reservation) (progress, error) {
	var state progress
	// Parts are asked for first: another request may join them between the two questions.
	if r.partsID != "" {
		stored, err := u.Store.StoredParts(ctx, r.object())
		if err != nil && !errors.Is(err, blob.ErrNotFound) {
			return progress{}, fmt.Errorf("list the stored parts: %w", err)
		}
		state.stored = stored
		state.partsLost = err != nil
	}
	_, err := u.Store.Size(ctx, r.keys().Original())
	if err != nil && !errors.Is(err, blob.ErrNotFound) {
		return progress{}, fmt.Errorf("look for the whole file: %w", err)
	}
	state.whole = err == nil
	return state, nil
}

// beginParts starts an upload in parts, outside any transaction. If two requests race here, both go on with the winner's.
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
	cancelled := db.IsNoRows(err)
	if err != nil && !cancelled {
		return err
	}
	if r.partsID != begun {
		_ = u.Store.AbortParts(ctx, key, begun) // if this fails, AbortStrays does it later
	}
	if cancelled {
		return errNoUpload
	}
	return nil
}

package upload

import (
	"context"
	"errors"
	"fmt"

	"albumen/internal/library"
	"albumen/internal/store/db"
)

// CompleteArrived completes, in their senders' place, all uploads whose bytes are in the store.
// It runs after an older database was put back, which may list uploads as unfinished that had been completed since.
func (u *Uploads) CompleteArrived(ctx context.Context) error {
	return u.eachAsSender(ctx, func(sender library.Caller, uploadID string) error {
		_, err := u.Complete(ctx, sender, []string{uploadID})
		return err
	})
}

// CancelAll releases every reservation.
func (u *Uploads) CancelAll(ctx context.Context) error {
	return u.eachAsSender(ctx, func(sender library.Caller, uploadID string) error { return u.Cancel(ctx, sender, uploadID) })
}

// eachAsSender visits every upload under way, with the user or guest who reserved it.
func (u *Uploads) eachAsSender(ctx context.Context, visit func(sender library.Caller, uploadID string) error) error {
	type sent struct {
		id   string
		link library.Link
	}
	fields := func(s *sent) []any { return []any{&s.id, &s.link.OwnerID, &s.link.ID, &s.link.Guest} }
	after := ""
	for {
		page, err := db.All(u.DB.Primary(ctx), fields, `SELECT u.id, u.user_id, COALESCE(g.link_id, ''), COALESCE(g.guest, '')
			FROM uploads u LEFT JOIN guest_uploads g ON g.upload_id = u.id
			WHERE u.id > ? ORDER BY u.id LIMIT ?`, after, library.MaxBatch)
		if err != nil {
			return fmt.Errorf("list the uploads under way: %w", err)
		}
		if len(page) == 0 {
			return nil
		}
		for _, s := range page {
			sender := library.Caller{Seen: db.Seen{UserID: s.link.OwnerID}}
			if s.link.ID != "" {
				sender = library.Caller{Link: &s.link}
			}
			if err := visit(sender, s.id); err != nil && !errors.Is(err, db.ErrUserGone) {
				return err
			}
			after = s.id
		}
	}
}

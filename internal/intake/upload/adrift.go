package upload

import (
	"context"
	"errors"

	"albumen/internal/library"
	"albumen/internal/store/db"
)

// CompleteArrived completes, in their senders' place, all uploads whose bytes are in the store.
// An older database that was put back doesn't know that they were completed once.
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

func (u *Uploads) eachAsSender(ctx context.Context, visit func(sender library.Caller, uploadID string) error) error {
	type sent struct {
		id   string
		link library.Link
	}
	for after := ""; ; {
		page, err := db.All(u.DB.Primary(ctx), func(s *sent) []any { return []any{&s.id, &s.link.OwnerID, &s.link.ID, &s.link.Guest} },
			`SELECT u.id, u.user_id, COALESCE(g.link_id, ''), COALESCE(g.guest, '') FROM uploads u LEFT JOIN guest_uploads g ON g.upload_id = u.id
			WHERE u.id > ? ORDER BY u.id LIMIT ?`, after, library.MaxBatch)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, s := range page {
			sender := library.Caller{Seen: db.Seen{UserID: s.link.OwnerID}}
			if after = s.id; s.link.ID != "" {
				sender = library.Caller{Link: &s.link}
			}
			if err := visit(sender, s.id); err != nil && !errors.Is(err, db.ErrUserGone) {
				return err
			}
		}
	}
}

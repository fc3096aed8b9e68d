package outbox

import (
	"context"
	"time"

	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// claimLifetime is how long an event stays with a worker that has gone silent.
const claimLifetime = 30 * time.Second

// Claim takes up to limit due events, from each user in turn, so that one import delays nobody else.
// A claim that is neither handled nor released lapses, and the event is due again.
func (o *Outbox) Claim(ctx context.Context, lane Lane, limit int) ([]Event, error) {
	events, err := o.nextInTurn(o.db.Primary(ctx), lane, limit)
	if err != nil || len(events) == 0 {
		return nil, err
	}
	claim, ids := id.New(), make([]int64, len(events))
	for i := range events {
		events[i].Claim, ids[i] = claim, events[i].ID
	}
	chosen := db.In("id", ids)
	won, err := o.db.Exec(ctx, "UPDATE outbox SET claim = ?, due_at = ? WHERE due_at <= ? AND "+chosen.SQL,
		append([]any{claim, db.After(claimLifetime), db.Now()}, chosen.Args...)...)
	if err != nil {
		return nil, err
	}
	if int(won) < len(events) {
		ours := chosen.And("claim = ?", claim)
		return db.All(o.db.Primary(ctx), (*Event).fields, "SELECT "+eventColumns+" FROM outbox WHERE "+ours.SQL, ours.Args...)
	}
	return events, nil
}

// Release makes a claimed event due again at once, without counting an attempt.
func (o *Outbox) Release(ctx context.Context, event Event) error {
	return o.postpone(ctx, event, 0)
}

// ReleaseAll frees what a dead process held. Only the sole server of a database may call it.
func (o *Outbox) ReleaseAll(ctx context.Context) error {
	_, err := o.db.Exec(ctx, "UPDATE outbox SET claim = '', due_at = created_at WHERE claim <> ''")
	return err
}

// ReleaseStranded makes the events due that wait for longer than any does. They were written while the clock was ahead.
func (o *Outbox) ReleaseStranded(ctx context.Context) error {
	longest := max(o.Retries.Longest, claimLifetime) + time.Minute // the instances' clocks differ a little
	_, err := o.db.Exec(ctx, "UPDATE outbox SET due_at = ? WHERE dead_at IS NULL AND due_at > ?", db.Now(), db.After(longest))
	return err
}

func (o *Outbox) postpone(ctx context.Context, event Event, wait time.Duration) error {
	_, err := o.db.Exec(ctx, "UPDATE outbox SET claim = '', due_at = ? WHERE id = ? AND claim = ?", db.After(wait), event.ID, event.Claim)
	return err
}

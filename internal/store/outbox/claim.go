package outbox

import (
	"context"
	"slices"
	"time"

	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// claimLifetime is how long an event stays with a worker that has gone silent.
const claimLifetime = 30 * time.Second

// countCrash goes with taking an event from its last holder. If it is still marked as running, its worker died.
const countCrash = "attempts = attempts + running, crashes = crashes + running"

// Claim takes up to limit due events, from each user in turn, so that one import delays nobody else.
// A claim that is neither handled nor released lapses, and the event is due again.
func (o *Outbox) Claim(ctx context.Context, lane Lane, limit int) ([]Event, error) {
	return o.claim(ctx, lane, limit, false)
}

// claim marks the events as running if the caller runs them at once. Those for a broker may lapse in its queue, which is no crash.
func (o *Outbox) claim(ctx context.Context, lane Lane, limit int, running bool) ([]Event, error) {
	events, err := o.nextInTurn(o.db.Primary(ctx), lane, limit)
	if err != nil || len(events) == 0 {
		return nil, err
	}
	abandoned := slices.ContainsFunc(events, func(event Event) bool { return event.Claim != "" })
	claim, ids := id.New(), make([]int64, len(events))
	for i := range events {
		events[i].Claim, ids[i] = claim, events[i].ID
	}
	chosen := db.In("id", ids)
	won, err := o.db.Exec(ctx, "UPDATE outbox SET "+countCrash+", running = ?, claim = ?, due_at = ? WHERE due_at <= ? AND "+chosen.SQL,
		append([]any{running, claim, db.After(claimLifetime), db.Now()}, chosen.Args...)...)
	if err != nil {
		return nil, err
	}
	if abandoned || int(won) < len(events) {
		ours := chosen.And("claim = ?", claim)
		query := "SELECT " + eventColumns + " FROM outbox WHERE " + ours.SQL + " ORDER BY id"
		return db.All(o.db.Primary(ctx), (*Event).fields, query, ours.Args...)
	}
	return events, nil
}

// Release makes a claimed event due again at once, without counting an attempt.
func (o *Outbox) Release(ctx context.Context, event Event) error {
	return o.postpone(ctx, event, 0)
}

// ReleaseAll frees what a dead process held. Only the sole server of a database may call it.
// From an event's second crash on it rests for 2, 4, 8 seconds and so on, during which the server can do other work.
func (o *Outbox) ReleaseAll(ctx context.Context) error {
	const due = "due_at = CASE WHEN running = 1 AND crashes > 0 THEN ? + (1000 << crashes) ELSE created_at END"
	_, err := o.db.Exec(ctx, "UPDATE outbox SET "+due+", "+countCrash+", running = 0, claim = '' WHERE claim <> ''", db.Now())
	return err
}

// ReleaseStranded makes events due whose wait is longer than any retry or claim. They were written while the clock was ahead.
func (o *Outbox) ReleaseStranded(ctx context.Context) error {
	longest := max(o.Retries.Longest, claimLifetime) + time.Minute // the instances' clocks differ a little
	_, err := o.db.Exec(ctx, "UPDATE outbox SET due_at = ? WHERE dead_at IS NULL AND due_at > ?", db.Now(), db.After(longest))
	return err
}

func (o *Outbox) postpone(ctx context.Context, event Event, wait time.Duration) error {
	_, err := o.db.Exec(ctx, "UPDATE outbox SET claim = '', running = 0, crashes = ?, due_at = ? WHERE id = ? AND claim = ?",
		event.Crashes, db.After(wait), event.ID, event.Claim)
	return err
}

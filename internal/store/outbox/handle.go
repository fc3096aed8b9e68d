package outbox

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"time"

	"albumen/internal/kit/id"
	"albumen/internal/kit/text"
	"albumen/internal/store/db"
)

// Outcome is what became of a delivery.
type Outcome int

// The outcomes. Only Dead needs anything more of a broker.
const (
	Done     Outcome = iota
	Stale            // another delivery has the event, or finished it
	Deferred         // it will be due again
	Dead             // it failed too often, and waits for a replay
)

const (
	// A crash is counted against every event that was running. Events with this many run one at a time, to find the one at fault.
	suspectCrashes = 2
	// MaxCrashes is the count at which a handler gets its last call, to give up in good order. After that the event is dead.
	MaxCrashes = 5
)

// Later is the error by which a handler asks to run again after a while. It counts as no attempt, and clears the count of crashes.
type Later time.Duration

func (l Later) Error() string { return "try again in " + time.Duration(l).String() }

// Handle runs an event that came through a broker. Of several deliveries of one claim, only the first runs.
func (o *Outbox) Handle(ctx context.Context, event Event) (Outcome, error) {
	own := id.New()
	won, err := o.db.Exec(ctx, "UPDATE outbox SET claim = ?, running = 1, due_at = ? WHERE id = ? AND claim = ? AND claim <> ''",
		own, db.After(claimLifetime), event.ID, event.Claim)
	if err != nil || won == 0 {
		return Stale, err
	}
	// The event is read from its row, because a message holds only its ID and claim.
	row := o.db.Primary(ctx).Row("SELECT "+eventColumns+" FROM outbox WHERE id = ? AND claim = ?", event.ID, own)
	if err := row.Scan(event.fields()...); err != nil {
		return Stale, err
	}
	return o.run(ctx, event)
}

func (o *Outbox) run(ctx context.Context, event Event) (Outcome, error) {
	if event.Crashes > MaxCrashes {
		return o.fail(ctx, event, fmt.Errorf("the server died %d times during this work", event.Crashes))
	}
	if event.Crashes >= suspectCrashes {
		if !o.suspect.TryLock() {
			return Deferred, o.postpone(ctx, event, pollInterval)
		}
		defer o.suspect.Unlock()
	}
	working, stop := context.WithCancel(context.WithValue(ctx, laneKey{}, event.Lane))
	go o.keepClaim(working, stop, event)
	failure := o.call(working, event)
	interrupted := working.Err() != nil
	stop()

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	wait, asksForLater := errors.AsType[Later](failure)
	lane, asksToMove := errors.AsType[MoveTo](failure)
	switch {
	case failure == nil || errors.Is(failure, db.ErrUserGone):
		o.Handled.Add(1)
		_, err := o.db.Exec(ctx, "DELETE FROM outbox WHERE id = ?", event.ID)
		return Done, err
	case asksToMove:
		return Deferred, o.move(ctx, event, lane)
	case asksForLater:
		event.Crashes = 0
		return Deferred, o.postpone(ctx, event, time.Duration(wait))
	case interrupted:
		return Deferred, o.postpone(ctx, event, 0)
	default:
		o.Failed.Add(1)
		return o.fail(ctx, event, failure)
	}
}

func (o *Outbox) call(ctx context.Context, event Event) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	handlers, known := o.handlers[event.Topic]
	if !known {
		// During a rolling upgrade a newer instance may know it.
		return fmt.Errorf("this version has no handler for %s", event.Topic)
	}
	for _, handler := range handlers {
		if err := handler(ctx, event); err != nil {
			return err
		}
	}
	if o.Afterwards != nil {
		return o.Afterwards(ctx, event)
	}
	return nil
}

// keepClaim renews the claim during long work, and stops the work if another worker took over.
func (o *Outbox) keepClaim(ctx context.Context, stop func(), event Event) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(claimLifetime / 3):
		}
		held, err := o.db.Exec(ctx, "UPDATE outbox SET due_at = ? WHERE id = ? AND claim = ?",
			db.After(claimLifetime), event.ID, event.Claim)
		if err == nil && held == 0 {
			stop()
		}
	}
}

func (o *Outbox) fail(ctx context.Context, event Event, failure error) (Outcome, error) {
	outcome, deadAt := Deferred, (*int64)(nil)
	due := db.After(min(o.Retries.First<<min(event.Attempts, 20), o.Retries.Longest))
	if event.Attempts+1 >= o.Retries.Attempts || event.Crashes > MaxCrashes {
		outcome, deadAt, due = Dead, new(db.Now()), math.MaxInt64
	}
	o.log.Error("event failed",
		"event", event.ID, "topic", event.Topic, "attempt", event.Attempts+1, "dead", outcome == Dead, "error", failure)
	_, err := o.db.Exec(ctx, `UPDATE outbox SET claim = '', running = 0, attempts = attempts + 1, last_error = ?, due_at = ?, dead_at = ?
		WHERE id = ? AND claim = ?`, text.Clip(failure.Error(), 1000), due, deadAt, event.ID, event.Claim)
	return outcome, err
}

package outbox_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/store/outbox"
)

// crash leaves every event as a worker does that dies in mid-work.
func (b bench) crash() {
	_, err := b.db.Exec(b.t.Context(), "UPDATE outbox SET claim = 'dead', running = 1, due_at = 0")
	require.NoError(b.t, err)
}

func TestAWorkersDeathIsAnAttemptAndALapseInTheBrokerIsNone(t *testing.T) {
	b := newBench(t)
	b.Subscribe(parallel, func(ctx context.Context, _ outbox.Event) error {
		b.letTimePass() // to the others, this worker has gone silent
		events, err := b.Claim(ctx, outbox.Renditions, 1)
		require.Equal(t, []int{1, 1}, []int{events[0].Attempts, events[0].Crashes})
		return err
	})
	b.add(parallel, "a", 1)
	b.claim(outbox.Renditions, 1)
	b.letTimePass()
	events, _ := b.claim(outbox.Renditions, 1)
	require.Zero(t, events[0].Attempts)
	b.handle(events[0], outbox.Done)
}

func TestAnEventThatKeepsKillingTheServerEndsAsADeadLetter(t *testing.T) {
	b := newBench(t)
	b.Retries.Attempts = 100
	b.Subscribe(parallel, func(context.Context, outbox.Event) error { return nil })
	b.add(parallel, "a", 1)
	for range outbox.MaxCrashes + 1 {
		b.crash()
		require.NoError(t, b.ReleaseAll(t.Context()))
	}
	events, _ := b.claim(outbox.Renditions, 1)
	require.Empty(t, events, "it rests first")
	b.letTimePass()
	events, _ = b.claim(outbox.Renditions, 1)
	b.handle(events[0], outbox.Dead)

	_, err := b.Replay(t.Context())
	require.NoError(t, err)
	events, _ = b.claim(outbox.Renditions, 1)
	b.handle(events[0], outbox.Done)
}

func TestSuspectsRunOneAtATime(t *testing.T) {
	b := newBench(t)
	b.add(parallel, "a", 1, 2)
	var events []outbox.Event
	for range 2 {
		b.crash()
		events, _ = b.claim(outbox.Renditions, 2)
	}
	b.Subscribe(parallel, func(_ context.Context, event outbox.Event) error {
		if event.ID == events[0].ID {
			b.handle(events[1], outbox.Deferred)
		}
		return nil
	})
	b.handle(events[0], outbox.Done)
	b.letTimePass()
	again, _ := b.claim(outbox.Renditions, 2)
	require.Equal(t, 2, again[0].Crashes)
	b.handle(again[0], outbox.Done)
}

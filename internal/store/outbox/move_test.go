package outbox_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/store/outbox"
)

func TestAHandlerMovesItsEventToAnotherLane(t *testing.T) {
	b := newBench(t)
	b.Subscribe(parallel, func(ctx context.Context, _ outbox.Event) error {
		if outbox.RunsIn(ctx, outbox.Playback) {
			return nil
		}
		return outbox.MoveTo(outbox.Playback)
	})
	b.add(parallel, "a", 1)
	events, _ := b.claim(parallel.Lane, 1)
	b.handle(events[0], outbox.Deferred)

	events, _ = b.claim(parallel.Lane, 1)
	require.Empty(t, events)
	events, _ = b.claim(outbox.Playback, 1)
	require.Len(t, events, 1)
	require.Zero(t, events[0].Attempts)
	b.handle(events[0], outbox.Done)
}

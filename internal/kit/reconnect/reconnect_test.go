package reconnect

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

var errTimeout = errors.New("timed out")

// waitsAfter returns, on a simulated clock, the wait that follows each outcome. Nil connects and then drops.
func waitsAfter(t *testing.T, outcomes ...error) (waits []time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		var last time.Time
		Keep(ctx, slog.New(slog.DiscardHandler), "service", func(_ context.Context, connected func()) error {
			if !last.IsZero() {
				waits = append(waits, time.Since(last))
			}
			last = time.Now()
			if len(waits) == len(outcomes) {
				cancel()
				return nil
			}
			if err := outcomes[len(waits)]; err != nil {
				return err
			}
			connected()
			return errTimeout
		})
	})
	return waits
}

func TestWaitsDoubleUpToALimitAndStartOverAfterAConnection(t *testing.T) {
	waits := waitsAfter(t, errTimeout, errTimeout, errTimeout, errTimeout, errTimeout, errTimeout, errTimeout, nil)
	for i, seconds := range []time.Duration{1, 2, 4, 8, 16, 30, 30, 1} {
		require.LessOrEqual(t, waits[i], seconds*time.Second)
		require.Greater(t, waits[i], seconds*800*time.Millisecond)
	}
	require.NotEqual(t, waits[5], waits[6], "there is jitter")
}

func TestARefusalWaitsOneSecond(t *testing.T) {
	refused := fmt.Errorf("dial: %w", syscall.ECONNREFUSED)
	require.Equal(t, []time.Duration{time.Second, time.Second}, waitsAfter(t, errTimeout, errTimeout, refused, refused)[2:])
}

func TestShutdownInterruptsTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		began := time.Now()
		Keep(ctx, slog.New(slog.DiscardHandler), "service", func(context.Context, func()) error { return errTimeout })
		require.Equal(t, 100*time.Millisecond, time.Since(began))
	})
}

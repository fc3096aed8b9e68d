// Package reconnect is the one policy for getting back to a service that went away.
package reconnect

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"syscall"
	"time"
)

const (
	first   = time.Second
	longest = 30 * time.Second
)

// Session connects, calls connected, and returns why the connection ended.
type Session func(ctx context.Context, connected func()) error

// Keep runs one session after another until the context ends, which also interrupts a wait.
func Keep(ctx context.Context, log *slog.Logger, service string, session Session) {
	failures, reported := 0, ""
	for {
		err := session(ctx, func() {
			failures, reported = 0, ""
			log.Info("connected", "service", service)
		})
		if ctx.Err() != nil {
			return
		}
		// A refused connection usually means that the service is starting, and is cheap to try again. So it doesn't lengthen the wait.
		wait := first
		if !errors.Is(err, syscall.ECONNREFUSED) {
			wait = backoff(failures)
			failures++
		}
		if err != nil && err.Error() != reported {
			reported = err.Error()
			log.Warn("not connected; trying again", "service", service, "wait", wait, "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

// backoff doubles with each failure. It is shortened at random by up to a fifth, so that instances don't all come back at once.
func backoff(failures int) time.Duration {
	wait := min(first<<min(failures, 5), longest)
	return wait - rand.N(wait/5)
}

package importer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"albumen/internal/cli/client"
)

const (
	firstPoll, slowestPoll = 25 * time.Millisecond, time.Second
	polledAtOnce           = 100
)

var errDamaged = errors.New("the server received other bytes than the file has; check the disk and the network")

// verify holds jobs back until the server has hashed what it stored.
func (r *run) verify(ctx context.Context, from <-chan *job, to chan<- *job) error {
	var pending []*job
	var due <-chan time.Time // nil while nothing is pending
	var lastNews time.Time
	pause, polls := firstPoll, 0
	for from != nil || len(pending) > 0 {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case j, open := <-from:
			switch {
			case !open:
				from = nil
			case j.held.State != client.StateProcessing || r.DryRun:
				if err := pass(ctx, to, j); err != nil {
					return err
				}
			default:
				pending = append(pending, j)
				lastNews = time.Now()
				if due == nil {
					pause = firstPoll
					due = time.After(pause)
				}
			}
		case <-due:
			polls++
			still, err := r.poll(ctx, pending, to, polls%10 == 0)
			if err != nil {
				return err
			}
			if len(still) < len(pending) {
				lastNews = time.Now()
			} else if from == nil && time.Since(lastNews) > r.VerifyPatience {
				const stalled = "sent, but the server has verified nothing for %s; keep the file, and run this again later"
				r.fail(fmt.Errorf(stalled, r.VerifyPatience), still...)
				return nil
			}
			pause = min(2*pause, slowestPoll)
			// A short queue that is moving will soon be empty, so it is polled more often.
			if len(still) < len(pending) {
				pause = min(pause, firstPoll*time.Duration(len(still)+1))
			}
			pending = still
			due = nil
			if len(pending) > 0 {
				due = time.After(pause)
			}
		}
	}
	return nil
}

// poll returns the jobs that are still processing. The server works roughly in order, so unless
// all are asked for, it stops at the first stretch in which nothing has happened.
func (r *run) poll(ctx context.Context, pending []*job, to chan<- *job, all bool) (still []*job, err error) {
	asking := true
	for stretch := range slices.Chunk(pending, polledAtOnce) {
		if !asking {
			still = append(still, stretch...)
			continue
		}
		held, err := r.check(ctx, stretch)
		if err != nil {
			return nil, err
		}
		asking = all
		for _, j := range stretch {
			j.held = held[j.known.SHA256]
			switch j.held.State {
			case client.StateProcessing:
				still = append(still, j)
				continue
			case client.StateDeleted:
				r.leaveAlone(j, reasonDeleted)
			case "", client.StateLost: // the server doesn't report a corrupt upload under its declared hash
				r.startOver(errDamaged, j)
			default:
				if err := pass(ctx, to, j); err != nil {
					return nil, err
				}
			}
			asking = true
		}
	}
	return still, nil
}

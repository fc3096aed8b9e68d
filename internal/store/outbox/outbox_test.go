package outbox_test

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
	"albumen/internal/testkit/apptest"
)

var (
	ordered  = outbox.Topic{Name: "test.ordered", Lane: outbox.Accounts}
	parallel = outbox.Topic{Name: "test.parallel", Lane: outbox.Renditions}
)

type bench struct {
	*outbox.Outbox
	db *db.DB
	t  *testing.T
}

func newBench(t *testing.T) bench {
	t.Parallel()
	database := apptest.Open(t, apptest.Environment(t)).DB
	b := bench{outbox.New(database, slog.New(slog.DiscardHandler)), database, t}
	b.Retries = outbox.Retries{Attempts: 3, First: time.Millisecond, Longest: time.Millisecond}
	return b
}

func (b bench) add(topic outbox.Topic, userID string, payloads ...any) {
	require.NoError(b.t, b.db.Tx(b.t.Context(), func(tx *db.Tx) error { return b.Add(tx, topic, userID, payloads...) }))
}

func (b bench) claim(lane outbox.Lane, limit int) (events []outbox.Event, payloads []string) {
	events, err := b.Claim(b.t.Context(), lane, limit)
	require.NoError(b.t, err)
	for _, event := range events {
		payloads = append(payloads, event.UserID+string(event.Payload))
	}
	return events, payloads
}

func (b bench) handle(event outbox.Event, want outbox.Outcome) {
	b.t.Helper()
	outcome, err := b.Handle(b.t.Context(), event)
	require.NoError(b.t, err)
	require.Equal(b.t, want, outcome)
}

func (b bench) letTimePass() {
	_, err := b.db.Exec(b.t.Context(), "UPDATE outbox SET due_at = 0 WHERE dead_at IS NULL")
	require.NoError(b.t, err)
}

func TestAnEventSharesItsTransactionsFate(t *testing.T) {
	b := newBench(t)
	err := b.db.Tx(t.Context(), func(tx *db.Tx) error { return errors.Join(b.Add(tx, parallel, "a", 1), errors.New("undo")) })
	require.EqualError(t, err, "undo")
	events, _ := b.claim(outbox.Renditions, 1)
	require.Empty(t, events)
}

func TestUsersAreServedInTurn(t *testing.T) {
	b := newBench(t)
	b.add(parallel, "a", 1, 2, 3, 4, 5)
	b.add(parallel, "b", 1)
	b.add(parallel, "c", 1, 2)
	_, got := b.claim(outbox.Renditions, 6)
	require.Equal(t, []string{"a1", "b1", "c1", "a2", "c2", "a3"}, got)
}

func TestNoUserWaitsMoreThanARoundWhateverIsClaimedAtOnce(t *testing.T) {
	b := newBench(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 15 {
		waiting, total := map[string]int{}, 0
		for _, user := range []string{"a", "b", "c", "d", "e", "f"} {
			waiting[user] = random.IntN(3) * random.IntN(6)
			total += waiting[user]
			b.add(parallel, user, make([]any, waiting[user])...)
		}
		passedOver := map[string]int{}
		for total > 0 {
			limit := 1 + random.IntN(8)
			events, _ := b.claim(outbox.Renditions, limit)
			require.Len(t, events, min(limit, total))
			served := map[string]bool{}
			for _, event := range events {
				total, waiting[event.UserID], served[event.UserID] = total-1, waiting[event.UserID]-1, true
			}
			for user := range waiting {
				passedOver[user] += len(events)
				if served[user] || waiting[user] == 0 {
					passedOver[user] = 0
				}
				require.Less(t, passedOver[user], len(waiting), user)
			}
		}
	}
}

func TestRacingClaimsShareNoEvent(t *testing.T) {
	b := newBench(t)
	b.add(parallel, "a", make([]any, 60)...)
	var holders sync.Map
	var claimed atomic.Int64
	var racers sync.WaitGroup
	for range 4 {
		racers.Go(func() {
			for range 60 {
				events, err := b.Claim(t.Context(), outbox.Renditions, 5)
				assert.NoError(t, err)
				for _, event := range events {
					_, twice := holders.LoadOrStore(event.ID, true)
					assert.False(t, twice, event.ID)
					claimed.Add(1)
				}
			}
		})
	}
	racers.Wait()
	require.EqualValues(t, 60, claimed.Load())
}

func TestASequentialLaneKeepsEachUsersOrderThroughFailures(t *testing.T) {
	b := newBench(t)
	var broken error
	b.Subscribe(ordered, func(context.Context, outbox.Event) error { return broken })
	b.Retries.First, b.Retries.Longest = time.Hour, time.Hour
	b.add(ordered, "a", 1, 2)
	b.add(ordered, "b", 1, 2)
	events, got := b.claim(outbox.Accounts, 9)
	require.Equal(t, []string{"a1", "b1"}, got)
	b.handle(events[1], outbox.Done)
	broken = errors.New("broken")
	b.handle(events[0], outbox.Deferred)
	broken = nil

	events, got = b.claim(outbox.Accounts, 9)
	require.Equal(t, []string{"b2"}, got)
	b.handle(events[0], outbox.Done)
	b.letTimePass()
	_, got = b.claim(outbox.Accounts, 9)
	require.Equal(t, []string{"a1"}, got)
}

func TestRetriesBackOffEndDeadAndCanBeReplayed(t *testing.T) {
	b := newBench(t)
	b.Retries = outbox.Retries{Attempts: 4, First: time.Hour, Longest: 3 * time.Hour}
	mended := false
	b.Subscribe(parallel, func(context.Context, outbox.Event) error {
		if !mended {
			panic("broken")
		}
		return nil
	})
	b.add(parallel, "a", 1)
	for _, hours := range []time.Duration{1, 2, 3} {
		events, _ := b.claim(outbox.Renditions, 1)
		b.handle(events[0], outbox.Deferred)
		due, err := db.Value[int64](b.db.Primary(t.Context()), "SELECT due_at FROM outbox")
		require.NoError(t, err)
		require.WithinDuration(t, time.Now().Add(hours*time.Hour), db.Time(due), 10*time.Minute)
		b.letTimePass()
	}
	events, _ := b.claim(outbox.Renditions, 1)
	b.handle(events[0], outbox.Dead)
	dead, err := b.DeadLetters(t.Context(), 0, 10)
	require.NoError(t, err)
	require.Contains(t, dead[0].Error, "broken")
	events, _ = b.claim(outbox.Renditions, 1)
	require.Empty(t, events)

	mended = true
	replayed, err := b.Replay(t.Context(), dead[0].ID)
	require.NoError(t, err)
	require.EqualValues(t, 1, replayed)
	events, _ = b.claim(outbox.Renditions, 1)
	b.handle(events[0], outbox.Done)
}

func TestALapsedClaimIsTakenOverAndRunsOnce(t *testing.T) {
	b := newBench(t)
	runs := 0
	b.Subscribe(parallel, func(context.Context, outbox.Event) error { runs++; return nil })
	b.add(parallel, "a", 1)
	lost, _ := b.claim(outbox.Renditions, 1)
	b.letTimePass()
	again, _ := b.claim(outbox.Renditions, 1)
	b.handle(lost[0], outbox.Stale)
	b.handle(again[0], outbox.Done)
	b.handle(again[0], outbox.Stale)
	require.Equal(t, 1, runs)
}

func TestSlowWorkIsBoundedDelaysNoOtherLaneAndSurvivesAShutdown(t *testing.T) {
	b := newBench(t)
	slow := outbox.Topic{Name: "test.slow", Lane: outbox.Playback}
	var running, quick atomic.Int64
	b.Subscribe(slow, func(ctx context.Context, _ outbox.Event) error {
		running.Add(1)
		<-ctx.Done()
		return ctx.Err()
	})
	b.Subscribe(parallel, func(context.Context, outbox.Event) error { quick.Add(1); return nil })
	b.add(slow, "a", 1, 2, 3)
	ctx, stop := context.WithCancel(t.Context())
	var runner sync.WaitGroup
	runner.Go(func() { b.RunLocally(ctx, ctx) })
	b.add(parallel, "a", 1, 2, 3, 4, 5, 6, 7, 8, 9)
	require.Eventually(t, func() bool { return quick.Load() == 9 && running.Load() > 0 }, apptest.Patience, 5*time.Millisecond)
	require.EqualValues(t, 1, running.Load())
	stop()
	runner.Wait()

	events, _ := b.claim(outbox.Playback, 9)
	require.Len(t, events, 3)
	for _, event := range events {
		require.Zero(t, event.Attempts)
	}
}

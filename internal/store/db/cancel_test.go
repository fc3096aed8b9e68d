package db_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func open(t testing.TB) *db.DB { return apptest.Open(t, apptest.Environment(t)).DB }

// latch is work that leaves one row of that name.
func latch(name string) func(*db.Tx) error {
	return func(tx *db.Tx) error { return tx.Latch(name) }
}

func latches(t *testing.T, database *db.DB) []string {
	t.Helper()
	names, err := db.Column[string](database.Primary(t.Context()), "SELECT name FROM latches ORDER BY name")
	require.NoError(t, err)
	return names
}

// slowNumber is an expression that keeps the engine busy for a while. It ends by itself, so a test that can't stop it doesn't hang.
func slowNumber(engine db.Dialect, roughly time.Duration) string {
	if engine == db.MySQL {
		return fmt.Sprintf("SLEEP(%f)", roughly.Seconds())
	}
	const rowsPerMicrosecond = 5
	return fmt.Sprintf("(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) SELECT COUNT(*) FROM n)",
		rowsPerMicrosecond*roughly.Microseconds())
}

// cancelledSoon returns a context that ends shortly after its first statement has begun.
func cancelledSoon(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	return db.Watch(ctx, func(string, []any) { time.AfterFunc(10*time.Millisecond, cancel) })
}

func TestCancellingStopsAQueryThatIsRunning(t *testing.T) {
	database := open(t)
	slow := "SELECT " + slowNumber(database.Dialect, 5*time.Second)

	_, err := db.Value[int](database.Primary(cancelledSoon(t)), slow)
	require.ErrorIs(t, err, context.Canceled)

	err = database.Tx(cancelledSoon(t), func(tx *db.Tx) error {
		_, err := db.Value[int](tx.Conn, slow)
		assert.ErrorIs(t, err, context.Canceled)
		return err
	})
	require.ErrorIs(t, err, context.Canceled)

	require.NoError(t, database.Tx(t.Context(), latch("afterwards")))
	require.Equal(t, []string{"afterwards"}, latches(t, database))
}

func TestACancelledTransactionWritesNoMoreAndCommitsNothing(t *testing.T) {
	database := open(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := database.Tx(ctx, func(tx *db.Tx) error {
		assert.NoError(t, tx.Latch("before"))
		cancel()
		assert.ErrorIs(t, tx.Latch("after"), context.Canceled)
		return nil
	})
	require.ErrorIs(t, err, context.Canceled)
	require.Empty(t, latches(t, database))
}

func TestATransactionThatWaitsCanBeCancelledAndTheOneInFrontStillCommits(t *testing.T) {
	database := open(t)
	err := database.Tx(t.Context(), func(tx *db.Tx) error {
		if err := tx.Latch("contested"); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		behind := make(chan error, 1)
		go func() { behind <- database.Tx(ctx, latch("contested")) }()
		select {
		case err := <-behind:
			assert.ErrorIs(t, err, context.DeadlineExceeded)
		case <-time.After(time.Minute):
			t.Error("the transaction behind still waits")
		}
		return nil
	})
	require.NoError(t, err)
	require.Equal(t, []string{"contested"}, latches(t, database))
}

// On SQLite these share commits. Half of them are cancelled while they queue, read or write.
func TestCancellingATransactionUndoesNoOther(t *testing.T) {
	database := open(t)
	slow := slowNumber(database.Dialect, 3*time.Millisecond)
	random := rand.New(rand.NewPCG(1, 2))
	var kept []string
	var writers sync.WaitGroup
	for i := range 120 {
		name := fmt.Sprintf("writer %03d", i)
		if i%2 == 0 {
			kept = append(kept, name)
			writers.Go(func() { assert.NoError(t, database.Tx(t.Context(), latch(name)), name) })
			continue
		}
		delay := time.Duration(random.IntN(2000)) * time.Microsecond
		writers.Go(func() {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if i%6 == 1 {
				time.AfterFunc(delay, cancel)
			}
			err := database.Tx(ctx, func(tx *db.Tx) error {
				if err := tx.Latch(name); err != nil {
					return err
				}
				time.AfterFunc(delay, cancel)
				defer func() { <-ctx.Done() }()
				if i%6 == 3 {
					_, err := db.Value[int](tx.Conn, "SELECT "+slow)
					return err
				}
				return tx.Exec("UPDATE latches SET turns = "+slow+" WHERE name = ?", name)
			})
			assert.Error(t, err, name)
		})
	}
	writers.Wait()
	require.Equal(t, kept, latches(t, database))
}

// BenchmarkShortQuery shows what it costs that a query can be cancelled.
func BenchmarkShortQuery(b *testing.B) {
	database := open(b)
	for name, ctx := range map[string]context.Context{"cancellable": b.Context(), "not cancellable": context.Background()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := database.Primary(ctx).Exists("SELECT 1 FROM latches WHERE name = ?", "none"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

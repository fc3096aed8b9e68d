// Package outbox keeps follow-up work as rows, written in the transaction that caused it.
// A row stays until its handlers succeed, so they run at least once and must be safe to repeat.
package outbox

import (
	"context"
	"encoding/json"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"albumen/internal/store/db"
)

// Model is the way in which a lane runs its events.
type Model int

// The execution models.
const (
	Sequential Model = iota // one user's events in order, one at a time; users don't wait for each other
	Parallel                // any order
)

// Lane is a queue with its own workers, so that slow work never delays quick work.
type Lane struct {
	Name    string
	Model   Model
	Workers int // in each process
}

// The lanes. Renditions has spare workers that wait on the store while the others decode.
var (
	Accounts   = Lane{Name: "accounts", Model: Sequential, Workers: 4}
	Renditions = Lane{Name: "renditions", Model: Parallel, Workers: 2 * runtime.GOMAXPROCS(0)}
	LargeFiles = Lane{Name: "large-files", Model: Parallel, Workers: max(1, runtime.GOMAXPROCS(0)/2)}
	Remuxes    = Lane{Name: "remuxes", Model: Parallel, Workers: 1}
	Clips      = Lane{Name: "clips", Model: Parallel, Workers: 2}
	Playback   = Lane{Name: "playback", Model: Parallel, Workers: 1}
	Background = Lane{Name: "background", Model: Parallel, Workers: 1}
	CatchUp    = Lane{Name: "catch-up", Model: Parallel, Workers: 1}

	Lanes = []Lane{Accounts, Renditions, LargeFiles, Remuxes, Clips, Playback, Background, CatchUp}
)

// Topic is a kind of event, and the lane in which its handlers run.
type Topic struct {
	Name string
	Lane Lane
}

// Event is one row of the outbox.
type Event struct {
	ID        int64
	Lane      string
	Topic     string
	UserID    string
	Payload   []byte // JSON
	CreatedAt int64
	Attempts  int    // that failed, crashes included
	Crashes   int    // attempts during which the whole process died
	Claim     string // names the one delivery that may run it
}

const eventColumns = "id, lane, topic, user_id, payload, created_at, attempts, crashes, claim"

func (e *Event) fields() []any {
	return []any{&e.ID, &e.Lane, &e.Topic, &e.UserID, &e.Payload, &e.CreatedAt, &e.Attempts, &e.Crashes, &e.Claim}
}

// Handler does an event's work.
type Handler func(ctx context.Context, event Event) error

// Retries says how long a failing event is tried: the wait doubles from First up to Longest.
type Retries struct {
	Attempts       int
	First, Longest time.Duration
}

// Outbox writes, hands out and settles events.
type Outbox struct {
	Retries         Retries
	Handled, Failed atomic.Int64 // attempts in this process
	Afterwards      Handler      // if set, runs last for every event

	db       *db.DB
	log      *slog.Logger
	handlers map[string][]Handler
	wake     map[string]chan struct{}
	lastUser sync.Map   // lane name to the user who was served last
	suspect  sync.Mutex // held by the one running event that may have caused crashes
}

// New returns an outbox that tries a failing event for about eight hours.
func New(database *db.DB, log *slog.Logger) *Outbox {
	o := &Outbox{
		Retries: Retries{Attempts: 250, First: time.Second, Longest: 2 * time.Minute},
		db:      database, log: log, handlers: map[string][]Handler{}, wake: map[string]chan struct{}{},
	}
	for _, lane := range Lanes {
		o.wake[lane.Name] = make(chan struct{}, 1)
	}
	return o
}

// Subscribe adds a handler. Call it before any event runs.
func (o *Outbox) Subscribe(topic Topic, handler Handler) {
	o.handlers[topic.Name] = append(o.handlers[topic.Name], handler)
}

// Add writes one event for each payload.
func (o *Outbox) Add(tx *db.Tx, topic Topic, userID string, payloads ...any) error {
	if len(payloads) == 0 {
		return nil
	}
	now := db.Now()
	rows := make([][]any, len(payloads))
	for i, payload := range payloads {
		text, err := json.Marshal(payload)
		if err != nil {
			return err
		}
		rows[i] = []any{topic.Lane.Name, topic.Name, userID, string(text), now, now}
	}
	tx.AfterCommit(func() { o.notify(topic.Lane.Name) })
	return tx.Insert("outbox (lane, topic, user_id, payload, created_at, due_at)", rows, "")
}

// Woken receives when this process may have made an event due in the lane. It serves one receiver.
func (o *Outbox) Woken(lane Lane) <-chan struct{} { return o.wake[lane.Name] }

func (o *Outbox) notify(lane string) {
	select {
	case o.wake[lane] <- struct{}{}:
	default:
	}
}

// Drain waits until nothing is left but events that are dead or wait for a retry after an error.
func (o *Outbox) Drain(ctx context.Context) error {
	for {
		busy, err := o.db.Primary(ctx).Exists(
			"SELECT 1 FROM outbox WHERE dead_at IS NULL AND (attempts = 0 OR last_error = '' OR claim <> '' OR due_at <= ?)", db.Now())
		if err != nil || !busy {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

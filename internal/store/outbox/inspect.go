package outbox

import (
	"context"

	"albumen/internal/store/db"
)

// DeadLetter is an event that failed too often.
type DeadLetter struct {
	Event
	Error  string
	DeadAt int64
}

// DeadLetters lists up to limit dead events whose IDs follow after.
func (o *Outbox) DeadLetters(ctx context.Context, after int64, limit int) ([]DeadLetter, error) {
	return db.All(o.db.Primary(ctx), func(d *DeadLetter) []any { return append(d.fields(), &d.Error, &d.DeadAt) },
		"SELECT "+eventColumns+", last_error, dead_at FROM outbox WHERE dead_at IS NOT NULL AND id > ? ORDER BY id LIMIT ?", after, limit)
}

// Replay gives the dead events with these IDs, or all if none is named, a fresh set of attempts.
func (o *Outbox) Replay(ctx context.Context, ids ...int64) (replayed int64, err error) {
	query := "UPDATE outbox SET dead_at = NULL, attempts = 0, crashes = 0, due_at = ? WHERE dead_at IS NOT NULL"
	args := []any{db.Now()}
	if len(ids) > 0 {
		query += " AND id IN (" + db.Marks(len(ids)) + ")"
		for _, id := range ids {
			args = append(args, id)
		}
	}
	return o.db.Exec(ctx, query, args...)
}

// Depth is the state of one lane.
type Depth struct {
	Lane          string
	Waiting, Dead int64
	OldestAt      int64 // when the oldest waiting event was written; 0 if none waits
}

// Depths describes every lane.
func (o *Outbox) Depths(ctx context.Context) ([]Depth, error) {
	depths := make([]Depth, len(Lanes))
	for i, lane := range Lanes {
		depth := &depths[i]
		depth.Lane = lane.Name
		err := o.db.Primary(ctx).Row(`SELECT COUNT(*) - COUNT(dead_at), COUNT(dead_at),
			COALESCE(MIN(CASE WHEN dead_at IS NULL THEN created_at END), 0) FROM outbox WHERE lane = ?`,
			lane.Name).Scan(&depth.Waiting, &depth.Dead, &depth.OldestAt)
		if err != nil {
			return nil, err
		}
	}
	return depths, nil
}

// Busy reports whether any of the lanes has an event that runs or waits, and hasn't failed yet.
func (o *Outbox) Busy(ctx context.Context, lanes ...Lane) (bool, error) {
	return o.db.Primary(ctx).Exists("SELECT 1 FROM outbox WHERE lane IN (?) AND dead_at IS NULL AND attempts = 0", namesOf(lanes))
}

// Holds reports whether a user has any event, even a dead one.
func Holds(conn db.Conn, userID string) (bool, error) {
	return conn.Exists("SELECT 1 FROM outbox WHERE lane IN (?) AND user_id = ?", namesOf(Lanes), userID)
}

func namesOf(lanes []Lane) []string {
	names := make([]string, len(lanes))
	for i, lane := range lanes {
		names[i] = lane.Name
	}
	return names
}

// Forget drops a user's events, dead ones too.
func (o *Outbox) Forget(ctx context.Context, userID string) error {
	for _, lane := range Lanes {
		if _, err := o.db.Exec(ctx, "DELETE FROM outbox WHERE lane = ? AND user_id = ?", lane.Name, userID); err != nil {
			return err
		}
	}
	return nil
}

package db

import (
	"context"
	"database/sql"
	"sync/atomic"
	"time"

	"albumen/internal/kit/fault"
)

const (
	replicaPatience = 2 * time.Second // a replica that hangs must not hang the request
	replicaRest     = 5 * time.Second
)

type replica struct {
	pool       *sql.DB
	restsUntil atomic.Int64
}

// Seen is how far a user's changes had come on the primary when their request began.
type Seen struct {
	UserID   string
	Revision int64
}

// Listing runs read on the replica if that has all of the user's changes, and otherwise on the primary.
// If the replica fails, read runs again on the primary. It must not decide access: other users' changes may be missing there.
func (d *DB) Listing(ctx context.Context, seen Seen, read func(Conn) error) error {
	if d.replica != nil && seen.UserID != "" && Now() >= d.replica.restsUntil.Load() {
		served, err := d.readReplica(ctx, seen, read)
		switch {
		case served && err == nil, fault.Is(err, fault.Invalid):
			return err
		case err != nil && fault.From(err) == nil && ctx.Err() == nil:
			d.replica.restsUntil.Store(After(replicaRest))
		}
	}
	return read(d.Primary(ctx))
}

// Replica reads the replica however far it lags, for monitoring. It reports whether there is one.
func (d *DB) Replica(ctx context.Context) (Conn, bool) {
	if d.replica == nil {
		return Conn{}, false
	}
	return d.conn(ctx, d.replica.pool), true
}

func (d *DB) readReplica(ctx context.Context, seen Seen, read func(Conn) error) (served bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, replicaPatience)
	defer cancel()
	// One connection for both steps: the address may stand for several replicas.
	held, err := d.replica.pool.Conn(ctx)
	if err != nil {
		return false, err
	}
	defer held.Close()
	conn := d.conn(ctx, held)
	caughtUp, err := conn.Exists("SELECT 1 FROM revisions WHERE user_id = ? AND revision >= ?", seen.UserID, seen.Revision)
	if err != nil || !caughtUp {
		return false, err
	}
	return true, read(conn)
}

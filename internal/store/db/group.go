package db

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"
)

// groupAge bounds how long a group takes new members, and so delays the commit of its first.
const groupAge = 4 * time.Millisecond

var errPanicked = errors.New("the transaction panicked")

// soleWriter runs SQLite's transactions in the order of arrival. Those that queue up form a group that shares one commit,
// and so one sync of the disk. Each member can still fail or be cancelled alone, and none succeeds before the commit is durable.
type soleWriter struct {
	pool    *sql.DB
	turn    chan struct{} // holds a value while someone has the turn
	waiting atomic.Int64  // how many wait for the turn
	open    *group        // touched only by whoever has the turn
}

// group is one SQLite transaction. Each member after the first is a savepoint in it.
type group struct {
	conn  *sql.Conn
	began time.Time
	done  chan struct{} // closed once the group has ended and err is set
	err   error
}

func (g *group) exec(statement string) error {
	_, err := g.conn.ExecContext(context.Background(), statement)
	return err
}

// run does work as a member of a group, and returns once that has committed or failed.
func (w *soleWriter) run(ctx context.Context, work func(runner) error) (err error) {
	if err := w.awaitTurn(ctx); err != nil {
		return err
	}
	first := w.open == nil
	g, err := w.join(ctx)
	if err != nil {
		<-w.turn
		return err
	}
	err = errPanicked // stays if work never returns
	defer func() {
		w.leave(g, first, err)
		// A member that failed waits too, because it may have refused on account of rows that the group never commits.
		<-g.done
		if g.err != nil {
			err = g.err
		}
	}()
	if err := work(member{g.conn}); err != nil {
		return err
	}
	return ctx.Err() // as on MySQL, a cancelled transaction doesn't commit
}

// awaitTurn waits until the caller has the turn, or until its context ends.
func (w *soleWriter) awaitTurn(ctx context.Context) error {
	w.waiting.Add(1)
	select {
	case w.turn <- struct{}{}:
		w.waiting.Add(-1)
		return nil
	case <-ctx.Done():
		// The member in front may leave its group open because it sees this one waiting. So a stand-in takes the turn and commits.
		go func() {
			w.turn <- struct{}{}
			w.waiting.Add(-1)
			w.passTurn()
		}()
		return ctx.Err()
	}
}

// join makes the caller a member of the open group, or of a new one.
func (w *soleWriter) join(ctx context.Context) (*group, error) {
	if g := w.open; g != nil {
		if err := g.exec("SAVEPOINT member"); err != nil {
			w.end(err)
			return nil, err
		}
		return g, nil
	}
	conn, err := w.pool.Conn(ctx)
	if err != nil {
		return nil, err
	}
	g := &group{conn: conn, done: make(chan struct{})}
	if err := g.exec("BEGIN IMMEDIATE"); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	g.began = time.Now()
	w.open = g
	return g, nil
}

// leave keeps a member's changes, or undoes them if it failed, and passes the turn on.
func (w *soleWriter) leave(g *group, first bool, failure error) {
	var broken error // why the whole group fails
	switch {
	case first:
		broken = failure // the first member has no savepoint, which spares a lone transaction the cost of one
	case failure == nil:
		broken = g.exec("RELEASE member")
	default:
		if err := g.exec("ROLLBACK TO member; RELEASE member"); err != nil {
			broken = failure // after some errors, such as a full disk, SQLite has undone the whole group
		}
	}
	if broken != nil {
		w.end(broken)
	}
	w.passTurn()
}

// passTurn gives up the turn. It first commits the open group, unless that is young and another member is about to join.
func (w *soleWriter) passTurn() {
	if w.open != nil && (w.waiting.Load() == 0 || time.Since(w.open.began) > groupAge) {
		w.end(nil)
	}
	<-w.turn
}

// end commits the open group, or rolls it back if it is broken, and tells its members.
func (w *soleWriter) end(broken error) {
	g := w.open
	g.err = broken
	if broken == nil {
		g.err = g.exec("COMMIT")
	}
	if g.err != nil {
		_ = g.exec("ROLLBACK") // SQLite may have done so already
	}
	_ = g.conn.Close() // it only goes back to the pool
	w.open = nil
	close(g.done)
}

// member runs the statements of one member of a group.
type member struct{ *sql.Conn }

// ExecContext lets a write that has begun run to its end, because SQLite answers an interrupted write by rolling back
// the whole group. An interrupted query undoes nothing, so queries need no such care.
func (m member) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return m.Conn.ExecContext(context.WithoutCancel(ctx), query, args...)
}

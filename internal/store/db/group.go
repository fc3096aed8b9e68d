package db

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"
)

// groupAge bounds how long the first member of a group waits for the others.
const groupAge = 4 * time.Millisecond

var errPanicked = errors.New("the transaction panicked")

// soleWriter runs SQLite's transactions in the order of arrival. Those that queue up share one commit, and so one sync
// of the disk. Each can still fail alone, and none returns before the commit is durable.
type soleWriter struct {
	pool    *sql.DB
	turn    chan struct{}
	waiting atomic.Int64
	open    *group // touched only by whoever has the turn
}

type group struct {
	conn  *sql.Conn
	began time.Time
	done  chan struct{}
	err   error
}

func (g *group) exec(statement string) error {
	_, err := g.conn.ExecContext(context.Background(), statement)
	return err
}

func (w *soleWriter) run(ctx context.Context, work func(runner) error) (err error) {
	// Nobody leaves the queue: whoever is in front may be counting on them to commit.
	w.waiting.Add(1)
	w.turn <- struct{}{}
	w.waiting.Add(-1)

	first := w.open == nil
	g, err := w.join()
	if err != nil {
		<-w.turn
		return err
	}
	err = errPanicked
	defer func() {
		w.leave(g, first, err)
		// Even a refusal may rest on what an earlier member wrote.
		if <-g.done; g.err != nil {
			err = g.err
		}
	}()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return work(g.conn)
}

func (w *soleWriter) join() (*group, error) {
	if g := w.open; g != nil {
		if err := g.exec("SAVEPOINT member"); err != nil {
			w.end(g, err)
			return nil, err
		}
		return g, nil
	}
	conn, err := w.pool.Conn(context.Background())
	if err != nil {
		return nil, err
	}
	g := &group{conn: conn, done: make(chan struct{})}
	if err := g.exec("BEGIN IMMEDIATE"); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	w.open, g.began = g, time.Now()
	return g, nil
}

// leave undoes a member that failed, commits unless another is about to join, and passes the turn on.
func (w *soleWriter) leave(g *group, first bool, failure error) {
	defer func() { <-w.turn }()
	var broken error
	switch {
	case first:
		broken = failure // it has no savepoint, which spares a lone transaction the cost
	case failure == nil:
		broken = g.exec("RELEASE member")
	case g.exec("ROLLBACK TO member") != nil || g.exec("RELEASE member") != nil:
		broken = failure // such as a full disk, after which SQLite has undone everything
	}
	if broken != nil || w.waiting.Load() == 0 || time.Since(g.began) > groupAge {
		w.end(g, broken)
	}
}

func (w *soleWriter) end(g *group, broken error) {
	if g.err = broken; broken == nil {
		g.err = g.exec("COMMIT")
	}
	if g.err != nil {
		_ = g.exec("ROLLBACK") // SQLite may have done so already
	}
	_ = g.conn.Close() // it only goes back to the pool
	w.open = nil
	close(g.done)
}

package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/store/hint"
)

// ErrUserGone refuses a transaction for an account that was deleted meanwhile.
var ErrUserGone = fault.New(fault.Unauthorized, "unauthorized", "This account no longer exists.")

// Tx is a transaction on the primary.
type Tx struct {
	Conn
	afterCommit []func()
	news        []any
}

// Tx commits what work did, unless it fails or the context ends first. After a deadlock work runs again, so it must start afresh.
// Work must write through the Tx that it is given: if it begins another transaction, that one fails with ErrNested.
func (d *DB) Tx(ctx context.Context, work func(*Tx) error) error {
	if insideWork() {
		return ErrNested
	}
	const tries = 8
	for try := 1; ; try++ {
		tx, err := d.attempt(ctx, work)
		switch {
		case err == nil:
			for _, then := range tx.afterCommit {
				then()
			}
			d.listeners.tell(tx.news)
			return nil
		case isFull(err):
			return errors.Join(fault.ErrStorageFull, err)
		case !isDeadlock(err) || try == tries:
			return err
		}
		time.Sleep(rand.N(time.Duration(try) * 10 * time.Millisecond))
	}
}

// TxFor is Tx for a change to what a user has. One user's transactions run one at a time,
// and each raises the revision by which Listing knows that a replica has caught up. The user's open pages are told.
func (d *DB) TxFor(ctx context.Context, userID string, work func(*Tx) error) error {
	return d.Tx(ctx, func(tx *Tx) error {
		if err := tx.Touch(userID); err != nil {
			return err
		}
		return work(tx)
	})
}

// Exec runs one statement as a transaction of its own, and returns the number of rows that it matched.
func (d *DB) Exec(ctx context.Context, query string, args ...any) (matched int64, err error) {
	if d.Dialect == MySQL {
		if insideWork() {
			return 0, ErrNested
		}
		// A statement outside any transaction commits by itself, which saves two round trips.
		autocommit := Tx{Conn: d.conn(ctx, d.writer)}
		matched, err = autocommit.Count(query, args...)
		if !isDeadlock(err) {
			return matched, err
		}
	}
	err = d.Tx(ctx, func(tx *Tx) error {
		matched, err = tx.Count(query, args...)
		return err
	})
	return matched, err
}

func (d *DB) attempt(ctx context.Context, work func(*Tx) error) (*Tx, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	tx := &Tx{Conn: d.conn(ctx, nil)}
	if d.sole != nil {
		return tx, d.sole.run(ctx, func(shared runner) error {
			tx.runner = shared
			return runWork(tx, work)
		})
	}
	begun, err := d.writer.BeginTx(tx.ctx, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = begun.Rollback() }() // fails after a commit, as it should
	tx.runner = begun
	if err := runWork(tx, work); err != nil {
		return nil, err
	}
	err = begun.Commit()
	if errors.Is(err, sql.ErrTxDone) {
		return nil, cmp.Or(ctx.Err(), err) // database/sql has rolled back because the context ended
	}
	return tx, err
}

// Touch makes this a transaction for that user too, as TxFor does.
func (tx *Tx) Touch(userID string) error {
	matched, err := tx.Count("UPDATE revisions SET revision = revision + 1 WHERE user_id = ?", userID)
	if err == nil && matched == 0 {
		return ErrUserGone
	}
	tx.Announce(hint.User(userID))
	return err
}

// Latch holds a name until the transaction ends, and waits while another holds it. It guards a rule that spans users.
func (tx *Tx) Latch(name string) error {
	return tx.Exec("INSERT INTO latches (name, turns) VALUES (?, 1)"+tx.OnConflict()+"turns = latches.turns + 1", name)
}

// AfterCommit calls then once the transaction has committed.
func (tx *Tx) AfterCommit(then func()) { tx.afterCommit = append(tx.afterCommit, then) }

// Exec runs a statement.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.Count(query, args...)
	return err
}

// Count runs a statement and returns the number of rows that it matched.
func (tx *Tx) Count(query string, args ...any) (int64, error) {
	query, args = tx.prepare(query, args)
	result, err := tx.runner.ExecContext(tx.ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Insert adds rows to `table (columns)` in few statements, each of which closes with ending.
func (tx *Tx) Insert(into string, rows [][]any, ending string) error {
	const rowsPerStatement = 100
	for chunk := range slices.Chunk(rows, rowsPerStatement) {
		values := strings.Repeat(",("+Marks(len(chunk[0]))+")", len(chunk))[1:]
		if err := tx.Exec("INSERT INTO "+into+" VALUES "+values+ending, slices.Concat(chunk...)...); err != nil {
			return err
		}
	}
	return nil
}

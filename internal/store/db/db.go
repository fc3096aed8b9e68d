// Package db runs SQL on SQLite or MySQL: pools, transactions, replica routing and migrations.
package db

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// DB is the database of one installation.
type DB struct {
	Dialect
	writer  *sql.DB
	reader  *sql.DB
	replica *replica    // nil without one
	sole    *soleWriter // nil on MySQL

	listeners listeners
}

// Primary reads what was last committed. Writes go through Tx.
func (d *DB) Primary(ctx context.Context) Conn { return d.conn(ctx, d.reader) }

// Ping reports whether the primary answers.
func (d *DB) Ping(ctx context.Context) error { return d.reader.PingContext(ctx) }

// Pools names the connection pools, for monitoring.
func (d *DB) Pools() map[string]*sql.DB {
	pools := map[string]*sql.DB{"primary": d.writer}
	if d.reader != d.writer {
		pools["reader"] = d.reader
	}
	if d.replica != nil {
		pools["replica"] = d.replica.pool
	}
	return pools
}

// Close closes every pool.
func (d *DB) Close() error {
	var errs []error
	for _, pool := range d.Pools() {
		errs = append(errs, pool.Close())
	}
	return errors.Join(errs...)
}

// Now is the current time in the form that rows keep it.
func Now() int64 { return time.Now().UnixMilli() }

// After is the time that far from now, in the form that rows keep it.
func After(span time.Duration) int64 { return time.Now().Add(span).UnixMilli() }

// Time reads a time from a row.
func Time(millis int64) time.Time { return time.UnixMilli(millis).UTC() }

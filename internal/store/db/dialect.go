package db

import (
	"database/sql"
	"errors"

	"github.com/mattn/go-sqlite3"
)

// Dialect holds the few pieces of SQL that differ between the engines.
type Dialect string

// The engines, named as their folders of migrations are.
const (
	SQLite Dialect = "sqlite"
	MySQL  Dialect = "mysql"
)

func (d Dialect) pick(sqlite, mysql string) string {
	if d == SQLite {
		return sqlite
	}
	return mysql
}

// ForUpdate ends a SELECT that locks its rows. SQLite's one writer holds them all already.
func (d Dialect) ForUpdate() string { return d.pick("", " FOR UPDATE") }

// OnConflict ends an INSERT that updates the row whose key is taken. Assignments follow it.
func (d Dialect) OnConflict() string {
	return d.pick(" ON CONFLICT DO UPDATE SET ", " AS excluded ON DUPLICATE KEY UPDATE ")
}

// KeepExisting ends an INSERT that leaves a row whose key is taken. Column is any of the table's.
func (d Dialect) KeepExisting(column string) string {
	return d.pick(" ON CONFLICT DO NOTHING", " ON DUPLICATE KEY UPDATE "+column+" = "+column)
}

// ThenJoin joins two tables in the order written, whatever the planner's statistics say.
func (d Dialect) ThenJoin() string { return d.pick(" CROSS JOIN ", " STRAIGHT_JOIN ") }

// UseIndex follows a table's name and pins the index that a hot query was written for.
func (d Dialect) UseIndex(name string) string {
	return d.pick(" INDEXED BY "+name+" ", " FORCE INDEX ("+name+") ")
}

// Clock is an expression for the database's own time, in Unix milliseconds.
func (d Dialect) Clock() string {
	return d.pick("CAST(unixepoch('subsec') * 1000 AS INTEGER)", "CAST(UNIX_TIMESTAMP(NOW(3)) * 1000 AS SIGNED)")
}

// IsNoRows reports whether a query for one row found none.
func IsNoRows(err error) bool { return errors.Is(err, sql.ErrNoRows) }

// IsDuplicate reports whether a unique key was taken.
func IsDuplicate(err error) bool {
	const duplicateEntry = 1062
	_, extended := sqliteCode(err)
	return extended == sqlite3.ErrConstraintUnique || extended == sqlite3.ErrConstraintPrimaryKey || mysqlCode(err) == duplicateEntry
}

func isDeadlock(err error) bool {
	const deadlock = 1213
	return mysqlCode(err) == deadlock
}

func isFull(err error) bool {
	const diskFull, tableFull = 1021, 1114
	code, _ := sqliteCode(err)
	return code == sqlite3.ErrFull || mysqlCode(err) == diskFull || mysqlCode(err) == tableFull
}

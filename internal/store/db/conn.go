package db

import (
	"context"
	"database/sql"
	"strings"
)

// Conn runs statements for one request, and stops when its context ends. A []string argument fills a whole `IN (?)`.
type Conn struct {
	Dialect
	ctx    context.Context
	runner runner
	watch  func(query string, args []any)
}

type runner interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// Scanner is the current row of a result.
type Scanner interface{ Scan(into ...any) error }

func (d *DB) conn(ctx context.Context, runner runner) Conn {
	watch, _ := ctx.Value(watchKey{}).(func(string, []any))
	return Conn{Dialect: d.Dialect, ctx: ctx, runner: runner, watch: watch}
}

// Row runs a query for one row.
func (c Conn) Row(query string, args ...any) Scanner {
	query, args = c.prepare(query, args)
	return c.runner.QueryRowContext(c.ctx, query, args...)
}

// Each calls visit for every row. The connection is busy meanwhile, so visit must run no statement.
func (c Conn) Each(visit func(Scanner) error, query string, args ...any) error {
	query, args = c.prepare(query, args)
	rows, err := c.runner.QueryContext(c.ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Exists reports whether a query finds any row.
func (c Conn) Exists(query string, args ...any) (bool, error) {
	return Value[bool](c, "SELECT EXISTS ("+query+")", args...)
}

// All reads every row into a T, whose fields are named in the order of the query's columns.
func All[T any](c Conn, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var items []T
	err := c.Each(func(row Scanner) error {
		var item T
		items = append(items, item)
		return row.Scan(fields(&items[len(items)-1])...)
	}, query, args...)
	return items, err
}

// Column reads a query's only column.
func Column[T any](c Conn, query string, args ...any) ([]T, error) {
	return All(c, func(value *T) []any { return []any{value} }, query, args...)
}

// Value reads the only column of a query's first row.
func Value[T any](c Conn, query string, args ...any) (T, error) {
	var value T
	err := c.Row(query, args...).Scan(&value)
	return value, err
}

// Map reads two columns, as keys and their values.
func Map[K comparable, V any](c Conn, query string, args ...any) (map[K]V, error) {
	values := map[K]V{}
	err := c.Each(func(row Scanner) error {
		var key K
		var value V
		err := row.Scan(&key, &value)
		values[key] = value
		return err
	}, query, args...)
	return values, err
}

// Grouped reads two columns of text, and groups the second by the first.
func Grouped(c Conn, query string, args ...any) (map[string][]string, error) {
	groups := map[string][]string{}
	err := c.Each(func(row Scanner) error {
		var group, member string
		err := row.Scan(&group, &member)
		groups[group] = append(groups[group], member)
		return err
	}, query, args...)
	return groups, err
}

// Marks returns n placeholders, separated by commas.
func Marks(n int) string { return strings.TrimSuffix(strings.Repeat("?,", n), ",") }

type watchKey struct{}

// Watch shows each statement that runs with the context, so that its plan can be examined.
func Watch(ctx context.Context, see func(query string, args []any)) context.Context {
	return context.WithValue(ctx, watchKey{}, see)
}

func (c Conn) prepare(query string, args []any) (string, []any) {
	query, args = expand(query, args)
	if c.watch != nil {
		c.watch(query, args)
	}
	return query, args
}

// expand replaces each []string argument with its items, and its one placeholder with as many.
func expand(query string, args []any) (string, []any) {
	if !strings.Contains(query, "IN (?)") {
		return query, args
	}
	var text strings.Builder
	flat := make([]any, 0, len(args))
	for _, arg := range args {
		before, after, _ := strings.Cut(query, "?")
		text.WriteString(before)
		query = after
		switch list := arg.(type) {
		case []string:
			flat = expandList(&text, flat, list)
		case []int64:
			flat = expandList(&text, flat, list)
		default:
			text.WriteByte('?')
			flat = append(flat, arg)
		}
	}
	return text.String() + query, flat
}

func expandList[T any](text *strings.Builder, flat []any, list []T) []any {
	if len(list) == 0 {
		text.WriteString("NULL")
	}
	text.WriteString(Marks(len(list)))
	for _, item := range list {
		flat = append(flat, item)
	}
	return flat
}

package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
)

// SchemaVersion is the number of the last migration that ran.
func (d *DB) SchemaVersion(ctx context.Context) (int64, error) {
	return Value[int64](d.Primary(ctx), "SELECT MAX(version_id) FROM goose_db_version")
}

// SaveAs writes the rows of one instant to a new SQLite file, and returns that database, open. Writers don't wait for it.
func (d *DB) SaveAs(ctx context.Context, path string) (*DB, error) {
	fill := d.copyInto
	if d.Dialect == SQLite {
		if err := d.vacuumInto(ctx, path); err != nil {
			return nil, err
		}
		// The copy has any damage that the database has, and must not pass for a good one.
		fill = func(ctx context.Context, saved *DB) error { return saved.CheckIntegrity(ctx) }
	}
	saved, err := OpenSQLite(path)
	if err != nil {
		return nil, err
	}
	if err := fill(ctx, saved); err != nil {
		return nil, errors.Join(err, saved.Close())
	}
	return saved, nil
}

// CheckIntegrity reads a whole SQLite database, and fails if its pages or indexes are damaged.
func (d *DB) CheckIntegrity(ctx context.Context) error {
	verdict, err := Value[string](d.Primary(ctx), "PRAGMA integrity_check(1)")
	if err == nil && verdict != "ok" {
		return fmt.Errorf("the database is damaged (%s); docs/backup.md says how to replace it", verdict)
	}
	return err
}

func (d *DB) vacuumInto(ctx context.Context, path string) error {
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return err
	}
	held, err := d.reader.Conn(ctx)
	if err != nil {
		return err
	}
	defer held.Close()
	// While query_only is on, SQLite refuses to write even another file.
	if _, err := held.ExecContext(ctx, "PRAGMA query_only = off"); err != nil {
		return err
	}
	_, err = held.ExecContext(ctx, "VACUUM INTO ?", path)
	_, restoring := held.ExecContext(context.WithoutCancel(ctx), "PRAGMA query_only = on")
	return errors.Join(err, restoring)
}

func (d *DB) copyInto(ctx context.Context, saved *DB) error {
	if err := saved.Migrate(ctx, nil); err != nil {
		return err
	}
	tables, err := saved.layout(ctx)
	if err != nil {
		return err
	}
	instant, err := d.reader.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = instant.Rollback() }() // it only read
	return saved.Tx(ctx, func(tx *Tx) error { return replaceRows(tx, d.conn(ctx, instant), tables) })
}

// Seal closes an SQLite database so that its one file holds everything, durably.
func (d *DB) Seal(ctx context.Context) error {
	_, err := d.writer.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return errors.Join(err, d.Close())
}

// ReplaceWith swaps all rows for those of an SQLite database with the same schema, or changes nothing.
// It first calls allowed, in the same transaction, which can refuse by returning an error.
func (d *DB) ReplaceWith(ctx context.Context, source *DB, allowed func(Conn) error) error {
	tables, err := source.layout(ctx)
	if err != nil {
		return err
	}
	err = d.Tx(ctx, func(tx *Tx) error {
		if err := allowed(tx.Conn); err != nil {
			return err
		}
		return replaceRows(tx, source.Primary(ctx), tables)
	})
	if err != nil {
		return err
	}
	if err := d.RenewStatistics(ctx); err != nil {
		slog.WarnContext(ctx, "the rows are all there, but queries may be slow for a while", "error", err)
	}
	return nil
}

func replaceRows(tx *Tx, from Conn, tables []table) error {
	for _, t := range slices.Backward(tables) {
		if err := tx.Exec("DELETE FROM " + quote(t.name)); err != nil {
			return fmt.Errorf("empty the table %s: %w", t.name, err)
		}
	}
	for _, t := range tables {
		if err := t.copy(tx, from); err != nil {
			return fmt.Errorf("copy the table %s: %w", t.name, err)
		}
	}
	return nil
}

// copy streams a table's rows, and reads them back to see that the engine kept each value as it was.
func (t table) copy(tx *Tx, from Conn) error {
	const rowsAtOnce = 100
	into := quote(t.name) + " (" + t.columnList() + ")"
	var sent Digest
	var batch [][]any
	err := t.each(from, func(row []any) error {
		sent.Add(row...)
		batch = append(batch, row)
		if len(batch) < rowsAtOnce {
			return nil
		}
		full := batch
		batch = batch[:0]
		return tx.Insert(into, full, "")
	})
	if err != nil {
		return err
	}
	if err := tx.Insert(into, batch, ""); err != nil {
		return err
	}
	kept, err := t.digest(tx.Conn)
	if err == nil && kept != sent {
		return fmt.Errorf("the %d rows read back differ from the %d written", kept.Rows, sent.Rows)
	}
	return err
}

func quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"albumen/migrations"
)

// Migrate brings the schema up to date, and refuses one from a newer release.
// If an existing schema is about to change, it first calls beforeUpgrade, which may be nil.
// On MySQL instances may call it together; on SQLite the caller makes processes take turns.
func (d *DB) Migrate(ctx context.Context, beforeUpgrade func(from int64) error) error {
	if d.Dialect == MySQL {
		unlock, err := d.lockSchema(ctx)
		if err != nil {
			return err
		}
		defer unlock()
	}
	files, err := fs.Sub(migrations.Files, string(d.Dialect))
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.Dialect(d.pick("sqlite3", "mysql")), d.writer, files)
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("read the schema's version: %w", err)
	case current > latest:
		return fmt.Errorf("the database has schema %d, from a newer Albumen; this one knows up to %d: "+
			"upgrade it, or restore a backup", current, latest)
	case current == latest:
		return nil
	case current > 0 && beforeUpgrade != nil:
		if err := beforeUpgrade(current); err != nil {
			return err
		}
	}
	_, err = provider.Up(ctx)
	return err
}

func (d *DB) lockSchema(ctx context.Context) (unlock func(), err error) {
	const name = "CONCAT('albumen-schema-', CRC32(DATABASE()))"
	held, err := d.writer.Conn(ctx)
	if err != nil {
		return nil, fmt.Errorf("connect to MySQL: %w", err)
	}
	if err := held.QueryRowContext(ctx, "SELECT GET_LOCK("+name+", -1)").Scan(new(int)); err != nil {
		return nil, errors.Join(fmt.Errorf("wait for another instance's migration: %w", err), held.Close())
	}
	return func() {
		_, _ = held.ExecContext(context.WithoutCancel(ctx), "DO RELEASE_LOCK("+name+")") // a broken connection releases it too
		_ = held.Close()
	}, nil
}

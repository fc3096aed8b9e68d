package db

import (
	"context"
	"fmt"
	"strings"
)

// Tables names the tables that the migrations made.
func (d *DB) Tables(ctx context.Context) ([]string, error) {
	return Column[string](d.Primary(ctx), d.pick(
		"SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite_%'",
		"SELECT name FROM (SELECT table_name AS name FROM information_schema.tables WHERE table_schema = DATABASE()) t WHERE TRUE",
	)+" AND name <> 'goose_db_version' ORDER BY name")
}

// RenewStatistics is for after many rows were loaded at once. MySQL may otherwise plan for the empty tables that it last counted,
// which makes some edits ten times slower. SQLite is given no statistics.
func (d *DB) RenewStatistics(ctx context.Context) error {
	if d.Dialect == SQLite {
		return nil
	}
	names, err := d.Tables(ctx)
	if err != nil {
		return fmt.Errorf("list the tables: %w", err)
	}
	for i, name := range names {
		names[i] = quote(name)
	}
	if _, err := d.Exec(ctx, "ANALYZE TABLE "+strings.Join(names, ", ")); err != nil {
		return fmt.Errorf("renew the tables' statistics: %w", err)
	}
	return nil
}

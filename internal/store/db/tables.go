package db

import "context"

// Tables names the tables that the migrations made.
func (d *DB) Tables(ctx context.Context) ([]string, error) {
	return Column[string](d.Primary(ctx), d.pick(
		"SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite_%'",
		"SELECT name FROM (SELECT table_name AS name FROM information_schema.tables WHERE table_schema = DATABASE()) t WHERE TRUE",
	)+" AND name <> 'goose_db_version' ORDER BY name")
}

package db_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
	"albumen/migrations"
)

func TestMigrationsAreNumberedAlike(t *testing.T) {
	names := map[string][]string{}
	for _, engine := range []string{"sqlite", "mysql"} {
		files, err := fs.ReadDir(migrations.Files, engine)
		require.NoError(t, err)
		for _, file := range files {
			names[engine] = append(names[engine], file.Name())
		}
	}
	require.Equal(t, names["sqlite"], names["mysql"])
}

func TestTheTwoSchemasAgree(t *testing.T) {
	localcluster.Only(t)
	mysql := apptest.Open(t, apptest.Environment(t)).DB
	sqlite, err := db.OpenSQLite(filepath.Join(t.TempDir(), "a.db"))
	require.NoError(t, err)
	defer sqlite.Close()
	require.NoError(t, sqlite.Migrate(t.Context(), nil))

	const (
		ours   = "t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND t.name NOT LIKE 'goose%'"
		theirs = "table_schema = DATABASE() AND table_name NOT LIKE 'goose%'"
	)
	for what, queries := range map[string][2]string{
		"columns": {
			`SELECT concat_ws(' ', t.name, c.name, CASE c.type WHEN 'BLOB' THEN 'TEXT' ELSE c.type END, c."notnull")
				FROM sqlite_schema t, pragma_table_info(t.name) c WHERE ` + ours,
			`SELECT CONCAT_WS(' ', table_name, column_name,
				CASE WHEN data_type LIKE '%int' THEN 'INTEGER' WHEN data_type = 'double' THEN 'REAL' ELSE 'TEXT' END, is_nullable = 'NO')
				FROM information_schema.columns WHERE ` + theirs,
		},
		"primary keys": {
			`SELECT concat_ws(' ', t.name, c.pk, c.name) FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.pk > 0 AND ` + ours,
			`SELECT CONCAT_WS(' ', table_name, seq_in_index, column_name)
				FROM information_schema.statistics WHERE index_name = 'PRIMARY' AND ` + theirs,
		},
		"indexes": {
			`SELECT concat_ws(' ', i.name, i."unique", c.seqno + 1, c.name)
				FROM sqlite_schema t, pragma_index_list(t.name) i, pragma_index_info(i.name) c WHERE i.origin <> 'pk' AND ` + ours,
			`SELECT CONCAT_WS(' ', index_name, NOT non_unique, seq_in_index, column_name)
				FROM information_schema.statistics WHERE index_name <> 'PRIMARY' AND ` + theirs,
		},
		"foreign keys": {
			`SELECT concat_ws(' ', t.name, k."table", k.on_delete)
				FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE k.seq = 0 AND ` + ours,
			`SELECT CONCAT_WS(' ', table_name, referenced_table_name, delete_rule)
				FROM information_schema.referential_constraints WHERE constraint_schema = DATABASE()`,
		},
	} {
		embedded, err := db.Column[string](sqlite.Primary(t.Context()), queries[0])
		require.NoError(t, err)
		cluster, err := db.Column[string](mysql.Primary(t.Context()), queries[1])
		require.NoError(t, err)
		require.NotEmpty(t, embedded, what)
		require.ElementsMatch(t, embedded, cluster, what)
	}
}

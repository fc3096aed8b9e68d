package apptest

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/store/clock"
	"albumen/internal/store/db"
)

// LetPass makes what is in the trash older, as if the server had run for that long. The next pass acts on it.
func (s *Server) LetPass(span time.Duration) {
	s.t.Helper()
	now, _, err := clock.Tick(s.t.Context(), s.DB)
	require.NoError(s.t, err)
	require.NoError(s.t, s.Library.AgeTrash(s.t.Context(), now))
	s.Exec("UPDATE clock SET elapsed = elapsed + ?", span.Milliseconds())
}

// MoveClock does to the rows what setting the machine's clock ahead would do: every time in them is then that much older.
func MoveClock(ctx context.Context, database *db.DB, ahead time.Duration) error {
	query := `SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'`
	if database.Dialect == db.MySQL {
		query = "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = DATABASE()"
	}
	columns, err := db.Grouped(database.Primary(ctx), query)
	if err != nil {
		return err
	}
	tables, err := database.Tables(ctx)
	if err != nil {
		return err
	}
	return database.Tx(ctx, func(tx *db.Tx) error {
		for _, table := range tables {
			for _, column := range columns[table] {
				if !strings.HasSuffix(column, "_at") && !strings.HasSuffix(column, "_until") {
					continue
				}
				// The smallest and the largest values stand for "never" and "for ever".
				move := fmt.Sprintf("UPDATE %s SET %[2]s = %[2]s - ? WHERE %[2]s > 1 AND %[2]s < ?", table, column)
				if err := tx.Exec(move, ahead.Milliseconds(), int64(math.MaxInt64)); err != nil {
					return fmt.Errorf("move %s.%s: %w", table, column, err)
				}
			}
		}
		return nil
	})
}

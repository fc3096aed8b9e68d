package main

import (
	"context"
	"strings"

	"albumen/internal/app"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// copyLibrary gives a user the media and the timeline of another, by SQL alone: ten times faster than generating them.
// It leaves out albums and the indexes of search and the map, so such users only give the tables their size.
func copyLibrary(ctx context.Context, a *app.App, from, to string) error {
	return a.DB.TxFor(ctx, to, func(tx *db.Tx) error {
		if _, err := a.Library.OpenStorage(tx, to); err != nil {
			return err
		}
		columns := "SELECT name FROM pragma_table_info('media') WHERE name NOT IN ('id', 'user_id')"
		if tx.Dialect == db.MySQL {
			columns = `SELECT column_name FROM information_schema.columns
				WHERE table_schema = DATABASE() AND table_name = 'media' AND column_name NOT IN ('id', 'user_id')`
		}
		names, err := db.Column[string](tx.Conn, columns)
		if err != nil {
			return err
		}
		rest, old, own := strings.Join(names, ", "), idPrefix(from), idPrefix(to)
		err = tx.Exec("INSERT INTO media (id, user_id, "+rest+") "+
			"SELECT REPLACE(id, ?, ?), ?, "+rest+" FROM media WHERE id > ? AND id < ? ORDER BY id",
			old, own, to, old, old+"z")
		if err != nil {
			return err
		}
		oldList, ownList := library.Main.ListID(from), library.Main.ListID(to)
		err = tx.Exec(`INSERT INTO entries (list_id, sort_key, media_id)
			SELECT ?, REPLACE(sort_key, ?, ?), REPLACE(media_id, ?, ?) FROM entries WHERE list_id = ?`,
			ownList, old, own, old, own, oldList)
		if err != nil {
			return err
		}
		return tx.Exec("INSERT INTO list_months (list_id, month, total) SELECT ?, month, total FROM list_months WHERE list_id = ?",
			ownList, oldList)
	})
}

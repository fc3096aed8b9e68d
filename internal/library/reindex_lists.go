package library

import (
	"context"
	"errors"
	"slices"

	"albumen/internal/store/db"
)

// repairLists adds the entries that are missing, removes those that are wrong, and counts the months again.
func (l *Library) repairLists(ctx context.Context) error {
	err := l.repairEachMedium(ctx, func(tx *db.Tx, _ string, media []Medium) error {
		var rows [][]any
		for i := range media {
			for _, e := range media[i].storedEntries() {
				rows = append(rows, []any{e.list, e.key, e.mediaID})
			}
		}
		if err := tx.Insert("entries (list_id, sort_key, media_id)", rows, tx.OnConflict()+"media_id = excluded.media_id"); err != nil {
			return err
		}
		return repairStackSizes(tx, media)
	})
	if err != nil {
		return err
	}
	for last := (storedEntry{}); ; {
		page, err := l.entriesAfter(ctx, last)
		if err != nil {
			return err
		}
		if len(page) == 0 {
			return errors.Join(l.recountMonths(ctx), l.repairTwins(ctx))
		}
		if err := l.repairTx(ctx, "", func(tx *db.Tx) error { return dropWrongEntries(tx, page) }); err != nil {
			return err
		}
		last = page[len(page)-1]
	}
}

// entriesAfter reads on in one list, or else from the start of the next. Either is one range of the key.
func (l *Library) entriesAfter(ctx context.Context, last storedEntry) ([]storedEntry, error) {
	read := func(where string, args ...any) ([]storedEntry, error) {
		return db.All(l.db.Primary(ctx), func(e *storedEntry) []any { return []any{&e.list, &e.key, &e.mediaID} },
			"SELECT list_id, sort_key, media_id FROM entries WHERE "+where+" ORDER BY list_id, sort_key LIMIT ?",
			append(args, repairBatch)...)
	}
	page, err := read("list_id = ? AND sort_key > ?", last.list, last.key)
	if err != nil || len(page) > 0 {
		return page, err
	}
	return read("list_id > ?", last.list)
}

func dropWrongEntries(tx *db.Tx, page []storedEntry) error {
	ids := make([]string, len(page))
	for i, e := range page {
		ids[i] = e.mediaID
	}
	media, err := load(tx.Conn, ids, tx.ForUpdate())
	if err != nil {
		return err
	}
	right := map[storedEntry]bool{}
	for i := range media {
		for _, e := range media[i].storedEntries() {
			right[e] = true
		}
	}
	var wrong []db.Match
	for _, e := range page {
		if !right[e] {
			wrong = append(wrong, db.Match{SQL: "list_id = ? AND sort_key = ?", Args: []any{e.list, e.key}})
		}
	}
	return db.AnyOf(wrong, func(where string, args ...any) error { return tx.Exec("DELETE FROM entries WHERE "+where, args...) })
}

func (l *Library) recountMonths(ctx context.Context) error {
	months, err := db.All(l.db.Primary(ctx), func(at *listMonth) []any { return []any{&at.list, &at.month} },
		"SELECT list_id, month FROM list_months UNION SELECT list_id, SUBSTR(sort_key, 1, 6) FROM entries ORDER BY 1, 2")
	if err != nil {
		return err
	}
	const monthsAtOnce = 12
	for some := range slices.Chunk(months, monthsAtOnce) {
		err := l.repairTx(ctx, "", func(tx *db.Tx) error {
			for _, at := range some {
				if err := recountMonth(tx, at); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// recountMonth locks the count before it counts. A change that it can't see yet therefore adds to the count afterwards.
func recountMonth(tx *db.Tx, at listMonth) error {
	err := tx.Insert("list_months (list_id, month, total)", [][]any{{at.list, at.month, 0}}, tx.OnConflict()+"total = 0, covered = 0")
	if err != nil {
		return err
	}
	var count monthCount
	err = tx.Row("SELECT COUNT(*), COALESCE(SUM(stack_size = 0), 0) FROM entries WHERE list_id = ? AND sort_key >= ? AND sort_key < ?",
		at.list, at.month, at.month+afterDigits).Scan(&count.total, &count.covered)
	if err != nil {
		return err
	}
	if count.total == 0 {
		return tx.Exec("DELETE FROM list_months WHERE list_id = ? AND month = ?", at.list, at.month)
	}
	return addToMonths(tx, monthCounts{at: count})
}

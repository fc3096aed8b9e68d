package library

import (
	"context"
	"fmt"
	"slices"

	"albumen/internal/library/quota"
	"albumen/internal/store/db"
)

// Totals is all libraries in figures.
type Totals struct {
	Users                     int
	Media, Processing, Failed int64
	Storage                   quota.Storage
}

// Totals adds up the libraries of all accounts.
func (l *Library) Totals(ctx context.Context) (Totals, error) {
	conn := l.db.Primary(ctx)
	userIDs, err := db.Column[string](conn, "SELECT id FROM users WHERE deleted_at IS NULL")
	if err != nil {
		return Totals{}, fmt.Errorf("listing the accounts: %w", err)
	}
	totals := Totals{Users: len(userIDs)}
	for some := range slices.Chunk(userIDs, MaxBatch) {
		if err := l.addToTotals(ctx, &totals, some); err != nil {
			return Totals{}, err
		}
	}
	err = conn.Row("SELECT COALESCE(SUM(state = ?), 0), COALESCE(SUM(state = ?), 0) FROM media"+conn.UseIndex("media_state")+
		"WHERE state IN (?)", Processing, Failed, []string{Processing, Failed}).Scan(&totals.Processing, &totals.Failed)
	if err != nil {
		return Totals{}, fmt.Errorf("counting media by state: %w", err)
	}
	return totals, nil
}

func (l *Library) addToTotals(ctx context.Context, totals *Totals, userIDs []string) error {
	const largestSum = 1 << 62 // generous limits could add up past an integer
	storages, err := l.Storages(ctx, userIDs)
	if err != nil {
		return err
	}
	for _, storage := range storages {
		if storage.Unlimited {
			storage.LimitBytes = storage.UsedBytes // nothing more is promised to it
		}
		totals.Storage.LimitBytes += min(storage.LimitBytes, largestSum-totals.Storage.LimitBytes)
		totals.Storage.UsedBytes += storage.UsedBytes
		totals.Storage.ReservedBytes += storage.ReservedBytes
	}
	media, err := countMedia(l.db.Primary(ctx), userIDs...)
	totals.Media += media
	return err
}

// countMedia counts users' media, archive and trash included. The counts by month are far less to read than the media.
func countMedia(conn db.Conn, userIDs ...string) (int64, error) {
	var shelves []string
	for _, userID := range userIDs {
		shelves = append(shelves, Main.ListID(userID), Archive.ListID(userID), Trash.ListID(userID))
	}
	count, err := db.Value[int64](conn, "SELECT COALESCE(SUM(total), 0) FROM list_months WHERE list_id IN (?)", shelves)
	if err != nil {
		return 0, fmt.Errorf("counting media: %w", err)
	}
	return count, nil
}

// Holdings is one user's library in figures.
type Holdings struct {
	Media, Bytes  int64
	Albums        int
	Contributions int // other people's albums that hold media of the user's
}

// HoldingsOf counts what a user has.
func HoldingsOf(conn db.Conn, userID string) (Holdings, error) {
	media, err := countMedia(conn, userID)
	if err != nil {
		return Holdings{}, err
	}
	held := Holdings{Media: media}
	err = conn.Row(`SELECT
		(SELECT COALESCE(SUM(used_bytes), 0) FROM quotas WHERE user_id = ?),
		(SELECT COUNT(*) FROM albums WHERE user_id = ? AND selection = ''),
		(SELECT COUNT(*) FROM album_members j WHERE j.user_id = ? AND EXISTS
			(SELECT 1 FROM album_media am JOIN media m ON m.id = am.media_id WHERE am.album_id = j.album_id AND m.user_id = j.user_id))`,
		userID, userID, userID).Scan(&held.Bytes, &held.Albums, &held.Contributions)
	if err != nil {
		return Holdings{}, fmt.Errorf("counting a user's albums and bytes: %w", err)
	}
	return held, nil
}

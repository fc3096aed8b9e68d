package library

import (
	"context"
	"fmt"
	"time"

	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// OnThisDay reads a page of what was taken on the same day in earlier years, newest first.
func (l *Library) OnThisDay(ctx context.Context, caller Caller, whose Whose, today time.Time, paging Paging) (Page[Summary], error) {
	var page Page[Summary]
	after, err := paging.After()
	if err != nil {
		return page, err
	}
	if after == "" {
		after = afterDigits
	}
	h, err := l.openHousehold(ctx, caller, List{Whose: whose})
	if err != nil {
		return page, err
	}
	if h != nil {
		conn := l.db.Primary(ctx)
		months, err := h.months(conn)
		if err != nil {
			return page, fmt.Errorf("reading the household's months: %w", err)
		}
		return h.onDays(conn, caller, anniversaries(months, today), after, paging.Limit)
	}
	src := source{id: Main.ListID(caller.UserID)}
	err = l.db.Listing(ctx, caller.Seen, func(conn db.Conn) error {
		months, err := monthsOf(conn, src)
		if err != nil {
			return fmt.Errorf("reading the library's months: %w", err)
		}
		var found []Summary
		for _, day := range anniversaries(months, today) {
			room := paging.Limit + 1 - len(found)
			if room == 0 {
				break
			}
			items, err := src.readBetween(conn, day, min(after, day+afterDigits), room)
			if err != nil {
				return fmt.Errorf("reading the media of %s: %w", day, err)
			}
			found = append(found, items...)
		}
		page = pageFor(caller, found, paging.Limit)
		return nil
	})
	return page, err
}

// anniversaries gives today's date in each earlier year that has media in this month, as sort keys begin.
func anniversaries(months []MonthCount, today time.Time) []string {
	var days []string
	for _, month := range months {
		year := month.Month[:4]
		if month.Month == year+today.Format("-01") && year < today.Format("2006") {
			days = append(days, year+today.Format("0102"))
		}
	}
	return days
}

// readBetween returns the media whose sort keys lie between two others, and whose day is known.
func (s source) readBetween(conn db.Conn, low, high string, limit int) ([]Summary, error) {
	query := "SELECT " + SummaryColumns + " FROM entries" + conn.ThenJoin() + "media m ON m.id = media_id" +
		" WHERE list_id = ? AND sort_key > ? AND sort_key < ? AND m.taken_precision <= ? ORDER BY sort_key" + s.direction() + " LIMIT ?"
	return db.All(conn, (*Summary).Fields, query, s.id, low, high, int(meta.ToTheDay), limit)
}

package library

import (
	"cmp"
	"context"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
)

// List names an album or a shelf.
type List struct {
	AlbumID string `query:"albumId"`
	Shelf   Shelf  `query:"shelf" enum:"library,favourites,archive,trash" doc:"Where there is no albumId; by default the library"`
	Stacked bool   `query:"stacked" doc:"Only the top of each stack, with its stackSize"`
	Whose
}

// Jump starts a page inside a month, without reading what lies before it.
type Jump struct {
	Month string `query:"month" pattern:"^[0-9]{4}-[0-9]{2}$" patternDescription:"a month such as 2024-04" doc:"Start here, if no cursor"`
	Skip  int    `query:"skip" minimum:"0" maximum:"1000000" doc:"Start this many items into the month"`
}

// MonthCount is how many of a list's media were taken in a month.
type MonthCount struct {
	Month string `json:"month" example:"2024-04" doc:"An album in manual order is all one, 0000-00"`
	Count int    `json:"count"`
}

// source is a list that the caller may read.
type source struct {
	id          string
	oldestFirst bool
	manual      bool // an album in the order that its owner gave it
	borrows     bool // an album with loans, as its owner reads it
	stacked     bool
	seen        db.Seen // how fresh a replica must be; zero if the list must be read from the primary
}

func (s source) direction() string {
	if s.oldestFirst {
		return " ASC"
	}
	return " DESC"
}

func (l *Library) open(ctx context.Context, caller Caller, list List) (source, error) {
	if list.AlbumID == "" {
		return source{id: cmp.Or(list.Shelf, Main).ListID(caller.UserID), stacked: list.Stacked, seen: caller.Seen}, nil
	}
	conn := l.db.Primary(ctx)
	if err := Require(conn, caller, Viewer, AnAlbum, list.AlbumID); err != nil {
		return source{}, err
	}
	var ownerID, sort string
	var shared, borrows bool
	err := conn.Row(`SELECT user_id, sort, EXISTS (SELECT 1 FROM album_members WHERE album_id = a.id),
		EXISTS (SELECT 1 FROM loans WHERE album_id = a.id) FROM albums a WHERE id = ?`, list.AlbumID).
		Scan(&ownerID, &sort, &shared, &borrows)
	if db.IsNoRows(err) {
		return source{}, ErrNoAlbum
	}
	opened := source{id: list.AlbumID, oldestFirst: sort == oldestFirst, manual: sort == manualOrder, stacked: list.Stacked}
	opened.borrows = borrows && ownerID == caller.UserID
	if ownerID == caller.UserID && !shared && !borrows {
		// Otherwise a lagging replica could show what someone else has just taken out.
		opened.seen = caller.Seen
	}
	return opened, err
}

// Media reads a page of a list.
func (l *Library) Media(ctx context.Context, caller Caller, list List, paging Paging, jump Jump) (page Page[Summary], err error) {
	defer fault.While(&err, "listing media")
	if list.isHouseholdFavourites() {
		return l.householdFavourites(ctx, caller, list, paging, jump)
	}
	from, err := paging.After()
	if err != nil {
		return page, err
	}
	together, err := l.openHousehold(ctx, caller, list)
	if err != nil {
		return page, err
	}
	if together != nil {
		return together.media(l.db.Primary(ctx), caller, from, jump, paging.Limit)
	}
	src, err := l.open(ctx, caller, list)
	if err != nil {
		return page, err
	}
	err = l.db.Listing(ctx, src.seen, func(conn db.Conn) (err error) {
		page, err = src.page(conn, caller, from, jump, paging.Limit)
		if err != nil {
			return err
		}
		return markFavourites(conn, caller, page.Items)
	})
	return page, err
}

// page reads on from a sort key, or else from where the jump leads.
func (s source) page(conn db.Conn, caller Caller, from string, jump Jump, limit int) (Page[Summary], error) {
	if s.borrows {
		return s.pageWithPrivateLoans(conn, caller, from, jump, limit)
	}
	if s.manual {
		return s.manualPage(conn, caller, from, jump.Skip, limit)
	}
	skip := 0
	if from == "" {
		from, skip = strings.ReplaceAll(jump.Month, "-", ""), jump.Skip
		if !s.oldestFirst {
			from += afterDigits
		}
	}
	items, err := s.read(conn, from, skip, limit+1)
	return pageFor(caller, items, limit), err
}

// read returns the media that follow a sort key.
func (s source) read(conn db.Conn, from string, skip, limit int) ([]Summary, error) {
	beyond := "<"
	if s.oldestFirst {
		beyond = ">"
	}
	following := " WHERE list_id = ? AND sort_key " + beyond + " ?"
	columns, fields := SummaryColumns, (*Summary).Fields
	if s.stacked {
		following += " AND stack_size > 0"
		columns += ", stack_size"
		fields = func(m *Summary) []any { return append(m.Fields(), &m.StackSize) }
	}
	following += " ORDER BY sort_key" + s.direction()
	if skip > 0 {
		// Skipping reads only the entries, which is far cheaper than joining the media.
		lastSkipped, err := db.Value[string](conn, "SELECT sort_key FROM entries"+following+" LIMIT 1 OFFSET ?", s.id, from, skip-1)
		if db.IsNoRows(err) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		from = lastSkipped
	}
	query := "SELECT " + columns + " FROM entries" + conn.ThenJoin() + "media m ON m.id = media_id" + following + " LIMIT ?"
	return db.All(conn, fields, query, s.id, from, limit)
}

// Months counts a list by month, in the list's order.
func (l *Library) Months(ctx context.Context, caller Caller, list List) (months []MonthCount, err error) {
	defer fault.While(&err, "counting media by month")
	if list.isHouseholdFavourites() {
		return l.householdFavouriteMonths(ctx, caller, list)
	}
	together, err := l.openHousehold(ctx, caller, list)
	if err != nil {
		return nil, err
	}
	if together != nil {
		return together.months(l.db.Primary(ctx))
	}
	src, err := l.open(ctx, caller, list)
	if err != nil {
		return nil, err
	}
	err = l.db.Listing(ctx, src.seen, func(conn db.Conn) error {
		months, err = monthsOf(conn, src)
		return err
	})
	if src.manual {
		months = asOneStretch(months)
	}
	return months, err
}

func monthsOf(conn db.Conn, src source) ([]MonthCount, error) {
	if src.borrows {
		return src.withPrivateLoans().months(conn)
	}
	months, count := []MonthCount{}, "total"
	if src.stacked {
		count = "total - covered"
	}
	err := conn.Each(func(row db.Scanner) error {
		var month MonthCount
		if err := row.Scan(&month.Month, &month.Count); err != nil {
			return err
		}
		month.Month = month.Month[:4] + "-" + month.Month[4:]
		months = append(months, month)
		return nil
	}, "SELECT month, "+count+" FROM list_months WHERE list_id = ? AND "+count+" > 0 ORDER BY month"+src.direction(), src.id)
	return months, err
}

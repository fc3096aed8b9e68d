package library

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library/places"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
)

// Search is what every medium found must match.
type Search struct {
	Text string `query:"q" maxLength:"500" doc:"Words or their beginnings, in names, captions, keywords, album titles, cameras and places"`

	From      time.Time `query:"from" timeFormat:"2006-01-02" doc:"The first day of capture"`
	To        time.Time `query:"to" timeFormat:"2006-01-02" doc:"The last day of capture"`
	Kind      string    `query:"kind" enum:"photo,video"`
	Favourite bool      `query:"favourite" doc:"Favourites only"`
	Bounds    string    `query:"bounds" maxLength:"200" example:"126.8,37.4,127.2,37.7" doc:"West, south, east and north, in degrees"`
	PlaceID   string    `query:"placeId" maxLength:"100" doc:"The id of one of the caller's places"`
}

func (s Search) query(paging Paging) (search.Query, error) {
	q := search.Query{Text: s.Text, From: math.MinInt64, To: math.MaxInt64, After: search.Top}
	if !s.From.IsZero() {
		q.From = s.From.UnixMicro()
	}
	if !s.To.IsZero() {
		q.To = s.To.AddDate(0, 0, 1).UnixMicro() - 1
	}
	if s.Favourite {
		q.Labels = append(q.Labels, favouriteLabel)
	}
	if s.Kind != "" {
		q.Labels = append(q.Labels, s.Kind)
	}
	if s.Bounds != "" {
		box, err := places.ParseBox(s.Bounds)
		if err != nil {
			return q, err
		}
		q.Box = &box
	}
	after, err := paging.After()
	if after != "" {
		var ok bool
		q.After, ok = search.ParseRank(after)
		if !ok {
			return q, ErrBadCursor
		}
	}
	return q, err
}

// area is nil if the search names no place.
func (s Search) area(conn db.Conn, userID string) (*places.Area, error) {
	if s.PlaceID == "" {
		return nil, nil
	}
	placeID, err := strconv.ParseInt(s.PlaceID, 10, 64)
	if err != nil || placeID <= 0 {
		return nil, fault.New(fault.Invalid, "invalid_place", "placeId must be the id of a place that GET /places lists.")
	}
	return places.AreaOf(conn, userID, placeID)
}

// Search reads a page of the caller's own media, the archive included, newest first.
func (l *Library) Search(ctx context.Context, caller Caller, wanted Search, paging Paging) (page Page[Summary], err error) {
	defer fault.While(&err, "searching")
	query, err := wanted.query(paging)
	if err != nil {
		return page, err
	}
	err = l.db.Listing(ctx, caller.Seen, func(conn db.Conn) error {
		query.Place, err = wanted.area(conn, caller.UserID)
		if err != nil {
			return err
		}
		ids, last, err := search.Find(conn, caller.UserID, query, paging.Limit)
		if err != nil {
			return err
		}
		found, err := Summaries(conn, ids)
		page = Page[Summary]{}
		for _, summary := range found {
			grantListed(caller, summary)
			page.Items = append(page.Items, *summary)
		}
		slices.SortFunc(page.Items, func(a, b Summary) int {
			return cmp.Or(cmp.Compare(b.TakenLocal, a.TakenLocal), cmp.Compare(b.Name, a.Name), cmp.Compare(b.ID, a.ID))
		})
		if last != nil {
			page.NextCursor = cursorAt(last.String())
		}
		return err
	})
	return page, err
}

// Covered is a group of media, with the one that stands for it.
type Covered[T any] struct {
	Group T
	Cover *Summary
}

// Places lists where the caller's media were taken, the most photographed first.
func (l *Library) Places(ctx context.Context, caller Caller) (_ []Covered[places.Visited], err error) {
	defer fault.While(&err, "listing places")
	return covered(ctx, l.db, caller, func(v *places.Visited) string { return v.CoverID }, func(conn db.Conn) ([]places.Visited, error) {
		return places.Places(conn, caller.UserID)
	})
}

// Clusters groups the caller's media for a map that shows these bounds at this zoom.
func (l *Library) Clusters(ctx context.Context, caller Caller, bounds string, zoom int) (_ []Covered[places.Cluster], err error) {
	defer fault.While(&err, "grouping media for the map")
	box, err := places.ParseBox(bounds)
	if err != nil {
		return nil, err
	}
	return covered(ctx, l.db, caller, func(c *places.Cluster) string { return c.CoverID }, func(conn db.Conn) ([]places.Cluster, error) {
		return places.Clusters(conn, caller.UserID, box, zoom)
	})
}

func covered[T any](
	ctx context.Context, database *db.DB, caller Caller, coverID func(*T) string, read func(db.Conn) ([]T, error),
) (all []Covered[T], err error) {
	err = database.Listing(ctx, caller.Seen, func(conn db.Conn) error {
		groups, err := read(conn)
		if err != nil {
			return err
		}
		ids := make([]string, len(groups))
		for i := range groups {
			ids[i] = coverID(&groups[i])
		}
		covers, err := Summaries(conn, ids)
		all = make([]Covered[T], len(groups))
		for i, group := range groups {
			grantListed(caller, covers[ids[i]])
			all[i] = Covered[T]{Group: group, Cover: covers[ids[i]]}
		}
		return err
	})
	return all, err
}

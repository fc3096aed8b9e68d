package library

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library/people"
	"albumen/internal/library/places"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
)

// Search is what every medium found must match, and how the results are ordered.
type Search struct {
	Text string `query:"q" maxLength:"500" doc:"Words or their beginnings, in names, captions, keywords, album titles, cameras and places"`

	From      time.Time `query:"from" timeFormat:"2006-01-02" doc:"The first day of capture"`
	To        time.Time `query:"to" timeFormat:"2006-01-02" doc:"The last day of capture"`
	Kind      string    `query:"kind" enum:"photo,video"`
	Favourite bool      `query:"favourite" doc:"Favourites only"`
	Bounds    string    `query:"bounds" maxLength:"200" example:"126.8,37.4,127.2,37.7" doc:"West, south, east and north, in degrees"`
	PlaceID   string    `query:"placeId" maxLength:"100" doc:"The id of one of the caller's places"`
	PersonIDs []string  `query:"personId,explode" maxItems:"20" doc:"One of the caller's people. If repeated, all must be there"`
	Camera    string    `query:"camera" maxLength:"600" doc:"A whole name, as GET /search/facets lists them"`
	Lens      string    `query:"lens" maxLength:"255"`
	Tags      []string  `query:"tag,explode" maxItems:"20" doc:"A keyword, or one above it. If repeated, all must match"`
	Stars     int       `query:"stars" minimum:"0" maximum:"5" doc:"At least so many"`
	Type      string    `query:"type" enum:"screenshot,raw,live,panorama"`

	Stacked  bool   `query:"stacked" doc:"Newest first, only the best match of each stack, with its stackSize"`
	Order    string `query:"order" enum:"newest,relevance" doc:"By relevance, q also finds people, dates, content and text"`
	LikeID   string `query:"like" maxLength:"100" doc:"One of the caller's media. The results are those most like it, by relevance"`
	Unlikely bool   `query:"unlikely" doc:"By relevance, go on with unlikely matches after the likely ones"`
	Explain  bool   `query:"explain" doc:"By relevance, count the results and say how q was understood"`
}

// filters is the query for all but the words.
func (s Search) filters(conn db.Conn, userID string) (q search.Query, err error) {
	q = search.Query{From: math.MinInt64, To: math.MaxInt64}
	if !s.From.IsZero() {
		q.From = s.From.UnixMicro()
	}
	if !s.To.IsZero() {
		last := endOfDay(s.To)
		q.To = last
		q.When = func(taken int64) bool {
			return isWhollyIn(taken, func(at time.Time) bool { return at.UnixMicro() <= last })
		}
	}
	q.Labels = s.labels()
	if s.Stars > 0 {
		q.Ranges = [][2]string{{starsLabel(s.Stars), starsLabel(5)}}
	}
	if s.Bounds != "" {
		box, err := places.ParseBox(s.Bounds)
		if err != nil {
			return q, err
		}
		q.Box = &box
	}
	for _, personID := range s.PersonIDs {
		showing, err := showingAny(conn, userID, []string{personID})
		if err != nil {
			return q, err
		}
		q.Among = append(q.Among, showing)
	}
	q.Place, err = s.area(conn, userID)
	return q, err
}

func (s Search) labels() []string {
	labels := []string{s.Kind, s.Type}
	if s.Favourite {
		labels = append(labels, favouriteLabel)
	}
	if s.Camera != "" {
		labels = append(labels, cameraFacet.label(s.Camera))
	}
	if s.Lens != "" {
		labels = append(labels, lensFacet.label(s.Lens))
	}
	for _, tag := range s.Tags {
		if tag != "" {
			labels = append(labels, tagFacet.label(tag))
		}
	}
	return slices.DeleteFunc(labels, func(label string) bool { return label == "" })
}

func endOfDay(day time.Time) int64 { return day.AddDate(0, 0, 1).UnixMicro() - 1 }

func showingAny(conn db.Conn, userID string, personIDs []string) (search.Slots, error) {
	slots, err := people.Slots(conn, userID, personIDs)
	return search.SlotsWith(slots), err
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

// Found is a page of a search's results.
type Found struct {
	Page[Summary]
	HasUnlikely bool
	Explanation *Explanation
}

// Search reads a page of the caller's own media, the archive included, newest first or by relevance.
func (l *Library) Search(ctx context.Context, caller Caller, wanted Search, paging Paging) (found Found, err error) {
	defer fault.While(&err, "searching")
	read := wanted.newest
	if wanted.Order == "relevance" || wanted.LikeID != "" {
		read = l.relevanceOf(ctx, wanted).read
	}
	err = l.db.Listing(ctx, caller.Seen, func(conn db.Conn) error {
		found, err = read(conn, caller, paging)
		return err
	})
	return found, err
}

func (s Search) newest(conn db.Conn, caller Caller, paging Paging) (found Found, err error) {
	after, err := positionIn(paging, search.Top, search.ParseRank)
	if err != nil {
		return found, err
	}
	query, err := s.filters(conn, caller.UserID)
	if err != nil {
		return found, err
	}
	query.Text = s.Text
	ids, last, err := search.Find(conn, caller.UserID, query, after, paging.Limit)
	if err != nil {
		return found, err
	}
	var sizes map[string]int
	if s.Stacked {
		ids, sizes, err = closeStacks(conn, caller.UserID, query, ids)
	}
	// A long burst can cover a whole page.
	if err == nil && len(ids) == 0 && last != nil {
		paging.Cursor = cursorAt(last.String())
		return s.newest(conn, caller, paging)
	}
	if err != nil {
		return found, err
	}
	if last != nil {
		found.NextCursor = cursorAt(last.String())
	}
	found.Items, err = listed(conn, caller, ids)
	for i := range found.Items {
		found.Items[i].StackSize = sizes[found.Items[i].ID]
	}
	slices.SortFunc(found.Items, func(a, b Summary) int {
		return cmp.Or(cmp.Compare(b.orderedAt(), a.orderedAt()), cmp.Compare(b.Name, a.Name), cmp.Compare(b.ID, a.ID))
	})
	return found, err
}

// positionIn reads a search's cursor.
func positionIn[T any](paging Paging, start T, parse func(string) (T, bool)) (T, error) {
	after, err := paging.After()
	if after == "" {
		return start, err
	}
	position, ok := parse(after)
	if !ok {
		return start, ErrBadCursor
	}
	return position, nil
}

// listed reads some of the caller's own media, in the order of their IDs.
func listed(conn db.Conn, caller Caller, ids []string) ([]Summary, error) {
	byID, err := Summaries(conn, ids)
	var media []Summary
	for _, id := range ids {
		if summary := byID[id]; summary != nil {
			grantListed(caller, summary)
			media = append(media, *summary)
		}
	}
	return media, err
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

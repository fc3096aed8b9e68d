package library

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library/places"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
)

// Search is what every medium found must match, and how the results are ordered.
type Search struct {
	Whose
	Text string `query:"q" maxLength:"500" doc:"Words or their beginnings, in names, captions, keywords, album titles, cameras and places"`

	From      time.Time `query:"from" timeFormat:"2006-01-02" doc:"The first day of capture"`
	To        time.Time `query:"to" timeFormat:"2006-01-02" doc:"The last day of capture"`
	Kind      string    `query:"kind" enum:"photo,video"`
	Favourite bool      `query:"favourite" doc:"The caller's favourites only"`
	Bounds    string    `query:"bounds" maxLength:"200" example:"126.8,37.4,127.2,37.7" doc:"West, south, east and north, in degrees"`
	PlaceID   string    `query:"placeId" maxLength:"100" doc:"The id of a place that GET /places lists"`
	PersonIDs []string  `query:"personId,explode" maxItems:"20" doc:"A person that GET /people lists. If repeated, all must be there"`
	Camera    string    `query:"camera" maxLength:"600" doc:"A whole name, as GET /search/facets lists them"`
	Lens      string    `query:"lens" maxLength:"255"`
	Tags      []string  `query:"tag,explode" maxItems:"20" doc:"A keyword, or one above it. If repeated, all must match"`
	Stars     int       `query:"stars" minimum:"0" maximum:"5" doc:"At least so many"`
	Type      string    `query:"type" enum:"screenshot,raw,live,panorama"`

	Stacked  bool   `query:"stacked" doc:"Newest first, only the best match of each stack, with its stackSize"`
	Order    string `query:"order" enum:"newest,relevance" doc:"By relevance, q also finds people, dates, content and text"`
	LikeID   string `query:"like" maxLength:"100" doc:"The caller's or a partner's medium. The results are those most like it"`
	Unlikely bool   `query:"unlikely" doc:"By relevance, go on with unlikely matches after the likely ones"`
	Explain  bool   `query:"explain" doc:"By relevance, count the results and say how q was understood"`
}

// filters is the query for all but the words.
func (s Search) filters(in *sight) (q search.Query, err error) {
	q = search.Anything()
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
		card, err := in.cardWith(personID)
		if err != nil {
			return q, err
		}
		showing, err := in.showingAny(card)
		if err != nil {
			return q, err
		}
		q.Among = append(q.Among, showing)
	}
	q.Place, err = s.area(in)
	return q, err
}

func (s Search) labels() []string {
	labels := []string{s.Kind, s.Type}
	if s.Favourite {
		labels = append(labels, search.FavouriteLabel)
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

// area is nil if the search names no place.
func (s Search) area(in *sight) (*places.Area, error) {
	if s.PlaceID == "" {
		return nil, nil
	}
	placeID, err := strconv.ParseInt(s.PlaceID, 10, 64)
	if err != nil || placeID <= 0 {
		return nil, fault.New(fault.Invalid, "invalid_place", "placeId must be the id of a place that GET /places lists.")
	}
	return places.AreaOf(in.Conn, in.Owners(), placeID)
}

// Found is a page of a search's results.
type Found struct {
	Page[Summary]
	HasUnlikely bool
	Explanation *Explanation
}

// Search reads a page of results, newest first or by relevance. It looks in the caller's own archive, and in nobody else's.
func (l *Library) Search(ctx context.Context, caller Caller, wanted Search, paging Paging) (found Found, err error) {
	defer fault.While(&err, "searching")
	read := wanted.newest
	if wanted.Order == "relevance" || wanted.LikeID != "" {
		read = l.relevanceOf(ctx, wanted).read
	}
	err = l.looking(ctx, caller, wanted.Whose, func(in *sight) error {
		found, err = read(in, paging)
		return err
	})
	return found, err
}

func (s Search) newest(in *sight, paging Paging) (found Found, err error) {
	after, err := positionIn(paging, search.Top, search.ParseRank)
	if err != nil {
		return found, err
	}
	query, err := s.filters(in)
	if err != nil {
		return found, err
	}
	query.Text = s.Text
	ids, last, err := in.Find(query, after, paging.Limit)
	if err != nil {
		return found, err
	}
	var sizes map[string]int
	if s.Stacked {
		ids, sizes, err = in.closeStacks(query, ids)
	}
	// A long burst can cover a whole page.
	if err == nil && len(ids) == 0 && last != nil {
		paging.Cursor = cursorAt(last.String())
		return s.newest(in, paging)
	}
	if err != nil {
		return found, err
	}
	if last != nil {
		found.NextCursor = cursorAt(last.String())
	}
	found.Items, err = listed(in.Conn, in.caller, ids)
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

// listed reads some media that the caller may see, in the order of their IDs.
func listed(conn db.Conn, caller Caller, ids []string) ([]Summary, error) {
	byID, err := Summaries(conn, ids)
	if err != nil {
		return nil, err
	}
	var media []Summary
	for _, id := range ids {
		if summary := byID[id]; summary != nil {
			grantListed(caller, summary)
			media = append(media, *summary)
		}
	}
	return media, markFavourites(conn, caller, media)
}

// Covered is a group of media, with the one that stands for it.
type Covered[T any] struct {
	Group T
	Cover *Summary
}

// Places lists where media were taken, the most photographed first.
func (l *Library) Places(ctx context.Context, caller Caller, whose Whose) (_ []Covered[places.Visited], err error) {
	defer fault.While(&err, "listing places")
	return covered(ctx, l, caller, whose, func(v *places.Visited) string { return v.CoverID }, (*sight).Places)
}

// Clusters groups media for a map that shows these bounds at this zoom.
func (l *Library) Clusters(ctx context.Context, caller Caller, whose Whose, bounds string, zoom int) ([]Covered[places.Cluster], error) {
	box, err := places.ParseBox(bounds)
	if err != nil {
		return nil, err
	}
	coverID := func(c *places.Cluster) string { return c.CoverID }
	return covered(ctx, l, caller, whose, coverID, func(s *sight) (_ []places.Cluster, err error) {
		defer fault.While(&err, "grouping media for the map")
		return s.Clusters(box, zoom)
	})
}

func covered[T any](
	ctx context.Context, l *Library, caller Caller, whose Whose, coverID func(*T) string, read func(*sight) ([]T, error),
) (all []Covered[T], err error) {
	err = l.looking(ctx, caller, whose, func(s *sight) error {
		groups, err := read(s)
		if err != nil {
			return err
		}
		ids := make([]string, len(groups))
		for i := range groups {
			ids[i] = coverID(&groups[i])
		}
		covers, err := Summaries(s.Conn, ids)
		all = make([]Covered[T], len(groups))
		for i, group := range groups {
			grantListed(caller, covers[ids[i]])
			all[i] = Covered[T]{Group: group, Cover: covers[ids[i]]}
		}
		return err
	})
	return all, err
}

package api

import (
	"context"
	"strconv"

	"albumen/internal/library"
	"albumen/internal/library/places"
	"albumen/internal/media/gazetteer"
)

// VisitedPlace is a city where media were taken.
type VisitedPlace struct {
	gazetteer.Place
	ID    string `json:"id" doc:"A search with it as placeId finds exactly these media"`
	Count int    `json:"count"`
	Cover *Cover `json:"cover"`
}

// Cluster is media that lie together on the map.
type Cluster struct {
	Lat    float64    `json:"lat" doc:"The mean of their positions"`
	Lon    float64    `json:"lon"`
	Count  int64      `json:"count"`
	Bounds [4]float64 `json:"bounds" doc:"West, south, east and north. A search with them finds exactly these media"`
	Cover  *Cover     `json:"cover"`
}

type searchQuery struct {
	library.Search
	library.Paging
}

// SearchResults is a page of what a search has found.
type SearchResults struct {
	library.Page[MediumSummary]
	HasUnlikely bool                 `json:"hasUnlikely,omitempty" doc:"On the last page: with unlikely=true there may be more"`
	Explanation *library.Explanation `json:"explanation,omitempty" doc:"With explain=true"`
}

// Thing is something that pictures show.
type Thing struct {
	Name  string `json:"name" doc:"A search for it by relevance finds them"`
	Cover *Cover `json:"cover"`
}

type thingsQuery struct {
	library.Whose
	Language string `query:"language" enum:"en,ko" default:"en"`
}

type mapQuery struct {
	library.Whose
	Bounds string `query:"bounds" maxLength:"200" default:"-180,-90,180,90" doc:"West, south, east and north, in degrees"`
	Zoom   int    `query:"zoom" minimum:"0" maximum:"20" doc:"At 0 the world is 256 pixels wide"`
}

func (s *Server) routeFinding() {
	route(s, operation{id: "searchMedia", route: "GET /search", summary: "Search the caller's media, newest first or by relevance"},
		func(ctx context.Context, r request, in *searchQuery) (*body[SearchResults], error) {
			found, err := s.Library.Search(ctx, r.caller(), in.Search, in.Paging)
			p := s.presenter(ctx, r)
			return present(p, found, err, p.results)
		})
	route(s, operation{id: "listThings", route: "GET /search/things", summary: "List some things that the caller's pictures show"},
		func(ctx context.Context, r request, in *thingsQuery) (*body[Items[Thing]], error) {
			things, err := s.Library.Things(ctx, r.caller(), in.Whose, in.Language)
			p := s.presenter(ctx, r)
			return present(p, things, err, itemsOf(p.thing))
		})
	route(s, operation{id: "listFacets", route: "GET /search/facets", summary: "List the caller's 300 commonest cameras, lenses and tags"},
		func(ctx context.Context, r request, in *library.Whose) (*body[library.Facets], error) {
			return answer(s.Library.Facets(ctx, r.caller(), *in))
		})
	route(s, operation{id: "listLines", route: "GET /media/{id}/text", summary: "Read the text in the caller's or a partner's picture"},
		func(ctx context.Context, r request, in *byID) (*body[Items[library.Line]], error) {
			lines, err := s.Library.TextIn(ctx, r.caller(), in.ID)
			return answer(Items[library.Line]{append([]library.Line{}, lines...)}, err)
		})
	route(s, operation{
		id: "listPlaces", route: "GET /places",
		summary: "List the cities of the caller's media, the most photographed first",
	},
		func(ctx context.Context, r request, in *library.Whose) (*body[Items[VisitedPlace]], error) {
			places, err := s.Library.Places(ctx, r.caller(), *in)
			p := s.presenter(ctx, r)
			return present(p, places, err, itemsOf(p.place))
		})
	route(s, operation{
		id: "listClusters", route: "GET /places/clusters",
		summary: "Group the caller's media for a map, whose bounds may cross the antimeridian",
	},
		func(ctx context.Context, r request, in *mapQuery) (*body[Items[Cluster]], error) {
			clusters, err := s.Library.Clusters(ctx, r.caller(), in.Whose, in.Bounds, in.Zoom)
			p := s.presenter(ctx, r)
			return present(p, clusters, err, itemsOf(p.cluster))
		})
}

func (p *presenter) results(found *library.Found) SearchResults {
	return SearchResults{Page: pageOf(p.summary)(&found.Page), HasUnlikely: found.HasUnlikely, Explanation: found.Explanation}
}

func (p *presenter) thing(c *library.Covered[library.Subject]) Thing {
	return Thing{Name: c.Group.Name, Cover: p.cover(c.Cover)}
}

func (p *presenter) place(c *library.Covered[places.Visited]) VisitedPlace {
	return VisitedPlace{Place: c.Group.Place, ID: strconv.FormatInt(c.Group.ID, 10), Count: c.Group.Count, Cover: p.cover(c.Cover)}
}

func (p *presenter) cluster(c *library.Covered[places.Cluster]) Cluster {
	lat, lon := c.Group.Centre().Degrees()
	return Cluster{Lat: lat, Lon: lon, Count: c.Group.Count, Bounds: c.Group.Box.Bounds(), Cover: p.cover(c.Cover)}
}

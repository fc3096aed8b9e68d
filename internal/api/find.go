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

type mapQuery struct {
	Bounds string `query:"bounds" maxLength:"200" default:"-180,-90,180,90" doc:"West, south, east and north, in degrees"`
	Zoom   int    `query:"zoom" minimum:"0" maximum:"20" doc:"At 0 the world is 256 pixels wide"`
}

func (s *Server) routeFinding() {
	route(s, operation{id: "searchMedia", route: "GET /search", summary: "Search the caller's media, newest first"},
		func(ctx context.Context, r request, in *searchQuery) (*body[library.Page[MediumSummary]], error) {
			page, err := s.Library.Search(ctx, r.caller(), in.Search, in.Paging)
			p := s.presenter(ctx, r)
			return present(p, page, err, pageOf(p.summary))
		})
	route(s, operation{
		id: "listPlaces", route: "GET /places",
		summary: "List the cities of the caller's media, the most photographed first",
	},
		func(ctx context.Context, r request, _ *none) (*body[Items[VisitedPlace]], error) {
			places, err := s.Library.Places(ctx, r.caller())
			p := s.presenter(ctx, r)
			return present(p, places, err, itemsOf(p.place))
		})
	route(s, operation{
		id: "listClusters", route: "GET /places/clusters",
		summary: "Group the caller's media for a map, whose bounds may cross the antimeridian",
	},
		func(ctx context.Context, r request, in *mapQuery) (*body[Items[Cluster]], error) {
			clusters, err := s.Library.Clusters(ctx, r.caller(), in.Bounds, in.Zoom)
			p := s.presenter(ctx, r)
			return present(p, clusters, err, itemsOf(p.cluster))
		})
}

func (p *presenter) place(c *library.Covered[places.Visited]) VisitedPlace {
	return VisitedPlace{Place: c.Group.Place, ID: strconv.FormatInt(c.Group.ID, 10), Count: c.Group.Count, Cover: p.cover(c.Cover)}
}

func (p *presenter) cluster(c *library.Covered[places.Cluster]) Cluster {
	lat, lon := c.Group.Centre().Degrees()
	return Cluster{Lat: lat, Lon: lon, Count: c.Group.Count, Bounds: c.Group.Box.Bounds(), Cover: p.cover(c.Cover)}
}

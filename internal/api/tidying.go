package api

import (
	"context"

	"albumen/internal/library"
)

type duplicatesQuery struct {
	library.DuplicatesFilter
	library.Paging
}

type clutterQuery struct {
	library.ClutterKind
	library.Paging
}

// Merges name groups of duplicates.
type Merges struct {
	Groups      []library.Merge `json:"groups" maxItems:"250"`
	OnlyCertain bool            `json:"onlyCertain,omitempty" doc:"Leave a group alone unless it is certain, and has its best copy first"`
}

// Distinction says whether media are different pictures.
type Distinction struct {
	IDs      []string `json:"ids" minItems:"2" maxItems:"50"`
	Distinct bool     `json:"distinct" doc:"False takes back what was said of exactly these media"`
}

func (s *Server) routeDuplicates() {
	route(s, operation{id: "listDuplicates", route: "GET /duplicates", summary: "List the groups of copies of one picture"},
		func(ctx context.Context, r request, in *duplicatesQuery) (*body[library.Page[library.Duplicates]], error) {
			return answer(s.Library.Duplicates(ctx, r.caller(), in.DuplicatesFilter, in.Paging))
		})
	route(s, operation{id: "mergeDuplicates", route: "POST /duplicates/merge", summary: "Keep one copy of each group, and trash the rest"},
		func(ctx context.Context, r request, in *body[Merges]) (*body[library.Merged], error) {
			return answer(s.Library.MergeDuplicates(ctx, r.caller(), in.Body.Groups, in.Body.OnlyCertain))
		})
	route(s, operation{id: "unmergeDuplicates", route: "POST /duplicates/unmerge", summary: "Undo the merges that trashed these copies"},
		func(ctx context.Context, r request, in *body[Selection]) (*none, error) {
			return nil, s.Library.Unmerge(ctx, r.caller(), in.Body.IDs)
		})
	route(s, operation{id: "setDistinct", route: "POST /duplicates/distinct", summary: "Say that media are not duplicates of each other"},
		func(ctx context.Context, r request, in *body[Distinction]) (*none, error) {
			return nil, s.Library.SetDistinct(ctx, r.caller(), in.Body.IDs, in.Body.Distinct)
		})
}

func (s *Server) routeClutter() {
	route(s, operation{id: "getClutter", route: "GET /clutter", summary: "Sum up what there is to clean up"},
		func(ctx context.Context, r request, _ *none) (*body[library.Clutter], error) {
			return answer(s.Library.Clutter(ctx, r.caller()))
		})
	route(s, operation{id: "listClutter", route: "GET /clutter/media", summary: "List one kind of media to clean up, newest first"},
		func(ctx context.Context, r request, in *clutterQuery) (*body[library.Page[MediumSummary]], error) {
			page, err := s.Library.Cluttered(ctx, r.caller(), in.ClutterKind, in.Paging)
			p := s.presenter(ctx, r)
			return present(p, page, err, pageOf(p.summary))
		})
	route(s, operation{id: "listLargest", route: "GET /clutter/largest", summary: "List the 100 largest files"},
		func(ctx context.Context, r request, _ *none) (*body[Items[Medium]], error) {
			largest, err := s.Library.Largest(ctx, r.caller())
			p := s.presenter(ctx, r)
			return present(p, largest, err, itemsOf(p.medium))
		})
}

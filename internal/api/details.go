package api

import (
	"context"

	"albumen/internal/library"
	"albumen/internal/media/gazetteer"
)

// Details gives media details of their own.
type Details struct {
	Items []library.MediumDetails `json:"items" maxItems:"500"`
}

type townQuery struct {
	Text string `query:"q" maxLength:"200" example:"Paris, Texas" doc:"The beginning of a name; after a comma, that of a region or country"`
}

func (s *Server) routeDetails() {
	route(s, operation{
		id: "lookUpDetails", route: "POST /media/details/lookup",
		summary: "Read some details of one's own media, to put them back later",
	},
		func(ctx context.Context, r request, in *body[library.DetailSelection]) (*body[Details], error) {
			details, err := s.Library.Details(ctx, r.caller(), in.Body)
			return answer(Details{details}, err)
		})
	route(s, operation{id: "setDetails", route: "POST /media/details", summary: "Put back details that were read", maxBody: 8 << 20},
		func(ctx context.Context, r request, in *body[Details]) (*none, error) {
			return nil, s.Library.SetDetails(ctx, r.caller(), in.Body.Items)
		})
	route(s, operation{id: "revertDetails", route: "POST /media/revert", summary: "Go back to what the sidecars or the originals say"},
		func(ctx context.Context, r request, in *body[library.DetailSelection]) (*none, error) {
			return nil, s.Library.Revert(ctx, r.caller(), in.Body)
		})
	route(s, operation{id: "listTags", route: "GET /tags", summary: "List the caller's commonest tags, with their parents"},
		func(ctx context.Context, r request, _ *none) (*body[Items[library.FacetValue]], error) {
			return listed(s.Library.Tags(ctx, r.caller()))
		})
	route(s, operation{id: "findTowns", route: "GET /places/towns", summary: "Find cities anywhere by name"},
		func(_ context.Context, _ request, in *townQuery) (*body[Items[gazetteer.Town]], error) {
			const offered = 6
			return listed(gazetteer.Find(in.Text, offered), nil)
		})
}

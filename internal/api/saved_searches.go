package api

import (
	"context"
	"net/http"

	"albumen/internal/library"
)

// ListedSearch is a saved search, with the picture that stands for it.
type ListedSearch struct {
	library.SavedSearch
	Cover *Cover `json:"cover"`
}

func (s *Server) routeSavedSearches() {
	route(s, operation{id: "listSavedSearches", route: "GET /searches", summary: "List the caller's saved searches, by title"},
		func(ctx context.Context, r request, _ *none) (*body[Items[ListedSearch]], error) {
			saved, err := s.Library.SavedSearches(ctx, r.caller())
			p := s.presenter(ctx, r)
			return present(p, saved, err, itemsOf(p.savedSearch))
		})
	route(s, operation{id: "saveSearch", route: "POST /searches", summary: "Save a search as an album", status: http.StatusCreated},
		func(ctx context.Context, r request, in *body[library.SearchToSave]) (*body[library.SavedSearch], error) {
			return answer(s.Library.SaveSearch(ctx, r.caller(), "", in.Body))
		})
	route(s, operation{id: "replaceSavedSearch", route: "PUT /searches/{id}", summary: "Change a saved search"},
		func(ctx context.Context, r request, in *byIDWith[library.SearchToSave]) (*body[library.SavedSearch], error) {
			return answer(s.Library.SaveSearch(ctx, r.caller(), in.ID, in.Body))
		})
	route(s, operation{id: "removeSavedSearch", route: "DELETE /searches/{id}", summary: "Remove a saved search, and none of its media"},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Library.RemoveSearch(ctx, r.caller(), in.ID)
		})
}

func (p *presenter) savedSearch(c *library.Covered[library.SavedSearch]) ListedSearch {
	return ListedSearch{SavedSearch: c.Group, Cover: p.cover(c.Cover)}
}

package api

import (
	"context"
	"net/http"

	"albumen/internal/share"
)

type byLink struct {
	ID     string `path:"id" maxLength:"100"`
	LinkID string `path:"linkId" maxLength:"100"`
}

type linkChange struct {
	ID     string `path:"id" maxLength:"100"`
	LinkID string `path:"linkId" maxLength:"100"`
	Body   share.LinkSettings
}

func (s *Server) routeLinks() {
	route(s, operation{id: "listLinks", route: "GET /albums/{id}/links", summary: "List an album's share links"},
		func(ctx context.Context, r request, in *byID) (*body[Items[share.Link]], error) {
			links, err := s.Shares.Links(ctx, r.caller(), in.ID)
			return answer(Items[share.Link]{links}, err)
		})
	route(s, operation{
		id: "createLink", route: "POST /albums/{id}/links",
		summary: "Make a link for people with no account", status: http.StatusCreated,
	},
		func(ctx context.Context, r request, in *byIDWith[share.LinkSettings]) (*body[share.Link], error) {
			return answer(s.Shares.CreateLink(ctx, r.caller(), in.ID, in.Body))
		})
	route(s, operation{
		id: "updateLink", route: "PATCH /albums/{id}/links/{linkId}",
		summary: "Change what a link allows, and keep its address",
	},
		func(ctx context.Context, r request, in *linkChange) (*body[share.Link], error) {
			return answer(s.Shares.UpdateLink(ctx, r.caller(), in.ID, in.LinkID, in.Body))
		})
	route(s, operation{id: "revokeLink", route: "DELETE /albums/{id}/links/{linkId}", summary: "Revoke a link"},
		func(ctx context.Context, r request, in *byLink) (*none, error) {
			return nil, s.Shares.RevokeLink(ctx, r.caller(), in.ID, in.LinkID)
		})
}

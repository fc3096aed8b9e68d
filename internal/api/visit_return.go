package api

import (
	"context"

	"albumen/internal/library"
	"albumen/internal/share"
)

type linkAdded struct {
	LinkAccess
	After int64 `query:"after" minimum:"0" doc:"The latest of an earlier answer. Without it nothing is new"`
}

// routeReturningVisitors serves those who come back to a link, and the photo frames that never leave it.
func (s *Server) routeReturningVisitors() {
	routeVisit(s, operation{id: "listLinkedAdditions", route: "GET /links/{token}/additions", summary: "List what is new since a visit"},
		func(ctx context.Context, v visitor, in *linkAdded) (*body[library.Added], error) {
			return answer(s.Library.AddedToLink(ctx, v.Caller, in.After))
		})
	routeVisit(s, operation{id: "renewLinkPass", route: "POST /links/{token}/pass", summary: "Trade a pass that still works for a new one"},
		func(_ context.Context, v visitor, _ *LinkAccess) (*body[share.Pass], error) {
			return answer(s.Shares.NewPass(v.Visit), nil)
		})
}

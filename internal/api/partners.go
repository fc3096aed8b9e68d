package api

import (
	"context"
	"net/http"

	"albumen/internal/library"
	"albumen/internal/share"
)

type byPartner struct {
	UserID string `path:"userId" maxLength:"100"`
}

type partnerChange struct {
	UserID string `path:"userId" maxLength:"100"`
	Body   library.TermsChange
}

type partnerRemoval struct {
	UserID    string            `path:"userId" maxLength:"100"`
	Direction library.Direction `query:"direction" enum:"given,received" doc:"By default both"`
}

func (s *Server) routePartners() {
	route(s, operation{id: "listPartners", route: "GET /partners", summary: "List partners, and the offers that wait for an answer"},
		func(ctx context.Context, r request, _ *none) (*body[Items[library.Partnership]], error) {
			partners, err := s.Library.Partners(ctx, r.caller())
			return answer(Items[library.Partnership]{partners}, err)
		})
	route(s, operation{id: "offerLibrary", route: "POST /partners", summary: "Offer the library to a user", status: http.StatusCreated},
		func(ctx context.Context, r request, in *body[share.NewPartner]) (*body[library.Partnership], error) {
			return answer(s.Shares.OfferLibrary(ctx, r.caller(), in.Body))
		})
	route(s, operation{id: "updatePartner", route: "PATCH /partners/{userId}", summary: "Change what a partner may see and do"},
		func(ctx context.Context, r request, in *partnerChange) (*body[library.Partnership], error) {
			if err := s.Library.ChangeTerms(ctx, r.caller(), in.UserID, in.Body); err != nil {
				return nil, err
			}
			return answer(s.Library.Partner(ctx, r.caller(), in.UserID))
		})
	route(s, operation{id: "acceptPartner", route: "POST /partners/{userId}/accept", summary: "Accept a user's library"},
		func(ctx context.Context, r request, in *byPartner) (*none, error) {
			return nil, s.Library.AcceptLibrary(ctx, r.caller(), in.UserID)
		})
	route(s, operation{id: "endPartner", route: "DELETE /partners/{userId}", summary: "End a partnership, or withdraw or decline an offer"},
		func(ctx context.Context, r request, in *partnerRemoval) (*none, error) {
			return nil, s.Library.EndPartnership(ctx, r.caller(), in.UserID, in.Direction)
		})
}

package api

import (
	"context"
	"net/http"

	"albumen/internal/account"
)

// TOTPCode is what an authenticator app shows.
type TOTPCode struct {
	Code string `json:"code" maxLength:"100"`
}

// RecoveryCodes each stand in for the authenticator app once.
type RecoveryCodes struct {
	Codes []string `json:"recoveryCodes" doc:"Shown only this once"`
}

// listed answers with a list that has no pages.
func listed[T any](items []T, err error) (*body[Items[T]], error) {
	return answer(Items[T]{append([]T{}, items...)}, err)
}

func (s *Server) routeCredentials() {
	route(s, operation{id: "getSecurity", route: "GET /me/security", summary: "Read how the account is protected"},
		func(ctx context.Context, r request, _ *none) (*body[account.Security], error) {
			return answer(s.Accounts.Security(ctx, r.UserID))
		})
	route(s, operation{id: "confirm", route: "POST /me/confirm", summary: "Answer confirmation_required; it holds for ten minutes"},
		func(ctx context.Context, r request, in *body[account.Proof]) (*none, error) {
			return nil, s.Accounts.Confirm(ctx, r.Principal, in.Body, r.Device)
		})

	route(s, operation{id: "listSessions", route: "GET /me/sessions", summary: "List where the account is logged in"},
		func(ctx context.Context, r request, _ *none) (*body[Items[account.Session]], error) {
			return listed(s.Accounts.Sessions(ctx, r.Principal))
		})
	route(s, operation{id: "endSession", route: "DELETE /me/sessions/{id}", summary: "End a session"},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Accounts.EndSession(ctx, r.UserID, in.ID)
		})
	route(s, operation{id: "endOtherSessions", route: "DELETE /me/sessions", summary: "End every session but this one"},
		func(ctx context.Context, r request, _ *none) (*none, error) {
			return nil, s.Accounts.EndOtherSessions(ctx, r.Principal)
		})

	route(s, operation{id: "listTokens", route: "GET /me/tokens", summary: "List the API tokens"},
		func(ctx context.Context, r request, _ *none) (*body[Items[account.APIToken]], error) {
			return listed(s.Accounts.APITokens(ctx, r.UserID))
		})
	route(s, operation{id: "createToken", route: "POST /me/tokens", summary: "Create an API token", status: http.StatusCreated},
		func(ctx context.Context, r request, in *body[account.TokenRequest]) (*body[account.IssuedToken], error) {
			return answer(s.Accounts.CreateToken(ctx, r.Principal, in.Body))
		})
	route(s, operation{id: "revokeToken", route: "DELETE /me/tokens/{id}", summary: "Revoke an API token"},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Accounts.RevokeToken(ctx, r.UserID, in.ID)
		})

	route(s, operation{id: "setUpTotp", route: "POST /me/totp", summary: "Get a secret for an authenticator app"},
		func(ctx context.Context, r request, _ *none) (*body[account.TOTPSetup], error) {
			return answer(s.Accounts.SetUpTOTP(ctx, r.Principal))
		})
	route(s, operation{id: "enableTotp", route: "POST /me/totp/enable", summary: "Turn two-step login on, and end the other sessions"},
		func(ctx context.Context, r request, in *body[TOTPCode]) (*body[RecoveryCodes], error) {
			codes, err := s.Accounts.EnableTOTP(ctx, r.Principal, in.Body.Code)
			return answer(RecoveryCodes{codes}, err)
		})
	route(s, operation{id: "disableTotp", route: "DELETE /me/totp", summary: "Turn two-step login off"},
		func(ctx context.Context, r request, _ *none) (*none, error) {
			return nil, s.Accounts.DisableTOTP(ctx, r.Principal)
		})
	route(s, operation{id: "renewRecoveryCodes", route: "POST /me/totp/recovery-codes", summary: "Replace the recovery codes"},
		func(ctx context.Context, r request, _ *none) (*body[RecoveryCodes], error) {
			codes, err := s.Accounts.RenewRecoveryCodes(ctx, r.Principal)
			return answer(RecoveryCodes{codes}, err)
		})
}

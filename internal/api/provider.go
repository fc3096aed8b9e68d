package api

import (
	"context"
	"net/http"

	"albumen/internal/account"
)

const visitCookie = "albumen_visit"

// ProviderStart begins a visit to the OpenID Connect provider.
type ProviderStart struct {
	Again bool `json:"again,omitempty" doc:"Make the user log in there even if they are already, in order to confirm"`
}

// ProviderAddress is where to send the browser. It comes back to /login/provider with a code and a state.
type ProviderAddress struct {
	URL string `json:"url"`
}

// ProviderLogInRequest starts a session after a visit to the provider.
type ProviderLogInRequest struct {
	account.ProviderLogin
	CookieChoice
}

type providerSession struct {
	Cookie []http.Cookie `header:"Set-Cookie" hidden:"true"`
	Body   account.ProviderTokens
}

type departure struct {
	Cookie []http.Cookie `header:"Set-Cookie" hidden:"true"`
	Body   ProviderAddress
}

func (s *Server) routeProvider() {
	route(s, operation{
		id: "startProvider", route: "POST /auth/provider/start",
		summary: "Begin a visit to the provider, which a cookie ties to this browser", public: true,
	},
		func(ctx context.Context, r request, in *body[ProviderStart]) (*departure, error) {
			visit, url, err := s.Accounts.Provider.Start(ctx, in.Body.Again)
			cookie := s.cookie(r, visitCookie, string(visit), account.VisitLifetime)
			return &departure{Cookie: []http.Cookie{cookie}, Body: ProviderAddress{url}}, err
		})
	route(s, operation{
		id: "logInByProvider", route: "POST /auth/provider/login",
		summary: "Log in, or create an account, after a visit", public: true,
	},
		func(ctx context.Context, r request, in *body[ProviderLogInRequest]) (*providerSession, error) {
			tokens, err := s.Accounts.LogInByProvider(ctx, r.visit(), in.Body.ProviderLogin, r.Device)
			started := s.session(r, tokens.Tokens, in.Body.UseCookie)
			tokens.Tokens = started.Body
			return &providerSession{Cookie: started.Cookie, Body: tokens}, err
		})
	route(s, operation{
		id: "confirmByProvider", route: "POST /auth/provider/confirm",
		summary: "Answer confirmation_required after a visit",
	},
		func(ctx context.Context, r request, in *body[account.Return]) (*none, error) {
			return nil, s.Accounts.ConfirmByProvider(ctx, r.Principal, r.visit(), in.Body)
		})
	route(s, operation{
		id: "connectProvider", route: "POST /auth/provider/connection",
		summary: "Connect this account to the provider after a visit",
	},
		func(ctx context.Context, r request, in *body[account.Return]) (*none, error) {
			return nil, s.Accounts.ConnectProvider(ctx, r.Principal, r.visit(), in.Body)
		})
	route(s, operation{
		id: "disconnectProvider", route: "DELETE /auth/provider/connection",
		summary: "Stop logging in through the provider",
	},
		func(ctx context.Context, r request, _ *none) (*none, error) {
			return nil, s.Accounts.DisconnectProvider(ctx, r.Principal)
		})
}

func (r request) visit() account.Visit { return account.Visit(r.cookieValue(visitCookie)) }

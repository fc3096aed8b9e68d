package api

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"albumen/internal/account"
	"albumen/internal/kit/version"
)

const (
	refreshCookie = "albumen_refresh"
	// markerCookie holds no secret. It tells the app, which can't see the refresh cookie, that there is a session to resume.
	markerCookie = "albumen_signed_in"
)

// ServerInfo is what the app needs before anyone logs in.
type ServerInfo struct {
	Version        string `json:"version"`
	SignUp         string `json:"signup" enum:"open,invite"`
	NeedsAdmin     bool   `json:"needsAdmin" doc:"The next account becomes the admin"`
	NeedsSetupCode bool   `json:"needsSetupCode"`
	MapTileURL     string `json:"mapTileUrl,omitempty"`
	Provider       string `json:"provider,omitempty" doc:"The name of the OpenID Connect provider, if there is one"`
}

// CookieChoice is part of every request that starts a session.
type CookieChoice struct {
	UseCookie bool `json:"useCookie,omitempty" doc:"For browsers: put the refresh token into an HttpOnly cookie, out of scripts' reach"`
}

// SignUpRequest creates an account.
type SignUpRequest struct {
	account.Registration
	CookieChoice
}

// InvitationCheck names an invitation to create an account.
type InvitationCheck struct {
	Token string `json:"token"`
}

// LogInRequest starts a session.
type LogInRequest struct {
	account.Credentials
	CookieChoice
}

// RefreshRequest continues a session.
type RefreshRequest struct {
	RefreshToken string `json:"refreshToken,omitempty" doc:"Without it, the cookie is used"`
}

// ResetRequest sets the password of the account that a reset link is for.
type ResetRequest struct {
	Token    string `json:"token"`
	Password string `json:"password"`
}

// ResetCheck names a reset link.
type ResetCheck struct {
	Token string `json:"token"`
}

// ResetAccount is the account to log in to next.
type ResetAccount struct {
	Email string `json:"email"`
}

type withCookie struct {
	Cookie []http.Cookie `header:"Set-Cookie" hidden:"true"`
}

type session struct {
	Cookie []http.Cookie `header:"Set-Cookie" hidden:"true"`
	Body   account.Tokens
}

func (s *Server) routeAuth() {
	route(s, operation{id: "getServer", route: "GET /server", summary: "Describe the server", public: true},
		func(ctx context.Context, r request, _ *none) (*body[ServerInfo], error) {
			claimed, err := s.Accounts.HasAdmin(ctx)
			var provider string
			if s.Accounts.Provider != nil {
				provider = s.Config.OIDCName
			}
			return answer(ServerInfo{
				Version: version.Version, SignUp: s.Config.SignUp, MapTileURL: s.Config.MapTileURL, Provider: provider,
				NeedsAdmin: !claimed, NeedsSetupCode: !claimed && s.Accounts.NeedsSetupCode(r.Device),
			}, err)
		})
	route(s, operation{id: "signUp", route: "POST /auth/signup", summary: "Create an account", status: http.StatusCreated, public: true},
		func(ctx context.Context, r request, in *body[SignUpRequest]) (*session, error) {
			tokens, err := s.Accounts.SignUp(ctx, in.Body.Registration, r.Device)
			return s.session(r, tokens, in.Body.UseCookie), err
		})
	route(s, operation{
		id: "checkInvitation", route: "POST /auth/invitation",
		summary: "Learn whether an invitation still works, without spending it", public: true,
	},
		func(ctx context.Context, _ request, in *body[InvitationCheck]) (*none, error) {
			return nil, s.Accounts.CheckInvitation(ctx, in.Body.Token)
		})
	route(s, operation{id: "logIn", route: "POST /auth/login", summary: "Log in", public: true},
		func(ctx context.Context, r request, in *body[LogInRequest]) (*session, error) {
			tokens, err := s.Accounts.LogIn(ctx, in.Body.Credentials, r.Device)
			return s.session(r, tokens, in.Body.UseCookie), err
		})
	route(s, operation{id: "refresh", route: "POST /auth/refresh", summary: "Trade a refresh token for new tokens", public: true},
		func(ctx context.Context, r request, in *body[RefreshRequest]) (*session, error) {
			tokens, err := s.Accounts.Refresh(ctx, cmp.Or(in.Body.RefreshToken, r.cookieValue(refreshCookie)), r.Device)
			return s.session(r, tokens, in.Body.RefreshToken == ""), err
		})
	route(s, operation{id: "checkReset", route: "POST /auth/reset/check", summary: "Learn whether a reset link still works", public: true},
		func(ctx context.Context, _ request, in *body[ResetCheck]) (*body[ResetAccount], error) {
			email, err := s.Accounts.CheckReset(ctx, in.Body.Token)
			return answer(ResetAccount{email}, err)
		})
	route(s, operation{
		id: "resetPassword", route: "POST /auth/reset",
		summary: "Set a new password with a reset link's token", public: true,
	},
		func(ctx context.Context, _ request, in *body[ResetRequest]) (*body[ResetAccount], error) {
			email, err := s.Accounts.ResetPassword(ctx, in.Body.Token, in.Body.Password)
			return answer(ResetAccount{email}, err)
		})
	route(s, operation{id: "logOut", route: "POST /auth/logout", summary: "End this session"},
		func(ctx context.Context, r request, _ *none) (*withCookie, error) {
			return s.signedOut(r), s.Accounts.LogOut(ctx, r.Principal)
		})
}

func (s *Server) session(r request, tokens account.Tokens, useCookie bool) *session {
	out := &session{Body: tokens}
	if useCookie {
		out.Cookie = s.sessionCookies(r, tokens.RefreshToken, account.SessionLifetime)
		out.Body.RefreshToken = ""
	}
	return out
}

func (s *Server) signedOut(r request) *withCookie {
	return &withCookie{Cookie: s.sessionCookies(r, "", -time.Second)}
}

func (s *Server) sessionCookies(r request, refreshToken string, lifetime time.Duration) []http.Cookie {
	marker := s.cookie(r, markerCookie, "1", lifetime)
	marker.Path, marker.HttpOnly, marker.SameSite = "/", false, http.SameSiteLaxMode
	return []http.Cookie{s.cookie(r, refreshCookie, refreshToken, lifetime), marker}
}

// cookie is Secure wherever it can be: on a plain-HTTP home network the browser would drop it.
func (s *Server) cookie(r request, name, value string, lifetime time.Duration) http.Cookie {
	origin := cmp.Or(r.http.Header.Get("Origin"), s.Config.PublicURL)
	return http.Cookie{
		Name: name, Value: value, Path: Prefix + "/auth", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(origin, "https:"),
	}
}

package account

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

// VisitLifetime is how long a user may take at the provider.
const VisitLifetime = 15 * time.Minute

var (
	errNoProvider   = fault.New(fault.NotFound, "no_provider", "This server has no OpenID Connect provider.")
	errProviderDown = fault.New(fault.Unavailable, "provider_unavailable",
		"The provider can't be reached, or is set up wrongly. The cause is in the server's log.")
	errStrayVisit = fault.New(fault.Forbidden, "provider_login_failed", "That login has expired, or began in another browser. Start again.")

	providerClient = &http.Client{Timeout: 15 * time.Second}
)

// Provider is an OpenID Connect provider. It is first asked at the first login, so the server starts without it.
type Provider struct {
	Issuer, ClientID, ClientSecret, RedirectURL string

	discovered atomic.Pointer[oidc.Provider]
}

// Visit is the secret of one login at the provider. Only the browser that began it holds it, and the login's other secrets
// are derived from it.
type Visit string

func (v Visit) derive(purpose string) string { return id.Digest(purpose + " " + string(v)) }

// Return is what the provider sent the browser back with.
type Return struct {
	Code  string `json:"code" maxLength:"4096"`
	State string `json:"state" maxLength:"100"`
}

// identity is a person as the provider describes them.
type identity struct {
	Subject  string  `json:"sub"`
	Email    string  `json:"email"`
	Verified any     `json:"email_verified"` // some providers write it as a string
	Name     string  `json:"name"`
	AuthTime float64 `json:"auth_time"`

	digest   string
	provedAt int64 // 0 if the provider doesn't say when it last asked who they are
}

func (i identity) emailVerified() bool { return i.Verified == true || i.Verified == "true" }

// Start returns the address to send the browser to. With again, the provider is asked not to rely on its own session.
func (p *Provider) Start(ctx context.Context, again bool) (Visit, string, error) {
	_, client, err := p.discover(ctx)
	if err != nil {
		return "", "", err
	}
	visit := Visit(id.Secret() + id.Secret())
	options := []oauth2.AuthCodeOption{oidc.Nonce(visit.derive("nonce")), oauth2.S256ChallengeOption(visit.derive("verifier"))}
	if again {
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"), oauth2.SetAuthURLParam("max_age", "0"))
	}
	return visit, client.AuthCodeURL(visit.derive("state"), options...), nil
}

func (p *Provider) discover(ctx context.Context) (*oidc.Provider, *oauth2.Config, error) {
	if p == nil {
		return nil, nil, errNoProvider
	}
	found := p.discovered.Load()
	if found == nil {
		var err error
		found, err = oidc.NewProvider(oidc.ClientContext(ctx, providerClient), p.Issuer)
		if err != nil {
			return nil, nil, errors.Join(errProviderDown, err)
		}
		p.discovered.Store(found)
	}
	return found, &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, RedirectURL: p.RedirectURL,
		Endpoint: found.Endpoint(), Scopes: []string{oidc.ScopeOpenID, "email", "profile"},
	}, nil
}

func (p *Provider) identify(ctx context.Context, visit Visit, back Return) (who identity, err error) {
	ctx = oidc.ClientContext(ctx, providerClient)
	found, client, err := p.discover(ctx)
	if err != nil {
		return who, err
	}
	if visit == "" || back.State != visit.derive("state") {
		return who, errStrayVisit
	}
	granted, err := client.Exchange(ctx, back.Code, oauth2.VerifierOption(visit.derive("verifier")))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode == "invalid_grant" {
		return who, errStrayVisit
	}
	if err == nil {
		who, err = p.read(ctx, found, granted, visit)
	}
	if err != nil && fault.From(err) == nil {
		err = errors.Join(errProviderDown, err)
	}
	return who, err
}

func (p *Provider) read(ctx context.Context, found *oidc.Provider, granted *oauth2.Token, visit Visit) (who identity, err error) {
	signed, _ := granted.Extra("id_token").(string)
	token, err := found.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, signed)
	if err != nil {
		return who, err
	}
	if token.Nonce != visit.derive("nonce") || token.Subject == "" {
		return who, errStrayVisit
	}
	if err := token.Claims(&who); err != nil {
		return who, err
	}
	who.digest = id.Digest(p.Issuer + "\x00" + token.Subject)
	// Without auth_time this is 0: the provider may have relied on its own session, whoever is at the browser now.
	who.provedAt = min(int64(who.AuthTime*1000), db.Now())
	if who.Email != "" || found.UserInfoEndpoint() == "" {
		return who, nil
	}
	// The standard lets a provider keep the address out of the ID token.
	info, err := found.UserInfo(ctx, oauth2.StaticTokenSource(granted))
	if err != nil {
		return who, err
	}
	if info.Subject != token.Subject {
		return who, fmt.Errorf("the provider describes %q in place of %q", info.Subject, token.Subject)
	}
	who.Verified = nil // what the ID token said of another address doesn't count for this one
	return who, info.Claims(&who)
}

// Package provider is ZITADEL's OpenID Connect provider, with a user for every name, for tests to log in through.
package provider

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/zitadel/oidc/v3/example/server/exampleop"
	"github.com/zitadel/oidc/v3/example/server/storage"
	"github.com/zitadel/oidc/v3/pkg/op"
)

// What the provider accepts.
const (
	ClientID     = "albumen"
	ClientSecret = "the client's secret"
	Password     = "password at the provider"
)

// New returns a provider that names itself issuer, for one installation.
// A user's name is their verified address. A word and a slash before the address make another user with that address:
//   - "unverified/" is one whose address isn't verified;
//   - "remembered/" is one who last typed their password an hour ago;
//   - "timeless/" is one whose ID token doesn't say when they did, like Google's.
func New(issuer, publicURL string) http.Handler {
	clients := map[string]*storage.Client{ClientID: storage.WebClient(ClientID, ClientSecret, publicURL+"/login/provider")}
	return exampleop.SetupServer(issuer, remembering{storage.NewStorageWithClients(everyone{}, clients)},
		slog.New(slog.DiscardHandler), false)
}

type remembering struct{ *storage.Storage }

func (r remembering) AuthRequestByCode(ctx context.Context, code string) (op.AuthRequest, error) {
	request, err := r.Storage.AuthRequestByCode(ctx, code)
	switch {
	case err != nil:
		return nil, err
	case strings.HasPrefix(request.GetSubject(), "remembered/"):
		return oldLogin{request, time.Now().Add(-time.Hour)}, nil
	case strings.HasPrefix(request.GetSubject(), "timeless/"):
		return oldLogin{request, time.Time{}}, nil
	}
	return request, nil
}

type oldLogin struct {
	op.AuthRequest
	at time.Time
}

func (o oldLogin) GetAuthTime() time.Time { return o.at }

type everyone struct{}

func (everyone) ExampleClientID() string { return "unused" }

func (e everyone) GetUserByUsername(name string) *storage.User { return e.GetUserByID(name) }

func (everyone) GetUserByID(name string) *storage.User {
	return &storage.User{
		ID: name, Username: name, Password: Password, FirstName: "Test", LastName: "User",
		Email: name[strings.LastIndex(name, "/")+1:], EmailVerified: !strings.HasPrefix(name, "unverified/"),
	}
}

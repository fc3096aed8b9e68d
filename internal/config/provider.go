package config

import (
	"errors"
	"fmt"
	"net/url"

	"albumen/internal/kit/clientip"
)

// Provider is the settings of logging in through OpenID Connect.
type Provider struct {
	// An OpenID Connect provider to log in through, exactly as it names itself. Its redirect URI is ALBUMEN_PUBLIC_URL/login/provider.
	OIDCIssuer string `env:"OIDC_ISSUER"`
	// Albumen's client ID at that provider.
	OIDCClientID string `env:"OIDC_CLIENT_ID"`
	// Its secret; none for a public client.
	OIDCClientSecret string `env:"OIDC_CLIENT_SECRET"`
	// What the login page calls the provider.
	OIDCName string `env:"OIDC_NAME" envDefault:"OpenID Connect"`
}

func (p Provider) check(publicURL string) error {
	if p.OIDCIssuer == "" && p.OIDCClientID == "" {
		return nil
	}
	if p.OIDCIssuer == "" || p.OIDCClientID == "" || publicURL == "" {
		return errors.New("logging in through a provider needs ALBUMEN_OIDC_ISSUER, ALBUMEN_OIDC_CLIENT_ID and ALBUMEN_PUBLIC_URL")
	}
	if issuer, _ := url.Parse(p.OIDCIssuer); Origin(p.OIDCIssuer) == "" || (issuer.Scheme != "https" && !clientip.IsLoopback(issuer.Host)) {
		return fmt.Errorf("ALBUMEN_OIDC_ISSUER must look like https://id.example.com, not %q", p.OIDCIssuer)
	}
	return nil
}

package config

import (
	"errors"
	"fmt"
	"net/url"

	"albumen/internal/kit/clientip"
)

// Provider is the settings of logging in through OpenID Connect.
type Provider struct {
	OIDCIssuer       string `env:"OIDC_ISSUER" doc:"An OpenID Connect provider to log in through, exactly as it names itself. Its redirect URI is ALBUMEN_PUBLIC_URL/login/provider"`
	OIDCClientID     string `env:"OIDC_CLIENT_ID" doc:"Albumen's client ID at that provider"`
	OIDCClientSecret string `env:"OIDC_CLIENT_SECRET" doc:"Its secret; none for a public client"`
	OIDCName         string `env:"OIDC_NAME" envDefault:"OpenID Connect" doc:"What the login page calls the provider"`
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

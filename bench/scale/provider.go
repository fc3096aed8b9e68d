package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"slices"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest/provider"
)

// addProvider restarts the server with an OpenID provider on loopback.
func (b *bench) addProvider(ctx context.Context) (stop func(), err error) {
	const publicURL = "http://localhost" // nothing connects to it: a visit stops at the redirect
	remote := httptest.NewUnstartedServer(nil)
	issuer := "http://" + remote.Listener.Addr().String() + "/"
	remote.Config.Handler = provider.New(issuer, publicURL)
	remote.Start()
	b.Stop()
	server, err := rig.Start(ctx, slices.Concat(b.Environment, []string{
		"ALBUMEN_PUBLIC_URL=" + publicURL, "ALBUMEN_OIDC_ISSUER=" + issuer,
		"ALBUMEN_OIDC_CLIENT_ID=" + provider.ClientID, "ALBUMEN_OIDC_CLIENT_SECRET=" + provider.ClientSecret,
	}))
	if err != nil {
		remote.Close()
		return nil, err
	}
	b.Server = server
	return remote.Close, nil
}

// provider times the operations of logging in through the provider. That includes the server's requests to it, but not the browser's.
func (t *tour) provider(email string) {
	browser := client.New(t.URL)
	browser.HTTP.Jar, _ = cookiejar.New(nil) // it never fails
	browser.SetToken(fmt.Sprint(t.call(browser, "logIn", object{"email": email, "password": rig.Password})["accessToken"]))
	for _, name := range []string{"connectProvider", "logInByProvider", "confirmByProvider"} {
		address := t.call(browser, "startProvider", object{})["url"]
		var back object
		if t.err == nil {
			back, t.err = logInAtProvider(fmt.Sprint(address), email)
		}
		t.call(browser, name, back)
	}
	t.call(browser, "disconnectProvider", nil)
}

// logInAtProvider fills in the provider's form, and returns what the browser is sent back with.
func logInAtProvider(address, name string) (object, error) {
	browser := http.Client{CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		if next.URL.Host != earlier[0].URL.Host {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	form, err := browser.Get(address)
	if err != nil {
		return nil, err
	}
	defer form.Body.Close()
	page := form.Request.URL
	done, err := browser.PostForm(page.String(),
		url.Values{"id": {page.Query().Get("authRequestID")}, "username": {name}, "password": {provider.Password}})
	if err != nil {
		return nil, err
	}
	defer done.Body.Close()
	back, err := done.Location()
	if err != nil {
		return nil, fmt.Errorf("the provider answered %s: %w", done.Status, err)
	}
	return object{"code": back.Query().Get("code"), "state": back.Query().Get("state")}, nil
}

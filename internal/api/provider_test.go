package api_test

import (
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/apptest/provider"
)

const providerLogin = "/auth/provider/login"

// startWithProvider returns a server and its provider. Nothing connects to the public URL: the tests stop at the redirect.
func startWithProvider(t *testing.T, settings ...string) (*apptest.Server, *httptest.Server) {
	const publicURL = "http://localhost"
	remote := httptest.NewUnstartedServer(nil)
	issuer := "http://" + remote.Listener.Addr().String() + "/"
	remote.Config.Handler = provider.New(issuer, publicURL)
	remote.Start()
	t.Cleanup(remote.Close)
	return apptest.Start(t, append([]string{
		"ALBUMEN_PUBLIC_URL=" + publicURL, "ALBUMEN_OIDC_ISSUER=" + issuer,
		"ALBUMEN_OIDC_CLIENT_ID=" + provider.ClientID, "ALBUMEN_OIDC_CLIENT_SECRET=" + provider.ClientSecret,
	}, settings...)...), remote
}

// visit logs in at the provider as a browser would, and returns what that is sent back with.
func visit(t *testing.T, browser *apptest.User, name string, alter ...func(url.Values)) JSON {
	t.Helper()
	browser.HTTP.Jar, _ = cookiejar.New(nil)
	address, err := url.Parse(browser.Must("POST", "/auth/provider/start", JSON{})["url"].(string))
	require.NoError(t, err)
	query := address.Query()
	require.Equal(t, "S256", query.Get("code_challenge_method"))
	for _, change := range alter {
		change(query)
	}
	address.RawQuery = query.Encode()

	following := http.Client{CheckRedirect: func(next *http.Request, _ []*http.Request) error {
		if next.URL.Host != address.Host {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	form, err := following.Get(address.String())
	require.NoError(t, err)
	defer form.Body.Close()
	done, err := following.PostForm(form.Request.URL.String(),
		url.Values{"id": {form.Request.URL.Query().Get("authRequestID")}, "username": {name}, "password": {provider.Password}})
	require.NoError(t, err)
	defer done.Body.Close()
	back, err := done.Location()
	require.NoError(t, err)
	return JSON{"code": back.Query().Get("code"), "state": back.Query().Get("state")}
}

func plus(body JSON, name string, value any) JSON {
	more := maps.Clone(body)
	more[name] = value
	return more
}

func finish(browser *apptest.User, back JSON) client.Me {
	browser.SetToken(browser.Must("POST", providerLogin, back)["accessToken"].(string))
	return browser.Account()
}

func TestTheProviderCreatesAccountsOnlyAsSignUpAllows(t *testing.T) {
	t.Parallel()
	s, _ := startWithProvider(t, "ALBUMEN_SIGNUP=invite")
	admin, guest := s.Visitor(), s.Visitor()
	require.Equal(t, "OpenID Connect", admin.Must("GET", "/server", nil)["provider"])
	first := finish(admin, plus(visit(t, admin, "First@example.com"), "timeZone", "Asia/Seoul"))
	require.Equal(t, []any{"first@example.com", "Test User", true, "Asia/Seoul"},
		[]any{first.Email, first.Name, first.Admin, first.TimeZone})
	require.Equal(t, first.ID, finish(admin, visit(t, admin, "First@example.com")).ID)
	guest.Refused(401, "invalid_credentials", "POST", "/auth/login", JSON{"email": first.Email, "password": ""})

	guest.Refused(403, "invitation_required", "POST", providerLogin, visit(t, guest, "second@example.com"))
	invitation := admin.Must("POST", "/admin/invitations", JSON{})["token"]
	second := finish(guest, plus(visit(t, guest, "second@example.com"), "invitation", invitation))
	require.False(t, second.Admin)

	admin.Must("PATCH", "/admin/users/"+second.ID, JSON{"disabled": true})
	guest.Refused(403, "account_disabled", "POST", providerLogin, visit(t, guest, "second@example.com"))
	// The provider gave an address to someone new.
	guest.Refused(409, "connect_in_settings", "POST", providerLogin, visit(t, guest, "successor/first@example.com"))
}

func TestAVisitWorksOnceAndOnlyAsItWasBegun(t *testing.T) {
	t.Parallel()
	s, remote := startWithProvider(t)
	browser, other := s.Visitor(), s.Visitor()
	for _, parameter := range []string{"state", "nonce", "code_challenge"} {
		back := visit(t, browser, "a@example.com", func(query url.Values) { query.Set(parameter, "x"+query.Get(parameter)) })
		browser.Refused(403, "provider_login_failed", "POST", providerLogin, back)
	}
	back := visit(t, browser, "a@example.com")
	other.Refused(403, "provider_login_failed", "POST", providerLogin, back)
	own := visit(t, other, "b@example.com")
	other.Refused(403, "provider_login_failed", "POST", providerLogin, plus(own, "code", visit(t, s.Visitor(), "a@example.com")["code"]))
	require.Zero(t, s.Number("SELECT COUNT(*) FROM users"))

	finish(browser, back)
	browser.Refused(403, "provider_login_failed", "POST", providerLogin, back)

	remote.Close()
	other.Refused(503, "provider_unavailable", "POST", providerLogin, own)
	s.Stop()
	s = apptest.Join(t, s.Environment)
	s.SignUp().Refused(503, "provider_unavailable", "POST", "/auth/provider/start", JSON{})
}

func TestAnAddressAloneNeverOpensAnAccount(t *testing.T) {
	t.Parallel()
	s, _ := startWithProvider(t)
	u, browser := s.SignUp(), s.Visitor()
	_, recovery := enableTOTP(t, u)
	browser.Refused(409, "connect_in_settings", "POST", providerLogin,
		plus(visit(t, browser, "unverified/"+u.Email), "password", apptest.Password))

	back := visit(t, browser, u.Email)
	browser.Refused(401, "password_required", "POST", providerLogin, back)
	browser.Refused(401, "invalid_credentials", "POST", providerLogin, plus(back, "password", "a guess"))
	back["password"] = apptest.Password
	browser.Refused(401, "totp_required", "POST", providerLogin, back)
	require.Zero(t, s.Number("SELECT COUNT(*) FROM identities"))
	require.Equal(t, u.ID, finish(browser, plus(back, "totp", recovery[0])).ID)

	back = visit(t, browser, u.Email)
	browser.Refused(401, "totp_required", "POST", providerLogin, back)
	browser.Refused(401, "invalid_totp", "POST", providerLogin, plus(back, "totp", recovery[0]))
	s.Visitor().Refused(403, "provider_login_failed", "POST", providerLogin, plus(back, "totp", recovery[1]))
	require.Equal(t, u.ID, finish(browser, plus(back, "totp", recovery[1])).ID)
}

func TestAnAccountWithNoPasswordConfirmsThroughTheProvider(t *testing.T) {
	t.Parallel()
	s, _ := startWithProvider(t)
	local, u := s.SignUp(), s.Visitor()
	finish(u, visit(t, u, "a@example.com"))
	u.Refused(409, "password_needed", "DELETE", "/auth/provider/connection", nil)
	local.Refused(409, "identity_taken", "POST", "/auth/provider/connection", visit(t, local, "a@example.com"))
	local.Must("POST", "/auth/provider/connection", visit(t, local, "b@example.com"))
	require.Equal(t, local.ID, finish(local, visit(t, local, "b@example.com")).ID)

	s.Exec("UPDATE sessions SET confirmed_at = confirmed_at - 3600000")
	local.Refused(403, "confirmation_required", "POST", "/auth/provider/connection", visit(t, local, "c@example.com"))
	u.Refused(403, "wrong_password", "POST", "/me/confirm", JSON{"password": ""})
	u.Refused(403, "wrong_identity", "POST", "/auth/provider/confirm", visit(t, u, "b@example.com"))
	u.Refused(403, "confirmation_required", "POST", "/me/delete", JSON{"password": ""})
	change := JSON{"currentPassword": "", "newPassword": apptest.Password}
	u.Refused(403, "confirmation_required", "POST", "/me/password", change)
	require.Contains(t, u.Must("POST", "/auth/provider/start", JSON{"again": true})["url"], "prompt=login")
	u.Must("POST", "/auth/provider/confirm", visit(t, u, "a@example.com"))
	u.Must("POST", "/me/password", change)
	u.Must("DELETE", "/auth/provider/connection", nil)
	u.Refused(401, "password_required", "POST", providerLogin, visit(t, u, "a@example.com"))
}

func TestAnOldLoginAtTheProviderConfirmsNothing(t *testing.T) {
	t.Parallel()
	s, _ := startWithProvider(t)
	u := s.Visitor()
	finish(u, visit(t, u, "remembered/a@example.com"))
	u.Refused(403, "confirmation_required", "POST", "/auth/provider/confirm", visit(t, u, "remembered/a@example.com"))
	u.Refused(403, "confirmation_required", "POST", "/me/delete", JSON{"password": ""})
}

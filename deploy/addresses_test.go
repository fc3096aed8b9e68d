//go:build deploy

package deploy_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

// addressOfLogin logs in with these headers, and returns the address that the list of sessions then shows.
func addressOfLogin(t *testing.T, u *apptest.User, headers ...string) string {
	t.Helper()
	body := fmt.Appendf(nil, `{"email": %q, "password": %q}`, u.Email, apptest.Password)
	login := u.Raw("POST", "/api/v1/auth/login", body, append(headers, "Content-Type", "application/json")...)
	require.Equal(t, http.StatusOK, login.Status, "%s", login.Body)
	var session struct{ AccessToken string }
	require.NoError(t, json.Unmarshal(login.Body, &session))

	var sessions struct {
		Items []struct {
			Address string
			Current bool
		}
	}
	listed := u.Raw("GET", "/api/v1/me/sessions", nil, append(headers, "Authorization", "Bearer "+session.AccessToken)...)
	require.NoError(t, json.Unmarshal(listed.Body, &sessions))
	for _, session := range sessions.Items {
		if session.Current {
			return session.Address
		}
	}
	return ""
}

func TestAClientCannotNameItsOwnAddress(t *testing.T) {
	for name, route := range map[string]func(*proxy, *apptest.Server){
		"the site": func(p *proxy, s *apptest.Server) { p.route(strings.TrimPrefix(s.URL, "http://")) },
		"Compose":  (*proxy).routeAsCompose,
	} {
		t.Run(name, func(t *testing.T) {
			p := newProxy(t)
			// The client is inside the trusted network, as one is that Docker relays from its gateway.
			s := apptest.Start(t, "ALBUMEN_PUBLIC_URL="+p.url(), "ALBUMEN_TRUSTED_PROXIES=127.0.0.0/24")
			route(p, s)
			p.start()
			u := p.through(s.SignUp(), "127.0.0.2")
			require.Equal(t, "127.0.0.2", addressOfLogin(t, u, "X-Forwarded-For", "203.0.113.7"))
		})
	}
}

func TestComposesProxyPassesOnAnIPv6Address(t *testing.T) {
	p := newProxy(t)
	s := apptest.Start(t, p.settings()...)
	p.routeAsCompose(s)
	p.start()
	require.Equal(t, "::1", addressOfLogin(t, p.through(s.SignUp(), "::1"), "X-Forwarded-For", "203.0.113.7"))
}

func TestBehindAnotherProxyAnIPv6HouseholdSharesOneLimit(t *testing.T) {
	p := newProxy(t)
	s := apptest.Start(t, append(p.settings(), "ALBUMEN_RATE_LIMIT=off")...)
	p.route(strings.TrimPrefix(s.URL, "http://"))
	site, err := os.ReadFile(filepath.Join(p.folder, "site.conf"))
	require.NoError(t, err)
	write(t, p.folder, "site.conf", string(site)+"set_real_ip_from 127.0.0.2; real_ip_header X-Forwarded-For;")
	p.start()
	u := p.through(s.SignUp(), "127.0.0.2")
	require.Equal(t, "2001:db8::1", addressOfLogin(t, u, "X-Forwarded-For", "2001:db8::1"))

	refused := func(addresses string) (count int) {
		for i := range 100 {
			if u.Raw("POST", "/api/v1/auth/login", nil, "X-Forwarded-For", fmt.Sprintf(addresses, i)).Status == http.StatusTooManyRequests {
				count++
			}
		}
		return count
	}
	require.Positive(t, refused("2001:db8:a::%x"), "one household")
	require.Zero(t, refused("2001:db8:b:%x::1"), "a hundred households")
	require.Zero(t, refused("203.0.113.%d"), "a hundred IPv4 addresses")
}

func TestAProxyThatIsNotTrustedYetMakesNobodyLocal(t *testing.T) {
	p := newProxy(t)
	s := apptest.Start(t)
	p.route(strings.TrimPrefix(s.URL, "http://"))
	p.start()
	body := fmt.Appendf(nil, `{"email": "first@example.com", "password": %q}`, apptest.Password)
	// The request's host is localhost, which any client can say.
	answer := p.through(s.Visitor(), "127.0.0.2").Raw("POST", "/api/v1/auth/signup", body, "Content-Type", "application/json")
	require.Contains(t, string(answer.Body), "setup_code")
}

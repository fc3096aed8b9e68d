package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func registration(email string) JSON {
	return JSON{"email": email, "password": apptest.Password, "name": "Test"}
}

func TestOnlyOneOfManyFirstAccountsIsAdmitted(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_SIGNUP=invite")
	var racers sync.WaitGroup
	for i := range 5 {
		racers.Go(func() {
			err := s.Visitor().SignUp(t.Context(), fmt.Sprintf("%d@example.com", i), apptest.Password, "Test")
			assert.True(t, err == nil || client.CodeOf(err) == "invitation_required", "%v", err)
		})
	}
	racers.Wait()
	require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM users"))
	require.EqualValues(t, 1, s.Number("SELECT admin FROM users"))
}

func TestClaimingAReachableServerTakesTheSetupCode(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_LISTEN=0.0.0.0:0") // the harness still binds loopback
	visitor, first := s.Visitor(), registration("first@example.com")
	require.Equal(t, true, visitor.Must("GET", "/server", nil)["needsSetupCode"])
	visitor.Refused(403, "setup_code_required", "POST", "/auth/signup", first)
	first["setupCode"] = "AAAA-AAAA-AAAA"
	visitor.Refused(403, "setup_code_required", "POST", "/auth/signup", first)
	first["setupCode"] = " " + strings.ToLower(s.Accounts.SetupCode())
	visitor.Must("POST", "/auth/signup", first)
	require.False(t, s.SignUp().Account().Admin)
}

func TestAnotherSiteCannotClaimAServerOnLoopback(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	body, err := json.Marshal(registration("first@example.com"))
	require.NoError(t, err)
	for _, headers := range [][]string{
		{"Host", "photos.example.com"}, {"Sec-Fetch-Site", "cross-site"}, {"Origin", "https://example.com"},
	} {
		reply := s.Visitor().Raw("POST", "/api/v1/auth/signup", body, append(headers, "Content-Type", "application/json")...)
		require.Equal(t, 403, reply.Status, headers)
	}
	require.True(t, s.SignUp().Account().Admin)
}

func TestEmailCaseAndSpacesDoNotMatter(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).Visitor()
	require.NoError(t, u.SignUp(t.Context(), " Mixed.Case@Example.COM\t", "caf\u00e9 au lait", "Test"))
	require.Equal(t, "mixed.case@example.com", u.Account().Email)
	require.NoError(t, u.LogIn(t.Context(), "MIXED.case@example.com ", "cafe\u0301 au lait"))
	u.Refused(409, "email_taken", "POST", "/auth/signup", registration("mixed.CASE@example.com"))
}

func TestBadRequestsNameTheCauseAndEchoNothing(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).Visitor()
	u.Refused(422, "invalid_email", "POST", "/auth/signup", registration("Name <a@example.com>"))
	u.Refused(422, "invalid_password", "POST", "/auth/signup", JSON{"email": "a@example.com", "password": "short"})
	u.Refused(422, "invalid_time_zone", "POST", "/auth/signup",
		JSON{"email": "a@example.com", "password": apptest.Password, "timeZone": "Mars/Base"})
	problem := u.Refused(422, "invalid_request", "POST", "/auth/login", JSON{"password": "hunter2 hunter2"})
	require.Contains(t, problem.Detail, "email")
	require.NotContains(t, problem.Detail, "hunter2")
	u.Refused(404, "no_such_operation", "GET", "/nothing", nil)

	reply := u.Raw("POST", "/api/v1/auth/login", []byte("{"), "Content-Type", "application/json")
	require.Equal(t, []any{400, "application/problem+json"}, []any{reply.Status, reply.Header.Get("Content-Type")})
}

func TestLoginIsLimitedAndAlikeForUnknownAddresses(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_RATE_LIMIT=on")
	known, other := s.SignUp(), s.SignUp()
	details := map[string]bool{}
	for _, email := range []string{known.Email, "nobody@example.com"} {
		guess := JSON{"email": email, "password": "not the password"}
		for range 10 {
			details[s.Visitor().Refused(401, "invalid_credentials", "POST", "/auth/login", guess).Detail] = true
		}
		s.Visitor().Refused(429, "rate_limited", "POST", "/auth/login", guess)
	}
	require.Len(t, details, 1)
	require.NoError(t, other.LogIn(t.Context(), other.Email, apptest.Password))
}

func TestForgedAndExpiredAccessTokensFail(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	var claims jwt.RegisteredClaims
	_, _, err := jwt.NewParser().ParseUnverified(u.Token(), &claims)
	require.NoError(t, err)
	require.WithinDuration(t, time.Now().Add(15*time.Minute), claims.ExpiresAt.Time, time.Minute)
	expired, endless := claims, claims
	expired.ExpiresAt, endless.ExpiresAt = jwt.NewNumericDate(time.Now().Add(-time.Second)), nil
	key := s.Keys.For("access tokens")[0]
	use := func(method jwt.SigningMethod, claims jwt.Claims, key any) {
		token, err := jwt.NewWithClaims(method, claims).SignedString(key)
		require.NoError(t, err)
		u.SetToken(token)
	}
	for _, forge := range []func(){
		func() { use(jwt.SigningMethodNone, claims, jwt.UnsafeAllowNoneSignatureType) },
		func() { use(jwt.SigningMethodHS512, claims, key) },
		func() { use(jwt.SigningMethodHS256, claims, []byte("another key")) },
		func() { use(jwt.SigningMethodHS256, expired, key) },
		func() { use(jwt.SigningMethodHS256, endless, key) },
	} {
		forge()
		u.Refused(401, "unauthorized", "GET", "/me", nil)
	}
	use(jwt.SigningMethodHS256, claims, key)
	u.Account()
}

func TestTwoTabsRefreshingTogetherBothStaySignedIn(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	require.Zero(t, s.Number("SELECT COUNT(*) FROM refresh_tokens WHERE digest = ?", u.Session().RefreshToken), "stored in the clear")
	tabs := make([]client.Session, 4)
	var together sync.WaitGroup
	for i := range tabs {
		together.Go(func() {
			var err error
			tabs[i], err = u.Refresh(t.Context(), u.Session())
			assert.NoError(t, err)
		})
	}
	together.Wait()
	s.Exec("UPDATE refresh_tokens SET used_at = used_at - 3600000")
	for _, tab := range tabs {
		next, err := u.Refresh(t.Context(), tab)
		require.NoError(t, err)
		u.SetToken(next.AccessToken)
		u.Account()
	}
}

func TestReusingAnOldRefreshTokenEndsItsSession(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	for name, age := range map[string]func(*apptest.User, client.Session) client.Session{
		"later": func(_ *apptest.User, current client.Session) client.Session {
			s.Exec("UPDATE refresh_tokens SET used_at = ? WHERE used_at IS NOT NULL", db.After(-time.Minute))
			return current
		},
		"after its successor": func(u *apptest.User, current client.Session) client.Session {
			next, err := u.Refresh(t.Context(), current)
			require.NoError(t, err)
			return next
		},
	} {
		u, elsewhere := s.SignUp(), s.Visitor()
		require.NoError(t, elsewhere.LogIn(t.Context(), u.Email, apptest.Password))
		stolen := u.Session()
		current, err := u.Refresh(t.Context(), stolen)
		require.NoError(t, err)
		current = age(u, current)

		for _, session := range []client.Session{stolen, current} {
			_, err = u.Refresh(t.Context(), session)
			require.Equal(t, 401, client.StatusOf(err), name)
		}
		u.SetToken(current.AccessToken)
		u.Refused(401, "unauthorized", "GET", "/me", nil)
		elsewhere.Account()
	}
}

func TestABrowserGetsItsRefreshTokenOnlyAsACookie(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	login := fmt.Appendf(nil, `{"email": %q, "password": %q, "useCookie": true}`, u.Email, apptest.Password)
	reply := u.Raw("POST", "/api/v1/auth/login", login, "Content-Type", "application/json")
	for range 2 {
		require.Equal(t, 200, reply.Status)
		require.NotContains(t, string(reply.Body), "refreshToken")
		cookie, err := http.ParseSetCookie(reply.Header.Get("Set-Cookie"))
		require.NoError(t, err)
		require.True(t, cookie.HttpOnly)
		require.Equal(t, http.SameSiteStrictMode, cookie.SameSite)
		reply = u.Raw("POST", "/api/v1/auth/refresh", []byte("{}"),
			"Content-Type", "application/json", "Cookie", cookie.Name+"="+cookie.Value)
	}
}

func TestLoggingOutAndChangingThePasswordEndSessionsAtOnce(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, second := s.SignUp(), s.Visitor()
	require.NoError(t, second.LogIn(t.Context(), u.Email, apptest.Password))
	u.Refused(403, "wrong_password", "POST", "/me/password", JSON{"currentPassword": "a guess!", "newPassword": "a new password"})
	u.Must("POST", "/me/password", JSON{"currentPassword": apptest.Password, "newPassword": "a new password"})
	second.Refused(401, "unauthorized", "GET", "/me", nil)
	require.NoError(t, second.LogIn(t.Context(), u.Email, "a new password"))

	u.Must("POST", "/auth/logout", nil)
	u.Refused(401, "unauthorized", "GET", "/me", nil)
	second.Account()
}

func TestRotatingTheKeysLogsNobodyOut(t *testing.T) {
	t.Parallel()
	old, next := strings.Repeat("a", 32), strings.Repeat("b", 32)
	s := apptest.Start(t, "ALBUMEN_SECRET_KEYS="+old)
	session := s.SignUp().Session()
	s.Stop()

	s = apptest.Join(t, append(s.Environment, "ALBUMEN_SECRET_KEYS="+next+","+old))
	u := s.Visitor()
	u.SetToken(session.AccessToken)
	u.Account()
	s.Stop()

	u = apptest.Join(t, append(s.Environment, "ALBUMEN_SECRET_KEYS="+next)).Visitor()
	u.SetToken(session.AccessToken)
	u.Refused(401, "unauthorized", "GET", "/me", nil)
	u.SetSession(session)
	u.Account()
}

package api_test

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/api"
	"albumen/internal/kit/fault"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func letConfirmationsLapse(s *apptest.Server) { s.Exec("UPDATE sessions SET confirmed_at = 0") }

func requireUnconfirmed(u *apptest.User) {
	u.Refused(403, "confirmation_required", "POST", "/me/tokens", JSON{"name": "x", "scope": "full"})
}

// problemAt posts as a visitor, and returns all that the refusal says.
func problemAt(t *testing.T, s *apptest.Server, path string, in JSON) (problem fault.Problem) {
	t.Helper()
	request, err := json.Marshal(in)
	require.NoError(t, err)
	reply := s.Visitor().Raw(http.MethodPost, api.Prefix+path, request, "Content-Type", "application/json")
	require.NoError(t, json.Unmarshal(reply.Body, &problem))
	return problem
}

func TestAProviderThatGivesNoLoginTimeConfirmsNothing(t *testing.T) {
	t.Parallel()
	s, _ := startWithProvider(t)
	const name = "timeless/a@example.com"
	local, browser := s.SignUp(), s.Visitor()
	local.Must("POST", "/auth/provider/connection", visit(t, local, "timeless/"+local.Email))
	finish(browser, visit(t, browser, name))
	letConfirmationsLapse(s)

	for _, who := range []string{name, "timeless/" + local.Email} {
		finish(browser, visit(t, browser, who))
		requireUnconfirmed(browser)
		browser.Refused(403, "confirmation_required", "POST", "/auth/provider/confirm", visit(t, browser, who))
		requireUnconfirmed(browser)
	}
	finish(browser, visit(t, browser, name))
	browser.Refused(403, "confirmation_required", "POST", "/me/delete", JSON{"password": ""})
	browser.Refused(403, "confirmation_required", "POST", "/me/password", JSON{"currentPassword": "", "newPassword": apptest.Password})
	browser.Refused(403, "confirmation_required", "POST", "/me/totp", nil)
	browser.Refused(409, "totp_not_set_up", "POST", "/me/confirm", JSON{"totp": "123456"})

	// The admin vouches for them instead.
	local.Must("POST", "/me/confirm", JSON{"password": apptest.Password})
	token := local.Must("POST", "/admin/users/"+browser.Account().ID+"/reset", nil)["token"]
	browser.Must("POST", "/auth/reset", JSON{"token": token, "password": apptest.Password})
	finish(browser, plus(visit(t, browser, name), "password", apptest.Password))
	programOf(s, browser, "read")
}

func TestWhoCreatesAnAccountThroughSuchAProviderMaySetAPassword(t *testing.T) {
	t.Parallel()
	s, _ := startWithProvider(t)
	u := s.Visitor()
	require.NotContains(t, u.Must("POST", providerLogin, visit(t, u, "b@example.com")), "offerPassword")
	first := u.Must("POST", providerLogin, visit(t, u, "timeless/a@example.com"))
	require.Equal(t, true, first["offerPassword"])
	require.NotContains(t, u.Must("POST", providerLogin, visit(t, u, "timeless/a@example.com")), "offerPassword")

	u.SetToken(first["accessToken"].(string))
	u.Must("POST", "/me/password", JSON{"currentPassword": "", "newPassword": apptest.Password})
	letConfirmationsLapse(s)
	u.Must("POST", "/me/confirm", JSON{"password": apptest.Password})
	programOf(s, u, "read")
}

func TestTheSecondFactorConfirmsAnAccountWithNoPassword(t *testing.T) {
	t.Parallel()
	s, _ := startWithProvider(t)
	local, u := s.SignUp(), s.Visitor()
	finish(u, visit(t, u, "timeless/a@example.com"))
	secret, recovery := enableTOTP(t, u)
	_, localRecovery := enableTOTP(t, local)
	letConfirmationsLapse(s)
	local.Refused(403, "wrong_password", "POST", "/me/confirm", JSON{"totp": localRecovery[0]})

	next := JSON{"totp": codeAt(t, secret, 30*time.Second)}
	u.Must("POST", "/me/confirm", next)
	programOf(s, u, "read")
	letConfirmationsLapse(s)
	for range 5 {
		u.Refused(403, "invalid_totp", "POST", "/me/confirm", next)
	}
	u.Refused(429, "rate_limited", "POST", "/me/confirm", next)
	requireUnconfirmed(u)

	finish(u, plus(visit(t, u, "timeless/a@example.com"), "totp", recovery[0]))
	programOf(s, u, "read")
}

func TestALockSaysHowLongItLasts(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	secret, _ := enableTOTP(t, u)
	login := JSON{"email": u.Email, "password": apptest.Password, "totp": codeAt(t, secret, time.Hour)}
	require.Zero(t, problemAt(t, s, "/auth/login", login).RetryAfterSeconds)

	s.Exec("UPDATE second_factors SET failures = 20")
	for _, code := range []string{"invalid_totp", "rate_limited"} {
		problem := problemAt(t, s, "/auth/login", login)
		require.Equal(t, code, problem.Code)
		require.InDelta(t, 3600, problem.RetryAfterSeconds, 600)
	}
}

func TestGuessesAtAnOldPasswordDoNotCountAgainstTheNewOne(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_RATE_LIMIT=on")
	boss, u, visitor := s.SignUp(), s.SignUp(), s.Visitor()
	guess := JSON{"email": u.Email, "password": "was it this one?"}
	problem := problemAt(t, s, "/auth/login", guess)
	for tries := 0; problem.Code == "invalid_credentials" && tries < 20; tries++ {
		problem = problemAt(t, s, "/auth/login", guess)
	}
	require.Equal(t, "rate_limited", problem.Code)
	require.Positive(t, problem.RetryAfterSeconds)

	token := boss.Must("POST", "/admin/users/"+u.ID+"/reset", nil)["token"]
	visitor.Must("POST", "/auth/reset", JSON{"token": token, "password": "a new password"})
	visitor.Must("POST", "/auth/login", plus(guess, "password", "a new password"))
}

func TestAResetLinkCanBeCheckedWithoutSpendingIt(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	boss, u, visitor := s.SignUp(), s.SignUp(), s.Visitor()
	offer := func() JSON { return JSON{"token": boss.Must("POST", "/admin/users/"+u.ID+"/reset", nil)["token"]} }
	replaced, link := offer(), offer()
	visitor.Refused(403, "invalid_reset", "POST", "/auth/reset/check", replaced)
	require.Equal(t, u.Email, visitor.Must("POST", "/auth/reset/check", link)["email"])
	visitor.Must("POST", "/auth/reset", plus(link, "password", "a new password"))
	visitor.Refused(403, "invalid_reset", "POST", "/auth/reset/check", link)

	link = offer()
	s.Exec("UPDATE password_resets SET expires_at = 1")
	visitor.Refused(403, "invalid_reset", "POST", "/auth/reset/check", link)
}

func TestAClockThatWasAheadLeavesNoConfirmationAndNoLock(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	secret, _ := enableTOTP(t, u)
	nextYear := db.After(365 * 24 * time.Hour)
	s.Exec("UPDATE sessions SET confirmed_at = ?", nextYear)
	s.Exec("UPDATE second_factors SET failures = 5, locked_until = ?", nextYear)
	requireUnconfirmed(u)
	s.Visitor().Must("POST", "/auth/login", JSON{"email": u.Email, "password": apptest.Password, "totp": codeAt(t, secret, 30*time.Second)})
}

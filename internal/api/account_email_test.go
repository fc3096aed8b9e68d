package api_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestAnAddressIsCorrectedByItsUserOrAnAdmin(t *testing.T) {
	t.Parallel()
	for _, by := range []string{"user", "admin"} {
		t.Run(by, func(t *testing.T) {
			t.Parallel()
			s := apptest.Start(t)
			boss, u, visitor := s.SignUp(), s.SignUp(), s.Visitor()
			caller, method, path := u, "POST", "/me/email"
			if by == "admin" {
				caller, method, path = boss, "PATCH", "/admin/users/"+u.ID
			}
			program := programOf(s, u, "read")
			link := JSON{"token": boss.Must("POST", "/admin/users/"+u.ID+"/reset", nil)["token"]}

			letConfirmationsLapse(s)
			caller.Refused(403, "confirmation_required", method, path, JSON{"email": boss.Email})
			caller.Must("POST", "/me/confirm", JSON{"password": apptest.Password})
			caller.Refused(422, "invalid_email", method, path, JSON{"email": "right.example.com"})
			caller.Refused(409, "email_in_use", method, path, JSON{"email": " " + boss.Email})
			caller.Must(method, path, JSON{"email": u.Email})
			visitor.Must("POST", "/auth/reset/check", link)

			require.Equal(t, "right@example.com", caller.Must(method, path, JSON{"email": " Right@Example.com "})["email"])
			require.Equal(t, "right@example.com", u.Account().Email)
			require.Equal(t, u.ID, program.Account().ID)
			visitor.Refused(403, "invalid_reset", "POST", "/auth/reset/check", link)
			visitor.Refused(401, "invalid_credentials", "POST", "/auth/login", JSON{"email": u.Email, "password": apptest.Password})
			visitor.Must("POST", "/auth/login", JSON{"email": "right@example.com", "password": apptest.Password})
		})
	}
}

func TestAChangedAddressNeitherOpensNorClosesAnAccountAtTheProvider(t *testing.T) {
	t.Parallel()
	s, _ := startWithProvider(t)
	local, u, browser := s.SignUp(), s.Visitor(), s.Visitor()
	account := finish(u, visit(t, u, "a@example.com"))
	u.Must("POST", "/me/email", JSON{"email": "b@example.com"})
	again := finish(browser, visit(t, browser, "a@example.com"))
	require.Equal(t, []string{account.ID, "b@example.com"}, []string{again.ID, again.Email})
	browser.Refused(409, "connect_in_settings", "POST", providerLogin, visit(t, browser, "b@example.com"))

	local.Must("POST", "/me/email", JSON{"email": "c@example.com"})
	back := visit(t, browser, "c@example.com")
	browser.Refused(401, "password_required", "POST", providerLogin, back)
	local.Must("POST", "/me/email", JSON{"email": "d@example.com"})
	browser.Refused(403, "provider_login_failed", "POST", providerLogin, plus(back, "password", apptest.Password))
}

func TestTryingAddressesIsLimited(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_RATE_LIMIT=on")
	other, u := s.SignUp(), s.SignUp()
	for range 10 {
		u.Refused(409, "email_in_use", "POST", "/me/email", JSON{"email": other.Email})
	}
	u.Refused(429, "rate_limited", "POST", "/me/email", JSON{"email": other.Email})
}

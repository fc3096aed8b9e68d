package api_test

import (
	"encoding/json"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/require"

	"albumen/internal/api"
	"albumen/internal/cli/client"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func rowsOf(u *apptest.User, path string) (rows []JSON) {
	for _, item := range u.Must("GET", path, nil)["items"].([]any) {
		rows = append(rows, item.(JSON))
	}
	return rows
}

func programOf(s *apptest.Server, owner *apptest.User, scope string) *apptest.User {
	program := s.Visitor()
	program.SetToken(owner.Must("POST", "/me/tokens", JSON{"name": scope, "scope": scope})["token"].(string))
	return program
}

func codeAt(t *testing.T, secret string, offset time.Duration) string {
	code, err := totp.GenerateCode(secret, time.Now().Add(offset))
	require.NoError(t, err)
	return code
}

func enableTOTP(t *testing.T, u *apptest.User) (secret string, recovery []any) {
	secret = u.Must("POST", "/me/totp", nil)["secret"].(string)
	return secret, u.Must("POST", "/me/totp/enable", JSON{"code": codeAt(t, secret, 0)})["recoveryCodes"].([]any)
}

func TestSessionsAreListedAndEndedOnlyByTheirUser(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, stranger, second, third := s.SignUp(), s.SignUp(), s.Visitor(), s.Visitor()
	require.NoError(t, second.LogIn(t.Context(), u.Email, apptest.Password))
	sessions := rowsOf(u, "/me/sessions")
	require.Len(t, sessions, 2)
	require.Equal(t, []any{true, false, "127.0.0.1"}, []any{sessions[0]["current"], sessions[1]["current"], sessions[1]["address"]})

	path := "/me/sessions/" + sessions[1]["id"].(string)
	stranger.Refused(404, "not_found", "DELETE", path, nil)
	u.Must("DELETE", path, nil)
	second.Refused(401, "unauthorized", "GET", "/me", nil)

	require.NoError(t, third.LogIn(t.Context(), u.Email, apptest.Password))
	u.Must("DELETE", "/me/sessions", nil)
	third.Refused(401, "unauthorized", "GET", "/me", nil)
	require.Len(t, rowsOf(u, "/me/sessions"), 1)
	stranger.Account()
}

func TestAnAPITokenIsShownOnceAndCanEnd(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, program := s.SignUp(), s.Visitor()
	issued := u.Must("POST", "/me/tokens", JSON{"name": "Backup", "scope": "read", "expiresInDays": 30})
	program.SetToken(issued["token"].(string))
	require.Equal(t, u.ID, program.Account().ID)
	listed := rowsOf(u, "/me/tokens")[0]
	require.NotContains(t, listed, "token")
	require.Contains(t, listed, "usedAt")
	require.Zero(t, s.Number("SELECT COUNT(*) FROM api_tokens WHERE digest = ?", issued["token"]))

	s.Exec("UPDATE api_tokens SET expires_at = ?", db.Now())
	program.Refused(401, "unauthorized", "GET", "/me", nil)
	s.Exec("UPDATE api_tokens SET expires_at = NULL")
	path := "/me/tokens/" + issued["id"].(string)
	s.SignUp().Refused(404, "not_found", "DELETE", path, nil)
	program.Account()
	u.Must("DELETE", path, nil)
	program.Refused(401, "unauthorized", "GET", "/me", nil)
}

func TestNoTokenReachesCredentials(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	full := programOf(s, s.SignUp(), "full")
	full.Must("PATCH", "/me", JSON{"name": "Renamed"})
	full.Must("GET", "/admin/overview", nil)
	refused := 0
	for path, item := range api.Document().Paths {
		path = strings.TrimPrefix(path, api.Prefix)
		for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
			credentials := strings.HasPrefix(path, "/auth/") || strings.HasPrefix(path, "/admin/users/") ||
				(strings.HasPrefix(path, "/me/") && path != "/me/heartbeat")
			if op != nil && op.Security != nil && credentials {
				full.Refused(403, "insufficient_scope", op.Method, strings.ReplaceAll(path, "{id}", "x"), JSON{})
				refused++
			}
		}
	}
	require.Greater(t, refused, 20)
}

func TestAnUploadTokenAddsPicturesAndSeesNone(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	uploader, reader := programOf(s, u, "upload"), programOf(s, u, "read")
	albumID := uploader.NewAlbum("From the phone")
	medium := uploader.Add("a.png", apptest.Noise(), albumID)
	require.Equal(t, "ready", medium.State)
	u.Must("POST", "/media/edit", JSON{"ids": []string{medium.ID}, "caption": "private words", "lat": 37.125, "lon": 127.5})

	answers := func(who *apptest.User) string {
		text, err := json.Marshal([]JSON{
			who.Must("GET", "/media/"+medium.ID, nil), who.Must("POST", "/media/lookup", ids(medium.ID)),
			who.Must("GET", "/albums", nil), who.Must("GET", "/albums/"+albumID, nil),
		})
		require.NoError(t, err)
		return string(text)
	}
	for _, private := range []string{`Url":"`, "placeholder", "private words", "37.125"} {
		require.Contains(t, answers(reader), private)
		require.NotContains(t, answers(uploader), private)
	}
	require.Len(t, uploader.Must("POST", "/uploads/check", JSON{"sha256s": []string{medium.SHA256}})["items"], 1)
	uploader.Refused(403, "insufficient_scope", "GET", "/media", nil)
	uploader.Refused(403, "insufficient_scope", "POST", "/media/trash", ids(medium.ID))
	reader.Refused(403, "insufficient_scope", "POST", "/media/trash", ids(medium.ID))
	reader.Refused(403, "insufficient_scope", "POST", "/uploads", JSON{})
}

func TestGraveChangesNeedARecentConfirmation(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, other := s.SignUp(), s.SignUp()
	s.Exec("UPDATE sessions SET confirmed_at = ?", db.After(-11*time.Minute))
	renewed, err := u.Refresh(t.Context(), u.Session())
	require.NoError(t, err)
	u.SetSession(renewed)
	u.Refused(403, "wrong_password", "POST", "/me/confirm", JSON{"password": "a guess"})
	u.Refused(403, "confirmation_required", "POST", "/me/tokens", JSON{"name": "x", "scope": "read"})
	u.Refused(403, "confirmation_required", "PATCH", "/admin/users/"+other.ID, JSON{"admin": true})
	for _, route := range []string{
		"POST /me/totp", "DELETE /me/totp", "POST /me/totp/recovery-codes",
		"DELETE /admin/users/" + other.ID, "POST /admin/users/" + other.ID + "/reset",
	} {
		method, path, _ := strings.Cut(route, " ")
		u.Refused(403, "confirmation_required", method, path, nil)
	}
	u.Must("POST", "/me/confirm", JSON{"password": apptest.Password})
	programOf(s, u, "read")
}

func TestEachSecondFactorCodeWorksOnce(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, elsewhere := s.SignUp(), s.Visitor()
	secret := u.Must("POST", "/me/totp", nil)["secret"].(string)
	u.Refused(422, "invalid_totp", "POST", "/me/totp/enable", JSON{"code": codeAt(t, secret, time.Hour)})
	require.NoError(t, elsewhere.LogIn(t.Context(), u.Email, apptest.Password), "a set-up that wasn't finished asks for nothing")
	first := codeAt(t, secret, 0)
	recovery := u.Must("POST", "/me/totp/enable", JSON{"code": first})["recoveryCodes"].([]any)
	elsewhere.Refused(401, "unauthorized", "GET", "/me", nil)
	u.Refused(409, "totp_enabled", "POST", "/me/totp", nil)

	visitor, login := s.Visitor(), JSON{"email": u.Email, "password": apptest.Password}
	visitor.Refused(401, "totp_required", "POST", "/auth/login", login)
	visitor.Refused(401, "invalid_credentials", "POST", "/auth/login", JSON{"email": u.Email, "password": "a guess", "totp": recovery[0]})
	visitor.Refused(401, "invalid_totp", "POST", "/auth/login", plus(login, "totp", first))

	next := codeAt(t, secret, 30*time.Second)
	misread := strings.NewReplacer("O", "0", "L", "1", "B", "8", "G", "9").Replace(strings.ToUpper(recovery[0].(string)))
	for _, code := range []string{next[:3] + " " + next[3:], " " + misread} {
		var admitted atomic.Int32
		var racers sync.WaitGroup
		for range 3 {
			racers.Go(func() {
				if s.Visitor().LogInWith(t.Context(), client.LogInRequest{Email: u.Email, Password: apptest.Password, TOTP: code}) == nil {
					admitted.Add(1)
				}
			})
		}
		racers.Wait()
		require.EqualValues(t, 1, admitted.Load())
	}
	require.EqualValues(t, 9, u.Must("GET", "/me/security", nil)["recoveryCodesLeft"])
	require.Zero(t, s.Number("SELECT COUNT(*) FROM recovery_codes WHERE LENGTH(digest) <> 64"))

	u.Must("POST", "/me/totp/recovery-codes", nil)
	visitor.Refused(401, "invalid_totp", "POST", "/auth/login", plus(login, "totp", recovery[1]))
	u.Must("DELETE", "/me/totp", nil)
	visitor.Must("POST", "/auth/login", login)
	require.Zero(t, s.Number("SELECT COUNT(*) FROM recovery_codes"))
}

func TestGuessingCodesLocksForEverLonger(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, visitor := s.SignUp(), s.Visitor()
	secret, recovery := enableTOTP(t, u)
	login := JSON{"email": u.Email, "password": apptest.Password, "totp": codeAt(t, secret, time.Hour)}
	for range 5 {
		visitor.Refused(401, "invalid_totp", "POST", "/auth/login", login)
	}
	visitor.Refused(429, "rate_limited", "POST", "/auth/login", plus(login, "totp", codeAt(t, secret, 30*time.Second)))

	s.Exec("UPDATE second_factors SET locked_until = 0")
	doubled := db.After(time.Minute)
	visitor.Refused(401, "invalid_totp", "POST", "/auth/login", login)
	require.GreaterOrEqual(t, s.Number("SELECT locked_until FROM second_factors"), doubled)

	visitor.Must("POST", "/auth/login", plus(login, "totp", recovery[0]))
	visitor.Must("POST", "/auth/login", plus(login, "totp", codeAt(t, secret, 30*time.Second)))
}

package api_test

import (
	"encoding/json"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/library"
	"albumen/internal/ops/admin"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

func TestAnInvitationAdmitsOnePerson(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_SIGNUP=invite")
	boss, visitor := s.SignUp(), s.Visitor()
	invite := func() JSON { return boss.Must("POST", "/admin/invitations", JSON{"note": "할머니"}) }
	join := func(email string, invitation JSON) JSON {
		return plus(registration(email), "invitation", invitation["token"])
	}

	used := invite()
	require.Equal(t, "할머니", rowsOf(boss, "/admin/invitations")[0]["note"])
	visitor.Must("POST", "/auth/invitation", JSON{"token": used["token"]})
	visitor.Refused(409, "email_taken", "POST", "/auth/signup", join(boss.Email, used)) // which doesn't spend it
	var racers sync.WaitGroup
	for _, email := range []string{"a@example.com", "b@example.com", "c@example.com"} {
		racers.Go(func() {
			err := visitor.Do(t.Context(), "POST", "/auth/signup", join(email, used), nil)
			assert.True(t, err == nil || client.CodeOf(err) == "invalid_invitation", "%v", err)
		})
	}
	racers.Wait()
	require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM users WHERE admin = 0"))

	withdrawn, expired := invite(), invite()
	boss.Must("DELETE", "/admin/invitations/"+withdrawn["id"].(string), nil)
	s.Exec("UPDATE invitations SET expires_at = ?", db.Now())
	for _, invitation := range []JSON{used, withdrawn, expired} {
		visitor.Refused(403, "invalid_invitation", "POST", "/auth/invitation", JSON{"token": invitation["token"]})
		visitor.Refused(403, "invalid_invitation", "POST", "/auth/signup", join("d@example.com", invitation))
	}
	require.Empty(t, rowsOf(boss, "/admin/invitations"))
}

func TestAnAdminLimitsDisablesAndDeletes(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	boss, u := s.SignUp(), s.SignUp()
	path, picture := "/admin/users/"+u.ID, apptest.Noise()
	u.Refused(403, "admin_required", "PATCH", path, JSON{"admin": true})
	medium := u.Add("a.png", picture, "")
	boss.Refused(404, "not_found", "GET", "/media/"+medium.ID, nil)

	users, err := client.List[admin.ManagedUser](t.Context(), boss.Client, "/admin/users")
	require.NoError(t, err)
	listed := slices.IndexFunc(users, func(m admin.ManagedUser) bool { return m.ID == u.ID })
	require.EqualValues(t, len(picture), users[listed].Storage.UsedBytes)
	cursor := boss.Must("GET", "/admin/users?limit=1", nil)["nextCursor"].(string)
	require.Equal(t, users[1].ID, rowsOf(boss, "/admin/users?limit=1&cursor="+cursor)[0]["id"])

	boss.Must("PATCH", path, JSON{"limitBytes": 1})
	_, err = u.Upload(t.Context(), "b.png", apptest.Noise(), "")
	require.Equal(t, "quota_exceeded", client.CodeOf(err))
	require.Equal(t, picture, u.Raw("GET", u.Get(medium.ID).OriginalURL, nil).Body)

	program := programOf(s, u, "full")
	require.Equal(t, true, boss.Must("PATCH", path, JSON{"disabled": true})["disabled"])
	u.Refused(401, "unauthorized", "GET", "/me", nil)
	program.Refused(401, "unauthorized", "GET", "/me", nil)
	require.Equal(t, "account_disabled", client.CodeOf(u.LogIn(t.Context(), u.Email, apptest.Password)))
	boss.Must("PATCH", path, JSON{"disabled": false})
	program.Account()
	require.NoError(t, u.LogIn(t.Context(), u.Email, apptest.Password))

	enableTOTP(t, u)
	boss.Must("POST", path+"/reset", nil)
	boss.Must("DELETE", path, nil)
	program.Refused(401, "unauthorized", "GET", "/me", nil)
	boss.Refused(404, "not_found", "DELETE", path, nil)
	for _, table := range []string{"api_tokens", "second_factors", "recovery_codes", "password_resets"} {
		require.Zero(t, s.Number("SELECT COUNT(*) FROM "+table), table)
	}
	require.Equal(t, 1, s.Purge().Accounts)
}

func TestOneEnabledAdminAlwaysRemains(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	a, b := s.SignUp(), s.SignUp()
	a.Must("PATCH", "/admin/users/"+b.ID, JSON{"admin": true, "disabled": true})
	a.Refused(409, "last_admin", "PATCH", "/admin/users/"+a.ID, JSON{"admin": false})
	a.Refused(409, "last_admin", "PATCH", "/admin/users/"+a.ID, JSON{"disabled": true})
	a.Refused(409, "last_admin", "DELETE", "/admin/users/"+a.ID, nil)
	a.Refused(409, "last_admin", "POST", "/me/delete", JSON{"password": apptest.Password})

	// Each removes the other, or both remove themselves. The features are called directly, so that no round needs a login.
	a.Must("PATCH", "/admin/users/"+b.ID, JSON{"disabled": false})
	require.NoError(t, b.LogIn(t.Context(), b.Email, apptest.Password))
	s.Drain()
	removeEachOther(t, s, a, b)
}

func removeEachOther(t *testing.T, s *apptest.Server, pair ...*apptest.User) {
	admins := admin.Admin{DB: s.DB, Accounts: s.Accounts, Library: s.Library, Presence: s.Presence}
	var removals [2]func(target string, change admin.UserChange)
	for i, u := range pair {
		who, err := s.Accounts.Authenticate(t.Context(), u.Token())
		require.NoError(t, err)
		removals[i] = func(target string, change admin.UserChange) {
			_, _ = admins.ChangeUser(t.Context(), who, target, change)
		}
	}
	var changes [2]admin.UserChange
	changes[0].Admin, changes[1].Disabled = new(false), new(true)
	for round := range 40 {
		s.Exec("UPDATE users SET admin = 1, disabled_at = NULL")
		var racers sync.WaitGroup
		for i, remove := range removals {
			racers.Go(func() { remove(pair[(i+round)%2].ID, changes[round>>(i+1)%2]) })
		}
		racers.Wait()
		require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM users WHERE admin = 1 AND disabled_at IS NULL"), "round %d", round)
	}
}

func TestAResetShutsOthersOutAndLeavesTheSecondFactor(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	boss, u, visitor := s.SignUp(), s.SignUp(), s.Visitor()
	enableTOTP(t, u)
	program := programOf(s, u, "full")
	offer := func(by *apptest.User, to *apptest.User) JSON {
		return JSON{"token": by.Must("POST", "/admin/users/"+to.ID+"/reset", nil)["token"], "password": "a new password"}
	}
	expired := offer(boss, u)
	s.Exec("UPDATE password_resets SET expires_at = ?", db.Now())
	visitor.Refused(403, "invalid_reset", "POST", "/auth/reset", expired)

	boss.Must("PATCH", "/admin/users/"+u.ID, JSON{"admin": true})
	keptByAFormerAdmin := offer(u, boss)
	boss.Must("PATCH", "/admin/users/"+u.ID, JSON{"admin": false})
	visitor.Refused(403, "invalid_reset", "POST", "/auth/reset", keptByAFormerAdmin)

	replaced, reset := offer(boss, u), offer(boss, u)
	visitor.Refused(403, "invalid_reset", "POST", "/auth/reset", replaced)
	visitor.Refused(422, "invalid_password", "POST", "/auth/reset", plus(reset, "password", "short"))
	require.Equal(t, JSON{"email": u.Email}, visitor.Must("POST", "/auth/reset", reset))
	visitor.Refused(403, "invalid_reset", "POST", "/auth/reset", reset)
	u.Refused(401, "unauthorized", "GET", "/me", nil)
	program.Refused(401, "unauthorized", "GET", "/me", nil)
	require.Equal(t, "invalid_credentials", client.CodeOf(u.LogIn(t.Context(), u.Email, apptest.Password)))
	require.Equal(t, "totp_required", client.CodeOf(u.LogIn(t.Context(), u.Email, "a new password")))
}

func TestAnAdminSeesFailuresWithoutNamesAndRetriesThem(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	boss, u := s.SignUp(), s.SignUp()
	picture, page := apptest.Noise(), []byte("<html>no picture</html>")
	good, bad := u.Add("good.png", picture, ""), u.Add("private name.jpg", page, "")
	s.Drain()
	s.Exec(`INSERT INTO outbox (lane, topic, user_id, payload, created_at, due_at, attempts, last_error, dead_at)
		VALUES ('background', 'media.render_again', ?, ?, 1, ?, 20, 'read "https://store.example/key?signature=secret": reset', 1)`,
		u.ID, `{"mediaId": "`+good.ID+`"}`, int64(1<<62))

	var overview admin.Overview
	require.NoError(t, boss.Do(t.Context(), "GET", "/admin/overview", nil, &overview))
	const oneQuota = 100 << 30 // the first account has none
	require.Equal(t, []int64{2, 2, 1, oneQuota, int64(len(picture) + len(page))},
		[]int64{int64(overview.Users), overview.Media, overview.Failed, overview.Storage.LimitBytes, overview.Storage.UsedBytes})
	require.Contains(t, overview.Queues, admin.Queue{Name: "background", Dead: 1})

	failures, letters := rowsOf(boss, "/admin/failures"), rowsOf(boss, "/admin/dead-letters")
	require.Equal(t, []any{bad.Failure, 1.0}, []any{failures[0]["cause"], failures[0]["count"]})
	shown, err := json.Marshal([]any{failures, letters})
	require.NoError(t, err)
	for _, private := range []string{"private name", bad.ID, good.ID, "secret"} {
		require.NotContains(t, string(shown), private)
	}

	version := func() int64 {
		s.Drain()
		return s.Number("SELECT version FROM media WHERE id = ?", good.ID)
	}
	before := version()
	require.Zero(t, boss.Must("POST", "/admin/dead-letters/retry", ids([]string{}...))["queued"])
	require.EqualValues(t, 1, boss.Must("POST", "/admin/dead-letters/retry", ids(letters[0]["id"].(string)))["queued"])
	require.EqualValues(t, 1, boss.Must("POST", "/admin/render", JSON{"media": "failed"})["queued"])
	require.Equal(t, before+1, version())
	require.EqualValues(t, 2, boss.Must("POST", "/admin/render", JSON{"media": "all"})["queued"])
	require.Equal(t, before+2, version())
	require.Empty(t, rowsOf(boss, "/admin/dead-letters"))
}

func TestTheOverviewAddsUpTheShelvesOfLivingAccounts(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	boss, u, leaver := s.SignUp(), s.SignUp(), s.SignUp()
	favourite := boss.Add("a.png", apptest.Noise(), boss.NewAlbum("Trip"))
	archived := u.Add("b.png", apptest.Noise(), "")
	trashed := u.Add("c.png", apptest.Noise(), "")
	require.NoError(t, boss.Edit(t.Context(), client.Edit{Favourite: new(true)}, favourite.ID))
	require.NoError(t, u.Edit(t.Context(), client.Edit{Archived: new(true)}, archived.ID))
	require.NoError(t, u.Trash(t.Context(), trashed.ID))
	leaver.Add("d.png", apptest.Noise(), "")
	boss.Must("DELETE", "/admin/users/"+leaver.ID, nil)
	media := func() any { return boss.Must("GET", "/admin/overview", nil)["media"] }
	require.EqualValues(t, 3, media())

	s.Exec("UPDATE list_months SET total = 1000000 WHERE list_id = ?", library.Main.ListID(boss.ID))
	require.EqualValues(t, 1_000_002, media(), "it reads the counts, and not each medium")
}

package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/ops/backup"
	"albumen/internal/testkit/apptest"
)

const newPassword = "a password that nobody has seen"

func logInAgain(t *testing.T, s *apptest.Server, u *apptest.User) *apptest.User {
	t.Helper()
	again := s.Visitor()
	again.ID, again.Email = u.ID, u.Email
	require.NoError(t, again.LogIn(t.Context(), u.Email, apptest.Password))
	return again
}

// ways is two or more of each way into an installation: one to keep, and the others to revoke.
type ways struct {
	admin, owner, kept, removed, demoted, disabled, deleted, otherDevice *apptest.User

	album, deletedAlbum string
	insult              string // the path of a comment
	tokens, links       map[string]JSON
}

func openWays(t *testing.T, s *apptest.Server) ways {
	w := ways{
		admin: s.SignUp(), owner: s.SignUp(), kept: s.SignUp(), removed: s.SignUp(), demoted: s.SignUp(),
		disabled: s.SignUp(), deleted: s.SignUp(), tokens: map[string]JSON{}, links: map[string]JSON{},
	}
	w.album, w.deletedAlbum = w.owner.NewAlbum("Party"), w.owner.NewAlbum("Regretted")
	photo := w.owner.Add("owner's.png", apptest.Noise(), w.album)
	for _, u := range []*apptest.User{w.kept, w.demoted, w.admin} {
		u.Must("POST", "/media/"+u.Add("portrait.png", apptest.Noise(), "").ID+"/faces", JSON{"name": "Mina"})
	}
	for _, member := range []*apptest.User{w.kept, w.removed, w.demoted} {
		w.owner.Must("POST", "/albums/"+w.album+"/members", JSON{"email": member.Email, "role": "contributor"})
		member.Must("POST", "/albums/"+w.album+"/accept", nil)
	}
	w.removed.Add("withdrawn.png", apptest.Noise(), w.album)
	w.deleted.Add("of a deleted account.png", apptest.Noise(), "")
	for _, name := range []string{"kept", "revoked"} {
		w.tokens[name] = w.owner.Must("POST", "/me/tokens", JSON{"name": name, "scope": "full"})
	}
	for _, name := range []string{"kept", "revoked", "locked", "narrowed"} {
		w.links[name] = w.owner.Must("POST", "/albums/"+w.album+"/links", JSON{"showPositions": true, "uploadCapBytes": 1 << 20})
	}
	w.owner.Must("PATCH", w.link("narrowed"), JSON{"allowReactions": true})
	for _, text := range []string{"kept", "an insult"} {
		said := s.Guest().Must("POST", w.visit("narrowed")+"/media/"+photo.ID+"/comments", JSON{"name": "Guest", "text": text})
		w.insult = "/albums/" + w.album + "/reactions/" + said["id"].(string)
	}
	w.links["of a deleted album"] = w.owner.Must("POST", "/albums/"+w.deletedAlbum+"/links", JSON{})
	w.admin.Must("PATCH", "/admin/users/"+w.demoted.ID, JSON{"admin": true})
	w.admin.Must("POST", "/admin/invitations", JSON{})
	w.otherDevice = logInAgain(t, s, w.owner)
	return w
}

func (w ways) link(name string) string {
	return "/albums/" + w.album + "/links/" + w.links[name]["id"].(string)
}

func (w ways) visit(name string) string { return "/links/" + w.links[name]["token"].(string) }

func (w ways) revoke() {
	w.demoted.Must("PUT", "/me/people", JSON{"on": false})
	w.admin.Must("PUT", "/me/people", JSON{"on": false})
	w.admin.Must("PUT", "/me/people", JSON{"on": true})
	w.owner.Must("DELETE", "/me/tokens/"+w.tokens["revoked"]["id"].(string), nil)
	w.owner.Must("DELETE", w.link("revoked"), nil)
	w.owner.Must("PATCH", w.link("locked"), JSON{"password": "sesame"})
	w.owner.Must("PATCH", w.link("narrowed"), JSON{
		"allowDownloads": false, "showPositions": false, "uploadCapBytes": 0, "expiresAt": "2200-01-01T00:00:00Z",
	})
	w.owner.Must("PATCH", w.link("narrowed"), JSON{"allowReactions": false})
	w.owner.Must("DELETE", w.insult, nil)
	w.owner.Must("DELETE", "/albums/"+w.deletedAlbum, nil)
	w.owner.Must("DELETE", "/albums/"+w.album+"/members/"+w.removed.ID, nil)
	w.owner.Must("PATCH", "/albums/"+w.album+"/members/"+w.demoted.ID, JSON{"role": "viewer"})
	w.owner.Must("POST", "/me/password", JSON{"currentPassword": apptest.Password, "newPassword": newPassword})
	w.admin.Must("PATCH", "/admin/users/"+w.demoted.ID, JSON{"admin": false})
	w.admin.Must("PATCH", "/admin/users/"+w.disabled.ID, JSON{"disabled": true})
	w.admin.Must("DELETE", "/admin/users/"+w.deleted.ID, nil)
}

func (w ways) requireStillRevoked(t *testing.T, s *apptest.Server) {
	visitor, program := s.Visitor(), s.Visitor()
	visitor.Refused(http.StatusNotFound, "not_found", "GET", w.visit("revoked"), nil)
	visitor.Refused(http.StatusNotFound, "not_found", "GET", w.visit("of a deleted album"), nil)
	require.Equal(t, http.StatusUnauthorized, client.StatusOf(visitor.Do(t.Context(), "GET", w.visit("locked")+"/media", nil, nil)))
	visitor.Must("POST", w.visit("locked")+"/unlock", JSON{"password": "sesame"})
	require.Equal(t, []string{"owner's.png"}, visitor.Names(w.visit("kept")+"/media"))
	program.SetToken(w.tokens["revoked"]["token"].(string))
	program.Refused(http.StatusUnauthorized, "unauthorized", "GET", "/me", nil)
	program.SetToken(w.tokens["kept"]["token"].(string))
	narrowed := program.Must("PATCH", w.link("narrowed"), JSON{})
	require.Equal(t, []any{false, false, 0.0, "2200-01-01T00:00:00Z"},
		[]any{narrowed["allowDownloads"], narrowed["showPositions"], narrowed["uploadCapBytes"], narrowed["expiresAt"]})
	visitor.Refused(http.StatusForbidden, "reactions_off", "GET", w.visit("narrowed")+"/reactions", nil)
	said := saidIn(t, program, w.album)
	require.Len(t, said, 1)
	require.Contains(t, said[0], "kept")

	visitor.Refused(http.StatusUnauthorized, "unauthorized", "POST", "/auth/refresh",
		JSON{"refreshToken": w.otherDevice.Session().RefreshToken})
	require.Zero(t, s.Number("SELECT COUNT(*) FROM invitations"))
	for _, shutOut := range []*apptest.User{w.owner, w.disabled, w.deleted} {
		require.Error(t, s.Visitor().LogIn(t.Context(), shutOut.Email, apptest.Password))
	}
	require.NoError(t, s.Visitor().LogIn(t.Context(), w.owner.Email, newPassword))
	logInAgain(t, s, w.removed).Refused(http.StatusNotFound, "not_found", "GET", "/albums/"+w.album, nil)
	require.Equal(t, "contributor", logInAgain(t, s, w.kept).Must("GET", "/albums/"+w.album, nil)["role"])
	demoted := logInAgain(t, s, w.demoted)
	require.Equal(t, "viewer", demoted.Must("GET", "/albums/"+w.album, nil)["role"])
	require.Equal(t, false, demoted.Must("GET", "/me", nil)["admin"])
	require.Equal(t, false, demoted.Must("GET", "/me/people", nil)["on"])
	for _, table := range []string{"people", "faces"} {
		require.Zero(t, s.Number("SELECT COUNT(*) FROM "+table+" WHERE user_id <> ?", w.kept.ID), table)
		require.EqualValues(t, 1, s.Number("SELECT COUNT(*) FROM "+table), table)
	}

	// A restore may be meant to undo a deletion, so the admin can still let that account in.
	logInAgain(t, s, w.admin).Must("PATCH", "/admin/users/"+w.deleted.ID, JSON{"disabled": false})
	require.Equal(t, []string{"of a deleted account.png"}, logInAgain(t, s, w.deleted).Names("/media"))
}

func TestWhatWasRevokedStaysRevokedUnderAnOlderDatabase(t *testing.T) {
	t.Parallel()
	for name, save := range waysBackOnProfile() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Start(t)
			w := openWays(t, s)
			putBack := save(t, s)
			w.revoke()
			s.Stop()
			putBack()
			w.requireStillRevoked(t, apptest.Join(t, s.Environment))
		})
	}
}

func TestARevocationReachesTheStoreWithoutAnOrderlyStop(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	w := openWays(t, s)
	putBack := waysBack["a dump by another tool"](t, s)
	s.Stop()

	killed := apptest.Serve(t, strings.TrimPrefix(s.URL, "http://"), s.Environment)
	w.revoke()
	watcher := apptest.Open(t, s.Environment)
	require.Eventually(t, func() bool {
		waiting, err := watcher.DB.Primary(t.Context()).Exists("SELECT 1 FROM revocations WHERE copied = 0")
		return err == nil && !waiting
	}, apptest.Patience, 20*time.Millisecond)
	killed.Kill()
	require.NoError(t, watcher.Close())
	putBack()
	w.requireStillRevoked(t, apptest.Join(t, s.Environment))
}

func TestAnOlderBackupLearnsOfRevocationsFromTheNewest(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	w := openWays(t, s)
	older := batchJSON[backup.Made](t, 0, s.Environment, "backup", place)
	w.revoke()
	batch(t, 0, s.Environment, "backup", place)

	newMachine := apptest.Environment(t)
	batch(t, 0, newMachine, "restore", place, "--backup", older.ID)
	w.requireStillRevoked(t, apptest.Join(t, newMachine))
}

func TestOwnersAreAskedToReviewWhatARestoreCannotKnow(t *testing.T) {
	t.Parallel()
	s, place := apptest.Start(t), t.TempDir()
	first, second := s.SignUp(), s.SignUp()
	require.NotContains(t, first.Must("GET", "/me", nil), "restoredAt")
	batch(t, 0, s.Environment, "backup", place)

	newMachine := apptest.Environment(t)
	batch(t, 0, newMachine, "restore", place)
	s = apptest.Join(t, newMachine)
	first, second = logInAgain(t, s, first), logInAgain(t, s, second)
	require.Contains(t, first.Must("GET", "/me", nil), "restoredAt")
	first.Must("POST", "/me/reviewed", nil)
	require.NotContains(t, first.Must("GET", "/me", nil), "restoredAt")
	require.Contains(t, second.Must("GET", "/me", nil), "restoredAt")
	require.NotContains(t, s.SignUp().Must("GET", "/me", nil), "restoredAt")
}

func TestARestoreLeavesAnAdmin(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	former := s.SignUp()
	putBack := waysBack["a backup"](t, s)
	successor := s.SignUp()
	former.Must("PATCH", "/admin/users/"+successor.ID, JSON{"admin": true})
	successor.Must("PATCH", "/admin/users/"+former.ID, JSON{"admin": false, "disabled": true})
	s.Stop()
	putBack()
	logInAgain(t, apptest.Join(t, s.Environment), former).Must("GET", "/admin/users", nil)
}

package main

import (
	"net/http"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestWhatLeftASharedAlbumStaysOutOfSightUnderAnOlderDatabase(t *testing.T) {
	t.Parallel()
	for _, way := range []string{"a backup", "a dump by another tool"} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			s := apptest.Start(t)
			owner, member := s.SignUp(), s.SignUp()
			linked, joined, private := owner.NewAlbum("Linked"), owner.NewAlbum("Joined"), owner.NewAlbum("Private")
			link := owner.NewLink(linked, JSON{})
			owner.Admit(joined, member, "viewer")
			all := []string{"kept", "taken out", "trashed", "deleted", "trashed and brought back"}
			media := map[string]JSON{}
			for _, name := range all {
				media[name] = JSON{"ids": []string{owner.Add(name, apptest.Noise(), linked).ID}}
				owner.Must("POST", "/albums/"+joined+"/media", media[name])
				owner.Must("POST", "/albums/"+private+"/media", media[name])
			}
			putBack := waysBack[way](t, s)

			for _, albumID := range []string{linked, joined, private} {
				owner.Must("POST", "/albums/"+albumID+"/media/remove", media["taken out"])
			}
			for _, name := range []string{"trashed", "deleted", "trashed and brought back"} {
				owner.Must("POST", "/media/trash", media[name])
			}
			owner.Must("POST", "/media/delete", media["deleted"])
			owner.Must("POST", "/media/restore", media["trashed and brought back"])
			s.Stop()
			putBack()

			s = apptest.Join(t, s.Environment)
			inSight := []string{"kept", "trashed and brought back"}
			require.ElementsMatch(t, inSight, s.Visitor().Names(link.Path+"/media"))
			require.ElementsMatch(t, inSight, logInAgain(t, s, member).Names("/media?albumId="+joined))
			// A private album is listed by the replica, which may not have caught up with the restore yet.
			require.EqualValues(t, len(all), s.Number("SELECT COUNT(*) FROM entries WHERE list_id = ?", private),
				"a restore still undoes a mistake")
		})
	}
}

func turnOnTwoSteps(t *testing.T, u *apptest.User) (recoveryCodes []any) {
	code, err := totp.GenerateCode(u.Must("POST", "/me/totp", nil)["secret"].(string), time.Now())
	require.NoError(t, err)
	return u.Must("POST", "/me/totp/enable", JSON{"code": code})["recoveryCodes"].([]any)
}

func TestTwoStepLoginStaysAsStrictUnderAnOlderDatabase(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	late, renewed, regretful := s.SignUp(), s.SignUp(), s.SignUp()
	login := func(u *apptest.User, code any) JSON {
		return JSON{"email": u.Email, "password": apptest.Password, "totp": code}
	}
	leaked := turnOnTwoSteps(t, renewed)
	putBack := waysBack["a backup"](t, s)

	codes := turnOnTwoSteps(t, late)
	s.Visitor().Must("POST", "/auth/login", login(late, codes[0]))
	fresh := renewed.Must("POST", "/me/totp/recovery-codes", nil)["recoveryCodes"].([]any)
	turnOnTwoSteps(t, regretful)
	regretful.Must("DELETE", "/me/totp", nil)
	s.Stop()
	putBack()

	visitor := apptest.Join(t, s.Environment).Visitor()
	visitor.Refused(http.StatusUnauthorized, "totp_required", "POST", "/auth/login", login(late, ""))
	visitor.Refused(http.StatusUnauthorized, "invalid_totp", "POST", "/auth/login", login(late, codes[0]))
	visitor.Must("POST", "/auth/login", login(late, codes[1]))
	visitor.Refused(http.StatusUnauthorized, "invalid_totp", "POST", "/auth/login", login(renewed, leaked[0]))
	visitor.Must("POST", "/auth/login", login(renewed, fresh[0]))
	visitor.Must("POST", "/auth/login", login(regretful, ""))
}

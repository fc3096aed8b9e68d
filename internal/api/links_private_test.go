package api_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/password"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestALinkShowsOnlyTheOwnersOwnPositions(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, heir, visitor := s.SignUp(), s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Wedding")
	owner.Admit(albumID, heir, "contributor")
	owner.Add("owners.jpg", placedPhoto(t), albumID)
	heir.Add("heirs.jpg", placedPhoto(t), albumID)
	edit(owner, JSON{"lat": 0, "lon": 0}, owner.Add("home.jpg", placedPhoto(t), albumID).ID)

	// What guests sent stays theirs when its link is gone, and in whichever album it is.
	inbox := owner.NewLink(albumID, JSON{"uploadCapBytes": 1 << 20})
	live := fixture.Options{Lat: 33.4996, Lon: 126.5312, ContentID: "11111111-2222-3333-4444-555555555555"}
	guest := asGuest(t, visitor, inbox, "one")
	still := guest.upload(fixture.JPEG(t, live))
	guest.upload(fixture.MP4(t, live))
	heirsInbox := heir.NewLink(heir.NewAlbum("Party"), JSON{"uploadCapBytes": 1 << 20})
	heir.Must("POST", "/albums/"+albumID+"/media", ids(asGuest(t, visitor, heirsInbox, "two").upload(placedPhoto(t))))
	s.Drain()
	owner.Must("DELETE", inbox.Settings, nil)
	require.NotNil(t, owner.Get(still).Lat)
	require.NotEmpty(t, owner.Get(still).ClipID)

	link := owner.NewLink(albumID, JSON{"showPositions": true})
	requireOnly := func(located string) {
		t.Helper()
		listed := visitor.Must("GET", link.Path+"/media", nil)["items"].([]any)
		require.Len(t, listed, 5)
		for _, item := range listed {
			medium := item.(JSON)
			told := []any{medium["lat"], medium["lon"], medium["place"], medium["keywords"], medium["sha256"]}
			require.Equal(t, medium["name"] != located, fmt.Sprint(told) == "[<nil> <nil> <nil> [] ]", "%s: %v", medium["name"], told)
			if url, plays := medium["playbackUrl"].(string); plays {
				require.Empty(t, placedAmong(t, map[string][]byte{"clip": fetch(t, visitor, url)}))
			}
		}
		require.ElementsMatch(t, []string{"original of " + located, "zipped " + located}, placedAmong(t, everythingAt(t, visitor, link)))
	}
	requireOnly("owners.jpg")
	owner.Must("POST", "/albums/"+albumID+"/owner", JSON{"userId": heir.ID})
	heir.Must("PATCH", link.Settings, JSON{"showPositions": true})
	requireOnly("heirs.jpg")
}

func TestTheNextOwnerGetsNothingThatTheLastOneKeptToThemselves(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	heir, invitee := s.SignUp(), s.SignUp()
	for way, pass := range map[string]func(owner *apptest.User, album string){
		"handed over": func(owner *apptest.User, album string) { owner.Must("POST", album+"/owner", JSON{"userId": heir.ID}) },
		"inherited":   func(owner *apptest.User, _ string) { deleteAccount(owner) },
	} {
		owner := s.SignUp()
		albumID := owner.NewAlbum("Trip")
		album := "/albums/" + albumID
		owner.Admit(albumID, heir, "contributor")
		owner.Must("POST", album+"/members", JSON{"email": invitee.Email, "role": "viewer"})
		link := owner.NewLink(albumID, JSON{"label": "For the awful in-laws", "uploadCapBytes": 1 << 20})
		asGuest(t, s.Visitor(), link, "").upload(apptest.Noise())
		before := invitee.Must("GET", "/me", nil)["revision"]

		pass(owner, album)
		links := heir.Must("GET", album+"/links", nil)
		require.Subset(t, []any{""}, column(links, "label"), way)
		require.Subset(t, []any{0.0}, column(links, "uploadedBytes"), way)
		require.NotContains(t, column(heir.Must("GET", album+"/members", nil), "email"), invitee.Email, way)
		require.Empty(t, invitee.Must("GET", "/albums/invitations", nil)["items"], "it would show the heir's address")
		require.Greater(t, invitee.Must("GET", "/me", nil)["revision"], before, way)
	}
}

func TestAnAlbumNeverPassesToADisabledAccount(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	admin, owner, disabled, later := s.SignUp(), s.SignUp(), s.SignUp(), s.SignUp()
	inherited, ended := owner.NewAlbum("Inherited"), owner.NewAlbum("Ended")
	owner.Admit(inherited, disabled, "contributor")
	owner.Admit(ended, disabled, "contributor")
	photo := disabled.Add("theirs.png", apptest.Noise(), ended)
	apptest.Tick()
	owner.Admit(inherited, later, "contributor")
	admin.Must("PATCH", "/admin/users/"+disabled.ID, JSON{"disabled": true})

	owner.Refused(409, "member_disabled", "POST", "/albums/"+inherited+"/owner", JSON{"userId": disabled.ID})
	deleteAccount(owner)
	require.Equal(t, "owner", later.Must("GET", "/albums/"+inherited, nil)["role"])
	s.Drain()
	s.Purge()
	admin.Must("PATCH", "/admin/users/"+disabled.ID, JSON{"disabled": false})
	require.NoError(t, disabled.LogIn(t.Context(), disabled.Email, apptest.Password))
	disabled.Refused(404, "not_found", "GET", "/albums/"+ended, nil)
	require.Empty(t, disabled.Get(photo.ID).AlbumIDs)
}

func TestSpacesAroundALinksPasswordDoNotCount(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, visitor := s.SignUp(), s.Visitor()
	albumID := owner.NewAlbum("Trip")
	opens := func(link apptest.Link, passwords ...string) {
		t.Helper()
		for _, given := range passwords {
			visitor.Must("POST", link.Path+"/unlock", JSON{"password": given})
		}
		for _, wrong := range []string{"", " ", "opensesame"} {
			visitor.Refused(401, "wrong_link_password", "POST", link.Path+"/unlock", JSON{"password": wrong})
		}
	}
	for _, set := range []string{"open sesame", " open sesame  "} {
		opens(owner.NewLink(albumID, JSON{"password": set}), "open sesame", "open sesame ", " open sesame\u00a0")
	}
	owner.Refused(422, "blank_password", "POST", "/albums/"+albumID+"/links", JSON{"password": "  "})

	storedWithItsSpaces := func(typed string) apptest.Link {
		link := owner.NewLink(albumID, JSON{})
		hash, err := password.Hash(t.Context(), typed)
		require.NoError(t, err)
		s.Exec("UPDATE links SET password_hash = ? WHERE id = ?", hash, link.ID)
		return link
	}
	opens(storedWithItsSpaces("open sesame "), "open sesame ", "open sesame")
	opens(storedWithItsSpaces("  open sesame"), "  open sesame")
}

func TestAcceptingTwiceIsAcceptingOnce(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member := s.SignUp(), s.SignUp()
	albumID := owner.NewAlbum("Trip")
	album := "/albums/" + albumID
	owner.Admit(albumID, member, "contributor")
	joinedAt := s.Number("SELECT joined_at FROM album_members")
	apptest.Tick()

	member.Must("POST", album+"/accept", nil)
	require.Equal(t, joinedAt, s.Number("SELECT joined_at FROM album_members"), "it decides who inherits")
	member.Refused(404, "not_found", "POST", album+"/decline", nil)
	require.Equal(t, "contributor", member.Must("GET", album, nil)["role"])
}

func TestAMembersMediaAreCountedAsOthersSeeThem(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member := s.SignUp(), s.SignUp()
	albumID := owner.NewAlbum("Trip")
	owner.Admit(albumID, member, "contributor")
	owner.Add("owners.png", apptest.Noise(), albumID)
	member.Add("private.png", apptest.Noise(), "")
	member.Add("a.png", apptest.Noise(), albumID)
	member.Add("b.png", apptest.Noise(), albumID)
	member.Must("POST", "/media/trash", ids(member.Add("trashed.png", apptest.Noise(), albumID).ID))
	for _, asker := range []*apptest.User{owner, member} {
		require.EqualValues(t, 2, asker.Must("GET", "/albums/"+albumID+"/members/"+member.ID, nil)["mediaCount"])
	}
}

package api_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

func TestAnInvitationShowsNothingUntilItIsAccepted(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, friend, other := s.SignUp(), s.SignUp(), s.SignUp()
	albumID := owner.NewAlbum("Trip")
	album, photo := "/albums/"+albumID, owner.Add("a.jpg", placedPhoto(t), albumID)
	invite := JSON{"email": strings.ToUpper(friend.Email), "role": "viewer"}

	owner.Refused(422, "no_such_user", "POST", album+"/members", JSON{"email": "nobody@example.com", "role": "viewer"})
	owner.Refused(409, "already_member", "POST", album+"/members", JSON{"email": owner.Email, "role": "viewer"})
	before := friend.Must("GET", "/me", nil)["revision"]
	owner.Must("POST", album+"/members", invite)
	owner.Refused(409, "already_member", "POST", album+"/members", invite)
	require.Greater(t, friend.Must("GET", "/me", nil)["revision"], before, "the app learns of it")
	require.Equal(t, []any{"Trip"}, column(friend.Must("GET", "/albums/invitations", nil), "title"))
	require.NotContains(t, column(friend.Must("GET", "/albums", nil), "id"), albumID)
	friend.Refused(404, "not_found", "GET", "/media/"+photo.ID, nil)
	owner.Refused(409, "not_accepted", "POST", album+"/owner", JSON{"userId": friend.ID})

	apptest.Tick()
	owner.Admit(albumID, other, "viewer")
	friend.Must("POST", "/me/heartbeat", nil)
	other.Must("POST", "/me/heartbeat", nil)
	require.Equal(t, []any{false, false, true}, column(owner.Must("GET", album+"/members", nil), "active"),
		"an invitation shows no presence")
	require.Equal(t, []any{owner.Email, friend.Email, other.Email}, column(owner.Must("GET", album+"/members", nil), "email"))
	require.Equal(t, []any{nil, nil}, column(other.Must("GET", album+"/members", nil), "email"),
		"members see no addresses and no invitations")

	friend.Must("POST", album+"/decline", nil)
	friend.Refused(404, "not_found", "POST", album+"/accept", nil)
	version := owner.Must("GET", album+"/members", nil)["version"].(float64)
	owner.Refused(409, "album_changed", "POST", album+"/members", JSON{"email": friend.Email, "role": "viewer", "version": version - 1})
	owner.Must("POST", album+"/members", JSON{"email": friend.Email, "role": "viewer", "version": version})
	friend.Must("POST", album+"/accept", nil)
	require.Empty(t, friend.Must("GET", "/albums/invitations", nil)["items"])
	require.Empty(t, friend.Get(photo.ID).SHA256, "it would give away the position")
	owner.Must("PUT", album+"/positions", JSON{"shown": true})
	require.Equal(t, photo.SHA256, friend.Get(photo.ID).SHA256)
}

func TestAMemberSeesOnlyWhatIsInTheSharedAlbum(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member := s.SignUp(), s.SignUp()
	outerID := owner.NewAlbum("Outer")
	albumID := owner.Must("POST", "/albums", JSON{"title": "N shared", "parentId": outerID})["id"].(string)
	innerID := owner.Must("POST", "/albums", JSON{"title": "Inner", "parentId": albumID})["id"].(string)
	shown, inner := owner.Add("shown.jpg", placedPhoto(t), albumID), owner.Add("inner.jpg", placedPhoto(t), innerID)
	owner.Must("POST", "/albums/"+outerID+"/media", ids(shown.ID))
	edit(owner, JSON{"favourite": true, "archived": true}, shown.ID)
	owner.NewLink(albumID, JSON{})
	member.NewAlbum("Zoo")
	owner.Admit(albumID, member, "viewer")
	s.Drain()

	var titles []any
	for cursor, more := "", true; more; {
		page := member.Must("GET", "/albums?limit=1&cursor="+cursor, nil)
		titles = append(titles, column(page, "title")...)
		cursor, more = page["nextCursor"].(string)
	}
	require.Equal(t, []any{"My photos", "N shared", "Zoo"}, titles)
	for _, album := range []JSON{
		member.Must("GET", "/albums/"+albumID, nil), member.Must("GET", "/albums", nil)["items"].([]any)[1].(JSON),
	} {
		require.Equal(t, []any{"viewer", nil, 1.0, "Test"}, []any{album["role"], album["parentId"], album["linkCount"], album["ownerName"]})
	}
	for _, hidden := range []string{"/albums/" + outerID, "/albums/" + innerID, "/media/" + inner.ID} {
		member.Refused(404, "not_found", "GET", hidden, nil)
	}
	seen := member.Get(shown.ID)
	require.Equal(t, []any{false, false, []string{albumID}}, []any{seen.Favourite, seen.Archived, seen.AlbumIDs})
	require.False(t, mediaAt(t, member, "/media?albumId="+albumID)["shown.jpg"].Favourite)
	require.Empty(t, member.Names("/media"))

	owner.Must("POST", "/media/trash", ids(shown.ID))
	member.Refused(404, "not_found", "GET", "/media/"+shown.ID, nil)
	owner.Must("POST", "/media/restore", ids(shown.ID))
	member.Get(shown.ID)
	owner.Must("POST", "/albums/"+albumID+"/media/remove", ids(shown.ID))
	member.Refused(404, "not_found", "GET", "/media/"+shown.ID, nil)
}

func TestContributionsAreTheContributorsAndLeaveWithThem(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner := s.SignUp()
	for way, leave := range map[string]func(album string, member *apptest.User){
		"removed": func(album string, member *apptest.User) { owner.Must("DELETE", album+"/members/"+member.ID, nil) },
		"leaves":  func(album string, member *apptest.User) { member.Must("DELETE", album+"/members/"+member.ID, nil) },
		"deleted": func(_ string, member *apptest.User) { deleteAccount(member) },
	} {
		albumID, member, data, late := owner.NewAlbum(way), s.SignUp(), placedPhoto(t), placedPhoto(t)
		album := "/albums/" + albumID
		owner.Admit(albumID, member, "contributor")
		photo := member.Add("theirs.jpg", data, albumID)
		requireStorage(t, member, len(data), 0)
		requireStorage(t, owner, 0, 0)
		require.Equal(t, member.ID, owner.Get(photo.ID).OwnerID)
		trashed := member.Add("trashed.jpg", placedPhoto(t), albumID)
		member.Must("POST", "/media/trash", ids(trashed.ID))
		pending := reserve(t, member, albumID, late)
		send(t, member, late, pending.Parts...)

		leave(album, member)
		if way != "deleted" {
			member.Refused(404, "not_found", "GET", album, nil)
			member.Must("POST", "/media/restore", ids(trashed.ID))
			complete(t, member, pending.UploadID)
			require.Len(t, member.Names("/media"), 3, way)
		}
		require.Empty(t, owner.Names("/media?albumId="+albumID), way)
		owner.Refused(404, "not_found", "GET", "/media/"+photo.ID, nil)
		after := owner.Must("GET", album, nil)
		require.Equal(t, []any{0.0, nil, 0.0}, []any{after["count"], after["cover"], after["memberCount"]}, way)
	}
}

func TestHandingOverMovesOnlyTheAlbum(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, heir, guest := s.SignUp(), s.SignUp(), s.Visitor()
	outerID := owner.NewAlbum("Outer")
	albumID := owner.Must("POST", "/albums", JSON{"title": "Shared", "parentId": outerID})["id"].(string)
	innerID := owner.Must("POST", "/albums", JSON{"title": "Inner", "parentId": albumID})["id"].(string)
	album, data, fromGuest := "/albums/"+albumID, placedPhoto(t), placedPhoto(t)
	owner.Add("old.jpg", data, albumID)
	owner.Admit(albumID, heir, "viewer")
	link := owner.NewLink(albumID, JSON{"uploadCapBytes": 1 << 20, "showPositions": true})
	pending := asGuest(t, guest, link, "").reserve(fromGuest)

	owner.Refused(409, "is_owner", "DELETE", album+"/members/"+owner.ID, nil)
	owner.Must("POST", album+"/owner", JSON{"userId": heir.ID})
	members := heir.Must("GET", album+"/members", nil)
	require.Equal(t, []any{heir.ID, owner.ID}, column(members, "userId"))
	require.Equal(t, []any{"owner", "contributor"}, column(members, "role"))
	require.Nil(t, heir.Must("GET", album, nil)["parentId"])
	require.Equal(t, outerID, owner.Must("GET", "/albums/"+innerID, nil)["parentId"])
	owner.Refused(403, "forbidden", "GET", album+"/links", nil)
	requireStorage(t, owner, len(data), 0)

	require.Nil(t, mediaAt(t, guest, link.Path+"/media")["old.jpg"].Lat)
	guest.Refused(404, "not_found", "GET", link.Path+"/uploads/"+pending.UploadID, nil)
	guest.Refused(403, "forbidden", "POST", link.Path+"/uploads", JSON{"files": []client.File{client.FileOf("a.jpg", fromGuest)}})
	heir.Must("PATCH", link.Settings, JSON{"uploadCapBytes": len(fromGuest)})
	asGuest(t, guest, link, "").upload(fromGuest)
	requireStorage(t, heir, len(fromGuest), 0)
}

func TestDeletingTheOwnerLosesNobodyElsesMedia(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	viewer, owner, contributor := s.SignUp(), s.SignUp(), s.SignUp()
	inherited, ended := owner.NewAlbum("Inherited"), owner.NewAlbum("Ended")
	owner.Must("PATCH", "/albums/"+inherited, JSON{"parentId": ended})
	owner.Add("owners.jpg", placedPhoto(t), inherited)
	owner.Admit(inherited, viewer, "viewer")
	owner.Admit(inherited, contributor, "contributor")
	owner.Admit(ended, contributor, "contributor")
	data := placedPhoto(t)
	kept := contributor.Add("kept.jpg", data, inherited)
	contributor.Must("POST", "/albums/"+ended+"/media", ids(kept.ID))
	owner.Must("PATCH", "/albums/"+ended+"/members/"+contributor.ID, JSON{"role": "viewer"})
	link := owner.NewLink(inherited, JSON{"uploadCapBytes": 1 << 20})
	asGuest(t, s.Visitor(), link, "").upload(placedPhoto(t))
	asGuest(t, s.Visitor(), link, "").reserve(placedPhoto(t))

	deleteAccount(owner)
	for range 2 { // before the clean-up, and after
		s.Visitor().Refused(404, "not_found", "GET", link.Path, nil)
		contributor.Refused(404, "not_found", "GET", "/albums/"+ended, nil)
		require.Equal(t, []any{contributor.ID, viewer.ID}, column(viewer.Must("GET", "/albums/"+inherited+"/members", nil), "userId"))
		require.Equal(t, []string{"kept.jpg"}, viewer.Names("/media?albumId="+inherited))
		now := contributor.Get(kept.ID)
		require.Equal(t, data, fetch(t, contributor, now.OriginalURL))
		s.Drain()
		s.Purge()
	}
	require.Zero(t, s.Number("SELECT COUNT(*) FROM users WHERE id = ?", owner.ID))
	require.Zero(t, s.Number(`SELECT (SELECT COUNT(*) FROM links) + (SELECT COUNT(*) FROM guest_uploads) +
		(SELECT COUNT(*) FROM guest_media)`))
}

package api_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/library"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

const household = "/media?household=true"

func TestOfferingAcceptingAndEndingAPartnership(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	a, b, c := s.SignUp(), s.SignUp(), s.SignUp()
	for name, u := range map[string]*apptest.User{"a.png": a, "b.png": b, "c.png": c} {
		u.Add(name, apptest.Noise(), "")
	}
	partners := func(u *apptest.User) []any { return u.Must("GET", "/partners", nil)["items"].([]any) }
	theirs := func(u *apptest.User) []string { return u.Names(household + "&withoutMine=true") }

	a.Refused(422, "own_address", "POST", "/partners", JSON{"email": a.Email})
	a.Refused(422, "no_such_user", "POST", "/partners", JSON{"email": "nobody@example.com"})
	a.Refused(422, "invalid_date", "POST", "/partners", JSON{"email": b.Email, "since": "2024-02-30"})
	offered := a.Must("POST", "/partners", JSON{"email": b.Email})
	require.Equal(t, JSON{"accepted": false, "since": nil, "canEdit": false}, offered["given"])
	a.Refused(409, "already_offered", "POST", "/partners", JSON{"email": b.Email, "canEdit": true})
	a.Refused(404, "not_found", "POST", "/partners/"+b.ID+"/accept", nil)
	b.Refused(404, "not_found", "PATCH", "/partners/"+a.ID, JSON{"canEdit": true})
	b.Must("POST", "/partners", JSON{"email": a.Email, "since": "2001-02-03", "canEdit": true})
	require.Empty(t, slices.Concat(theirs(a), theirs(b)), "crossing offers accept nothing")
	require.Equal(t, false, b.Must("GET", "/me", nil)["household"])

	for range 2 {
		b.Must("POST", "/partners/"+a.ID+"/accept", nil)
	}
	require.Equal(t, []any{JSON{
		"userId": a.ID, "name": a.Account().Name, "email": a.Email,
		"given":    JSON{"accepted": false, "since": "2001-02-03", "canEdit": true},
		"received": JSON{"accepted": true, "since": nil, "canEdit": false},
	}}, partners(b))
	require.Equal(t, true, b.Must("GET", "/me", nil)["household"])
	require.Empty(t, theirs(a), "it is one-way until returned")
	require.Equal(t, []string{"b.png"}, b.Names("/media"))
	b.ShareLibrary(c, nil)
	require.Equal(t, []string{"b.png"}, theirs(c), "it doesn't pass on")

	a.Must("POST", "/partners/"+b.ID+"/accept", nil)
	a.Must("DELETE", "/partners/"+b.ID+"?direction=given", nil)
	a.Refused(404, "not_found", "DELETE", "/partners/"+b.ID+"?direction=given", nil)
	a.Refused(404, "not_found", "DELETE", "/partners/"+a.ID, nil)
	require.Equal(t, [][]string{{"b.png"}, {}}, [][]string{theirs(a), theirs(b)})
	a.ShareLibrary(b, nil)
	b.Must("DELETE", "/partners/"+a.ID, nil)
	require.Empty(t, partners(a))
	require.Len(t, partners(b), 1)

	for i := range library.MaxPartners {
		other := fmt.Sprint("other", i)
		s.Exec("INSERT INTO users (id, name, password_hash, admin, time_zone, created_at) VALUES (?, '', '', 0, 'UTC', 1)", other)
		s.Exec("INSERT INTO partners VALUES (?, ?, '', 0, 1, NULL), (?, ?, '', 0, 1, 1)", a.ID, other, other, a.ID)
	}
	a.Refused(409, "partner_limit", "POST", "/partners", JSON{"email": c.Email})
	c.Must("POST", "/partners", JSON{"email": a.Email})
	a.Refused(409, "partner_limit", "POST", "/partners/"+c.ID+"/accept", nil)
}

func takenOn(t *testing.T, seed int, day string) []byte {
	return fixture.JPEG(t, fixture.Options{Seed: seed, Taken: day + "T12:00:00", Lat: 33.5, Lon: 126.5})
}

// zipped downloads what a request for a ZIP gives, and names its files.
func zipped(t *testing.T, u *apptest.User, ticket JSON) (names []string) {
	body := u.Raw("GET", ticket["url"].(string), nil).Body
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	require.NoError(t, err)
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	return names
}

func TestWhatAPartnerSeesAndChanges(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, partner := s.SignUp(), s.SignUp()
	file := takenOn(t, 1, "2024-04-14")
	photo, early := owner.Add("photo.jpg", file, ""), owner.Add("early.jpg", takenOn(t, 2, "2024-04-13"), "")
	archived := owner.Add("archived.jpg", takenOn(t, 3, "2024-05-01"), "")
	trashed := owner.Add("trashed.jpg", takenOn(t, 4, "2024-05-02"), "")
	beneath, mine := owner.Add("beneath.png", apptest.Noise(), ""), partner.Add("mine.png", apptest.Noise(), "")
	owner.Must("POST", "/stacks", ids(photo.ID, early.ID, archived.ID, trashed.ID, beneath.ID))
	owner.Must("POST", "/media/edit", JSON{"ids": []string{photo.ID}, "favourite": true, "rating": 4})
	owner.Must("POST", "/media/edit", JSON{"ids": []string{archived.ID}, "archived": true})
	owner.Must("POST", "/media/trash", ids(trashed.ID))
	owner.ShareLibrary(partner, JSON{"since": "2024-04-14"})
	edit := func(change JSON, mediaIDs ...string) JSON { change["ids"] = mediaIDs; return change }

	full := partner.Must("GET", "/media/"+photo.ID, nil)
	require.Equal(t, []any{owner.ID, owner.Account().Name, nil, true, false, nil, 33.5},
		[]any{full["ownerId"], full["ownerName"], full["canEdit"], full["canAddToAlbum"], full["favourite"], full["rating"], full["lat"]})
	require.Equal(t, file, partner.Raw("GET", full["originalUrl"].(string), nil).Body)
	for _, hidden := range []client.Medium{early, archived, trashed} {
		partner.Refused(404, "not_found", "GET", "/media/"+hidden.ID, nil)
		partner.Refused(404, "not_found", "POST", "/downloads", ids(photo.ID, hidden.ID))
	}
	require.Equal(t, []string{"photo.jpg", "beneath.png"}, stackNames(partner, photo.ID, early.ID, archived.ID))
	top := partner.Must("GET", household+"&withoutMine=true&stacked=true", nil)["items"].([]any)
	require.Equal(t, []any{1, 2.0}, []any{len(top), top[0].(JSON)["stackSize"]})
	require.Empty(t, slices.Concat(partner.Names(household+"&shelf=archive"), partner.Names(household+"&shelf=trash")))
	partner.Refused(403, "forbidden", "POST", "/media/edit", edit(JSON{"caption": "No"}, photo.ID))

	owner.Must("PATCH", "/partners/"+partner.ID, JSON{"canEdit": true})
	for _, mark := range []JSON{{"archived": true}, {"rating": 4}, {"label": "Red"}} {
		mark["caption"] = "No"
		partner.Refused(403, "forbidden", "POST", "/media/edit", edit(mark, mine.ID, photo.ID))
	}
	partner.Refused(404, "not_found", "POST", "/media/edit", edit(JSON{"caption": "No"}, mine.ID, archived.ID))
	owner.Must("POST", "/media/edit", edit(JSON{"caption": "The owner's"}, photo.ID))
	partner.Refused(409, "caption_changed", "POST", "/media/edit", edit(JSON{"caption": "No", "captionWas": ""}, mine.ID, photo.ID))
	require.Empty(t, partner.Get(mine.ID).Caption, "a refusal changes nothing")
	before := partner.Must("POST", "/media/details/lookup",
		JSON{"ids": []string{photo.ID}, "details": []string{"caption", "rating", "taken"}})
	require.NotContains(t, before["items"].([]any)[0], "rating")

	owner.Must("PATCH", "/me", JSON{"timeZone": "Asia/Seoul"})
	used := partner.Account().Storage
	partner.Must("POST", "/media/edit",
		edit(JSON{"caption": "Ours", "takenUtc": "2024-06-01T00:00:00Z", "rotateBy": 90}, photo.ID, mine.ID))
	s.Drain()
	got := owner.Must("GET", "/media/"+photo.ID, nil)
	require.Equal(t, []any{"Ours", "2024-06-01T09:00:00", full["height"]}, []any{got["caption"], got["takenLocal"], got["width"]})
	require.Equal(t, []string{"photo.jpg"}, owner.Names("/search?q=ours"))
	require.Equal(t, used, partner.Account().Storage)
	partner.Must("POST", "/media/details", before)
	require.Equal(t, "The owner's", owner.Get(photo.ID).Caption)

	// The same bytes are no duplicate of a partner's, and the caller's copy is the one that shows.
	copied := partner.Add("copy.jpg", file, "")
	require.NotEqual(t, photo.ID, copied.ID)
	require.ElementsMatch(t, []string{"mine.png", "copy.jpg", "beneath.png"}, partner.Names(household))
	s.Drain()
	require.Empty(t, partner.Must("GET", "/duplicates", nil)["items"])
	partner.Must("POST", "/media/trash", ids(copied.ID))
	require.ElementsMatch(t, []string{"mine.png", "photo.jpg", "beneath.png"}, partner.Names(household))
}

func stackNames(u *apptest.User, mediaIDs ...string) (names []string) {
	for _, stack := range u.Must("POST", "/stacks/lookup", JSON{"ids": mediaIDs, "household": true})["items"].([]any) {
		for _, m := range stack.(JSON)["media"].([]any) {
			names = append(names, m.(JSON)["name"].(string))
		}
	}
	return names
}

func TestAPartnersPhotoInMyAlbum(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	admin, owner, me, member := s.SignUp(), s.SignUp(), s.SignUp(), s.SignUp()
	albumID, membersAlbumID := me.NewAlbum("Mine"), member.NewAlbum("Another's")
	album, terms := "/albums/"+albumID, "/partners/"+me.ID
	mine, lent := me.Add("mine.jpg", takenOn(t, 1, "2020-01-01"), albumID), owner.Add("lent.jpg", takenOn(t, 2, "2024-04-14"), "")
	me.Admit(albumID, member, "contributor")
	member.Admit(membersAlbumID, me, "contributor")
	link, visitor := me.NewLink(albumID, JSON{"showPositions": true}), s.Visitor()
	owner.ShareLibrary(me, nil)

	// sees checks every way in which somebody learns what the album holds.
	sees := func(u *apptest.User, withLoan bool, why string) {
		t.Helper()
		paths := []string{album, "/media?albumId=" + albumID, "/media/months?albumId=" + albumID, "/downloads"}
		wanted := JSON{"albumId": albumID}
		if u == visitor {
			paths = []string{link.Path, link.Path + "/media", link.Path + "/months", link.Path + "/downloads"}
		}
		names, cover := []string{"mine.jpg"}, mine.ID
		if withLoan {
			names, cover = []string{"lent.jpg", "mine.jpg"}, lent.ID
		}
		read := u.Must("GET", paths[0], nil)
		require.Equal(t, []any{float64(len(names)), cover}, []any{read["count"], read["cover"].(JSON)["mediaId"]}, why)
		require.Equal(t, names, u.Names(paths[1]), why)
		require.Len(t, u.Must("GET", paths[2], nil)["items"], len(names), why)
		require.Equal(t, withLoan, slices.Contains(zipped(t, u, u.Must("POST", paths[3], wanted)), "lent.jpg"), why)
		lookUp := map[bool]string{true: link.Path + "/media/lookup", false: "/media/lookup"}[u == visitor]
		require.Len(t, u.Must("POST", lookUp, ids(mine.ID, lent.ID))["items"], len(names), why)
	}
	audience := func(byMe, byOthers bool, why string) {
		t.Helper()
		sees(me, byMe, why)
		sees(member, byOthers, why)
		sees(visitor, byOthers, why)
	}
	for range 2 {
		me.Must("POST", album+"/media", ids(lent.ID))
	}
	audience(true, false, "the partner allows no editing")
	require.Equal(t, []string{albumID}, me.Get(lent.ID).AlbumIDs)
	const byTitle = "/search?household=true&q=mine"
	require.Equal(t, []string{"lent.jpg", "mine.jpg"}, me.Names(byTitle))
	owner.ShareLibrary(member, nil)
	member.Must("PUT", album+"/timeline", JSON{"shown": true})
	require.Equal(t, []string{"mine.jpg"}, member.Names(byTitle), "though the member sees the photo as a partner")
	owner.Must("DELETE", "/partners/"+member.ID, nil)
	me.Refused(403, "forbidden", "POST", "/selection-links", JSON{"ids": []string{lent.ID}, "title": "One"})
	me.Must("PATCH", album, JSON{"coverId": lent.ID})

	owner.Must("PATCH", terms, JSON{"canEdit": true})
	audience(true, true, "the partner allows editing")
	untold := func() {
		t.Helper()
		held := owner.Must("POST", "/uploads/check", JSON{"sha256s": []string{lent.SHA256}})["items"].([]any)[0].(JSON)
		receipt := owner.Must("POST", "/uploads/receipts", ids(lent.ID))["items"].([]any)[0].(JSON)
		for _, albumIDs := range []any{owner.Get(lent.ID).AlbumIDs, held["albumIds"], held["leftAlbumIds"], receipt["albumIds"]} {
			require.Empty(t, albumIDs, "the album isn't the partner's to know")
		}
	}
	untold()
	require.Equal(t, []string{"lent.jpg"}, owner.Names("/clutter/media?kind=noAlbum"))
	require.Nil(t, visitor.Must("GET", link.Path+"/media/"+lent.ID, nil)["lat"])
	require.Nil(t, member.Must("GET", "/media/"+lent.ID, nil)["lat"])
	require.NotNil(t, visitor.Must("GET", link.Path+"/media/"+mine.ID, nil)["lat"])
	me.Refused(403, "forbidden", "POST", "/albums/"+membersAlbumID+"/media", ids(lent.ID))
	member.Refused(403, "forbidden", "POST", "/albums/"+membersAlbumID+"/media", ids(lent.ID))

	for why, toggle := range map[string]func(on bool){
		"archived": func(on bool) { owner.Must("POST", "/media/edit", JSON{"ids": []string{lent.ID}, "archived": on}) },
		"trashed": func(on bool) {
			owner.Must("POST", map[bool]string{true: "/media/trash", false: "/media/restore"}[on], ids(lent.ID))
		},
		"a later date": func(on bool) {
			owner.Must("PATCH", terms, JSON{"since": map[bool]string{true: "2024-04-15", false: ""}[on]})
		},
		"disabled": func(on bool) {
			admin.Must("PATCH", "/admin/users/"+owner.ID, JSON{"disabled": on})
			if !on {
				require.NoError(t, owner.LogIn(t.Context(), owner.Email, apptest.Password))
			}
		},
	} {
		toggle(true)
		audience(false, false, why)
		require.Equal(t, []string{"mine.jpg"}, me.Names(household), why)
		toggle(false)
		require.Equal(t, []string{"lent.jpg", "mine.jpg"}, visitor.Names(link.Path+"/media"), "no longer "+why)
	}
	owner.Must("PATCH", terms, JSON{"canEdit": false})
	audience(true, false, "editing was taken away")

	// It takes its place in a manual order, and keeps that when the others get to see it.
	me.Must("POST", album+"/media/move", JSON{"ids": []string{mine.ID}, "beforeId": lent.ID})
	require.Equal(t, []string{"mine.jpg", "lent.jpg"}, me.Names("/media?albumId="+albumID))
	require.Equal(t, []string{"lent.jpg"}, me.Names("/media?month=0000-00&skip=1&albumId="+albumID))
	require.Equal(t, []string{"1 mine.jpg", "2 lent.jpg"}, zipped(t, me, me.Must("POST", "/downloads", JSON{"albumId": albumID})))
	require.Equal(t, []string{"mine.jpg"}, visitor.Names(link.Path+"/media"))
	owner.Must("PATCH", terms, JSON{"canEdit": true})
	require.Equal(t, []string{"mine.jpg", "lent.jpg"}, visitor.Names(link.Path+"/media"))
	require.True(t, listsAreSound(t, s))
	me.Must("PATCH", album, JSON{"sort": "newest"})

	owner.Must("DELETE", terms, nil)
	audience(false, false, "it has ended")
	owner.ShareLibrary(me, JSON{"canEdit": true})
	require.Equal(t, []string{"mine.jpg"}, me.Names("/media?albumId="+albumID), "a new partnership brings no loan back")
	me.Must("POST", album+"/media", ids(lent.ID))
	me.Must("POST", album+"/owner", JSON{"userId": member.ID})
	sees(member, false, "the album was handed over")

	for _, canEdit := range []bool{true, false} {
		owner.Must("PATCH", terms, JSON{"canEdit": canEdit})
		deletedID := me.NewAlbum("Deleted")
		me.Must("POST", "/albums/"+deletedID+"/media", ids(lent.ID))
		me.Must("DELETE", "/albums/"+deletedID, nil)
		require.Zero(t, s.Number("SELECT COUNT(*) FROM search_terms WHERE INSTR(term, ?) > 0", deletedID))
	}
	untold()

	// Deleting the account takes the rest away, without waiting for the clean-up.
	secondID := me.NewAlbum("Second")
	me.Must("POST", "/albums/"+secondID+"/media", ids(lent.ID))
	require.EqualValues(t, 1, owner.Must("GET", "/me/delete", nil)["partners"])
	owner.Must("POST", "/me/delete", JSON{"password": apptest.Password})
	require.Empty(t, slices.Concat(me.Names("/media?albumId="+secondID), me.Names(household+"&withoutMine=true")))
	require.Empty(t, me.Must("GET", "/partners", nil)["items"])
	s.Purge()
	require.Zero(t, s.Number("SELECT (SELECT COUNT(*) FROM loans) + (SELECT COUNT(*) FROM partners) + (SELECT COUNT(*) FROM twin_months)"))
	require.True(t, listsAreSound(t, s))
}

func TestARemovedPositionStaysOutOfALivePhoto(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, partner, member := s.SignUp(), s.SignUp(), s.SignUp()
	albumID := owner.NewAlbum("Trip")
	live := fixture.Options{ContentID: "8A3F0C52-5B1E-4D7A-9C11-2E6F4B7D9A01", Lat: 33.5, Lon: 126.5}
	stillFile, clipFile := fixture.JPEG(t, live), fixture.MP4(t, live)
	still, clip := owner.Add("still.jpg", stillFile, albumID), owner.Add("clip.mov", clipFile, "")
	s.Drain()
	owner.Admit(albumID, member, "viewer")
	owner.Must("PUT", "/albums/"+albumID+"/positions", JSON{"shown": true})
	owner.ShareLibrary(partner, nil)
	link := owner.NewLink(albumID, JSON{"showPositions": true})
	// learns tries each way to the position: the clip's details, both originals, and the clip as it plays.
	learns := func(u *apptest.User, prefix string) []bool {
		ofStill, ofClip := u.Must("GET", prefix+"/media/"+still.ID, nil), u.Must("GET", prefix+"/media/"+clip.ID, nil)
		whole := func(url any, file []byte) bool { return bytes.Equal(file, fetch(t, u, url.(string))) }
		return []bool{
			ofClip["lat"] != nil, whole(ofStill["originalUrl"], stillFile),
			whole(ofClip["originalUrl"], clipFile), whole(ofStill["playbackUrl"], clipFile),
		}
	}
	others := map[*apptest.User]string{partner: "", member: "", s.Visitor(): link.Path}
	for u, prefix := range others {
		require.NotContains(t, learns(u, prefix), false)
	}
	owner.Must("POST", "/media/edit", JSON{"ids": []string{still.ID}, "lat": 0, "lon": 0, "keywords": []string{"sea"}})
	for u, prefix := range others {
		require.NotContains(t, learns(u, prefix), true)
	}
	require.Equal(t, []string{"sea"}, partner.Get(still.ID).Keywords)
	owner.Must("PATCH", "/partners/"+partner.ID, JSON{"canEdit": true})
	require.NotContains(t, learns(partner, ""), false, "an editor could put it back")
}

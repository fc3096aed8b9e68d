package api_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/store/hint"
	"albumen/internal/testkit/apptest"
)

// audience is the open streams of a test, by name.
type audience struct {
	server  *apptest.Server
	streams map[string]*apptest.Stream
	markers []hint.Hint
}

func (a *audience) addUser(name string, user *apptest.User) {
	a.streams[name] = user.Follow("/changes", user.Token())
	a.markers = append(a.markers, hint.User(user.ID).OfReactions())
}

func (a *audience) addLink(name string, link apptest.Link, pass string) {
	a.streams[name] = a.server.Visitor().Follow(link.Path+"/changes", pass)
	a.markers = append(a.markers, hint.Link(link.ID).OfReactions())
}

// toldOfShared names those who have been told of a shared change since it was last called.
// To know that the others won't be, it sends everybody a hint of another kind behind those that are under way.
func (a *audience) toldOfShared() (names []string) {
	a.server.Feed.Hints.Add(a.markers...)
	for name, stream := range a.streams {
		for _, kind := range stream.Until("reactions") {
			if kind == "shared" {
				names = append(names, name)
			}
		}
	}
	return names
}

func TestTheFeedTellsEachOnlyOfWhatTheyCanSee(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member, inner, invitee, partner, late := s.SignUp(), s.SignUp(), s.SignUp(), s.SignUp(), s.SignUp(), s.SignUp()
	year, trip := owner.NewAlbum("2016"), owner.NewAlbum("Trip")
	owner.Must("PATCH", "/albums/"+trip, JSON{"parentId": year})
	photo, nested := owner.Add("a.png", apptest.Noise(), year).ID, owner.Add("b.png", apptest.Noise(), trip).ID
	private := owner.Add("c.png", apptest.Noise(), "").ID
	owner.Admit(year, member, "contributor")
	owner.Must("POST", "/albums/"+year+"/members", JSON{"email": inner.Email, "role": "viewer", "includeInside": true})
	inner.Must("POST", "/albums/"+year+"/accept", nil)
	owner.Must("POST", "/albums/"+year+"/members", JSON{"email": invitee.Email, "role": "viewer"})
	for user, since := range map[*apptest.User]string{partner: "", late: "2999-01-01"} {
		owner.Must("POST", "/partners", JSON{"email": user.Email, "since": since})
		user.Must("POST", "/partners/"+owner.ID+"/accept", nil)
	}
	plain := owner.NewLink(year, JSON{})
	wide := owner.NewLink(year, JSON{"includeInside": true, "showPositions": true, "password": "sesame"})
	pass := s.Visitor().Must("POST", wide.Path+"/unlock", JSON{"password": "sesame"})["pass"].(string)
	s.Drain()
	require.Eventually(t, func() bool { return owner.Must("GET", "/me", nil)["pending"] == 0.0 }, apptest.Patience, 10*time.Millisecond)

	all := audience{server: s, streams: map[string]*apptest.Stream{}}
	users := map[string]*apptest.User{"member": member, "inner": inner, "invitee": invitee, "partner": partner, "late": late}
	for name, user := range users {
		all.addUser(name, user)
	}
	all.addLink("plain", plain, "")
	all.addLink("wide", wide, pass)
	all.toldOfShared() // of the preparations

	owner.Must("POST", "/media/edit", JSON{"ids": []string{photo}, "favourite": true})
	owner.Must("PATCH", plain.Settings, JSON{"label": "Neighbours"})
	owner.NewAlbum("Private")
	assert.Empty(t, all.toldOfShared(), "a favourite, a label and a private album")
	owner.Must("POST", "/media/edit", JSON{"ids": []string{private}, "archived": true})
	assert.ElementsMatch(t, []string{"partner"}, all.toldOfShared(), "a photo in no album")
	owner.Must("POST", "/media/edit", JSON{"ids": []string{private}, "caption": "In the archive"})
	owner.Must("POST", "/media/edit", JSON{"ids": []string{nested}, "archived": true})
	all.toldOfShared()
	owner.Must("POST", "/media/edit", JSON{"ids": []string{nested}, "caption": "Inside"})
	assert.ElementsMatch(t, []string{"inner", "wide"}, all.toldOfShared(), "an archived photo in an album inside")
	owner.Must("POST", "/media/details", JSON{"items": []JSON{{"id": photo, "lat": 37.5, "lon": 127}}})
	assert.ElementsMatch(t, []string{"partner", "wide"}, all.toldOfShared(), "a position")
	owner.Must("PATCH", "/albums/"+trip, JSON{"parentId": ""})
	assert.ElementsMatch(t, []string{"inner", "wide"}, all.toldOfShared(), "an album that is moved out")
	owner.Must("DELETE", "/albums/"+year+"/members/"+inner.ID, nil)
	assert.ElementsMatch(t, []string{"member"}, all.toldOfShared(), "a member who goes")
	owner.Must("PATCH", "/albums/"+year, JSON{"title": "2017"})
	assert.ElementsMatch(t, []string{"member", "plain", "wide"}, all.toldOfShared(), "a title")

	all.addUser("owner", owner)
	member.Add("d.png", apptest.Noise(), year)
	assert.ElementsMatch(t, []string{"owner", "member", "plain", "wide"}, all.toldOfShared(), "a member's upload")
}

func TestStreamsCoalesceAreLimitedAndEnd(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, apptest.Environment(t), func(a *app.App) { a.Feed.MostEach = 3 })
	user, visitor := s.SignUp(), s.Visitor()
	album := user.NewAlbum("Party")
	token := user.Must("POST", "/me/tokens", JSON{"name": "Frame", "scope": "read"})
	second := s.Visitor()
	require.NoError(t, second.LogIn(t.Context(), user.Email, apptest.Password))
	here, there := user.Follow("/changes", user.Token()), second.Follow("/changes", second.Token())
	script := user.Follow("/changes", token["token"].(string))
	assert.Equal(t, "text/event-stream", here.Header.Get("Content-Type"))
	user.Refused(429, "rate_limited", "GET", "/changes", nil)

	began := time.Now()
	for i := range 200 {
		user.Must("PATCH", "/albums/"+album, JSON{"title": fmt.Sprint("Party ", i)})
	}
	there.Until("own")
	second.Must("POST", "/auth/logout", nil)
	assert.LessOrEqual(t, there.AwaitEnd(), 2+int(time.Since(began).Seconds()), "there is at most one event a second")
	user.Must("DELETE", fmt.Sprint("/me/tokens/", token["id"]), nil)
	script.AwaitEnd()
	user.Follow("/changes?seconds=0", user.Token()).AwaitEnd()

	ending := map[string]func(apptest.Link){
		"revoked":  func(link apptest.Link) { user.Must("DELETE", link.Settings, nil) },
		"password": func(link apptest.Link) { user.Must("PATCH", link.Settings, JSON{"password": "sesame"}) },
		"expired": func(link apptest.Link) {
			s.Exec("UPDATE links SET expires_at = 1 WHERE id = ?", link.ID)
			s.Feed.Hints.Add(hint.Link(link.ID)) // in place of the next keep-alive
		},
	}
	for how, end := range ending {
		link := user.NewLink(album, JSON{})
		stream := visitor.Follow(link.Path+"/changes", "")
		end(link)
		stream.AwaitEnd()
		assert.GreaterOrEqual(t, visitor.Raw("GET", "/api/v1"+link.Path+"/changes", nil).Status, 400, how)
	}
	leaving, leave := context.WithCancel(t.Context())
	left, err := visitor.Open(leaving, "/api/v1"+user.NewLink(album, JSON{}).Path+"/changes")
	require.NoError(t, err)
	defer left.Close()
	leave()
	require.Eventually(t, func() bool { return s.Feed.Listeners() == 1 }, apptest.Patience, time.Millisecond)

	s.Stop()
	here.AwaitEnd()
}

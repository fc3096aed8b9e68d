package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestAnOlderDatabaseSharesNoAlbumInsideAndShowsNoPositionAgain(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member, narrowed := s.SignUp(), s.SignUp(), s.SignUp()
	inside := func(parentID, title string) (albumID, mediaID string) {
		albumID = owner.Must("POST", "/albums", JSON{"title": title, "parentId": parentID})["id"].(string)
		return albumID, owner.Add(title, apptest.Noise(), albumID).ID
	}
	year, ownPhoto := inside("", "Year")
	kept, keptPhoto := inside(year, "Kept")
	moved, _ := inside(year, "Moved out")
	movedAlong, _ := inside(moved, "Moved along")
	deleted, _ := inside(year, "Deleted")
	returned, _ := inside(year, "Moved out and back")
	takenOut := JSON{"ids": []string{owner.Add("taken out", apptest.Noise(), kept).ID}}
	second := owner.Add("second", apptest.Noise(), kept).ID
	owner.Must("POST", "/albums/"+kept+"/media/move", JSON{"ids": []string{keptPhoto, second}})
	link, narrowedLink := owner.NewLink(year, JSON{"includeInside": true}), owner.NewLink(year, JSON{"includeInside": true})
	owner.Admit(year, member, "contributor")
	owner.Admit(year, narrowed, "viewer")
	owner.Must("PATCH", "/albums/"+year+"/members/"+narrowed.ID, JSON{"role": "viewer", "includeInside": true})
	theirPhoto := member.Add("theirs", apptest.Noise(), year).ID
	choose := func(shown bool) {
		owner.Must("PUT", "/albums/"+year+"/positions", JSON{"shown": shown})
		member.Must("PUT", "/albums/"+year+"/positions", JSON{"shown": shown})
	}
	choose(true)
	require.NotEmpty(t, owner.Get(theirPhoto).SHA256)
	selection := owner.Must("POST", "/selection-links", JSON{"ids": []string{ownPhoto}, "title": "One"})
	putBack := waysBack["a backup"](t, s)

	choose(false)
	owner.Must("PATCH", narrowedLink.Settings, JSON{"includeInside": false})
	owner.Must("PATCH", "/albums/"+year+"/members/"+narrowed.ID, JSON{"role": "viewer", "includeInside": false})
	owner.Must("PATCH", "/albums/"+moved, JSON{"parentId": ""})
	owner.Must("PATCH", "/albums/"+returned, JSON{"parentId": ""})
	owner.Must("PATCH", "/albums/"+returned, JSON{"parentId": year})
	owner.Must("DELETE", "/albums/"+deleted, nil)
	owner.Must("POST", "/albums/"+kept+"/media/remove", takenOut)
	owner.Must("DELETE", "/albums/"+selection["albumId"].(string)+"/links/"+selection["link"].(JSON)["id"].(string), nil)
	s.Stop()
	putBack()

	s = apptest.Join(t, s.Environment)
	owner, member, narrowed = logInAgain(t, s, owner), logInAgain(t, s, member), logInAgain(t, s, narrowed)
	titles := func(u *apptest.User, path string) (titles []any) {
		for _, album := range u.Must("GET", path, nil)["items"].([]any) {
			titles = append(titles, album.(JSON)["title"])
		}
		return titles
	}
	require.Equal(t, []any{"Year", "Kept", "Moved out and back"}, titles(s.Visitor(), link.Path+"/albums"))
	require.Equal(t, []string{"Kept", "second"}, s.Visitor().Names(link.Path+"/media?albumId="+kept), "in their manual order")
	require.Equal(t, []any{"Year"}, titles(s.Visitor(), narrowedLink.Path+"/albums"))
	require.Equal(t, []any{"My photos", "Year"}, titles(narrowed, "/albums"))
	require.Equal(t, moved, owner.Must("GET", "/albums/"+movedAlong, nil)["parentId"])
	require.EqualValues(t, 1, owner.Must("GET", "/albums/"+deleted, nil)["count"], "a restore still undoes a mistake")
	require.Empty(t, owner.Get(theirPhoto).SHA256)
	require.Empty(t, member.Get(ownPhoto).SHA256)
	require.Zero(t, s.Number("SELECT COUNT(*) FROM albums WHERE selection <> ''"))
}

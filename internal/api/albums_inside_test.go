package api_test

import (
	"maps"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func zipContents(t *testing.T, u *apptest.User, path string, wanted JSON) map[string]string {
	t.Helper()
	return unpackArchive(t, u.Raw("GET", u.Must("POST", path, wanted)["url"].(string), nil))
}

func zippedNames(t *testing.T, u *apptest.User, path string, wanted JSON) []string {
	t.Helper()
	return slices.Sorted(maps.Keys(zipContents(t, u, path, wanted)))
}

func TestSharingCanIncludeTheAlbumsInside(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, aunt, friend, visitor := s.SignUp(), s.SignUp(), s.SignUp(), s.Visitor()
	album := func(title, parentID string) string {
		return owner.Must("POST", "/albums", JSON{"title": title, "parentId": parentID})["id"].(string)
	}
	taken := func(seed int, at string) []byte {
		return fixture.JPEG(t, fixture.Options{Seed: seed, Taken: at, Lat: 33.5, Lon: 126.5})
	}
	all := album("All", "")
	year := album("2016", all)
	summer := album("Summer", year)
	beach, winter := album("Beach/1", summer), album("Winter", year)
	album("Empty", year)
	sand := owner.Add("sand.jpg", taken(1, "2016-07-01T10:00:00"), beach)
	owner.Add("snow.jpg", taken(2, "2016-01-05T10:00:00"), winter)
	owner.Admit(beach, friend, "contributor")
	friend.Must("PUT", "/albums/"+beach+"/positions", JSON{"shown": true})
	wave := friend.Add("wave.jpg", taken(3, "2016-08-09T10:00:00"), beach)
	seenBy := func(u *apptest.User, path string) []any { return column(u.Must("GET", path, nil), "title") }

	// Nothing is included unless it is asked for.
	link := owner.NewLink(year, JSON{"showPositions": true})
	owner.Admit(year, aunt, "contributor")
	require.Equal(t, []any{"2016"}, seenBy(visitor, link.Path+"/albums"))
	require.Equal(t, []any{"2016", "My photos"}, seenBy(aunt, "/albums"))
	require.Empty(t, zippedNames(t, owner, "/downloads", JSON{"albumId": year}))
	require.Empty(t, zippedNames(t, aunt, "/downloads", JSON{"albumId": year, "includeInside": true}))
	require.EqualValues(t, 0, friend.Must("GET", "/albums/"+beach, nil)["linkCount"])

	owner.Must("PATCH", link.Settings, JSON{"includeInside": true})
	tree := visitor.Must("GET", link.Path+"/albums", nil)
	require.Equal(t, []any{"2016", "Summer", "Beach/1", "Winter"}, column(tree, "title"))
	require.Equal(t, []any{nil, year, summer, year}, column(tree, "parentId"))
	require.Equal(t, []any{3.0, 2.0, 2.0, 1.0}, column(tree, "total"))
	require.Equal(t, "2016-01-05T10:00:00", column(tree, "firstTaken")[0])
	require.Equal(t, "2016-08-09T10:00:00", column(tree, "lastTaken")[0])
	require.Equal(t, wave.ID, visitor.Must("GET", link.Path, nil)["cover"].(JSON)["mediaId"])
	require.NotEmpty(t, fetch(t, visitor, "/api/v1"+link.Path+"/card.jpg"))
	media := mediaAt(t, visitor, link.Path+"/media?albumId="+beach)
	require.NotNil(t, media["sand.jpg"].Lat)
	require.Nil(t, media["wave.jpg"].Lat)
	require.Empty(t, media["wave.jpg"].AddedBy)
	visitor.Refused(http.StatusNotFound, "not_found", "GET", link.Path+"/media?albumId="+all, nil)
	folders := []string{"Summer/Beach_1/sand.jpg", "Summer/Beach_1/wave.jpg", "Winter/snow.jpg"}
	require.Equal(t, folders, zippedNames(t, visitor, link.Path+"/downloads", JSON{}))
	namesake := album("winter", year)
	owner.Must("POST", "/albums/"+namesake+"/media", JSON{"ids": []string{sand.ID}})
	require.Regexp(t, `(?i)winter \(2\)/`, zippedNames(t, owner, "/downloads", JSON{"albumId": year, "includeInside": true}))
	owner.Must("DELETE", "/albums/"+namesake, nil)

	// A member views what is inside, and gets only the positions that the owner shows in the album that they have joined.
	owner.Must("PATCH", "/albums/"+year+"/members/"+aunt.ID, JSON{"role": "contributor", "includeInside": true})
	listed := aunt.Must("GET", "/albums", nil)
	require.Equal(t, []any{"2016", "Beach/1", "Empty", "My photos", "Summer", "Winter"}, column(listed, "title"))
	require.Equal(t, []any{nil, summer, year, nil, year, year}, column(listed, "parentId"))
	require.Equal(t, []any{nil, true, true, nil, true, true}, column(listed, "inherited"))
	hers := JSON{"ids": []string{aunt.Add("hers.png", apptest.Noise(), year).ID}}
	aunt.Refused(http.StatusForbidden, "forbidden", "POST", "/albums/"+beach+"/media", hers)
	aunt.Refused(http.StatusNotFound, "not_found", "PUT", "/albums/"+beach+"/positions", JSON{"shown": true})
	owner.Must("PUT", "/albums/"+beach+"/positions", JSON{"shown": true})
	require.Nil(t, aunt.Get(sand.ID).Lat)
	owner.Must("PUT", "/albums/"+year+"/positions", JSON{"shown": true})
	require.NotNil(t, aunt.Get(sand.ID).Lat)
	require.Nil(t, aunt.Get(wave.ID).Lat)

	// The inner album's member learns who else sees it, and nothing of the albums around it.
	inner := friend.Must("GET", "/albums/"+beach, nil)
	require.Equal(t, []any{2.0, 1.0, nil}, []any{inner["memberCount"], inner["linkCount"], inner["parentId"]})
	require.Equal(t, []any{"Test"}, friend.Must("GET", "/albums/"+beach+"/members", nil)["above"])
	require.Equal(t, []any{"Beach/1", "My photos"}, seenBy(friend, "/albums"))

	inSight := func(want bool) {
		t.Helper()
		asked := JSON{"ids": []string{sand.ID}}
		require.Equal(t, want, len(column(aunt.Must("POST", "/media/lookup", asked), "id")) > 0)
		require.Equal(t, want, len(column(visitor.Must("POST", link.Path+"/media/lookup", asked), "id")) > 0)
	}
	owner.Must("PATCH", "/albums/"+summer, JSON{"parentId": all})
	inSight(false)
	owner.Must("PATCH", "/albums/"+summer, JSON{"parentId": winter})
	inSight(true)
	owner.Must("DELETE", "/albums/"+summer, nil)
	inSight(true)
	owner.Must("POST", "/albums/"+beach+"/owner", JSON{"userId": friend.ID})
	inSight(false)

	// The next owner shares none of the last one's albums, nor their own until they say so.
	owner.Must("POST", "/albums/"+year+"/owner", JSON{"userId": aunt.ID})
	private := aunt.Must("POST", "/albums", JSON{"title": "Private", "parentId": year})["id"].(string)
	aunt.Must("POST", "/albums/"+private+"/media", hers)
	require.Equal(t, []any{"2016"}, seenBy(visitor, link.Path+"/albums"))
	require.Equal(t, []any{"2016", "My photos", "Private"}, seenBy(aunt, "/albums"))
}

package api_test

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/library"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

const (
	withHousehold = "&household=true"
	withoutMine   = "&household=true&withoutMine=true"
)

// insertFiles is insertShots with other bytes for each name, except that "cake copy" has those of "cake".
func insertFiles(t *testing.T, s *apptest.Server, u *apptest.User, shots ...shot) map[string]string {
	t.Helper()
	for i, plain := range shots {
		shots[i].with = func(m *library.Medium) {
			m.SHA256 = fmt.Sprintf("%064x", strings.TrimSuffix(m.Name, " copy"))
			if plain.with != nil {
				plain.with(m)
			}
		}
	}
	return insertShots(t, s, u, shots...)
}

func editOne(u *apptest.User, mediaID string, edit JSON) {
	edit["ids"] = []string{mediaID}
	u.Must(http.MethodPost, "/media/edit", edit)
}

// expectFound asks each question whole and one result at a time.
func expectFound(t *testing.T, u *apptest.User, whose string, wanted map[string]string) {
	t.Helper()
	for question, want := range wanted {
		for _, paging := range []string{"", "&limit=1"} {
			assert.Equal(t, want, strings.Join(u.Names("/search?"+question+whose+paging), ", "), question+whose+paging)
		}
	}
}

// tallied writes a list's names and counts as "Seoul 2, Paris 1".
func tallied(items any) string {
	var parts []string
	for _, item := range items.([]any) {
		name, _ := cmp.Or(item.(JSON)["city"], item.(JSON)["name"]).(string)
		parts = append(parts, strings.TrimSpace(fmt.Sprint(name, " ", item.(JSON)["count"])))
	}
	return strings.Join(parts, ", ")
}

func understoodBy(u *apptest.User, words, whose string) (kinds []any, count any) {
	explanation := u.Must(http.MethodGet, byRelevance(words)+"&explain=true"+whose, nil)["explanation"].(JSON)
	for _, part := range explanation["understood"].([]any) {
		kinds = append(kinds, part.(JSON)["kind"])
	}
	return kinds, explanation["count"]
}

func TestAHouseholdHasOneSearchAndOneMap(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, apptest.Environment(t), withChosenMeanings)
	me, partner, third, friend := s.SignUp(), s.SignUp(), s.SignUp(), s.SignUp()
	seoul, paris, sydney := takenAt(37.566, 126.978), takenAt(48.8584, 2.2945), takenAt(-33.87, 151.21)
	secret := func(m *library.Medium) {
		paris(m)
		m.Make, m.Model, m.Keywords.V = "Leica", "M6", []string{"Hush"}
	}
	mine := insertFiles(t, s, me,
		shot{name: "cake", day: "2021-05-01", with: seoul},
		shot{name: "kitten", day: "2022-01-01", shows: "cat", cosine: 0.15},
		shot{name: "tabby", day: "2020-08-01", shows: "cat", cosine: 0.13},
	)
	theirs := insertFiles(t, s, partner,
		shot{name: "cake copy", day: "2023-03-03", with: seoul},
		shot{name: "tabby copy", day: "2020-08-01", shows: "cat", cosine: 0.13},
		shot{name: "palace", day: "2020-06-15", shows: "cat", cosine: 0.16, with: func(m *library.Medium) {
			seoul(m)
			m.Favourite, m.Rating, m.Label, m.Keywords.V = true, 5, "Purple", []string{"Hanok"}
		}},
		shot{name: "sign", day: "2020-09-13"},
		shot{name: "early", day: "2020-06-14", shows: "dog", cosine: 0.2, with: secret},
		shot{name: "archived", day: "2021-05-02", shows: "dog", cosine: 0.2, with: secret},
		shot{name: "trashed", day: "2021-05-03", shows: "dog", cosine: 0.2, with: secret},
	)
	insertFiles(t, s, third, shot{name: "beyond", day: "2021-01-01", shows: "dog", cosine: 0.2, with: secret})
	editOne(partner, theirs["archived"], JSON{"archived": true})
	editOne(partner, theirs["cake copy"], JSON{"caption": "Birthday"})
	editOne(partner, theirs["tabby copy"], JSON{"caption": "Our cat"})
	require.NoError(t, partner.Trash(t.Context(), theirs["trashed"]))
	partner.Must(http.MethodPost, "/albums/"+partner.NewAlbum("Surprise")+"/media", JSON{"ids": []string{theirs["palace"]}})
	require.NoError(t, s.Library.Plan(t.Context(), partner.ID, []string{theirs["sign"]}, func(tx *db.Tx, m *library.Medium) error {
		m.SetStage("text", library.StageRecord{Version: library.TextVersion, State: library.Done})
		return library.SaveText(tx, m, []recognition.Line{{Text: "Bakery"}})
	}))
	third.ShareLibrary(partner, JSON{})
	partner.ShareLibrary(me, JSON{"since": "2020-06-15"})
	s.Drain()

	const ranked = "order=relevance&q="
	list := func(path, whose string) string { return tallied(me.Must(http.MethodGet, path+whose, nil)["items"]) }
	facet := func(name string) string {
		return tallied(me.Must(http.MethodGet, "/search/facets?"+withHousehold, nil)[name])
	}
	expectFound(t, me, "", map[string]string{"": "kitten, cake, tabby", "q=palace": ""})
	expectFound(t, me, withoutMine, map[string]string{"": "cake copy, sign, tabby copy, palace"})
	expectFound(t, me, withHousehold, map[string]string{
		"": "kitten, cake, sign, tabby, palace", "q=seoul": "cake, palace", "bounds=126,37,127,38": "cake, palace",
		"q=birthday": "cake copy", "from=2023-01-01": "cake copy", "q=hanok": "palace", "tag=hanok": "palace",
		ranked + "cat": "tabby copy, palace, kitten", ranked + "bakery": "sign",
		"like=" + theirs["palace"] + "&q=kitten&unlikely=true": "kitten",
		// What isn't shared.
		"q=early": "", "q=archived": "", "q=trashed": "", "q=beyond": "", "q=paris": "", "q=hush": "", "tag=hush": "",
		"bounds=2,48,3,49": "", "to=2020-06-14": "", "camera=Leica+M6": "", ranked + "dog": "",
		// The owner's marks.
		"q=purple": "", "q=purp": "", ranked + "purple": "", "q=surprise": "", ranked + "surprise": "", "stars=1": "", "favourite=true": "",
		ranked + "favourites": "",
	})
	expectFound(t, partner, withHousehold, map[string]string{
		"q=purple": "palace", "q=surprise": "palace", "q=kitten": "", "q=beyond": "beyond",
	})
	me.Refused(http.StatusNotFound, "not_found", http.MethodGet, "/search?like="+theirs["early"]+withHousehold, nil)
	require.Len(t, me.Must(http.MethodGet, "/media/"+theirs["sign"]+"/text", nil)["items"], 1)
	kinds, count := understoodBy(me, "Seoul", withHousehold)
	require.Equal(t, []any{[]any{"place"}, 2.0}, []any{kinds, count})
	kinds, count = understoodBy(me, "Paris", withHousehold)
	require.Equal(t, []any{[]any(nil), 0.0}, []any{kinds, count}, "a chip would tell where the archive was taken")
	require.Equal(t, "Seoul 2", list("/places?", withHousehold))
	require.Equal(t, "Seoul 2", list("/places?", withoutMine))
	require.Equal(t, "2", list("/places/clusters?", withHousehold))
	require.Equal(t, "1", list("/places/clusters?", ""))
	require.Equal(t, "2", list("/places/clusters?bounds=128,-80,127.5,80", withoutMine), "both halves hold the cell")
	place := me.Must(http.MethodGet, "/places?"+withoutMine, nil)["items"].([]any)[0].(JSON)
	require.Contains(t, []any{theirs["palace"], theirs["cake copy"]}, place["cover"].(JSON)["mediaId"])
	expectFound(t, me, withHousehold, map[string]string{"placeId=" + place["id"].(string): "cake, palace"})
	require.Equal(t, "Hanok 1|", facet("tags")+"|"+facet("cameras"))
	things := me.Must(http.MethodGet, "/search/things?"+withHousehold, nil)["items"].([]any)
	require.Len(t, things, 1)
	require.Equal(t, theirs["palace"], things[0].(JSON)["cover"].(JSON)["mediaId"])

	// Favourites are the caller's, and copies are looked for again after a change.
	editOne(me, theirs["cake copy"], JSON{"favourite": true})
	editOne(me, mine["kitten"], JSON{"favourite": true})
	require.NoError(t, me.Trash(t.Context(), mine["tabby"]))
	insertFiles(t, s, me, shot{name: "other", day: "2020-08-02"}) // it takes the slot that is free
	expectFound(t, me, withHousehold, map[string]string{
		"favourite=true": "cake copy, kitten", ranked + "favourites": "cake copy, kitten",
		"from=2020-08-01&to=2020-08-31": "other, tabby copy",
	})
	require.Equal(t, true, me.Must(http.MethodGet, "/search?q=birthday"+withHousehold, nil)["items"].([]any)[0].(JSON)["favourite"])

	// A stack stands for what is shared of it, though its top is not.
	partner.Must(http.MethodPost, "/stacks", JSON{"ids": []string{theirs["early"], theirs["palace"], theirs["sign"]}})
	partner.Must(http.MethodPost, "/media/"+theirs["early"]+"/top", nil)
	stacked := me.Must(http.MethodGet, "/search?stacked=true&q=2020"+withoutMine, nil)["items"].([]any)
	require.Len(t, stacked, 2)
	require.ElementsMatch(t, []any{1.0, 2.0}, []any{stacked[0].(JSON)["stackSize"], stacked[1].(JSON)["stackSize"]})

	// An index from before the guards gives others nothing.
	s.Exec("DELETE FROM search_terms WHERE term LIKE '!shelf:%' AND block_id IN (SELECT id FROM search_blocks WHERE month = 202009)")
	expectFound(t, me, withHousehold, map[string]string{"q=sign": ""})
	expectFound(t, partner, "", map[string]string{"q=sign": "sign"})

	partner.Must(http.MethodPut, "/me/people", JSON{"on": false})
	expectFound(t, me, withHousehold, map[string]string{"q=hanok": "", "tag=hanok": "", "q=palace": "palace"})
	require.Empty(t, facet("tags"), "any keyword may be a name")
	require.Empty(t, me.Get(theirs["palace"]).Keywords)
	partner.Must(http.MethodPatch, "/partners/"+me.ID, JSON{"canEdit": true})
	expectFound(t, me, withHousehold, map[string]string{"q=hanok": "palace", "q=purple": ""})
	require.Equal(t, []string{"Hanok"}, me.Get(theirs["palace"]).Keywords)
	partner.Must(http.MethodDelete, "/partners/"+me.ID, nil)
	expectFound(t, me, withoutMine, map[string]string{"": "", "favourite=true": "", ranked + "cat": ""})
	require.Equal(t, "Seoul 1|1", list("/places?", withHousehold)+"|"+list("/places/clusters?", withHousehold))

	// A shared album.
	albumID := friend.NewAlbum("Wedding")
	ofFriend := insertFiles(t, s, friend,
		shot{name: "outside", day: "2019-02-02", with: sydney},
		shot{name: "vows", day: "2019-02-01", with: func(m *library.Medium) {
			sydney(m)
			m.AlbumIDs, m.Keywords.V, m.Caption = []string{albumID}, []string{"Mina"}, "Rings"
		}},
		shot{name: "kitten copy", day: "2019-01-01", with: func(m *library.Medium) { m.AlbumIDs = []string{albumID} }},
	)
	friend.Must(http.MethodPost, "/media/"+ofFriend["vows"]+"/faces", JSON{"name": "Mina"})
	friend.Admit(albumID, me, "viewer")
	friend.Must(http.MethodPut, "/albums/"+albumID+"/positions", JSON{"shown": false})
	expectFound(t, me, withoutMine, map[string]string{"": ""})
	me.Must(http.MethodPut, "/albums/"+albumID+"/timeline", JSON{"shown": true})
	expectFound(t, me, withHousehold, map[string]string{
		"q=rings": "vows", "q=wedding": "vows, kitten copy", "q=kitten": "kitten", "q=outside": "",
		"q=mina": "", ranked + "mina": "", "tag=mina": "", "q=sydney": "", ranked + "australia": "", "bounds=151,-34,152,-33": "",
	})
	require.Empty(t, list("/places?", withoutMine)+list("/places/clusters?", withoutMine)+list("/people?", withoutMine)+facet("tags"))
	friend.Must(http.MethodPut, "/albums/"+albumID+"/positions", JSON{"shown": true})
	expectFound(t, me, withHousehold, map[string]string{"q=sydney": "vows", "bounds=151,-34,152,-33": "vows", "q=mina": ""})
	require.Equal(t, "Sydney 1|1", list("/places?", withoutMine)+"|"+list("/places/clusters?", withoutMine))
	friend.Must(http.MethodDelete, "/albums/"+albumID+"/members/"+me.ID, nil)
	expectFound(t, me, withoutMine, map[string]string{"": ""})
}

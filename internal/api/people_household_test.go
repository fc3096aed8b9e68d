package api_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/edits"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestAHouseholdHasOnePeoplePage(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	me, partner, third := s.SignUp(), s.SignUp(), s.SignUp()
	mark := func(u *apptest.User, mediaID, name string, x, size float64) (face JSON) {
		box := JSON{"x": x, "y": 0.1, "width": size, "height": size}
		for _, item := range u.Must(http.MethodPost, "/media/"+mediaID+"/faces", JSON{"name": name, "box": box})["items"].([]any) {
			if item.(JSON)["name"] == name {
				face = item.(JSON)
			}
		}
		return face
	}
	mine := insertFiles(t, s, me, shot{name: "cake", day: "2021-05-01"}, shot{name: "walk", day: "2021-04-01"})
	theirs := insertFiles(t, s, partner,
		shot{name: "cake copy", day: "2021-05-01"}, shot{name: "swing", day: "2021-03-01"},
		shot{name: "early", day: "2019-01-01"}, shot{name: "archived", day: "2021-06-01"},
	)
	party := partner.Add("party.jpg", fixture.JPEG(t, fixture.Options{Seed: 1, Taken: "2021-02-01T12:00:00"}), "").ID
	myMina := mark(me, mine["cake"], "Mina", 0.1, 0.2)["personId"].(string)
	mark(me, mine["walk"], "Mina", 0.1, 0.1)
	mark(me, mine["walk"], "Uncle", 0.6, 0.1)
	theirMina := mark(partner, theirs["cake copy"], "MINA", 0.1, 0.2)["personId"].(string)
	mark(partner, theirs["swing"], "MINA", 0.1, 0.3)
	mark(partner, theirs["archived"], "MINA", 0.1, 0.8)
	mark(partner, theirs["early"], "MINA", 0.1, 0.5)
	ex := mark(partner, theirs["early"], "Secret", 0.7, 0.2)
	mark(partner, theirs["archived"], "Secret", 0.9, 0.05)
	joon, cutAway := mark(partner, party, "Joon", 0.1, 0.2), mark(partner, party, "Stranger", 0.7, 0.2)
	hidden := mark(partner, theirs["swing"], "Neighbour", 0.7, 0.2)["personId"].(string)
	partner.Must(http.MethodPatch, "/people/"+hidden, JSON{"hidden": true})
	editOne(partner, theirs["archived"], JSON{"archived": true})
	editOne(partner, party, JSON{"edits": JSON{"crop": edits.Crop{Width: 0.5, Height: 1}}})
	mark(third, insertFiles(t, s, third, shot{name: "beyond", day: "2021-01-01"})["beyond"], "Mina", 0.1, 0.2)
	third.ShareLibrary(partner, JSON{})
	partner.ShareLibrary(me, JSON{"since": "2020-01-01"})
	// An album shows the photo, and still nobody in it.
	albumID := partner.NewAlbum("Old")
	partner.Must(http.MethodPost, "/albums/"+albumID+"/media", JSON{"ids": []string{theirs["early"]}})
	partner.Admit(albumID, me, "viewer")
	me.Must(http.MethodPut, "/albums/"+albumID+"/timeline", JSON{"shown": true})
	s.Drain()

	page := func(whose string) string {
		var all []any
		for cursor, more := "", true; more; {
			one := me.Must(http.MethodGet, "/people?limit=1&cursor="+cursor+whose, nil)
			all = append(all, one["items"].([]any)...)
			cursor, more = one["nextCursor"].(string)
		}
		return tallied(all)
	}
	missing := func(method, path string, in any) { me.Refused(http.StatusNotFound, "not_found", method, path, in) }
	secretID, joonID := ex["personId"].(string), joon["personId"].(string)
	require.Equal(t, "Mina 2, Uncle 1", page(""))
	require.Equal(t, "MINA 2, Joon 1", page(withoutMine))
	require.Contains(t, []string{"Mina 3, Uncle 1, Joon 1", "Mina 3, Joon 1, Uncle 1"}, page(withHousehold))
	card := me.Must(http.MethodGet, "/people/"+theirMina+"?"+withHousehold, nil)
	require.Equal(t, []any{myMina, 3.0, nil}, []any{card["id"], card["count"], card["ownerId"]})
	card = me.Must(http.MethodGet, "/people/"+myMina+"?"+withoutMine, nil)
	require.Equal(t, []any{theirMina, partner.ID, theirs["swing"]}, []any{card["id"], card["ownerId"], card["portrait"].(JSON)["mediaId"]})
	const ranked = "order=relevance&q="
	expectFound(t, me, withHousehold, map[string]string{
		"personId=" + myMina: "cake, walk, swing", "stacked=true&personId=" + theirMina: "cake, walk, swing",
		ranked + "mina": "cake, walk, swing", ranked + "jo": "party.jpg", ranked + "mina+uncle": "walk", "q=early": "early",
		"personId=" + secretID: "", "personId=" + hidden: "", "personId=" + cutAway["personId"].(string): "",
		ranked + "secret": "", ranked + "sec": "", ranked + "neighbour": "", ranked + "stranger": "",
	})
	expectFound(t, me, "", map[string]string{"personId=" + theirMina: "", ranked + "joon": ""})
	for name, want := range map[string][]any{"Joon": {"person"}, "Secret": nil, "Neighbour": nil, "Stranger": nil} {
		kinds, _ := understoodBy(me, name, withHousehold)
		require.Equal(t, want, kinds, name)
	}
	for _, personID := range []any{secretID, hidden, cutAway["personId"]} {
		missing(http.MethodGet, "/people/"+personID.(string)+"?"+withHousehold, nil)
	}
	missing(http.MethodGet, "/people/"+joonID, nil)

	names := func(mediaID string) (names []any) {
		for _, face := range me.Must(http.MethodGet, "/media/"+mediaID+"/faces", nil)["items"].([]any) {
			names = append(names, face.(JSON)["name"])
		}
		return names
	}
	portrait := func(mediaID string, face JSON) int {
		path := "/api/v1/media/" + mediaID + "/faces/" + face["id"].(string) + "/portrait"
		return me.Raw(http.MethodGet, path, nil, "Authorization", "Bearer "+me.Token()).Status
	}
	require.Equal(t, []any{"MINA", ""}, names(theirs["swing"]))
	require.Equal(t, []any{"Joon"}, names(party))
	require.Equal(t, []int{200, 404, 404}, []int{portrait(party, joon), portrait(party, cutAway), portrait(theirs["early"], ex)})
	missing(http.MethodGet, "/media/"+theirs["early"]+"/faces", nil)

	// An editing partner names, and does nothing else.
	me.Refused(http.StatusForbidden, "forbidden", http.MethodPatch, "/people/"+joonID, JSON{"name": "Uncle"})
	partner.Must(http.MethodPatch, "/partners/"+me.ID, JSON{"canEdit": true})
	require.Equal(t, true, me.Must(http.MethodGet, "/people/"+joonID+"?"+withHousehold, nil)["canName"])
	me.Refused(http.StatusForbidden, "forbidden", http.MethodPatch, "/people/"+joonID, JSON{"hidden": true})
	missing(http.MethodPatch, "/people/"+secretID, JSON{"name": "Known"})
	missing(http.MethodPost, "/people/"+joonID+"/merge", JSON{"personIds": []string{theirMina}})
	missing(http.MethodPost, "/people/"+joonID+"/remove", JSON{"ids": []string{party}})
	missing(http.MethodPost, "/media/"+party+"/faces", JSON{"name": "Somebody"})
	me.Must(http.MethodPatch, "/people/"+joonID, JSON{"name": "uncle"})
	require.Equal(t, "Mina 3, Uncle 2", page(withHousehold))

	// Hiding covers a partner's person of that name. Two of one name in one library stay apart.
	me.Must(http.MethodPatch, "/people/"+myMina, JSON{"hidden": true})
	require.Equal(t, "Uncle 2", page(withHousehold))
	expectFound(t, me, withHousehold, map[string]string{ranked + "mina": ""})
	me.Must(http.MethodPatch, "/people/"+myMina, JSON{"hidden": false})
	partner.Must(http.MethodPatch, "/people/"+joonID, JSON{"name": "Mina"})
	require.Equal(t, "MINA 2, Mina 1", page(withoutMine))
	expectFound(t, me, withHousehold, map[string]string{"personId=" + myMina: "cake, walk"})

	editOne(partner, theirs["swing"], JSON{"archived": true})
	require.NoError(t, partner.Trash(t.Context(), party))
	require.Equal(t, "Mina 2, Uncle 1", page(withHousehold))
	require.Equal(t, "MINA 1", page(withoutMine))
	partner.Must(http.MethodPatch, "/partners/"+me.ID, JSON{"since": "2022-01-01"})
	require.Empty(t, page(withoutMine))
	partner.Must(http.MethodPatch, "/partners/"+me.ID, JSON{"since": ""})
	require.Equal(t, "MINA 2, Secret 1", page(withoutMine))
	s.Exec("INSERT INTO people_off (user_id) VALUES (?)", partner.ID) // as while they are being erased
	editOne(partner, theirs["early"], JSON{"caption": "Changed"})
	require.Empty(t, page(withoutMine))
	require.Empty(t, names(theirs["early"]))
	s.Exec("DELETE FROM people_off WHERE user_id = ?", partner.ID)
	me.Must(http.MethodDelete, "/partners/"+partner.ID, nil)
	require.Empty(t, page(withoutMine))
	missing(http.MethodPatch, "/people/"+theirMina, JSON{"name": "Former"})
}

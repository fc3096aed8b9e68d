package api_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
)

func searchFor(u *apptest.User, words string) []string {
	return u.Names("/search?q=" + url.QueryEscape(words))
}

func TestSearchFindsWords(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, stranger := s.SignUp(), s.SignUp()
	stranger.Add("Crème.png", apptest.Noise(), stranger.NewAlbum("Skiing"))
	add := func(name string, edit client.Edit) string {
		id := u.Add(name, apptest.Noise(), "").ID
		require.NoError(t, u.Edit(t.Context(), edit, id))
		return id
	}
	cake := add("DSC01234.png", client.Edit{TakenLocal: "2024-04-14T23:59:59", Caption: new("Crème BRÛLÉE, 100% 🎂"), Favourite: new(true)})
	jeju := norm.NFD.String("제주도에서바다.png")
	sea := add(jeju, client.Edit{TakenLocal: "2023-01-01T00:00:00", Keywords: []string{"Straße", "ＡＢＣ"}, Archived: new(true)})
	add("night.png", client.Edit{TakenLocal: "2022-05-05T12:00:00", Caption: new("東京の夜景とｶﾞｰﾃﾞﾝ"), Lat: new(48.8584), Lon: new(2.2945)})

	for words, want := range map[string]string{
		"creme": "DSC01234.png", "BRU crè": "DSC01234.png", "dsc0": "DSC01234.png", "01234": "DSC01234.png", "🎂": "DSC01234.png",
		"strasse": jeju, "abc": jeju, "제주": jeju, "바다": jeju, "다": jeju, "주도에서": jeju, "제ㅈ": jeju,
		"夜": "night.png", "夜景": "night.png", "東京の夜景": "night.png", "ガーデン": "night.png",
		"paris": "night.png", "france night": "night.png", "프랑스": "night.png",
		"reme": "", "creme paris": "", "바제": "", "カーテン": "", "京東": "", "%": "", "_": "", "' OR 1=1 --": "", "!photo": "", "skiing": "",
	} {
		require.Equal(t, want, strings.Join(searchFor(u, words), ","), words)
	}
	for filter, want := range map[string][]string{
		"q=png&limit=1": {"DSC01234.png", jeju, "night.png"}, "favourite=true": {"DSC01234.png"}, "kind=video": {},
		"from=2023-01-01&to=2024-04-14": {"DSC01234.png", jeju}, "from=2023-01-02&to=2024-04-13": {},
		"kind=photo&bounds=2,48,3,49": {"night.png"}, "bounds=2.2946,48,3,49": {},
	} {
		require.Equal(t, want, u.Names("/search?"+filter), filter)
	}

	album := u.NewAlbum("Été à la mer")
	u.Must(http.MethodPost, "/albums/"+album+"/media", apptest.JSON{"ids": []string{cake, sea}})
	require.Equal(t, []string{jeju}, searchFor(u, "ete 바다"))
	u.Must(http.MethodPatch, "/albums/"+album, apptest.JSON{"title": strings.Repeat("가", 200) + "여름휴가"})
	require.Empty(t, searchFor(u, "ete"))
	require.Len(t, searchFor(u, "휴가"), 2)
	require.NoError(t, u.Trash(t.Context(), cake))
	require.Equal(t, []string{jeju}, searchFor(u, "휴가"))
	u.Must(http.MethodDelete, "/albums/"+album, nil)
	require.Empty(t, searchFor(u, "휴가"))

	for query, code := range map[string]string{
		"bounds=1,2,3": "invalid_bounds", "bounds=0,5,1,4": "invalid_bounds", "bounds=NaN,0,1,1": "invalid_bounds",
		"cursor=a2FiYw": "invalid_cursor", "from=yesterday": "invalid_request",
		"q=" + strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyz0123456789αβγδε", ""), "+"): "query_too_long",
	} {
		u.Refused(http.StatusUnprocessableEntity, code, http.MethodGet, "/search?"+query, nil)
	}
}

func TestPlacesAreNamed(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	at := func(lat, lon float64) string {
		id := u.Add("a.png", apptest.Noise(), "").ID
		require.NoError(t, u.Edit(t.Context(), client.Edit{Lat: &lat, Lon: &lon}, id))
		return id
	}
	tower, ocean := at(48.8584, 2.2945), at(-30, -179.9)
	at(48.8606, 2.3376)
	at(-30, 179.9)
	require.Subset(t, u.Must(http.MethodGet, "/media/"+tower, nil)["place"], apptest.JSON{"city": "Paris", "country": "France"})
	require.NotContains(t, u.Must(http.MethodGet, "/media/"+ocean, nil), "place")

	places := u.Must(http.MethodGet, "/places", nil)["items"].([]any)
	require.Len(t, places, 1)
	require.Subset(t, places[0], apptest.JSON{"city": "Paris", "countryCode": "FR", "count": 2.0})
	require.Equal(t, http.StatusOK, u.Raw(http.MethodGet, places[0].(apptest.JSON)["cover"].(apptest.JSON)["tileUrl"].(string), nil).Status)
	for _, bounds := range []string{"179,-31,-179,-29", "179,-31,181,-29", "-541,-31,-539,-29"} {
		require.Len(t, u.Must(http.MethodGet, "/places/clusters?zoom=8&bounds="+bounds, nil)["items"], 2, bounds)
		require.Len(t, u.Names("/search?bounds="+bounds), 2, bounds)
	}
}

package api_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// placeIDs has the ID of each of a user's places, by "city, region".
func placeIDs(u *apptest.User) map[string]string {
	found := map[string]string{}
	for _, item := range u.Must(http.MethodGet, "/places", nil)["items"].([]any) {
		place := item.(apptest.JSON)
		found[fmt.Sprint(place["city"], ", ", place["region"])] = fmt.Sprint(place["id"])
	}
	return found
}

func TestAPlaceFindsExactlyItsMedia(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, stranger := s.SignUp(), s.SignUp()
	at := func(name string, lat, lon float64, day int) string {
		mediaID := u.Add(name, apptest.Noise(), "").ID
		edit := client.Edit{Lat: &lat, Lon: &lon, TakenLocal: fmt.Sprintf("2024-05-%02dT10:00:00", day)}
		require.NoError(t, u.Edit(t.Context(), edit, mediaID))
		return mediaID
	}
	at("west.png", 45.52, -122.68, 1)
	east := at("east.png", 43.66, -70.26, 2)
	at("temple.png", 35.02, 135.75, 3)
	at("Kyoto in its name.png", 35.535, 135.195, 4)
	at("north.png", 48.89, 2.34, 5)
	at("south.png", 48.83, 2.36, 6)
	at("suburb.png", 48.8163, 2.3139, 7)

	places := placeIDs(u)
	for place, want := range map[string][]string{
		"Portland, Oregon": {"west.png"}, "Portland, Maine": {"east.png"}, "Kyoto, Kyoto": {"temple.png"},
		"Paris, Île-de-France": {"south.png", "north.png"},
	} {
		require.Contains(t, places, place)
		require.Equal(t, want, u.Names("/search?limit=1&placeId="+places[place]), place)
		require.Empty(t, stranger.Names("/search?placeId="+places[place]), place)
	}
	paris := "/search?placeId=" + places["Paris, Île-de-France"]
	require.Equal(t, []string{"north.png"}, u.Names(paris+"&q=nor"))
	require.Equal(t, []string{"south.png"}, u.Names(paris+"&bounds=2,48,3,48.85"))

	require.NoError(t, u.Trash(t.Context(), east))
	require.Empty(t, u.Names("/search?placeId="+places["Portland, Maine"]))
	for _, bad := range []string{"Paris", "0", "-1", "99999999999999999999"} {
		u.Refused(http.StatusUnprocessableEntity, "invalid_place", http.MethodGet, "/search?placeId="+bad, nil)
	}
}

func TestOnThisDayHasAllOfEachYear(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	var media []library.Medium
	// add puts media at one instant, and returns their names as lists order them.
	add := func(count int, takenLocal string) []string {
		taken, err := time.Parse(library.LocalLayout, takenLocal)
		require.NoError(t, err)
		var names []string
		for n := count; n > 0; n-- {
			name := fmt.Sprintf("%s %02d.jpg", takenLocal, n)
			names = append(names, name)
			media = append(media, library.Medium{SHA256: id.Digest(name), Summary: library.Summary{
				ID: id.New(), UserID: u.ID, Name: name, Kind: "photo", State: library.Ready, TakenLocal: taken.UnixMicro(),
			}})
		}
		return names
	}
	want := add(45, "2024-06-15T23:59:59")
	want = append(want, add(31, "2021-06-15T00:00:00")...)
	want = append(want, add(1, "1999-06-15T12:00:00")...)
	for _, other := range []string{"2025-06-15T08:00:00", "2024-06-16T00:00:00", "2024-06-14T23:59:59", "2022-06-01T12:00:00"} {
		add(2, other)
	}
	require.NoError(t, s.DB.TxFor(t.Context(), u.ID, func(tx *db.Tx) error { return library.Insert(tx, media) }))

	for _, limit := range []int{7, 45, 76, 500} {
		require.Equal(t, want, u.Names(fmt.Sprint("/media/on-this-day?date=2025-06-15&limit=", limit)), limit)
	}
	require.Len(t, u.Must(http.MethodGet, "/media/on-this-day?date=2025-06-15&limit=7", nil)["items"], 7)
	u.Refused(http.StatusUnprocessableEntity, "invalid_cursor", http.MethodGet, "/media/on-this-day?date=2025-06-15&cursor=abc", nil)
}

func TestACaptionReplacesOnlyTheOneThatWasSeen(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	mediaID := u.Add("a.png", apptest.Noise(), "").ID
	edit := func(was, caption string) apptest.JSON {
		return apptest.JSON{"ids": []string{mediaID}, "captionWas": was, "caption": caption}
	}
	u.Must(http.MethodPost, "/media/edit", edit("", "From the phone "))
	u.Must(http.MethodPost, "/media/edit", edit("", "From the phone ")) // its answer was lost
	u.Refused(http.StatusConflict, "caption_changed", http.MethodPost, "/media/edit", edit("", "From the laptop"))
	require.Equal(t, "From the phone", u.Must(http.MethodGet, "/media/"+mediaID, nil)["caption"])
	u.Must(http.MethodPost, "/media/edit", edit("From the phone", "From the laptop"))
	require.Equal(t, "From the laptop", u.Must(http.MethodGet, "/media/"+mediaID, nil)["caption"])
}

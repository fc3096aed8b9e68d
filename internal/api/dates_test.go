package api_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestDatesThatWereReadCanBePutBackWhole(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	named := u.Add("2020-05-01 10.00.00.png", apptest.Noise(), "").ID
	abroad := u.Add("abroad.png", apptest.Noise(), "").ID
	edit(u, JSON{"takenLocal": "2021-06-02T11:00:00.25", "utcOffset": "+05:45"}, abroad)
	instant := u.Add("instant.png", apptest.Noise(), "").ID
	edit(u, JSON{"takenUtc": "2022-07-03T12:00:00Z"}, instant)
	read := func() JSON { return u.Must("POST", "/media/dates/lookup", ids(named, abroad, instant, "gone")) }
	before := read()
	require.Len(t, before["items"], 3)

	var same []JSON
	for _, mediaID := range []string{named, abroad, instant} {
		same = append(same, JSON{"id": mediaID, "takenLocal": "1999-01-01T00:00:00"})
	}
	u.Must("POST", "/media/dates", JSON{"items": same})
	require.Equal(t, []any{JSON{"month": "1999-01", "count": 3.0}}, u.Must("GET", "/media/months", nil)["items"])

	u.Must("POST", "/media/dates", before)
	require.ElementsMatch(t, before["items"], read()["items"])
	u.Must("PATCH", "/me", JSON{"timeZone": "Asia/Seoul"})
	s.Drain()
	require.Equal(t, "2022-07-03T21:00:00", u.Get(instant).TakenLocal, "it follows the time zone again")
	require.Equal(t, "2021-06-02T11:00:00", u.Get(abroad).TakenLocal)
}

func TestOneBadDateChangesNone(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	first, second := u.Add("2020-05-01.png", apptest.Noise(), ""), u.Add("2020-05-02.png", apptest.Noise(), "")
	origin := func(trust int, offset string, inAccountZone bool) JSON {
		return JSON{"trust": trust, "utcOffset": offset, "inAccountZone": inAccountZone}
	}
	const good = "2001-01-01T00:00:00"
	for _, bad := range []JSON{
		{"takenLocal": ""},
		{"takenLocal": "9999-01-01T00:00:00"},
		{"takenLocal": "9999-01-01T00:00:00", "origin": origin(0, "", false)},
		{"takenLocal": good, "origin": origin(99, "", false)},
		{"takenLocal": good, "origin": origin(0, "east", false)},
		{"takenLocal": good, "origin": origin(0, "", true)},
	} {
		bad["id"] = second.ID
		u.Refused(422, "invalid_date", "POST", "/media/dates", JSON{"items": []JSON{{"id": first.ID, "takenLocal": good}, bad}})
	}
	require.Equal(t, first.TakenLocal, u.Get(first.ID).TakenLocal)
}

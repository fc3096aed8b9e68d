package api_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func dateOf(u *apptest.User, mediaID string) []any {
	m := u.Get(mediaID)
	return []any{m.TakenLocal, m.TakenPrecision, m.TakenGuessed}
}

func TestADateIsGuessedFromTheNameOrTheFolderBeforeTheFilesTime(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	for i, c := range []struct {
		folder, name, tag string
		want              []any
	}{
		{"Family/1974 Wedding", "scan0001.jpg", "", []any{"1974-01-01T00:00:00", "year", true}},
		{"1974 Wedding", "1985-07 Rome.jpg", "", []any{"1985-07-01T00:00:00", "month", true}},
		{"1985/07", "Rome 1985.jpg", "", []any{"1985-07-01T00:00:00", "month", true}},
		{"1974 Wedding", "a.jpg", "2003-04-05T06:07:08", []any{"2003-04-05T06:07:08", "", false}},
		{"2021/03", "IMG_1974.jpg", "", []any{"2021-03-04T05:06:07", "", true}},
	} {
		data := fixture.JPEG(t, fixture.Options{Seed: i, Taken: c.tag})
		file := client.FileOf(c.name, data)
		file.Folder, file.ModifiedAt = c.folder, time.Date(2021, time.March, 4, 5, 6, 7, 0, time.UTC)
		items, err := u.Reserve(t.Context(), "", file)
		require.NoError(t, err)
		send(t, u, data, items[0].Parts...)
		require.Equal(t, c.want, dateOf(u, u.Processed(complete(t, u, items[0].UploadID).MediaID).ID), c)
	}

	phone := u.NewPhone(JSON{"name": "Phone"})
	phone.Want(201, "MKCOL", "1962 Lake", nil)
	phone.Put("1962 Lake/scan.png", apptest.Noise())
	require.Equal(t, "scan.png", u.Names("/media")[5])
	require.Equal(t, []any{JSON{"month": "1962-01", "count": 1.0}}, u.Must("GET", "/media/months", nil)["items"].([]any)[4:])
}

func TestAYearOrAMonthInventsNoDay(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	dated := map[string]string{}
	dates := map[string]string{"z year": "1974", "y month": "1974-01", "x day": "1974-01-02", "noon": "1974-01-01T12:00:00"}
	for name, date := range dates {
		dated[name] = u.Add(name, apptest.Noise(), "").ID
		edit(u, JSON{"takenLocal": date}, dated[name])
	}
	all := []string{"x day", "noon", "y month", "z year"}
	for path, want := range map[string][]string{
		"/media":                                all,
		"/search?from=1974-01-01&to=1974-12-31": all,
		"/search?from=1974-01-01&to=1974-01-31": all[:3],
		"/search?from=1974-01-01&to=1974-01-02": all[:2],
		"/media/on-this-day?date=2020-01-01":    {"noon"},
	} {
		require.Equal(t, want, u.Names(path), path)
	}
	require.ElementsMatch(t, all[:3], u.Names("/search?order=relevance&q=january"))

	year := dated["z year"]
	before := u.Must("POST", "/media/dates/lookup", ids(year))
	edit(u, JSON{"shiftSeconds": -3600}, year)
	require.Equal(t, []any{"1974-01-01T00:00:00", "year", false}, dateOf(u, year))
	u.Must("POST", "/media/dates", JSON{"items": []JSON{{"id": year, "takenLocal": "1985-07"}}})
	require.Equal(t, []any{"1985-07-01T00:00:00", "month", false}, dateOf(u, year))
	u.Must("POST", "/media/dates", before)
	require.Equal(t, []any{"1974-01-01T00:00:00", "year", false}, dateOf(u, year))
}

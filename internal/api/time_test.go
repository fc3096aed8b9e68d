package api_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestTheMostTrustedDateWins(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	u.Must("PATCH", "/me", JSON{"timeZone": "Asia/Seoul"})
	modified := time.Date(2015, time.May, 5, 20, 0, 0, 0, time.UTC)
	for i, c := range []struct {
		tag, name    string
		modified     time.Time
		local, shift string
	}{
		{"2001-01-01T23:04:00", "IMG_20100101_101010.jpg", modified, "2001-01-01T23:04:00", ""},
		{"0000-00-00T00:00:00", "IMG_20100101_101010.jpg", modified, "2010-01-01T10:10:10", ""},
		{"", "IMG_1234.jpg", modified, "2015-05-06T05:00:00", "+09:00"},
		{"", "IMG_1234.jpg", time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC), "", "+09:00"},
		{"", "IMG_1234.jpg", time.Time{}, "", "+09:00"},
	} {
		data := fixture.JPEG(t, fixture.Options{Seed: i, Taken: c.tag})
		file := client.FileOf(c.name, data)
		file.ModifiedAt = c.modified
		items, err := u.Reserve(t.Context(), "", file)
		require.NoError(t, err)
		send(t, u, data, items[0].Parts...)
		medium := u.Processed(complete(t, u, items[0].UploadID).MediaID)
		require.Equal(t, c.shift, medium.UTCOffset, c)
		if c.local != "" {
			require.Equal(t, c.local, medium.TakenLocal, c)
			continue
		}
		taken, err := time.Parse(time.RFC3339, medium.TakenLocal+medium.UTCOffset)
		require.NoError(t, err)
		require.WithinDuration(t, time.Now(), taken, 10*time.Minute, c)
	}
}

func TestOnlyWhatKnowsNoLocalTimeFollowsTheAccountsZone(t *testing.T) {
	t.Parallel()
	environment := apptest.Environment(t, "TZ=Pacific/Kiritimati")
	u := apptest.NewUser(t, apptest.Serve(t, apptest.FreeAddress(t), environment).URL)
	evening := u.Add("evening.jpg", fixture.JPEG(t, fixture.Options{Taken: "2024-06-30T23:04:00"}), "")
	inCalifornia := fixture.Options{Taken: "2024-06-30T23:04:00", Offset: "-07:00", UTC: "2024-07-01T06:04:00Z"}
	abroad := u.Add("abroad.mp4", fixture.MP4(t, inCalifornia), "")
	onlyUTC := u.Add("utc.mp4", fixture.MP4(t, fixture.Options{Seed: 1, UTC: "2024-06-30T23:04:00Z"}), "")
	when := func(m client.Medium) string { m = u.Get(m.ID); return m.TakenLocal + m.UTCOffset }
	require.Equal(t, "2024-06-30T23:04:00+00:00", when(onlyUTC))

	u.Must("PATCH", "/me", JSON{"timeZone": "Europe/Berlin"})
	require.Eventually(t, func() bool { return when(onlyUTC) == "2024-07-01T01:04:00+02:00" }, apptest.Patience, 20*time.Millisecond)
	require.Equal(t, "2024-06-30T23:04:00", when(evening))
	require.Equal(t, "2024-06-30T23:04:00-07:00", when(abroad))
	require.Equal(t, []any{JSON{"month": "2024-07", "count": 1.0}, JSON{"month": "2024-06", "count": 2.0}},
		u.Must("GET", "/media/months", nil)["items"])
}

func TestABurstIsOrderedBySubSecondThenName(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	for i, shot := range [][2]string{{"b.jpg", "5"}, {"z.jpg", "05"}, {"c.jpg", "500"}, {"y.jpg", ""}, {"a.jpg", "75"}} {
		u.Add(shot[0], fixture.JPEG(t, fixture.Options{Seed: i, Taken: "2024-06-01T12:00:00", Subsec: shot[1]}), "")
	}
	for _, limit := range []string{"1", "2", "100"} {
		require.Equal(t, []string{"a.jpg", "c.jpg", "b.jpg", "z.jpg", "y.jpg"}, u.Names("/media?limit="+limit))
	}
}

func TestEmbeddedCaptionsAndKeywordsAreImported(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	described := fixture.Options{Caption: "제주 바다", Keywords: []string{"sea", "été"}, Make: "Maker", Lat: 33.5, Lon: -126.5}
	medium := u.Add("a.jpg", fixture.JPEG(t, described), "")
	require.Equal(t, []any{"제주 바다", []string{"sea", "été"}, "Maker"}, []any{medium.Caption, medium.Keywords, medium.Make})
	require.InDelta(t, -126.5, *medium.Lon, 1e-5)
}

func TestANameKnowsWhatTheFileDoesNot(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	u.Must("PATCH", "/me", JSON{"timeZone": "Asia/Seoul"})
	saved := func(seed int) []byte {
		drawing := fixture.PNG(t, fixture.Options{Seed: seed})
		return slices.Concat(drawing[:33], fixture.PNGChunk("tIME", []byte{7, 228, 5, 20, 19, 37, 26}), drawing[33:])
	}
	film := fixture.MP4(t, fixture.Options{UTC: "2024-07-05T15:02:03Z"})
	for _, c := range []struct {
		name string
		file []byte
		want string
	}{
		{"drawing.png", saved(1), "2020-05-21T04:37:26+09:00"},
		{"Screenshot_20190304-050607.png", saved(2), "2019-03-04T05:06:07"},
		{"IMG_20190304_050607.jpg", fixture.JPEG(t, fixture.Options{Taken: "2012-01-01T00:03:17"}), "2019-03-04T05:06:07"},
		{"VID_20240705_170203.mp4", film, "2024-07-05T17:02:03+02:00"},
		{"DJI_20240705150203.mp4", append(slices.Clip(film), 1), "2024-07-05T15:02:03"},
		{"PXL_20240705_150203000.mp4", append(slices.Clip(film), 2), "2024-07-06T00:02:03+09:00"},
	} {
		m := u.Add(c.name, c.file, "")
		require.Equal(t, c.want, m.TakenLocal+m.UTCOffset, c.name)
	}
}

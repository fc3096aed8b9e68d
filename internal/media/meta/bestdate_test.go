package meta_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/bmff"
	"albumen/internal/media/meta"
	"albumen/internal/testkit/fixture"
)

func TestTheBestOfAFilesDatesWins(t *testing.T) {
	const taken, scanned = "2023:07:14 23:04:05", "2021:03:04 05:06:07"
	fix := tags{7: []float64{21, 4, 5}, 0x1D: "2023:07:14"}
	inXMP := func(date string) []byte { return packet(`e:DateTimeOriginal="`+date+`"`, "") }
	for name, c := range map[string]struct {
		tags      tags
		want      string
		precision meta.Precision
	}{
		"a day, and the fix":       {tags{0x2BC: inXMP("2023-07-14"), 0x8825: fix}, "2023-07-14 21:04:05 UTC", meta.ToTheSecond},
		"a day, and the last save": {tags{0x2BC: inXMP("2023-07-14"), 0x132: taken}, "2023-07-14 23:04:05", meta.ToTheSecond},
		"a day filled up with zeros": {
			tags{0x2BC: inXMP("2023-07-14T00:00:00"), 0x8769: tags{0x9004: taken}}, "2023-07-14 23:04:05", meta.ToTheSecond,
		},
		"no seconds":  {tags{0x2BC: inXMP("2023-07-14T23:04"), 0x8769: tags{0x9004: taken}}, "2023-07-14 23:04:05", meta.ToTheSecond},
		"a later day": {tags{0x2BC: inXMP("2024-02-03"), 0x8769: tags{0x9004: taken}}, "2023-07-14 23:04:05", meta.ToTheSecond},
		"only in UTC": {tags{0x2BC: inXMP("2023-07-14T21:04:05Z"), 0x8769: tags{0x9004: taken}}, "2023-07-14 23:04:05 +120", 0},
		"an offset in XMP alone": {
			tags{0x2BC: inXMP("2023-07-14T23:04:05+02:00"), 0x8769: tags{0x9003: taken}}, "2023-07-14 23:04:05 +120", meta.ToTheSecond,
		},
		"whole hours": {tags{0x8769: tags{0x9003: taken, 0x882A: []int{2}}}, "2023-07-14 23:04:05 +120", meta.ToTheSecond},
		"days after a reset": {
			tags{0x8769: tags{0x9003: "2000:01:03 10:11:12"}, 0x8825: fix}, "2023-07-14 21:04:05 UTC", meta.ToTheSecond,
		},
		"zeros made into a date": {
			tags{0x8769: tags{0x9003: "1999:11:30 00:00:00", 0x9004: taken}}, "2023-07-14 23:04:05", meta.ToTheSecond,
		},
		"a zero in another zone": {
			tags{0x8769: tags{0x9003: "1999:12:31 16:00:00", 0x9011: "-08:00", 0x9004: taken}}, "2023-07-14 23:04:05", meta.ToTheSecond,
		},
		"a reset": {tags{0x8769: tags{0x9003: "2012:01:01 00:03:17"}, 0x8825: fix}, "2023-07-14 21:04:05 UTC", meta.ToTheSecond},
		"a reset, and nothing better": {
			tags{0x8769: tags{0x9003: "2012:01:01 00:03:17"}, 0x132: taken}, "2012-01-01 00:03:17", meta.ToTheSecond,
		},
		"a true New Year": {
			tags{0x8769: tags{0x9003: "2020:01:01 00:00:30"}, 0x8825: tags{7: []float64{23, 0, 30}, 0x1D: "2019:12:31"}},
			"2020-01-01 00:00:30", meta.ToTheSecond,
		},
		"a print's year":  {tags{0x2BC: inXMP("1974"), 0x8769: tags{0x9004: scanned}}, "1974-01-01 00:00:00", meta.ToTheYear},
		"a print of 1970": {tags{0x8769: tags{0x9003: "1970:  :     :  :  ", 0x9004: scanned}}, "1970-01-01 00:00:00", meta.ToTheYear},
		"a print's month": {tags{0x83BB: []byte("\x1C\x02\x37\x00\x0819850700"), 0x132: scanned}, "1985-07-01 00:00:00", meta.ToTheMonth},
		"a year typed as its first day": {
			tags{0x8769: tags{0x9003: "1980:01:01 12:00:00", 0x9004: scanned}}, "1980-01-01 12:00:00", meta.ToTheSecond,
		},
	} {
		got := fromEXIF(c.tags).Taken
		require.Equal(t, []any{c.want, c.precision, false}, []any{when(got), got.Precision, got.LastSaved}, name)
	}
	require.True(t, fromEXIF(tags{0x132: taken}).Taken.LastSaved)
}

func TestWhatTheTimeInAVideosContainerMeans(t *testing.T) {
	const wallClock, utc = "2024-07-05 17:02:03", "2024-07-05 17:02:03 UTC"
	box := fixture.Box
	zone := box("GPMF", "TZONs\x02\x00\x01", int16(-420))
	hero8, hero12 := box("FIRM", "HD8.01.02.51.00"), box("FIRM", "H23.01.02.20.00")
	for name, c := range map[string]struct {
		boxes         []byte
		code, handler string
		want          string
	}{
		"HERO8":                          {hero8, "17:02:03:00", "", wallClock},
		"HERO8, a later part":            {hero8, "17:17:03:00", "", wallClock},
		"a GoPro's film, trimmed":        {nil, "", "GoPro AVC", wallClock},
		"HERO12 with its zone":           {append(hero12, zone...), "", "", "2024-07-05 10:02:03 -420"},
		"HERO12 with its time code":      {hero12, "02:01:55;12", "", "2024-07-06 02:02:03 +540"},
		"HERO12 with neither":            {hero12, "", "", utc},
		"a dashboard camera":             {box("AMBA"), "", "", wallClock},
		"any whose time code agrees":     {nil, "17:02:04:10", "", wallClock},
		"any whose time code is a count": {nil, "01:02:03:00", "", utc},
	} {
		var f meta.Facts
		f.AddBoxes(bmff.Bytes(box("moov", box("udta", c.boxes))))
		f.AddVideoTags(meta.MP4, map[string]string{"creation_time": "2024-07-05T17:02:03Z", "timecode": c.code, "handler_name": c.handler})
		require.Equal(t, c.want, when(f.Taken), name)
	}
}

func TestACamerasSignatureTellsThatItsVideoHasTheWallClock(t *testing.T) {
	const wallClock, utc = "2024-07-05 17:02:03", "2024-07-05 17:02:03 UTC"
	for _, c := range []struct{ tag, value, model, want string }{
		{"handler_name", "\x0EAmbarella AVC", "", wallClock},
		{"compressor", "GoPro AVC encoder", "", wallClock},
		{"comment", "EASTMAN KODAK COMPANY  KODAK C813 ZOOM DIGITAL CAMERA", "", wallClock},
		{"make", "NIKON", "", wallClock},
		{"make", "GoPro", "HERO7 Black", wallClock},
		{"make", "GoPro", "HERO12 Black", utc},
		{"make", "Apple", "", utc},
		{"comment", "GoPro footage, cut on my phone", "", utc},
	} {
		var f meta.Facts
		f.AddVideoTags(meta.MP4, map[string]string{"creation_time": "2024-07-05T17:02:03Z", c.tag: c.value, "model": c.model})
		require.Equal(t, c.want, when(f.Taken), c)
	}
}

func TestDatesAsProgramsWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"5 June 2021 14:30": "2021-06-05 14:30:00", "June 5, 2021": "2021-06-05 00:00:00",
		"Sat, 05 Jun 2021 14:30 GMT": "2021-06-05 14:30:00 UTC", "Di 05 Okt 2021 14:30:00 CEST": "2021-10-05 14:30:00",
		"05.06.2021 14:30:00": "2021-06-05 14:30:00", "06/25/2021 2:30 PM": "2021-06-25 14:30:00",
		"2021-6-5 14:30:00": "2021-06-05 14:30:00", "Sat Jun  5 14:30:00 2021": "2021-06-05 14:30:00",
		"2021-06-05 02:30:00 PM": "2021-06-05 14:30:00", "2021: 6: 5 14:30: 0": "2021-06-05 14:30:00",
		"2021:06:05 14:30:00 +0200 DST": "2021-06-05 14:30:00 +120",
	} {
		moment, ok := meta.ParseMoment(written)
		require.True(t, ok, written)
		require.Equal(t, want, when(&moment), written)
	}
	for _, unclear := range []string{"05/06/2021", "5 Foo 2021", "2021:06:05 25:00:00", "2021:02:30 10:00:00"} {
		_, ok := meta.ParseMoment(unclear)
		require.False(t, ok, unclear)
	}
}

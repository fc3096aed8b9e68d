package icloud_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/icloud"
)

const details = `imgName,fileChecksum,favorite,hidden,deleted,originalCreationDate,viewCount,importDate
IMG_1.HEIC,AbC+,yes,no,no,"Saturday June 4,2022 12:11 AM GMT",10,"Monday June 6,2022 8:00 AM GMT"
Été.jpg,dEf/,no,yes,yes,"Friday October 06,2023 9:05 PM GMT",0,
`

func TestReadsDetailsAsAppleAndSpreadsheetsWriteThem(t *testing.T) {
	want := icloud.Table{HasDetails: true, Rows: []icloud.Row{
		{Name: "IMG_1.HEIC", Favourite: true, Taken: time.Date(2022, 6, 4, 0, 11, 0, 0, time.UTC)},
		{Name: "Été.jpg", Hidden: true, Deleted: true, Taken: time.Date(2023, 10, 6, 21, 5, 0, 0, time.UTC)},
	}}
	for _, saved := range []string{
		details, "\ufeff" + strings.ReplaceAll(details, "\n", "\r\n"), strings.ReplaceAll(details, "\n", "\r"), "My photos\n\n" + details,
		strings.ReplaceAll(details, "9:05 PM", "21:05\u202fPM"), strings.NewReplacer(",20", ", 20", ",", ";").Replace(details),
	} {
		got, err := icloud.Read(strings.NewReader(saved))
		require.NoError(t, err, saved)
		require.Equal(t, want, got, saved)
	}
}

func TestNamesWhatItCannotRead(t *testing.T) {
	got, err := icloud.Read(strings.NewReader(strings.Replace(details, "Friday October 06,2023 9:05 PM GMT", "06/10/2023", 1)))
	require.NoError(t, err)
	require.Equal(t, icloud.Row{Name: "Été.jpg", Hidden: true, Deleted: true}, got.Rows[1])
	require.Len(t, got.Doubts, 1)
	require.ErrorContains(t, got.Doubts[0], `line 3: the date "06/10/2023"`)

	_, err = icloud.Read(strings.NewReader("date,amount\n2020,3\n"))
	require.ErrorIs(t, err, icloud.ErrOtherTable)
}

func TestReadsTheNamesOfAnAlbum(t *testing.T) {
	got, err := icloud.Read(strings.NewReader("Images\nIMG_1.HEIC\nRome, 1.jpg\n\"Rome, 2.jpg\"\n"))
	require.NoError(t, err)
	require.Equal(t, icloud.Table{Rows: []icloud.Row{{Name: "IMG_1.HEIC"}, {Name: "Rome, 1.jpg"}, {Name: "Rome, 2.jpg"}}}, got)
}

func TestTheZeroOfAClockIsNoDate(t *testing.T) {
	for year, isDate := range map[int]bool{1904: false, 1970: false, 2001: false, 2002: true} {
		row := icloud.Row{Taken: time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)}
		require.Equal(t, isDate, row.Details().Taken != nil, year)
	}
}

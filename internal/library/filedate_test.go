package library

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/meta"
)

func TestAFilesDateAgainstItsNameAndFolder(t *testing.T) {
	at := time.Date(2021, 3, 4, 10, 0, 5, 0, time.UTC)
	midnight := at.Truncate(24 * time.Hour)
	captured, made := &meta.Moment{Clock: at}, &meta.Moment{Clock: at, OfTheFile: true}
	container := &meta.Moment{Clock: at, OfTheFile: true, OnlyUTC: true}
	for _, c := range []struct {
		folder, name string
		file         meta.Metadata
		want         string
		guessed      bool
	}{
		{"1974", "scan0001.jpg", meta.Metadata{Taken: made, Make: "EPSON"}, "1974", true},
		{"1974", "Scan 2021-03-04 10.00.05.jpg", meta.Metadata{Taken: made}, "1974", true},
		{"1974", "scan_20210304.jpg", meta.Metadata{}, "1974", true},
		{"", "1994 Christmas.mp4", meta.Metadata{Kind: meta.Video, Taken: container}, "1994", true},
		{"1974", "IMG_20210304_100005.jpg", meta.Metadata{}, "2021-03-04T10:00:05", true},
		{"1974", "a.jpg", meta.Metadata{Taken: captured}, "2021-03-04T10:00:05", false},
		{"1974", "a.jpg", meta.Metadata{Taken: made, Exposure: meta.Exposure{FNumber: 2}}, "2021-03-04T10:00:05", false},
		{"1974", "a.mp4", meta.Metadata{Kind: meta.Video, Taken: made, Make: "GoPro"}, "2021-03-04T10:00:05", false},
		{"2020", "a.jpg", meta.Metadata{Taken: made}, "2021-03-04T10:00:05", false},
		{"", "VID_20210304_060000.mp4", meta.Metadata{Kind: meta.Video, Taken: container}, "2021-03-04T06:00:05", false},
		{"", "IMG_20210304_100005.jpg", meta.Metadata{Taken: &meta.Moment{Clock: midnight}}, "2021-03-04T10:00:05", false},
	} {
		var m Medium
		m.Name = c.name
		m.guessFromFolder(c.folder, time.UTC)
		m.guessFromName(time.UTC)
		for range 2 { // a later version of the stage reads the file again
			m.learnDate(c.file, time.UTC)
			require.Equal(t, []any{c.want, c.guessed}, []any{formatLocal(m.moment()), m.DateGuessed()}, "%s/%s", c.folder, c.name)
		}
	}
}

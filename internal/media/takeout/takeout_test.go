package takeout_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/sidecar"
	"albumen/internal/media/takeout"
)

func TestFindsEachPhotosJSON(t *testing.T) {
	long, wide := strings.Repeat("x", 46), strings.Repeat("写", 46)
	want := map[string]string{
		"a.jpg":                "a.jpg.json",
		"a(1).jpg":             "a.jpg(1).json",
		"a(2).jpg":             "",
		"a-edited.jpg":         "a.jpg.json",
		"a-edited(1).jpg":      "a.jpg(1).json",
		"a(1)-bearbeitet.jpg":  "a.jpg(1).json",
		"a-modifie\u0301.jpg":  "a.jpg.json",
		"b-edited(1).jpg":      "b.jpg.supplemental-metadata.json",
		"Plum Cake.jpg":        "Plum Cake.supplemental-metadata.json",
		"Plum Cake-edited.jpg": "Plum Cake.supplemental-metadata.json",
		"Plum Cake(1).jpg":     "Plum Cake.supplemental-metadata(1).json",
		"Plum Cake.MP4":        "Plum Cake.supplemental-metadata.json",
		"Dr. Who.png":          "Dr. Who.supplemental-metadata.json",
		"A title that is thirty-four letters.jpg": "A title that is thirty-four letters.supplement.json",
		"a-other.jpg":                      "",
		"a.png":                            "",
		"a.JPG":                            "a.JPG.json",
		"ab.jpg":                           "",
		"b.jpg":                            "b.jpg.supplemental-metadata.json",
		"b(12).jpg":                        "b.jpg.supplemental-metadata(12).json",
		"own(1).jpg":                       "own(1).jpg.json",
		"own(1)-edited.jpg":                "own(1).jpg.json",
		"bare.jpg":                         "bare.json",
		"no ending":                        "no ending.supplemental-metadata.json",
		"cafe\u0301.jpg":                   "café.jpg.json",
		"IMG_1.HEIC":                       "IMG_1.HEIC.supplemental-metadata.json",
		"IMG_1.MP4":                        "IMG_1.HEIC.supplemental-metadata.json",
		"IMG_1(1).MP4":                     "IMG_1.HEIC.supplemental-metadata(1).json",
		"IMG_1-edited.JPG":                 "IMG_1.HEIC.supplemental-metadata.json",
		"PXL_1.MP":                         "PXL_1.MP.jpg.json",
		"PXL_20231006_063029647.jpg":       "PXL_20231006_063029647.jpg.supplemental-metada.json",
		"PXL_20231006_063029647(1).jpg":    "PXL_20231006_063029647.jpg.supplemental-metada(1).json",
		long[:40] + ".jpg":                 long[:40] + ".jpg.s.json",
		long[:41] + ".jpg":                 long[:41] + ".jpg..json",
		long[:43] + ".jpg":                 long[:43] + ".jp.json",
		long[:43] + "-edi.jpg":             long[:43] + ".jp.json",
		long + "1.jpg":                     long + "(1).json",
		long + "2.jpg":                     long + ".json",
		wide + "真.jpg":                     wide + ".json",
		"Screenshot_" + long[:36] + ".gif": "Screenshot_" + long[:35] + ".json",
	}
	titles := map[string]string{long + "(1).json": long + "1 and more.jpg", long + ".json": long + "2 and more.jpg"}
	names := slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(want))), func(name string) bool { return name == "" })
	index := takeout.NewIndex(append(names, "metadata.json"), func(name string) string { return titles[name] })
	for photo, json := range want {
		require.Equal(t, json, index.Find(photo), photo)
	}
	require.Equal(t, long+"1 and more.jpg", takeout.WholeName(long+"1.jpg", long+"1 and more.jpg"))
	require.Empty(t, takeout.WholeName("a-edited.jpg", "a.jpg"))
}

func TestASeriesWithOneCutNameKeepsEachPhotosOwnJSON(t *testing.T) {
	cut := strings.Repeat("x", 46)
	titles, reads := map[string]string{cut + ".json": cut + "-0000.jpg"}, 0
	for n := 1; n < 50; n++ {
		titles[fmt.Sprintf("%s(%d).json", cut, n)] = fmt.Sprintf("%s-%04d.jpg", cut, n)
	}
	index := takeout.NewIndex(slices.Sorted(maps.Keys(titles)), func(name string) string {
		reads++
		return titles[name]
	})
	for n := 1; n < 50; n++ {
		for _, form := range []string{"%s-%04d.jpg", "%s-%04d-edited.jpg", "%s-(%d).jpg"} { // the last was cut too
			photo := fmt.Sprintf(form, cut, n)
			require.Equal(t, fmt.Sprintf("%s(%d).json", cut, n), index.Find(photo), photo)
		}
	}
	require.Equal(t, cut+".json", index.Find(cut+"-.jpg"))
	require.Equal(t, len(titles), reads, "each file is read once")
}

func TestReadsDetails(t *testing.T) {
	details, err := takeout.ReadDetails(strings.NewReader("\ufeff" + `{"title": "a.jpg", "description": " Hello\n", "favorited": true,
		"creationTime": {"timestamp": "1700000000"}, "photoTakenTime": {"timestamp": "-86400"}, "people": [{"name": "Grandma"}],
		"geoData": {"latitude": 0.0, "longitude": 0.0}, "geoDataExif": {"latitude": 0, "longitude": -78.5}}`))
	require.NoError(t, err)
	require.Equal(t, sidecar.Details{
		Name: "a.jpg", Caption: "Hello", Favourite: true, Keywords: []string{"Grandma"}, Position: &sidecar.Position{Lon: -78.5},
		People: []sidecar.FaceTag{{Name: "Grandma"}},
		Taken:  &sidecar.Taken{Time: time.Date(1969, 12, 31, 0, 0, 0, 0, time.UTC), Known: sidecar.Instant},
	}, details)

	for _, silent := range []string{
		`{"photoTakenTime": {"timestamp": 0}, "geoData": {"latitude": 0, "longitude": 0}, "description": null}`,
		`{"description": "another program's", "date": "2020-01-01"}`, `[1, 2]`,
	} {
		details, err = takeout.ReadDetails(strings.NewReader(silent))
		require.NoError(t, err)
		require.Zero(t, details)
	}

	details, err = takeout.ReadDetails(strings.NewReader(`{"description": "kept", "photoTakenTime": {"timestamp": "1696574349000"}}`))
	require.ErrorContains(t, err, "1696574349000")
	require.Equal(t, sidecar.Details{Caption: "kept"}, details)
	_, err = takeout.ReadDetails(strings.NewReader(`{"title": "a.j`))
	require.ErrorContains(t, err, "not valid Takeout JSON")
}

func TestReadsAlbums(t *testing.T) {
	for _, c := range []struct {
		folder, json string
		want         *takeout.Album
	}{
		{
			"6-10-23", `{"title": "6/10/23", "description": "Paris", "access": "protected"}`,
			&takeout.Album{Title: "6/10/23", Description: "Paris", Certain: true},
		},
		{"Trip(1)", `{"title": "Trip"}`, &takeout.Album{Title: "Trip(1)"}},
		{"Trip (2019)", `{"title": "Trip (2019)"}`, &takeout.Album{Title: "Trip (2019)"}},
		{
			"Untitled", `{"albumData": {"title": "", "date": {"timestamp": "1"}}}`,
			&takeout.Album{Title: "Untitled", Date: "1", Certain: true},
		},
		{"Trip", `{"title": "lost.jpg", "photoTakenTime": {"timestamp": "1"}}`, nil},
		{"Trip", `{"sharedAlbumComments": []}`, nil},
	} {
		album, err := takeout.ReadAlbum(strings.NewReader(c.json), c.folder)
		require.NoError(t, err)
		require.Equal(t, c.want, album, c.json)
	}
}

func TestAConvertedPhotoTakesTheJSONThatIsLeftOver(t *testing.T) {
	index := takeout.NewIndex([]string{"a.HEIC.json", "b.png.json", "c.mp4.json"}, func(name string) string {
		return strings.TrimSuffix(name, ".json")
	})
	used := map[string]bool{"b.png.json": true}
	require.Equal(t, "a.HEIC.json", index.FindLeftOver("a.jpg", used))
	require.Empty(t, index.FindLeftOver("b.jpg", used))
	require.Empty(t, index.FindLeftOver("c.jpg", used))
}

func TestGooglesCopiesOfWhatACameraLeftUnsetSayNothing(t *testing.T) {
	const copied = `{"description": "OLYMPUS DIGITAL CAMERA", "photoTakenTime": {"timestamp": "-2082844800"}}`
	details, err := takeout.ReadDetails(strings.NewReader(copied))
	require.NoError(t, err)
	require.Zero(t, details)
}

func TestAFileThatNoNameFitsIsFoundByTitleOrAsACopy(t *testing.T) {
	titles := map[string]string{
		"A&B.jpg.json": "A&B.jpg", "Ann_s.jpg.json": "Ann's.jpg", "b.jpg.metadatos.json": "b.jpg", "IMG_123.HEIC.json": "IMG_123.HEIC",
		"Rome.jpg.json": "Rome.jpg",
	}
	index := takeout.NewIndex(slices.Sorted(maps.Keys(titles)), func(name string) string { return titles[name] })
	used := map[string]bool{"IMG_123.HEIC.json": true, "Rome.jpg.json": true}
	for photo, json := range map[string]string{
		"A_B.jpg": "A&B.jpg.json", "Ann's.jpg": "Ann_s.jpg.json", "b.jpg": "b.jpg.metadatos.json",
		"IMG_123-змінено.jpg": "IMG_123.HEIC.json", "IMG_123-2.jpg": "", "Rome-night.jpg": "", "b.mp4": "",
	} {
		require.Empty(t, index.Find(photo), photo)
		require.Equal(t, json, index.FindLeftOver(photo, used), photo)
	}
	require.Equal(t, "Rome.jpg.json", index.Find("Rome-EFFECTS-edited.jpg"))
}

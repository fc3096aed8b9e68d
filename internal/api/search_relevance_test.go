package api_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/library/search"
	"albumen/internal/media/meta"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
)

// These tests are of the ranking, so they choose the cosines themselves. Package pipeline has those with the real models.

// meaningOf gives each text an axis of its own.
func meaningOf(words string) recognition.Vector {
	vector := make(recognition.Vector, recognition.ContentDimensions)
	vector[crc32.ChecksumIEEE([]byte(strings.ToLower(words)))%200] = 1
	return vector
}

// showing returns a picture's vector that has one cosine with some words, and none with any others.
func showing(words string, cosine float64, seed string) recognition.Vector {
	vector, random := meaningOf(words), rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(seed))), 1))
	rest := math.Sqrt((1 - cosine*cosine) / float64(len(vector)-200))
	for i := range vector {
		vector[i] *= float32(cosine)
		if i >= 200 {
			vector[i] = float32(rest) * float32(random.IntN(2)*2-1)
		}
	}
	return vector
}

func withChosenMeanings(a *app.App) {
	a.Library.Recognition.CanDescribe = func() bool { return true }
	a.Library.Recognition.Describe = func(_ context.Context, words string) recognition.Vector { return meaningOf(words) }
}

// shot is a medium to put straight into a library.
type shot struct {
	name, day, shows string
	cosine           float64
	with             func(*library.Medium)
}

func insertShots(t *testing.T, s *apptest.Server, u *apptest.User, shots ...shot) map[string]string {
	t.Helper()
	media, vectors, ids := make([]library.Medium, len(shots)), map[string]recognition.Vector{}, map[string]string{}
	for i, shot := range shots {
		taken, err := time.Parse(time.DateOnly, shot.day)
		require.NoError(t, err)
		m := &media[i]
		m.Summary = library.Summary{
			ID: id.New(), UserID: u.ID, Name: shot.name, Kind: meta.Photo, State: library.Ready, TakenLocal: taken.UnixMicro(),
		}
		m.SetStage("content", library.StageRecord{Version: search.ContentVersion, State: library.Done})
		if shot.with != nil {
			shot.with(m)
		}
		vectors[m.ID], ids[shot.name] = showing(shot.shows, shot.cosine, shot.name), m.ID
	}
	require.NoError(t, s.DB.TxFor(t.Context(), u.ID, func(tx *db.Tx) error {
		if err := library.Insert(tx, media); err != nil {
			return err
		}
		return search.SaveVectors(tx, vectors)
	}))
	return ids
}

func byRelevance(words string) string { return "/search?order=relevance&q=" + url.QueryEscape(words) }

func takenAt(lat, lon float64) func(*library.Medium) {
	return func(m *library.Medium) { m.Lat, m.Lon = &lat, &lon }
}

func TestRelevancePutsWordsThenContentThenBeginnings(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, apptest.Environment(t), withChosenMeanings)
	u, stranger := s.SignUp(), s.SignUp()
	theirs := insertShots(t, s, stranger, shot{name: "theirs", day: "2019-01-01", shows: "cat", cosine: 0.2})
	ids := insertShots(t, s, u,
		shot{name: "cat.jpg", day: "2018-01-01"},
		shot{name: "catalogue", day: "2024-01-01"},
		shot{name: "best", day: "2019-07-01", shows: "cat", cosine: 0.16, with: takenAt(37.566, 126.978)},
		shot{name: "good", day: "2020-12-05", shows: "cat", cosine: 0.12, with: func(m *library.Medium) { m.Favourite = true }},
		shot{name: "small", day: "2019-12-31", shows: "cat", cosine: 0.07},
		shot{name: "doubt", day: "2021-01-01", shows: "cat", cosine: 0.04},
		shot{name: "town", day: "2017-01-01", shows: "cat", cosine: -0.05, with: takenAt(44.138, 4.81)},
		shot{name: "fruit", day: "2016-01-01", shows: "orange", cosine: 0.15},
		shot{name: "peel", day: "2016-01-01", shows: "orange", cosine: 0.08},
		shot{name: "carving", day: "2014-01-01"},
		shot{name: "van", day: "2014-01-01", shows: "car", cosine: 0.09},
		shot{name: "mule", day: "2014-01-01", shows: "horse", cosine: 0.09},
		shot{name: "pony", day: "2014-01-01", shows: "horse", cosine: 0.08},
		shot{name: "chance", day: "2014-01-01", shows: "4711", cosine: 0.12},
		shot{name: "ginger", day: "2015-01-01", shows: "orange cat", cosine: 0.15},
	)
	for words, want := range map[string]string{
		"Cat": "cat.jpg best good small catalogue", "cat 2019": "best small", "cat in Seoul": "best", "서울에서 cat": "best",
		"cat december": "good small", "2018 cat 2020": "cat.jpg good", "cat 2001": "", "giraffe": "", "%": "",
		"Orange": "town fruit", "orange cat": "ginger", "photos of cat": "cat.jpg best good small", "cat videos": "",
		"horse": "mule pony", "car": "carving", "4711": "", "cat before 2019": "cat.jpg", "cat after 2018 before 2020": "best small",
	} {
		require.Equal(t, want, strings.Join(u.Names(byRelevance(words)), " "), words)
		require.Equal(t, want, strings.Join(u.Names(byRelevance(words)+"&limit=1"), " "), words)
	}
	require.Empty(t, u.Must(http.MethodGet, byRelevance("orange cat")+"&explain=true", nil)["explanation"].(apptest.JSON)["understood"],
		"the results aren't from the town")
	require.Equal(t, []string{"catalogue", "cat.jpg"}, searchFor(u, "cat"))
	require.Equal(t, []string{"good"}, u.Names(byRelevance("cat")+"&favourite=true"))
	require.Equal(t, []string{"best"}, u.Names(byRelevance("cat")+"&bounds=126,37,127,38"))

	require.Equal(t, true, u.Must(http.MethodGet, byRelevance("cat"), nil)["hasUnlikely"])
	require.NotContains(t, u.Must(http.MethodGet, byRelevance("cat")+"&limit=4", nil), "hasUnlikely")
	all := u.Names(byRelevance("cat") + "&unlikely=true&limit=2")
	require.Len(t, all, len(ids))
	require.Equal(t, []string{"cat.jpg", "best", "good", "small", "catalogue", "doubt"}, all[:6])
	all = u.Names(byRelevance("horse") + "&unlikely=true&limit=1")
	require.Len(t, all, len(ids))
	require.Equal(t, []string{"mule", "pony"}, all[:2])

	require.Equal(t, []string{"good", "small"}, u.Names("/search?unlikely=true&from=2019-08-01&to=2020-12-31&q=&order=relevance"))
	twin := insertShots(t, s, u, shot{name: "best", day: "2010-01-01", shows: "cat", cosine: 0.1})["best"]
	alike := u.Must(http.MethodGet, "/search?like="+ids["best"], nil)["items"].([]any)
	require.Len(t, alike, 1)
	require.Equal(t, twin, alike[0].(apptest.JSON)["id"])
	u.Refused(http.StatusNotFound, "not_found", http.MethodGet, "/search?like="+theirs["theirs"], nil)
	u.Refused(http.StatusConflict, "not_recognised", http.MethodGet, "/search?like="+u.Add("new.png", apptest.Noise(), "").ID, nil)
	newest := u.Must(http.MethodGet, "/search?limit=1", nil)["nextCursor"].(string)
	u.Refused(http.StatusUnprocessableEntity, "invalid_cursor", http.MethodGet, byRelevance("cat")+"&cursor="+newest, nil)

	things := u.Must(http.MethodGet, "/search/things", nil)["items"].([]any)
	require.Len(t, things, 1)
	require.Equal(t, "Cat", things[0].(apptest.JSON)["name"])
	require.Equal(t, "고양이", u.Must(http.MethodGet, "/search/things?language=ko", nil)["items"].([]any)[0].(apptest.JSON)["name"])
}

func TestRelevanceFollowsChangesOnEveryInstanceAndPagesStably(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, apptest.Environment(t), withChosenMeanings)
	u := s.SignUp()
	var shots []shot
	var dogs []string
	for i := range 1500 {
		next := shot{name: fmt.Sprint("n", i), day: fmt.Sprintf("2020-0%d-01", 1+i%7/5)}
		if i%50 == 0 {
			next.shows, next.cosine, dogs = "dog", 0.22-float64(len(dogs))*0.004, append(dogs, next.name)
		}
		shots = append(shots, next)
	}
	ids := insertShots(t, s, u, shots...)
	require.Equal(t, dogs, u.Names(byRelevance("dog")+"&limit=7"))
	page := u.Must(http.MethodGet, byRelevance("dog")+"&limit=10", nil)

	// Another instance changes the library, while this one holds its sketches.
	other, caller := apptest.Open(t, s.Environment), library.Caller{Seen: db.Seen{UserID: u.ID}}
	require.NoError(t, other.Library.Trash(t.Context(), caller, []string{ids[dogs[9]], ids[dogs[20]]}))
	require.NoError(t, other.Library.Edit(t.Context(), caller, []string{ids[dogs[15]]}, library.Edit{TakenLocal: "1999-01-01T00:00:00"}))
	require.NoError(t, other.DB.TxFor(t.Context(), u.ID, func(tx *db.Tx) error {
		return search.SaveVectors(tx, map[string]recognition.Vector{ids["n1"]: showing("dog", 0.3, "")})
	}))
	var rest client.Page[client.Medium]
	require.NoError(t, u.Do(t.Context(), http.MethodGet, byRelevance("dog")+"&cursor="+page["nextCursor"].(string), nil, &rest))
	var names []string
	for _, medium := range rest.Items {
		names = append(names, medium.Name)
	}
	require.Equal(t, slices.Concat(dogs[10:20], dogs[21:]), names)

	u.Must(http.MethodPost, "/media/restore", apptest.JSON{"ids": []string{ids[dogs[9]], ids[dogs[20]]}})
	want := append([]string{"n1"}, dogs...)
	require.Equal(t, want, u.Names(byRelevance("dog")))
	require.Equal(t, []string{dogs[15]}, u.Names(byRelevance("dog 1999")))
	require.Len(t, slices.Compact(slices.Sorted(slices.Values(u.Names(byRelevance("dog")+"&unlikely=true&limit=500")))), len(shots))

	index := library.Indexes[1]
	digest := func() db.Digest {
		digest, err := index.Digest(s.DB.Primary(t.Context()))
		require.NoError(t, err)
		return digest
	}
	if !apptest.OnCluster() {
		kept := digest()
		require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error { return index.Rebuild(t.Context(), tx) }))
		require.Equal(t, kept, digest())
		s.Exec("DELETE FROM search_sketches")
		require.NotEqual(t, kept, digest(), "verify must notice that sketches are missing")
	}
	s.Exec("DELETE FROM search_sketches")
	require.NoError(t, s.Library.Repair(t.Context(), index))
	require.Equal(t, want, u.Names(byRelevance("dog")))

	u.Must(http.MethodPost, "/searches", apptest.JSON{"title": "Dogs", "parameters": "q=dog"})
	u.Must(http.MethodPost, "/me/delete", apptest.JSON{"password": apptest.Password})
	s.Drain()
	s.Purge()
	for _, table := range []string{"media_vectors", "search_sketches", "saved_searches"} {
		require.Zero(t, s.Number("SELECT COUNT(*) FROM "+table), table)
	}
}

func TestSearchUnderstandsWhatPeopleType(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	outer := u.NewAlbum("Honeymoon parties")
	inner := u.Must(http.MethodPost, "/albums", apptest.JSON{"title": "Day one", "parentId": outer})["id"].(string)

	insertShots(t, s, u,
		shot{name: "a", day: "2013-07-04", with: takenAt(48.137, 11.575)},
		shot{name: "b", day: "2009-12-31", with: takenAt(37.566, 126.978)},
		shot{name: "c", day: "2008-12-01", with: takenAt(51.507, -0.128)},
		shot{name: "d", day: "2007-01-01", with: func(m *library.Medium) { m.Caption, m.AlbumIDs = "Grandma's garden", []string{inner} }},
		shot{name: "e", day: "2020-06-01", with: func(m *library.Medium) { m.Kind = meta.Video }},
	)
	for words, want := range map[string]string{
		"July 2013": "a", "2013년 7월": "a", "december": "b c", "2009-12-31": "b", "summer 2020": "e", "videos": "e",
		"München": "a", "서울": "b", "한국": "b", "UK": "c", "런던 12월": "c", "UK 2013": "",
		"grandmas": "d", "Grandma’s gardens": "d", "honeymoon": "d", "honeym": "d", "party": "d", "": "e a b c d",
	} {
		require.Equal(t, want, strings.Join(u.Names(byRelevance(words)), " "), words)
	}

	page := u.Must(http.MethodGet, byRelevance("한국 in december")+"&explain=true", nil)
	require.NotContains(t, page, "hasUnlikely", "this server has no model")
	require.Equal(t, apptest.JSON{"count": 1.0, "atLeast": false, "understood": []any{
		apptest.JSON{"kind": "place", "words": "한국", "without": "in december", "name": "South Korea"},
		apptest.JSON{"kind": "date", "words": "december", "without": "한국", "from": "2024-12-01", "to": "2024-12-31", "yearly": true},
	}}, page["explanation"])
	require.Equal(t, 5.0, u.Must(http.MethodGet, byRelevance("")+"&explain=true&limit=1", nil)["explanation"].(apptest.JSON)["count"])
}

func TestSearchFiltersByDetails(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	ids := insertShots(t, s, u,
		shot{name: "raw", day: "2024-01-05", with: func(m *library.Medium) {
			m.MIME, m.Make, m.Model, m.Exposure.V.Lens, m.Rating = "image/x-canon-cr2", "Canon", "Canon EOS R6", "RF 50mm", 5
			m.Keywords.V, m.Hierarchy.V = []string{"Paris"}, []string{"Places|Paris"}
		}},
		shot{name: "wide", day: "2024-01-04", with: func(m *library.Medium) {
			m.Width, m.Height, m.Make, m.Model, m.Rating = 9000, 3000, "Canon", "Canon EOS R6 Mark II", 3
			m.Keywords.V = []string{"Paris", "Eiffel Tower"}
		}},
		shot{name: "Screenshot 1", day: "2024-01-03", with: func(m *library.Medium) { m.Width, m.Height, m.Rating = 3440, 1440, -1 }},
		shot{name: "live", day: "2024-01-02", with: func(m *library.Medium) { m.ClipID, m.Make, m.Model = id.New(), "Apple", "iPhone 15" }},
	)
	for filter, want := range map[string]string{
		"type=raw": "raw", "type=panorama": "wide", "type=screenshot": "Screenshot 1", "type=live": "live",
		"stars=1": "raw,wide", "stars=4": "raw", "camera=canon+eos+r6": "raw", "camera=Apple+iPhone+15": "live", "lens=RF+50mm": "raw",
		"tag=paris": "raw,wide", "tag=Places": "raw", "tag=Paris&tag=Eiffel+Tower": "wide", "tag=Eiffel": "", "tag=Paris&type=live": "",
	} {
		require.Equal(t, want, strings.Join(u.Names("/search?"+filter), ","), filter)
	}
	require.NoError(t, u.Trash(t.Context(), ids["live"]))
	value := func(name string, count float64) any { return apptest.JSON{"name": name, "count": count} }
	facets := u.Must(http.MethodGet, "/search/facets", nil)
	require.ElementsMatch(t, []any{value("Canon EOS R6", 1), value("Canon EOS R6 Mark II", 1)}, facets["cameras"])
	require.Equal(t, []any{value("RF 50mm", 1)}, facets["lenses"])
	require.Equal(t, value("Paris", 2), facets["tags"].([]any)[0])
}

func TestASavedSearchKeepsItsQuestion(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	cover := u.Add("a.png", apptest.Noise(), "").ID
	wanted := apptest.JSON{"title": " Seaside ", "parameters": "q=beach&stars=4", "coverId": cover}
	saved := u.Must(http.MethodPost, "/searches", wanted)
	require.Equal(t, saved, u.Must(http.MethodPost, "/searches", wanted), "a double tap saves it once")
	only := func() apptest.JSON {
		items := u.Must(http.MethodGet, "/searches", nil)["items"].([]any)
		require.Len(t, items, 1)
		return items[0].(apptest.JSON)
	}
	require.Equal(t, "Seaside", only()["title"])
	require.NotNil(t, only()["cover"])
	require.NoError(t, u.Trash(t.Context(), cover))
	require.Nil(t, only()["cover"])

	path, theirs := "/searches/"+saved["id"].(string), s.SignUp().Add("b.png", apptest.Noise(), "").ID
	u.Refused(http.StatusNotFound, "not_found", http.MethodPut, path, apptest.JSON{"title": "a", "parameters": "q=a", "coverId": theirs})
	u.Must(http.MethodPut, path, apptest.JSON{"title": "바다", "parameters": "q=sea"})
	require.Equal(t, apptest.JSON{"id": saved["id"], "title": "바다", "parameters": "q=sea", "cover": nil}, only())
	u.Refused(http.StatusUnprocessableEntity, "invalid_search", http.MethodPut, path, apptest.JSON{"title": "a", "parameters": "%"})
	u.Must(http.MethodDelete, path, nil)
	u.Refused(http.StatusNotFound, "not_found", http.MethodPut, path, wanted)
}

func TestANameNarrowsASearchAndTheRestRanksIt(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, apptest.Environment(t), withChosenMeanings)
	u := s.SignUp()
	ids := insertShots(t, s, u,
		shot{name: "a", day: "2019-08-03", shows: "beach", cosine: 0.12},
		shot{name: "b", day: "2019-08-02", shows: "beach", cosine: 0.18},
		shot{name: "c", day: "2019-08-01"},
		shot{name: "d", day: "2018-08-01", shows: "beach", cosine: 0.2},
		shot{name: "e", day: "2019-07-01", shows: "beach", cosine: 0.19},
	)
	personIDs := map[string]string{}
	for name, shown := range map[string]string{"Mina Park": "a b c d", "김서준": "b e"} {
		for medium := range strings.FieldsSeq(shown) {
			faces := u.Must(http.MethodPost, "/media/"+ids[medium]+"/faces", apptest.JSON{"name": name})["items"].([]any)
			for _, face := range faces {
				personIDs[face.(apptest.JSON)["name"].(string)] = face.(apptest.JSON)["personId"].(string)
			}
		}
	}
	for words, want := range map[string]string{
		"Mina Park beach 2019": "b a", "mina beach 2019": "b a", "Mina's beach": "d b a", "Mina Park": "a b c d", "min": "a b c d",
		"Mina and 김서준": "b", "서준이랑 beach": "e b", "Mina Park giraffe": "",
	} {
		require.Equal(t, want, strings.Join(u.Names(byRelevance(words)), " "), words)
	}
	require.Equal(t, []string{"b"}, u.Names("/search?personId="+personIDs["Mina Park"]+"&personId="+personIDs["김서준"]))
	require.Equal(t, []string{"e", "b"}, u.Names(byRelevance("beach")+"&from=2019-01-01&personId="+personIDs["김서준"]))
	require.Empty(t, s.SignUp().Names("/search?personId="+personIDs["Mina Park"]))
}

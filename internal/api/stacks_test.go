package api_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/api"
	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// tops reads a list with its stacks closed, as the size of each top by its name. It checks the counts by month on the way.
func tops(t *testing.T, u *apptest.User, query string) map[string]int {
	t.Helper()
	sizes := map[string]int{}
	for medium, err := range client.All[api.MediumSummary](t.Context(), u.Client, "/media?stacked=true&"+query) {
		require.NoError(t, err)
		sizes[medium.Name] = medium.StackSize
	}
	var months api.Items[library.MonthCount]
	require.NoError(t, u.Do(t.Context(), "GET", "/media/months?stacked=true&"+query, nil, &months))
	counted := 0
	for _, month := range months.Items {
		counted += month.Count
	}
	require.Len(t, sizes, counted)
	return sizes
}

func TestFilesStackOnEvidenceInAnyOrder(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	files := map[string][]byte{}
	add := func(name, second string, o fixture.Options) {
		o.Seed = len(files)
		if second != "" {
			o.Taken = "2024-06-01T10:00:" + second
		}
		files[name] = fixture.JPEG(t, o)
		if name[len(name)-3:] == "DNG" {
			files[name] = fixture.DNG(o, files[name])
		}
	}
	canon := func(subsec, serial string) fixture.Options {
		return fixture.Options{Make: "Canon", Model: "R6", Subsec: subsec, Serial: serial}
	}
	add("IMG_0001.DNG", "00", canon("", ""))
	add("IMG_0001.JPG", "00", canon("25", ""))
	add("IMG_0001-edited.jpg", "00", fixture.Options{})
	add("IMG_0002.JPG", "05", canon("", ""))
	add("IMG_E0002.JPG", "05", canon("", ""))
	add("IMG_0010.JPG", "10", canon("80", "1"))
	add("IMG_0011.JPG", "11", canon("20", "1"))
	add("IMG_0012.JPG", "11", fixture.Options{Make: "Canon", Model: "R6", Subsec: "60", Width: 96})
	add("burst a.jpg", "20", fixture.Options{BurstID: "B1"})
	add("burst b.jpg", "29", fixture.Options{BurstID: "B1", Width: 96})
	want := map[string]int{"IMG_0001-edited.jpg": 3, "IMG_E0002.JPG": 2, "IMG_0012.JPG": 3, "burst b.jpg": 2, "1_COVER.jpg": 2}
	const googleBurst = "http://ns.adobe.com/xap/1.0/\x00" + `<x:xmpmeta xmlns:x="adobe:ns:meta/">
		<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
		<rdf:Description xmlns:GCamera="http://ns.google.com/photos/1.0/camera/" GCamera:BurstID="G"/></rdf:RDF></x:xmpmeta>`
	for _, name := range []string{"0.jpg", "1_COVER.jpg"} {
		add(name, "", fixture.Options{})
		files[name] = fixture.WithSegment(files[name], 0xE1, []byte(googleBurst))
	}

	apart := func(name, second string, o fixture.Options) {
		add(name, second, o)
		want[name] = 1
	}
	apart("other burst.jpg", "20", fixture.Options{BurstID: "B2"})
	apart("other camera.DNG", "30", fixture.Options{Make: "Nikon", Model: "Z6"})
	apart("other camera.JPG", "30", canon("", ""))
	apart("other body.DNG", "35", canon("", "1"))
	apart("other body.JPG", "35", canon("", "2"))
	apart("IMG_0040.DNG", "40", canon("", ""))
	apart("IMG_0041.JPG", "40", canon("", ""))
	apart("IMG_0040.JPG", "45", canon("", ""))
	apart("IMG_E0040.JPG", "50", canon("", ""))
	apart("scan1.jpg", "", fixture.Options{})
	apart("scan1-edited.jpg", "", fixture.Options{})

	for seed := range uint64(2) {
		u, names := s.SignUp(), slices.Sorted(maps.Keys(files))
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		for _, name := range names {
			_, err := u.Upload(t.Context(), name, files[name], "")
			require.NoError(t, err)
		}
		s.Drain()
		require.Equal(t, want, tops(t, u, ""), names)
		require.ElementsMatch(t, names, u.Names("/media"))
	}
}

func TestTheUsersStacksLastAndCanBeUndone(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	frame := func(name string, width int) string {
		return u.Add(name, fixture.JPEG(t, fixture.Options{BurstID: "B", Width: width, Taken: "2024-06-01T10:00:00"}), "").ID
	}
	a, b, c := frame("a", 64), frame("b", 72), frame("c", 80)
	require.Equal(t, map[string]int{"c": 3}, tops(t, u, ""))

	u.Must("POST", "/stacks/place", u.Must("POST", "/stacks/remove", ids(a, b, c)))
	require.Equal(t, map[string]int{"c": 3}, tops(t, u, ""))

	u.Must("POST", "/media/"+a+"/top", nil)
	u.Must("POST", "/stacks/remove", ids(c))
	u.Refused(409, "not_stacked", "POST", "/media/"+c+"/top", nil)
	u.Refused(422, "stack_too_small", "POST", "/stacks", ids(c, c))
	frame("late", 88)
	s.Exec("UPDATE media SET burst_id = NULL, shot_at = NULL") // as a reader that knew less would have left them
	_, err := s.Library.RenderAgain(t.Context(), true)
	require.NoError(t, err)
	s.Drain()
	require.Equal(t, map[string]int{"a": 3, "c": 1}, tops(t, u, ""))

	// A sidecar's date is evidence too, and an export brings the user's choices along.
	shot := u.Add("shot.png", apptest.Noise(), "").ID
	edit := u.Add("shot-bearbeitet.png", apptest.Noise(), "").ID
	one, two := u.Add("one", apptest.Noise(), "").ID, u.Add("two", apptest.Noise(), "").ID
	u.Must("POST", "/uploads/describe", apptest.JSON{"items": []apptest.JSON{
		{"id": shot, "takenUtc": "2020-01-01T10:00:00Z"},
		{"id": edit, "takenUtc": "2020-01-01T10:00:00Z"},
		{"id": one, "stack": library.Placement{StackID: "s", Choice: library.TopByUser}},
		{"id": two, "stack": library.Placement{StackID: "s", Choice: library.ByUser}},
		{"id": c, "stack": library.Placement{StackID: "s", Choice: library.ByUser}},
	}})
	require.Equal(t, map[string]int{"a": 3, "c": 1, "shot-bearbeitet.png": 2, "one": 2}, tops(t, u, ""))
}

func TestAMemberLearnsNothingOfAStackBeyondTheAlbum(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, member := s.SignUp(), s.SignUp()
	albumID := u.NewAlbum("Trip")
	u.Admit(albumID, member, "viewer")
	a, b := u.Add("a", apptest.Noise(), albumID).ID, u.Add("b", apptest.Noise(), albumID).ID
	private := u.Add("private", apptest.PaddedNoise(100), "").ID
	u.Must("POST", "/stacks", ids(a, b, private))
	u.Must("POST", "/media/"+a+"/top", nil)
	require.Equal(t, map[string]int{"a": 2}, tops(t, member, "albumId="+albumID))

	var stacks api.Items[api.Stack]
	lookup := api.StackLookup{IDs: []string{b, private}, AlbumID: albumID}
	require.NoError(t, member.Do(t.Context(), "POST", "/stacks/lookup", lookup, &stacks))
	require.Len(t, stacks.Items, 1)
	require.Len(t, stacks.Items[0].Media, 2)
	require.Zero(t, member.Get(a).Stack)
}

// Whatever is done to the members of stacks, each list shows one top for those that it holds, and stands for each of its media once.
func TestEveryListShowsItsOwnPartOfAStack(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u := s.SignUp()
	albumID := u.NewAlbum("Trip")
	media := make([]library.Medium, library.MaxStack+1)
	var all []string
	for i := range media {
		media[i].Summary = library.Summary{
			ID: id.New(), UserID: u.ID, Name: fmt.Sprint(i), Kind: "photo", State: library.Ready,
			TakenLocal: time.Date(2020, time.January, 5*i, 0, 0, 0, 0, time.UTC).UnixMicro(),
		}
		media[i].SHA256 = id.Digest(media[i].ID)
		all = append(all, media[i].ID)
	}
	require.NoError(t, s.DB.Tx(t.Context(), func(tx *db.Tx) error { return library.Insert(tx, media) }))
	u.Refused(422, "stack_too_large", "POST", "/stacks", ids(all...))
	u.Must("POST", "/media/trash", ids(all[24:]...))
	u.Must("DELETE", "/trash", nil)
	all = all[:24]

	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		some := all[:3]
		switch random.IntN(9) {
		case 0, 1:
			u.Must("POST", "/stacks", ids(all[:5]...))
		case 2:
			u.Must("POST", "/stacks/remove", ids(some[0]))
		case 3:
			u.Must("POST", "/media/trash", ids(some...))
		case 4:
			u.Must("POST", "/media/restore", ids(all[:12]...))
		case 5:
			u.Must("POST", "/albums/"+albumID+"/media", ids(all[:6]...))
		case 6:
			u.Must("POST", "/media/edit", apptest.JSON{"ids": some, "favourite": round%3 > 0, "archived": round%2 > 0})
		case 7:
			u.Must("POST", "/media/edit", apptest.JSON{"ids": some, "shiftSeconds": 40 * 86400})
		case 8:
			u.Must("POST", "/media/trash", ids(all[0]))
			u.Must("POST", "/media/delete", ids(all[0]))
			all = all[1:]
		}
		if round%6 == 5 {
			requireStacksCoverTheirLists(t, u, albumID)
		}
	}

	s.Exec("UPDATE entries SET stack_size = 0")
	s.Exec("UPDATE list_months SET covered = 7")
	require.NoError(t, s.Library.Repair(t.Context(), library.Indexes[0]))
	requireStacksCoverTheirLists(t, u, albumID)
}

func requireStacksCoverTheirLists(t *testing.T, u *apptest.User, albumID string) {
	t.Helper()
	for _, list := range [][2]string{
		{"shelf", "library"}, {"shelf", "favourites"}, {"shelf", "archive"}, {"shelf", "trash"}, {"albumId", albumID},
	} {
		query := list[0] + "=" + list[1]
		var page library.Page[api.MediumSummary]
		require.NoError(t, u.Do(t.Context(), "GET", "/media?stacked=true&"+query, nil, &page))
		topIDs := []string{}
		for _, top := range page.Items {
			topIDs = append(topIDs, top.ID)
		}
		var stacks api.Items[api.Stack]
		require.NoError(t, u.Do(t.Context(), "POST", "/stacks/lookup", apptest.JSON{"ids": topIDs, list[0]: list[1]}, &stacks))
		sizes, names := map[string]int{}, []string{}
		for _, stack := range stacks.Items {
			sizes[stack.Media[0].Name] = len(stack.Media)
			for _, member := range stack.Media {
				names = append(names, member.Name)
			}
		}
		require.Equal(t, sizes, tops(t, u, query), query)
		require.ElementsMatch(t, u.Names("/media?"+query), names, query)
		if len(page.Items) > 2 {
			require.Equal(t, page.Items[2].Name, u.Names("/media?stacked=true&skip=2&" + query)[0], query)
		}
	}
}

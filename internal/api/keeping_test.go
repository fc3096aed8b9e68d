package api_test

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/app"
	"albumen/internal/library"
	"albumen/internal/share/keep"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// countedMonths writes a list's months as "2024-06:2 2024-05:1".
func countedMonths(u *apptest.User, query string) string {
	var months []string
	for _, month := range u.Must("GET", "/media/months?"+query, nil)["items"].([]any) {
		months = append(months, fmt.Sprint(month.(JSON)["month"], ":", month.(JSON)["count"]))
	}
	return strings.Join(months, " ")
}

// heartsIn names the favourites on a list's first page.
func heartsIn(u *apptest.User, path string) (names []string) {
	for _, item := range u.Must("GET", path, nil)["items"].([]any) {
		if item.(JSON)["favourite"] == true {
			names = append(names, item.(JSON)["name"].(string))
		}
	}
	return names
}

func saveToLibrary(t *testing.T, u *apptest.User, mediaIDs ...string) []keep.Saved {
	var answer struct{ Items []keep.Saved }
	require.NoError(t, u.Do(t.Context(), "POST", "/media/save", ids(mediaIDs...), &answer))
	return answer.Items
}

func TestFavouritesAndShownAlbumsArePersonalAndEndWithTheSharing(t *testing.T) {
	t.Parallel()
	s := apptest.Join(t, apptest.Environment(t), func(a *app.App) { a.Library.FavouritesLimit = 2 })
	owner, member, other := s.SignUp(), s.SignUp(), s.SignUp()
	albumID := owner.NewAlbum("Trip")
	album := "/media?albumId=" + albumID
	owner.Admit(albumID, member, "contributor")
	owner.Admit(albumID, other, "viewer")
	picture := func(month int) []byte {
		return fixture.JPEG(t, fixture.Options{Seed: month, Taken: fmt.Sprintf("2024-%02d-01T12:00:00", month)})
	}
	inAlbum := func(name string, month int) string { return owner.Add(name, picture(month), albumID).ID }
	march, may, june := inAlbum("march", 3), inAlbum("may", 5), inAlbum("june", 6)
	april, private := member.Add("april", picture(4), albumID).ID, owner.Add("private", picture(7), "").ID
	const shelf = "shelf=favourites&household=true"
	requireShelf := func(months string, names ...string) {
		t.Helper()
		require.Equal(t, append([]string{}, names...), member.Names("/media?"+shelf))
		require.Equal(t, months, countedMonths(member, shelf))
	}

	edit(owner, JSON{"favourite": true}, june)
	member.Refused(404, "not_found", "POST", "/media/edit", JSON{"ids": []string{april, private}, "favourite": true})
	member.Refused(403, "forbidden", "POST", "/media/edit", JSON{"ids": []string{april, may}, "favourite": true, "caption": "Mine"})
	requireShelf("")
	edit(member, JSON{"favourite": true}, march, april, may, may)
	requireShelf("2024-05:1 2024-04:1 2024-03:1", "may", "april", "march")
	require.Equal(t, []string{"april"}, member.Names("/media?shelf=favourites"))
	require.Equal(t, []string{"may", "march"}, member.Names("/media?withoutMine=true&"+shelf))
	require.Equal(t, []string{"may", "april", "march"}, heartsIn(member, album))
	require.Equal(t, []string{"june"}, heartsIn(owner, album))
	require.Empty(t, heartsIn(other, album))
	require.Empty(t, heartsIn(s.Visitor(), owner.NewLink(albumID, JSON{}).Path+"/media"))
	require.Equal(t, []bool{true, false, false}, []bool{member.Get(may).Favourite, member.Get(june).Favourite, owner.Get(may).Favourite})
	first := member.Must("GET", "/media?limit=2&"+shelf, nil)
	require.Equal(t, []string{"march"}, heartsIn(member, fmt.Sprint("/media?", shelf, "&cursor=", first["nextCursor"])))
	require.Equal(t, []string{"march"}, heartsIn(member, "/media?month=2024-04&skip=1&"+shelf))
	member.Refused(409, "favourites_limit", "POST", "/media/edit", JSON{"ids": []string{june}, "favourite": true})

	// The shelf follows what the owner does.
	edit(owner, JSON{"takenLocal": "2024-05-02T00:00:00"}, march)
	requireShelf("2024-05:2 2024-04:1", "march", "may", "april")
	owner.Must("POST", "/stacks", ids(march, may, june))
	require.Equal(t, "2024-05:1 2024-04:1", countedMonths(member, "stacked=true&"+shelf))
	stacks := member.Must("POST", "/stacks/lookup", JSON{"ids": []string{march}, "shelf": "favourites", "household": true})["items"].([]any)
	require.Len(t, stacks[0].(JSON)["media"], 2)
	owner.Must("POST", "/media/trash", ids(may))
	requireShelf("2024-05:1 2024-04:1", "march", "april")
	owner.Must("POST", "/media/restore", ids(may))

	// A saved copy stands for its source, and takes that along when it leaves the favourites.
	saved := saveToLibrary(t, member, may)[0].MediaID
	s.Drain()
	requireShelf("2024-05:2 2024-04:1", "march", "may", "april")
	edit(member, JSON{"favourite": false}, saved)
	requireShelf("2024-05:1 2024-04:1", "march", "april")

	// A shown album adds the others' media, each once, for that user alone.
	const timeline = "/media?household=true"
	show := func(u *apptest.User, shown bool) { u.Must("PUT", "/albums/"+albumID+"/timeline", JSON{"shown": shown}) }
	require.Equal(t, []string{"may", "april"}, member.Names(timeline))
	require.NotEqual(t, true, member.Must("GET", "/me", nil)["household"])
	show(member, true)
	show(member, true)
	require.Equal(t, true, member.Must("GET", "/me", nil)["household"])
	require.Equal(t, true, member.Must("GET", "/albums/"+albumID, nil)["inTimeline"])
	require.Nil(t, owner.Must("GET", "/albums/"+albumID, nil)["inTimeline"])
	require.Equal(t, []string{"june", "march", "may", "april"}, member.Names(timeline))
	require.Equal(t, "2024-06:1 2024-05:2 2024-04:1", countedMonths(member, "household=true"))
	require.Equal(t, []string{"march", "april"}, heartsIn(member, timeline))
	require.Equal(t, []string{"may", "april"}, member.Names("/media"))
	require.Empty(t, other.Names(timeline))
	show(owner, true)
	edit(owner, JSON{"archived": true}, june)
	require.Equal(t, []string{"private", "march", "may", "april"}, owner.Names(timeline))
	show(owner, false)
	require.Equal(t, []string{"private", "march", "may"}, owner.Names(timeline))

	owner.Must("DELETE", "/albums/"+albumID+"/members/"+member.ID, nil)
	requireShelf("2024-04:1", "april")
	owner.Admit(albumID, member, "viewer")
	require.Equal(t, []string{"may", "april"}, member.Names(timeline), "a new membership begins with the album hidden")
	requireShelf("2024-05:1 2024-04:1", "march", "april")

	// A favourite passes to the same picture with newer tags.
	retagged := owner.Add("march", fixture.JPEG(t, fixture.Options{Seed: 3, Taken: "2024-03-01T12:00:00", Caption: "Retagged"}), "").ID
	s.Drain()
	require.True(t, member.Get(retagged).Favourite)
	requireShelf("2024-05:1 2024-04:1", "march", "april")

	// At the limit, a favourite that is out of sight makes room.
	edit(member, JSON{"favourite": true}, may)
	owner.Must("POST", "/albums/"+albumID+"/media/remove", ids(may))
	edit(member, JSON{"favourite": true}, june)
	requireShelf("2024-06:1 2024-05:1 2024-04:1", "june", "march", "april")

	show(member, true)
	member.Must("POST", "/me/delete", JSON{"password": apptest.Password})
	s.Purge()
	for _, table := range []string{"others_favourites", "shown_albums", "saved_copies"} {
		require.Zero(t, s.Number("SELECT COUNT(*) FROM "+table), table)
	}
}

func TestASavedCopyHoldsWhatWasGrantedAndOutlivesItsOwner(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	s := apptest.Start(t, apptest.FolderSettings(root)...)
	admin, owner, member, partner := s.SignUp(), s.SignUp(), s.SignUp(), s.SignUp()
	albumID := owner.NewAlbum("Trip")
	owner.Admit(albumID, member, "viewer")
	owner.Must("POST", "/partners", JSON{"email": partner.Email})
	partner.Must("POST", "/partners/"+owner.ID+"/accept", nil)

	live := fixture.Options{Taken: "2024-06-01T12:00:00", Lat: 33.5, Lon: 126.5, Keywords: []string{"Jeju"}, ContentID: "8A3F0C52"}
	stillFile, clipFile := fixture.JPEG(t, live), fixture.MP4(t, live)
	still := owner.Add("still.jpg", stillFile, albumID).ID
	owner.Add("still.mov", clipFile, "")
	edit(owner, JSON{"caption": "On the ferry", "takenLocal": "1985-07", "rotateBy": 90, "rating": 4, "favourite": true}, still)
	large := fixture.Options{Width: 640, Height: 480, Taken: "2023-01-02T03:04:05"}
	cropped := owner.Add("cropped.jpg", fixture.JPEG(t, large), albumID).ID
	setEdits(owner, cropped, topRight)
	folder := admin.NewFolder(filepath.Join(root, "photos"))
	folderFile := fixture.JPEG(t, fixture.Options{Seed: 2, Taken: "2022-01-01T00:00:00"})
	folder.Write("in place.jpg", folderFile)
	folder.Connect(owner)
	s.Drain()
	inPlace := owner.Must("GET", "/media?month=2022-01", nil)["items"].([]any)[0].(JSON)["id"].(string)
	owner.Must("POST", "/albums/"+albumID+"/media", ids(inPlace))
	edit(member, JSON{"favourite": true}, cropped)

	// A full quota refuses, and holds nothing back.
	setLimit := func(bytes int) { admin.Must("PATCH", "/admin/users/"+partner.ID, JSON{"limitBytes": bytes}) }
	setLimit(len(stillFile) - 1)
	require.Equal(t, "quota_exceeded", saveToLibrary(t, partner, still)[0].Code)
	requireStorage(t, partner, 0, 0)
	// With room for only the still, saving again adds the clip.
	setLimit(len(stillFile))
	require.Equal(t, "quota_exceeded", saveToLibrary(t, partner, still)[0].Code)
	setLimit(len(stillFile) + len(clipFile))
	whole := saveToLibrary(t, partner, still)[0]
	require.Equal(t, "saved", whole.Status)
	requireStorage(t, partner, len(stillFile)+len(clipFile), 0)

	var taps errgroup.Group
	for range 3 {
		taps.Go(func() error { return member.Do(t.Context(), "POST", "/media/save", ids(still, cropped, inPlace), nil) })
	}
	require.NoError(t, taps.Wait())
	s.Drain()
	copies := saveToLibrary(t, member, still, cropped, inPlace)
	for _, saved := range copies {
		require.Equal(t, "duplicate", saved.Status)
	}
	names := []string{"cropped-edited.jpg", "in place.jpg", "still.jpg"}
	require.Equal(t, names, member.Names("/media"))
	member.Must("PUT", "/albums/"+albumID+"/timeline", JSON{"shown": true})
	require.Equal(t, names, member.Names("/media?household=true"), "a copy with other bytes stands for its source too")
	require.Equal(t, "2023-01:1 2022-01:1 1985-07:1", countedMonths(member, "household=true"))

	// What the user had deleted comes back, since they ask for it.
	member.Must("POST", "/media/trash", ids(copies[2].MediaID))
	member.Must("DELETE", "/trash", nil)
	member.Must("POST", "/media/trash", ids(copies[0].MediaID))
	copies = saveToLibrary(t, member, still, cropped, inPlace)
	require.Equal(t, []string{"duplicate", "saved"}, []string{copies[0].Status, copies[2].Status})
	folder.Remove("in place.jpg")
	require.Equal(t, "refused", saveToLibrary(t, partner, inPlace)[0].Status)

	// An original that can't be blanked stays with its owner.
	film := owner.Add("film.avi", fixture.Video(t, fixture.Options{Codec: "mpeg4"}, "avi"), albumID).ID
	s.Drain()
	reduced := saveToLibrary(t, member, film)[0]
	require.True(t, reduced.Reduced)
	require.Equal(t, "video/mp4", member.Processed(reduced.MediaID).MIME)
	member.Must("POST", "/media/trash", ids(reduced.MediaID))

	owner.Must("POST", "/me/delete", JSON{"password": apptest.Password})
	s.Drain()
	s.Purge()
	require.Equal(t, names, member.Names("/media"))

	kept := partner.Must("GET", "/media/"+whole.MediaID, nil)
	require.Equal(t, stillFile, fetch(t, partner, kept["originalUrl"].(string)))
	require.Equal(t, clipFile, fetch(t, partner, partner.Get(kept["clipId"].(string)).OriginalURL))
	require.InDelta(t, 33.5, kept["lat"], 0.001)

	blanked := member.Must("GET", "/media/"+copies[0].MediaID, nil)
	for _, saved := range []JSON{kept, blanked} {
		for field, want := range (JSON{
			"state": "ready", "caption": "On the ferry", "takenLocal": "1985-07-01T00:00:00", "takenPrecision": "month",
			"rotation": 90.0, "width": 48.0, "live": true, "favourite": false, "rating": nil,
		}) {
			require.Equal(t, want, saved[field], field)
		}
	}
	require.Nil(t, blanked["lat"])
	require.Empty(t, blanked["keywords"])
	require.Empty(t, placedAmong(t, map[string][]byte{
		"still.jpg": fetch(t, member, blanked["originalUrl"].(string)),
		"still.mov": fetch(t, member, member.Get(blanked["clipId"].(string)).OriginalURL),
	}))

	cut := member.Get(copies[1].MediaID)
	require.True(t, cut.Favourite)
	require.Zero(t, cut.Edits)
	requireCorners(t, fetch(t, member, cut.OriginalURL), image.Pt(160, 120), 1, 1, 1, 1)
	require.Equal(t, folderFile, fetch(t, member, member.Get(copies[2].MediaID).OriginalURL))
	tally, err := library.TallyOf(s.DB.Primary(t.Context()), member.ID)
	require.NoError(t, err)
	require.Equal(t, library.Tally{Used: tally.TrueUsed, TrueUsed: tally.TrueUsed}, tally)
}

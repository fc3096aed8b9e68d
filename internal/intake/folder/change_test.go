package folder_test

import (
	"fmt"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/library"
	"albumen/internal/testkit/fixture"
)

func TestAChangedFileStaysOneMedium(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	names := []string{"tagged.jpg", "edited.jpg", "replaced.jpg", "x.jpg", "y.jpg", "case.jpg", "both.jpg", "twin.jpg", "half.jpg"}
	for i, name := range names {
		h.Write(name, tagged(t, i+1, "One"))
	}
	h.Write("sub/twin.jpg", tagged(t, 8, "One"))
	h.Write("half.jpg", photo(t, 9)[:400])
	h.connect()
	ids := map[string]string{}
	for _, name := range names {
		ids[name] = h.named(name).ID
		h.edit(ids[name], JSON{"favourite": true})
	}

	h.user.Must("POST", "/media/"+ids["edited.jpg"]+"/faces", JSON{"name": "Grandmother"})

	// As exiftool -P may: the same size, and the same time.
	before, err := os.Stat(h.At("tagged.jpg"))
	require.NoError(t, err)
	oldURL := h.named("tagged.jpg").OriginalURL
	h.Write("tagged.jpg", tagged(t, 1, "Two"))
	require.NoError(t, os.Chtimes(h.At("tagged.jpg"), before.ModTime(), before.ModTime()))
	require.Len(t, tagged(t, 1, "Two"), int(before.Size()))
	h.requireRefused(oldURL, "original_changed", "Range", "bytes=0-9")
	h.processed(h.Scanned()) // that request has asked for it
	require.Equal(t, "Two", h.user.Get(ids["tagged.jpg"]).Caption)
	h.requireRefused(oldURL, "original_changed")

	h.Write("edited.jpg", edited(t, 2))
	h.Write("replaced.jpg", photo(t, 13))
	h.Move("x.jpg", "swap")
	h.Move("y.jpg", "x.jpg")
	h.Move("swap", "y.jpg")
	h.Move("case.jpg", "CASE.JPG")
	h.Remove("both.jpg")
	h.Write("sub/moved.jpg", tagged(t, 7, "Moved"))
	h.Write("twin.jpg", tagged(t, 8, "Only this copy"))
	h.Write("half.jpg", photo(t, 9))
	h.scan()

	require.Len(t, h.library(), len(names))
	require.Equal(t, []string{"replaced.jpg"}, h.missing())
	require.False(t, h.named("replaced.jpg").Favourite, "another picture inherits nothing")
	for was, is := range map[string]struct {
		name    string
		content []byte
	}{
		"tagged.jpg": {"tagged.jpg", tagged(t, 1, "Two")}, "edited.jpg": {"edited.jpg", edited(t, 2)},
		"x.jpg": {"y.jpg", tagged(t, 4, "One")}, "y.jpg": {"x.jpg", tagged(t, 5, "One")}, "case.jpg": {"CASE.JPG", tagged(t, 6, "One")},
		"both.jpg": {"moved.jpg", tagged(t, 7, "Moved")}, "twin.jpg": {"twin.jpg", tagged(t, 8, "Only this copy")},
		"half.jpg": {"half.jpg", photo(t, 9)},
	} {
		medium := h.user.Get(ids[was])
		require.Equal(t, []any{is.name, true, "ready"}, []any{medium.Name, medium.Favourite, medium.State}, was)
		h.requireOriginal(medium.ID, is.content)
	}
	require.Equal(t, 48, h.named("edited.jpg").Width)
	require.Equal(t, []string{"Grandmother"}, h.user.Names("/people"))

	h.Remove("twin.jpg")
	h.scan()
	h.requireOriginal(ids["twin.jpg"], tagged(t, 8, "One"))
	h.requireSound()
}

func TestADeletedPhotoStaysHidden(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for i, name := range []string{"moved.jpg", "tagged.jpg", "both.jpg", "reused.jpg", "trashed.jpg"} {
		h.Write(name, photo(t, i+1))
	}
	h.connect()
	for _, name := range []string{"moved.jpg", "tagged.jpg", "both.jpg", "reused.jpg"} {
		h.deleteForGood(h.named(name).ID)
	}
	h.user.Must("POST", "/media/trash", JSON{"ids": []string{h.named("trashed.jpg").ID}})
	h.Purge()
	kept, err := os.ReadFile(h.At("moved.jpg"))
	require.NoError(t, err)
	require.Equal(t, photo(t, 1), kept)

	h.Move("moved.jpg", "sub/other.jpg")
	h.Write("copy.jpg", photo(t, 1))
	h.Write("tagged.jpg", tagged(t, 2, "New"))
	h.Remove("both.jpg")
	h.Write("sub/3.jpg", tagged(t, 3, "New"))
	h.Write("reused.jpg", photo(t, 14))
	h.Write("trashed.jpg", edited(t, 5))
	h.scan()
	require.Equal(t, []string{"reused.jpg"}, h.library())
	require.Equal(t, []string{"trashed.jpg"}, h.names("/media?shelf=trash"))

	h.Admin.Must("POST", h.API()+"/disconnect", nil)
	h.Admin.Must("DELETE", h.API(), nil)
	require.Empty(t, h.names("/media?shelf=trash"), "it could be restored, and would have no file")
	h.connect()
	require.Equal(t, []string{"reused.jpg"}, h.library())

	h.user.Add("uploaded.jpg", photo(t, 1), "")
	h.scan()
	require.Equal(t, []string{"uploaded.jpg"}, h.tree()["Photos/sub"])
	h.requireSound()
}

func xmp(caption, keyword string) []byte {
	return []byte(`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:description><rdf:Alt><rdf:li xml:lang="x-default">` + caption + `</rdf:li></rdf:Alt></dc:description>
<dc:subject><rdf:Bag><rdf:li>` + keyword + `</rdf:li></rdf:Bag></dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>`)
}

func TestAScanIsDatedByItsFolder(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Write("1974 Wedding/scan0001.jpg", fixture.JPEG(t, fixture.Options{}))
	h.connect()
	m := h.named("scan0001.jpg")
	require.Equal(t, []any{"1974-01-01T00:00:00", "year", true}, []any{m.TakenLocal, m.TakenPrecision, m.TakenGuessed})
}

func TestSidecarsAreReadAndReadAgain(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Write("a.jpg", photo(t, 1))
	h.Write("a.xmp", xmp("First", "one"))
	h.Write("b.jpg", photo(t, 2))
	h.Write("b.jpg.xmp", []byte("<broken"))
	h.Write("Takeout 1/Google Photos/Trip/g.jpg", fixture.JPEG(t, fixture.Options{Seed: 3}))
	h.Write("Takeout 2/Google Photos/Trip/g.jpg.supplemental-metadata.json",
		[]byte(`{"title": "g.jpg", "description": "From Google", "photoTakenTime": {"timestamp": "1400000000"}}`))
	h.Write("iCloud Photos Part 1 of 2/Photos/Photo Details.csv",
		[]byte("imgName,fileChecksum,favorite,hidden,deleted,originalCreationDate\ni.jpg,x,yes,no,no,\n"))
	h.Write("iCloud Photos Part 2 of 2/Photos/i.jpg", photo(t, 4))
	require.Equal(t, map[string]string{"b.jpg": "sidecar"}, problemsOf(h.connect()))
	require.True(t, h.named("i.jpg").Favourite)
	a, google := h.named("a.jpg"), h.named("g.jpg")
	require.Equal(t, []any{"First", []string{"one"}}, []any{a.Caption, a.Keywords})
	require.Equal(t, []string{"From Google", "2014-05-13"}, []string{google.Caption, google.TakenLocal[:10]})

	h.edit(a.ID, JSON{"caption": "Mine"})
	h.Write("a.xmp", xmp("First", "two"))
	h.Write("b.jpg.xmp", xmp("Mended", "b"))
	require.Empty(t, problemsOf(h.scan()))
	a = h.user.Get(a.ID)
	require.Equal(t, []any{"Mine", []string{"two"}}, []any{a.Caption, a.Keywords}, "only what has changed in it is newer")
	require.Equal(t, "Mended", h.named("b.jpg").Caption)
	kept, err := h.user.Sidecar(t.Context(), a.ID)
	require.NoError(t, err)
	require.Equal(t, xmp("First", "two"), kept)
}

func TestAlbumsFollowTheirPhotosAndNoShareWidens(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	names := []string{"2024/Trip/1.jpg", "Shown/2.jpg", "Private/2.jpg", "Small/4.jpg", "Gone/5.jpg", "Inbox/6.jpg", "Own/7.jpg"}
	for i, name := range names {
		h.Write(name, photo(t, i+1))
	}
	h.connect()
	before, links := h.albums(), map[string]string{}
	for _, title := range []string{"2024/Trip", "Shown", "Small", "Gone", "Inbox"} {
		links[title] = h.user.NewLink(before["Photos/"+title], JSON{}).Path
	}
	h.user.Must("PATCH", "/albums/"+before["Photos/Own"], JSON{"title": "My title"})
	h.user.Must("POST", "/albums/"+before["Photos/Own"]+"/media", JSON{"ids": []string{h.named("1.jpg").ID}})
	shown := h.Visitor().Must("GET", links["Shown"]+"/media", nil)["items"].([]any)[0].(JSON)["id"]

	h.Move("2024", "Years/2024 done")
	h.Move("Shown", "swap")
	h.Move("Private", "Shown")
	h.Move("swap", "Private")
	h.Move("Small", "Large")
	h.Write("Large/8.jpg", photo(t, 8))
	h.Remove("Gone")
	h.Move("Inbox/6.jpg", "Filed/6.jpg")
	h.Move("Own", "Renamed")
	h.scan()
	h.Write("Gone/9.jpg", photo(t, 9))
	h.Write("Small/10.jpg", photo(t, 10))
	h.Write("Inbox/11.jpg", photo(t, 11))
	h.scan()

	after := h.albums()
	for was, is := range map[string]string{
		"2024": "Years/2024 done", "2024/Trip": "Years/2024 done/Trip", "Shown": "Private", "Private": "Shown", "Own": "My title",
	} {
		require.Equal(t, before["Photos/"+was], after["Photos/"+is], was)
	}
	for title, want := range map[string][]string{"2024/Trip": {"1.jpg"}, "Small": {}, "Gone": {}, "Inbox": {"11.jpg"}} {
		require.Equal(t, want, h.Visitor().Names(links[title]+"/media"), title)
	}
	require.Equal(t, []string{"1.jpg", "7.jpg"}, h.tree()["Photos/My title"])
	visited := h.Visitor().Must("GET", links["Shown"]+"/media/"+shown.(string), nil)
	require.Nil(t, visited["whereabouts"])
	require.Equal(t, http.StatusOK, h.Visitor().Raw("GET", visited["originalUrl"].(string), nil).Status)

	// What the user undoes stays undone.
	h.user.Must("DELETE", "/albums/"+after["Photos/Filed"], nil)
	h.user.Must("POST", "/albums/"+after["Photos/Large"]+"/media/remove", JSON{"ids": []string{h.named("8.jpg").ID}})
	h.Write("Filed/12.jpg", photo(t, 12))
	h.Write("Large/13.jpg", photo(t, 13))
	h.scan()
	require.NotContains(t, h.albums(), "Photos/Filed")
	require.Equal(t, []string{"13.jpg", "4.jpg"}, h.tree()["Photos/Large"])
	h.requireSound()
}

func TestALivePhotoLosesOneHalfAndGetsItBack(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	live := fixture.Options{Seed: 1, Taken: day(1), ContentID: "live"}
	clip := fixture.Video(t, live, "mov", "-movflags", "use_metadata_tags")
	h.Write("a.jpg", fixture.JPEG(t, live))
	h.Write("a.mov", clip)
	h.connect()
	still := h.named("a.jpg")
	require.NotEmpty(t, still.ClipID)
	require.Equal(t, http.StatusOK, h.user.Raw("GET", still.PlaybackURL, nil).Status)

	h.Remove("a.mov")
	h.scan()
	require.Empty(t, h.named("a.jpg").ClipID)
	h.Write("a.mov", clip)
	h.scan()
	require.Equal(t, still.ClipID, h.named("a.jpg").ClipID)
	require.Equal(t, map[string][]string{"Photos": {"a.jpg"}}, h.tree())

	h.Remove("a.jpg")
	h.scan()
	require.Equal(t, map[string][]string{"Photos": {"a.mov"}}, h.tree())
	h.Write("Private/a.jpg", fixture.JPEG(t, live))
	h.scan()
	require.Equal(t, map[string][]string{"Photos": nil, "Photos/Private": {"a.jpg"}}, h.tree())
	h.Write("b.jpg", photo(t, 2))
	for _, move := range [][2]string{{"a.mov", "Private/a.mov"}, {"Private/a.mov", "a.mov"}, {"a.mov", "Private/a.mov"}} {
		h.Move(move[0], move[1])
		h.scan()
	}
	require.Equal(t, map[string][]string{"Photos": {"b.jpg"}, "Photos/Private": {"a.jpg"}}, h.tree())
	h.requireSound()
}

func TestAFileIsFollowedWithoutAScanBeingAskedFor(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Write("old/a.jpg", photo(t, 1))
	h.Write("touched.jpg", photo(t, 2))
	h.Write("IMG_3.jpg", photo(t, 3))
	h.connect()
	a, redated := h.named("a.jpg"), h.named("IMG_3.jpg")

	require.NoError(t, os.Chtimes(h.At("touched.jpg"), time.Time{}, time.Unix(1e9, 0)))
	h.requireOriginal(h.named("touched.jpg").ID, photo(t, 2))
	require.EqualValues(t, 1, h.Number("SELECT COUNT(*) FROM folder_files WHERE modified = ?", int64(1e18)), "it is hashed only once")

	h.Move("old", "new")
	h.Remove("IMG_3.jpg")
	h.Write("2024-06-04.jpg", fixture.JPEG(t, fixture.Options{Seed: 3, Taken: day(4)}))
	h.requireRefused(a.OriginalURL, "original_away")
	h.processed(h.Scanned())
	h.requireOriginal(a.ID, photo(t, 1))
	after := h.user.Get(redated.ID)
	require.Equal(t, []string{"2024-06-04.jpg", day(4)}, []string{after.Name, after.TakenLocal})
}

func TestALargeDirectoryIsComparedInPieces(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for i := range 8 {
		h.Write(fmt.Sprint(i, ".jpg"), photo(t, i+1))
	}
	for i := range 2100 {
		require.NoError(t, os.Link(h.At("0.jpg"), h.At(fmt.Sprint(i, ".tmp"))))
	}
	h.Write("sub/9.jpg", photo(t, 9))
	require.Equal(t, 9, h.connect().Scan.Files)
	h.Remove("3.jpg")
	h.Remove("4.jpg")
	require.Equal(t, library.ScanReport{Files: 7, Skipped: 2100}, h.scan().Scan)
	require.Equal(t, []string{"3.jpg", "4.jpg"}, h.missing())
}

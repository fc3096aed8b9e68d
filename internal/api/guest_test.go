package api_test

import (
	"encoding/json"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/ops/verify"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// testGuest uploads through a link.
type testGuest struct {
	t       *testing.T
	visitor *apptest.User
	link    apptest.Link
	key     string
}

func asGuest(t *testing.T, visitor *apptest.User, link apptest.Link, name string) testGuest {
	if name != "" {
		name += "-0123456789abcdef"
	}
	return testGuest{t, visitor, link, name}
}

func (g testGuest) do(method, path string, in any) apptest.Reply {
	body, err := json.Marshal(in)
	require.NoError(g.t, err)
	return g.visitor.Raw(method, "/api/v1"+g.link.Path+path, body, "Content-Type", "application/json", "X-Guest-Key", g.key)
}

func (g testGuest) item(path string, in any) client.UploadItem {
	g.t.Helper()
	reply := g.do("POST", path, in)
	var page client.Page[client.UploadItem]
	require.Equal(g.t, 200, reply.Status, "%s", reply.Body)
	require.NoError(g.t, json.Unmarshal(reply.Body, &page))
	return page.Items[0]
}

func (g testGuest) reserve(data []byte) client.UploadItem {
	return g.item("/uploads", JSON{"files": []client.File{client.FileOf("guest.jpg", data)}})
}

func (g testGuest) complete(uploadID string) client.UploadItem {
	return g.item("/uploads/complete", JSON{"uploadIds": []string{uploadID}})
}

func (g testGuest) upload(data []byte) (mediaID string) {
	g.t.Helper()
	item := g.reserve(data)
	require.Equal(g.t, "upload", item.Status, item.Detail)
	send(g.t, g.visitor, data, item.Parts...)
	require.Equal(g.t, "done", g.complete(item.UploadID).Status)
	return item.UploadID
}

func TestRacingGuestsGetExactlyTheCap(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, size := s.SignUp(), len(apptest.Noise())
	link := owner.NewLink(owner.NewAlbum("Wedding"), JSON{"uploadCapBytes": 7*size + size/2})
	visitors := []*apptest.User{s.Visitor(), secondInstance(t, s).Visitor()}
	var granted atomic.Int64
	var last atomic.Value
	var guests sync.WaitGroup
	for i := range 24 {
		guests.Go(func() {
			var page client.Page[client.UploadItem]
			files := JSON{"files": []client.File{client.FileOf("a.png", apptest.Noise())}}
			err := visitors[i%2].Do(t.Context(), "POST", link.Path+"/uploads", files, &page)
			if assert.NoError(t, err) && page.Items[0].Code != "link_full" {
				granted.Add(1)
				last.Store(page.Items[0].UploadID)
			}
		})
	}
	guests.Wait()
	require.EqualValues(t, 7, granted.Load())
	requireStorage(t, owner, 0, 7*size)
	left := func() any { return visitors[0].Must("GET", link.Path, nil)["uploadBytesLeft"] }

	visitors[0].Must("DELETE", link.Path+"/uploads/"+last.Load().(string), nil)
	require.EqualValues(t, size+size/2, left())
	s.Exec("UPDATE uploads SET expires_at = 1")
	s.Purge()
	require.EqualValues(t, 7*size+size/2, left())
	requireStorage(t, owner, 0, 0)
}

func TestAGuestLearnsNothingOfTheOwnersLibrary(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_DEFAULT_QUOTA=100000")
	owner, private, trashed := s.SignUp(), placedPhoto(t), placedPhoto(t)
	albumID := owner.NewAlbum("Wedding")
	mine, binned := owner.Add("private.jpg", private, ""), owner.Add("trashed.jpg", trashed, albumID)
	owner.Must("POST", "/media/trash", ids(binned.ID))
	link := owner.NewLink(albumID, JSON{"uploadCapBytes": 200_000})
	guest := asGuest(t, s.Visitor(), link, "one")

	for _, data := range [][]byte{private, trashed} {
		item := guest.reserve(data)
		require.Equal(t, []any{"upload", 1}, []any{item.Status, len(item.Parts)})
		require.Equal(t, "incomplete", guest.complete(item.UploadID).Code)
	}
	require.Equal(t, "not_found", guest.complete(mine.ID).Code)
	require.Empty(t, guest.visitor.Names(link.Path+"/media"))

	overQuota, overCap := guest.reserve(make([]byte, 150_000)), guest.reserve(make([]byte, 250_000))
	require.Equal(t, "link_full", overCap.Code)
	require.Equal(t, overCap, overQuota)
	require.NotRegexp(t, `\d`, overQuota.Detail)
	require.EqualValues(t, 200_000-len(private)-len(trashed), guest.visitor.Must("GET", link.Path, nil)["uploadBytesLeft"])

	sent := owner.Processed(guest.upload(private))
	require.NotEqual(t, mine.ID, sent.ID)
	require.Equal(t, []any{owner.ID, []string{albumID}}, []any{sent.OwnerID, sent.AlbumIDs})
	require.Equal(t, "done", guest.complete(sent.ID).Status, "completing is safe to repeat")
	require.Equal(t, client.UploadItem{Status: "duplicate", MediaID: sent.ID}, guest.reserve(private))
	owner.Must("POST", "/media/trash", ids(sent.ID))
	require.Equal(t, "upload", guest.reserve(private).Status, "a guest brings nothing back from the trash")
}

func TestEveryUploaderHasTheirOwnReservations(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, data := s.SignUp(), placedPhoto(t)
	albumID := owner.NewAlbum("Wedding")
	link := owner.NewLink(albumID, JSON{"uploadCapBytes": 1 << 20})
	one, two, keyless := asGuest(t, s.Visitor(), link, "one"), asGuest(t, s.Visitor(), link, "two"), asGuest(t, s.Visitor(), link, "")
	elsewhere := asGuest(t, s.Visitor(), owner.NewLink(albumID, JSON{"uploadCapBytes": 1 << 20}), "one")

	first, owners := one.reserve(data), reserve(t, owner, albumID, data)
	require.Equal(t, first.UploadID, one.reserve(data).UploadID, "the same guest resumes")
	distinct := map[string]bool{first.UploadID: true, owners.UploadID: true}
	for _, guest := range []testGuest{two, keyless, keyless, elsewhere} {
		distinct[guest.reserve(data).UploadID] = true
	}
	require.Len(t, distinct, 6)
	send(t, owner, data, append(first.Parts, owners.Parts...)...)
	for _, guest := range []testGuest{two, keyless, elsewhere} {
		for _, uploadID := range []string{first.UploadID, owners.UploadID} {
			require.Equal(t, 404, guest.do("GET", "/uploads/"+uploadID, nil).Status)
			require.Equal(t, 404, guest.do("DELETE", "/uploads/"+uploadID, nil).Status)
			require.Equal(t, "not_found", guest.complete(uploadID).Code)
		}
	}
	require.Equal(t, "not_found", complete(t, owner, first.UploadID).Code)

	unsent := two.reserve(data)
	owner.Must("DELETE", link.Settings, nil)
	requireStorage(t, owner, 0, 2*len(data))
	require.Zero(t, s.Number("SELECT COUNT(*) FROM uploads WHERE id = ?", unsent.UploadID))
	requireShortLived(t, unsent.Parts[0].URL)
}

func TestAGuestsUncheckedHashIsNobodyElsesDuplicate(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, data := s.SignUp(), placedPhoto(t)
	link := owner.NewLink(owner.NewAlbum("Wedding"), JSON{"uploadCapBytes": 1 << 20})
	one, two := asGuest(t, s.Visitor(), link, "one"), asGuest(t, s.Visitor(), link, "two")
	sent := owner.Processed(one.upload(data))
	require.Equal(t, []string{"duplicate", "duplicate"}, []string{two.reserve(data).Status, reserve(t, owner, "", data).Status})
	s.Exec("UPDATE media SET state = 'processing' WHERE id = ?", sent.ID)
	require.Equal(t, []string{"duplicate", "upload", "upload"},
		[]string{one.reserve(data).Status, two.reserve(data).Status, reserve(t, owner, "", data).Status})
}

func TestAGuestsClipPairsOnlyWithWhatCameThroughTheLink(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner := s.SignUp()
	link := owner.NewLink(owner.NewAlbum("Wedding"), JSON{"uploadCapBytes": 1 << 20})
	guest, half := asGuest(t, s.Visitor(), link, "one"), fixture.Options{ContentID: "11111111-2222-3333-4444-555555555555"}
	private := owner.Add("private.jpg", fixture.JPEG(t, half), "")
	clip := owner.Processed(guest.upload(fixture.Video(t, half, "mov", "-movflags", "+use_metadata_tags")))
	require.Empty(t, owner.Get(private.ID).ClipID)
	guest.visitor.Refused(404, "not_found", "GET", link.Path+"/media/"+private.ID, nil)

	half.Seed = 1
	still := owner.Processed(guest.upload(fixture.JPEG(t, half)))
	require.Equal(t, clip.ID, still.ClipID)
}

// roomFor finds by trial the largest file that a link takes, as any guest could.
func (g testGuest) roomFor(below int64) (room int64) {
	for step := below / 2; step > 0; step /= 2 {
		item := g.item("/uploads", JSON{"files": []client.File{{Name: "a.jpg", Size: room + step, SHA256: strings.Repeat("a", 64)}}})
		if item.Code != "link_full" {
			require.Equal(g.t, 204, g.do("DELETE", "/uploads/"+item.UploadID, nil).Status)
			room += step
		}
	}
	return room
}

func TestAGuestCannotMeasureTheOwnersFreeSpace(t *testing.T) {
	t.Parallel()
	const limit, step = 1 << 20, 1 << 15
	s := apptest.Start(t, "ALBUMEN_DEFAULT_QUOTA=1048576")
	owner := s.SignUp()
	guest := asGuest(t, s.Visitor(), owner.NewLink(owner.NewAlbum("Wedding"), JSON{"uploadCapBytes": 1 << 30}), "one")
	for _, size := range []int{1000, 2345} {
		reserve(t, owner, "", make([]byte, size))
		require.EqualValues(t, limit-step, guest.roomFor(2*limit), "what the owner adds doesn't show")
	}
	const held = 30_000
	require.Equal(t, "upload", guest.reserve(make([]byte, held)).Status)
	require.EqualValues(t, limit-step-held, guest.roomFor(2*limit), "nor can the guest feel for the edge of a step")
}

func TestGuestsCannotReserveAndCancelWithoutEnd(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "ALBUMEN_RATE_LIMIT=on")
	owner, data := s.SignUp(), apptest.Noise()
	albumID := owner.NewAlbum("Wedding")
	newGuest := func() testGuest {
		return asGuest(t, s.Visitor(), owner.NewLink(albumID, JSON{"uploadCapBytes": 1 << 20}), "one")
	}
	const mostTries = 2000
	triesUntilLimited := func(try func() apptest.Reply) (tries int) {
		for tries < mostTries && try().Status != 429 {
			tries++
		}
		require.Less(t, tries, mostTries)
		return tries
	}

	restless := newGuest()
	sent := restless.reserve(data)
	send(t, restless.visitor, data, sent.Parts...)
	require.GreaterOrEqual(t, triesUntilLimited(func() apptest.Reply { return restless.do("DELETE", "/uploads/unknown", nil) }), 200)
	reserving := func() apptest.Reply { return restless.do("POST", "/uploads", JSON{"files": []client.File{{}}}) }
	resuming := func() apptest.Reply { return restless.do("GET", "/uploads/unknown", nil) }
	require.GreaterOrEqual(t, triesUntilLimited(reserving), 200)
	require.Less(t, triesUntilLimited(resuming), 200, "resuming counts as reserving")

	require.Equal(t, "done", restless.complete(sent.UploadID).Status, "what was sent still arrives")
	newGuest().upload(apptest.Noise())
}

func TestDeletingAnAlbumReleasesWhatItsGuestsHaveReserved(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, data := s.SignUp(), apptest.Noise()
	deleted := owner.NewAlbum("Party")
	for _, albumID := range []string{deleted, owner.NewAlbum("Wedding")} {
		asGuest(t, s.Visitor(), owner.NewLink(albumID, JSON{"uploadCapBytes": 1 << 20}), "one").reserve(data)
	}
	requireStorage(t, owner, 0, 2*len(data))
	owner.Must("DELETE", "/albums/"+deleted, nil)
	requireStorage(t, owner, 0, len(data))
}

func TestAGuestMaySendALostFileAgainAndMendsNothingOfTheOwners(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, private, gift := s.SignUp(), apptest.Noise(), apptest.Noise()
	party := owner.NewAlbum("Party")
	guest := asGuest(t, s.Visitor(), owner.NewLink(party, JSON{"uploadCapBytes": 1 << 20}), "one")
	lost := []string{original(owner, owner.Add("private.png", private, "").ID), original(owner, owner.Processed(guest.upload(gift)).ID)}
	require.Empty(t, s.Store.Delete(t.Context(), lost))
	_, err := s.Verifier().Run(t.Context(), verify.Options{})
	require.NoError(t, err)

	for _, data := range [][]byte{private, gift} {
		sent := owner.Processed(guest.upload(data))
		held := owner.Must("POST", "/uploads/check", JSON{"sha256s": []string{sent.SHA256}})["items"].([]any)
		require.Len(t, held, 1)
		require.Equal(t, sent.ID, held[0].(JSON)["mediaId"])
	}
	require.NotContains(t, owner.Names("/media?albumId="+party), "private.png")
}

func TestAGuestWithNoKeyPaysOnceForFilesBesideALostOne(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, lost, fresh := s.SignUp(), apptest.Noise(), apptest.Noise()
	guest := asGuest(t, s.Visitor(), owner.NewLink(owner.NewAlbum("Party"), JSON{"uploadCapBytes": 1 << 20}), "")
	require.Empty(t, s.Store.Delete(t.Context(), []string{original(owner, owner.Processed(guest.upload(lost)).ID)}))

	both := JSON{"files": []client.File{client.FileOf("a.png", lost), client.FileOf("b.png", fresh)}}
	require.Equal(t, "upload", guest.item("/uploads", both).Status)
	requireStorage(t, owner, len(lost), len(lost)+len(fresh))
}

// Decoders are shared only by files whose guest is the same.
func TestTheWorkerTellsGuestsApart(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner := s.SignUp()
	link := owner.NewLink(owner.NewAlbum("Wedding"), JSON{"uploadCapBytes": 1 << 20})
	guestOf := func(name string) string {
		mediaID := asGuest(t, s.Visitor(), link, name).upload(apptest.Noise())
		guest, err := s.Library.GuestOf(t.Context(), mediaID)
		require.NoError(t, err)
		require.NotEmpty(t, guest)
		return guest
	}
	first := guestOf("first")
	require.Equal(t, first, guestOf("first"))
	require.NotEqual(t, first, guestOf("second"))
}

package api_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/intake/upload"
	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

// askItems sends a request as a user, and reads the answer's items.
func askItems[T any](t *testing.T, u *apptest.User, method, path string, in any) []T {
	t.Helper()
	var page client.Page[T]
	require.NoError(t, u.Do(t.Context(), method, path, in, &page))
	return page.Items
}

func askItemsAsGuest[T any](g testGuest, method, path string, in any) []T {
	g.t.Helper()
	reply := g.do(method, path, in)
	require.Equal(g.t, 200, reply.Status, "%s", reply.Body)
	var page client.Page[T]
	require.NoError(g.t, json.Unmarshal(reply.Body, &page))
	return page.Items
}

func TestUnfinishedUploadsAreListedWithTheirAlbums(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, friend, data := s.SignUp(), s.SignUp(), apptest.Noise()
	trip, theirs := u.NewAlbum("Trip"), friend.NewAlbum("Theirs")
	friend.Admit(theirs, u, "contributor")
	u.Add("finished.png", apptest.Noise(), trip)
	reserve(t, u, theirs, data)
	item := reserve(t, u, trip, data)
	list := func() []upload.Unfinished { return askItems[upload.Unfinished](t, u, "GET", "/uploads", nil) }
	require.Len(t, list()[0].Albums, 2)

	friend.Must("DELETE", "/albums/"+theirs+"/members/"+u.ID, nil)
	require.Equal(t, []upload.Unfinished{{
		ID: item.UploadID, Name: "a.png", Size: int64(len(data)), SHA256: client.FileOf("", data).SHA256,
		Albums: []upload.Destination{{ID: trip, Title: "Trip"}},
	}}, list())
	require.Empty(t, askItems[upload.Unfinished](t, friend, "GET", "/uploads", nil))

	want := []string{item.UploadID, reserve(t, u, "", apptest.Noise()).UploadID, reserve(t, u, "", apptest.Noise()).UploadID}
	var first client.Page[upload.Unfinished]
	require.NoError(t, u.Do(t.Context(), "GET", "/uploads?limit=2", nil, &first))
	require.Len(t, first.Items, 2)
	var got []string
	for _, unfinished := range append(first.Items, askItems[upload.Unfinished](t, u, "GET", "/uploads?cursor="+first.NextCursor, nil)...) {
		got = append(got, unfinished.ID)
		u.Must("DELETE", "/uploads/"+unfinished.ID, nil)
	}
	require.ElementsMatch(t, want, got)
	require.Empty(t, list())
	requireStorage(t, u, len(data), 0)
}

func TestAGuestListsOnlyTheirOwnUnfinishedUploads(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner := s.SignUp()
	albumID := owner.NewAlbum("Wedding")
	link := owner.NewLink(albumID, JSON{"uploadCapBytes": 1 << 20})
	ann, ben, keyless := asGuest(t, s.Visitor(), link, "ann"), asGuest(t, s.Visitor(), link, "ben"), asGuest(t, s.Visitor(), link, "")
	anns := ann.reserve(apptest.Noise())
	keyless.reserve(apptest.Noise())
	reserve(t, owner, albumID, apptest.Noise())

	listed := askItemsAsGuest[upload.Unfinished](ann, "GET", "/uploads", nil)
	require.Len(t, listed, 1)
	require.Equal(t, anns.UploadID, listed[0].ID)
	require.Empty(t, askItemsAsGuest[upload.Unfinished](ben, "GET", "/uploads", nil))
	require.Empty(t, askItemsAsGuest[upload.Unfinished](keyless, "GET", "/uploads", nil))
	require.Len(t, askItems[upload.Unfinished](t, owner, "GET", "/uploads", nil), 1)
}

func TestARefusalNamesTheUnfinishedUploadsThatHoldTheStorage(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t, "ALBUMEN_DEFAULT_QUOTA=1MiB").SignUp()
	reserve(t, u, "", make([]byte, 900<<10))
	require.Contains(t, reserve(t, u, "", make([]byte, 200<<10)).Detail, "aren't finished hold 900 KiB")
	require.Contains(t, reserve(t, u, "", make([]byte, 2<<20)).Detail, "Empty the trash")
}

func TestCompletingSaysWhichAlbumsAFileIsIn(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner, member, data := s.SignUp(), s.SignUp(), apptest.Noise()
	shared, own := owner.NewAlbum("Shared"), member.NewAlbum("Own")
	owner.Admit(shared, member, "contributor")
	reserve(t, member, own, data)
	item := reserve(t, member, shared, data)
	send(t, member, data, item.Parts...)
	owner.Must("DELETE", "/albums/"+shared+"/members/"+member.ID, nil)
	for range 2 {
		done := askItems[upload.Item](t, member, "POST", "/uploads/complete", JSON{"uploadIds": []string{item.UploadID}})
		require.Equal(t, []upload.Item{{Status: "done", MediaID: item.UploadID, AlbumIDs: []string{own}}}, done)
	}
}

func TestADuplicateSaysWhatItWas(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	albumID := u.NewAlbum("Trip")
	var files []client.File
	add := func(albumID string) string {
		data := apptest.Noise()
		files = append(files, client.FileOf("again.png", data))
		return u.Add("first.png", data, albumID).ID
	}
	plain, trashed, archived, outside := add(albumID), add(albumID), add(albumID), add("")
	u.Must("POST", "/media/trash", ids(trashed))
	u.Must("POST", "/media/edit", JSON{"ids": []string{archived}, "archived": true})
	require.Equal(t, []upload.Item{
		{Status: "duplicate", MediaID: plain},
		{Status: "duplicate", MediaID: trashed, Restored: true},
		{Status: "duplicate", MediaID: archived, Archived: true},
		{Status: "duplicate", MediaID: outside, AddedToAlbum: true},
	}, askItems[upload.Item](t, u, "POST", "/uploads", JSON{"albumId": albumID, "files": files}))
}

func TestReceiptsSayWhatBecameOfEachUpload(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, friend := s.SignUp(), s.SignUp()
	albumID := u.NewAlbum("Trip")
	u.Admit(albumID, friend, "contributor")
	large := apptest.PaddedNoise(blob.PartSize)
	garbled := reserve(t, u, albumID, large)
	send(t, u, make([]byte, len(large)), garbled.Parts...)
	live := fixture.Options{ContentID: "one-live-photo"}
	u.Add("live.jpg", fixture.JPEG(t, live), albumID)
	clip, trashed := u.Add("live.mov", fixture.MP4(t, live), "").ID, u.Add("trashed.png", apptest.Noise(), "").ID
	u.Must("POST", "/media/trash", ids(trashed))

	text := u.Add("text.jpg", []byte("words"), "")
	require.NotEmpty(t, text.Failure)
	asked := ids(u.Add("good.png", apptest.Noise(), albumID).ID, text.ID,
		u.Processed(complete(t, u, garbled.UploadID).MediaID).ID, clip, trashed,
		friend.Add("theirs.png", apptest.Noise(), albumID).ID, id.New())
	in, out := []string{albumID}, []string{}
	require.Equal(t, []library.Receipt{
		{State: "ready", AlbumIDs: in},
		{State: "failed", Failure: text.Failure, FailureCode: "not_media", AlbumIDs: out},
		{State: "corrupt", AlbumIDs: out},
		{State: "ready", AlbumIDs: in},
		{State: "trashed", AlbumIDs: out},
		{State: "gone", AlbumIDs: out},
		{State: "gone", AlbumIDs: out},
	}, askItems[library.Receipt](t, u, "POST", "/uploads/receipts", asked))
}

func TestAGuestsReceiptsTellNothingOfTheOwnersLibrary(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	owner := s.SignUp()
	albumID, private := owner.NewAlbum("Wedding"), owner.NewAlbum("Private")
	guest := asGuest(t, s.Visitor(), owner.NewLink(albumID, JSON{"uploadCapBytes": 1 << 30}), "ann")
	kept, removed, trashed := guest.upload(apptest.Noise()), guest.upload(apptest.Noise()), guest.upload(apptest.Noise())
	large := apptest.PaddedNoise(blob.PartSize)
	garbled := guest.reserve(large)
	send(t, guest.visitor, make([]byte, len(large)), garbled.Parts...)
	owner.Processed(guest.complete(garbled.UploadID).MediaID)
	owner.Processed(kept)
	owner.Must("POST", "/albums/"+private+"/media", ids(kept))
	owner.Must("POST", "/media/edit", JSON{"ids": []string{kept}, "archived": true})
	owner.Must("POST", "/albums/"+albumID+"/media/remove", ids(removed))
	owner.Must("POST", "/media/trash", ids(trashed))

	asked := ids(kept, garbled.UploadID, removed, trashed, owner.Add("private.png", apptest.Noise(), "").ID)
	gone := library.Receipt{State: "gone", AlbumIDs: []string{}}
	ready := library.Receipt{State: "ready", AlbumIDs: []string{albumID}}
	require.Equal(t, []library.Receipt{ready, {State: "corrupt", AlbumIDs: []string{}}, gone, gone, gone},
		askItemsAsGuest[library.Receipt](guest, "POST", "/uploads/receipts", asked))
}

package api_test

import (
	"bytes"
	"fmt"
	"mime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
)

func reserve(t *testing.T, u *apptest.User, albumID string, data []byte) client.UploadItem {
	t.Helper()
	items, err := u.Reserve(t.Context(), albumID, client.FileOf("a.png", data))
	require.NoError(t, err)
	return items[0]
}

func send(t *testing.T, u *apptest.User, data []byte, parts ...client.Part) {
	t.Helper()
	for _, part := range parts {
		require.NoError(t, u.PutPart(t.Context(), part, bytes.NewReader(data)))
	}
}

func complete(t *testing.T, u *apptest.User, uploadID string) client.UploadItem {
	t.Helper()
	items, err := u.Complete(t.Context(), uploadID)
	require.NoError(t, err)
	return items[0]
}

func fetch(t *testing.T, u *apptest.User, url string) []byte {
	t.Helper()
	data, err := u.Fetch(t.Context(), url)
	require.NoError(t, err)
	return data
}

func requireStorage(t *testing.T, u *apptest.User, used, reserved int) {
	t.Helper()
	storage := u.Account().Storage
	require.Equal(t, []int64{int64(used), int64(reserved)}, []int64{storage.UsedBytes, storage.ReservedBytes}, "used and reserved")
}

func TestRacingReservationsGetExactlyWhatFits(t *testing.T) {
	t.Parallel()
	size := len(apptest.Noise())
	u := apptest.Start(t, fmt.Sprintf("ALBUMEN_DEFAULT_QUOTA=%d", 17*size+size/2)).SignUp()
	var granted atomic.Int64
	var racers sync.WaitGroup
	for range 60 {
		racers.Go(func() {
			items, err := u.Reserve(t.Context(), "", client.FileOf("a.png", apptest.Noise()))
			if assert.NoError(t, err) && items[0].Code != "quota_exceeded" {
				granted.Add(1)
			}
		})
	}
	racers.Wait()
	require.EqualValues(t, 17, granted.Load())
	requireStorage(t, u, 0, 17*size)
}

func TestEachFileOfABatchGetsItsOwnAnswer(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t, "ALBUMEN_DEFAULT_QUOTA=1MB").SignUp()
	known, fresh := apptest.Noise(), apptest.Noise()
	u.Add("known.png", known, "")
	hash := strings.Repeat("ab", 32)
	items, err := u.Reserve(t.Context(), "",
		client.FileOf("again.png", known), client.FileOf("new.png", fresh), client.FileOf("twin.png", fresh),
		client.File{Name: "empty.jpg", SHA256: hash}, client.File{Name: "huge.mov", Size: 100<<30 + 1, SHA256: hash},
		client.File{Name: "big.mov", Size: 1e6, SHA256: hash}, client.File{Name: "notes.TXT", Size: 1, SHA256: hash},
		client.File{Name: " ", Size: 1, SHA256: hash}, client.File{Name: "a.jpg", Size: 1, SHA256: "é"},
		client.File{Name: "no ending", Size: 1, SHA256: strings.ToUpper(hash)})
	require.NoError(t, err)
	var got []string
	for _, item := range items {
		got = append(got, item.Status+" "+item.Code)
	}
	require.Equal(t, []string{
		"duplicate ", "upload ", "upload ", "refused empty_file", "refused too_large", "refused quota_exceeded",
		"refused unsupported_type", "refused invalid_name", "refused invalid_sha256", "upload ",
	}, got)
	require.Equal(t, items[1].UploadID, items[2].UploadID)
	requireStorage(t, u, len(known), len(fresh)+1)
}

func TestTheLargestFileCanBeReserved(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t, "ALBUMEN_DEFAULT_QUOTA=1TiB").SignUp()
	items, err := u.Reserve(t.Context(), "",
		client.File{Name: "a.mov", Size: 100 << 30, SHA256: strings.Repeat("a", 64)},
		client.File{Name: "b.mov", Size: 100 << 30, SHA256: strings.Repeat("b", 64)})
	require.NoError(t, err)
	require.Len(t, items[0].Parts, 6400)
	require.Equal(t, "batch_too_large", items[1].Code)
}

func TestAURLWritesOnlyWhatWasReservedAndNeverReplaces(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	data := apptest.Noise()
	item := reserve(t, u, "", data)
	longer := item.Parts[0]
	longer.Size++
	require.Error(t, u.PutPart(t.Context(), longer, bytes.NewReader(append(data, 0))))
	require.Error(t, u.PutPart(t.Context(), item.Parts[0], bytes.NewReader(apptest.Noise())))
	require.Equal(t, "incomplete", complete(t, u, item.UploadID).Code)

	send(t, u, data, item.Parts...)
	require.Empty(t, reserve(t, u, "", data).Parts)
	done := complete(t, u, item.UploadID)
	require.Equal(t, done, complete(t, u, item.UploadID))
	_ = u.PutPart(t.Context(), item.Parts[0], bytes.NewReader(apptest.Noise()))
	require.Equal(t, data, fetch(t, u, u.Processed(done.MediaID).OriginalURL))
	requireStorage(t, u, len(data), 0)
}

func TestALargeFileResumesAfterARestart(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, data := s.SignUp(), apptest.PaddedNoise(2*blob.PartSize)
	item := reserve(t, u, "", data)
	require.Len(t, item.Parts, 3)
	send(t, u, data, item.Parts[2], item.Parts[0])
	require.Equal(t, "incomplete", complete(t, u, item.UploadID).Code)
	s.Stop()

	session := u.Session()
	u = apptest.Join(t, s.Environment).Visitor()
	u.SetSession(session)
	require.Len(t, reserve(t, u, "", data).Parts, 1)
	missing, err := u.MissingParts(t.Context(), item.UploadID)
	require.NoError(t, err)
	require.Len(t, missing, 1)
	require.EqualValues(t, blob.PartSize, missing[0].Offset)
	send(t, u, data, missing...)

	var together sync.WaitGroup
	for range 4 {
		together.Go(func() {
			items, err := u.Complete(t.Context(), item.UploadID)
			if assert.NoError(t, err) {
				assert.Equal(t, "done", items[0].Status, items[0].Detail)
			}
		})
	}
	together.Wait()
	_ = u.PutPart(t.Context(), missing[0], bytes.NewReader(make([]byte, len(data))))
	medium := u.Processed(item.UploadID)
	require.Equal(t, "ready", medium.State)
	require.True(t, bytes.Equal(data, fetch(t, u, medium.OriginalURL)))
	requireStorage(t, u, len(data), 0)
}

func TestOtherBytesThanDeclaredEndAsCorrupt(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, data := s.SignUp(), apptest.PaddedNoise(blob.PartSize)
	albumID := u.NewAlbum("Trip")
	item := reserve(t, u, albumID, data)
	send(t, u, make([]byte, len(data)), item.Parts...)
	medium := u.Processed(complete(t, u, item.UploadID).MediaID)
	require.Equal(t, "corrupt", medium.State)
	requireStorage(t, u, 0, 0)
	u.Must("POST", "/media/restore", ids(medium.ID))
	for _, list := range []string{"/media", "/media?shelf=trash", "/media?albumId=" + albumID} {
		require.Empty(t, u.Names(list), list)
	}
	s.Purge()
	require.Empty(t, s.Objects())

	require.Equal(t, "ready", u.Add("a.png", data, "").State)
	s.LetPass(library.TrashLifetime)
	require.Equal(t, 1, s.Purge().OldTrash)
	requireStorage(t, u, len(data), 0)
}

func TestADuplicateJoinsTheAlbumAndLeavesTheTrash(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	u, data := s.SignUp(), apptest.Noise()
	medium, albumID := u.Add("first.png", data, ""), u.NewAlbum("Trip")
	u.Must("POST", "/media/trash", ids(medium.ID))
	require.Equal(t, medium.ID, reserve(t, u, albumID, data).MediaID)
	require.Equal(t, []string{"first.png"}, u.Names("/media?albumId="+albumID))
	requireStorage(t, u, len(data), 0)
	require.Equal(t, "upload", reserve(t, s.SignUp(), "", data).Status, "another user's bytes must stay unknown")
}

func TestAnUploadSurvivesTheDeletionOfItsAlbum(t *testing.T) {
	t.Parallel()
	u, data := apptest.Start(t).SignUp(), apptest.Noise()
	gone, kept := u.NewAlbum("Gone"), u.NewAlbum("Kept")
	reserve(t, u, gone, data)
	item := reserve(t, u, kept, data)
	send(t, u, data, item.Parts...)
	u.Must("DELETE", "/albums/"+gone, nil)
	require.Equal(t, []string{kept}, u.Processed(complete(t, u, item.UploadID).MediaID).AlbumIDs)
}

func TestNamesComeBackUnchanged(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	for _, name := range []string{
		"제주 바다.png", "长城.png", "🎂🎉.png", "cafe\u0301.png", `say "cheese" 'now'.png`, "a+b 100%25 & c=d;e#f?.png", `back\slash.png`,
		"line\r\nSet-Cookie: a=b.png", "<img src=x onerror=alert(1)>.png",
		strings.Repeat("x", 251) + ".png", strings.Repeat("가", 251) + ".png",
	} {
		medium := u.Add(name, apptest.Noise(), "")
		require.Contains(t, u.Names("/media"), name)
		kind, parameters, err := mime.ParseMediaType(u.Raw("GET", medium.OriginalURL, nil).Header.Get("Content-Disposition"))
		require.NoError(t, err, name)
		require.Equal(t, []string{"attachment", name}, []string{kind, parameters["filename"]})
	}
}

func TestAPageRenamedToJPEGFailsIsKeptAndNeverRuns(t *testing.T) {
	t.Parallel()
	u := apptest.Start(t).SignUp()
	page := []byte("<!doctype html><html><script>alert(1)</script></html>")
	medium := u.Add("page.jpg", page, "")
	require.Equal(t, "failed", medium.State)
	require.NotEmpty(t, medium.Failure)
	reply := u.Raw("GET", medium.OriginalURL, nil)
	require.Equal(t, page, reply.Body)
	require.Equal(t, "application/octet-stream", reply.Header.Get("Content-Type"))
	require.Contains(t, reply.Header.Get("Content-Disposition"), "attachment")
	require.Equal(t, 403, u.Raw("GET", strings.Replace(medium.OriginalURL, "application%2Foctet-stream", "text%2Fhtml", 1), nil).Status)
}

func TestMediaURLsAreSignedStableAndRanged(t *testing.T) {
	t.Parallel()
	u, data := apptest.Start(t).SignUp(), apptest.Noise()
	medium, other := u.Add("a.png", data, ""), u.Add("b.png", apptest.Noise(), "")
	require.Equal(t, u.Get(medium.ID).TileURL, u.Get(medium.ID).TileURL)
	ranged := u.Raw("GET", medium.OriginalURL, nil, "Range", "bytes=8-15")
	require.Equal(t, []any{206, data[8:16]}, []any{ranged.Status, ranged.Body})
	require.Contains(t, u.Raw("GET", medium.TileURL, nil).Header.Get("Cache-Control"), "max-age=")

	unsigned, _, _ := strings.Cut(medium.OriginalURL, "?")
	require.Equal(t, 403, u.Raw("GET", unsigned, nil).Status)
	require.Equal(t, 403, u.Raw("GET", strings.Replace(medium.TileURL, medium.ID, other.ID, 1), nil).Status)
	require.Equal(t, 403, u.Raw("PUT", medium.OriginalURL, data).Status)
}

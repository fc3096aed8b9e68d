package dav_test

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"hash/adler32"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/intake/device"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

func TestAPhotoIsStoredChargedAndListedAsItWasSent(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	photo := apptest.Noise()
	h.phone.Want(http.StatusConflict, "PUT", "DCIM/a.png", photo)
	h.phone.Want(http.StatusCreated, "MKCOL", "DCIM", nil)
	reply := h.phone.Put("DCIM/a.png", photo, "X-OC-Mtime", "1700000000.75", "OC-Checksum", fmt.Sprintf("SHA1:%X", sha1.Sum(photo)))
	require.Equal(t, "accepted", reply.Header.Get("X-OC-Mtime"))
	require.EqualValues(t, len(photo), h.user.Account().Storage.UsedBytes)

	listed := h.phone.List("DCIM")["a.png"]
	want := apptest.Listed{
		Href: "/dav/DCIM/a.png", Size: int64(len(photo)), Modified: "Tue, 14 Nov 2023 22:13:20 GMT",
		ETag: reply.Header.Get("ETag"), FileID: listed.FileID,
	}
	require.Equal(t, want, listed)
	require.Equal(t, photo, h.phone.Want(http.StatusOK, "GET", "DCIM/a.png", nil).Body)
	medium := h.named("a.png")
	require.Equal(t, []any{"ready", "2023-11-14T22:13:20"}, []any{medium.State, medium.TakenLocal})
	assert.Subset(t, h.device(), JSON{"added": 1.0, "addedBytes": float64(len(photo)), "duplicates": 0.0})
	require.NotNil(t, h.device()["lastUploadAt"])
}

// sendRaw writes a request by hand, ends the connection's sending half, and returns the answer's status.
func (h home) sendRaw(path, headers string, body []byte) int {
	connection, err := net.Dial("tcp", strings.TrimPrefix(h.URL, "http://"))
	require.NoError(h.t, err)
	defer connection.Close()
	_, err = fmt.Fprintf(connection, "PUT %s HTTP/1.1\r\nHost: a\r\nAuthorization: %s\r\n%s\r\n\r\n%s",
		path, h.phone.Authorization(), headers, body)
	require.NoError(h.t, err)
	require.NoError(h.t, connection.(*net.TCPConn).CloseWrite())
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	require.NoError(h.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestAFileThatIsNotWholeLeavesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for name, data := range map[string][]byte{"a.png": apptest.PaddedNoise(1 << 20), "a.aae": bytes.Repeat([]byte("edit"), 1000)} {
		half := data[:len(data)/2]
		assert.GreaterOrEqual(t, h.sendRaw("/dav/"+name, fmt.Sprint("Content-Length: ", len(data)), half), 400)
		chunk := fmt.Appendf(nil, "%x\r\n%s\r\n", len(half), half)
		assert.GreaterOrEqual(t, h.sendRaw("/dav/"+name, "Transfer-Encoding: chunked", chunk), 400)
		h.phone.Want(http.StatusBadRequest, "PUT", name, half, "OC-Total-Length", fmt.Sprint(len(data)))
		h.phone.Want(http.StatusBadRequest, "PUT", name, half, "OC-Checksum", fmt.Sprintf("SHA1:%x", sha1.Sum(data)))
		h.phone.Want(http.StatusBadRequest, "PUT", name, half, "OC-Checksum", fmt.Sprintf("Adler32:%x", adler32.Checksum(data)))
		h.phone.Want(http.StatusBadRequest, "PUT", name, half, "Content-Range", fmt.Sprintf("bytes 0-%d/%d", len(half)-1, len(data)))
	}
	h.requireNothingKept()
	for unfinished, err := range h.Store.Unfinished(t.Context(), time.Now().Add(time.Hour)) {
		require.NoError(t, err)
		t.Errorf("the store still has %v", unfinished)
	}
}

func (h home) putWithNoLength(path string, data []byte) int {
	request, err := http.NewRequestWithContext(h.t.Context(), "PUT", h.URL+apptest.DAV(path), io.MultiReader(bytes.NewReader(data)))
	require.NoError(h.t, err)
	request.Header.Set("Authorization", h.phone.Authorization())
	response, err := h.user.HTTP.Do(request)
	require.NoError(h.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestALargeFileNeedsNoLength(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	large := apptest.PaddedNoise(2*blob.PartSize + 1)
	require.Equal(t, http.StatusCreated, h.putWithNoLength("large.png", large))
	require.EqualValues(t, len(large), h.phone.List("")["large.png"].Size)
	require.EqualValues(t, "ready", h.named("large.png").State)
}

func TestAFullQuotaIs507ButADuplicateStillFits(t *testing.T) {
	t.Parallel()
	h := newHome(t, "ALBUMEN_DEFAULT_QUOTA=100000")
	first := apptest.PaddedNoise(60_000)
	h.phone.Put("a.png", first)
	for _, extra := range []int{60_000, 60_001, 200_000} {
		reply := h.phone.Want(http.StatusInsufficientStorage, "PUT", "b.png", apptest.PaddedNoise(extra))
		require.Contains(t, string(reply.Body), "of the storage is free")
		require.Equal(t, http.StatusInsufficientStorage, h.putWithNoLength("b.png", apptest.PaddedNoise(extra)))
	}
	h.phone.Put("again.png", first)
	require.Equal(t, []string{"a.png", "again.png"}, h.paths(""))
	require.Equal(t, []string{"a.png"}, h.library())
	storage := h.user.Account().Storage
	require.EqualValues(t, []any{len(first), 0}, []any{int(storage.UsedBytes), int(storage.ReservedBytes)})
}

// A browser that was closed leaves such a reservation, and so does a server that dies between two steps of a PUT.
func TestAnUnfinishedUploadOfTheSameBytesIsTakenOver(t *testing.T) {
	t.Parallel()
	for _, photo := range [][]byte{apptest.Noise(), apptest.PaddedNoise(blob.PartSize)} {
		h := newHome(t, fmt.Sprint("ALBUMEN_DEFAULT_QUOTA=", len(photo)))
		file := JSON{"name": "a.png", "size": len(photo), "sha256": fmt.Sprintf("%x", sha256.Sum256(photo))}
		h.user.Must("POST", "/uploads", JSON{"files": []JSON{file}})
		require.EqualValues(t, len(photo), h.user.Account().Storage.ReservedBytes)

		h.phone.Put("a.png", photo)
		h.Purge()
		require.True(t, bytes.Equal(photo, h.phone.Want(http.StatusOK, "GET", "a.png", nil).Body))
		storage := h.user.Account().Storage
		require.EqualValues(t, len(photo), storage.UsedBytes)
		require.Zero(t, storage.ReservedBytes)
	}
}

func TestSmallFilesAreKeptAsTheyAreAndLargeOnesRefused(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	largest := bytes.Repeat([]byte{0, 1, 2, 0xff}, device.MaxSmallFile/4)
	small := map[string][]byte{
		".nomedia": {}, "empty.jpg": {}, "IMG_1.AAE": []byte("<plist/>"), "._IMG_1.jpg": {0, 5, 0x16, 7}, "largest": largest,
		"page.html": []byte("<script>alert(1)</script>"),
	}
	for name, data := range small {
		h.phone.Put(name, data)
		reply := h.phone.Want(http.StatusOK, "GET", name, nil)
		require.True(t, bytes.Equal(data, reply.Body), name)
		require.Equal(t, "application/octet-stream", reply.Header.Get("Content-Type"))
	}
	h.phone.Want(http.StatusUnsupportedMediaType, "PUT", "notes.bin", append(largest, 0))
	require.Equal(t, http.StatusUnsupportedMediaType, h.putWithNoLength("notes.bin", append(largest, 0)))
	require.Len(t, h.paths(""), len(small))
	require.Empty(t, h.library())
	assert.Subset(t, h.device(), JSON{"smallFiles": float64(len(small)), "lastUploadAt": nil})

	h.Exec("UPDATE devices SET small_bytes = ?", 512<<20)
	h.phone.Want(http.StatusInsufficientStorage, "PUT", "one.txt", []byte("1"))
	h.phone.Want(http.StatusNotFound, "HEAD", "one.txt", nil)

	// A photo that can't be read is still its owner's to see.
	h.phone.Put("broken.jpg", []byte("not what a camera writes"))
	require.EqualValues(t, "failed", h.named("broken.jpg").State)
}

func TestNothingThatADeviceDoesRemovesAPhoto(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.phone.Want(http.StatusCreated, "MKCOL", "in", nil)
	for _, name := range []string{"a.png", "b.png", "c.png", "d.png", "in/e.png"} {
		h.phone.Put(name, apptest.Noise())
	}
	h.phone.Want(http.StatusNoContent, "DELETE", "a.png", nil)
	h.phone.Want(http.StatusNoContent, "PUT", "b.png", apptest.Noise())
	h.phone.Want(http.StatusNoContent, "PUT", "c.png", nil)
	h.phone.Want(http.StatusNoContent, "COPY", "c.png", nil, "Destination", "/dav/d.png")
	h.phone.Want(http.StatusNoContent, "DELETE", "in", nil)
	h.phone.Want(http.StatusForbidden, "DELETE", "", nil)
	require.Equal(t, []string{"b.png", "c.png", "d.png"}, h.paths(""))
	require.EqualValues(t, 3, h.Number("SELECT entries FROM devices"))
	h.user.Must("DELETE", "/me/devices/"+h.phone.ID, nil)
	h.Purge()
	require.Equal(t, []string{"a.png", "b.png", "b.png", "c.png", "d.png", "e.png"}, h.library())
}

func TestWhatTheUserDeletedStaysListedAndDoesNotComeBack(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	deleted, trashed := apptest.Noise(), apptest.Noise()
	h.phone.Put("deleted.png", deleted)
	h.phone.Put("trashed.png", trashed)
	before := h.phone.List("")
	h.deleteForGood("deleted.png")
	h.user.Must("POST", "/media/trash", JSON{"ids": []string{h.named("trashed.png").ID}})
	h.Purge()

	require.Equal(t, before, h.phone.List(""))
	for name, data := range map[string][]byte{"deleted.png": deleted, "trashed.png": trashed} {
		require.Equal(t, fmt.Sprint(len(data)), h.phone.Want(http.StatusOK, "HEAD", name, nil).Header.Get("Content-Length"))
		h.phone.Want(http.StatusGone, "GET", name, nil)
		h.phone.Want(http.StatusNoContent, "PUT", name, data)
	}
	require.Equal(t, before, h.phone.List(""))
	require.Empty(t, h.library())
	require.Equal(t, []string{"trashed.png"}, h.user.Names("/media?shelf=trash"))

	// Another phone may delete its copy on hearing a yes, so the bytes are kept where they don't show.
	second := h.user.NewPhone(nil)
	second.Put("copy.png", deleted)
	second.Put("other.png", trashed)
	h.Drain()
	require.Empty(t, h.library())
	require.ElementsMatch(t, []string{"trashed.png", "copy.png"}, h.user.Names("/media?shelf=trash"))
}

func TestADuplicateIsBelievedOnlyIfItsOriginalIsSound(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	photo := apptest.Noise()
	medium := h.user.Add("a.png", photo, "")
	key := blob.Keys{UserID: h.user.ID, MediaID: medium.ID}.Original()
	require.NoError(t, h.Store.Put(t.Context(), key, bytes.NewReader(make([]byte, len(photo))), int64(len(photo))))

	h.phone.Put("b.png", photo)
	require.Equal(t, []string{"a.png"}, h.library())
	stored, err := h.user.Fetch(t.Context(), h.user.Get(medium.ID).OriginalURL)
	require.NoError(t, err)
	require.Equal(t, photo, stored)
	require.EqualValues(t, len(photo), h.user.Account().Storage.UsedBytes)
}

func TestOnePhotoSentManyTimesAtOnceIsStoredOnce(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	photo := apptest.PaddedNoise(100_000)
	var senders sync.WaitGroup
	for i := range 8 {
		senders.Go(func() {
			reply := h.phone.Ask("PUT", fmt.Sprintf("/dav/%d.png", i/2), photo)
			assert.Less(t, reply.Status, 300, string(reply.Body))
		})
	}
	senders.Wait()
	h.Drain()
	h.Purge()
	require.Len(t, h.paths(""), 4)
	require.Len(t, h.library(), 1)
	require.Equal(t, photo, h.phone.Want(http.StatusOK, "GET", "3.png", nil).Body)
	storage := h.user.Account().Storage
	require.EqualValues(t, []any{len(photo), 0}, []any{int(storage.UsedBytes), int(storage.ReservedBytes)})
}

func TestAPhotoSentUnderATemporaryNameGetsItsFinalOne(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	photo := apptest.Noise()
	h.phone.Put("5f3c9a", photo)
	h.phone.Want(http.StatusCreated, "MOVE", "5f3c9a", nil, "Destination", h.URL+"/dav/IMG_20190704_120000.png")
	require.Equal(t, []string{"IMG_20190704_120000.png"}, h.paths(""))
	require.Equal(t, "2019-07-04T12:00:00", h.named("IMG_20190704_120000.png").TakenLocal)

	// A duplicate's way renames nothing, whoever brought the photo first.
	uploaded := apptest.Noise()
	h.user.Add("mine.part", uploaded, "")
	for name, data := range map[string][]byte{"x.part": photo, "mine.part": uploaded} {
		h.phone.Put(name, data)
		h.phone.Want(http.StatusCreated, "MOVE", name, nil, "Destination", "/dav/"+name+".png")
	}
	require.Equal(t, []string{"IMG_20190704_120000.png", "mine.part"}, h.library())
}

func TestNamesComeBackAsTheyWereSent(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	const composed, decomposed = "제주 é.png", "\u110c\u1166\u110c\u116e e\u0301.png"
	names := []string{
		"A.png", "a.png", `a&b <c> "d" #?%20+;.png`, "back\\slash.png", "line\nbreak.png", "trailing .png ", decomposed, "📷.png",
	}
	for _, name := range names {
		h.phone.Put(name, apptest.Noise())
	}
	require.ElementsMatch(t, names, h.paths(""))
	h.named(composed)

	// The other form finds the same file, unless it brings another.
	same := h.phone.Want(http.StatusOK, "GET", composed, nil).Body
	h.phone.Want(http.StatusNoContent, "PUT", composed, same)
	require.ElementsMatch(t, names, h.paths(""))
	h.phone.Put(composed, apptest.Noise())
	require.Equal(t, same, h.phone.Want(http.StatusOK, "GET", decomposed, nil).Body)

	for _, path := range []string{"/dav/%ff.png", "/dav/a%00.png", "/dav/%2e%2e/a.png", "/dav/" + strings.Repeat("a/", 33)} {
		require.Equal(t, http.StatusBadRequest, h.phone.Ask("PUT", path, apptest.Noise()).Status, path)
	}
}

func TestANonsenseTimeDatesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for _, mtime := range []string{"0", "-1", "NaN", "1e400", "1700000000000", "yesterday", "4102444800"} {
		h.phone.Put(mtime+".png", apptest.Noise(), "X-OC-Mtime", mtime)
		if mtime != "1700000000000" { // that name is a date
			taken, err := time.Parse("2006-01-02T15:04:05", h.named(mtime+".png").TakenLocal)
			require.NoError(t, err)
			require.WithinDuration(t, time.Now(), taken, time.Hour, mtime)
		}
	}
	require.Equal(t, "Thu, 01 Jan 1970 00:00:00 GMT", h.phone.List("")["0.png"].Modified, "or its app would send it for ever")
}

func TestConditionsProtectAPath(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.phone.Want(http.StatusPreconditionFailed, "PUT", "a.png", apptest.Noise(), "If-Match", `"gone"`)
	etag := h.phone.Put("a.png", apptest.Noise(), "If-None-Match", "*").Header.Get("ETag")
	h.phone.Want(http.StatusPreconditionFailed, "PUT", "a.png", apptest.Noise(), "If-None-Match", "*")
	h.phone.Want(http.StatusPreconditionFailed, "PUT", "a.png", apptest.Noise(), "If-Match", `"other"`)
	require.Len(t, h.library(), 1)
	h.phone.Want(http.StatusNoContent, "PUT", "a.png", apptest.Noise(), "If-Match", etag)
}

func xmp(caption string) []byte {
	return []byte(`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
		`<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:description="` + caption + `"/></rdf:RDF></x:xmpmeta>`)
}

func TestASidecarIsAppliedInAnyOrderAndOverrulesNoEdit(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.phone.Put("before.XMP", xmp("First"))
	h.phone.Put("Before.png", apptest.Noise())
	h.phone.Put("after.png", apptest.Noise())
	h.phone.Put("after.png.xmp", xmp("Second"))
	h.phone.Put("1.tmp", xmp("Third"))
	h.phone.Put("2.tmp", apptest.Noise())
	h.phone.Want(http.StatusCreated, "MOVE", "1.tmp", nil, "Destination", "/dav/moved.xmp")
	h.phone.Want(http.StatusCreated, "MOVE", "2.tmp", nil, "Destination", "/dav/moved.png")
	h.phone.Put("broken.png", apptest.Noise())
	h.phone.Put("broken.xmp", []byte("<x:xmpmeta"))
	captions := func() (all []string) {
		for _, name := range []string{"Before.png", "after.png", "moved.png", "broken.png"} {
			all = append(all, h.named(name).Caption)
		}
		return all
	}
	require.Equal(t, []string{"First", "Second", "Third", ""}, captions())

	h.user.Must("POST", "/media/edit", JSON{"ids": []string{h.named("after.png").ID}, "caption": "Typed"})
	h.phone.Want(http.StatusNoContent, "PUT", "before.XMP", xmp("Changed"))
	h.phone.Want(http.StatusNoContent, "PUT", "after.png.xmp", xmp("Changed"))
	require.Equal(t, []string{"Changed", "Typed", "Third", ""}, captions())
}

func TestTheHalvesOfALivePhotoPairInAnyOrder(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	album := h.user.NewAlbum("Phone")
	h.user.Must("PATCH", "/me/devices/"+h.phone.ID, JSON{"albumId": album})
	for seed, order := range [][]string{{"1.jpg", "1.mov"}, {"2.mov", "2.jpg"}} {
		options := fixture.Options{Seed: seed, ContentID: fmt.Sprintf("0000000%d-0000-0000-0000-000000000000", seed)}
		halves := map[string][]byte{".jpg": fixture.JPEG(t, options), ".mov": fixture.MP4(t, options)}
		for _, name := range order {
			h.phone.Put(name, halves[name[1:]])
			h.Drain()
		}
	}
	require.ElementsMatch(t, []string{"1.jpg", "2.jpg"}, h.user.Names("/media?albumId="+album))
	require.Len(t, h.paths(""), 4)
}

func TestALivePhotosLateClipUndoesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	album := h.user.NewAlbum("Phone")
	h.user.Must("PATCH", "/me/devices/"+h.phone.ID, JSON{"albumId": album})
	live := func(seed int) fixture.Options {
		return fixture.Options{Seed: seed, ContentID: fmt.Sprint("pair-", seed)}
	}
	h.phone.Put("trashed.jpg", fixture.JPEG(t, live(1)))
	h.phone.Put("taken out.jpg", fixture.JPEG(t, live(2)))
	h.phone.Put("unseen.mov", fixture.MP4(t, live(3)))
	trashed := h.named("trashed.jpg").ID
	h.user.Must("POST", "/media/trash", JSON{"ids": []string{trashed, h.named("unseen.mov").ID}})
	h.user.Must("POST", "/albums/"+album+"/media/remove", JSON{"ids": []string{h.named("taken out.jpg").ID}})

	h.phone.Put("trashed.mov", fixture.MP4(t, live(1)))
	h.phone.Put("taken out.mov", fixture.MP4(t, live(2)))
	h.phone.Put("unseen.jpg", fixture.JPEG(t, live(3)))
	h.Drain()
	require.Equal(t, []string{"taken out.jpg", "unseen.jpg"}, h.library(), "a trashed clip takes along no picture that nobody has seen")
	require.Equal(t, []string{"trashed.jpg"}, h.user.Names("/media?shelf=trash"))
	require.Equal(t, []string{"unseen.jpg"}, h.user.Names("/media?albumId="+album))
	require.True(t, h.user.Get(trashed).Live)
	require.True(t, h.named("taken out.jpg").Live)
}

func TestNothingIsAcknowledgedWhileTheDiskIsAway(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.phone.Put("a.png", apptest.Noise())
	h.Drain()
	if h.Config.S3Bucket != "" {
		t.Skip("a bucket is never unmounted")
	}
	files := h.Config.DataDir + "/files"
	require.NoError(t, os.Rename(files, files+".away"))
	require.NoError(t, os.Mkdir(files, 0o700))
	h.phone.Want(http.StatusServiceUnavailable, "PUT", "b.png", apptest.Noise())
	require.Equal(t, []string{"a.png"}, h.paths(""), "an empty listing would make a two-way app delete its copy")
	require.NoError(t, os.Remove(files), "nothing is written underneath")
	require.NoError(t, os.Rename(files+".away", files))
	h.phone.Put("b.png", apptest.Noise())
}

package blobtest

import (
	"bytes"
	"io"
	"mime"
	"net/http"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
)

func (s Subject) objectsComeBackWhole(t *testing.T) {
	key, first, second := newKeys().Tile(), noise(70_000), noise(500)
	s.requireMissing(t, key)
	stream := struct{ io.Reader }{bytes.NewReader(first)}
	require.NoError(t, s.Put(t.Context(), key, stream, int64(len(first))))
	s.requireHolds(t, key, first)

	s.put(t, key, second)
	s.requireHolds(t, key, second)
	size, err := s.Size(t.Context(), key)
	require.NoError(t, err)
	require.EqualValues(t, len(second), size)
}

func (s Subject) objectsCanBeReadAnywhere(t *testing.T) {
	key, data := newKeys().Original(), noise(40)
	s.put(t, key, data)
	object, err := s.Open(t.Context(), key)
	require.NoError(t, err)
	require.NoError(t, iotest.TestReader(object, data))
	require.NoError(t, object.Close())
}

func (s Subject) aShortBodyStoresNothing(t *testing.T) {
	key := newKeys().Preview()
	require.Error(t, s.Put(t.Context(), key, struct{ io.Reader }{bytes.NewReader(noise(100))}, 200))
	s.requireMissing(t, key)
}

func (s Subject) manyAreListedAndDeleted(t *testing.T) {
	userID, neighbour := id.New(), newKeys().Tile()
	s.put(t, neighbour, noise(1))
	keys := make([]string, 1010) // more than a page
	var puts errgroup.Group
	puts.SetLimit(16)
	for i := range keys {
		keys[i] = blob.Keys{UserID: userID, MediaID: id.New()}.Tile()
		puts.Go(func() error { return s.Put(t.Context(), keys[i], strings.NewReader("abc"), 3) })
	}
	require.NoError(t, puts.Wait())
	list := func() (listed []string) {
		for info, err := range s.List(t.Context(), blob.RenditionsPrefix+userID+"/") {
			require.NoError(t, err)
			require.EqualValues(t, 3, info.Size)
			require.WithinDuration(t, time.Now(), info.Modified, time.Hour)
			listed = append(listed, info.Key)
		}
		return listed
	}
	require.ElementsMatch(t, keys, list())

	require.Empty(t, s.Delete(t.Context(), append(keys, newKeys().All()...)), "missing keys count as removed")
	require.Empty(t, s.Delete(t.Context(), nil))
	require.Empty(t, list())
	_, err := s.Size(t.Context(), neighbour)
	require.NoError(t, err)
}

func (s Subject) download(t *testing.T, keys blob.Keys, download blob.Download) string {
	t.Helper()
	signed, err := s.SignGet(t.Context(), blob.Viewer{UserID: keys.UserID}, download)
	require.NoError(t, err)
	return signed
}

func (s Subject) downloadsHaveOurTypeAndName(t *testing.T) {
	keys, page := newKeys(), []byte("<html><script>alert(1)</script></html>")
	upload := uploadOf(page)
	upload.Key = keys.Original()
	s.sendPart(t, upload, 1, page)

	for _, name := range []string{"plain.jpg", `바다 (1) "a+b" & 100%*?;.jpg`} {
		download := blob.Download{Key: upload.Key, ContentType: "image/jpeg", FileName: name, Version: 2}
		got := s.send(t, http.MethodGet, blob.Target{URL: s.download(t, keys, download)}, nil)
		require.Equal(t, string(page), string(got.body))
		require.Equal(t, "image/jpeg", got.header.Get("Content-Type"))
		require.Contains(t, got.header.Get("Cache-Control"), "private")
		disposition, params, err := mime.ParseMediaType(got.header.Get("Content-Disposition"))
		require.NoError(t, err)
		require.Equal(t, []string{"attachment", name}, []string{disposition, params["filename"]})
	}

	untyped := blob.Target{URL: s.download(t, keys, blob.Download{Key: upload.Key}), Headers: map[string]string{"Range": "bytes=1-4"}}
	got := s.send(t, http.MethodGet, untyped, nil)
	require.Equal(t, http.StatusPartialContent, got.status)
	require.Equal(t, "html", string(got.body))
	require.Equal(t, "application/octet-stream", got.header.Get("Content-Type"))
}

func (s Subject) downloadsNeedTheirOwnSignatures(t *testing.T) {
	keys := newKeys()
	s.put(t, keys.Tile(), noise(10))
	s.put(t, keys.Preview(), noise(10))
	tile := blob.Download{Key: keys.Tile(), ContentType: "image/jpeg"}
	signed := s.download(t, keys, tile)
	require.Equal(t, http.StatusOK, s.send(t, http.MethodGet, blob.Target{URL: signed}, nil).status)

	// The URL is signed three times, a second apart. A window can end between at most one pair, so the other pair must be equal.
	time.Sleep(1100 * time.Millisecond)
	later := s.download(t, keys, tile)
	if later != signed {
		time.Sleep(1100 * time.Millisecond)
		require.Equal(t, later, s.download(t, keys, tile))
	}
	tile.Version++
	require.NotEqual(t, later, s.download(t, keys, tile))

	unsigned, _, _ := strings.Cut(signed, "?")
	for _, forged := range []string{
		unsigned, strings.Replace(signed, ".tile.", ".preview.", 1), strings.Replace(signed, "image%2Fjpeg", "text%2Fhtml", 1),
	} {
		require.Equal(t, http.StatusForbidden, s.send(t, http.MethodGet, blob.Target{URL: forged}, nil).status, forged)
	}
	require.False(t, s.send(t, http.MethodPut, blob.Target{URL: signed}, noise(10)).ok())
}

package cloudfront

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/blob"
	"albumen/internal/store/blob/cloudfront/edgetest"
	"albumen/internal/store/blob/s3"
)

const base = "https://cdn.example.com"

var (
	home, away = netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")
	mine       = blob.Keys{UserID: id.New(), MediaID: id.New()}
	theirs     = blob.Keys{UserID: id.New(), MediaID: id.New()}
	owner      = blob.Viewer{UserID: mine.UserID}
)

func newSigner(t testing.TB) *Signer {
	bucket, err := s3.Open(context.Background(),
		s3.Settings{Bucket: "photos", Endpoint: "https://s3.example.com", AccessKey: "key", SecretKey: "secret"})
	require.NoError(t, err)
	signer, err := New(base, edgetest.KeyID, edgetest.PrivateKey(), bucket)
	require.NoError(t, err)
	return signer
}

func signed(t testing.TB, signer *Signer, viewer blob.Viewer, download blob.Download) string {
	address, err := signer.SignGet(t.Context(), viewer, download)
	require.NoError(t, err)
	return address
}

// admitted asks the verifying proxy, as a client at that address.
func admitted(address string, from netip.Addr) bool {
	request, answer := httptest.NewRequest(http.MethodGet, address, nil), httptest.NewRecorder()
	request.RemoteAddr = netip.AddrPortFrom(from, 1234).String()
	edgetest.Guard(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(answer, request)
	return answer.Code == http.StatusOK
}

func TestAnOwnersSignatureCoversTheirRenditionsAndNothingElse(t *testing.T) {
	tile := signed(t, newSigner(t), owner, blob.Download{Key: mine.Tile(), Version: 3})
	require.True(t, admitted(tile, home))
	require.True(t, admitted(tile, away), "it isn't bound unless asked")

	theirTile := signed(t, newSigner(t), blob.Viewer{UserID: theirs.UserID}, blob.Download{Key: theirs.Tile()})
	_, theirSignature, _ := strings.Cut(theirTile, "&Signature")
	unsigned, _, _ := strings.Cut(tile, "&Signature")
	for name, forged := range map[string]string{
		"another user's prefix":    strings.Replace(tile, mine.Tile(), theirs.Tile(), 1),
		"own prefix in the query":  strings.Replace(tile, mine.Tile()+"?", theirs.Tile()+"?x=/"+mine.Tile()+"&", 1),
		"a longer user ID":         strings.Replace(tile, mine.UserID, mine.UserID+"0", 1),
		"a path that climbs":       strings.Replace(tile, mine.Tile(), blob.RenditionsPrefix+mine.UserID+"/../../"+theirs.Tile(), 1),
		"an original":              strings.Replace(tile, mine.Tile(), mine.Original(), 1),
		"no signature":             strings.Split(tile, "&")[0],
		"another user's signature": unsigned + "&Signature" + theirSignature,
	} {
		require.False(t, admitted(forged, home), name)
	}
}

func TestAURLWorksForTwoWindows(t *testing.T) {
	signer := newSigner(t)
	madeAgo := func(span time.Duration) string {
		signer.now = func() time.Time { return time.Now().Add(-span) }
		return signed(t, signer, owner, blob.Download{Key: mine.Tile()})
	}
	require.True(t, admitted(madeAgo(blob.OwnerWindow-time.Minute), home))
	require.False(t, admitted(madeAgo(2*blob.OwnerWindow), home))
}

func TestABoundURLWorksFromOneAddress(t *testing.T) {
	signer := newSigner(t)
	for _, key := range []string{mine.Tile(), mine.Original(), theirs.Tile()} {
		address := signed(t, signer, blob.Viewer{UserID: mine.UserID, IP: home}, blob.Download{Key: key})
		require.True(t, admitted(address, home), key)
		require.False(t, admitted(address, away), key)
	}
	_, err := signer.SignGet(t.Context(), blob.Viewer{IP: netip.MustParseAddr("2001:db8::1")}, blob.Download{Key: mine.Tile()})
	require.True(t, fault.Is(err, fault.Forbidden), "an address that can't be bound gets no unbound URL")
}

func TestOthersAndOriginalsGetOneObject(t *testing.T) {
	signer := newSigner(t)
	for _, key := range []string{theirs.Tile(), mine.Original()} {
		require.Contains(t, signed(t, signer, owner, blob.Download{Key: key}), "https://s3.example.com/photos/"+key+"?")
	}

	bound := blob.Viewer{UserID: mine.UserID, IP: home}
	tile := signed(t, signer, bound, blob.Download{Key: theirs.Tile()})
	require.False(t, admitted(strings.Replace(tile, theirs.Tile(), theirs.Report(), 1), home))

	original := signed(t, signer, bound, blob.Download{Key: mine.Original(), ContentType: "image/jpeg", FileName: "바다 *?.jpg"})
	require.True(t, admitted(original, home))
	require.False(t, admitted(strings.Replace(original, "image%2Fjpeg", "text%2Fhtml", 1), home))
	parsed, err := url.Parse(original)
	require.NoError(t, err)
	require.Equal(t, blob.Attachment("바다 *?.jpg"), parsed.Query().Get("response-content-disposition"))
}

func TestAPageCostsOneSignatureAndAllInstancesAgree(t *testing.T) {
	one, other, moment := newSigner(t), newSigner(t), time.Now().Truncate(blob.OwnerWindow)
	one.now = func() time.Time { return moment }
	other.now = func() time.Time { return moment.Add(blob.OwnerWindow - time.Second) }
	for range 100 {
		tile := blob.Download{Key: blob.Keys{UserID: mine.UserID, MediaID: id.New()}.Tile()}
		require.Equal(t, signed(t, one, owner, tile), signed(t, other, owner, tile))
	}
	require.Equal(t, 1, one.signatures.Len())
}

func BenchmarkSignAPageOf100(b *testing.B) {
	signer := newSigner(b)
	for b.Loop() {
		for range 100 {
			signed(b, signer, owner, blob.Download{Key: mine.Tile()})
		}
	}
}

package disk

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/keyring"
	"albumen/internal/store/blob"
)

func TestURLsStayTheSameForAWindowThenExpireAndMayBeBoundToAnAddress(t *testing.T) {
	store := New(t.TempDir(), keyring.New("key"))
	key := blob.Keys{UserID: "owner", MediaID: "a"}.Tile()
	require.NoError(t, store.Put(t.Context(), key, strings.NewReader("tile"), 4))
	status := func(url, from string) int {
		request, response := httptest.NewRequest(http.MethodGet, url, nil), httptest.NewRecorder()
		request.RemoteAddr = from + ":1"
		store.ServeHTTP(response, request)
		return response.Code
	}
	for userID, window := range map[string]time.Duration{"owner": 12 * time.Hour, "": 450 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			sign := func() string {
				url, err := store.SignGet(t.Context(),
					blob.Viewer{UserID: userID, IP: netip.MustParseAddr("192.0.2.1")}, blob.Download{Key: key})
				require.NoError(t, err)
				return url
			}
			first := sign()
			require.Equal(t, 403, status(first, "192.0.2.2"))
			require.Equal(t, 403, status(strings.Replace(first, "ip=1&", "", 1), "192.0.2.2"))
			time.Sleep(window - time.Second)
			require.Equal(t, first, sign())
			time.Sleep(window)
			require.Equal(t, 200, status(first, "192.0.2.1"))
			time.Sleep(time.Second)
			require.Equal(t, 403, status(first, "192.0.2.1"))
		})
	}
}

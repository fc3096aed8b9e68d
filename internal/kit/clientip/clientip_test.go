package clientip

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestForwardingHeadersCountOnlyBehindAProxy(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}
	for _, c := range []struct{ peer, forwarded, want string }{
		{"198.51.100.7:1", "203.0.113.1", "198.51.100.7"},
		{"192.0.2.1:1", "203.0.113.1", "203.0.113.1"},
		{"[::ffff:192.0.2.1]:1", "2001:db8::1", "2001:db8::1"},
		{"192.0.2.1:1", "127.0.0.1, 203.0.113.1, 192.0.2.2", "203.0.113.1"},
		{"192.0.2.1:1", "nonsense", "192.0.2.1"},
		{"192.0.2.1:1", "", "192.0.2.1"},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr = c.peer
		request.Header.Set("X-Forwarded-For", c.forwarded)
		var got netip.Addr
		Behind(proxies)(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { got = Of(r) })).ServeHTTP(nil, request)
		require.Equal(t, c.want, got.String(), c)
	}
}

func TestOnlyADirectRequestToLoopbackIsLocal(t *testing.T) {
	for _, c := range []struct {
		peer, host string
		forwarded  []string
		want       bool
	}{
		{"127.0.0.1:1", "localhost:8080", nil, true},
		{"[::1]:1", "[::1]:8080", nil, true},
		{"127.0.0.1:1", "photos.example.com", nil, false},
		{"198.51.100.7:1", "localhost", nil, false},
		{"127.0.0.1:1", "localhost", []string{"198.51.100.7"}, false},
		{"127.0.0.1:1", "localhost", []string{"127.0.0.1"}, false},
	} {
		request := &http.Request{RemoteAddr: c.peer, Host: c.host, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		require.Equal(t, c.want, IsLocal(request), c)
	}
}

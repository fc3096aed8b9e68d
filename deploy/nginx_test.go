//go:build deploy

package deploy_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/cli/client"
	"albumen/internal/store/blob"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/localcluster"
)

// proxy is nginx with our configuration, changed only in addresses and paths.
type proxy struct {
	t               *testing.T
	folder          string
	port, otherPort int
}

func newProxy(t *testing.T) *proxy {
	p := &proxy{t: t, folder: t.TempDir(), port: localcluster.FreePort(), otherPort: localcluster.FreePort()}
	generateSecrets(t, p.folder)
	write(t, p.folder, "albumen-http.inc", adapted(t, "deploy/nginx/albumen-http.inc"))
	write(t, p.folder, "albumen-server.inc", adapted(t, "deploy/nginx/albumen-server.inc", "/var/log/nginx", p.folder))
	main := "daemon off; pid nginx.pid; events { worker_connections 4096; } http { include site.conf;"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		main += fmt.Sprintf(" %s_temp_path %s;", kind, filepath.Join(p.folder, kind))
	}
	if os.Getuid() == 0 {
		main = "user root; " + main // or its workers couldn't enter the test's folder
	}
	write(t, p.folder, "nginx.conf", main+" }")
	return p
}

func (p *proxy) url() string { return fmt.Sprintf("https://localhost:%d", p.port) }

func (p *proxy) settings() []string {
	return []string{"ALBUMEN_PUBLIC_URL=" + p.url(), "ALBUMEN_TRUSTED_PROXIES=127.0.0.1"}
}

// route writes the site's configuration for these instances.
func (p *proxy) route(addresses ...string) {
	write(p.t, p.folder, "site.conf", adapted(p.t, "deploy/nginx/site.conf",
		"server 127.0.0.1:8080 max_fails=0;", "server "+strings.Join(addresses, " max_fails=0; server ")+" max_fails=0;",
		"listen 443", "listen "+loopback(p.port), "listen 80", "listen "+loopback(p.otherPort),
		"/etc/letsencrypt/live/photos.example.com", p.folder))
}

func (p *proxy) arguments(more ...string) []string {
	return append([]string{"-e", "stderr", "-p", p.folder, "-c", filepath.Join(p.folder, "nginx.conf")}, more...)
}

func (p *proxy) start() { start(p.t, p.port, nil, "nginx", p.arguments()...) }

// through makes a user reach the server by the proxy, from one of the loopback addresses.
func (p *proxy) through(u *apptest.User, from string) *apptest.User {
	trusted := x509.NewCertPool()
	certificate, err := os.ReadFile(filepath.Join(p.folder, "fullchain.pem"))
	require.NoError(p.t, err)
	trusted.AppendCertsFromPEM(certificate)
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}
	moved := *u
	moved.Client = client.New(p.url())
	moved.SetSession(u.Session())
	moved.HTTP.Transport = &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: trusted}, MaxIdleConnsPerHost: 200,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			if from == "::1" { // not every machine's localhost has that address
				address = strings.Replace(address, "localhost", "[::1]", 1)
			}
			return dialer.DialContext(ctx, network, address)
		},
	}
	p.t.Cleanup(moved.HTTP.CloseIdleConnections)
	return &moved
}

// statuses does count requests, some at once, and counts their statuses.
func statuses(count, atOnce int, request func() error) map[int]int {
	var mu sync.Mutex
	var clients sync.WaitGroup
	seen := map[int]int{}
	for range atOnce {
		clients.Go(func() {
			for range count / atOnce {
				status := http.StatusOK
				if err := request(); err != nil {
					status = client.StatusOf(err)
				}
				mu.Lock()
				seen[status]++
				mu.Unlock()
			}
		})
	}
	clients.Wait()
	return seen
}

// requireEventsPass fails if the proxy holds the change feed back in a buffer, for a user or for a visitor.
func requireEventsPass(u *apptest.User) {
	album := u.NewAlbum("Followed")
	own, linked := u.Follow("/changes", u.Token()), u.Follow(u.NewLink(album, apptest.JSON{}).Path+"/changes", "")
	u.Must("PATCH", "/albums/"+album, apptest.JSON{"title": "Renamed"})
	own.Until("own")
	linked.Until("shared")
}

func TestNginx(t *testing.T) {
	p := newProxy(t)
	s := apptest.Join(t, append(p.settings(), "ALBUMEN_DATA_DIR="+t.TempDir(), "ALBUMEN_RATE_LIMIT=off", "ALBUMEN_BIND_URLS_TO_IP=on"))
	p.route(strings.TrimPrefix(s.URL, "http://"))
	p.start()
	direct := s.SignUp()
	inside, outside := p.through(direct, "127.0.0.1"), p.through(direct, "127.0.0.2")

	data := apptest.PaddedNoise(blob.PartSize)
	medium := outside.Add("large.png", data, "")
	original := outside.Raw("GET", medium.OriginalURL, nil)
	require.Equal(t, medium.SHA256, client.FileOf("", original.Body).SHA256)
	require.NotEmpty(t, original.Header.Get("Strict-Transport-Security"))
	require.Equal(t, 403, p.through(direct, "127.0.0.3").Raw("GET", medium.TileURL, nil, "X-Forwarded-For", "127.0.0.2").Status,
		"the server must see the client's true address")
	login := fmt.Appendf(nil, `{"email": %q, "password": %q, "useCookie": true}`, direct.Email, apptest.Password)
	loggedIn := outside.Raw("POST", "/api/v1/auth/login", login, "Origin", p.url(), "Content-Type", "application/json")
	require.Contains(t, loggedIn.Header.Get("Set-Cookie"), "Secure")
	outdated := &tls.Config{InsecureSkipVerify: true, MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS11}
	_, err := tls.Dial("tcp", loopback(p.port), outdated)
	require.ErrorContains(t, err, "protocol version")

	requireEventsPass(outside)

	sidecar := apptest.JSON{"id": medium.ID, "caption": strings.Repeat("바", 5000)}
	outside.Must("POST", "/uploads/describe", apptest.JSON{"items": slices.Repeat([]apptest.JSON{sidecar}, client.MaxBatch)}) // over 7 MiB

	phone, film := outside.NewPhone(nil), apptest.PaddedNoise(70<<20)
	phone.Put("film.part", film)
	phone.Want(201, "MOVE", "film.part", nil, "Destination", p.url()+"/dav/film.png")
	require.Contains(t, phone.List(""), "film.png")
	require.Equal(t, 201, phone.Ask("PUT", "/remote.php/dav/files/"+phone.Username+"/again.png", film).Status)
	require.Equal(t, 200, outside.Raw("POST", "/api/v1/files?name=film.png", film, "Authorization", "Bearer "+outside.Token()).Status)
	require.Contains(t, string(outside.Raw("POST", "/index.php/login/v2", nil).Body), `"endpoint":"`+p.url())

	inside.Must("GET", "/admin/users", nil)
	for _, path := range []string{"/admin/users", "/%61dmin/users", "/me/../admin/users", "/admin/users/..%2F..%2Fme"} {
		outside.Refused(403, "admin_network", "GET", path, nil)
	}

	tiles := statuses(3000, 100, func() error { _, err := outside.Fetch(t.Context(), medium.TileURL); return err })
	assert.Equal(t, map[int]int{200: 3000}, tiles, "scrolling through a grid")
	uploads := statuses(800, 16, func() error { _, err := outside.Upload(t.Context(), "a.png", apptest.Noise(), ""); return err })
	assert.Equal(t, map[int]int{200: 800}, uploads, "a bulk upload, one file to a request")
	guesses := statuses(60, 4, func() error { return inside.LogIn(t.Context(), direct.Email, "a guess") })
	assert.Positive(t, guesses[429], guesses)
	flooder := p.through(direct, "127.0.0.4")
	flood := statuses(3000, 750, func() error { _, err := flooder.Me(t.Context()); return err })
	assert.Positive(t, flood[429], flood)
	outside.Account()

	for _, log := range []string{"albumen.log", "error.log"} {
		content, err := os.ReadFile(filepath.Join(p.folder, log))
		require.NoError(t, err)
		require.NotContains(t, string(content), medium.ID, "%s has URLs", log)
	}
}

// routeAsCompose writes Compose's configuration for this server and its store.
func (p *proxy) routeAsCompose(s *apptest.Server) {
	write(p.t, p.folder, "site.conf", adapted(p.t, "deploy/compose/nginx.conf",
		"resolver 127.0.0.11 valid=2s ipv6=off;", "",
		"api:8080 resolve", strings.TrimPrefix(s.URL, "http://"),
		"s3:7070 resolve", strings.TrimPrefix(s.Config.S3Endpoint, "http://"),
		"listen 8443", "listen "+loopback(p.port), "listen [::]:8443", fmt.Sprint("listen [::1]:", p.port),
		"listen 9443", "listen "+loopback(p.otherPort), "listen [::]:9443", fmt.Sprint("listen [::1]:", p.otherPort),
		"/tls/", p.folder+"/"))
}

func TestComposesProxyCarriesTheStoreOnAnotherPort(t *testing.T) {
	p := newProxy(t)
	store := fmt.Sprintf("https://localhost:%d", p.otherPort)
	s := apptest.Start(t, append(p.settings(), "ALBUMEN_S3_PUBLIC_ENDPOINT="+store)...)
	p.routeAsCompose(s)
	p.start()
	u := p.through(s.SignUp(), "127.0.0.1")
	for _, data := range [][]byte{apptest.Noise(), apptest.PaddedNoise(blob.PartSize)} {
		medium := u.Add("바다 + 100%.png", data, "")
		require.True(t, strings.HasPrefix(medium.OriginalURL, store), medium.OriginalURL)
		require.Equal(t, medium.SHA256, client.FileOf("", u.Raw("GET", medium.OriginalURL, nil).Body).SHA256)
	}
	requireEventsPass(u)
	require.Equal(t, 403, u.Raw("GET", store+"/"+s.Config.S3Bucket, nil).Status, "the bucket is private")
	require.Equal(t, 403, u.Raw("GET", "/grafana/", nil).Status)
}

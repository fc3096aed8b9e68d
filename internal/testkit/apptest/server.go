// Package apptest boots the real program for tests, on the profile that ALBUMEN_TEST_PROFILE names.
package apptest

import (
	"context"
	"log/slog"
	"net"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/app"
	"albumen/internal/cli/client"
	"albumen/internal/config"
	"albumen/internal/kit/password"
	"albumen/internal/media/sandbox"
	"albumen/internal/ops/cleanup"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/testkit/localcluster"
)

// Patience is how long a test waits for what should happen soon.
const Patience = 2 * time.Minute

// Main is the TestMain of a package that starts servers.
func Main(m *testing.M) {
	sandbox.RunIfChild()
	password.CheapenForTests()
	runIfProcess()
	os.Exit(m.Run())
}

// Server is one running instance.
type Server struct {
	*app.App
	URL         string
	Environment []string // with which another process joins the same installation
	Stop        func()   // also runs when the test ends
	t           testing.TB
}

// Environment describes a new, empty installation with open sign-up and no rate limit. Settings are NAME=value.
func Environment(t testing.TB, settings ...string) []string {
	return slices.Concat(defaultSettings(t), profileSettings(t, localcluster.NewPart), settings)
}

func defaultSettings(t testing.TB) []string {
	return []string{"ALBUMEN_DATA_DIR=" + t.TempDir(), "ALBUMEN_LISTEN=127.0.0.1:0", "ALBUMEN_SIGNUP=open", "ALBUMEN_RATE_LIMIT=off"}
}

// Start serves a new installation.
func Start(t testing.TB, settings ...string) *Server {
	return Join(t, Environment(t, settings...))
}

// Open connects to an installation without serving it, so nothing handles its events.
func Open(t testing.TB, environment []string) *app.App {
	t.Helper()
	settings, err := config.Load(environment)
	require.NoError(t, err)
	a, err := app.Open(t.Context(), settings, slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, a.Close()) })
	return a
}

// Join serves an installation that may exist already: after a Stop, or beside another instance of a cluster.
// Each of the changes sees the instance before it starts.
func Join(t testing.TB, environment []string, changes ...func(*app.App)) *Server {
	t.Helper()
	a := Open(t, environment)
	for _, change := range changes {
		change(a)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- a.Serve(ctx, listener) }()
	s := &Server{App: a, URL: "http://" + listener.Addr().String(), Environment: environment, t: t}
	s.Stop = sync.OnceFunc(func() {
		cancel()
		require.NoError(t, <-served)
		require.NoError(t, a.Close())
	})
	t.Cleanup(s.Stop)
	_, err = s.Visitor().Fetch(t.Context(), "/readyz")
	require.NoError(t, err)
	// The first clean-up pass must not run into the middle of a test.
	require.Eventually(t, func() bool {
		done, _ := a.DB.Primary(ctx).Exists("SELECT 1 FROM leases WHERE name = ? AND held_until = 0 AND rests_until > 0",
			a.Purger.Job().Name)
		return done
	}, Patience, 5*time.Millisecond)
	return s
}

// Visitor is a client with no account.
func (s *Server) Visitor() *User {
	c := client.New(s.URL)
	s.t.Cleanup(c.HTTP.CloseIdleConnections)
	return &User{Client: c, t: s.t}
}

// Drain waits until every event has been handled.
func (s *Server) Drain() {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), Patience)
	defer cancel()
	require.NoError(s.t, s.Outbox.Drain(ctx))
}

// Tick waits until what happens next is later, by the rows' clock, than what has happened.
func Tick() {
	for began := db.Now(); db.Now() == began; {
		time.Sleep(time.Millisecond)
	}
}

// Purge runs a clean-up pass, which must succeed.
func (s *Server) Purge() cleanup.Result {
	s.t.Helper()
	result, err := s.Purger.Pass(s.t.Context())
	require.NoError(s.t, err)
	return result
}

// Exec changes rows behind the server's back, mostly to let time pass.
func (s *Server) Exec(query string, args ...any) {
	s.t.Helper()
	_, err := s.DB.Exec(s.t.Context(), query, args...)
	require.NoError(s.t, err)
}

// Number runs a query for one number.
func (s *Server) Number(query string, args ...any) int64 {
	s.t.Helper()
	number, err := db.Value[int64](s.DB.Primary(s.t.Context()), query, args...)
	require.NoError(s.t, err)
	return number
}

// Objects lists the keys in the store.
func (s *Server) Objects() []string {
	s.t.Helper()
	var keys []string
	for _, prefix := range []string{blob.OriginalsPrefix, blob.RenditionsPrefix} {
		for object, err := range s.Store.List(s.t.Context(), prefix) {
			require.NoError(s.t, err)
			keys = append(keys, object.Key)
		}
	}
	return keys
}
